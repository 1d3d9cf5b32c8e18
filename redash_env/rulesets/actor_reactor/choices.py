"""Who decides, and what is legal."""

from redash_env.engine.blocks import named
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.actor_reactor.actions import (
    ANSWERS,
    ATTACKS,
    CLOSE,
    FIRST_DESTINATION,
    HALF_TURN,
    HALVES,
    ITEMS,
    MOVES,
    SECOND_ACTIONS,
    SHORT_MOVES,
    SHOTS,
    SPELLS,
    TARGETING,
    WHOLE_TURN,
    Action,
)
from redash_env.rulesets.actor_reactor.deeds import mana_for
from redash_env.rulesets.actor_reactor.field import gap, legal_destinations, nearest_foe
from redash_env.rulesets.actor_reactor.rolls import has
from redash_env.rulesets.actor_reactor.state import Combatant, Decision, Fight


@rule
def decision(fight: Fight) -> tuple[int, int]:
    state = fight.state
    return state.answerer if state.answering else state.mover, state.decision


@rule
def parties(fight: Fight) -> tuple[int, int]:
    """Who decides, and the fighter that the decision is about; NONE if it has named nobody yet."""
    state = fight.state
    return (state.answerer, state.mover) if state.answering else (state.mover, state.target)


@rule
def legal(fight: Fight, kind: int) -> tuple[int, int]:
    who, about = parties(fight)
    chooser = combatant(fight, who)
    if kind >= Decision.TARGET:
        return fight.rules.first_target, legal_targets(fight, chooser, kind)
    other = combatant(fight, about)
    if kind == Decision.DESTINATION:
        return FIRST_DESTINATION, legal_destinations(fight, chooser, other)
    if kind == Decision.ANSWER:
        victim = combatant(fight, fight.state.target)
        unable = (not can_defend(fight, chooser, victim)) << Action.DEFEND
        return 0, chooser.sheet.able & ANSWERS & ~unable
    return 0, fight.state.means & ~ruled_out_by(fight, chooser, other)


@rule
def within_means(fight: Fight, mover: Combatant) -> int:
    """What the mover has the time, points and supplies for, whoever it names."""
    state, now = fight.state, mover.now
    no_time = WHOLE_TURN * (state.halves_left < HALVES) | HALF_TURN * (state.halves_left == 0)
    no_time &= ~(SECOND_ACTIONS * state.second_action | SHORT_MOVES * state.free_move)
    begun = (state.actions_taken > 0) | (state.halves_left != HALVES) | (state.evasion > 0)
    cannot_move = (state.moved > 0) | ((state.halves_left == 0) & (not state.free_move))
    unable = (
        no_time
        | MOVES * state.moved
        | SHOTS * now.disarmed
        | ITEMS * (now.life_points == mover.sheet.max_life_points)
        | state.moved << Action.SHOT_AND_RUN
        | cannot_move << Action.EVASION
        | (begun | (now.delayed > 0)) << Action.DELAY
        | now.blocking << Action.BLOCK
        | (not now.disarmed) << Action.REARM
        | (now.throws == 0) << Action.THROW
        | (now.mana < mana_for(fight, Action.CAST)) << Action.CAST
        | (now.mana < mana_for(fight, Action.QUICK_CAST)) << Action.QUICK_CAST
        | (now.small_items == 0) << Action.SMALL_ITEM
        | (now.medium_items == 0) << Action.MEDIUM_ITEM
        | ((now.big_items == 0) | (not now.delayed)) << Action.BIG_ITEM
    )
    return mover.sheet.able & at(fight.rules.affordable, now.points) & ~unable


@rule
def ruled_out_by(fight: Fight, mover: Combatant, other: Combatant) -> int:
    """What the fighter named, and its distance, rule out."""
    rules, apart = fight.rules, gap(mover, other)
    if other.sheet.team == mover.sheet.team:
        unable = (not can_defend(fight, mover, other)) << Action.DEFEND
        return ATTACKS | TARGETING | 1 << Action.DELAY | unable
    lone = not has(mover.sheet.able, Action.MULTI_SHOT) or (
        nearest_foe(fight, mover, 1 << other.who, rules.bow_range) == NONE
    )
    return (
        CLOSE * (apart > rules.reach)
        | SHOTS * (apart > rules.bow_range)
        | SPELLS * (apart > rules.bolt_range)
        | (apart > rules.throw_range) << Action.THROW
        | (not other.now.open) << Action.CHARGE
        | lone << Action.MULTI_SHOT
        | 1 << Action.DEFEND
    )


@rule
def can_defend(fight: Fight, guard: Combatant, ward: Combatant) -> bool:
    return ward.who != guard.who and gap(guard, ward) <= fight.rules.reach


@rule
def legal_targets(fight: Fight, mover: Combatant, kind: int) -> int:
    """Any foe, or an ally that the mover might go to or defend."""
    state, rules, targets = fight.state, fight.rules, 0
    for target in range(rules.block_count - 1):
        who = named(fight, mover.who, target)
        if who == NONE or at(fight.fighters, who).life_points == 0:
            continue
        other = combatant(fight, who)
        hostile, apart = other.sheet.team != mover.sheet.team, gap(mover, other)
        if kind == Decision.SECOND_TARGET:
            allowed = hostile and who != state.target and apart <= rules.bow_range
        else:
            has_time = state.halves_left > 0 or state.free_move > 0
            allowed = hostile or (has_time and (not state.moved or apart <= rules.reach))
        targets |= allowed << target
    return targets
