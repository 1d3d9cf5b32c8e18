"""Moving, in whole feet and 5 ft steps, and the three gaits."""

from math import ceil, sqrt

from redash_env.engine.jit import at, rule
from redash_env.engine.scene import note
from redash_env.rulesets.eprp.actions import STEP, Action, Heading
from redash_env.rulesets.eprp.events import Event
from redash_env.rulesets.eprp.house_rules import Gait
from redash_env.rulesets.eprp.state import FAR, Combatant, Fight, Fighter

Point = tuple[int, int]


@rule
def length_of(x: int, y: int) -> int:
    return ceil(sqrt(x * x + y * y))


@rule
def distance(one: Fighter, other: Fighter) -> int:
    return length_of(one.x - other.x, one.y - other.y)


@rule
def is_within(x: int, y: int, feet: int) -> bool:
    return x * x + y * y <= feet * feet


@rule
def in_steps(feet: int) -> int:
    return (feet + STEP - 1) // STEP * STEP


@rule
def cost_of(fight: Fight, feet: int, gait: int) -> int:
    """Count for all of a turn's movement, so that splitting a move gains nothing."""
    stride = at(fight.rules.feet_per_count, gait)
    return (max(0, feet - fight.rules.free_feet) + stride - 1) // stride


@rule
def feet_left(fight: Fight, mover: Fighter) -> int:
    """How far the mover can still pay to go. A turn's first paid action buys at least a stride."""
    state = fight.state
    count = state.move_count + max(state.count, 1 - state.acted)
    return fight.rules.free_feet + count * at(fight.rules.feet_per_count, mover.gait) - state.feet


@rule
def direction(fight: Fight, mover: Fighter, other: Fighter, heading: int) -> Point:
    """A heading that leads off the field runs along its edge instead; (0, 0) if it cannot."""
    width, depth = fight.rules.width, fight.rules.depth
    if heading == Heading.EDGE:
        x = int(mover.to_edge == width - mover.x) if mover.to_edge != mover.x else -1
        return x, (x == 0) * (-1 if mover.to_edge == mover.y else 1)
    x, y = other.x - mover.x, other.y - mover.y
    if (x == 0) & (y == 0):  # on one spot, "away" leads to the wider side of the field
        x = -1 if 2 * mover.x < width else 1
    # Arithmetic, since a branch on a player's choice is slow.
    ahead = int(heading == Heading.TOWARDS) - int(heading == Heading.AWAY)
    left = int(heading == Heading.LEFT) - int(heading == Heading.RIGHT)
    x, y = ahead * x - left * y, ahead * y + left * x
    return x * (mover.x != width * (x > 0)), y * (mover.y != depth * (y > 0))


@rule
def displacement(way: Point, feet: int) -> Point:
    """Of the whole-foot points beside the line and within `feet`, the furthest."""
    x, y = way
    along, across = max(abs(x), abs(y)), min(abs(x), abs(y))
    minor = int(across * feet / sqrt(x * x + y * y))
    major = int(sqrt(feet * feet - minor * minor))
    shorter = int(sqrt(feet * feet - (minor + 1) * (minor + 1)))
    if (major - shorter) * along < across:
        major, minor = shorter, minor + 1
    east, north = (major, minor) if abs(x) >= abs(y) else (minor, major)
    return (east if x > 0 else -east), (north if y > 0 else -north)


@rule
def stand_at(fight: Fight, fighter: Fighter, x: int, y: int) -> None:
    fighter.x, fighter.y = x, y
    fighter.to_edge = min(min(x, fight.rules.width - x), min(y, fight.rules.depth - y))


@rule
def move(fight: Fight, mover: Combatant, other: Combatant, action: Action) -> int:
    """Go as far as the action, the Count and the field allow, and give the cost."""
    state, now, goal = fight.state, mover.now, other.now
    most = min(feet_left(fight, now), action.feet if action.feet else FAR) // STEP * STEP
    stop = at(mover.sheet.stops, action.until)
    approach = action.heading == Heading.TOWARDS
    wanted = now.to_edge if action.heading == Heading.EDGE else most
    feet = min(most, in_steps(state.apart - stop if approach else wanted))
    way = direction(fight, now, goal, action.heading)
    while True:
        east, north = displacement(way, feet)
        x, y = now.x + east, now.y + north
        if (not approach) | (feet == most) | is_within(goal.x - x, goal.y - y, stop):
            break
        feet += STEP  # rounding to whole feet left it short
    if (x < 0) | (x > fight.rules.width) | (y < 0) | (y > fight.rules.depth):
        x, y = min(max(x, 0), fight.rules.width), min(max(y, 0), fight.rules.depth)
        feet = in_steps(length_of(x - now.x, y - now.y))
    stand_at(fight, now, x, y)
    state.apart = distance(now, goal)
    paid = state.move_count
    state.feet += feet
    state.move_count = cost_of(fight, state.feet, now.gait)
    note(fight, Event.MOVED, mover.who, action.heading, feet)
    return state.move_count - paid


@rule
def next_gait(fight: Fight, mover: Fighter) -> int:
    """A turn that ends in a run raises the gait; any other drops it to normal."""
    ran = fight.state.moved_last & (fight.state.move_count >= fight.rules.run_count)
    return min(mover.gait + 1, Gait.FULL_THROTTLE.value) * ran
