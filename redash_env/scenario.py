"""A scenario: a YAML file, with any overrides, checked and turned into tables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.documents import Document, is_draw, mapping, merge, plain, under
from redash_env.engine.features import Layout
from redash_env.engine.records import NONE, Names, index_of
from redash_env.engine.ruleset import Data, Ruleset, Tables
from redash_env.engine.scene import TEAMS
from redash_env.errors import KeyPath, Mistake, RedashError, require, unknown
from redash_env.line_ups import mixtures, span, versions_of
from redash_env.roster import blame_models, choices_in
from redash_env.rulesets import load_ruleset
from redash_env.rulesets.outside import outside_folders, register_ruleset
from redash_env.storage import check_format, locate, shipped, yaml_files

FORMAT = 1
DEFAULT_RULESET = "red-ash"
HEADING = ("format", "ruleset", "name", "about")
SECTIONS = ("fighters", "field", "rules", "actions", "allowed")
MAX_NAME = 60
MAX_OVERRIDES = 500  # the scenario is expanded anew after each


@dataclass(frozen=True, eq=False)
class Scenario:
    """Use `load_scenario` to make one."""

    name: str
    about: str
    ruleset: Ruleset
    data: Data  # with every default and name spelt out; `load_scenario` accepts it
    tables: Tables
    given_fighters: Data  # as in `data`, but only the keys that were written

    @property
    def written(self) -> Data:
        """`data` without the fighters' defaults, which would stand in the way of a new species."""
        return self.data | {"fighters": self.given_fighters}

    @cached_property
    def fighter_names(self) -> list[str]:
        return list(self.tables.fighters)

    @cached_property
    def kinds(self) -> dict[str, list[int]]:
        """Each entry under `fighters`, and which fighters are its copies."""
        kinds: dict[str, list[int]] = {name: [] for name in self.data["fighters"]}
        for who, name in enumerate(self.fighter_names):
            kinds[name if name in kinds else name.rpartition(" ")[0]].append(who)
        return kinds

    @cached_property
    def team_names(self) -> list[str]:
        return list(dict.fromkeys(self.tables.teams))

    @cached_property
    def action_names(self) -> list[str]:
        return [name for page in self.tables.pages for name in page]

    @cached_property
    def playable(self) -> NDArray[np.bool_]:
        """For each action, whether random play may choose it: all but the ways of giving up."""
        return np.isin(self.action_names, self.tables.groups["any"])

    @cached_property
    def names(self) -> Names:
        return {"fighter": self.fighter_names, "action": self.action_names, "team": self.team_names}

    @cached_property
    def teams(self) -> NDArray[np.int64]:
        """Each fighter's team."""
        return np.array([self.team_names.index(team) for team in self.tables.teams], np.int64)

    @property
    def has_teams(self) -> bool:
        return len(self.tables.fighters) > TEAMS

    @property
    def layout(self) -> Layout:
        return self.tables.layout

    @cached_property
    def versions(self) -> NDArray[np.int64]:
        """For each line-up, which version of each fighter it has."""
        return mixtures(*self.tables.sheets.shape)

    @cached_property
    def sheets(self) -> NDArray[Any]:
        """For each line-up, each fighter's sheet."""
        return self.tables.sheets[self.versions, np.arange(len(self.teams))].copy(order="C")

    def line_up(self, number: int) -> Data:
        """The scenario's data, with the fighters of one line-up in place of any draws."""
        if len(self.versions) == 1:
            return merge(self.data, {})
        entries = [
            self.tables.entries[version][who] for who, version in enumerate(self.versions[number])
        ]
        fighters = {
            name: entry.model_dump()
            for name, entry in zip(self.fighter_names, entries, strict=True)
        }
        return merge(self.data, {}) | {"fighters": fighters}

    def team(self, side: str | int | None) -> int:
        """The index of a team given by name or number; NONE for None."""
        if side is None:
            return NONE
        if isinstance(side, int | np.integer) and 0 <= side < TEAMS:
            return int(side)
        return index_of("team", side, self.team_names)

    def summary(self) -> dict[str, dict[str, str]]:
        """Each fighter's derived stats against its first foe. Drawn ones are given as ranges."""
        stats: dict[str, dict[str, str]] = {}
        tables = self.tables
        for copies in self.kinds.values():
            who = copies[0]
            pair = [who, int(np.argmax(self.teams != self.teams[who]))]
            each = [self.ruleset.summarise(tables, sheets[pair]) for sheets in tables.sheets]
            spans = {label: span([version[label] for version in each]) for label in each[0]}
            stats |= {self.fighter_names[copy]: dict(spans) for copy in copies}
        return stats

    def __reduce__(self) -> tuple[Any, ...]:
        if folder := outside_folders().get(self.ruleset.name):
            return load_elsewhere, (self.written, folder, self.ruleset.sources)
        return load_scenario, (self.written,)


ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario


