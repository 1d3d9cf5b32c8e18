"""Matches between policies: paired fights, scores with intervals, and ratings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch, check_seed
from redash_env.engine.records import NONE
from redash_env.errors import RedashError
from redash_env.policies.base import Policy
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.policies.npc import Npc
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_env.tactics.cards import Card
from redash_experiments.tolls import FIGHTS, Toll, tally

MAX_FIGHTS = 100_000_000
CHUNK = 4096  # the most fights in one batch
CHUNK_BYTES = 1 << 23  # and the most that their observations may take
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Match:
    """Counted for `a`. A draw scores a half, and `interval` holds the score with 95% confidence."""

    a: str
    b: str
    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float]
    sides: tuple[Toll, ...] = ()  # for each seating, `a`'s team and then `b`'s
    teams: tuple[Toll, ...] = ()  # whoever played them


def play_match(
    scenario: ScenarioLike,
    a: PolicyLike,
    b: PolicyLike,
    fights: int = 20_000,
    seed: int = 0,
    side: str | None = None,
    workers: int = 1,
) -> Match:
    """Fights come in pairs with the same dice and the seats swapped, unless `side` pins `a`.

    An odd number is rounded up to whole pairs. The result does not depend on `workers`.
    """
    if not 1 <= fights <= MAX_FIGHTS:
        raise RedashError(f"a match has 1 to {MAX_FIGHTS:,} fights, not {fights}")
    setting = load_scenario(scenario)
    players = load_policy(a, setting), load_policy(b, setting)
    team, seed = setting.team(side), check_seed(seed)
    seatings = 2 if team == NONE else 1
    fights += fights % seatings

    chunk = min(CHUNK, CHUNK_BYTES // setting.layout.low.nbytes)

    def play_chunk(first: int) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
        numbers, seats = np.divmod(np.arange(first, min(first + chunk, fights)), seatings)
        batch = play_out(setting, players, seed, numbers, seats if team == NONE else seats + team)
        return payoffs(batch), tally(batch)

    # The kernel releases the interpreter's lock. Users' own policies may keep state between
    # calls, as SB3's do, so threads must not share them.
    threaded = workers > 1 and all(isinstance(player, Card | Npc) for player in players)
    with ThreadPoolExecutor(workers) as pool:
        run = pool.map if threaded else map
        parts, tallies = zip(*run(play_chunk, range(0, fights, chunk)), strict=True)
    results, sums = np.concatenate(parts), np.sum(tallies, axis=0)
    wins, draws, losses = (int(np.count_nonzero(results == result)) for result in (1, 0, -1))
    samples = (results.reshape(-1, seatings).mean(axis=1) + 1) / 2
    score = (wins + draws / 2) / fights
    names, teams = [player.name for player in players], setting.team_names
    sides = tuple(
        Toll.of(seated[own ^ seat], teams[own ^ seat], name)
        for own, seated in enumerate(sums)
        for seat, name in enumerate(names)
        if seated[own, FIGHTS]
    )
    pooled = tuple(map(Toll.of, sums.sum(axis=0), teams))
    return Match(names[0], names[1], wins, draws, losses, score, interval(samples), sides, pooled)


def play_out(
    scenario: Scenario,
    players: Sequence[Policy],
    seed: int,
    numbers: NDArray[np.int64],
    teams: NDArray[np.int64],
) -> Batch:
    """Each numbered fight at its end, with the first player in the given team."""
    batch = Batch(scenario, len(numbers), players, teams)
    batch.seed(seed, numbers)
    batch.start()
    return batch


def payoffs(batch: Batch) -> NDArray[np.int8]:
    """The first player's result in each fight."""
    return np.where(batch.slots["side"] == 0, batch.payoff, -batch.payoff)


def interval(samples: NDArray[np.float64]) -> tuple[float, float]:
    """Wilson's interval for the mean of independent scores from 0 to 1.

    Pairs and draws vary less than coin flips, so the sample is counted as the number of flips
    that would be as precise. One imaginary flip is added to the variance, so that a run of equal
    scores never claims certainty.
    """
    count, mean = len(samples), float(samples.mean())
    flip = mean * (1 - mean)
    variance = (float(samples.var()) * count + flip) / (count + 1)
    flips = count * flip / variance if variance else count
    centre = (mean + Z**2 / (2 * flips)) / (1 + Z**2 / flips)
    spread = Z * (flip / flips + Z**2 / (4 * flips**2)) ** 0.5 / (1 + Z**2 / flips)
    return max(0.0, min(mean, centre - spread)), min(1.0, max(mean, centre + spread))


def round_robin(
    scenario: ScenarioLike,
    entrants: Sequence[PolicyLike],
    fights: int = 20_000,
    seed: int = 0,
    side: str | None = None,
    workers: int = 1,
) -> list[Match]:
    """Every pairing, the earlier entrant as `a`. With `side`, only the first entrant's."""
    setting = load_scenario(scenario)
    policies = [load_policy(entrant, setting) for entrant in entrants]
    if len(policies) < 2:
        raise RedashError("the arena needs at least two policies")
    pairings = list(combinations(policies, 2))[: len(policies) - 1 if side else None]
    return [play_match(setting, a, b, fights, seed, side, workers) for a, b in pairings]


def ratings(matches: Sequence[Match]) -> dict[str, float]:
    """Bradley-Terry ratings on the Elo scale, averaging 0, best first."""
    names = list(dict.fromkeys(name for match in matches for name in (match.a, match.b)))
    points = np.zeros((len(names), len(names)))
    for match in matches:
        a, b = names.index(match.a), names.index(match.b)
        # One imaginary draw keeps the rating of a policy that never loses finite.
        points[a, b] += match.wins + (match.draws + 1) / 2
        points[b, a] += match.losses + (match.draws + 1) / 2
    strength = np.ones(len(names))
    for _ in range(1000):  # Newman's iteration (2023), which converges quickly on lopsided tables
        for one in range(len(names)):
            together = strength[one] + strength
            won, lost = points[one] * strength / together, points[:, one] / together
            strength[one] = won.sum() / lost.sum()
    elo = 400 * np.log10(strength)
    return dict(sorted(zip(names, (elo - elo.mean()).tolist(), strict=True), key=lambda e: -e[1]))
