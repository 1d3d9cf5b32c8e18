"""The gear in use. A dropped or destroyed item loses its bonuses, costs and penalties."""

from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.events import Event
from redash_env.rulesets.red_ash.sheet import Armour, Item, Shield, Weapon
from redash_env.rulesets.red_ash.state import Fight, Fighter


@rule
def armed(fighter: Fighter) -> bool:
    return (fighter.item_health[Item.WEAPON] > 0) & (not fighter.disarmed)


@rule
def shielded(fighter: Fighter) -> bool:
    return fighter.item_health[Item.SHIELD] > 0


@rule
def armoured(fighter: Fighter) -> bool:
    return fighter.item_health[Item.ARMOUR] > 0


@rule
def weapon_of(fight: Fight, who: int) -> Weapon:
    return fight.sheets[who].weapon if armed(fight.fighters[who]) else fight.rules.fist


@rule
def shield_of(fight: Fight, who: int) -> Shield:
    return fight.sheets[who].shield if shielded(fight.fighters[who]) else fight.rules.no_shield


@rule
def armour_of(fight: Fight, who: int) -> Armour:
    return fight.sheets[who].armour if armoured(fight.fighters[who]) else fight.rules.no_armour


@rule
def skill_of(fight: Fight, who: int) -> int:
    """The child skill or a third of Melee, whichever is better, plus the weapon's adjustment."""
    skills = fight.sheets[who].skills
    child = skills.weapon if armed(fight.fighters[who]) else skills.unarmed
    return max(child, skills.melee // 3) + weapon_of(fight, who).skill


@rule
def burden(fight: Fight, who: int) -> int:
    """The PAP that armour and shield add to every attack and defence."""
    return armour_of(fight, who).pap + shield_of(fight, who).pap


@rule
def attack_speed(fight: Fight, who: int) -> int:
    worn = armour_of(fight, who).speed + shield_of(fight, who).speed
    return weapon_of(fight, who).speed + fight.sheets[who].speed_bonus + worn


@rule
def damage_item(fight: Fight, who: int, item: int, damage: int) -> int:
    """Wear an item down, and give how much of the damage it took."""
    health = fight.fighters[who].item_health
    taken = min(damage, health[item])
    health[item] -= taken
    note(fight.log, Event.ITEM_DAMAGE, who, item, taken)
    if taken > 0 and health[item] == 0:
        note(fight.log, Event.DESTROYED, who, item, 0)
    return taken