def load_scenario(source: ScenarioLike, overrides: Mapping[str, Any] | None = None) -> Scenario:
    """Load a shipped name, a YAML path, or the same content as a dictionary.

    `overrides` maps dotted keys, such as "actions.hack.pap" or "Pete.skills.melee", to values.
    """
    if not isinstance(overrides, Mapping | None):
        raise RedashError(f"overrides are a dictionary of dotted keys, not {overrides!r}")
    if isinstance(source, Scenario):
        return load_scenario(source.written, overrides) if overrides else source
    if isinstance(source, Mapping):
        return build(Document.of(source, "the scenario"), "scenario", overrides)
    if not isinstance(source, str | os.PathLike):
        raise RedashError(f"a scenario is a name, a path or a dictionary, not {source!r}")
    if isinstance(source, str) and not overrides and source in built_in_scenarios():
        return load_shipped(source)
    path = locate("scenario", source, shipped_scenarios())
    return build(Document.read(path), path.stem, overrides)


def stored_scenario(data: Data, file: Path) -> Scenario:
    """The scenario inside an NPC's or a solution's file, which is blamed for any mistake."""
    return build(Document.of(data, f"the scenario in {file}"), "scenario", None)


@lru_cache
def built_in_scenarios() -> dict[str, Path]:
    return shipped("scenarios")


def shipped_scenarios() -> dict[str, Path]:
    """This package's scenarios, and then those of outside rulesets whose names are still free."""
    known = dict(built_in_scenarios())
    for folder in outside_folders().values():
        for name, path in yaml_files(folder / "scenarios").items():
            known.setdefault(name, path)
    return known


@lru_cache
def load_shipped(name: str) -> Scenario:
    return build(Document.read(built_in_scenarios()[name]), name, None)


def load_elsewhere(data: Data, folder: Path, sources: str) -> Scenario:
    """Rebuild an outside ruleset's scenario in a worker, which may not have heard of it."""
    if data["ruleset"] not in outside_folders():
        register_ruleset(folder)
    scenario = load_scenario(data)
    if scenario.ruleset.sources != sources:
        raise RedashError(f"{folder} has changed since this program started; start it again")
    return scenario


def build(document: Document, name: str, overrides: Mapping[str, Any] | None) -> Scenario:
    data = document.data
    with document.blame(), blame_models(document):
        for key in data:
            if key not in (keys := (*HEADING, *SECTIONS, "overrides")):
                raise Mistake(unknown("key", key, keys), (key,))
        check_format(data.get("format", FORMAT), FORMAT)
        for key in "name", "about":
            require(not isinstance(data.get(key), dict | list), "is text; put it in quotes", key)
        with under("ruleset"):
            ruleset = load_ruleset(data.get("ruleset", DEFAULT_RULESET))
        with under("overrides"):
            in_file = mapping(data.get("overrides"))
        rounds = (
            [(key, in_file[key], document.places["overrides", key]) for key in in_file],
            [(key, value, f"override {key}") for key, value in (overrides or {}).items()],
        )

        # Overrides follow expansion, so that changing Pete leaves a fighter `like` him alone.
        body = ruleset.expand({key: data[key] for key in SECTIONS if key in data})
        for changes in rounds:
            require(len(changes) <= MAX_OVERRIDES, f"at most {MAX_OVERRIDES} overrides are allowed")
            done: dict[KeyPath, str] = {}
            for key, value, place in changes:
                path = override_path(str(key), list(body["fighters"]), place)
                if done.setdefault(path, key) != key:
                    raise RedashError(f"{place}: {done[path]} is given twice")
                body = expand_again(ruleset, override(document, body, path, value, place), path)
        versions = versions_of(body["fighters"])
        if len(versions) > 1:
            versions = [ruleset.expand({"fighters": each})["fighters"] for each in versions]
        resolved, tables = ruleset.resolve(body, versions)
        given = body["fighters"]
        if len(versions) > 1:
            body = resolved | {"fighters": given}
        else:
            body, given = resolved, only_given(resolved["fighters"], given)
        check_names(list(tables.fighters), list(tables.teams))
    name, about = str(data.get("name") or name), str(data.get("about") or "")
    heading = {"format": FORMAT, "ruleset": ruleset.name, "name": name, "about": about}
    return Scenario(name, about, ruleset, {**heading, **body}, tables, given)


