"""From a hit to life points lost."""

from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Absorber, Action, AttackType, Effect
from redash_env.rulesets.red_ash.equipment import (
    armed,
    armour_of,
    armoured,
    damage_item,
    shield_of,
    shielded,
    skill_of,
    weapon_of,
)
from redash_env.rulesets.red_ash.events import Event, Result, report
from redash_env.rulesets.red_ash.fatigue import put_out
from redash_env.rulesets.red_ash.sheet import DAMAGE_TYPES, Ability, Item, Weapon
from redash_env.rulesets.red_ash.state import Fight, Fighter, Out


@rule
def best_type(weapon: Weapon) -> int:
    best = 0
    for damage_type in range(1, DAMAGE_TYPES):
        if weapon.damage[damage_type] > weapon.damage[best]:
            best = damage_type
    return best


@rule
def base_damage(fight: Fight, who: int, damage_type: int) -> int:
    sheet = fight.sheets[who]
    bonuses = sheet.abilities[Ability.STRENGTH] // 2 + skill_of(fight, who) + sheet.damage_bonus
    return max(0, weapon_of(fight, who).damage[damage_type] + bonuses)


@rule
def vulnerability(fight: Fight, attacker: int, defender: int) -> int:
    """The extra damage that the defender takes from what the attacker holds."""
    extra = fight.sheets[defender].vulnerabilities[fight.sheets[attacker].element]
    return extra * armed(fight.fighters[attacker])


@rule
def reduction(fight: Fight, attacker: int, defender: int, damage_type: int) -> int:
    """Penetration and a Feint lower worn armour only. A vulnerability voids natural armour."""
    cut = fight.state.armour_cut * (defender == fight.state.defender)
    worn = armour_of(fight, defender).reduction[damage_type]
    worn = max(0, worn - weapon_of(fight, attacker).penetration - cut)
    natural = fight.sheets[defender].natural_armour * (not vulnerability(fight, attacker, defender))
    return worn + shield_of(fight, defender).reduction + natural


@rule
def absorbing_item(fighter: Fighter, absorber: int) -> int:
    if shielded(fighter):
        return Item.SHIELD.value
    if absorber == Absorber.ANY_ITEM and armoured(fighter):
        return Item.ARMOUR.value
    return Item.WEAPON.value if armed(fighter) else NONE


@rule
def soften(fight: Fight, margin: int, damage: int) -> int:
    """The part of a narrow hit that the chosen defence spares or sends to an item."""
    who, defence = fight.state.defender, fight.rules.actions[fight.state.defence]
    if margin > defence.graze_within:
        return 0
    share = damage * max(0, defence.share - defence.share_fades * margin) // 100
    if defence.share_to == Absorber.NOTHING:
        return report(fight, Event.SPARED, who, share)
    item = absorbing_item(fight.fighters[who], defence.share_to)
    return 0 if item == NONE else damage_item(fight, who, item, share)


@rule
def deal_damage(fight: Fight, attack: Action, result: Result, margin: int) -> None:
    attacker, defender, rules = fight.state.attacker, fight.state.defender, fight.rules
    percent = attack.damage + attack.strong_damage * (margin >= attack.strong_at)
    if percent == 0:
        return
    special = attack.type == AttackType.SPECIAL
    damage_type = best_type(weapon_of(fight, attacker)) if special else attack.type
    base = base_damage(fight, attacker, damage_type)
    luck = 100
    if result == Result.CRITICAL:
        luck = rules.critical_damage
    elif result == Result.TIE:
        luck = rules.tie_damage
    note(fight.log, Event.BASE_DAMAGE, attacker, damage_type, base)
    note(fight.log, Event.PERCENT, attacker, result, luck)

    # The percentages are multiplied together, so that the damage is rounded down only once.
    sundered = attack.effect - Effect.SUNDER_WEAPON
    before = 100 if rules.percent_after_dr and sundered < 0 else percent
    note(fight.log, Event.PERCENT, attacker, Result.HIT, before)
    damage = base * luck * before // 10_000
    if sundered >= 0:
        damage_item(fight, defender, sundered, damage)
        return
    stopped = reduction(fight, attacker, defender, damage_type)
    damage = max(0, damage - report(fight, Event.REDUCTION, defender, stopped))
    if rules.percent_after_dr:
        note(fight.log, Event.PERCENT, attacker, Result.HIT, percent)
        damage = damage * percent // 100

    softened = 0 if fight.state.defence == NONE else soften(fight, margin, damage)
    damage -= softened
    if damage > 0 or softened == 0:  # a blow taken wholly on an item never touched the skin
        damage += report(
            fight, Event.VULNERABLE, defender, vulnerability(fight, attacker, defender)
        )
    wound(fight, defender, damage)


@rule
def wound(fight: Fight, who: int, damage: int) -> None:
    fighter = fight.fighters[who]
    fighter.life_points -= report(fight, Event.DAMAGE, who, damage)
    report(fight, Event.LIFE, who, fighter.life_points)
    if fighter.life_points <= 0:
        put_out(fight, who, Out.UNCONSCIOUS)
