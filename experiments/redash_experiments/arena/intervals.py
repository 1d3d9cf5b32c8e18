"""95% intervals for scores."""

from collections.abc import Sequence
from math import hypot
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import ArrayLike

Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


def span(ends: Interval) -> str:
    return "{:.1%} to {:.1%}".format(*ends)


def interval(samples: ArrayLike, counts: ArrayLike | None = None) -> Interval:
    """Wilson's interval for the mean of independent scores from 0 to 1, each seen `counts` times.

    Pairs and draws vary less than coin flips, so the sample is counted as the number of flips
    that would be as precise. One imaginary flip is added to the variance, so that a run of equal
    scores never claims certainty.
    """
    scores = np.asarray(samples, float)
    weights = np.ones(len(scores)) if counts is None else np.asarray(counts, float)
    count, mean = float(weights.sum()), float(np.average(scores, weights=weights))
    flip = mean * (1 - mean)
    variance = (float((weights * (scores - mean) ** 2).sum()) + flip) / (count + 1)
    flips = count * flip / variance if variance else count
    centre = (mean + Z**2 / (2 * flips)) / (1 + Z**2 / flips)
    spread = Z * (flip / flips + Z**2 / (4 * flips**2)) ** 0.5 / (1 + Z**2 / flips)
    return max(0.0, min(mean, centre - spread)), min(1.0, max(mean, centre + spread))


def average(scores: Sequence[float], intervals: Sequence[Interval]) -> tuple[float, Interval]:
    """The mean of independent scores. Their distances to each end add in quadrature."""
    mean, ends = fmean(scores), list(zip(scores, intervals, strict=True))
    below = hypot(*(score - low for score, (low, _) in ends)) / len(scores)
    above = hypot(*(high - score for score, (_, high) in ends)) / len(scores)
    return mean, (max(0.0, mean - below), min(1.0, mean + above))