def only_given(checked: Any, given: Any) -> Any:
    """The checked form of each value that was given."""
    if not (isinstance(checked, dict) and isinstance(given, dict)):
        return checked
    return {key: only_given(value, given[key]) for key, value in checked.items() if key in given}


def check_names(fighters: list[str], teams: list[str]) -> None:
    for place, (fighter, team) in enumerate(zip(fighters, teams, strict=True)):
        with under("fighters", fighter):
            for name in fighter, team:
                if not name.isprintable() or not 0 < len(name) <= MAX_NAME:
                    raise Mistake(f"a name is 1 to {MAX_NAME} printable characters, not {name!r}")
            if plain(fighter) in map(plain, fighters[:place]):
                raise Mistake("two fighters' names differ only in case or spacing")
    if len(set(teams)) != TEAMS:
        found = ", ".join(dict.fromkeys(teams))
        problem = f"a fight needs {TEAMS} different teams, not these: {found}. Set each `team:`"
        raise Mistake(problem, ("fighters",))


def override_path(key: str, fighters: list[str], place: str) -> KeyPath:
    steps = [plain(step) for step in key.split(".")]
    if steps[0] in SECTIONS and (steps[0] != "fighters" or len(steps) == 1):
        return tuple(steps)
    steps = steps[1:] if steps[0] == "fighters" else steps
    for fighter in sorted(fighters, key=len, reverse=True):  # `Dr. Who` before `Dr`
        name = [plain(step) for step in fighter.split(".")]
        if steps[: len(name)] == name:
            return ("fighters", fighter, *steps[len(name) :])
    raise RedashError(f"{place}: {unknown('fighter or section', steps[0], [*fighters, *SECTIONS])}")


def override(document: Document, body: Data, path: KeyPath, value: Any, place: str) -> Data:
    """A copy of `body` with one dotted key changed."""
    if value is None and len(path) == 2 and path[0] in ("actions", "fighters"):
        advice = "leave it out of `allowed`" if path[0] == "actions" else "edit the file"
        raise RedashError(f"{place}: an override cannot remove {path[1]}; {advice}")
    if path[-1] == "like":
        path, value = path[:-1], {"like": value}
    body = dict(body)
    section: Any = body
    for depth, step in enumerate(path[:-1]):
        if is_draw(section.get(step)):
            raise partly_drawn(step, place)
        if not isinstance(section.get(step), dict):
            section[step] = {}
            document.places[path[: depth + 1]] = place
        section[step] = dict(section[step])
        section = section[step]
    section[path[-1]] = adjusted(section, path[-1], document.adopt(value, path, place), place)
    return body


def expand_again(ruleset: Ruleset, body: Data, changed: KeyPath) -> Data:
    """A change inside a fighter leaves the others as they are, and so costs no more in a crowd."""
    if changed[0] != "fighters" or len(changed) < 3 or changed[2] == "like":
        return ruleset.expand(body)
    alone = ruleset.expand({"fighters": {changed[1]: body["fighters"][changed[1]]}})
    return body | {"fighters": body["fighters"] | alone["fighters"]}


def partly_drawn(key: object, place: str) -> RedashError:
    return RedashError(f"{place}: {key} is drawn anew for each fight; override all of it")


def adjusted(section: Any, key: str | int, new: Any, place: str) -> Any:
    """Keys are laid over the old ones, unless a `like` or a `name` makes them another thing."""
    old = section.get(key)
    if not (isinstance(old, dict) and isinstance(new, dict)) or {"like", "name"} & new.keys():
        return new
    if is_draw(new):
        choices = None if is_draw(old) else choices_in(new)
        if choices:
            return {"one_of": [adjusted(section, key, each, place) for each in choices]}
        return new
    if is_draw(old):
        raise partly_drawn(key, place)
    return old | {inner: adjusted(old, inner, value, place) for inner, value in new.items()}
