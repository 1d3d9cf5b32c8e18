"""Checks the scenarios of a ruleset that has a fixed list of actions, and makes its tables."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field, create_model

from redash_env.documents import mapping, under
from redash_env.engine.blocks import Aim, Blocks, Role, seat_blocks
from redash_env.engine.features import Layout, arrange
from redash_env.engine.records import (
    MOST,
    Model,
    Record,
    blank,
    index_of,
    number,
    raw,
    store,
    whole,
)
from redash_env.engine.ruleset import Data, Tables
from redash_env.errors import Mistake, require
from redash_env.roster import ActionNames, Member, check_count, line_up

MOST_LENGTH = 1000  # of a field's side
RESERVED = re.compile(r"(foe|ally)\d+|self|any|foes|allies|nearest.*|weakest.*")


class BaseRules(Blocks):
    """Add house rules to it. Each is a key under a scenario's `rules`."""

    max_rounds: int = number("A fight is a draw after this round", 50, low=1)
    width: int = raw(np.int32)  # of the field; 0 if there is none
    depth: int = raw(np.int32)


class BaseSheet(Record):
    """Add a fighter's stats to it. Each is a key of a fighter in a scenario."""

    allowed: int = raw(np.int64)  # the set of the first page's actions that it may use
    team: int = raw(np.int32)
    x: int = raw(np.int32)  # where it starts
    y: int = raw(np.int32)
    max_life_points: int = raw(np.int32)


def read_place(given: object) -> list[int]:
    if not isinstance(given, list) or len(given) != 2:
        raise Mistake("expected how far east and how far north, such as [20, 30]")
    return [whole(length, 0, MOST_LENGTH) for length in given]


class Recruit(Member):
    """What a scenario says of a fighter, besides the sheet's own keys."""

    life_points: int = number("What it starts with", 20, low=1, high=MOST)
    at: Annotated[list[int], BeforeValidator(read_place)] | None = Field(
        default=None, description="Where it starts: east and north"
    )
    allowed: ActionNames = Field(default=None, description="In place of the scenario's `allowed`")


class Ground(Model):
    width: int = number("From west to east", low=2, high=MOST_LENGTH)
    depth: int = number("From south to north", low=2, high=MOST_LENGTH)


class Sections(Model):
    fighters: dict[str, Any]
    field: Any = None
    rules: Any = None
    allowed: ActionNames = None


