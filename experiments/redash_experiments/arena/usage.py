"""What policies choose. It is counted outside the kernel, so that no other play pays for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from redash_env.batch import Rows
from redash_env.engine.kernel import Report
from redash_env.engine.ruleset import Data
from redash_env.policies.base import Policy
from redash_env.policies.custom import ArrayPolicy
from redash_env.scenario import Scenario
from redash_env.tactics.cards import Card
from redash_experiments.arena.blame import BlamingBatch
from redash_experiments.arena.card_rules import RuleCounter, RuleUse, rule_uses


@dataclass(frozen=True)
class ActionUse:
    action: str
    chosen: int
    legal: int  # the decisions that offered it


@dataclass(frozen=True)
class Usage:
    """One policy's decisions in the watched fights of one scenario."""

    scenario: str
    policy: str
    decisions: int
    actions: list[ActionUse]  # the most chosen first
    rules: list[RuleUse]  # empty unless it is a card

    @classmethod
    def of(cls, policy: Policy, counts: Sequence[Data]) -> "Usage":
        sums = {key: total.tolist() for key, total in added(counts).items()}
        uses = map(ActionUse, policy.scenario.action_names, sums["chosen"], sums["legal"])
        actions = sorted((use for use in uses if use.legal), key=lambda use: -use.chosen)
        rules = rule_uses(policy, sums["rules"]) if isinstance(policy, Card) else []
        return cls(policy.scenario.name, policy.name, sum(sums["chosen"]), actions, rules)

    @property
    def undecided(self) -> int:
        """The decisions at which none of a card's rules fired."""
        return self.decisions - sum(rule.fired for rule in self.rules)


def added(counts: Sequence[Data]) -> dict[str, Any]:
    return {key: np.sum([each[key] for each in counts], axis=0) for key in counts[0]}


class SteppedBatch(BlamingBatch):
    """Cards too are asked from Python. They play the same fights as they do inside the kernel."""

    def __init__(
        self, scenario: Scenario, size: int, players: Sequence[Policy], side: ArrayLike
    ) -> None:
        outside = [
            ArrayPolicy(each.name, scenario, each) if isinstance(each, Card) else each
            for each in players
        ]
        super().__init__(scenario, size, outside, side)


class WatchedBatch(SteppedBatch):
    def __init__(
        self, scenario: Scenario, size: int, players: Sequence[Policy], side: ArrayLike
    ) -> None:
        super().__init__(scenario, size, players, side)
        self.counters = [RuleCounter(each) if isinstance(each, Card) else None for each in players]
        self.counts: list[dict[str, Any]] = [
            {key: np.zeros(len(scenario.action_names), np.int64) for key in ("chosen", "legal")}
            | ({"rules": counter.counts} if counter else {})
            for counter in self.counters
        ]

    def choose(self, policy: Policy, rows: Rows) -> Rows:
        actions, seat = super().choose(policy, rows), self.reports[Report.WAITING, rows[0]]
        counts = self.counts[seat]
        counts["chosen"] += np.bincount(actions, minlength=len(counts["chosen"]))
        counts["legal"] += self.masks[rows].sum(axis=0)
        if counter := self.counters[seat]:
            counter.count(self, rows)
        return actions
