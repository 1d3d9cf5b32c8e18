"""A move: it is declared, it provokes, and unless the mover is floored it then happens."""

from redash_env.engine.geometry import Point, distance, nearest_on_path, towards
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.red_ash.actions import Action, Approach, Destination, Gait, Kind
from redash_env.rulesets.red_ash.destinations import bearing, gait_of, goal_of
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event
from redash_env.rulesets.red_ash.fatigue import pay, put_out
from redash_env.rulesets.red_ash.field import SLACK, gap, on_field, place_of, put_at
from redash_env.rulesets.red_ash.state import METRE, Combatant, Fight, Fighter, Out, State


@rule
def travels(action: Action) -> bool:
    return action.kind == Kind.MOVE or action.approach != Approach.NONE


@rule
def needs_destination(action: Action) -> bool:
    return action.kind == Kind.MOVE or action.approach == Approach.RUN_PAST


@rule
def goal_in(state: State) -> Point:
    return int(state.goal[0]), int(state.goal[1]), int(state.goal[2])


@extra()
def set_off(
    fight: Fight, mover: Combatant, other: Combatant, action: Action, destination: int
) -> None:
    """Fix where the move will end, and who will get an opportunity attack first."""
    state, here, there = fight.state, place_of(mover.now), place_of(other.now)
    if action.approach == Approach.CHARGE:
        goal = towards(here, there, gap(mover.now, other.now) - kit_of(mover).strike + SLACK)
    elif action.approach == Approach.OVERRUN:
        goal = on_field(fight, towards(here, there, gap(mover.now, other.now) + mover.sheet.reach))
    else:
        goal = goal_of(fight, mover, other, gait_of(action), destination)
    state.provoking, state.quarry, state.destination = state.attack, other.who, destination
    state.goal[0], state.goal[1], state.goal[2] = goal
    if action.kind == Kind.MOVE:  # a charge is paid for with its attack
        pay(fight, mover, action.pap, action.map)
    for who in range(len(fight.fighters)):
        foe = combatant(fight, who)
        if foe.sheet.team == mover.sheet.team or foe.now.out:
            continue
        closest = distance(nearest_on_path(here, goal, place_of(foe.now)), place_of(foe.now))
        if action.approach == Approach.OVERRUN and foe.now.inside == foe.now.swarming == NONE:
            in_the_way = 2 * closest < mover.sheet.reach + foe.sheet.reach
            foe.now.in_path = in_the_way or who == other.who
        area = kit_of(foe).strike
        starts_in = gap(mover.now, foe.now) <= area
        passes_through = closest <= area < distance(goal, place_of(foe.now))
        beyond_a_step = distance(here, goal) > foe.sheet.step
        foe.now.provoked = beyond_a_step and (starts_in or passes_through) and not foe.now.in_path


@extra()
def provoke_those_in_reach(fight: Fight, mover: Combatant) -> None:
    """Standing up and picking something up provoke without going anywhere."""
    for who in range(len(fight.fighters)):
        foe = combatant(fight, who)
        hostile = foe.sheet.team != mover.sheet.team and mover.now.inside == NONE
        foe.now.provoked = hostile and gap(mover.now, foe.now) <= kit_of(foe).strike


@rule
def can_attack(fighter: Fighter) -> bool:
    return not (fighter.out or fighter.stunned or fighter.pinned or fighter.unaware)


@extra(NONE)
def next_provoked(fight: Fight) -> int:
    """The next foe to take its opportunity attack, in the order that fighters are listed."""
    for who in range(len(fight.fighters)):
        foe = fight.fighters[who]
        if foe.provoked:
            foe.provoked = False
            free = can_attack(foe) and foe.inside == NONE
            if free and not at(fight.fighters, fight.state.mover).out:
                return who
    return NONE


@extra(0)
def travel(fight: Fight, mover: Combatant, goal: Point, gait: int) -> int:
    """Go there, which is fleeing if it is off the field. Gives the distance."""
    state, now, here = fight.state, mover.now, place_of(mover.now)
    length = distance(here, goal)
    if gait >= Gait.FLY and (goal[0], goal[1]) != (here[0], here[1]):
        now.heading = bearing(here, goal)
    if gait == Gait.DIVE:
        now.dived = length // METRE
    state.walked = True
    now.swarming, now.reserve = NONE, now.reserve // 2
    put_at(fight, now, goal)
    if now.z == 0:
        now.heading = 0
    note(fight, Event.MOVED, mover.who, state.destination, length)
    if state.destination == Destination.LEAVE_FIELD and goal != on_field(fight, goal):
        put_out(fight, mover, Out.FLED)
    return length
