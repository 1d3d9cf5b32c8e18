"""What a game provides. Everything above `rulesets/` is written against this and names no game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.features import Floats, Layout
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE, Model, Record
from redash_env.engine.scene import AnyScene
from redash_env.narration import Narration, narrator
from redash_env.roster import expand_fighters

Data = dict[str, Any]


class Fate(IntEnum):
    STANDING = 0
    FALLEN = 1  # out of life points, and dying
    DEAD = 2
    COLLAPSED = 3
    SUBMITTED = 4
    FLED = 5
    STABLE = 6  # out of life points, but no longer dying


class Figure(NamedTuple):
    """A fighter as a picture shows it. Lengths are in the tableau's unit."""

    place: tuple[float, float, float] | None  # east, north and up; None if it is off the field
    radius: float
    reach: float
    life: tuple[int, int]  # what is left, out of how much
    gauge: tuple[int, int]  # likewise, of whatever else the ruleset counts; (0, 0) for nothing
    turn: int | None  # its place on the wheel
    active: bool
    notes: Sequence[str]


class Tableau(NamedTuple):
    """A position as a picture shows it, with nothing that is secret."""

    field: tuple[float, float] | None  # its width and depth
    cover: Sequence[tuple[float, float, float]]  # east, north and radius
    wheel: Sequence[int]  # a round's turns, in order
    mover: int
    exchange: tuple[int, int]  # who is acting, and on whom; either may be NONE
    figures: Sequence[Figure]
    gauge: str = ""  # what the figures' gauges count
    unit: str = "m"


class Selector(NamedTuple):
    """Of a group of targets, those with the least of a feature."""

    group: str
    least: str
    only: str = ""  # a flag that they must have


class Matchup(NamedTuple):
    """How one fighter fares against another, in sentences."""

    flaw: str  # what no roll can change, or ""
    odds: str


class Conduct(NamedTuple):
    """How one team played one fight."""

    blocks: Sequence[str]  # of an observation
    turns: Sequence[Mapping[str, int]]  # the features as each of its fighters' turns began
    attacks: Sequence[tuple[int, set[int]]]  # each one's target, and the foes that were still in
    events: Sequence[Data]
    foes: Mapping[str, Any]  # their states at the end, by name


class Habit(NamedTuple):
    about: str
    form: str  # how to print it, such as ".0%"
    measure: Callable[[Conduct], tuple[float, float]]  # an amount, and what it is out of


@dataclass(frozen=True)
class Tables:
    """A scenario as the numbers that the rules read."""

    rules: NDArray[Any]  # one record
    sheets: NDArray[Any]  # for each version of the fighters, a record for each
    entries: Sequence[Sequence[Model]]  # likewise, as a scenario would spell them out
    fighters: Sequence[str]
    teams: Sequence[str]  # the name of each fighter's team
    extended: bool  # the rules marked `@extra` are needed
    layout: Layout
    # A decision draws on one page of actions, and its last legal one is its harmless default. If
    # there are targets they are the last page: one for each block of the layout but `self`.
    pages: Sequence[Sequence[str]]
    groups: Mapping[str, Sequence[str]]  # sets of actions that a card may name, with "any"
    dormant: Collection[str]  # the ruleset's other actions, which cannot occur in this scenario


@rule
def no_secrets(fight: AnyScene) -> None:
    """The `rewind` of a game in which every choice is seen."""


# The default hooks. They expect `life_points` on a fighter, `team` and `max_life_points` on its
# sheet, and that a fighter is out when it has no life points.


@rule
def last_team_standing(fight: AnyScene) -> int:
    teams = 0
    for who in range(len(fight.fighters)):
        teams |= (fight.fighters[who].life_points > 0) << fight.sheets[who].team
    return NONE if teams == 0b11 else teams - 1


def list_state(fighter: Data) -> str:
    return ", ".join(
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in fighter.items()
        if value or key == "life_points"
    )


def depict_ranks(fight: AnyScene) -> Tableau:
    figures = [
        Figure(None, 0.5, 0, (max(0, life), sheet.max_life_points), (0, 0), None, life > 0, ())
        for fighter, sheet in zip(fight.fighters, fight.sheets, strict=True)
        for life in [fighter.life_points]
    ]
    return Tableau(None, (), (), NONE, (NONE, NONE), figures)


