"""Plays a tactic card inside the compiled step. A set of actions is an integer, a bit for each."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import fraction, skip
from redash_env.engine.intrinsics import highest_bit
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, raw
from redash_env.engine.scene import MAX_ACTIONS, Stream

MAX_LINES = 512
MAX_CONDITIONS = 2048
MAX_CHOICES = 4096
MAX_PAGES = 3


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
    # 1 for a feature of the target, which is given by its place in the first block.
    follows: int = raw(np.uint32)
    other_follows: int = raw(np.uint32)
    or_next: bool = raw(np.int32)  # the next condition is an alternative to this one


class Choice(Record):
    action: int = raw(np.int64)
    weight: float = raw(np.float64)


class Line(Record):
    """A run of conditions and a run of choices. A rule that lists fallbacks has a line for each."""

    first: int = raw(np.int64)  # the first action of its page, from which its choices count
    actions: int = raw(np.int64)  # the set of them
    reads: int = raw(np.int64)  # the parts of an observation that it needs
    rank: int = raw(np.uint32)  # of several targets, it takes those with the least of this
    rank_sign: float = raw(np.float32)  # -1 for the most, and 0 for any
    first_condition: int = raw(np.uint32)
    end_condition: int = raw(np.uint32)
    first_choice: int = raw(np.uint32)
    end_choice: int = raw(np.uint32)


class Seat(Record):
    """Who plays one side of a batch and, for a card, its tables."""

    player: int = raw(np.int32)
    reads: list[int] = raw(np.int16, MAX_PAGES * MAX_ACTIONS)  # by any line, for each page
    page_of: list[int] = raw(np.int64, MAX_PAGES * MAX_ACTIONS)  # each action's page's first
    first_target: int = raw(np.int32)  # NONE if there are no targets
    block_width: int = raw(np.int32)
    target_block: int = raw(np.uint32)  # the feature that says where the target is
    target_stride: float = raw(np.float32)  # turns it into a distance from the first block
    line_count: int = raw(np.int64)
    lines: list[Line] = raw(Line, MAX_LINES + 1)  # every card ends with a line that names a foe
    conditions: list[Condition] = raw(Condition, MAX_CONDITIONS)
    choices: list[Choice] = raw(Choice, MAX_CHOICES + MAX_ACTIONS)


@rule
def default_action(legal: int) -> int:
    """The last legal action, which rulesets make the harmless one."""
    return highest_bit(legal)


@rule
def is_forced(legal: int) -> bool:
    return legal & (legal - 1) == 0


@rule
def holds(card: Seat, line: Line, features: Sequence[float], target: int) -> bool:
    """`target` is how far the target's block lies from the first."""
    met = False
    for index in range(line.first_condition, line.end_condition):
        condition = card.conditions[index]
        value = 0.0
        if condition.scale:  # or it is a constant, and the observation may not have been written
            value = at(features, condition.feature + condition.follows * target) * condition.scale
        if condition.other_scale:
            other = at(features, condition.other + condition.other_follows * target)
            value -= other * condition.other_scale
        met |= (condition.low < value) & (value < condition.high)
        if not condition.or_next:
            if not met:
                return False
            met = False
    return True


@rule
def best_targets(card: Seat, line: Line, features: Sequence[float], candidates: int) -> int:
    """In choosing a target, a line's conditions are asked of each candidate in turn."""
    chosen, least = 0, np.inf
    while candidates:
        place = highest_bit(candidates)
        candidates ^= 1 << place
        block = (1 + place) * card.block_width
        if holds(card, line, features, block):
            value = line.rank_sign * at(features, line.rank + block) if line.rank_sign else 0.0
            chosen = (0 if value < least else chosen) | (value <= least) << place
            least = min(least, value)
    return chosen


@rule
def needed(card: Seat, first: int, legal: int) -> int:
    """The parts of an observation that are read by the lines that this decision can reach."""
    reads = 0
    for index in range(card.line_count):
        line = card.lines[index]
        if line.actions & legal and line.first == first:
            reads |= line.reads
            if line.first_condition == line.end_condition:
                break
    return reads


@rule
def first_line(card: Seat, features: Sequence[float], first: int, legal: int) -> tuple[int, int]:
    """The first line that has a legal choice and applies, or NONE; and the choices left open."""
    for index in range(card.line_count):
        line = card.lines[index]
        options = line.actions & legal
        if not options or line.first != first:
            continue
        if first == card.first_target:
            options = best_targets(card, line, features, options)
        elif line.first_condition != line.end_condition:
            target = 0
            if line.reads and card.target_stride:
                target = int(features[card.target_block] * card.target_stride + 0.5)
            options *= holds(card, line, features, target)
        if options:
            return index, options
    return NONE, 1 << default_action(legal)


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
def play_card(card: Seat, features: Sequence[float], first: int, legal: int, stream: Stream) -> int:
    index, options = first_line(card, features, first, legal)
    if is_forced(options):
        skip(stream)  # to keep in step with `sample`
        return first + default_action(options)
    line, action = at(card.lines, index), 0
    left = fraction(stream) * total_weight(card, line, options)
    for n in range(line.first_choice, line.end_choice):
        # No early exit: a branch on a random number costs more than the rest of the loop.
        weight = weight_of(card.choices[n], options)
        action = card.choices[n].action if (left >= 0) & (weight > 0) else action
        left -= weight
    return first + action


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
        first, legal = NONE, 0
        for action in range(masks.shape[1]):
            if masks[row, action] and first in (NONE, card.page_of[action]):
                first = card.page_of[action]
                legal |= 1 << action - first
        if legal == 0:
            continue
        index, options = first_line(card, features[row], first, legal)
        if is_forced(options):
            probabilities[row, first + default_action(options)] = 1
            continue
        line = card.lines[index]
        total = total_weight(card, line, options)
        for n in range(line.first_choice, line.end_choice):
            choice = card.choices[n]
            probabilities[row, first + choice.action] = weight_of(choice, options) / total
