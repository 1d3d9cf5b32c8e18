"""Plays a tactic card inside the compiled step."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import fraction
from redash_env.engine.jit import rule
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
    """Holds when low <= feature - other <= high."""

    feature: int = raw(np.uint32)
    other: int = raw(np.int32)  # NONE to compare with the bounds alone
    low: int = raw(np.int32)
    high: int = raw(np.int32)
    or_next: bool = raw(np.int32)  # the next condition is an alternative to this one


class Choice(Record):
    action: int = raw(np.uint32)
    weight: float = raw(np.float32)


class Line(Record):
    """A run of conditions and a run of choices. A rule that lists fallbacks has a line for each."""

    first_condition: int = raw(np.uint32)
    end_condition: int = raw(np.uint32)
    first_choice: int = raw(np.uint32)
    end_choice: int = raw(np.uint32)


class Seat(Record):
    """Who plays one side of a batch and, for a card, its tables."""

    player: int = raw(np.int32)
    reads_features: bool = raw(np.int32)
    line_count: int = raw(np.int32)
    lines: list[Line] = raw(Line, MAX_LINES)
    conditions: list[Condition] = raw(Condition, MAX_CONDITIONS)
    choices: list[Choice] = raw(Choice, MAX_CHOICES)


@rule
def default_action(mask: Sequence[bool]) -> int:
    """The last legal action, which rulesets make the harmless one."""
    action = len(mask) - 1
    while action > 0 and not mask[action]:
        action -= 1
    return action


@rule
def holds(card: Seat, line: Line, features: Sequence[int]) -> bool:
    met = False
    for index in range(line.first_condition, line.end_condition):
        condition = card.conditions[index]
        other = 0 if condition.other == NONE else features[condition.other]
        met = met or condition.low <= features[condition.feature] - other <= condition.high
        if not condition.or_next:
            if not met:
                return False
            met = False
    return True


@rule
def first_line(card: Seat, features: Sequence[int], mask: Sequence[bool]) -> tuple[int, float]:
    """The first line that applies and has a legal choice, and the weight of its legal choices."""
    for index in range(card.line_count):
        line = card.lines[index]
        total = 0.0
        for n in range(line.first_choice, line.end_choice):
            if mask[card.choices[n].action]:
                total += float(card.choices[n].weight)
        if total > 0 and holds(card, line, features):
            return index, total
    return NONE, 0.0


@rule
def play_card(card: Seat, features: Sequence[int], mask: Sequence[bool], stream: Stream) -> int:
    left = fraction(stream)  # drawn even when it is not needed, to keep in step with `sample`
    index, total = first_line(card, features, mask)
    if index == NONE:
        return default_action(mask)
    line, action = card.lines[index], 0
    left *= total
    for n in range(line.first_choice, line.end_choice):
        choice = card.choices[n]
        if mask[choice.action]:
            action, left = int(np.int64(choice.action)), left - float(choice.weight)
            if left < 0:
                break
    return action


@rule
def sample(weights: Sequence[float], stream: Stream) -> int:
    total = 0.0
    for index in range(len(weights)):
        total += weights[index]
    left, action = fraction(stream) * total, 0
    for index in range(len(weights)):
        if weights[index] > 0:
            action, left = index, left - weights[index]
            if left < 0:
                break
    return action


def spread_card(cards: Sequence[Seat], features: Any, masks: Any, probabilities: Any) -> None:
    """Write the chance of each action into rows of zeros."""
    card = cards[0]
    for row in range(len(masks)):
        index, total = first_line(card, features[row], masks[row])
        if index == NONE:
            probabilities[row, default_action(masks[row])] = 1
            continue
        line = card.lines[index]
        for n in range(line.first_choice, line.end_choice):
            choice = card.choices[n]
            if masks[row, choice.action]:
                probabilities[row, choice.action] = choice.weight / total
