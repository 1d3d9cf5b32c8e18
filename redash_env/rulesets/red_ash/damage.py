"""From a hit to life points lost."""

from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Absorber, Action, AttackType, Effect
from redash_env.rulesets.red_ash.equipment import damage_item, kit_of
from redash_env.rulesets.red_ash.events import Event, Harm, Result, report
from redash_env.rulesets.red_ash.fatigue import put_out
from redash_env.rulesets.red_ash.field import weight_of
from redash_env.rulesets.red_ash.sheet import POWER_KIT, DamageType, Kit, Training
from redash_env.rulesets.red_ash.shots import is_shot
from redash_env.rulesets.red_ash.state import Combatant, Fight, Out


@rule
def vulnerability(kit: Kit, defender: Combatant) -> int:
    """The extra damage that the defender takes from what the attacker's kit is made of."""
    return defender.sheet.vulnerabilities[kit.element]


@rule
def reduction(kit: Kit, defender: Combatant, damage_type: int, cut: int, bare: bool) -> int:
    """Penetration and a Feint's `cut` lower worn armour only; a `bare` hit skips it and the shield.

    A vulnerability voids natural armour.
    """
    worn = max(0, at(kit_of(defender).armour, damage_type) - kit.penetration - cut)
    natural = 0 if vulnerability(kit, defender) else defender.sheet.natural_armour
    return natural if bare else natural + worn + kit_of(defender).shield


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
    if fight.extended and attack.power:
        kit = attacker.sheet.kits[POWER_KIT]
    damage_type = kit.best_type if attack.type == AttackType.SPECIAL else attack.type
    base, luck = kit.damage[damage_type], at(rules.result_damage, result)
    if fight.extended and (
        attack.effect == Effect.TRAMPLE or (kit.launcher and not attack.ballistic)
    ):
        damage_type, base = DamageType.BLUDGEONING.value, kit.blunt
    base = max(0, base + added_damage(fight, attacker, defender, attack))
    sundered = attack.effect - Effect.SUNDER_WEAPON
    before = 100 if rules.percent_after_dr and sundered < 0 else percent
    if fight.extended and attack.power:
        note(fight, Event.HARM, defender.who, Harm.POWER, base)
    else:
        note(fight, Event.BASE_DAMAGE, attacker.who, damage_type, base)
    note(fight, Event.PERCENT, attacker.who, result, luck)
    note(fight, Event.PERCENT, attacker.who, Result.HIT, before)
    damage = max(0, base * luck * before) // 10_000  # rounded down only once
    if sundered >= 0:
        damage_item(fight, defender, sundered, damage)
        return

    bare = surprised(fight, defender) and margin >= rules.critical_at
    stopped = reduction(kit, defender, damage_type, fight.state.armour_cut, bare)
    damage = max(0, damage - report(fight, Event.REDUCTION, defender.who, stopped))
    if rules.percent_after_dr:
        note(fight, Event.PERCENT, attacker.who, Result.HIT, percent)
        damage = damage * percent // 100
    damage, all_on_item = soften(fight, defender, margin, damage)
    if not all_on_item:
        damage += report(fight, Event.VULNERABLE, defender.who, vulnerability(kit, defender))
    wound(fight, defender, damage)


@rule
def surprised(fight: Fight, fighter: Combatant) -> bool:
    return fight.extended and bool(fighter.now.unaware)


@extra(0, hot=True)
def added_damage(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> int:
    """Weight behind a charge or a trample, and the difference that a shot's skill makes."""
    kit = kit_of(attacker)
    added = weight_of(attacker) // attack.weight_per if attack.weight_per else 0
    if is_shot(fight, attacker, defender, attack):
        added += kit.skills[Training.SHOT] - kit.skill
    return added


@extra()
def strike(
    fight: Fight, attacker: Combatant, victim: Combatant, damage_type: int, base: int
) -> None:
    """Normal damage with no roll behind it."""
    kit = kit_of(attacker)
    note(fight, Event.BASE_DAMAGE, attacker.who, damage_type, base)
    stopped = report(
        fight, Event.REDUCTION, victim.who, reduction(kit, victim, damage_type, 0, False)
    )
    extra_damage = report(fight, Event.VULNERABLE, victim.who, vulnerability(kit, victim))
    wound(fight, victim, max(0, base - stopped) + extra_damage)


@extra()
def harm(fight: Fight, victim: Combatant, cause: Harm, damage: int, natural_armour: int) -> None:
    """Damage that worn armour does nothing against."""
    note(fight, Event.HARM, victim.who, cause, damage)
    stopped = report(fight, Event.REDUCTION, victim.who, natural_armour)
    wound(fight, victim, max(0, damage - stopped))


@rule
def wound(fight: Fight, victim: Combatant, damage: int) -> None:
    victim.now.life_points -= report(fight, Event.DAMAGE, victim.who, damage)
    report(fight, Event.LIFE, victim.who, victim.now.life_points)
    if victim.now.life_points <= 0 and victim.now.out != Out.UNCONSCIOUS:
        if fight.extended:
            victim.now.since = fight.state.round
        put_out(fight, victim, Out.UNCONSCIOUS)
