"""What a game provides. Everything above `rulesets/` is written against this and names no game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from numpy.typing import NDArray

from redash_env.engine.features import Floats, Layout
from redash_env.engine.jit import rule
from redash_env.engine.records import Model, Record
from redash_env.engine.scene import AnyScene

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
    """A fighter as a picture shows it. Lengths are in metres."""

    place: tuple[float, float, float] | None  # east, north and up; None if it is off the field
    radius: float
    reach: float
    life: tuple[int, int]  # what is left, out of how much
    fatigue: tuple[int, int]  # likewise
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


class Selector(NamedTuple):
    """Of a group of targets, those with the least of a feature."""

    group: str
    least: str
    only: str = ""  # a flag that they must have


class Matchup(NamedTuple):
    """How one fighter fares against another, in sentences."""

    flaw: str  # what no roll can change, or ""
    odds: str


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


@dataclass(frozen=True)
class Ruleset:
    name: str
    sources: str  # `fingerprint` of the folder that holds the rules

    # Records. `state` must have a `round` field.
    state: type[Record]
    fighter: type[Record]
    decisions: type[IntEnum]
    events: type[IntEnum]
    subjects: Mapping[
        int, type[IntEnum] | str
    ]  # what an event's `what` is: an enum, "action" or "team"

    # Compiled: each is a `@rule`.
    start: Callable[[Any], None]
    decision: Callable[[Any], tuple[int, int]]  # who decides, or NONE once over, and what kind
    # For that kind of decision: its page's first action, and a bit for each legal one.
    legal: Callable[[Any, int], tuple[int, int]]
    apply: Callable[[Any, int, int], None]  # takes the kind of decision and the action
    # Takes the viewer, its kind of decision or NONE, the observation, and which parts of it are
    # needed, as in `features.py`. It may write more.
    observe: Callable[[Any, int, int, Floats, int], None]
    winner: Callable[[Any], int]  # a team, or NONE for a draw

    # Python.
    expand: Callable[[Data], Data]  # spell out the names and `like`s in a scenario's data
    # Check it, given each version of its fighters. Gives it with every default filled in.
    resolve: Callable[[Data, Sequence[Data]], tuple[Data, Tables]]
    # Finish or refuse a position, given what a user wrote of the state and of each fighter.
    settle: Callable[[AnyScene, Data, dict[str, Data]], None]
    narrate: Callable[[Iterable[Data]], list[str]]  # events into lines of text
    status: Callable[[Data], str]  # a fighter's state in a line
    depict: Callable[[AnyScene], Tableau]
    # Both take two sheets: a fighter's and a foe's. `matchup` takes their names too.
    summarise: Callable[[Tables, Any], dict[str, str]]  # the fighter's derived stats
    matchup: Callable[[Tables, Any, str, str], Matchup]
    # From a batch's fighters, every line-up's sheets and each fight's line-up: the share of life
    # that each fighter has left, and its `Fate`.
    census: Callable[[Any, Any, Any], tuple[NDArray[Any], NDArray[Any]]]
    selectors: Mapping[str, Selector]  # cards' names for ways to choose a target
    gear: Callable[[], Data]  # the catalogue, by kind and name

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
