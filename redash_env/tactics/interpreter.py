"""Plays a tactic card inside the compiled step. A set of actions is an integer, a bit for each."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import fraction, skip
from redash_env.engine.intrinsics import highest_bit
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, raw
from redash_env.engine.scene import Stream

MAX_LINES = 512
MAX_CONDITIONS = 1024
MAX_CHOICES = 2048


class Player(IntEnum):
    CALLER = 0  # whoever steps the batch
    POLICY = 1  # a policy that runs in Python
    CARD = 2


class Condition(Record):
    """Holds when low < feature * scale - other * other_scale < high, which is in game units."""

    feature: int = raw(np.uint32)
    scale: float = raw(np.float32)
    other: int = raw(np.uint32)
    other_scale: float = raw(np.float32)  # 0 to compare with the bounds alone
    low: float = raw(np.float32)
    high: float = raw(np.float32)
    or_next: bool = raw(np.int32)  # the next condition is an alternative to this one


class Choice(Record):
    action: int = raw(np.int64)
    weight: float = raw(np.float64)


class Line(Record):
    """A run of conditions and a run of choices. A rule that lists fallbacks has a line for each."""

    actions: int = raw(np.int64)  # the set of its choices
    first_condition: int = raw(np.uint32)
    end_condition: int = raw(np.uint32)
    first_choice: int = raw(np.uint32)
    end_choice: int = raw(np.uint32)


class Seat(Record):
    """Who plays one side of a batch and, for a card, its tables."""

    player: int = raw(np.int32)
    reads_features: bool = raw(np.int32)
    line_count: int = raw(np.int64)
    lines: list[Line] = raw(Line, MAX_LINES)
    conditions: list[Condition] = raw(Condition, MAX_CONDITIONS)
    choices: list[Choice] = raw(Choice, MAX_CHOICES)


@rule
def default_action(legal: int) -> int:
    """The last legal action, which rulesets make the harmless one."""
    return highest_bit(legal)


@rule
def is_forced(legal: int) -> bool:
    return legal & (legal - 1) == 0


@rule
def holds(card: Seat, line: Line, features: Sequence[float]) -> bool:
    met = False
    for index in range(line.first_condition, line.end_condition):
        condition = card.conditions[index]
        value = features[condition.feature] * condition.scale
        value -= features[condition.other] * condition.other_scale
        met |= (condition.low < value) & (value < condition.high)
        if not condition.or_next:
            if not met:
                return False
            met = False
    return True


@rule
def first_line(card: Seat, features: Sequence[float], legal: int) -> int:
    """The first line that has a legal choice and applies, or NONE."""
    for index in range(card.line_count):
        line = card.lines[index]
        if line.actions & legal and holds(card, line, features):
            return index
    return NONE


@rule
def weight_of(choice: Choice, legal: int) -> float:
    return choice.weight if legal >> choice.action & 1 else 0.0


@rule
def total_weight(card: Seat, line: Line, legal: int) -> float:
    total = 0.0
    for n in range(line.first_choice, line.end_choice):
        total += weight_of(card.choices[n], legal)
    return total


@rule
def play_card(card: Seat, features: Sequence[float], legal: int, stream: Stream) -> int:
    index = first_line(card, features, legal)
    options = legal if index == NONE else legal & at(card.lines, index).actions
    if index == NONE or is_forced(options):
        skip(stream)  # to keep in step with `sample`
        return default_action(options)
    line, action = at(card.lines, index), 0
    left = fraction(stream) * total_weight(card, line, legal)
    for n in range(line.first_choice, line.end_choice):
        # No early exit: a branch on a random number costs more than the rest of the loop.
        weight = weight_of(card.choices[n], legal)
        action = card.choices[n].action if (left >= 0) & (weight > 0) else action
        left -= weight
    return action


@rule
def sample(weights: Sequence[float], stream: Stream) -> int:
    total = 0.0
    for index in range(len(weights)):
        total += weights[index]
    left, action = fraction(stream) * total, 0
    for index in range(len(weights)):
        action = index if (left >= 0) & (weights[index] > 0) else action
        left -= weights[index]
    return action


def spread_card(cards: Sequence[Seat], features: Any, masks: Any, probabilities: Any) -> None:
    """Write the chance of each action into rows of zeros."""
    card = cards[0]
    for row in range(len(masks)):
        legal = 0
        for action in range(masks.shape[1]):
            legal |= (1 if masks[row, action] else 0) << action
        index = first_line(card, features[row], legal)
        if index == NONE:
            probabilities[row, default_action(legal)] = 1
            continue
        line = card.lines[index]
        total = total_weight(card, line, legal)
        for n in range(line.first_choice, line.end_choice):
            probabilities[row, card.choices[n].action] = weight_of(card.choices[n], legal) / total
