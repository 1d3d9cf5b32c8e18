"""Reads a tactic card, and binds its names to a scenario's features and actions."""

from collections.abc import Callable
from functools import cache, reduce
from itertools import accumulate
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from redash_env.documents import Document, plain, under
from redash_env.engine.features import EVERYONE
from redash_env.engine.jit import compile_kernel
from redash_env.engine.records import NONE, Model, blank
from redash_env.errors import Mistake
from redash_env.policies.base import Masks, Observations, Policy
from redash_env.scenario import Scenario
from redash_env.storage import check_format
from redash_env.tactics.choices import Option, read_choices
from redash_env.tactics.conditions import (
    TARGET_BLOCK,
    Operand,
    Test,
    operand_named,
    operands_of,
    read_condition,
)
from redash_env.tactics.interpreter import (
    MAX_CHOICES,
    MAX_CONDITIONS,
    MAX_LINES,
    Player,
    Seat,
    spread_card,
)

FORMAT = 1


class RuleEntry(Model):
    when: dict[str, Any] | None = None
    do: Any


class CardEntry(Model):
    format: int = FORMAT
    ruleset: str | None = None
    about: str | None = ""
    rules: list[RuleEntry] = Field(min_length=1)


class Card(Policy):
    """The first rule that applies and has a legal choice decides. Failing that, it does no harm."""

    def __init__(self, name: str, scenario: Scenario, document: Document) -> None:
        super().__init__(name, scenario)
        self.document = document
        with document.blame():
            check_format(document.data.get("format", FORMAT), FORMAT)
            card = CardEntry.check(document.data)
            if card.ruleset and plain(card.ruleset) != plain(scenario.ruleset.name):
                problem = f"this card is for {card.ruleset}, not {scenario.ruleset.name}"
                raise Mistake(problem, ("ruleset",))
            self.about = card.about or ""
            self.table = tabulate(card.rules, scenario)

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        chances = np.zeros(masks.shape)
        features = np.require(observations, requirements=["C", "A", "W"])
        compiled_spread()(self.table, features, np.array(masks, order="C"), chances)
        return chances

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Card(self.name, scenario, self.document)


@cache
def compiled_spread() -> Callable[..., None]:
    rows = (np.zeros((2, 2), dtype) for dtype in (np.float32, bool, float))
    return compile_kernel(spread_card, (blank(Seat, 1), *rows))


def tabulate(rules: list[RuleEntry], scenario: Scenario) -> NDArray[Any]:
    tabulator = Tabulator(scenario)
    for place, rule in enumerate(rules):
        conditions = []
        for key, wanted in (rule.when or {}).items():
            with under("rules", place, "when", key):
                conditions.append(read_condition(key, wanted, tabulator.operands))
        with under("rules", place, "do"):
            for option in read_choices(rule.do, scenario):
                tabulator.add(conditions, option)
    tabulator.check_size()
    if scenario.has_teams:  # or a card with no rule for targets might name an ally
        ranked = "distance" in scenario.layout.parts
        foes = dict.fromkeys(scenario.tables.groups["foes"], 1.0)
        tabulator.add([], Option(foes, "distance", 1) if ranked else Option(foes))
    return tabulator.finish()


class Tabulator:
    """Fills in the tables that the interpreter reads."""

    def __init__(self, scenario: Scenario) -> None:
        layout, self.pages = scenario.layout, scenario.tables.pages
        self.operands = operands_of(layout)
        self.rows: dict[str, list[Any]] = {"lines": [], "conditions": [], "choices": []}
        self.table = blank(Seat, 1)
        seat = self.seat = self.table[0]
        seat.player, seat.block_width, seat.first_target = (
            Player.CARD,
            len(layout.block_names),
            NONE,
        )
        self.firsts = list(accumulate(map(len, self.pages[:-1]), initial=0))
        for first, page in zip(self.firsts, self.pages, strict=True):
            seat.page_of[first : first + len(page)] = first
            if page[0] in layout.blocks:
                seat.first_target = first
        if TARGET_BLOCK in layout.places:
            block = self.operands[TARGET_BLOCK]
            seat.target_block, seat.target_stride = block.index, block.scale * seat.block_width

    def add(self, conditions: list[list[Test]], option: Option) -> None:
        """A line for each page that the option has choices on."""
        lines, tests, choices = self.rows.values()
        rank = operand_named(f"target.{option.rank}", self.operands) if option.sign else Operand()
        if option.only:
            conditions = [*conditions, read_condition(f"target.{option.only}", True, self.operands)]
        used = [rank, *(side for either in conditions for test in either for side in test[:2])]
        for first, page in zip(self.firsts, self.pages, strict=True):
            weights = [
                (n, option.weights[name]) for n, name in enumerate(page) if name in option.weights
            ]
            if not weights:
                continue
            starts = len(tests), len(choices)
            tests += [
                test.row(n < len(either) - 1)
                for either in conditions
                for n, test in enumerate(either)
            ]
            choices += weights
            actions = sum(1 << n for n, _ in weights)
            runs = starts[0], len(tests), starts[1], len(choices)
            compares = first == self.seat.first_target and any(each.follows for each in used)
            reads = reduce(or_, (each.reads for each in used), EVERYONE if compares else 0)
            lines.append((first, actions, reads, rank.index, option.sign, *runs))
            self.seat.reads[first] |= reads

    def check_size(self) -> None:
        limits = MAX_LINES, MAX_CONDITIONS, MAX_CHOICES
        for (name, rows), limit in zip(self.rows.items(), limits, strict=True):
            if len(rows) > limit:
                raise Mistake(f"the card has {len(rows)} {name}; the limit is {limit}", ("rules",))

    def finish(self) -> NDArray[Any]:
        self.seat.line_count = len(self.rows["lines"])
        for name, rows in self.rows.items():
            self.seat[name][: len(rows)] = rows
        return self.table
