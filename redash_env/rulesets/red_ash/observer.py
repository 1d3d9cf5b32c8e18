"""What a fighter may know: everything but a choice not yet revealed and dice not yet rolled."""

from enum import IntEnum

from redash_env.engine.features import Sight
from redash_env.engine.jit import copy_fields, rule
from redash_env.engine.records import MOST_DERIVED, NONE, Record, each, flag, number
from redash_env.rulesets.red_ash.actions import AttackType
from redash_env.rulesets.red_ash.damage import base_damage, reduction, vulnerability
from redash_env.rulesets.red_ash.equipment import weapon_of
from redash_env.rulesets.red_ash.flow import foe_of
from redash_env.rulesets.red_ash.house_rules import MOST_ROUNDS
from redash_env.rulesets.red_ash.reveal import decision, is_blind, revealed
from redash_env.rulesets.red_ash.sheet import DAMAGE_TYPES, DamageType, Stats
from redash_env.rulesets.red_ash.state import HALVES, Decision, Fight, Fighter
from redash_env.rulesets.red_ash.timing import tick_of

DECISIONS, ATTACK_TYPES = len(Decision), len(AttackType)


def flags(keys: type[IntEnum], about: str) -> list[int]:
    return each(keys, number(about, high=1))


class SeenCommon(Record):
    decision: list[int] = flags(Decision, "What is being decided")
    incoming: list[int] = flags(AttackType, "The type of the attack that the foe has revealed")
    blind: bool = flag("Neither side sees the other's choice")
    own_turn: bool = flag("It is this fighter's turn")
    halves_left: int = number("Halves left in the turn in progress", high=HALVES, scale=HALVES)
    provoking: bool = flag("The mover is about to stand or to pick its weapon up")
    attacked: bool = flag("The mover has attacked on this turn, so its weapon's speed counts")
    armour_cut: int = number("Armour the defender has lost to a Feint", high=MOST_DERIVED, scale=5)
    round: int = number("The round", high=MOST_ROUNDS, scale=20)
    rounds_left: int = number("Rounds after this one until a draw", high=MOST_ROUNDS, scale=100)


class Outlook(Record):
    wait: int = number("Turns of the wheel until its turn", high=MOST_DERIVED, scale=10)
    hit: list[int] = each(
        DamageType, number("Life a plain hit would cost its foe", high=MOST_DERIVED, scale=40)
    )


class SeenFighter(Record):
    now: Fighter = Fighter()
    outlook: Outlook = Outlook()
    sheet: Stats = Stats()


@rule
def observe(fight: Fight, viewer: int, sight: Sight[SeenCommon, SeenFighter]) -> None:
    state, seen = fight.state, sight.common
    who, kind = decision(fight)
    for each_kind in range(DECISIONS):
        seen.decision[each_kind] = (each_kind == kind) & (who == viewer)
    shown, incoming = revealed(state), NONE
    if shown != NONE:
        sight.shown[shown] = True
        incoming = fight.rules.actions[shown].type if shown == state.attack else NONE
    for attack_type in range(ATTACK_TYPES):
        seen.incoming[attack_type] = attack_type == incoming
    seen.blind = is_blind(state)
    seen.own_turn = state.mover == viewer
    seen.halves_left = state.halves_left
    seen.provoking = state.provoking != NONE
    seen.attacked = state.attacked
    seen.armour_cut = state.armour_cut
    seen.round = state.round
    seen.rounds_left = fight.rules.max_rounds - state.round
    observe_fighter(fight, viewer, sight.fighters[0])
    observe_fighter(fight, foe_of(viewer), sight.fighters[1])


@rule
def observe_fighter(fight: Fight, who: int, seen: SeenFighter) -> None:
    fighter, foe, mover = fight.fighters[who], foe_of(who), fight.state.mover
    copy_fields(seen.now, fighter)
    copy_fields(seen.sheet, fight.sheets[who])
    seen.outlook.wait = 0 if mover == NONE else tick_of(fighter) - tick_of(fight.fighters[mover])
    for damage_type in range(DAMAGE_TYPES):
        damage = base_damage(fight, who, damage_type) - reduction(fight, who, foe, damage_type)
        damage = max(0, damage) + vulnerability(fight, who, foe)
        seen.outlook.hit[damage_type] = damage * (weapon_of(fight, who).damage[damage_type] > 0)