def list_sheet(tables: Tables, sheets: Any) -> dict[str, str]:
    entry = type(tables.entries[0][0])
    keys = [key for key, info in entry.model_fields.items() if info.description]
    stats = {"Life points": str(sheets[0].max_life_points)}
    for key in keys:
        if key in sheets.dtype.names and key not in ("team", "allowed"):
            stats[key.replace("_", " ").capitalize()] = str(sheets[0][key])
    return stats


def count_the_fallen(
    fighters: Any, sheets: Any, line_ups: Any
) -> tuple[NDArray[Any], NDArray[Any]]:
    life = np.maximum(fighters["life_points"], 0) / sheets["max_life_points"][line_ups]
    return life, np.where(life > 0, Fate.STANDING.value, Fate.FALLEN.value)


NARRATE = narrator({})
# They need `distance` and `life_points` in a fighter's block.
SELECTORS = {
    "nearest": Selector("foes", "distance"),
    "weakest": Selector("foes", "life_points"),
    "nearest_ally": Selector("allies", "distance"),
    "weakest_ally": Selector("allies", "life_points"),
}


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    name: str
    sources: str = ""  # `fingerprint` of the folder that holds the rules

    # Records. `state` must have a `round` field.
    state: type[Record]
    fighter: type[Record]
    decisions: type[IntEnum]
    events: type[IntEnum]
    # What an event's `what` is: an enum, "action", "fighter" or "team".
    subjects: Mapping[int, type[IntEnum] | str] = field(default_factory=dict)

    # Compiled: each is a `@rule` at the top level of a module.
    start: Callable[[Any], None]
    decision: Callable[[Any], tuple[int, int]]  # who decides, or NONE once over, and what kind
    # For that kind of decision: its page's first action, and a bit for each legal one.
    legal: Callable[[Any, int], tuple[int, int]]
    apply: Callable[[Any, int, int], None]  # takes the kind of decision and the action
    # Takes the viewer, its kind of decision or NONE, the observation, and which parts of it are
    # needed, as in `features.py`. It may write more.
    observe: Callable[[Any, int, int, Floats, int], None]
    winner: Callable[[Any], int] = last_team_standing  # a team, or NONE for a draw

    # Python.
    # Spell out the names and `like`s in a scenario's data.
    expand: Callable[[Data], Data] = expand_fighters
    # Check it, given each version of its fighters. Gives it with every default filled in.
    # `Blueprint.resolve` does this for a ruleset with a fixed list of actions.
    resolve: Callable[[Data, Sequence[Data]], tuple[Data, Tables]]
    # Finish or refuse a position, given what a user wrote of the state and of each fighter. Each
    # field is already within its own limits.
    settle: Callable[[AnyScene, Data, dict[str, Data]], None] = lambda fight, state, fighters: None
    narrate: Narration = NARRATE  # events into lines of text
    status: Callable[[Data], str] = list_state  # a fighter's state in a line
    depict: Callable[[AnyScene], Tableau] = depict_ranks
    # Both take two sheets: a fighter's and a foe's. `matchup` takes their names too.
    summarise: Callable[[Tables, Any], dict[str, str]] = list_sheet  # the fighter's derived stats
    matchup: Callable[[Tables, Any, str, str], Matchup] = lambda *_: Matchup("", "")
    # From a batch's fighters, every line-up's sheets and each fight's line-up: the share of life
    # that each fighter has left, and its `Fate`.
    census: Callable[[Any, Any, Any], tuple[NDArray[Any], NDArray[Any]]] = count_the_fallen
    # Cards' names for ways to choose a target.
    selectors: Mapping[str, Selector] = field(default_factory=SELECTORS.copy)
    gear: Callable[[], Data] = dict  # the catalogue, by kind and name

    # For planners and exact odds.
    # A `@rule`. If whoever must decide cannot see the foe's last choice, it puts the position back
    # to just before that choice. Making a secret choice must therefore roll no dice.
    rewind: Callable[[Any], None] = no_secrets
    # Rewrites a fight that has just started, so that one fighter is about to take a whole turn
    # within reach of another. Both are fresh.
    square_up: Callable[[AnyScene, int, int], None] | None = None
    # What `redash odds` counts, such as "hit": the events that mean it, each a kind and a `what`.
    marks: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)

    # What a legal choice would cost the fighter deciding, in a few words that give no secret away.
    price: Callable[[AnyScene, int, int], str] = lambda fight, who, choice: ""
    habits: Mapping[str, Habit] = field(default_factory=dict)  # for `redash habits`
