"""What a game master may write in a Red Ash scenario."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from redash_env.documents import mapping, under
from redash_env.engine.records import MOST_DERIVED, Model, each, flag, number, one_of, whole
from redash_env.rulesets.red_ash.house_rules import HouseRules
from redash_env.rulesets.red_ash.sheet import DamageType, Element, Traits


def adjustment(about: str) -> Any:
    return number(about, low=-100, high=100)


def read_bonuses(given: object) -> dict[str, int]:
    bonuses = {}
    for action, bonus in mapping(given).items():
        with under(action):
            bonuses[action] = whole(bonus, -100, 100)
    return bonuses


Bonuses = Annotated[dict[str, int], BeforeValidator(read_bonuses)]
ActionNames = Annotated[
    list[str] | None, BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]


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


class ShieldEntry(ItemEntry):
    reduction: int = number("Damage stopped, of any type")
    agility: int = adjustment("Change to Agility")


class ArmourEntry(ItemEntry):
    reduction: list[int] = each(DamageType, number("Damage stopped, by type"))
    agility: int = adjustment("Change to Agility")
    skills: int = adjustment("Change to Bluff and Balance")


class FighterEntry(Traits):
    team: str | None = Field(
        default=None, description="The name of its side; by default its own name"
    )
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
    weapon: WeaponEntry | None = Field(default=None, description="A name, or a weapon's keys")
    shield: ShieldEntry | None = Field(default=None, description="A name, or a shield's keys")
    armour: ArmourEntry | None = Field(default=None, description="A name, or an armour's keys")
    allowed: ActionNames = Field(default=None, description="In place of the scenario's `allowed`")


class ScenarioEntry(Model):
    fighters: dict[str, FighterEntry]
    rules: HouseRules = HouseRules()
    actions: dict[str, Any]
    allowed: ActionNames = None
