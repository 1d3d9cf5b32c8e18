"""Reads a tactic card, and binds its names to a scenario's features and actions."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from redash_env.documents import Document, plain, under
from redash_env.engine.features import Feature
from redash_env.engine.jit import compile_kernel
from redash_env.engine.records import MOST_DERIVED, NONE, Model, blank, index_of, truth, whole
from redash_env.errors import Mistake, unknown
from redash_env.policies.base import Masks, Observations, Policy
from redash_env.scenario import Scenario
from redash_env.storage import check_format
from redash_env.tactics.interpreter import Player, Seat, spread_card

FORMAT = 1
FAR = 10 * MOST_DERIVED

# How far the feature may lie below and above what it is compared with.
COMPARISONS = {
    **dict.fromkeys(("at most", "<="), (-FAR, 0)),
    **dict.fromkeys(("at least", ">="), (0, FAR)),
    **dict.fromkeys(("under", "<"), (-FAR, -1)),
    **dict.fromkeys(("over", ">"), (1, FAR)),
    "": (0, 0),
}
COMPARISON = re.compile(rf"({'|'.join(COMPARISONS)})\s*(.*)", re.DOTALL)
OFFSET = re.compile(r"(.*?)(?: ?([-+]) ?(\d+))?", re.DOTALL)  # foe1.life_points + 20

Test = tuple[int, int, int, int]  # low <= feature - other <= high; `other` may be NONE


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
    lines: list[tuple[int, ...]] = []
    conditions: list[tuple[float, ...]] = []
    choices: list[tuple[int, float]] = []
    for place, rule in enumerate(rules):
        first_condition = len(conditions)
        for key, wanted in (rule.when or {}).items():
            with under("rules", place, "when", key):
                tests = read_condition(key, wanted, scenario.layout.names)
            conditions += [
                (*unscaled(test, scenario.layout.features), n < len(tests) - 1)
                for n, test in enumerate(tests)
            ]
        with under("rules", place, "do"):
            for weights in read_choices(rule.do, scenario):
                end_choice = len(choices) + len(weights)
                actions = sum(1 << action for action in weights)
                lines.append((actions, first_condition, len(conditions), len(choices), end_choice))
                choices += sorted(weights.items())

    table = blank(Seat, 1)
    seat = table[0]
    seat.player, seat.reads_features, seat.line_count = Player.CARD, bool(conditions), len(lines)
    parts: dict[str, list[Any]] = {"lines": lines, "conditions": conditions, "choices": choices}
    for name, rows in parts.items():
        if len(rows) > len(seat[name]):
            problem = f"the card has {len(rows)} {name}; the limit is {len(seat[name])}"
            raise Mistake(problem, ("rules",))
        seat[name][: len(rows)] = rows
    return table


def unscaled(test: Test, features: list[Feature]) -> tuple[float, ...]:
    """A test on integers as a `Condition` on an observation, with room for rounding."""
    index, other, low, high = test
    feature, against = features[index], Feature("", "", 0) if other == NONE else features[other]
    shift = against.centre - feature.centre
    return index, feature.scale, max(other, 0), against.scale, low + shift - 0.5, high + shift + 0.5


def listed(value: Any) -> list[Any]:
    values = value if isinstance(value, list) else [value]
    if not values or value is None:
        raise Mistake("is empty")
    return values


def read_condition(key: str, wanted: Any, features: list[str]) -> list[Test]:
    """The tests of which one must hold. `shown: hack` is short for `shown.hack: true`."""
    if key in features:
        return [read_test(features.index(key), value, features) for value in listed(wanted)]
    members = [name.removeprefix(f"{key}.") for name in features if name.startswith(f"{key}.")]
    if not members:
        families = {name.rpartition(".")[0] for name in features} - {""}
        raise Mistake(unknown("feature", key, [*features, *sorted(families)]))
    names = [f"{key}.{members[index_of(key, value, members)]}" for value in listed(wanted)]
    return [(features.index(name), NONE, 1, FAR) for name in names]


def read_test(feature: int, wanted: Any, features: list[str]) -> Test:
    text = " ".join(str(wanted).lower().split())
    if text in ("true", "false", "yes", "no"):
        return (feature, NONE, 1, FAR) if truth(text) else (feature, NONE, -FAR, 0)
    if not text:  # to YAML, a bare > starts a block of text
        raise Mistake('is empty; write over 5, or put "> 5" in quotes')
    match = COMPARISON.fullmatch(text)
    assert match is not None
    (low, high), operand = COMPARISONS[match[1]], match[2]
    if re.fullmatch(r"[-+]?[\d.]+", operand):
        value = whole(operand, -MOST_DERIVED, MOST_DERIVED)
        return feature, NONE, low + value, high + value
    name, sign, offset = OFFSET.fullmatch(operand).groups("0")  # type: ignore[union-attr]
    if "." in name or plain(name) in features:
        value = whole(offset, 0, MOST_DERIVED) * (-1 if sign == "-" else 1)
        return feature, index_of("feature", name, features), low + value, high + value
    raise Mistake(
        f"cannot read {wanted!r}; write true, false, a number, or under, over, at least or "
        "at most and then a number or a feature"
    )


def read_choices(entry: Any, scenario: Scenario) -> Iterator[dict[int, float]]:
    """For each fallback in turn, a weight for each action. A group's members share its weight."""
    actions, groups = scenario.action_names, scenario.tables.groups
    names = [*actions, *groups]
    for option in listed(entry):
        weights: dict[int, float] = {}
        if isinstance(option, list) or option == {}:
            raise Mistake(f"expected an action, or a weight for each of several, not {option!r}")
        for name, weight in (option if isinstance(option, dict) else {option: 1}).items():
            name = names[index_of("action", name, names)]
            members = groups.get(name, [name])
            for action in map(actions.index, members):
                weights[action] = weights.get(action, 0) + read_weight(weight) / len(members)
        yield {action: weight for action, weight in weights.items() if weight > 0}


def read_weight(value: Any) -> float:
    try:
        if 0 <= float(value) <= 1e6:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise Mistake(f"a weight is a number from 0 to 1000000, not {value!r}")
