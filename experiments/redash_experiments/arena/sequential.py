"""Is a new policy better than an old one? A test that stops as soon as it knows."""

from dataclasses import dataclass
from itertools import islice
from math import log

import numpy as np
from numpy.typing import NDArray

from redash_agents import load_policy
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike
from redash_env.scenario import ScenarioLike, load_scenario
from redash_experiments.arena.matches import (
    PAIR_SCORES,
    Pairing,
    check_fights,
    is_slow,
    run_stretches,
)
from redash_experiments.jobs import Runner

MOST_AT_ONCE = 1 << 20  # fights between two looks at the evidence


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    against: str | None
    # The test tells a gain of at most `low` from one of at least `high`.
    low: float
    high: float
    error: float  # the most often that it errs, either way
    passed: bool | None  # None if the fights ran out first
    fights: int  # that the answer rests on
    gain: float  # as observed; stopping on the evidence exaggerates it


def evidence(samples: NDArray[np.float64], mean: float, edge: float) -> NDArray[np.float64]:
    """After each score from 0 to 1, the log of the winnings from betting that they beat `mean`.

    Each stake depends on earlier scores only. So if they do not beat it, the chance of ever
    multiplying the bank by k is at most 1/k, whatever their distribution (Ville's inequality).
    The stake is the one that grows fastest for a lead of `edge`, or for the lead seen so far.
    """
    leads, seen = samples - mean, np.arange(1, len(samples) + 1)
    # Before each sample, with an imaginary coin flip to start from.
    lead = (leads.cumsum() - leads) / seen
    square = ((leads**2).cumsum() - leads**2 + 0.25) / seen
    stakes = np.maximum(edge, lead - np.sqrt(square / seen)) / square
    return np.log1p(np.minimum(stakes, 0.75 / mean) * leads).cumsum()


def decide(
    samples: NDArray[np.float64], low: float, high: float, error: float
) -> tuple[bool | None, int]:
    """Whether the samples' mean is `high` rather than `low`, and how many it took to tell."""
    above = evidence(samples, low, high - low) >= -log(error)
    below = evidence(1 - samples, 1 - high, high - low) >= -log(error)
    if not (above | below).any():
        return None, len(samples)
    first = int((above | below).argmax())
    return bool(above[first]), first + 1


def compare(
    scenario: ScenarioLike,
    old: PolicyLike,
    new: PolicyLike,
    against: PolicyLike | None = None,
    margin: float = 0.02,
    error: float = 0.05,
    no_worse: bool = False,
    max_fights: int = 1_000_000,
    seed: int = 0,
    side: str | None = None,
    runner: Runner | None = None,
) -> Comparison:
    """Tell "no better" from "better by `margin`"; or with `no_worse`, "worse by it" from "as good".

    The gain is `new`'s score against `old`, less a half. With `against`, it is the difference of
    their scores against that opponent, on the same dice.
    """
    if not 0.001 <= margin <= 0.4:
        raise RedashError(f"the margin is a share from 0.001 to 0.4, such as 0.02, not {margin}")
    if not 1e-9 <= error < 0.5:
        raise RedashError(f"the error rate is from 1e-9 to under 0.5, such as 0.05, not {error}")
    if side is not None and against is None:
        raise RedashError("to compare two policies in one team, name the opponent with --against")
    check_fights(max_fights)
    setting = load_scenario(scenario)
    before, after = load_policy(old, setting), load_policy(new, setting)
    rival = None if against is None else load_policy(against, setting)
    meetings = [(after, rival), (before, rival)] if rival else [(after, before)]
    pairings = [Pairing.of(setting, *meeting, seed, side) for meeting in meetings]
    seatings, scale = pairings[0].seatings, len(pairings)  # a gain is `scale` times a sample's lead
    low, high = (-margin, 0.0) if no_worse else (0.0, margin)

    least = 8 if any(is_slow(player) for each in pairings for player in each.players) else 256
    most = max(1, max_fights // (seatings * scale))
    samples, passed, used = np.zeros(0), None, 0
    while passed is None and used < most:
        end = min(most, used + min(max(least, used // 2), MOST_AT_ONCE))
        plans = [each.stretches(used * seatings, end * seatings) for each in pairings]
        jobs = [job for plan in plans for job in plan]
        results = iter(run_stretches(runner or Runner(), score_stretch, jobs))
        scores = [
            PAIR_SCORES[np.frombuffer(b"".join(islice(results, len(plan))), np.uint8)]
            for plan in plans
        ]
        samples = np.append(samples, (1 + scores[0] - scores[1]) / 2 if rival else scores[0])
        passed, used = decide(samples, 0.5 + low / scale, 0.5 + high / scale, error)
    gain = scale * (float(samples[:used].mean()) - 0.5)
    names = before.name, after.name, rival.name if rival else None
    return Comparison(*names, low, high, error, passed, used * seatings * scale, gain)


def score_stretch(pairing: Pairing, first: int, end: int) -> bytes:
    """A job. It gives a byte for each sample."""
    scores = [pairing.scores(batch) for batch in pairing.batches(first, end)]
    return np.concatenate(scores).astype(np.uint8).tobytes()
