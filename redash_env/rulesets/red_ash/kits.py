"""Fills in a sheet, and adds it up with each set of items that the fighter may be left with."""

from collections.abc import Sequence
from typing import Any

from redash_env.engine.records import NONE, store
from redash_env.rulesets.red_ash.actions import Absorber
from redash_env.rulesets.red_ash.bars import Bar
from redash_env.rulesets.red_ash.entries import ArmourEntry, FighterEntry, ShieldEntry, WeaponEntry
from redash_env.rulesets.red_ash.roster import millimetres
from redash_env.rulesets.red_ash.sheet import (
    POWER_KIT,
    SPARE,
    Ability,
    DamageType,
    Item,
    Root,
    Training,
    Traits,
    life_points,
    pool,
)
from redash_env.rulesets.red_ash.state import FAR, METRE

# The items that take a defence's share of a blow, in order of preference.
ABSORBERS = {
    Absorber.NOTHING: (),
    Absorber.HELD_ITEM: (Item.SHIELD, Item.WEAPON),
    Absorber.ANY_ITEM: (Item.SHIELD, Item.ARMOUR, Item.WEAPON),
}
WITHOUT = {Item.WEAPON: Bar.FOE_UNARMED, Item.SHIELD: Bar.FOE_UNSHIELDED, Item.ARMOUR: Bar.FOE_BARE}
COPIED = (*Traits.model_fields, "level", "initiative", "vulnerabilities", "weight", "ego")
COPIED += ("gaping_maw", "unaware", "joins")


def fill_sheet(sheet: Any, fighter: FighterEntry, rules: Any, actions: Sequence[str]) -> None:
    store(sheet, fighter, COPIED)
    health = fighter.abilities[Ability.HEALTH]
    sheet.max_life_points = fighter.life_points or max(
        1, life_points(health, fighter.level, fighter.life_modifier, fighter.classless)
    )
    sheet.max_pap = fighter.pap or pool(fighter.abilities[: Ability.FOCUS]) + fighter.pap_bonus
    sheet.max_map = fighter.map or pool(fighter.abilities[Ability.FOCUS :]) + fighter.map_bonus
    items = fighter.weapon, fighter.shield, fighter.armour
    sheet.item_health = [item.health if item else 0 for item in items]
    sheet.spare_health = fighter.spare.health if fighter.spare else 0
    sheet.reach, sheet.step = 10 * fighter.reach, 10 * fighter.step
    sheet.reading = -1 if fighter.telegraphs else fighter.skills.melee
    sheet.ballistics = fighter.skills.ballistics
    if fighter.at:
        sheet.at[: len(fighter.at)] = millimetres(fighter.at)
        sheet.heading = 180 * (sheet.at[2] > 0 and 2 * sheet.at[0] > rules.bounds[0])
    if fighter.mount:
        store(sheet.mount, fighter.mount, ("size", "weight"))
        sheet.mount.move = round(fighter.mount.move * METRE)
    fill_power(sheet, fighter)
    fill_kits(sheet, fighter, rules, actions)


def fill_power(sheet: Any, fighter: FighterEntry) -> None:
    """A power hits like a weapon, and worn armour counts as against a bludgeon."""
    if power := fighter.power:
        level = getattr(fighter.skills, Root(power.root).name.lower())
        sheet.power = power.root, level, power.map, round(power.range * METRE)
        kit = sheet.kits[POWER_KIT]
        kit.damage = power.damage + fighter.abilities[Ability.POWER] // 2
        kit.best_type, kit.element = DamageType.BLUDGEONING, power.element


def fill_kits(sheet: Any, fighter: FighterEntry, rules: Any, actions: Sequence[str]) -> None:
    fist = WeaponEntry.check({"damage": {"bludgeoning": rules.fist_damage}, "natural": True})
    for bits in range(POWER_KIT):
        held = fighter.spare if bits >> SPARE else fighter.weapon
        carried = held, fighter.shield, fighter.armour
        items = {item for item in Item if bits >> item & 1}
        if not all(carried[item] for item in items) or (bits >> SPARE and not fighter.spare):
            continue
        weapon = held if held and Item.WEAPON in items else fist
        shield = fighter.shield if fighter.shield and Item.SHIELD in items else ShieldEntry()
        armour = fighter.armour if fighter.armour and Item.ARMOUR in items else ArmourEntry()
        kit = sheet.kits[bits]
        add_up_skills(kit, fighter, weapon, armour, weapon is fist)
        kit.skills[Training.POWER] = sheet.power.level
        add_up_gear(kit, fighter, weapon, shield, armour)
        add_up_weapon(kit, fighter, weapon, rules.fist_damage)
        add_up_means(kit, sheet)
        if weapon is not fist or not fighter.weapon:  # skill with a sword does not quicken a fist
            kit.speed += fighter.speed_bonus
        for item in weapon, shield, armour:
            for action, bonus in item.bonuses.items():
                if action in actions:
                    kit.bonuses[actions.index(action)] += bonus
        loose = items - {Item.WEAPON} if weapon.natural else items
        kit.loose = sum(1 << item for item in loose)
        for absorber, preferred in ABSORBERS.items():
            kit.absorbers[absorber] = next((item for item in preferred if item in loose), NONE)
        bar_actions(kit, fighter, loose, weapon, rules.barred)


