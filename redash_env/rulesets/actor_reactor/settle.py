"""Finishes a state that a user wrote, and refuses one that no fight could reach."""

from redash_env.documents import under
from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Data, last_team_standing
from redash_env.engine.scene import combatant
from redash_env.errors import require
from redash_env.roster import settle_order
from redash_env.rulesets.actor_reactor.actions import ATTACKS, GAITS, HALVES, STEP, Action, members
from redash_env.rulesets.actor_reactor.choices import legal_targets, within_means
from redash_env.rulesets.actor_reactor.field import is_foe, place_of, put_at
from redash_env.rulesets.actor_reactor.flow import begin_turn
from redash_env.rulesets.actor_reactor.house_rules import MOST_POINTS
from redash_env.rulesets.actor_reactor.order import is_busy
from redash_env.rulesets.actor_reactor.state import Combatant, Decision, Fight

SUPPLIES = ("mana", "throws", "small_items", "medium_items", "big_items")
# Every point may go on Adrenalin Boosts, and a Shot and Run and its walk each add a half.
MOST_HALVES = HALVES + MOST_POINTS // STEP + 2
# What the mover must have declared, at the decisions that follow an action.
PENDING: dict[int, int] = {
    Decision.ANSWER: ATTACKS,
    Decision.DESTINATION: GAITS,
    Decision.SECOND_TARGET: 1 << Action.MULTI_SHOT,
}


def settle(fight: Fight, state_keys: Data, fighter_keys: dict[str, Data]) -> None:
    """The keys are those that the user wrote; the rest came from the start of a fight."""
    state = fight.state
    for who, name in enumerate(fighter_keys):
        with under("fighters", name):
            settle_fighter(fight, combatant(fight, who))
    settle_order(fight.fighters, fighter_keys, "slot")
    with under("state"):
        most = fight.rules.max_rounds
        require(1 <= state.round <= most, f"must be 1 to {most}", "round")
        if state.mover == NONE:
            begin_turn(fight, NONE)
            return
        undecided = last_team_standing(fight) == NONE
        require(undecided, "a whole team is out, so this must be null", "mover")
        if "mover" not in state_keys:
            ready = (who for who, each in enumerate(fight.fighters) if each.life_points)
            state.mover = min(ready, key=lambda who: fight.fighters[who].slot, default=state.mover)
        mover = combatant(fight, state.mover)
        require(mover.now.life_points, "is out of the fight", "mover")
        require(not (mover.now.floored or mover.now.spent), "has lost this turn", "mover")
        halves = state.halves_left + state.actions_taken + state.evasion
        problem = f"`halves_left`, `actions_taken` and `evasion` add up to at most {MOST_HALVES}"
        require(halves <= MOST_HALVES, problem)
        settle_decision(fight, mover, state_keys)
        state.means = 0 if state.action != NONE else within_means(fight, mover)


def settle_fighter(fight: Fight, fighter: Combatant) -> None:
    rules, now, sheet = fight.rules, fighter.now, fighter.sheet
    limits = {supply: getattr(sheet, supply) for supply in SUPPLIES}
    limits |= {"life_points": sheet.max_life_points, "x": rules.width, "y": rules.depth}
    limits["points"] = rules.max_points if sheet.profession else 0
    for key, most in limits.items():
        require(getattr(now, key) <= most, f"can be at most {most}", key)
    for key, amount in ("opened_by", "open"), ("aiming_at", "aim"):
        other = getattr(now, key)
        require((other != NONE) == (getattr(now, amount) > 0), f"goes with `{amount}`", key)
        require(other == NONE or fight.sheets[other].team != sheet.team, "must be a foe", key)
    put_at(fight, fighter, place_of(now))
    if now.guarding != NONE:
        friendly = fight.sheets[now.guarding].team == sheet.team
        require(friendly and now.guarding != fighter.who, "must be an ally", "guarding")
        require(now.life_points, "is for a fighter that is still in", "guarding")


def settle_decision(fight: Fight, mover: Combatant, keys: Data) -> None:
    state, duel = fight.state, len(fight.fighters) == 2
    if "target" not in keys:
        state.target = 1 - mover.who if duel else NONE
    if "decision" not in keys:
        state.decision = Decision.TARGET if state.target == NONE else Decision.TURN
    kind = Decision(state.decision)
    if kind == Decision.TARGET:
        require(not duel, "is never `target` in a duel", "decision")
        require(state.target == NONE, "must be null until it is chosen", "target")
    else:
        other = state.target not in (NONE, mover.who) and fight.fighters[state.target].life_points
        require(other, "must be another fighter that is still in", "target")

    if "answering" not in keys:
        state.answering = kind == Decision.ANSWER
    fits = kind == Decision.DESTINATION or state.answering == (kind == Decision.ANSWER)
    require(fits, "goes with an answer, or with its destination", "answering")
    if state.answering or state.answerer != NONE:
        require(mover.now.delayed, "needs the mover's turn to be a delayed one", "answerer")
        hostile = state.answerer != NONE and fight.sheets[state.answerer].team != mover.sheet.team
        able = hostile and (not state.answering or is_foe(fight, mover, state.answerer))
        require(able, "must be a foe that is still in", "answerer")
        answerer = fight.fighters[state.answerer]
        if kind == Decision.ANSWER:
            require(not is_busy(answerer), "has no turn to spend on an answer", "answerer")
        state.attacked, answerer.spent = True, kind != Decision.ANSWER
    settle_action(fight, mover, ATTACKS if state.answering else PENDING.get(kind, 0))


def settle_action(fight: Fight, mover: Combatant, expected: int) -> None:
    state = fight.state
    expected &= mover.sheet.able
    if state.decision in PENDING:
        fits = 0 <= state.action < len(Action) and expected >> state.action & 1
        require(fits, f"must be one of: {', '.join(members(expected)) or 'none'}", "action")
    else:
        require(state.action == NONE, "must be null until it is chosen", "action")
    if expected & ATTACKS:
        require(is_foe(fight, mover, state.target), "must be a foe", "target")
    if state.decision == Decision.SECOND_TARGET:
        others = legal_targets(fight, mover, Decision.SECOND_TARGET)
        require(others, "needs another foe in range", "decision")
    if state.answering and state.action == Action.MULTI_SHOT:
        second = state.second_target
        other = second not in (NONE, state.target) and is_foe(fight, mover, second)
        require(other, "must be another foe", "second_target")
    else:
        require(state.second_target == NONE, "goes with an answered Multi Shot", "second_target")
