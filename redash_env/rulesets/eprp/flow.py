"""Turns and rounds: pay for an action, do it, and see who is next."""

from redash_env.engine.blocks import named
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.eprp.actions import Effect
from redash_env.rulesets.eprp.choices import aim_at, named_unasked
from redash_env.rulesets.eprp.effects import begin_rune, drop_rune, take_effect
from redash_env.rulesets.eprp.events import Event
from redash_env.rulesets.eprp.initiative import roll_initiative
from redash_env.rulesets.eprp.movement import move, next_gait, stand_at
from redash_env.rulesets.eprp.sheet import SLOTS
from redash_env.rulesets.eprp.state import FAR, Combatant, Decision, Fight, Out

BOTH_TEAMS = 0b11


@rule
def muster(fight: Fight, fighter: Combatant) -> None:
    now, sheet = fighter.now, fighter.sheet
    now.life_points, now.rune = sheet.max_life_points, NONE
    now.out = Out.NOT_YET_HERE if sheet.joins > 1 else Out.NO
    stand_at(fight, now, sheet.x, sheet.y)
    for slot in range(SLOTS):
        now.uses_left[slot] = sheet.uses[slot]


@rule
def start(fight: Fight) -> None:
    for who in range(len(fight.fighters)):
        muster(fight, combatant(fight, who))
    roll_initiative(fight)
    fight.state.round = 1
    next_turn(fight, 0)


@rule
def apply(fight: Fight, kind: int, choice: int) -> None:
    state = fight.state
    if kind == Decision.TARGET:
        aim_at(fight, named(fight, state.mover, choice - fight.rules.first_target))
        return
    mover, other = combatant(fight, state.mover), combatant(fight, state.target)
    passes = at(fight.rules.actions, choice).effect == Effect.PASS
    if not passes:
        act(fight, mover, other, choice)
    gone = mover.now.out | other.now.out
    if gone and teams_in(fight) != BOTH_TEAMS:
        end_fight(fight)
    elif passes or mover.now.out:
        end_turn(fight, mover)
        next_turn(fight, mover.now.place)
    elif len(fight.fighters) > 2:
        aim_at(fight, named_unasked(fight))


@rule
def act(fight: Fight, mover: Combatant, other: Combatant, choice: int) -> None:
    state, action = fight.state, at(fight.rules.actions, choice)
    cost = action.cost
    begins_rune = (action.effect == Effect.RUNE) & (mover.now.rune == NONE)
    state.moved_last = action.effect == Effect.MOVE
    note(fight, Event.TARGET, other.who, 0, 0)
    if state.moved_last:
        cost = move(fight, mover, other, action)
        if other.who != mover.who:
            note(fight, Event.DISTANCE, mover.who, 0, state.apart)
    elif begins_rune:
        begin_rune(fight, mover, choice)
    else:
        aimed = fight.rules.hostile >> choice & 1 or action.effect == Effect.RUNE
        note(fight, Event.ACTION if aimed else Event.SKILL, mover.who, choice, 0)
    state.count, state.acted = max(0, state.count - cost), state.acted | (cost > 0)
    note(fight, Event.COUNT, mover.who, 0, state.count)
    if not (state.moved_last or begins_rune):
        take_effect(fight, mover, other, action)
    if mover.sheet.counted >> choice & 1:
        count_use(fight, mover, choice, begins_rune)


@rule
def count_use(fight: Fight, mover: Combatant, choice: int, begins_rune: bool) -> None:
    """A rune's use is counted when it is finished."""
    for slot in range(SLOTS):
        used = mover.sheet.slots[slot] >> choice & 1
        fight.state.instants_used |= (used & mover.sheet.instants >> choice) << slot
        mover.now.uses_left[slot] = max(0, mover.now.uses_left[slot] - used * (not begins_rune))
    take_stock(fight, mover)


@rule
def take_stock(fight: Fight, fighter: Combatant) -> None:
    """Turn the counts of uses into the sets of actions that they bar."""
    now, sheet, state = fighter.now, fighter.sheet, fight.state
    for slot in range(SLOTS):
        now.used_up |= sheet.slots[slot] * ((sheet.uses[slot] > 0) & (now.uses_left[slot] == 0))
        state.spent |= sheet.slots[slot] * (
            state.instants_used >> slot & (fighter.who == state.mover)
        )


@rule
def end_turn(fight: Fight, mover: Combatant) -> None:
    now = mover.now
    now.gait = next_gait(fight, now)
    if now.rune != NONE:
        now.rune_turns -= 1
        if now.rune_turns == 0:
            note(fight, Event.RUNE_LOST, mover.who, now.rune, 0)
            drop_rune(now)


@rule
def next_turn(fight: Fight, place: int) -> None:
    """Give the turn to the first who can take it after `place` in the order."""
    while True:
        mover, first = NONE, FAR
        for who in range(len(fight.fighters)):
            now = fight.fighters[who]
            if (
                (place < now.place)
                & (now.place < first)
                & (now.out == Out.NO)
                & (now.double_ones == 0)
            ):
                mover, first = who, now.place
        if mover != NONE:
            begin_turn(fight, combatant(fight, mover))
            return
        if fight.state.round >= fight.rules.max_rounds:
            end_fight(fight)
            return
        begin_round(fight)
        place = 0


@rule
def begin_round(fight: Fight) -> None:
    fight.state.round += 1
    for who in range(len(fight.fighters)):
        now = fight.fighters[who]
        now.double_ones = False
        if now.out == Out.NOT_YET_HERE and fight.sheets[who].joins <= fight.state.round:
            now.out = Out.NO
            note(fight, Event.JOINS, who, 0, fight.state.round)


@rule
def reset_turn(fight: Fight, mover: int, count: int) -> None:
    state = fight.state
    state.mover, state.count = mover, count
    state.feet = state.move_count = state.instants_used = state.spent = 0
    state.acted = state.moved_last = False


@rule
def begin_turn(fight: Fight, mover: Combatant) -> None:
    reset_turn(fight, mover.who, mover.sheet.speed)
    aim_at(fight, named_unasked(fight))
    mover.now.dodge_bonus = 0
    note(fight, Event.TURN, mover.who, mover.now.gait, fight.state.round)


@rule
def teams_in(fight: Fight) -> int:
    """A bit for each team that has a fighter on the field, or still to come."""
    teams = 0
    for who in range(len(fight.fighters)):
        out = fight.fighters[who].out
        teams |= ((out == Out.NO) | (out == Out.NOT_YET_HERE)) << fight.sheets[who].team
    return teams


@rule
def winner(fight: Fight) -> int:
    teams = teams_in(fight)
    return NONE if teams == BOTH_TEAMS else teams - 1


@rule
def end_fight(fight: Fight) -> None:
    reset_turn(fight, NONE, 0)
    aim_at(fight, NONE)
    if fight.recorded:
        note(fight, Event.END, NONE, winner(fight), fight.state.round)
