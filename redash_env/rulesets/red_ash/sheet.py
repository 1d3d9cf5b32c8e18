"""Character sheets and gear: what never changes during a fight."""

from enum import IntEnum

import numpy as np

from redash_env.engine.records import MOST_DERIVED, Record, each, number, raw
from redash_env.engine.scene import MAX_ACTIONS


class Ability(IntEnum):
    COORDINATION = 0
    STRENGTH = 1
    AGILITY = 2
    HEALTH = 3
    FOCUS = 4
    POWER = 5
    AWARENESS = 6
    IDENTITY = 7


class DamageType(IntEnum):
    PIERCING = 0
    SLASHING = 1
    CHOPPING = 2
    BLUDGEONING = 3


DAMAGE_TYPES = len(DamageType)


class Element(IntEnum):
    """What a weapon may be made of or charged with. The list is this project's own."""

    NONE = 0
    SILVER = 1
    IRON = 2
    FIRE = 3
    COLD = 4
    ACID = 5
    LIGHTNING = 6
    HOLY = 7


class Item(IntEnum):
    WEAPON = 0
    SHIELD = 1
    ARMOUR = 2


class Skills(Record):
    melee: int = number("Root skill: decides who reads whom; a third adds to rolls", scale=6)
    weapon: int = number("Child skill with the weapon carried", scale=4)
    unarmed: int = number("Child skill with fists, and in Stun's save", scale=4)
    bluff: int = number("Adds to both sides of a Feint", scale=4)
    balance: int = number("Resists Trip", scale=4)


class Gear(Record):
    pap: int = number("PAP added to each attack and, unless a weapon, each defence", scale=4)
    speed: int = number("Turns gained on the wheel after attacking", low=-100, high=100, scale=3)


class Weapon(Gear):
    damage: list[int] = each(DamageType, number("Damage by type; 0 forbids the type", scale=20))
    penetration: int = number("Worn armour that a hit ignores", scale=10)
    skill: int = number("Adjustment to the wielder's skill", low=-100, high=100, scale=3)


class Armour(Gear):
    reduction: list[int] = each(DamageType, number("Damage stopped, by type", scale=20))
    agility: int = number("Change to Agility", low=-100, high=100, scale=4)
    skills: int = number("Change to Bluff and Balance", low=-100, high=100, scale=4)


class Shield(Gear):
    reduction: int = number("Damage stopped, of any type", scale=5)
    agility: int = number("Change to Agility", low=-100, high=100, scale=4)


class Traits(Record):
    """What a game master writes and the rules read unchanged."""

    abilities: list[int] = each(Ability, number("Ability", 100, low=1, centre=100, scale=10))
    skills: Skills = Skills()
    size: int = number("Size: -2 is tiny, 0 medium, 2 huge", low=-9, high=9)
    natural_armour: int = number("Damage stopped after worn armour", scale=10)
    speed_bonus: int = number(
        "Turns gained on the wheel through skill", low=-100, high=100, scale=3
    )
    damage_bonus: int = number("Damage added to every hit", scale=10)


class Stats(Traits):
    """The part of a sheet that observations carry."""

    max_life_points: int = number("Life points when unhurt", high=MOST_DERIVED, scale=200)
    max_pap: int = number("PAP when fresh", high=MOST_DERIVED, scale=64)
    max_map: int = number("MAP when fresh", high=MOST_DERIVED, scale=64)
    weapon: Weapon = Weapon()
    shield: Shield = Shield()
    armour: Armour = Armour()


class Sheet(Stats):
    team: int = raw(np.int32)
    level: int = raw(np.int32)
    initiative: int = raw(np.int32)  # the first turn, or 0 to roll for it
    element: int = raw(np.int32)  # the weapon's
    vulnerabilities: list[int] = raw(np.int32, len(Element))  # extra damage
    item_health: list[int] = raw(np.int32, len(Item))  # when new; 0 for an item not carried
    bonuses: list[list[int]] = raw(np.int32, len(Item), MAX_ACTIONS)  # to each action's roll
    bars: list[int] = raw(np.int32, MAX_ACTIONS)  # the circumstances that rule each action out


def life_points(health: int, level: int, life_modifier: int, classless: bool) -> int:
    """round(2 x (Health/100 + 0.15) x (Health + level x modifier)), in whole numbers."""
    if classless:
        return health + 25
    return ((health + 15) * (health + level * life_modifier) + 25) // 50


def pool(abilities: list[int]) -> int:
    """A tenth of four abilities, to the nearest point; halves go up."""
    return (sum(abilities) + 5) // 10