@dataclass(frozen=True)
class Blueprint:
    """Its `resolve` is the ruleset's. `observe` writes `common`, and then calls `block_shower`'s.

    Beyond a duel, a page of targets follows `pages`.
    """

    sheet: type[BaseSheet]
    rules: type[BaseRules]
    pages: Sequence[Sequence[str]]  # the actions, the last of them harmless; perhaps destinations
    common: Sequence[type[Record]]  # the observation's global features
    block: Sequence[type[Record]]  # and each fighter's
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for cards and `allowed`
    giving_up: Sequence[str] = ()  # the choices that the group `any` leaves out
    ground: tuple[int, int] | None = None  # the default field, if fighters have places
    spacing: int = 2  # between fighters that are lined up
    # Takes a sheet and the rules: fills in what is worked out from them, or raises a `Mistake`.
    finish: Callable[[Any, Any], None] = lambda sheet, rules: None

    @cached_property
    def entry(self) -> type[Recruit]:
        """All that a scenario may say of a fighter."""
        bases: Any = Recruit, self.sheet
        return create_model("Entry", __base__=bases)

    def resolve(self, data: Data, versions: Sequence[Data]) -> tuple[Data, Tables]:
        sections, rules = Sections.check(data), blank(self.rules, 1)
        with under("rules"):
            sections.rules = self.rules.check(sections.rules)
        store(rules[0], sections.rules)
        with under("field"):
            ground = sections.field = self.check_ground(sections.field)
        if ground:
            store(rules[0], ground)
        with under("allowed"):
            allowed = self.set_of(sections.allowed)
        with under("fighters"):
            checked = [self.check_fighters(each, ground, rules[0]) for each in versions]
            rosters = [line_up(each, ground, self.spacing) for each in checked]
        entries = [list(roster.values()) for roster in rosters]
        teams = [str(entry.team) for entry in entries[0]]
        sheets = blank(self.sheet, len(entries), len(teams))
        for version, who in np.ndindex(sheets.shape):
            sheet, entry = sheets[version, who], entries[version][who]
            self.fill(sheet, entry, rules[0])
            sheet.team = teams[who] != teams[0]
            sheet.allowed = allowed if entry.allowed is None else sheet.allowed

        blocks, seen = arrange(teams)
        own = [name for page in self.pages for name in page]
        seat_blocks(rules[0], seen, len(own))
        targets = blocks[1:] if len(teams) > 2 else []
        staying = [name for name in own if name not in self.giving_up]
        layout = Layout([*self.common, Aim], blocks, [Role, *self.block], (), {})
        # A block that holds nobody is all zeros, whatever its features' own limits.
        layout.low, layout.high = np.minimum(layout.low, 0), np.maximum(layout.high, 0)
        tables = Tables(
            rules=rules,
            sheets=sheets,
            entries=entries,
            fighters=list(rosters[0]),
            teams=teams,
            extended=False,
            layout=layout,
            pages=[page for page in (*self.pages, targets) if page],
            groups={**self.groups, "any": [*staying, *targets], **target_groups(targets)},
            dormant=(),
        )
        sections.fighters = {name: entry.model_dump() for name, entry in checked[0].items()}
        return sections.model_dump(), tables

    def check_ground(self, written: object) -> Ground | None:
        if self.ground is None:
            require(written is None, "this ruleset has no field")
            return None
        width, depth = self.ground
        return Ground.check({"width": width, "depth": depth} | mapping(written))

    def check_fighters(self, written: Data, ground: Ground | None, rules: Any) -> dict[str, Any]:
        fighters = {}
        for name, data in written.items():
            with under(name):
                entry = fighters[name] = self.entry.check(data)
                if entry.at and ground is None:
                    raise Mistake("this ruleset has no field", ("at",))
                if entry.at and ground:
                    inside = entry.at[0] <= ground.width and entry.at[1] <= ground.depth
                    size = f"{ground.width} by {ground.depth}"
                    require(inside, f"is outside the field, which is {size}", "at")
                self.fill(blank(self.sheet, 1)[0], entry, rules)
        check_count(fighters)
        return fighters

    def fill(self, sheet: Any, entry: Recruit, rules: Any) -> None:
        store(sheet, entry, {*sheet.dtype.names} - {*Recruit.model_fields})
        sheet.max_life_points, (sheet.x, sheet.y) = entry.life_points, entry.at or (0, 0)
        with under("allowed"):
            sheet.allowed = self.set_of(entry.allowed)
        self.finish(sheet, rules)

    def set_of(self, names: list[str] | None) -> int:
        """What an `allowed` list names, singly or by group. The harmless action is always in."""
        actions = self.pages[0]
        groups = {name: [name] for name in actions} | dict(self.groups)
        groups["any"] = [name for name in actions if name not in self.giving_up]
        picked = {*actions} if names is None else {actions[-1]}
        for place, name in enumerate(names or ()):
            with under(place):
                picked.update(list(groups.values())[index_of("action", name, list(groups))])
        return sum(1 << index for index, name in enumerate(actions) if name in picked)


def check_action_name(name: str, taken: Collection[str]) -> None:
    """Refuse a name that a card could not tell from a target, a group or a feature."""
    if (
        not name
        or name in taken
        or RESERVED.fullmatch(name)
        or not name.isprintable()
        or "." in name
    ):
        raise Mistake(f"{name!r} cannot be the name of an action")


def target_groups(targets: Sequence[str]) -> dict[str, list[str]]:
    return {
        "foes": [name for name in targets if name.startswith("foe")],
        "allies": [name for name in targets if name.startswith("ally")],
    }
