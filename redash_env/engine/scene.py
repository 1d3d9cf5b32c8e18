"""What a rule is handed: views of one fight's records."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from redash_env.engine.intrinsics import compile_join
from redash_env.engine.jit import rule
from redash_env.engine.records import Record, raw

TEAMS = 2
MAX_FIGHTERS = 32
MAX_BLOCKS = 2 * (MAX_FIGHTERS - 1)  # of an observation, for one fighter against all the rest
MAX_ACTIONS = 63  # on one page; a set of actions is an int64 with a bit for each
# A recorded fight pauses to be read once half of either is used, so one choice may use the rest.
LOG_EVENTS = 2048
LOG_DICE = 1024

S = TypeVar("S")
F = TypeVar("F")
H = TypeVar("H")
R = TypeVar("R")


class Stream(Record):
    """Random numbers, as a hash of a position that moves on by a fixed step."""

    position: np.uint64 = raw(np.uint64)


class Log(Record):
    """The events and dice of a fight that is being recorded."""

    enumerating: bool = raw(np.int32)
    noted: int = raw(np.int32)
    rolled: int = raw(np.int32)
    listed: int = raw(np.int32)  # how many faces were filled in beforehand
    faces: list[int] = raw(np.int32, LOG_DICE)
    sides: list[int] = raw(np.int32, LOG_DICE)
    events: list[list[int]] = raw(np.int32, LOG_EVENTS, 4)


class Scene(NamedTuple, Generic[S, F, H, R]):
    """`state` and `fighters` are the position: equal positions have equal bytes."""

    state: S
    fighters: Sequence[F]
    sheets: Sequence[H]
    rules: R
    dice: Stream
    log: Log
    recorded: bool  # a constant in each kernel, so that batches pay nothing for the log
    extended: bool  # likewise: whether the rules marked `@extra` apply


class PlainScene(Scene[S, F, H, R]):
    """A scene that is never extended. Its own type lets Numba leave the extra rules uncompiled."""

    plain = True


AnyScene = Scene[Any, Any, Any, Any]


class Combatant(NamedTuple, Generic[F, H]):
    """One fighter's records together."""

    who: int
    now: F
    sheet: H


def combatant(fight: Scene[Any, F, H, Any], who: int) -> Combatant[F, H]:
    return Combatant(who, fight.fighters[who], fight.sheets[who])


compile_join(combatant, Combatant, "fighters", "sheets")


@rule
def note(fight: AnyScene, kind: int, who: int, what: int, amount: int) -> None:
    """Record an event. The ruleset's `Events` says what `what` names for each kind."""
    log = fight.log
    if fight.recorded and log.noted < LOG_EVENTS:
        event = log.events[log.noted]
        event[0], event[1], event[2], event[3] = kind, who, what, amount
        log.noted += 1


@rule
def half_full(log: Log) -> bool:
    return log.noted >= LOG_EVENTS // 2 or log.rolled >= LOG_DICE // 2
