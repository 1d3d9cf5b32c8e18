"""What a fighter may know: everything but a choice not yet revealed and dice not yet rolled."""

from redash_env.engine.features import Floats, clear, features_of, shower, write_flags
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE, dtype_of
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import AttackType, Gait
from redash_env.rulesets.red_ash.destinations import furthest_attack
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import allowance, gap, in_cover, size_of, weight_of
from redash_env.rulesets.red_ash.reveal import is_blind, revealed
from redash_env.rulesets.red_ash.seen import (
    EXTENDED_BLOCK,
    EXTENDED_COMMON,
    Exchange,
    Moment,
    Relation,
    Situation,
)
from redash_env.rulesets.red_ash.sheet import POWER_KIT, DamageType
from redash_env.rulesets.red_ash.shots import type_of
from redash_env.rulesets.red_ash.state import Combatant, Decision, Fight, Grip, Out
from redash_env.rulesets.red_ash.targets import nearest_foe, needs_aid
from redash_env.rulesets.red_ash.timing import tick_of

EXCHANGES, ATTACK_TYPES = len(Exchange), len(AttackType)
BLOCK_WIDTH = sum(len(list(features_of(part))) for part in EXTENDED_BLOCK)

new_moment, new_situation, new_relation = (
    maker(dtype_of(each)) for each in (Moment, Situation, Relation)
)
show_moment, show_situation = (shower(part) for part in EXTENDED_COMMON)
show_condition, show_totals, show_stats, show_relation = (shower(part) for part in EXTENDED_BLOCK)


@rule
def observe(fight: Fight, viewer: int, kind: int, observation: Floats, everyone: bool) -> None:
    """`kind` is NONE for a viewer who is not deciding. Unless `everyone`, blocks may be skipped."""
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
    seen.halves_left = state.halves_left
    seen.provoking = state.provoking != NONE
    seen.armour_cut = state.armour_cut
    seen.round = state.round
    seen.rounds_left = fight.rules.max_rounds - state.round
    seen.lead = tick_of(other.now) - tick_of(own.now)
    end = show_moment(observation, 0, seen)
    if fight.extended:
        end = show_field(fight, own, other.who, kind, observation, end, everyone)
    else:
        end = show_fighter(observation, show_fighter(observation, end, own), other)
    write_flags(observation, end, 0 if shown == NONE else 1 << shown)


@rule
def show_fighter(observation: Floats, start: int, fighter: Combatant) -> int:
    end = show_condition(observation, start, fighter.now)
    end = show_totals(observation, end, kit_of(fighter))
    return show_stats(observation, end, fighter.sheet)


@extra(0)
def fighter_in_question(fight: Fight, viewer: int) -> int:
    """The other party to the viewer's exchange or, failing that, its nearest foe."""
    state = fight.state
    other = state.attacker if viewer == state.defender else NONE
    other = state.defender if viewer == state.attacker else other
    if other == NONE or other == viewer:
        other = nearest_foe(fight, viewer)
    return other if other != NONE else fight.rules.blocks[viewer][1]


@extra(0)
def show_field(
    fight: Fight,
    own: Combatant,
    other: int,
    kind: int,
    observation: Floats,
    start: int,
    everyone: bool,
) -> int:
    state, blocks = fight.state, fight.rules.blocks[own.who]
    seen: Situation = new_situation()
    seen.decision[0], seen.decision[1] = kind == Decision.TARGET, kind == Decision.DESTINATION
    seen.attacked, seen.walked, seen.ego = state.attacked, state.walked, state.ego
    seen.charged = state.charged > 0
    for block in range(fight.rules.block_count):
        who = blocks[block]
        if who != NONE and not at(fight.fighters, who).out:
            hostile = at(fight.sheets, who).team != own.sheet.team
            seen.foes += hostile
            seen.allies += not hostile and block > 0
        if who == other:
            seen.target_block = block
    end = show_situation(observation, start, seen)
    for block in range(fight.rules.block_count):
        who = blocks[block]
        if everyone or block == 0 or who == other:
            show_block(fight, own, who, who == other, observation, end + block * BLOCK_WIDTH)
    return end + fight.rules.block_count * BLOCK_WIDTH


@extra()
def show_block(
    fight: Fight, own: Combatant, who: int, in_question: bool, observation: Floats, start: int
) -> None:
    """A fighter who is gone, or was never there, leaves its block all zeros."""
    if who == NONE or (who != own.who and not on_show(fight, own, combatant(fight, who))):
        clear(observation, start, BLOCK_WIDTH)
        return
    fighter = combatant(fight, who)
    now, kit, bounds = fighter.now, kit_of(fighter), fight.rules.bounds
    apart, mover = gap(own.now, now), max(fight.state.mover, 0)
    seen: Relation = new_relation()
    seen.present, seen.in_question = True, in_question
    seen.hostile = fighter.sheet.team != own.sheet.team
    seen.distance = apart // 10
    seen.in_reach = apart <= kit_of(own).strike
    seen.in_range = apart <= furthest_attack(own)
    seen.can_reach = apart <= kit.strike
    seen.wait = tick_of(now) - tick_of(at(fight.fighters, mover))
    seen.height = now.z // 10
    seen.to_edge = min(now.x, now.y, bounds[0] - now.x, bounds[1] - now.y) // 10
    seen.in_cover = fight.rules.cover_count > 0 and in_cover(fight, now)
    seen.move = allowance(fight, fighter, Gait.FLY if now.z else Gait.WALK) // 10
    seen.strike, seen.range = kit.strike // 10, furthest_attack(fighter) // 10
    seen.size_lead = size_of(fight, own) - size_of(fight, fighter)
    seen.weight, seen.ballistics = weight_of(fighter), fighter.sheet.ballistics
    seen.power = fighter.sheet.kits[POWER_KIT].damage[DamageType.BLUDGEONING]
    seen.has_spare, seen.mounted, seen.unaware = now.spare_health > 0, now.mounted, now.unaware
    seen.needs_aid, seen.lunged, seen.reserve = needs_aid(now), now.lunged, now.reserve > 0
    seen.held, seen.pinned, seen.choked = now.grip != Grip.NONE, now.pinned, now.choked
    seen.tied = own.who in (now.held_by, now.inside, now.swarming) or who in (
        own.now.held_by,
        own.now.inside,
        own.now.swarming,
    )
    seen.swallowed, seen.swarming = now.inside != NONE, now.swarming != NONE
    seen.studied, seen.bitten = own.now.studied == who, own.now.bit == who
    show_relation(observation, show_fighter(observation, start, fighter), seen)


@rule
def on_show(fight: Fight, own: Combatant, fighter: Combatant) -> bool:
    out, ally = fighter.now.out, fighter.sheet.team == own.sheet.team
    over = fight.state.mover == NONE
    return out == Out.NO or out == Out.NOT_YET_HERE or over or (ally and needs_aid(fighter.now))
