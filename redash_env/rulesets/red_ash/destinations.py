"""The short menu of places that a move can go, and the point that each one means."""

from math import atan2, cos, degrees, radians, sin, sqrt

from redash_env.engine.geometry import Point, distance, level_with, shifted, towards
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.actions import Action, Destination, Gait, Kind
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.field import (
    SLACK,
    allowance,
    away_from,
    dropped_at,
    dropped_within_reach,
    gap,
    nearest_cover,
    on_field,
    place_of,
)
from redash_env.rulesets.red_ash.state import Combatant, Fight
from redash_env.rulesets.red_ash.targets import nearest_foe


@rule
def gait_of(action: Action) -> int:
    """An attack with an approach runs."""
    return action.gait if action.kind == Kind.MOVE else Gait.RUN.value


@extra(0)
def legal_destinations(fight: Fight, mover: Combatant, other: Combatant) -> int:
    rules, now = fight.rules, mover.now
    gait = gait_of(at(rules.actions, fight.state.attack))
    if gait == Gait.DIVE:
        return 1 << Destination.CLOSE_ON
    hostile, apart = other.sheet.team != mover.sheet.team, gap(now, other.now)
    near = apart <= kit_of(other).strike
    dropped = now.disarmed or now.shield_dropped
    return (
        (apart > arms_length(mover)) << Destination.CLOSE_ON
        | (hostile and abs(apart - furthest_attack(mover)) > 2 * SLACK) << Destination.KEEP_AT_REACH
        | hostile << Destination.BACK_AWAY
        | (hostile and near and gait != Gait.RUN) << Destination.STEP_BACK
        | (not hostile) << Destination.GUARD
        | (rules.cover_count > 0 and not now.in_cover) << Destination.TAKE_COVER
        | (dropped > 0 and not dropped_within_reach(fight, mover)) << Destination.FETCH
        | (gait == Gait.FLY and now.z < rules.bounds[2]) << Destination.CLIMB
        | (rules.allow_flee > 0 and now.held_by == NONE) << Destination.LEAVE_FIELD
        | 1 << Destination.CIRCLE
    )


@rule
def arms_length(fighter: Combatant) -> int:
    return min(fighter.sheet.reach, kit_of(fighter).strike)


@rule
def stand_off(length: int, height: int) -> int:
    """How far along the ground to stand, to be just within `length` of something at `height`."""
    return int(sqrt(max(0, (length - SLACK) ** 2 - height**2)))


@rule
def furthest_attack(fighter: Combatant) -> int:
    return max(kit_of(fighter).strike, kit_of(fighter).range, fighter.sheet.power.range)


@extra((0, 0, 0))
def aim_of(
    fight: Fight, mover: Combatant, other: Combatant, destination: int, length: int
) -> Point:
    """Where the mover would like to be, which may be farther than its move of `length`."""
    here, there = place_of(mover.now), place_of(other.now)
    if mover.now.z == 0 and gait_of(at(fight.rules.actions, fight.state.attack)) < Gait.FLY:
        there = level_with(there, here)
    apart, height = distance(here, there), other.now.z - there[2]
    if destination == Destination.CLOSE_ON:
        return towards(here, there, max(0, apart - stand_off(arms_length(mover), height)))
    if destination == Destination.KEEP_AT_REACH:
        return towards(here, there, apart - stand_off(furthest_attack(mover), height))
    if destination == Destination.BACK_AWAY:
        return away_from(other.now, mover.now, length)
    if destination == Destination.STEP_BACK:  # no farther than the foe's step, so as not to provoke
        return away_from(other.now, mover.now, min(mover.sheet.step, other.sheet.step) - SLACK)
    if destination == Destination.GUARD:
        threat = nearest_foe(fight, other.who)
        beyond = here if threat == NONE else place_of(at(fight.fighters, threat))
        return towards(there, level_with(beyond, there), mover.sheet.reach - SLACK)
    if destination == Destination.TAKE_COVER:
        return nearest_cover(fight, mover.now)
    if destination == Destination.FETCH:
        return dropped_at(mover.now)
    if destination == Destination.CLIMB:
        return here[0], here[1], here[2] + length
    if destination == Destination.LEAVE_FIELD:
        return nearest_way_out(fight, here)
    # A quarter of the way round, anticlockwise, at the same distance.
    return there[0] - (here[1] - there[1]), there[1] + (here[0] - there[0]), here[2]


@rule
def nearest_way_out(fight: Fight, here: Point) -> Point:
    """The nearest point that is just outside the field."""
    x, y, z = here
    east, north = fight.rules.bounds[0] + SLACK, fight.rules.bounds[1] + SLACK
    out_x, out_y = -SLACK if 2 * x < east else east, -SLACK if 2 * y < north else north
    return (out_x, y, z) if abs(out_x - x) <= abs(out_y - y) else (x, out_y, z)


@extra((0, 0, 0))
def goal_of(fight: Fight, mover: Combatant, other: Combatant, gait: int, destination: int) -> Point:
    """Where a move ends. Only leaving the field can end outside it."""
    here, length = place_of(mover.now), allowance(fight, mover, gait)
    aim = aim_of(fight, mover, other, destination, length)
    if destination != Destination.LEAVE_FIELD:
        aim = on_field(fight, aim)
    if gait < Gait.FLY:
        aim = level_with(aim, here)
    elif gait == Gait.FLY and mover.now.held_by == NONE:
        length = (
            length // 2 if aim[2] > here[2] else length * 3 // 2 if aim[2] < here[2] else length
        )
    goal = aim if distance(here, aim) <= length else towards(here, aim, length)
    return goal if mover.now.z == 0 else banked(fight, mover, goal, gait)


@extra((0, 0, 0))
def banked(fight: Fight, flyer: Combatant, goal: Point, gait: int) -> Point:
    """A flyer that cannot turn sharply enough slows to speed 1, and turns as far as it can.

    It may turn 90 degrees for each slide flown, and both grow with speed, so only weight matters.
    """
    here, sheet = place_of(flyer.now), flyer.sheet
    if (goal[0], goal[1]) == (here[0], here[1]):
        return goal
    flown = sheet.reach * (3 if gait == Gait.DIVE else 1)
    sharpest = 90 * flown // max(1, slide(sheet.weight, sheet.reach // 10, 1))
    turn = (bearing(here, goal) - flyer.now.heading + 180) % 360 - 180
    if abs(turn) <= sharpest:
        return goal
    course = radians(flyer.now.heading + (sharpest if turn > 0 else -sharpest))
    wide = shifted(here, cos(course), sin(course), 0.0, float(sheet.reach))
    if wide != on_field(fight, wide):  # or it could be stuck in a corner for good
        return goal
    report_status(fight, flyer.who, Status.WHEELING, 0)
    return wide


@rule
def slide(kilograms: int, reach_cm: int, air_speed: int) -> int:
    """Millimetres that a flyer slides on for each 90 degrees of a turn."""
    return kilograms * reach_cm * air_speed // 3


@rule
def bearing(start: Point, end: Point) -> int:
    return round(degrees(atan2(float(end[1] - start[1]), float(end[0] - start[0])))) % 360
