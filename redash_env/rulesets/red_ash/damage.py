"""From a hit to life points lost."""

from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Absorber, Action, AttackType, Effect
from redash_env.rulesets.red_ash.equipment import damage_item, kit_of
from redash_env.rulesets.red_ash.events import Event, Result, report
from redash_env.rulesets.red_ash.fatigue import put_out
from redash_env.rulesets.red_ash.state import Combatant, Fight, Out


@rule
def vulnerability(attacker: Combatant, defender: Combatant) -> int:
    """The extra damage that the defender takes from what the attacker holds."""
    return defender.sheet.vulnerabilities[kit_of(attacker).element]


@rule
def reduction(attacker: Combatant, defender: Combatant, damage_type: int, cut: int) -> int:
    """Penetration and a Feint lower worn armour only. A vulnerability voids natural armour."""
    worn = max(0, at(kit_of(defender).armour, damage_type) - kit_of(attacker).penetration - cut)
    natural = 0 if vulnerability(attacker, defender) else defender.sheet.natural_armour
    return worn + kit_of(defender).shield + natural


@rule
def soften(fight: Fight, defender: Combatant, margin: int, damage: int) -> tuple[int, bool]:
    """What is left of a hit after the defence's share, and whether it all fell on an item."""
    if fight.state.defence == NONE:
        return damage, False
    defence = at(fight.rules.actions, fight.state.defence)
    if margin > defence.graze_within:
        return damage, False
    percent = defence.share - defence.share_fades * margin
    share = max(0, damage * percent) // 100
    if defence.share_to == Absorber.NOTHING:
        return damage - report(fight, Event.SPARED, defender.who, share), False
    item = kit_of(defender).absorbers[defence.share_to]
    if item == NONE:
        return damage, False
    damage -= damage_item(fight, defender, item, share)
    return damage, percent == 100 and damage == 0


@rule
def deal_damage(
    fight: Fight, attacker: Combatant, defender: Combatant, attack: Action, result: int, margin: int
) -> None:
    rules, kit = fight.rules, kit_of(attacker)
    percent = attack.damage + attack.strong_damage * (margin >= attack.strong_at)
    if percent == 0:
        return
    damage_type = kit.best_type if attack.type == AttackType.SPECIAL else attack.type
    base, luck = kit.damage[damage_type], at(rules.result_damage, result)
    sundered = attack.effect - Effect.SUNDER_WEAPON
    before = 100 if rules.percent_after_dr and sundered < 0 else percent
    note(fight, Event.BASE_DAMAGE, attacker.who, damage_type, base)
    note(fight, Event.PERCENT, attacker.who, result, luck)
    note(fight, Event.PERCENT, attacker.who, Result.HIT, before)
    damage = max(0, base * luck * before) // 10_000  # rounded down only once
    if sundered >= 0:
        damage_item(fight, defender, sundered, damage)
        return

    stopped = reduction(attacker, defender, damage_type, fight.state.armour_cut)
    damage = max(0, damage - report(fight, Event.REDUCTION, defender.who, stopped))
    if rules.percent_after_dr:
        note(fight, Event.PERCENT, attacker.who, Result.HIT, percent)
        damage = damage * percent // 100
    damage, all_on_item = soften(fight, defender, margin, damage)
    if not all_on_item:
        damage += report(fight, Event.VULNERABLE, defender.who, vulnerability(attacker, defender))
    wound(fight, defender, damage)


@rule
def wound(fight: Fight, victim: Combatant, damage: int) -> None:
    victim.now.life_points -= report(fight, Event.DAMAGE, victim.who, damage)
    report(fight, Event.LIFE, victim.who, victim.now.life_points)
    if victim.now.life_points <= 0:
        put_out(fight, victim, Out.UNCONSCIOUS)
