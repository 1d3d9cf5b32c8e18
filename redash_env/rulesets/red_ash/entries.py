"""What a game master may write in a Red Ash scenario."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from redash_env.documents import mapping, under
from redash_env.engine.records import (
    MOST_DERIVED,
    Model,
    decimal,
    each,
    flag,
    number,
    one_of,
    real,
    whole,
)
from redash_env.errors import Mistake
from redash_env.roster import ActionNames, Member
from redash_env.rulesets.red_ash.house_rules import MAX_COVER, MOST_ROUNDS, HouseRules
from redash_env.rulesets.red_ash.sheet import DamageType, Element, Root, Skills, Traits

MOST_METRES = 1000


def adjustment(about: str) -> Any:
    return number(about, low=-100, high=100)


def read_bonuses(given: object) -> dict[str, int]:
    bonuses = {}
    for action, bonus in mapping(given).items():
        with under(action):
            bonuses[action] = whole(bonus, -100, 100)
    return bonuses


Bonuses = Annotated[dict[str, int], BeforeValidator(read_bonuses)]


class ItemEntry(Model):
    name: str = Field(default="", description="What to call it")
    about: str = Field(default="", description="A note, such as where its figures come from")
    health: int = number("Damage it can take before it is destroyed", 60, low=1)
    pap: int = number("PAP added to each attack and, unless it is a weapon, to each defence")
    speed: int = adjustment("Turns gained on the wheel after attacking")
    bonuses: Bonuses = Field(
        default={}, description="Added to named actions, such as `{deflect: 4}`"
    )


class WeaponEntry(ItemEntry):
    damage: list[int] = each(DamageType, number("Damage by type; 0 forbids the type"))
    penetration: int = number("Worn armour that a hit ignores")
    skill: int = adjustment("Change to the wielder's skill")
    element: int = one_of(Element, "What it is made of or charged with")
    reach: float = decimal(
        "Its strike area, as a multiple of the wielder's reach", 1, low=0.5, high=10
    )
    range: int = number("How far it shoots or is thrown, likewise; 0 for melee only", high=1000)
    launcher: bool = flag("A bow or the like, which shoots at any distance in range")
    polearm: bool = flag("Can be set against a charge")
    small: bool = flag("Can be used by a swallowed fighter")
    natural: bool = flag("Claws or teeth: cannot be dropped, held, sundered or used to block")
    bite: bool = flag("A hit with it opens the way to Swallow")


class ShieldEntry(ItemEntry):
    reduction: int = number("Damage stopped, of any type")
    agility: int = adjustment("Change to Agility")


class ArmourEntry(ItemEntry):
    reduction: list[int] = each(DamageType, number("Damage stopped, by type"))
    agility: int = adjustment("Change to Agility")
    skills: int = adjustment("Change to Bluff, Balance, Escape Artist and Ride")
    land_speed: int = adjustment("Change to land speed")
    air_speed: int = adjustment("Change to air speed")


class MountEntry(Model):
    name: str = Field(default="", description="What to call it")
    about: str = Field(default="", description="A note, such as where its figures come from")
    size: int = number("The rider counts as this size", 1, low=-9, high=9)
    weight: int = number("Kilograms", 500, low=1, high=100_000)
    move: float = decimal("Its land move, in metres", 10, low=0.1, high=200)


class PowerEntry(Model):
    name: str = Field(default="", description="What to call it")
    about: str = Field(default="", description="A note, such as where its figures come from")
    root: int = one_of(Root, "Its root skill: ritual, arcana or psyche", Root.ARCANA)
    map: int = number("MAP for each use", 4)
    range: float = decimal("Metres; at 0 it is delivered by Touch", 0, high=1000)
    damage: int = number("Damage, before half of Power is added")
    element: int = one_of(Element, "What it is charged with")


class SkillsEntry(Skills):
    ballistics: int = number("Root skill for shots; a third adds to rolls")
    ritual: int = number("Root skill for a power")
    arcana: int = number("Root skill for a power")
    psyche: int = number("Root skill for a power, which can never be read")
    shield: int = number("May stand in for Unarmed in a Grapple")
    escape_artist: int = number("Resists a maintained Grapple, and Swallow")
    ride: int = number("For a mounted Trample")


def read_point(given: object) -> list[float]:
    if not isinstance(given, list) or len(given) not in (2, 3):
        raise Mistake("expected metres east and north, such as [10, 4.5], and perhaps a height")
    return [real(metres, 0, MOST_METRES) for metres in given]


Place = Annotated[list[float], BeforeValidator(read_point)]


class FieldEntry(Model):
    width: float = decimal("Metres from west to east", 40, low=2, high=MOST_METRES)
    depth: float = decimal("Metres from south to north", 40, low=2, high=MOST_METRES)
    ceiling: float = decimal("Metres that a flyer may climb to", 20, high=MOST_METRES)
    cover: list[Place] = Field(
        default=[], max_length=MAX_COVER, description="Spots that give cover within a metre"
    )


class FighterEntry(Member, Traits):
    species: str | None = Field(
        default=None, description="A name from the catalogue, for its defaults"
    )
    skills: SkillsEntry = SkillsEntry()
    level: int = number("Class level", 1, high=100)
    life_modifier: int = number("Its class's life modifier, counted once for each level", high=100)
    classless: bool = flag("Has no class, and so Health + 25 life points")
    pap_bonus: int = number("PAP granted by skills")
    map_bonus: int = number("MAP granted by skills")
    speed_bonus: int = adjustment("Turns gained on the wheel through skill")
    damage_bonus: int = number("Damage added to every hit")
    life_points: int | None = number("In place of the formula", None, low=1, high=MOST_DERIVED)
    pap: int | None = number("In place of the formula", None, low=1)
    map: int | None = number("In place of the formula", None, low=1)
    initiative: int | None = number("Its first turn, in place of the d20", None, low=1, high=20)
    vulnerabilities: list[int] = each(Element, number("Extra damage; also voids natural armour"))
    reach: int = number("Centimetres that it can touch without moving", 90, low=5, high=1000)
    step: int = number("Its stride, in centimetres", 90, low=5, high=1000)
    land_speed: int = number("Steps in a land move", 6, high=100)
    air_speed: int = number("Reaches in an air move; 0 if it cannot fly", high=100)
    weight: int = number("Kilograms", 83, low=1, high=100_000)
    ego: int = number("What Ego adds to a mental roll")
    gaping_maw: bool = flag("Has a large bonus to Swallow")
    telegraphs: bool = flag("Shows its choice first in melee, whatever its skill (our own rule)")
    at: Place | None = Field(default=None, description="Where it starts: metres east, north and up")
    unaware: bool = flag("Starts unaware of its foes")
    joins: int = number("The round in which it joins", 1, low=1, high=MOST_ROUNDS)
    weapon: WeaponEntry | None = Field(default=None, description="A name, or a weapon's keys")
    shield: ShieldEntry | None = Field(default=None, description="A name, or a shield's keys")
    armour: ArmourEntry | None = Field(default=None, description="A name, or an armour's keys")
    spare: WeaponEntry | None = Field(default=None, description="A second weapon, to draw")
    mount: MountEntry | None = Field(default=None, description="A name, or a mount's keys")
    power: PowerEntry | None = Field(default=None, description="A name, or a power's keys")
    allowed: ActionNames = Field(default=None, description="In place of the scenario's `allowed`")


class ScenarioEntry(Model):
    fighters: dict[str, Any]
    field: FieldEntry | None = None
    rules: HouseRules = HouseRules()
    actions: dict[str, Any]
    allowed: ActionNames = None
