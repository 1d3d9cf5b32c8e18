"""The price of an action, and the actions that neither attack nor travel."""

from redash_env.engine.jit import at, rule
from redash_env.engine.scene import note
from redash_env.rulesets.actor_reactor.actions import (
    B_ACTIONS,
    HALF_TURN,
    HALVES,
    ITEMS,
    LEAPS,
    MOVES,
    SHORT_MOVES,
    SPELLS,
    STEP,
    TARGETING,
    WHOLE_TURN,
    Action,
)
from redash_env.rulesets.actor_reactor.events import Check, Event, Status, Term, report_status
from redash_env.rulesets.actor_reactor.moves import leap
from redash_env.rulesets.actor_reactor.rolls import d20, dice, has, one_more, passes, term
from redash_env.rulesets.actor_reactor.state import Combatant, Fight


@rule
def halves_for(fight: Fight, action: int) -> int:
    if fight.state.free_move and has(SHORT_MOVES, action):
        return 0
    return has(HALF_TURN, action) + HALVES * has(WHOLE_TURN, action)


@rule
def mana_for(fight: Fight, spell: int) -> int:
    mana = fight.rules.bolt_mana
    return mana + mana // 4 * (spell == Action.QUICK_CAST)


@rule
def pay(fight: Fight, mover: Combatant, action: int) -> bool:
    """A B action that the turn has no time for is a second action. False if its check fails."""
    state, now, halves = fight.state, mover.now, halves_for(fight, action)
    if halves <= state.halves_left:
        state.halves_left -= halves
        state.second_action |= has(B_ACTIONS, action) and not state.tried_second
    elif not earns_second_action(fight, mover):
        return False
    state.actions_taken += has(HALF_TURN | WHOLE_TURN, action)
    state.chained |= has(mover.sheet.chaining, action)
    state.moved |= has(MOVES, action)
    state.free_move = (state.free_move > 0 or action == Action.SHOT_AND_RUN) and not state.moved
    now.points -= at(fight.rules.prices, action)
    now.throws -= action == Action.THROW
    now.mana -= mana_for(fight, action) * has(SPELLS, action)
    return True


@rule
def earns_second_action(fight: Fight, mover: Combatant) -> bool:
    state = fight.state
    state.second_action, state.tried_second = False, True
    if not mover.now.delayed:  # or `timing` counts this roll
        mover.now.reaction_uses = one_more(mover.now.reaction_uses)
    total = d20(fight) + term(fight, Term.REACTION_SPEED, mover.sheet.reaction_speed)
    total += term(fight, Term.SECOND_ACTION, -fight.rules.second_penalty - state.actions_taken)
    return passes(fight, mover, Check.SECOND_ACTION, total)


@rule
def do_deed(fight: Fight, doer: Combatant, action: int) -> None:
    """The ally to defend, or the foe to target, is the fighter that the mover named."""
    state, now, points = fight.state, doer.now, at(fight.rules.prices, action)
    if action == Action.BLOCK:
        now.blocking = True
    elif action == Action.DEFEND:
        now.guarding = state.target
    elif action == Action.REARM:
        now.disarmed = False
    elif action == Action.ADRENALIN_BOOST:
        state.halves_left += points // STEP
    elif action == Action.EVASION:
        state.evasion += points // STEP
    elif has(ITEMS, action):
        use_item(fight, doer, action)
    elif has(TARGETING, action):
        take_aim(fight, doer, points)
    elif has(LEAPS, action):
        leap(fight, doer, points)


@rule
def use_item(fight: Fight, user: Combatant, item: int) -> None:
    rules, now, size = fight.rules, user.now, item - Action.SMALL_ITEM
    now.small_items -= item == Action.SMALL_ITEM
    now.medium_items -= item == Action.MEDIUM_ITEM
    now.big_items -= item == Action.BIG_ITEM
    rolled = dice(fight, at(rules.item_dice, size), at(rules.item_die, size))
    healed = min(rolled, user.sheet.max_life_points - now.life_points)
    now.life_points += healed
    note(fight, Event.HEALED, user.who, 0, healed)
    note(fight, Event.LIFE, user.who, 0, now.life_points)


@rule
def take_aim(fight: Fight, marksman: Combatant, points: int) -> None:
    """The first +1 is free. Each one after it takes a Wisdom check, until one fails."""
    now = marksman.now
    now.aim, now.aiming_at = 1, fight.state.target
    while now.aim < points // STEP:
        total = d20(fight) + term(fight, Term.WISDOM, marksman.sheet.wisdom)
        if not passes(fight, marksman, Check.TARGETING, total):
            break
        now.aim += 1
    report_status(fight, marksman.who, Status.AIMING, now.aim)
