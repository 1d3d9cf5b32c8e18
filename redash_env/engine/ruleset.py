"""What a game provides. Everything above `rulesets/` is written against this and names no game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from numpy.typing import NDArray

from redash_env.engine.features import Floats
from redash_env.engine.records import Record
from redash_env.engine.scene import AnyScene

Data = dict[str, Any]


@dataclass(frozen=True)
class Tables:
    """A scenario as the numbers that the rules read."""

    rules: NDArray[Any]  # one record
    sheets: NDArray[Any]  # a record for each fighter
    teams: Sequence[str]  # the name of each fighter's team
    # The last legal action is a decision's default, so the harmless ones go last.
    actions: Sequence[str]
    shown: Sequence[str]  # the choices that a foe can reveal
    groups: Mapping[str, Sequence[str]]  # sets of actions that a card may name, with "any"


@dataclass(frozen=True)
class Ruleset:
    name: str
    sources: str  # `fingerprint` of the folder that holds the rules

    # Records. `state` must have a `round` field.
    state: type[Record]
    fighter: type[Record]
    seen_common: type[Record]  # the observation's global block
    seen_fighter: Sequence[type[Record]]  # the parts of each fighter's block
    decisions: type[IntEnum]
    events: type[IntEnum]
    subjects: Mapping[int, type[IntEnum] | str]  # what an event's `what` is: an enum or "action"

    # Compiled: each is a `@rule`.
    start: Callable[[Any], None]
    decision: Callable[[Any], tuple[int, int]]  # who decides, or NONE once over, and what kind
    legal: Callable[[Any, int], int]  # for that kind of decision: a bit for each action
    apply: Callable[[Any, int, int], None]  # takes the kind of decision and the action
    observe: Callable[[Any, int, int, Floats], None]  # takes the viewer and the kind of decision
    winner: Callable[[Any], int]  # a team, or NONE for a draw

    # Python.
    expand: Callable[[Data], Data]  # spell out the names and `like`s in a scenario's data
    resolve: Callable[[Data], tuple[Data, Tables]]  # check it; give it with every default filled
    # Finish or refuse a position, given what a user wrote of the state and of each fighter.
    settle: Callable[[AnyScene, Data, dict[str, Data]], None]
    narrate: Callable[[Iterable[Data]], list[str]]  # events into lines of text
    status: Callable[[Data], str]  # a fighter's state in a line
    summarise: Callable[[Tables, int], dict[str, str]]  # a fighter's derived stats
    gear: Callable[[], Data]  # the catalogue, by kind and name
