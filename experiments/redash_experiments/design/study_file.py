"""What a designer may write in a study."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from redash_agents import MAX_STEPS
from redash_agents.restrictions import members
from redash_env.documents import Document, mapping, plain, under
from redash_env.engine.records import Model, number
from redash_env.engine.ruleset import Data
from redash_env.errors import Mistake, RedashError, require
from redash_env.policies.loading import names_python
from redash_env.scenario import Scenario, load_scenario, shipped_scenarios
from redash_env.storage import check_format, locate, shipped
from redash_experiments.arena import MAX_FIGHTS
from redash_experiments.design.training import MAX_RUNS

FORMAT = 1
MAX_POINTS = 200

Names = Annotated[list[str], BeforeValidator(lambda it: [it] if isinstance(it, str) else it)]
Changes = Annotated[dict[str, Any], BeforeValidator(mapping)]


def as_number(value: Any) -> Any:
    """A number in quotes is still a number, and so has a place on the plot's axis."""
    found = isinstance(value, str) and re.fullmatch(r"\s*[-+]?(\d{1,18}\.?\d*|\.\d+)\s*", value)
    return (float if "." in value else int)(value) if found else value


class Sweep(Model):
    set: Names = Field(min_length=1, description="The key to vary, or several that vary together")
    values: list[Annotated[Any, BeforeValidator(as_number)]] = Field(
        min_length=1, description="Numbers, or names such as weapons'"
    )
    label: str = Field(default="", description="What to call it; by default the first key")


class Version(Model):
    name: str = Field(description="What to call it")
    set: Changes = Field(default={}, description="Its overrides, as dotted keys")
    forbid: Names = Field(default=[], description="Actions or groups that `side` may not take")
    always: Names = Field(default=[], description="Actions that `side` takes whenever it can")


class StudyEntry(Model):
    format: int = number("The file's format", FORMAT)
    about: str = Field(default="", description="The question that it answers")
    scenario: str = Field(description="A shipped name, or a path from the study's folder")
    side: str | None = Field(default=None, description="The team to score; by default the first")
    set: Changes = Field(default={}, description="Overrides for the whole study")
    sweep: Sweep | None = Field(default=None, description="A value to vary")
    versions: list[Version] = Field(default=[], description="Rules to compare with the first")
    start: str | None = Field(default=None, description="An NPC to start from, as `--from`")
    runs: int = number("Separate trainings at each point", 2, low=2, high=MAX_RUNS)
    steps: int | None = number("Decisions for adjusting to each point", None, low=1, high=MAX_STEPS)
    fights: int | None = number("Fights that score each training", None, low=2, high=MAX_FIGHTS)


@dataclass(frozen=True)
class Study:
    name: str
    entry: StudyEntry
    scenario: Scenario
    base: Scenario  # before `changes`, which a version or the sweep may replace
    changes: Data
    team: int
    versions: list[Version]
    start: str | None

    @property
    def values(self) -> list[Any]:
        return self.entry.sweep.values if self.entry.sweep else [None]

    @property
    def label(self) -> str:
        return self.entry.sweep.label or self.entry.sweep.set[0] if self.entry.sweep else ""

    def at(self, version: Version, value: Any) -> Scenario:
        swept = dict.fromkeys(self.entry.sweep.set, value) if self.entry.sweep else {}
        return load_scenario(self.base, in_turn(self.changes, version.set, swept))

    def allows(self, version: Version, value: Any) -> bool:
        try:
            self.at(version, value)
        except RedashError:
            return False
        return True


def spelt(key: str) -> str:
    return ".".join(map(plain, key.split("."))).removeprefix("fighters.")


def in_turn(*layers: Data) -> Data:
    """Overrides as one set. A key that a later layer gives again, however spelt, is replaced."""
    changes: Data = {}
    for layer in layers:
        again = set(map(spelt, layer))
        changes = {key: changes[key] for key in changes if spelt(key) not in again} | layer
    return changes


def load_study(
    source: str | os.PathLike[str], overrides: Data | None = None, side: str | None = None
) -> Study:
    """Every point is checked now, so that no mistake waits until training is under way."""
    path = locate("study", source, shipped("studies"))
    document = Document.read(path)
    with document.blame():
        check_format(document.data.get("format", FORMAT), FORMAT)
        entry = StudyEntry.check(document.data)
        with blamed_on("scenario"):
            file = locate(
                "scenario", beside(path, entry.scenario, os.path.isfile), shipped_scenarios()
            )
            base = load_scenario(file)
        with blamed_on("set"):
            load_scenario(base, entry.set)
    changes = in_turn(entry.set, overrides or {})
    scenario = load_scenario(base, changes)
    scenario.team(side)
    with document.blame():
        with under("side"):
            team = scenario.team(side or entry.side or 0)
        versions = entry.versions or [Version(name="")]
        with under("start"):
            start = entry.start and beside(path, entry.start, os.path.isdir)
        study = Study(path.stem, entry, scenario, base, changes, team, versions, start)
        check_points(study)
    return study


def beside(study: Path, name: str, exists: Callable[[Path], bool]) -> str:
    """A name in a study is a path next to it, if that `exists`, and otherwise a shipped name."""
    path = study.parent / os.path.expanduser(name)  # noqa: PTH111 (Path's raises on ~nobody)
    found = str(path) if exists(path) or path.suffix else name
    if names_python(found):
        raise Mistake("a study cannot name Python code")
    return found


@contextmanager
def blamed_on(*path: str | int) -> Iterator[None]:
    try:
        yield
    except RedashError as error:
        raise Mistake(str(error), path) from None


def check_points(study: Study) -> None:
    if len(study.versions) * len(study.values) > MAX_POINTS:
        raise Mistake(f"a study has at most {MAX_POINTS} points", ("sweep", "values"))
    for place, value in enumerate(study.values):
        if value in study.values[:place]:
            raise Mistake(f"{value!r} is given twice", ("sweep", "values", place))
    swept = set(map(spelt, study.entry.sweep.set if study.entry.sweep else []))
    for index, version in enumerate(study.versions):
        for key in version.set:
            problem = "the sweep sets this too, so it would have no effect here"
            require(spelt(key) not in swept, problem, "versions", index, "set", key)
        with blamed_on("versions", index):
            if version.name in [earlier.name for earlier in study.versions[:index]]:
                raise Mistake(f"the name {version.name!r} is given twice")
            unswept = load_scenario(study.base, in_turn(study.changes, version.set))
            members(unswept, version.forbid + version.always)
            check_alike(study.scenario, unswept)
        for place, value in enumerate(study.values):
            with blamed_on("sweep", "values", place):
                check_alike(study.scenario, study.at(version, value))


def check_alike(first: Scenario, point: Scenario) -> None:
    """An NPC that was trained on the first must be able to play each point."""
    if (point.team_names, point.has_teams) != (first.team_names, first.has_teams):
        raise Mistake("a study cannot rename a team, or turn a duel into a team fight")
    if len(point.tables.pages) > len(first.tables.pages):
        raise Mistake("only the study's own `set` can add a field, as every point shares one NPC")
