"""What a fighter may know: everything but a choice not yet revealed and dice not yet rolled."""

from itertools import accumulate

from redash_env.engine.features import (
    EVERYONE,
    FIRST_PART,
    Floats,
    clear,
    features_of,
    shower,
    write_flags,
)
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE, dtype_of
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import AttackType, Gait
from redash_env.rulesets.red_ash.destinations import furthest_attack
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import allowance, gap, size_of
from redash_env.rulesets.red_ash.reveal import is_blind, revealed
from redash_env.rulesets.red_ash.seen import (
    EXTENDED_BLOCK,
    EXTENDED_COMMON,
    Exchange,
    Moment,
    Relation,
    Situation,
)
from redash_env.rulesets.red_ash.sheet import Means, Stats, Totals
from redash_env.rulesets.red_ash.shots import type_of
from redash_env.rulesets.red_ash.state import (
    Combatant,
    Condition,
    Decision,
    Fight,
    Fighter,
    Out,
    Posture,
)
from redash_env.rulesets.red_ash.targets import nearest_foe, needs_aid
from redash_env.rulesets.red_ash.timing import tick_of

EXCHANGES, ATTACK_TYPES = len(Exchange), len(AttackType)
# Where each part of a block starts.
_, TOTALS, STATS, POSTURE, MEANS, RELATION, BLOCK_WIDTH = accumulate(
    (len(list(features_of(part))) for part in EXTENDED_BLOCK), initial=0
)

new_moment, new_situation, new_relation = (
    maker(dtype_of(each)) for each in (Moment, Situation, Relation)
)
show_moment, show_situation = (shower(part) for part in EXTENDED_COMMON)
show_condition, show_totals, show_stats = shower(Condition), shower(Totals), shower(Stats)
show_posture, show_means, show_relation = shower(Posture, Fighter), shower(Means), shower(Relation)


@rule
def observe(fight: Fight, viewer: int, kind: int, observation: Floats, reads: int) -> None:
    """`kind` is NONE for a viewer who is not deciding. `reads` says which parts are needed."""
    state, own = fight.state, combatant(fight, viewer)
    other = combatant(fight, fighter_in_question(fight, viewer) if fight.extended else 1 - viewer)
    shown = NONE if kind == NONE else revealed(fight)
    seen: Moment = new_moment()
    for each_kind in range(EXCHANGES):
        seen.decision[each_kind] = each_kind == kind
    incoming = type_of(fight, other, at(fight.rules.actions, max(shown, 0)))
    for attack_type in range(ATTACK_TYPES):
        seen.incoming[attack_type] = (
            (attack_type == incoming) & (shown != NONE) & (kind == Decision.DEFENCE)
        )
    seen.blind = kind != NONE and is_blind(fight)
    seen.own_turn = state.mover == viewer
    seen.halves_left, seen.attacked = state.halves_left, state.attacked
    seen.provoking = state.provoking != NONE
    seen.armour_cut = state.armour_cut
    seen.round = state.round
    seen.rounds_left = fight.rules.max_rounds - state.round
    seen.lead = tick_of(other.now) - tick_of(own.now)
    end = show_moment(observation, 0, seen)
    if fight.extended:
        end = show_field(fight, own, other.who, kind, observation, end, reads)
    else:
        end = show_fighter(observation, show_fighter(observation, end, own), other)
    write_flags(observation, end, 0 if shown == NONE else 1 << shown)


@rule
def show_fighter(observation: Floats, start: int, fighter: Combatant) -> int:
    end = show_condition(observation, start, fighter.now)
    end = show_totals(observation, end, kit_of(fighter))
    return show_stats(observation, end, fighter.sheet)


@extra(0, hot=True)
def fighter_in_question(fight: Fight, viewer: int) -> int:
    """The other party to the viewer's exchange or, failing that, its nearest foe."""
    state = fight.state
    other = state.attacker if viewer == state.defender else NONE
    other = state.defender if viewer == state.attacker else other
    if other == NONE or other == viewer:
        other = nearest_foe(fight, viewer)
    return other if other != NONE else fight.rules.blocks[viewer][1]


