"""Character sheets and gear: what never changes during a fight."""

from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.records import MOST, MOST_DERIVED, Record, each, number, raw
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


SPARE = len(Item)  # the bit of a kit that says the second weapon is in hand
POWER_KIT = 1 << SPARE + 1  # the kit that follows those, for a power's damage


class Root(IntEnum):
    """The root skills, which decide who reads whom."""

    MELEE = 0
    BALLISTICS = 1
    RITUAL = 2
    ARCANA = 3
    PSYCHE = 4


class Training(IntEnum):
    """Which skill adds to a roll."""

    WEAPON = 0  # the weapon's child skill, or a third of Melee
    NONE = 1
    SHOT = 2  # the child skill, or a third of Ballistics
    GUARD = 3  # the better of those two
    BRAWLING = 4  # Unarmed, or a third of Melee
    GRAPPLING = 5  # likewise, or Shield
    RIDING = 6  # Ride, when mounted
    POWER = 7  # the power's root skill


class Skills(Record):
    melee: int = number("Root skill: decides who reads whom; a third adds to rolls", scale=6)
    weapon: int = number("Child skill with the weapon carried", scale=4)
    unarmed: int = number("Child skill with fists, and in Stun's save", scale=4)
    bluff: int = number("Adds to both sides of a Feint", scale=4)
    balance: int = number("Resists Trip", scale=4)


class Traits(Record):
    """What a game master writes and the rules read unchanged."""

    abilities: list[int] = each(Ability, number("Ability", 100, low=1, centre=100, scale=10))
    skills: Skills = Skills()
    size: int = number("Size: -2 is tiny, 0 medium, 2 huge", low=-9, high=9)
    natural_armour: int = number("Damage stopped after worn armour", scale=10)


class Stats(Traits):
    """The part of a sheet that observations carry."""

    max_life_points: int = number("Life points when unhurt", high=MOST_DERIVED, scale=200)
    max_pap: int = number("PAP when fresh", high=MOST_DERIVED, scale=64)
    max_map: int = number("MAP when fresh", high=MOST_DERIVED, scale=64)


def total(about: str, scale: int, low: int = 0) -> Any:
    return number(about, low=low, high=MOST_DERIVED, scale=scale)


class Totals(Record):
    """A sheet added up with the gear now in use. Observations carry these too."""

    skill: int = total("Skill on attacks and defences", 4, low=-MOST)
    speed: int = total("Turns gained on the wheel after attacking", 3, low=-MOST)
    agility: int = total("Change to Agility from armour and shield", 4, low=-MOST)
    attack_pap: int = total("PAP added to each attack", 6)
    defence_pap: int = total("PAP added to each defence", 6)
    damage: list[int] = each(DamageType, total("Damage before reduction; 0 if impossible", 50))
    penetration: int = total("Worn armour that its hits ignore", 10)
    armour: list[int] = each(DamageType, total("Damage stopped by worn armour", 20))
    shield: int = total("Damage stopped by the shield", 5)


class Means(Record):
    """How a fighter gets at its foes. The observations of extended fights carry these."""

    strike: int = total("The radius of its strike area, in centimetres", 200)
    range: int = total("Centimetres that its weapon or power can reach", 3000)
    land_move: int = total("Centimetres that it walks when fresh and on foot", 500)
    air_move: int = total("Centimetres that it flies when fresh", 500)
    mount_move: int = total("Centimetres that its mount walks", 1000)
    weight: int = total("Kilograms, without a mount", 200)
    ballistics: int = total("Root skill for shots", 6)
    power: int = total("Its power's damage; 0 without one", 50)


class Kit(Totals):
    means: Means = raw(Means)
    bluff: int = raw(np.int32)
    balance: int = raw(np.int32)
    best_type: int = raw(np.uint32)
    element: int = raw(np.uint32)
    absorbers: list[int] = raw(np.int32, 3)  # the item for each `Absorber`, or NONE
    escape: int = raw(np.int32)
    skills: list[int] = raw(np.int32, len(Training))
    strike: int = raw(np.int32)  # the strike area's radius, in millimetres like every distance
    range: int = raw(np.int32)
    blunt: int = raw(np.int32)  # bludgeoning damage with the weapon or, failing that, without
    land_speed: int = raw(np.int32)
    air_speed: int = raw(np.int32)
    launcher: bool = raw(np.int32)
    small: bool = raw(np.int32)
    bite: bool = raw(np.int32)
    loose: int = raw(np.int32)  # the set of items in use that can be taken away
    unable: int = raw(np.int64)  # the set of actions that cannot be made with this kit
    immune: int = raw(np.int64)  # and those that cannot be made against it
    bonuses: list[int] = raw(np.int16, MAX_ACTIONS + 1)  # to each action's roll


class Mount(Record):
    size: int = raw(np.int32)
    weight: int = raw(np.int32)
    move: int = raw(np.int32)  # 0 for a fighter with no mount


class Power(Record):
    root: int = raw(np.int32)  # MELEE for a fighter with no power
    level: int = raw(np.int32)
    map: int = raw(np.int32)
    range: int = raw(np.int32)


class Sheet(Stats):
    team: int = raw(np.int32)
    level: int = raw(np.int32)
    initiative: int = raw(np.int32)  # the first turn, or 0 to roll for it
    allowed: int = raw(np.int64)  # a set of actions
    vulnerabilities: list[int] = raw(np.int32, len(Element))  # extra damage
    item_health: list[int] = raw(np.int32, len(Item))  # when new; 0 for an item not carried
    spare_health: int = raw(np.int32)
    reach: int = raw(np.int32)
    step: int = raw(np.int32)
    weight: int = raw(np.int32)
    ego: int = raw(np.int32)
    reading: int = raw(np.int32)  # Melee, as it counts for who reads whom
    ballistics: int = raw(np.int32)
    gaping_maw: bool = raw(np.int32)
    mount: Mount = raw(Mount)
    power: Power = raw(Power)
    at: list[int] = raw(np.int32, 3)
    heading: int = raw(np.int32)
    unaware: bool = raw(np.int32)
    joins: int = raw(np.int32)
    kits: list[Kit] = raw(Kit, POWER_KIT + 1)  # by the set of items in use


def life_points(health: int, level: int, life_modifier: int, classless: bool) -> int:
    """round(2 x (Health/100 + 0.15) x (Health + level x modifier)), in whole numbers."""
    if classless:
        return health + 25
    return ((health + 15) * (health + level * life_modifier) + 25) // 50


def pool(abilities: list[int]) -> int:
    """A tenth of four abilities, to the nearest point; halves go up."""
    return (sum(abilities) + 5) // 10
