"""Adds up a sheet and its gear once, for each set of items that the fighter may be left with."""

from collections.abc import Sequence
from typing import Any

from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.actions import Absorber
from redash_env.rulesets.red_ash.choices import Bar
from redash_env.rulesets.red_ash.entries import (
    ArmourEntry,
    FighterEntry,
    ShieldEntry,
    WeaponEntry,
)
from redash_env.rulesets.red_ash.sheet import Ability, DamageType, Item

# The items that take a defence's share of a blow, in order of preference.
ABSORBERS = {
    Absorber.NOTHING: (),
    Absorber.HELD_ITEM: (Item.SHIELD, Item.WEAPON),
    Absorber.ANY_ITEM: (Item.SHIELD, Item.ARMOUR, Item.WEAPON),
}
WITHOUT = {Item.WEAPON: Bar.FOE_UNARMED, Item.SHIELD: Bar.FOE_UNSHIELDED, Item.ARMOUR: Bar.FOE_BARE}


def fill_kits(sheet: Any, fighter: FighterEntry, rules: Any, actions: Sequence[str]) -> None:
    fist = WeaponEntry.check({"damage": {"bludgeoning": rules.fist_damage}})
    carried = fighter.weapon, fighter.shield, fighter.armour
    for bits, kit in enumerate(sheet.kits):
        items = {item for item in Item if bits >> item & 1 and carried[item]}
        weapon = fighter.weapon if fighter.weapon and Item.WEAPON in items else fist
        shield = fighter.shield if fighter.shield and Item.SHIELD in items else ShieldEntry()
        armour = fighter.armour if fighter.armour and Item.ARMOUR in items else ArmourEntry()
        child_skill = fighter.skills.weapon if Item.WEAPON in items else fighter.skills.unarmed
        kit.skill = max(child_skill, fighter.skills.melee // 3) + weapon.skill
        add_up_gear(kit, fighter, weapon, shield, armour)
        for item in weapon, shield, armour:
            for action, bonus in item.bonuses.items():
                kit.bonuses[actions.index(action)] += bonus
        for absorber, preferred in ABSORBERS.items():
            kit.absorbers[absorber] = next((item for item in preferred if item in items), NONE)
        bar_actions(kit, items, weapon, rules.barred)


def add_up_gear(
    kit: Any, fighter: FighterEntry, weapon: WeaponEntry, shield: ShieldEntry, armour: ArmourEntry
) -> None:
    kit.speed = weapon.speed + shield.speed + armour.speed + fighter.speed_bonus
    kit.defence_pap = shield.pap + armour.pap
    kit.attack_pap = kit.defence_pap + weapon.pap
    kit.agility = shield.agility + armour.agility
    kit.bluff = max(0, fighter.skills.bluff + armour.skills)
    kit.balance = max(0, fighter.skills.balance + armour.skills)
    force = fighter.abilities[Ability.STRENGTH] // 2 + kit.skill + fighter.damage_bonus
    kit.damage = [max(0, damage + force) if damage else 0 for damage in weapon.damage]
    kit.best_type = weapon.damage.index(max(weapon.damage))
    kit.penetration, kit.element = weapon.penetration, weapon.element
    kit.armour, kit.shield = armour.reduction, shield.reduction


def bar_actions(kit: Any, items: set[Item], weapon: WeaponEntry, barred: Sequence[int]) -> None:
    for damage_type in DamageType:
        if not weapon.damage[damage_type]:
            kit.unable |= barred[Bar.WEAPON_LACKS + damage_type]
    if kit.absorbers[Absorber.HELD_ITEM] == NONE:
        kit.unable |= barred[Bar.EMPTY_HANDED]
    for item in set(Item) - items:
        kit.immune |= barred[WITHOUT[item]]
