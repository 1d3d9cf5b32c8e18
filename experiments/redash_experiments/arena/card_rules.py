"""How often each rule of a card fires, and which rules never can."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch, Rows
from redash_env.engine.features import Layout
from redash_env.engine.jit import compile_kernel
from redash_env.engine.kernel import Slot
from redash_env.engine.records import NONE, blank
from redash_env.tactics.cards import Card, CardEntry, Tabulator
from redash_env.tactics.choices import read_choices
from redash_env.tactics.conditions import read_condition
from redash_env.tactics.interpreter import Seat, first_line

LEGAL, APPLIED, FIRED = range(3)


@dataclass(frozen=True)
class RuleUse:
    rule: int  # counted from 1
    text: str
    legal: int  # decisions at which it had a legal choice
    applied: int  # and its conditions held
    fired: int  # and no earlier rule decided
    never: str  # why it can never fire in this scenario, or ""

    @property
    def remark(self) -> str:
        if self.never:
            return f"can never fire: {self.never}"
        if self.fired:
            return ""
        if self.applied:
            return "an earlier rule always came first"
        return "its conditions never held" if self.legal else "its choices were never legal"


@lru_cache(64)
def rules_apart(card: Card) -> NDArray[Any]:
    """Each rule as a card of its own."""
    rules = CardEntry.check(card.document.data).rules
    tables = blank(Seat, len(rules))
    for place, rule in enumerate(rules):
        tabulator = Tabulator(card.scenario)
        when = (rule.when or {}).items()
        conditions = [read_condition(key, wanted, tabulator.operands) for key, wanted in when]
        for option in read_choices(rule.do, card.scenario):
            tabulator.add(conditions, option)
        tables[place] = tabulator.finish()[0]
    return tables


def count_rules(
    rules: Sequence[Seat], slots: Sequence[Slot], observations: Any, rows: Rows, counts: Any
) -> None:
    for row in rows:
        first, legal, undecided = slots[row].first, slots[row].legal, True
        for place in range(len(rules)):
            rule, offered = rules[place], False
            for index in range(rule.line_count):
                line = rule.lines[index]
                offered |= line.first == first and line.actions & legal != 0
            counts[place, LEGAL] += offered
            if offered and first_line(rule, observations[row], first, legal)[0] != NONE:
                counts[place, APPLIED] += 1
                counts[place, FIRED] += undecided
                undecided = False


@cache
def compiled_count() -> Callable[..., None]:
    arrays = np.zeros((2, 2), np.float32), np.zeros(2, np.int64), np.zeros((2, 2), np.int64)
    return compile_kernel(count_rules, (blank(Seat, 1), blank(Slot, 1), *arrays))


class RuleCounter:
    def __init__(self, card: Card) -> None:
        self.rules = rules_apart(card)
        self.counts = np.zeros((len(self.rules), 3), np.int64)

    def count(self, batch: Batch, rows: Rows) -> None:
        compiled_count()(self.rules, batch.slots, batch.observations, rows, self.counts)


def rule_uses(card: Card, counts: Sequence[Sequence[int]]) -> list[RuleUse]:
    dead = dead_rules(card)
    return [
        RuleUse(number, wording(rule), legal, applied, fired, dead.get(number, ""))
        for number, (rule, (legal, applied, fired)) in enumerate(
            zip(card.document.data["rules"], counts, strict=True), 1
        )
    ]


def wording(rule: dict[str, Any]) -> str:
    def flow(value: Any) -> str:
        return json.dumps(value, default=str, ensure_ascii=False).replace('"', "")

    condition = f"when {flow(rule['when'])[1:-1]}, " if rule.get("when") else ""
    return f"{condition}do {flow(rule['do'])}"


class Test(NamedTuple):
    """`subject` lies from `low` to `high`. It is a feature, or the difference of two."""

    subject: tuple[float, ...]
    low: int
    high: int
    always: bool


def clauses(rule: Any, line: Any, layout: Layout) -> Iterator[list[Test]]:
    """One test of each clause must hold. Tests that the features' limits rule out are dropped."""
    either: list[Test] = []
    for test in rule.conditions[line.first_condition : line.end_condition]:
        least = layout.low[test.feature] * test.scale - layout.high[test.other] * test.other_scale
        most = layout.high[test.feature] * test.scale - layout.low[test.other] * test.other_scale
        limits = round(least), round(most)
        low, high = max(limits[0], round(test.low + 0.5)), min(limits[1], round(test.high - 0.5))
        other = test.other, test.other_scale, test.other_follows
        subject = (test.feature, test.scale, test.follows, *other)
        if low <= high:
            either.append(Test(subject, low, high, (low, high) == limits))
        if not test.or_next:
            yield either
            either = []


def implies(known: list[list[Test]], wanted: list[list[Test]]) -> bool:
    def within(test: Test, clause: list[Test]) -> bool:
        return any(
            test.subject == other.subject and other.low <= test.low and test.high <= other.high
            for other in clause
        )

    return all(
        any(test.always for test in clause)
        or any(all(within(test, clause) for test in own) for own in known)
        for clause in wanted
    )


def dead_rules(card: Card) -> dict[int, str]:
    """Why each rule that is sure never to fire cannot, by its number.

    This reads only the card and the features' limits. Rules that the game itself keeps from
    firing show up in the counts.
    """
    dead: dict[int, str] = {}
    earlier: list[tuple[int, Any, list[list[Test]]]] = []
    for number, rule in enumerate(rules_apart(card), 1):
        lines = [
            (line, list(clauses(rule, line, card.scenario.layout)))
            for line in rule.lines[: rule.line_count]
        ]
        possible = [(line, tests) for line, tests in lines if all(tests)]
        shadows, reachable = set(), False
        for line, tests in possible:
            over = [
                (owner, other.actions)
                for owner, other, wanted in earlier
                if other.first == line.first
                and other.actions & line.actions
                and implies(tests, wanted)
            ]
            reachable |= line.actions & ~reduce(or_, (actions for _, actions in over), 0) != 0
            shadows |= {owner for owner, _ in over}
        if not lines:
            dead[number] = f"{card.scenario.name} has none of its choices"
        elif not possible:
            dead[number] = f"its conditions cannot hold in {card.scenario.name}"
        elif not reachable:
            dead[number] = f"rule {' or '.join(map(str, sorted(shadows)))} always comes first"
        earlier += [(number, line, tests) for line, tests in possible]
    return dead
