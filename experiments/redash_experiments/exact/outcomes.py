"""Everywhere that a choice can lead, with its exact chance.

The dice are counted through like an odometer, and the kernel that plays single fights runs each
sequence. Many choices are worked through at once, each in a lane: a row of one batch.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch, bytes_of
from redash_env.engine.jit import compile_kernel, rule
from redash_env.engine.kernel import Slot
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import NONE, Record, blank, dtype_of, raw
from redash_env.engine.scene import LOG_DICE, LOG_EVENTS, Log
from redash_env.policies.solution import multipliers
from redash_env.scenario import Scenario
from redash_experiments.exact import UnsolvableError

LANES = 128
MAX_SEQUENCES = 2_000_000  # for one choice
# A sequence this rare shows at once that there are too many. So does rolling until a tie is broken.
MAX_WAYS = 100.0 * MAX_SEQUENCES
FIRST_EVENT = LOG_EVENTS // 2  # the kernel pauses after each choice if the log is this full

# A row of 32-bit words for each position: the state, the fighters, and then the batch's slot,
# which says who is to choose what.
Positions = NDArray[np.uint32]


class TooLargeError(UnsolvableError):
    """There are too many positions, or too many dice, for an exact answer."""


class TooManyDiceError(TooLargeError):
    def __init__(self, what: str, choice: int) -> None:
        super().__init__(f"{what} can roll more than {MAX_SEQUENCES:,} sequences of dice")
        self.choice = choice


class Outcome(Record):
    choice: int = raw(np.int64)  # its place among the choices that were asked about
    chance: float = raw(np.float64)
    key: np.uint64 = raw(np.uint64)  # as `keys_of` gives
    marks: int = raw(np.int64)  # a bit for each set of events that had one happen
    earlier: int = raw(np.int64)  # the same choice's previous outcome, or NONE
    payoff: int = raw(np.int32)
    dice: int = raw(np.int32)  # how many were rolled, by the first sequence that led here


class Lane(Record):
    choice: int = raw(np.int64)
    latest: int = raw(np.int64)  # its newest outcome, or NONE
    last: int = raw(np.int64)  # the outcome of its last sequence, or NONE
    sequences: int = raw(np.int64)


class Counts(Record):
    busy: int = raw(np.int64)  # lanes
    begun: int = raw(np.int64)  # choices
    found: int = raw(np.int64)  # outcomes
    sequences: int = raw(np.int64)
    endless: int = raw(np.int64)  # a choice with too many dice, or NONE
    sparse: int = raw(np.int64)  # see `next_sequence`


class Outcomes(NamedTuple):
    table: NDArray[Any]  # of `Outcome`
    positions: Positions
    sequences: int


def words_of(batch: Batch) -> tuple[Positions, ...]:
    """Views of the three parts of each position."""
    return tuple(
        bytes_of(each).view(np.uint32) for each in (batch.states, batch.fighters, batch.slots)
    )


def positions_of(batch: Batch) -> Positions:
    return np.hstack(words_of(batch))


def batch_of(scenario: Scenario, positions: Positions) -> Batch:
    """The positions in a batch. `refresh` it for their observations and masks."""
    batch, start = Batch(scenario, len(positions)), 0
    for part in words_of(batch):
        part[:] = positions[:, start : start + part.shape[1]]
        start += part.shape[1]
    return batch


def slots_of(positions: Positions) -> NDArray[Any]:
    slot = dtype_of(Slot)
    return positions[:, -slot.itemsize // 4 :].copy().view(slot)[:, 0]


def choices_of(positions: Positions) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every legal choice, in order: the row of its position, and its action."""
    slots = slots_of(positions)
    rows, places = np.nonzero(slots["legal"][:, None] >> np.arange(63) & 1)
    return rows, slots["first"][rows] + places


class Enumerator:
    """`marks` are sets of events, each a kind and a `what`, that outcomes are told apart by."""

    def __init__(self, scenario: Scenario, marks: Sequence[Sequence[tuple[int, int]]] = ()) -> None:
        self.batch = Batch(scenario, LANES, recorder=Recorder())
        logs = self.batch.logs
        logs["enumerating"], logs["listed"] = True, LOG_DICE
        events = [(*event, 1 << n) for n, each in enumerate(marks) for event in each]
        self.marks = np.array(events, np.int64).reshape(-1, 3)
        self.width = positions_of(self.batch).shape[1]
        self.room = blank(Outcome, 4 * LANES), np.zeros((4 * LANES, self.width), np.uint32)

    def outcomes(
        self, positions: Positions, rows: NDArray[Any], actions: NDArray[Any], sparse: bool = False
    ) -> Outcomes:
        """Play each action in its row's position, as far as the next decision, even a forced one.

        The result is valid until the next call. A `sparse` one is quicker, but may lack some
        outcomes, and its chances mean nothing.
        """
        batch, parts = self.batch, words_of(self.batch)
        batch.logs["faces"] = 1
        lanes, counts = blank(Lane, LANES), blank(Counts, 1)
        lanes["choice"], counts["busy"], counts["endless"] = NONE, LANES, NONE
        counts["sparse"] = sparse
        busy, orders = batch.rows.copy(), batch.rows.copy()
        given = (
            np.array(positions, order="C"),
            np.array(rows, np.int64),
            np.array(actions, np.int64),
        )
        hashing = multipliers(parts[0].shape[1] + parts[1].shape[1])
        fixed = (*given, *parts, batch.logs, batch.payoff, hashing, self.marks)
        fixed += (lanes, counts, busy, orders)
        turn, run, seen = compiled_turn(fixed + self.room), batch.kernel, batch.observations
        left, found = len(busy), counts["found"]
        while True:
            if found[0] + LANES > len(self.room[0]):
                self.room = doubled(self.room[0]), doubled(self.room[1])
            if (now := turn(*fixed, *self.room)) == 0:
                break
            if now != left:
                left, busy, orders = now, busy[:now], orders[:now]
            run(seen, busy, orders)
        total = counts[0]
        if total.endless != NONE:
            action = actions[total.endless]
            what = batch.scenario.action_names[action] if action >= 0 else "the start of a fight"
            raise TooManyDiceError(what, total.endless)
        return Outcomes(self.room[0][: total.found], self.room[1][: total.found], total.sequences)


def doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, array])


_compiled: list[Callable[..., int]] = []


def compiled_turn(example: tuple[Any, ...]) -> Callable[..., int]:
    if not _compiled:
        _compiled.append(compile_kernel(turn_lanes, example))
    return _compiled[0]


@rule
def copy_words(target: Any, source: Any) -> None:
    for place in range(min(len(target), len(source))):
        target[place] = source[place]


@rule
def starts_with(whole: Any, part: Any) -> bool:
    differences = np.uint32(0)
    for place in range(len(part)):  # with no early exit, so that it is vectorised
        differences = np.uint32(differences | whole[place] ^ part[place])
    return not differences


@rule
def weighted(words: Any, weights: Any) -> np.uint64:
    total = np.uint64(0)
    for place in range(len(words)):
        total += np.uint64(words[place]) * weights[place]
    return total


@rule
def marks_in(log: Log, marks: Any) -> int:
    bits = 0
    for event in range(FIRST_EVENT, log.noted if len(marks) else 0):
        for mark in range(len(marks)):
            if log.events[event][0] == marks[mark, 0] and log.events[event][2] == marks[mark, 1]:
                bits |= marks[mark, 2]
    return bits


@rule
def next_sequence(log: Log, sparse: int) -> bool:
    """Move the odometer on. After the last sequence it is all ones again, and this is False.

    If `sparse`, the first die of each pair shows only its lowest and highest faces. A tenth of the
    rolls of two d20 then give every sum and every difference.
    """
    for die in range(log.rolled - 1, -1, -1):
        if log.faces[die] < log.sides[die]:
            leaps = sparse and die % 2 == 0 and die < log.rolled - 1
            log.faces[die] = log.sides[die] if leaps else log.faces[die] + 1
            return True
        log.faces[die] = 1
    return False


def turn_lanes(
    positions: Any,
    rows: Any,
    actions: Any,
    states: Any,
    fighters: Any,
    slots: Any,
    logs: Sequence[Log],
    payoffs: Any,
    hashing: Any,
    marks: Any,
    lanes: Sequence[Lane],
    totals: Sequence[Counts],
    busy: Any,
    orders: Any,
    table: Sequence[Outcome],
    found: Any,
) -> int:
    """File the outcome that each busy lane holds, and set it up for its next sequence.

    Gives how many lanes are still busy. They come first in `busy`.
    """
    counts, still, key = totals[0], 0, np.uint64(0)
    first_fighter, first_slot = states.shape[1], states.shape[1] + fighters.shape[1]
    for place in range(counts.busy):
        row = busy[place]
        lane, log = lanes[row], logs[row]
        if lane.choice != NONE:
            counts.sequences += 1
            lane.sequences += 1
            ways = 1.0
            for die in range(log.rolled):
                ways *= log.sides[die]
            if lane.sequences > MAX_SEQUENCES or ways > MAX_WAYS:
                counts.endless = lane.choice
                return 0
            state, crowd, bits, index = states[row], fighters[row], marks_in(log, marks), lane.last
            # Most sequences end as the one before did, and comparing is quicker than hashing.
            if not (
                index != NONE
                and table[index].marks == bits
                and starts_with(found[index], state)
                and starts_with(found[index, first_fighter:], crowd)
            ):
                key = weighted(state, hashing) + weighted(crowd, hashing[first_fighter:])
                index = lane.latest
                while index != NONE and (table[index].key != key or table[index].marks != bits):
                    index = table[index].earlier
            if index == NONE:
                index, new = counts.found, table[counts.found]
                new.choice, new.chance, new.key, new.marks = lane.choice, 0.0, key, bits
                new.earlier, new.payoff, new.dice = lane.latest, payoffs[row], log.rolled
                copy_words(found[index], state)
                copy_words(found[index, first_fighter:], crowd)
                copy_words(found[index, first_slot:], slots[row])
                lane.latest, counts.found = index, index + 1
            table[index].chance += 1 / ways
            lane.last = index
        if lane.choice == NONE or not next_sequence(log, counts.sparse):
            if counts.begun == len(actions):
                continue
            lane.choice, lane.latest, lane.last, lane.sequences = counts.begun, NONE, NONE, 0
            counts.begun += 1
        start = positions[rows[lane.choice]]
        copy_words(states[row], start)
        copy_words(fighters[row], start[first_fighter:])
        copy_words(slots[row], start[first_slot:])
        log.rolled, log.noted = 0, FIRST_EVENT if len(marks) else LOG_EVENTS
        busy[still], orders[still] = row, actions[lane.choice]
        still += 1
    counts.busy = still
    return still
