"""Finishes a state that a user wrote, and refuses one that no fight could reach."""

from redash_env.documents import under
from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Data
from redash_env.engine.scene import combatant
from redash_env.errors import require
from redash_env.roster import settle_order
from redash_env.rulesets.eprp.actions import STEP, Effect
from redash_env.rulesets.eprp.choices import aim_at, named_unasked
from redash_env.rulesets.eprp.flow import BOTH_TEAMS, reset_turn, take_stock, teams_in
from redash_env.rulesets.eprp.movement import cost_of, stand_at
from redash_env.rulesets.eprp.state import Combatant, Fight, Out


def settle(fight: Fight, state_keys: Data, fighter_keys: dict[str, Data]) -> None:
    """The keys are those that the user wrote; the rest came from the start of a fight."""
    state = fight.state
    within = 1 <= state.round <= fight.rules.max_rounds
    require(within, f"must be 1 to {fight.rules.max_rounds}", "state", "round")
    for who, (name, keys) in enumerate(fighter_keys.items()):
        with under("fighters", name):
            settle_fighter(fight, combatant(fight, who), keys, "mover" in state_keys)
    settle_order(fight.fighters, fighter_keys, "place")
    with under("state"):
        if state.mover == NONE:
            reset_turn(fight, NONE, 0)
            aim_at(fight, NONE)
        else:
            settle_turn(fight, state_keys)
    for who, (name, keys) in enumerate(fighter_keys.items()):
        with under("fighters", name):
            settle_rune(fight, combatant(fight, who), keys)
        take_stock(fight, combatant(fight, who))


def settle_fighter(fight: Fight, fighter: Combatant, keys: Data, mover_given: bool) -> None:
    now, sheet, rules, state = fighter.now, fighter.sheet, fight.rules, fight.state
    if "out" not in keys:
        waiting = Out.NOT_YET_HERE if state.round < sheet.joins else Out.NO
        now.out = waiting if now.life_points else Out.FALLEN
    if "life_points" not in keys and now.out == Out.FALLEN:
        now.life_points = 0
    if "double_ones" not in keys and (state.round > 1 or mover_given or "place" in keys):
        now.double_ones = False
    require(
        (now.out == Out.FALLEN) == (now.life_points == 0),
        "is 0 for the fallen alone",
        "life_points",
    )
    most = sheet.max_life_points
    require(now.life_points <= most, f"the sheet allows at most {most}", "life_points")
    absent = now.out == Out.NOT_YET_HERE
    require(absent == (state.round < sheet.joins), f"it joins in round {sheet.joins}", "out")
    require(state.round == 1 or not now.double_ones, "is for round 1", "double_ones")
    require(now.x <= rules.width, f"the field is {rules.width} feet wide", "x")
    require(now.y <= rules.depth, f"the field is {rules.depth} feet deep", "y")
    stand_at(fight, now, now.x, now.y)
    require(now.persuaded < rules.talk_wins, f"must be under {rules.talk_wins}", "persuaded")
    require(not (now.persuaded and sheet.monster), "a monster cannot be", "persuaded")
    require(sheet.can_dodge or not now.dodge_bonus, "it cannot dodge", "dodge_bonus")
    within = all(left <= most for left, most in zip(now.uses_left, sheet.uses, strict=True))
    require(within, f"the sheet allows at most {list(map(int, sheet.uses))}", "uses_left")


def settle_rune(fight: Fight, fighter: Combatant, keys: Data) -> None:
    now, rules = fighter.now, fight.rules
    if now.rune == NONE:
        require(not now.rune_turns, "needs a `rune`", "rune_turns")
        return
    is_rune = now.rune < rules.first_target and rules.actions[now.rune].effect == Effect.RUNE
    require(is_rune and fighter.sheet.known >> now.rune & 1, "must be one of its runes", "rune")
    if "rune_turns" not in keys:
        now.rune_turns = rules.rune_window
    # It has one more in the turn that begins it, and the fight may have ended in that turn.
    most = rules.rune_window + (fight.state.mover in (fighter.who, NONE))
    require(1 <= now.rune_turns <= most, f"must be 1 to {most}", "rune_turns")


def settle_turn(fight: Fight, keys: Data) -> None:
    state = fight.state
    require(teams_in(fight) == BOTH_TEAMS, "a whole team is out, so this must be null", "mover")
    if "mover" not in keys:
        able = [who for who, now in enumerate(fight.fighters) if not (now.out or now.double_ones)]
        require(able, "nobody can take a turn in this round", "round")
        state.mover = min(able, key=lambda who: fight.fighters[who].place)
    now, sheet = fight.fighters[state.mover], fight.sheets[state.mover]
    require(not (now.out or now.double_ones), "cannot take a turn in this round", "mover")
    require(state.feet % STEP == 0, f"must be a multiple of {STEP}", "feet")
    require(state.feet or not state.moved_last, "needs `feet`", "moved_last")
    state.move_count = cost_of(fight, state.feet, now.gait)
    require(state.move_count <= max(sheet.speed, 1), "is more than its Count could buy", "feet")
    most = max(0, sheet.speed - state.move_count)
    state.count = state.count if "count" in keys else most
    require(state.count <= most, f"its Speed, less its moves, allows at most {most}", "count")
    paid = bool(state.count < sheet.speed or state.move_count)
    state.acted = state.acted if "acted" in keys else paid
    require(
        state.acted == paid or (state.acted and not sheet.speed), "goes with spent Count", "acted"
    )
    instants = sum(1 << slot for slot, action in enumerate(sheet.slots) if action & sheet.instants)
    require(not state.instants_used & ~instants, "marks what is no Instant", "instants_used")
    unasked = named_unasked(fight)
    if "target" not in keys or state.target == NONE:
        state.target = unasked
    elif state.target != unasked:
        present = state.target != state.mover and not fight.fighters[state.target].out
        require(present, "must be another fighter on the field", "target")
    aim_at(fight, state.target)