def add_up_skills(
    kit: Any, fighter: FighterEntry, weapon: WeaponEntry, armour: ArmourEntry, unarmed: bool
) -> None:
    """Each is the child skill or a third of its root, whichever is better."""
    skills = fighter.skills
    child = skills.unarmed if unarmed else skills.weapon
    shot = max(child, skills.ballistics // 3) + weapon.skill
    kit.skill = shot if weapon.launcher else max(child, skills.melee // 3) + weapon.skill
    brawling = max(skills.unarmed, skills.melee // 3)
    levels = skills.bluff, skills.balance, skills.escape_artist, skills.ride
    kit.bluff, kit.balance, kit.escape, ride = (max(0, level + armour.skills) for level in levels)
    for training, level in {
        Training.WEAPON: kit.skill,
        Training.SHOT: shot,
        Training.GUARD: max(kit.skill, shot) if weapon.range else kit.skill,
        Training.BRAWLING: brawling,
        Training.GRAPPLING: max(brawling, skills.shield),
        Training.RIDING: ride,
    }.items():
        kit.skills[training] = level


def add_up_gear(
    kit: Any, fighter: FighterEntry, weapon: WeaponEntry, shield: ShieldEntry, armour: ArmourEntry
) -> None:
    kit.speed = weapon.speed + shield.speed + armour.speed
    kit.defence_pap = shield.pap + armour.pap
    kit.attack_pap = kit.defence_pap + weapon.pap
    kit.agility = shield.agility + armour.agility
    kit.armour, kit.shield = armour.reduction, shield.reduction
    kit.land_speed = fighter.land_speed + armour.land_speed
    kit.air_speed = fighter.air_speed and fighter.air_speed + armour.air_speed


def add_up_weapon(kit: Any, fighter: FighterEntry, weapon: WeaponEntry, fist_damage: int) -> None:
    force = fighter.abilities[Ability.STRENGTH] // 2 + kit.skill + fighter.damage_bonus
    kit.damage = [max(0, damage + force) if damage else 0 for damage in weapon.damage]
    haft = 0 if weapon.launcher else weapon.damage[DamageType.BLUDGEONING]
    kit.blunt = max(0, (haft or fist_damage) + force)
    kit.best_type = weapon.damage.index(max(weapon.damage))
    store(kit, weapon, ("penetration", "element", "launcher", "small", "bite"))
    kit.strike = round(10 * fighter.reach * weapon.reach)
    kit.range = min(10 * fighter.reach * weapon.range, FAR)


def add_up_means(kit: Any, sheet: Any) -> None:
    lengths = (
        *(kit.strike, max(kit.strike, kit.range, sheet.power.range)),
        *(max(0, kit.land_speed) * sheet.step, max(0, kit.air_speed) * sheet.reach),
        sheet.mount.move,
    )
    power = sheet.kits[POWER_KIT].damage[DamageType.BLUDGEONING]
    kit.means = (*(length // 10 for length in lengths), sheet.weight, sheet.ballistics, power)


def bar_actions(
    kit: Any, fighter: FighterEntry, loose: set[Item], weapon: WeaponEntry, barred: Sequence[int]
) -> None:
    power = fighter.power
    lacks = {
        **{Bar.WEAPON_LACKS + kind: not weapon.damage[kind] for kind in DamageType},
        Bar.EMPTY_HANDED: kit.absorbers[Absorber.HELD_ITEM] == NONE,
        Bar.NO_POLEARM: not (weapon.polearm and weapon.damage[DamageType.PIERCING]),
        Bar.LAUNCHER: weapon.launcher,
        Bar.NO_RANGED_POWER: not (power and power.range),
        Bar.NO_TOUCH_POWER: not (power and not power.range),
        Bar.NO_EGO: not fighter.ego,
    }
    for bar, holds in lacks.items():
        kit.unable |= barred[bar] if holds else 0
    for item in set(Item) - loose:
        kit.immune |= barred[WITHOUT[item]]
