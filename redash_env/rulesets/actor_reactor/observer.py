"""What a fighter observes. Nothing in this game is secret but the dice to come."""

from redash_env.engine.blocks import block_shower
from redash_env.engine.features import Floats, shower
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, dtype_of, each, flag, number
from redash_env.engine.scene import combatant
from redash_env.rulesets.actor_reactor.actions import CLOSE, Action
from redash_env.rulesets.actor_reactor.choices import parties
from redash_env.rulesets.actor_reactor.field import FAR, furthest_attack, gap, nearest_foe
from redash_env.rulesets.actor_reactor.moves import stride
from redash_env.rulesets.actor_reactor.rolls import has
from redash_env.rulesets.actor_reactor.sheet import Sheet, Stats
from redash_env.rulesets.actor_reactor.state import Condition, Decision, Fight, Fighter, State, Turn

KINDS = len(Decision)


class Moment(Record):
    decision: list[int] = each(Decision, number("What is being decided", high=1))
    rounds_left: int = number("Rounds after this one until a draw", scale=50)
    stride: int = number("Metres of the move whose destination is being chosen", scale=20)
    incoming_close: bool = flag("The attack being answered is a close one")


class Relation(Record):
    distance: int = number("Metres away, any Leap included", scale=20)
    in_reach: bool = flag("It is in reach of the viewer's close attacks")
    in_range: bool = flag("Some attack of the viewer's can reach it")
    wounds: int = number("Life points lost", scale=20)
    to_edge: int = number("Metres from the field's edge", scale=20)
    targeted: bool = flag("The viewer's Targeting is against it")
    under_attack: bool = flag("The attack being answered is aimed at it")
    guarding: bool = flag("It is defending an ally")


COMMON, BLOCK = (Turn, Moment), (Condition, Stats, Relation)

new_moment, new_relation = maker(dtype_of(Moment)), maker(dtype_of(Relation))
show_turn, show_moment, show_relation = shower(Turn, State), shower(Moment), shower(Relation)
show_condition, show_stats = shower(Condition, Fighter), shower(Stats, Sheet)


@rule
def show_fighter(fight: Fight, viewer: int, who: int, observation: Floats, start: int) -> bool:
    state, rules = fight.state, fight.rules
    own, fighter, now = combatant(fight, viewer), combatant(fight, who), at(fight.fighters, who)
    if now.life_points == 0 and who != viewer and state.mover != NONE:
        return False
    seen: Relation = new_relation()
    seen.distance = 0 if who == viewer else gap(own, fighter)
    seen.in_reach = seen.distance <= rules.reach
    seen.in_range = seen.distance <= furthest_attack(fight, own)
    seen.wounds = fighter.sheet.max_life_points - now.life_points
    seen.to_edge = min(now.x, now.y, rules.width - now.x, rules.depth - now.y)
    seen.targeted, seen.guarding = own.now.aiming_at == who, now.guarding != NONE
    seen.under_attack = (state.answering > 0) & (
        (state.target == who) | (state.second_target == who)
    )
    end = show_stats(observation, show_condition(observation, start, now), fighter.sheet)
    show_relation(observation, end, seen)
    return True


show_blocks = block_shower(BLOCK, show_fighter)


@rule
def observe(fight: Fight, viewer: int, kind: int, observation: Floats, reads: int) -> None:
    state = fight.state
    seen: Moment = new_moment()
    for each_kind in range(KINDS):
        seen.decision[each_kind] = each_kind == kind
    seen.rounds_left = fight.rules.max_rounds - state.round
    if kind == Decision.DESTINATION:
        seen.stride = stride(fight, Action.SNEAK_SHORT.value if state.answering else state.action)
    seen.incoming_close = state.answering > 0 and has(CLOSE, state.action)
    end = show_moment(observation, show_turn(observation, 0, state), seen)
    show_blocks(fight, viewer, in_question(fight, viewer), observation, end, reads)


@rule
def in_question(fight: Fight, viewer: int) -> int:
    """The fighter that the viewer's decision is about or, failing that, its nearest foe."""
    if len(fight.fighters) == 2:
        return 1 - viewer
    who, about = parties(fight)
    if who == viewer and about != NONE:
        return about
    return nearest_foe(fight, combatant(fight, viewer), 0, FAR)
