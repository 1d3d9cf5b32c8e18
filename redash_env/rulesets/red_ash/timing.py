"""The wheel: a round is turns 20 down to 1. A tick counts turns from the start of the fight."""

from redash_env.engine.dice import roll, roll_off
from redash_env.engine.intrinsics import highest_bit
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event, report
from redash_env.rulesets.red_ash.state import HALVES, TURNS, Combatant, Fight, Fighter


@rule
def tick_of(fighter: Fighter) -> int:
    return TURNS * fighter.next_round - fighter.next_turn


@rule
def round_and_turn(tick: int) -> tuple[int, int]:
    rounds = max(0, tick) // TURNS
    return rounds + 1, TURNS * (rounds + 1) - tick


@rule
def roll_initiative(fight: Fight, who: int) -> None:
    fighter = at(fight.fighters, who)
    fighter.next_round = fight.state.round
    fighter.next_turn = at(fight.sheets, who).initiative or roll(fight, TURNS)
    report(fight, Event.INITIATIVE, who, fighter.next_turn)


@rule
def on_wheel(fighter: Fighter) -> bool:
    return not fighter.out and fighter.waiting_for == NONE


@extra(NONE, hot=True)
def let_holders_in(fight: Fight, due: int) -> int:
    """Who acts now that the turn of `due` has come: one that is holding for it, or itself."""
    first, who = due, 0
    while who < len(fight.fighters):
        if fight.fighters[who].waiting_for == first:
            first, who = who, -1  # someone may in turn be holding for the holder
        who += 1
    if first != due:
        holder, awaited = fight.fighters[first], fight.fighters[due]
        holder.next_round, holder.next_turn = awaited.next_round, awaited.next_turn
        holder.waiting_for, fight.state.held = NONE, True
    return first


@rule
def next_mover(fight: Fight) -> int:
    """Whose turn comes up next, or NONE when time has run out. A shared turn is rolled off."""
    soonest, contenders = TURNS * fight.rules.max_rounds - 1, 0
    for who in range(len(fight.fighters)):
        if fight.extended and not on_wheel(at(fight.fighters, who)):
            continue
        tick = tick_of(at(fight.fighters, who))
        contenders = contenders * (tick >= soonest) | (tick <= soonest) << who
        soonest = min(soonest, tick)
    mover = highest_bit(contenders)
    if contenders & (contenders - 1):
        mover = roll_off(fight, contenders, 20)
        report(fight, Event.ROLL_OFF, mover, 0)
    return let_holders_in(fight, mover) if fight.extended and mover != NONE else mover


@rule
def begin_turn(fight: Fight, who: int) -> None:
    state, fighter = fight.state, at(fight.fighters, who)
    state.mover, state.round, state.halves_left = who, fighter.next_round, HALVES
    fighter.exposed = fighter.unbalanced = fighter.stunned = False
    fighter.bashed = 0
    fighter.dazed = min(fighter.dazed, 1)
    report(fight, Event.TURN, who, tick_of(fighter))


@rule
def slow_to_weapon(fight: Fight, mover: Combatant) -> None:
    """The slowest weapon that the mover attacks with sets its speed for the turn."""
    swallowed = fight.extended and mover.now.inside != NONE
    state, speed = fight.state, 0 if swallowed else kit_of(mover).speed
    state.speed = min(state.speed, speed) if state.attacked else speed
    state.attacked = True


@rule
def end_turn(fight: Fight) -> None:
    state, fighter = fight.state, at(fight.fighters, fight.state.mover)
    # Nobody below level 100 may act on every turn of a round.
    least_wait = 1 if at(fight.sheets, state.mover).level >= 100 else 2
    tick = tick_of(fighter) + max(least_wait, TURNS - state.speed)
    fighter.next_round, fighter.next_turn = round_and_turn(tick)
    fighter.dazed = 0 if fighter.dazed == 1 else fighter.dazed
    state.attacked, state.speed = False, 0
    if fight.extended:
        state.walked = state.held = state.ego = False
    if not fight.extended or on_wheel(fighter):
        report(fight, Event.NEXT_TURN, state.mover, tick)
