"""Fits a short list of rules to a table of decisions in which every choice has a worth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.jit import compile_kernel
from redash_env.engine.records import NONE

MOST_CONDITIONS = 3
MOST_OPTIONS = 4  # in one rule: its choice, and what to do if that is not legal
BEAM = 2  # sets of conditions that the search carries on with
RIVALS = 4  # promising rules that are given fallbacks before one is picked
TAKEN_OUT = 3
NEGLECT = 10**6  # the price, in words, of saying nothing at all about a sort of decision


class Rule(NamedTuple):
    conditions: tuple[int, ...]  # which questions must hold
    options: tuple[int, ...]  # the first that is legal is taken


class Option(NamedTuple):
    """For each decision, the candidates that it would take, best first, ending with NONE."""

    name: str
    order: NDArray[np.int64]
    worths: NDArray[np.float32]  # in that order


class Outcome(NamedTuple):
    deciders: NDArray[np.int64]  # each decision's rule; one past the last if none applies
    worths: NDArray[np.float32]


@dataclass
class Section:
    """Decisions of one sort. Each has a candidate for every target, or else just one."""

    answers: NDArray[np.bool_]  # for each decision and candidate, to each question
    topics: NDArray[np.int64]  # each question's feature, which a rule may name only once
    options: Sequence[Option]
    defaults: NDArray[np.float32]  # the worth of what is done when no rule applies
    price: float  # what a condition or a fallback must gain, to be worth reading

    def __post_init__(self) -> None:
        self._by_question = np.ascontiguousarray(self.answers.transpose(2, 0, 1))

    def meeting(self, conditions: tuple[int, ...]) -> NDArray[np.bool_]:
        return np.array(self._by_question[list(conditions)].all(axis=0))

    def play(self, rules: Sequence[Rule]) -> Outcome:
        outcome = Outcome(np.full(len(self.defaults), len(rules)), self.defaults.copy())
        for place, rule in reversed(list(enumerate(rules))):
            met = self.meeting(rule.conditions)
            for option in reversed(rule.options):
                kernels()[0](*self.options[option][1:], met, place, *outcome)
        return outcome

    def worth(self, rules: Sequence[Rule]) -> float:
        words = sum(len(rule.conditions) + len(rule.options) for rule in rules)
        words += 0 if rules else NEGLECT
        return float(self.play(rules).worths.sum(dtype=np.float64)) - self.price * words

    def tidied(self, rules: list[Rule]) -> list[Rule]:
        """Without the rules, conditions and fallbacks that do not earn their price."""
        worth = self.worth(rules)
        for place in reversed(range(len(rules))):
            conditions, options = rules[place]
            shorter: list[list[Rule]] = [[]]
            shorter += [[Rule(without(conditions, each), options)] for each in conditions]
            shorter += [[Rule(conditions, without(options, each))] for each in options[1:]]
            for part in shorter:
                if (new := self.worth(tried := rules[:place] + part + rules[place + 1 :])) > worth:
                    rules, worth = tried, new
                    break
        return rules

    def grown(self, rules: list[Rule]) -> list[Rule]:
        """The list with the best rule that can be found, put in its best place."""
        now = self.play(rules)
        found = [self._search(option, now, len(rules)) for option in range(len(self.options))]
        lists = [
            self._with_fallbacks([*rules[:place], rule, *rules[place:]], place)
            for _, place, rule in sorted(found, reverse=True)[:RIVALS]
        ]
        return max(lists, key=self.worth)

    def _search(self, option: int, now: Outcome, length: int) -> tuple[float, int, Rule]:
        """The best gain, place and rule for one choice, adding a condition at a time."""
        best: tuple[float, int, Rule] = -np.inf, 0, Rule((), (option,))
        beam: list[tuple[int, ...]] = [()]
        for _ in range(MOST_CONDITIONS):
            found = []
            for conditions in beam:
                gains = np.zeros((length + 1, len(self.topics)), np.float32)
                met, scratch = self.meeting(conditions), np.empty(len(self.topics), bool)
                kernels()[1](*self.options[option][1:], met, self.answers, *now, scratch, gains)
                # A rule takes over the decisions of every rule below it.
                gains = gains[::-1].cumsum(axis=0)[::-1] - self.price * (len(conditions) + 1)
                gains[:, 0] += self.price  # the first question always holds, and so is free
                gains[:, np.isin(self.topics, self.topics[list(conditions)])] = -np.inf
                places, gains = length - gains[::-1].argmax(axis=0), gains.max(axis=0)
                best = max(best, (gains[0], places[0], Rule(conditions, (option,))))
                gains[0] = -np.inf
                for _ in range(BEAM):
                    question = int(gains.argmax())
                    rule = Rule(tuple(sorted((*conditions, question))), (option,))
                    found.append((gains[question], places[question], rule))
                    gains[self.topics == self.topics[question]] = -np.inf
            found.sort(reverse=True)
            best = max(best, found[0])
            beam = list(dict.fromkeys(rule.conditions for _, _, rule in found))[:BEAM]
        return best

    def _with_fallbacks(self, rules: list[Rule], place: int) -> list[Rule]:
        conditions, options = rules[place]
        met = self.meeting(conditions)
        while len(options) < MOST_OPTIONS:
            now, gains = self.play(rules), []
            for option in self.options:
                then = Outcome(now.deciders.copy(), now.worths.copy())
                kernels()[0](*option[1:], met & (now.deciders > place)[:, None], place, *then)
                gains.append((then.worths - now.worths).sum())
            if max(gains) <= self.price:
                break
            options = *options, int(np.argmax(gains))
            rules[place] = Rule(conditions, options)
        return rules


def without(entries: tuple[int, ...], entry: int) -> tuple[int, ...]:
    return tuple(each for each in entries if each != entry)


def fit(
    sections: Sequence[Section], start: Sequence[list[Rule]], most: int, tries: int, seed: int
) -> list[list[Rule]]:
    """Improve a list of rules for each section, with at most so many in all.

    Each try takes a few rules out and fills the room again, and is kept if that is better.
    """
    generator = np.random.default_rng(seed)

    @cache
    def offer(index: int, rules: tuple[Rule, ...]) -> tuple[float, list[Rule]]:
        grown = sections[index].grown(list(rules))
        return sections[index].worth(grown) - sections[index].worth(rules), grown

    def filled(lists: list[list[Rule]]) -> list[list[Rule]]:
        while sum(map(len, lists)) < most:
            offers = [offer(index, tuple(rules)) for index, rules in enumerate(lists)]
            index = int(np.argmax([gain for gain, _ in offers]))
            if offers[index][0] <= 0:
                break
            lists[index] = offers[index][1]
        return list(map(Section.tidied, sections, lists))

    def worth(lists: list[list[Rule]]) -> float:
        return sum(map(Section.worth, sections, lists))

    best = filled(list(map(Section.tidied, sections, start)))
    for _ in range(tries):
        places = [(index, rule) for index, rules in enumerate(best) for rule in rules]
        out = [places[n] for n in generator.permutation(len(places))[:TAKEN_OUT]]
        rest = [[rule for rule in rules if (n, rule) not in out] for n, rules in enumerate(best)]
        best = max(best, filled(rest), key=worth)
    return best


def take(order: Any, worths: Any, met: Any, place: int, deciders: Any, results: Any) -> None:
    """Let an option decide wherever it has a candidate that meets the rule's conditions."""
    for row in range(len(order)):
        for rank in range(order.shape[1]):
            candidate = order[row, rank]
            if candidate != NONE and met[row, candidate]:
                deciders[row], results[row] = place, worths[row, rank]
                break


