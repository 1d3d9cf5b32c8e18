"""Reads the `do` of a card's rule."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from redash_env.documents import plain
from redash_env.engine.records import index_of, real
from redash_env.errors import Mistake
from redash_env.scenario import Scenario
from redash_env.tactics.conditions import listed

SUPERLATIVE = re.compile(r"(least|most)_(.+)")


class Option(NamedTuple):
    """One of a rule's fallbacks."""

    weights: dict[str, float]
    rank: str = ""  # of several targets, only those with the least or most of this feature
    sign: int = 0  # 1 for the least
    only: str = ""  # a flag that a target must have


def read_choices(entry: Any, scenario: Scenario) -> Iterator[Option]:
    for option in listed(entry):
        if isinstance(option, list) or option == {}:
            raise Mistake(f"expected an action, or a weight for each of several, not {option!r}")
        if isinstance(option, dict):
            yield Option(read_weights(option, scenario))
        elif selector := scenario.ruleset.selectors.get(plain(option)):
            yield Option(
                read_weights({selector.group: 1}, scenario), selector.least, 1, selector.only
            )
        elif plain(option) not in scenario.action_names and (
            most := SUPERLATIVE.fullmatch(plain(option))
        ):
            yield Option(
                read_weights({"foes": 1}, scenario), most[2], 1 if most[1] == "least" else -1
            )
        else:
            yield Option(read_weights({option: 1}, scenario))


def read_weights(given: dict[Any, Any], scenario: Scenario) -> dict[str, float]:
    """A group's members share its weight. An action that cannot occur here is left out."""
    actions, groups = scenario.action_names, scenario.tables.groups
    names = [*actions, *groups, *scenario.tables.dormant, *scenario.ruleset.selectors]
    weights: dict[str, float] = {}
    for name, weight in given.items():
        name, weight = names[index_of("action", name, names)], real(weight, 0, 1_000_000)
        if name in scenario.ruleset.selectors:
            raise Mistake(f"{name} cannot be given a weight")
        members = groups.get(name, [name] if name in actions else [])
        for action in members:
            weights[action] = weights.get(action, 0) + weight / len(members)
    return {action: weight for action, weight in weights.items() if weight > 0}
