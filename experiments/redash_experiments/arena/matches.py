"""A match between two policies: paired fights, cut into jobs and added up again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_agents import load_policy
from redash_env.batch import Batch, check_seed
from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Data
from redash_env.errors import RedashError
from redash_env.policies.base import Policy
from redash_env.policies.custom import is_users_python
from redash_env.policies.loading import PolicyLike
from redash_env.policies.npc import Npc
from redash_env.policies.search import Search
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_env.tactics.cards import Card
from redash_experiments.arena.blame import BlamingBatch, Bout
from redash_experiments.arena.intervals import Interval, interval
from redash_experiments.arena.usage import WatchedBatch, added
from redash_experiments.jobs import Runner
from redash_experiments.tolls import FIGHTS, Toll, tally

MAX_FIGHTS = 100_000_000
CHUNK = 4096  # the most fights in one batch
CHUNK_BYTES = 1 << 23  # and the most that their observations may take
WATCHED = 1024  # the fights of a match in which a round robin counts each choice
MAX_JOBS = 2048  # of one match
PAIR_SCORES = np.linspace(0, 1, 5)


@dataclass(frozen=True)
class Lengths:
    """In rounds."""

    mean: float = 0
    median: int = 0
    longest: int = 0


@dataclass(frozen=True)
class Match:
    """Counted for `a`. A draw scores a half, and `interval` holds the score with 95% confidence."""

    a: str
    b: str
    wins: int
    draws: int
    losses: int
    score: float
    interval: Interval
    sides: tuple[Toll, ...] = ()  # for each seating, `a`'s team and then `b`'s
    teams: tuple[Toll, ...] = ()  # whoever played them
    scenario: str = ""
    rounds: Lengths = Lengths()
    # Its `quickest_win`, `quickest_loss` and `longest` fight, where there is one.
    examples: dict[str, Bout] = field(default_factory=dict, hash=False)

    @property
    def fights(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class Pairing:
    """Who meets whom, where and on which dice. `team` is the first player's, or NONE for both."""

    scenario: Scenario
    players: tuple[Policy, Policy]
    seed: int
    team: int

    @classmethod
    def of(
        cls, scenario: ScenarioLike, a: PolicyLike, b: PolicyLike, seed: int, side: str | None
    ) -> "Pairing":
        setting = load_scenario(scenario)
        players = load_policy(a, setting), load_policy(b, setting)
        return cls(setting, players, check_seed(seed), setting.team(side))

    @property
    def seatings(self) -> int:
        return 2 if self.team == NONE else 1

    @property
    def chunk(self) -> int:
        return 2 * max(1, min(CHUNK, CHUNK_BYTES // self.scenario.layout.low.nbytes) // 2)

    def stretches(self, first: int, end: int) -> list[Data]:
        """Jobs of up to about a second. They depend on the players, and never on the workers."""
        size = self.chunk * (8 if all(isinstance(each, Card) for each in self.players) else 1)
        size = 8 if any(map(is_slow, self.players)) else size
        size *= 1 + (end - first) // (size * MAX_JOBS)
        edges = sorted({*range(first, end, size), end, min(max(first, WATCHED), end)})
        return [{"pairing": self, "first": low, "end": high} for low, high in pairwise(edges)]

    def seats(self, first: int, end: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The number of each fight, and the first player's team in it."""
        numbers, seats = np.divmod(np.arange(first, end), self.seatings)
        return numbers, seats if self.team == NONE else seats + self.team

    def batches(self, first: int, end: int, kind: type[Batch] = BlamingBatch) -> Iterator[Any]:
        for low in range(first, end, self.chunk):
            seats = self.seats(low, min(low + self.chunk, end))
            yield play_out(self.scenario, self.players, self.seed, *seats, kind)

    def scores(self, batch: Batch) -> NDArray[np.int64]:
        """The first player's score in each sample, as an index of `PAIR_SCORES`."""
        points = (payoffs(batch) + 1).reshape(-1, self.seatings)
        return points.sum(axis=1) * 2 // self.seatings


def is_slow(policy: Policy) -> bool:
    return isinstance(policy, Search)


def play_match(
    scenario: ScenarioLike,
    a: PolicyLike,
    b: PolicyLike,
    fights: int = 20_000,
    seed: int = 0,
    side: str | None = None,
    workers: int | None = 1,
) -> Match:
    """Fights come in pairs with the same dice and the seats swapped, unless `side` pins `a`.

    An odd number is rounded up to whole pairs. The result does not depend on `workers`, and so a
    user's Python, which may keep state between calls, gets only one. None is every core.
    """
    pairing = Pairing.of(scenario, a, b, seed, side)
    runner = Runner(1 if any(map(is_users_python, pairing.players)) else workers)
    return play_matches([pairing], [fights], runner)[0][0]


def watch_match(
    scenario: Scenario, a: Policy, b: Policy, fights: int, seed: int, side: str | None
) -> tuple[Match, dict[str, NDArray[Any]]]:
    """A match, and how many times a fight each action was "legal" for `a` and "chosen" by it."""
    pairing = Pairing.of(scenario, a, b, seed, side)
    ((match, batches),) = play_matches([pairing], [fights], Runner(1), watched=MAX_FIGHTS)
    counts = added([own for own, _ in batches])
    return match, {key: counts[key] / match.fights for key in counts}


def play_matches(
    pairings: Sequence[Pairing], fights: Sequence[int], runner: Runner, watched: int = 0
) -> list[tuple[Match, list[list[Data]]]]:
    """Each match, and counts of its two players' choices in each batch of its first fights."""
    plans = []
    for pairing, count in zip(pairings, fights, strict=True):
        check_fights(count)
        jobs = pairing.stretches(0, count + count % pairing.seatings)
        plans.append([job | {"watch": job["end"] <= watched} for job in jobs])
    results = iter(run_stretches(runner, play_stretch, [job for jobs in plans for job in jobs]))
    played = []
    for pairing, jobs in zip(pairings, plans, strict=True):
        parts = [part for result in islice(results, len(jobs)) for part in result]
        played.append((add_up(pairing, parts), [part["uses"] for part in parts if "uses" in part]))
    return played


def check_fights(fights: int) -> None:
    if not isinstance(fights, int | np.integer) or not 1 <= fights <= MAX_FIGHTS:
        raise RedashError(f"a match has 1 to {MAX_FIGHTS:,} fights, not {fights!r}")


def run_stretches(runner: Runner, function: Callable[..., Any], jobs: list[Data]) -> list[Any]:
    players = [player for job in jobs for player in job["pairing"].players]
    # Users' Python may not survive being sent to another process, so it goes only if asked.
    if runner.workers is None and any(map(is_users_python, players)):
        runner = replace(runner, workers=1)
    if runner.ray is None and runner.workers != 1:
        for scenario in {player.scenario for player in players}:
            Batch(scenario, 1)  # compiles its rules once, where each worker would
    unlocked = all(isinstance(player, Card | Npc) for player in players)
    return runner.map(function, jobs, "Fighting", threads=unlocked)


def play_stretch(pairing: Pairing, first: int, end: int, watch: bool) -> list[Data]:
    """A job. It gives sums for each batch."""
    parts = []
    for batch in pairing.batches(first, end, WatchedBatch if watch else BlamingBatch):
        results, rounds = payoffs(batch), batch.states["round"]
        rankings = {
            "quickest_win": (results == 1, rounds),
            "quickest_loss": (results == -1, rounds),
            "longest": (np.ones(len(rounds), bool), -rounds),
        }
        examples = {}
        for name, (eligible, rank) in rankings.items():
            if eligible.any():
                row = np.flatnonzero(eligible)[rank[eligible].argmin()]
                examples[name] = rank[row], batch.slots["number"][row], batch.slots["side"][row]
        part = {
            "results": np.bincount(1 - results, minlength=3),
            "samples": np.bincount(pairing.scores(batch), minlength=len(PAIR_SCORES)),
            "rounds": np.bincount(rounds),
            "tally": tally(batch),
            "examples": examples,
        }
        parts.append(part | ({"uses": batch.counts} if watch else {}))
    return parts


def add_up(pairing: Pairing, parts: list[Data]) -> Match:
    results, samples, sums = (
        np.sum([part[key] for part in parts], axis=0) for key in ("results", "samples", "tally")
    )
    wins, draws, losses = results.tolist()
    scenario, (a, b) = pairing.scenario, (player.name for player in pairing.players)
    teams = scenario.team_names
    sides = tuple(
        Toll.of(seated[own ^ seat], teams[own ^ seat], name)
        for own, seated in enumerate(sums)
        for seat, name in enumerate((a, b))
        if seated[own, FIGHTS]
    )
    examples = {}
    for name in "quickest_win", "quickest_loss", "longest":
        if found := [part["examples"][name] for part in parts if name in part["examples"]]:
            _, number, team = min(found)
            examples[name] = Bout(scenario.name, a, b, pairing.seed, number, teams[team])
    return Match(
        *(a, b, wins, draws, losses),
        score=(wins + draws / 2) / (wins + draws + losses),
        interval=interval(PAIR_SCORES, samples),
        sides=sides,
        teams=tuple(map(Toll.of, sums.sum(axis=0), teams)),
        scenario=scenario.name,
        rounds=lengths([part["rounds"] for part in parts]),
        examples=examples,
    )


def lengths(histograms: list[list[int]]) -> Lengths:
    counts = np.zeros(max(map(len, histograms)), np.int64)
    for each in histograms:
        counts[: len(each)] += each
    mean = float(np.average(np.arange(len(counts)), weights=counts))
    return Lengths(mean, int(np.searchsorted(counts.cumsum(), counts.sum() / 2)), len(counts) - 1)


def play_out(
    scenario: Scenario,
    players: Sequence[Policy],
    seed: int,
    numbers: NDArray[np.int64],
    teams: NDArray[np.int64],
    kind: type[Batch] = Batch,
) -> Batch:
    """Each numbered fight at its end, with the first player in the given team."""
    batch = kind(scenario, len(numbers), players, teams)
    batch.seed(seed, numbers)
    batch.start()
    return batch


def payoffs(batch: Batch) -> NDArray[np.int8]:
    """The first player's result in each fight."""
    return np.where(batch.slots["side"] == 0, batch.payoff, -batch.payoff)