def add_gains(
    order: Any,
    worths: Any,
    met: Any,
    answers: Any,
    deciders: Any,
    results: Any,
    unmet: Any,
    gains: Any,
) -> None:
    """For each further question, what `take` would gain on each rule that now decides."""
    for row in range(len(order)):
        total, first = gains[deciders[row]], True
        for rank in range(order.shape[1]):
            candidate = order[row, rank]
            if candidate != NONE and met[row, candidate]:
                gain, holds = worths[row, rank] - results[row], answers[row, candidate]
                for question in range(len(unmet)):
                    waiting = first | unmet[question]
                    total[question] += gain * np.float32(waiting & holds[question])
                    unmet[question] = waiting & ~holds[question]
                first = False


@cache
def kernels() -> tuple[Callable[..., None], Callable[..., None]]:
    def like(dtype: Any, dimensions: int) -> NDArray[Any]:
        return np.zeros((2,) * dimensions, dtype)

    option = like(np.int64, 2), like(np.float32, 2), like(bool, 2)
    outcome = like(np.int64, 1), like(np.float32, 1)
    gaining = *option, like(bool, 3), *outcome, like(bool, 1), like(np.float32, 2)
    return (
        compile_kernel(take, (*option, 0, *outcome)),
        compile_kernel(add_gains, gaining),
    )
