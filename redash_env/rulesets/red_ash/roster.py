"""Checks a scenario's fighters."""

from collections.abc import Iterable

from redash_env.documents import under
from redash_env.engine.records import index_of
from redash_env.engine.ruleset import Data
from redash_env.errors import Mistake
from redash_env.roster import check_count
from redash_env.rulesets.red_ash.action_table import Actions, pick_actions
from redash_env.rulesets.red_ash.catalogue import with_species
from redash_env.rulesets.red_ash.entries import FieldEntry, FighterEntry
from redash_env.rulesets.red_ash.sheet import Element, Root
from redash_env.rulesets.red_ash.state import METRE

Roster = dict[str, FighterEntry]

SPACING = 2.0  # metres between fighters that are lined up


def millimetres(metres: Iterable[float]) -> list[int]:
    return [round(length * METRE) for length in metres]


def check_fighters(written: Data, field: FieldEntry | None, actions: Actions) -> Roster:
    fighters = {}
    for name, entry in written.items():
        with under(name):
            fighter = fighters[name] = FighterEntry.check(with_species(entry))
            check_gear(fighter, actions)
            with under("allowed"):
                pick_actions(fighter.allowed or [], actions, standing_duel=False)
            if fighter.at:
                with under("at"):
                    if field is None:
                        raise Mistake("needs a field, such as `field: {width: 40, depth: 40}`")
                    check_point(fighter.at, field, field.ceiling if fighter.air_speed else 0)
    check_count(fighters)
    return fighters


def check_point(point: list[float], field: FieldEntry, ceiling: float) -> None:
    if point[0] > field.width or point[1] > field.depth:
        raise Mistake(f"is outside the field, which is {field.width:g} m by {field.depth:g} m")
    if sum(point[2:]) > ceiling:
        raise Mistake(f"can be at most {ceiling:g} m above the ground")


def check_gear(fighter: FighterEntry, actions: Actions) -> None:
    if fighter.vulnerabilities[Element.NONE]:
        raise Mistake("name an element", ("vulnerabilities", "none"))
    if fighter.power and fighter.power.root < Root.RITUAL:
        raise Mistake("must be ritual, arcana or psyche", ("power", "root"))
    for slot, weapon in ("weapon", fighter.weapon), ("spare", fighter.spare):
        if weapon and not any(weapon.damage):
            raise Mistake("a weapon needs some damage, such as `{piercing: 8}`", (slot, "damage"))
        if weapon and weapon.launcher and not weapon.range:
            raise Mistake("a launcher needs a range", (slot, "range"))
    for slot in "weapon", "spare", "shield", "armour":
        for name in getattr(getattr(fighter, slot), "bonuses", ()):
            with under(slot, "bonuses", name):
                index_of("action", name, list(actions))
