"""Checks a scenario's fighters, makes the copies that `count` asks for, and places everyone."""

from collections.abc import Iterable

from redash_env.documents import under
from redash_env.engine.records import index_of
from redash_env.engine.ruleset import Data
from redash_env.engine.scene import MAX_FIGHTERS
from redash_env.errors import Mistake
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
    count = sum(fighter.count for fighter in fighters.values())
    if not 2 <= count <= MAX_FIGHTERS:
        raise Mistake(f"a fight has 2 to {MAX_FIGHTERS} fighters, not {count}")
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


def line_up(fighters: Roster, field: FieldEntry | None) -> Roster:
    """One entry for each fighter, with its team and, on a field, its place."""
    roster: Roster = {}
    for name, fighter in fighters.items():
        for copy in range(fighter.count):
            own_name = f"{name} {copy + 1}" if fighter.count > 1 else name
            if own_name in roster or (own_name != name and own_name in fighters):
                raise Mistake(f"there are two fighters called {own_name}", (name,))
            at = field and fighter.at and in_row(fighter.at, copy, fighter.count, field)
            changes = {"team": fighter.team or name, "count": 1, "at": at or None}
            roster[own_name] = fighter.model_copy(update=changes)
    if field is None:
        return roster
    # Those with no place of their own face each other across the middle of the field.
    for side, team in enumerate(dict.fromkeys(fighter.team for fighter in roster.values())):
        rank = [fighter for fighter in roster.values() if fighter.team == team and not fighter.at]
        centre = [field.width * (0.75 if side else 0.25), field.depth / 2]
        for place, fighter in enumerate(rank):
            fighter.at = in_row(centre, place, len(rank), field)
    return roster


def in_row(centre: list[float], place: int, count: int, field: FieldEntry) -> list[float]:
    """A place in a row that runs south to north, shifted and squeezed to fit the field."""
    spacing = min(SPACING, field.depth / count)
    half = spacing * (count - 1) / 2
    middle = min(max(centre[1], half), field.depth - half)
    north = min(max(round(middle - half + spacing * place, 3), 0), field.depth)
    return [centre[0], north, *centre[2:]]
