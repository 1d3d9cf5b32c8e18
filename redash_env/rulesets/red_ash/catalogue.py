"""Spells out a scenario's shorthand: gear by name, and anything that is `like` something else."""

from functools import cache
from typing import Any

from redash_env.action_rows import expand_actions
from redash_env.documents import Document, is_draw, plain, under
from redash_env.engine.records import index_of
from redash_env.engine.ruleset import Data
from redash_env.roster import choices_in, expand_fighters, laid_over
from redash_env.storage import CONFIGS

# Each key of a fighter that takes gear, and the part of the catalogue that it draws on.
SLOTS = {slot: slot for slot in ("weapon", "shield", "armour", "mount", "power")} | {
    "spare": "weapon"
}


@cache
def gear() -> Data:
    files = (CONFIGS / folder / "red-ash.yaml" for folder in ("gear", "species"))
    return {kind: entries for file in files for kind, entries in Document.read(file).data.items()}


def expand(scenario: Data) -> Data:
    return expand_fighters(expand_actions(scenario, "red-ash", "kind"), equip)


def with_species(fighter: Data) -> Data:
    """A species gives the defaults for whatever a fighter leaves out."""
    if fighter.get("species") is None or plain(fighter["species"]) == "none":
        return {key: value for key, value in fighter.items() if key != "species"}
    names = list(gear()["species"])
    with under("species"):
        name = names[index_of("species", fighter["species"], names)]
    defaults = {key: value for key, value in gear()["species"][name].items() if key != "about"}
    return laid_over(equip(defaults), fighter) | {"species": name}


def equip(fighter: Data) -> Data:
    fighter = dict(fighter)
    for slot in SLOTS:
        if slot in fighter:
            with under(slot):
                fighter[slot] = expand_item(SLOTS[slot], fighter[slot])
    return fighter


def expand_item(slot: str, item: Any) -> Data | None:
    if item is None or plain(item) == "none":
        return None
    if is_draw(item):
        choices = choices_in(item)
        return {"one_of": [expand_item(slot, each) for each in choices]} if choices else dict(item)
    changes = dict(item) if isinstance(item, dict) else {"like": item}
    if "like" not in changes:
        return changes
    if choices := choices_in(changes["like"]):
        models = [each if plain(each) == "none" else changes | {"like": each} for each in choices]
        return expand_item(slot, {"one_of": models})
    names = list(gear()[slot])
    name = names[index_of(slot, changes.pop("like"), names)]
    return laid_over({"name": name, **gear()[slot][name]}, changes)
