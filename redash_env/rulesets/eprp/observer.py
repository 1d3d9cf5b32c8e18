"""What a fighter may know, which in this game is everything but dice not yet rolled."""

from redash_env.engine.blocks import block_shower
from redash_env.engine.features import Floats, shower
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, rule
from redash_env.engine.records import MOST_DERIVED, NONE, Record, dtype_of, each, flag, number
from redash_env.engine.scene import combatant
from redash_env.rulesets.eprp.actions import MAX_FEET
from redash_env.rulesets.eprp.choices import nearest_foe
from redash_env.rulesets.eprp.house_rules import Band
from redash_env.rulesets.eprp.movement import distance, feet_left
from redash_env.rulesets.eprp.sheet import Sheet, Stats
from redash_env.rulesets.eprp.state import Condition, Decision, Fight, Fighter, Out, State, Turn

RANGES = len(Band) - 1  # a weapon gives three, and the last follows from them


class Moment(Record):
    decision: list[int] = each(Decision, number("What is being decided", high=1))
    own_turn: bool = flag("It is this fighter's turn")
    rounds_left: int = number("Rounds after this one until a draw", scale=50)
    feet_left: int = number("Feet that the mover can still pay for", high=MOST_DERIVED, scale=60)


class Relation(Record):
    distance: int = number("Feet away", high=MAX_FEET, scale=30)
    in_reach: bool = flag("It is within the viewer's reach")
    can_reach: bool = flag("The viewer is within its reach")
    within: list[int] = each(Band, number("It is within this range of the viewer's weapon", high=1))
    max_life_points: int = number("Life points at the start", scale=100)


COMMON, BLOCK = (Moment, Turn), (Relation, Condition, Stats)
new_moment, new_relation = maker(dtype_of(Moment)), maker(dtype_of(Relation))
show_moment, show_turn, show_relation = shower(Moment), shower(Turn, State), shower(Relation)
show_condition, show_stats = shower(Condition, Fighter), shower(Stats, Sheet)


@rule
def show_fighter(fight: Fight, viewer: int, who: int, observation: Floats, start: int) -> bool:
    own, other = combatant(fight, viewer), combatant(fight, who)
    gone = other.now.out != Out.NO and other.now.out != Out.NOT_YET_HERE
    if gone and who != viewer and fight.state.mover != NONE:
        return False
    seen: Relation = new_relation()
    state, sheet, apart = fight.state, own.sheet, 0
    if who != viewer:
        known = (viewer == state.mover) & (who == state.target)
        apart = state.apart if known else distance(own.now, other.now)
    seen.distance = apart
    seen.in_reach, seen.can_reach = apart <= sheet.reach, apart <= other.sheet.reach
    armed = seen.within[Band.EXTENDED] = apart <= sheet.furthest_shot
    for band in range(RANGES):
        seen.within[band] = armed & (apart <= sheet.ranges[band])
    seen.max_life_points = other.sheet.max_life_points
    end = show_condition(observation, show_relation(observation, start, seen), other.now)
    show_stats(observation, end, other.sheet)
    return True


show_blocks = block_shower(BLOCK, show_fighter)


@rule
def observe(fight: Fight, viewer: int, kind: int, observation: Floats, reads: int) -> None:
    state = fight.state
    seen: Moment = new_moment()
    seen.decision[Decision.TURN] = kind == Decision.TURN
    seen.decision[Decision.TARGET] = kind == Decision.TARGET
    seen.own_turn = state.mover == viewer
    seen.rounds_left = fight.rules.max_rounds - state.round
    if state.mover != NONE:
        seen.feet_left = feet_left(fight, at(fight.fighters, state.mover))
    end = show_turn(observation, show_moment(observation, 0, seen), state)
    target = state.target if kind == Decision.TURN else nearest_foe(fight, viewer)
    show_blocks(fight, viewer, target, observation, end, reads)
