"""The frozen benchmark: fixed scenarios, opponents and seeds, and a checksum of their fights."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from redash_agents import load_policy
from redash_env.batch import Rows
from redash_env.documents import Document, plain
from redash_env.engine.records import Model, index_of
from redash_env.errors import RedashError
from redash_env.policies.base import Policy
from redash_env.policies.loading import PolicyLike
from redash_env.scenario import Scenario, load_scenario
from redash_env.storage import CONFIGS
from redash_experiments.arena.intervals import Interval
from redash_experiments.arena.matches import Pairing, is_slow, play_matches
from redash_experiments.arena.usage import SteppedBatch
from redash_experiments.jobs import Runner

FILE = CONFIGS / "suite.yaml"
PLACEHOLDER = "{scenario}"
# The fights of each pairing that a checksum covers: their endings, and their every decision.
CHECKED, TRACED, SEARCHED = 1000, 8, 2


@dataclass(frozen=True)
class Result:
    scenario: str
    policy: str
    opponent: str
    fights: int
    score: float
    interval: Interval


class TracedBatch(SteppedBatch):
    """Hashes what each policy is shown and what it chooses."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.digest = hashlib.sha256()

    def choose(self, policy: Policy, rows: Rows) -> Rows:
        actions = super().choose(policy, rows)
        seen = self.scenario.layout.integers(self.observations[rows])
        self.digest.update(portable(seen, self.masks[rows], actions))
        return actions


def portable(*arrays: Any) -> bytes:
    return b"".join(np.asarray(each).astype("<i8").tobytes() for each in arrays)


class Suite(Model):
    format: int
    version: int
    seed: int
    fights: int
    search_fights: int
    opponents: list[str]
    duel_opponents: list[str]
    training_opponent: str
    training_steps: int
    training_seeds: int
    checksums: dict[str, str]

    @classmethod
    def read(cls) -> "Suite":
        document = Document.read(FILE)
        with document.blame():
            return cls.check(document.data)

    def scenarios(self, only: Sequence[str] | None = None) -> list[Scenario]:
        names = [name.replace("_", "-") for name in self.checksums]
        chosen = {index_of("scenario of the suite", name, names) for name in only or names}
        return [load_scenario(names[place]) for place in sorted(chosen)]

    def frozen(self, scenario: Scenario) -> str:
        return self.checksums[plain(scenario.name)]

    def rivals(self, scenario: Scenario) -> list[str]:
        return self.opponents + ([] if scenario.has_teams else self.duel_opponents)

    def checksum(self, scenario: Scenario) -> str:
        """Of the suite's settings and of fights that use no network, so it is the same anywhere.

        `random` strays into every corner of the rules, and the last card plays as it should.
        """
        layout, settings = scenario.layout, self.model_dump(exclude={"checksums", "version"})
        digest = hashlib.sha256(repr([settings, layout.names, scenario.action_names]).encode())
        digest.update(portable(layout.centres, layout.scales))
        for player in self.opponents[0], self.opponents[-1]:
            for rival in self.rivals(scenario):
                pairing = Pairing.of(scenario, player, rival, self.seed, None)
                slow = is_slow(pairing.players[1])
                for batch in pairing.batches(0, SEARCHED if slow else TRACED, TracedBatch):
                    digest.update(batch.digest.digest())
                for batch in pairing.batches(0, 0 if slow else CHECKED):
                    life, fates = batch.census()
                    ends = batch.payoff, batch.states["round"], fates, np.rint(life * 10_000)
                    rolled = batch.slots["dice"]["position"] >> np.uint64(32)
                    digest.update(portable(np.column_stack([*ends, rolled])))
        return digest.hexdigest()[:12]

    def verify(self, scenarios: Sequence[Scenario]) -> None:
        if moved := [each.name for each in scenarios if self.checksum(each) != self.frozen(each)]:
            raise RedashError(
                f"this copy does not play version {self.version} of the suite: its fights differ "
                f"on {', '.join(moved)}. A rule, a scenario or an opponent has changed"
            )

    def play(self, policies: Sequence[Policy], runner: Runner) -> list[Result]:
        """Each policy against each opponent, on the scenario that it is loaded for."""
        pairings = [
            Pairing.of(policy.scenario, policy, rival, self.seed, None)
            for policy in policies
            for rival in self.rivals(policy.scenario)
        ]
        slow = [any(map(is_slow, each.players)) for each in pairings]
        fights = [self.search_fights if each else self.fights for each in slow]
        return [
            Result(match.scenario, match.a, match.b, match.fights, match.score, match.interval)
            for match, _ in play_matches(pairings, fights, runner)
        ]


def entries(source: PolicyLike, scenarios: Sequence[Scenario]) -> tuple[list[Policy], list[str]]:
    """A policy, loaded for each scenario that it can play; and why it cannot play the others."""
    loaded, errors = [], {}
    for scenario in scenarios:
        named = isinstance(source, str | os.PathLike) and PLACEHOLDER in str(source)
        try:
            own = str(source).replace(PLACEHOLDER, scenario.name) if named else source
            loaded.append(load_policy(own, scenario))
        except RedashError as error:
            errors[scenario.name] = error
    if not loaded:
        raise errors[scenarios[0].name]
    return loaded, [f"Left out on {name}: {error}" for name, error in errors.items()]