@extra(0, hot=True)
def show_field(
    fight: Fight,
    own: Combatant,
    other: int,
    kind: int,
    observation: Floats,
    start: int,
    reads: int,
) -> int:
    state, blocks = fight.state, fight.rules.blocks[own.who]
    seen: Situation = new_situation()
    seen.decision[0], seen.decision[1] = kind == Decision.TARGET, kind == Decision.DESTINATION
    seen.walked, seen.ego = state.walked, state.ego
    seen.charged = state.charged > 0
    seen.move = allowance(fight, own, Gait.FLY.value if own.now.z else Gait.WALK.value) // 10
    foes = allies = target_block = 0
    for block in range(1, fight.rules.block_count):
        who = at(blocks, block)
        there = who != NONE and not at(fight.fighters, who).out
        foes += there & (2 * block <= fight.rules.block_count)  # the foes' blocks come first
        allies += there & (2 * block > fight.rules.block_count)
        target_block += block * (who == other)
    seen.foes, seen.allies, seen.target_block = foes, allies, target_block
    end = show_situation(observation, start, seen)
    for block in range(fight.rules.block_count):
        who, at_block = at(blocks, block), end + block * BLOCK_WIDTH
        if not (reads & EVERYONE or block == 0 or who == other):
            continue
        if who != NONE and (block == 0 or on_show(fight, own, combatant(fight, who))):
            show_block(
                fight, own, combatant(fight, who), who == other, observation, at_block, reads
            )
        else:  # whoever is gone, or was never there, leaves its block all zeros
            clear(observation, at_block, BLOCK_WIDTH)
    return end + fight.rules.block_count * BLOCK_WIDTH


@rule
def show_block(
    fight: Fight,
    own: Combatant,
    fighter: Combatant,
    in_question: bool,
    observation: Floats,
    start: int,
    reads: int,
) -> None:
    if reads & FIRST_PART:
        show_condition(observation, start, fighter.now)
    if reads & FIRST_PART << 1:
        show_totals(observation, start + TOTALS, kit_of(fighter))
    if reads & FIRST_PART << 2:
        show_stats(observation, start + STATS, fighter.sheet)
    if reads & FIRST_PART << 3:
        show_posture(observation, start + POSTURE, fighter.now)
    if reads & FIRST_PART << 4:
        show_means(observation, start + MEANS, kit_of(fighter).means)
    now, mine, apart = fighter.now, own.now, gap(own.now, fighter.now)
    seen: Relation = new_relation()
    seen.present, seen.in_question = True, in_question
    seen.hostile = fighter.sheet.team != own.sheet.team
    seen.distance = apart // 10
    seen.in_reach = apart <= kit_of(own).strike
    seen.in_range = apart <= furthest_attack(own)
    seen.can_reach = apart <= kit_of(fighter).strike
    seen.wait = tick_of(now) - tick_of(at(fight.fighters, max(fight.state.mover, 0)))
    seen.size_lead = size_of(fight, own) - size_of(fight, fighter)
    seen.needs_aid, seen.flying = needs_aid(now), now.z > 0
    seen.swallowed, seen.swarming = now.inside != NONE, now.swarming != NONE
    seen.tied = is_tied(now, own.who) | is_tied(mine, fighter.who)
    seen.studied, seen.bitten = mine.studied == fighter.who, mine.bit == fighter.who
    show_relation(observation, start + RELATION, seen)


@rule
def is_tied(fighter: Fighter, other: int) -> bool:
    return (fighter.held_by == other) | (fighter.inside == other) | (fighter.swarming == other)


@rule
def on_show(fight: Fight, own: Combatant, fighter: Combatant) -> bool:
    out, ally = fighter.now.out, fighter.sheet.team == own.sheet.team
    over = fight.state.mover == NONE
    return out == Out.NO or out == Out.NOT_YET_HERE or over or (ally and needs_aid(fighter.now))
