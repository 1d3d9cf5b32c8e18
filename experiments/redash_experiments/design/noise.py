"""Intervals for figures that each come from only a few training runs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

BORROWED = 4  # the degrees of freedom that a figure takes from the rest of its table


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def within_noise(self) -> bool:
        return self.low <= 0 <= self.high


def estimates(samples: ArrayLike, fights: float) -> list[Estimate]:
    """A mean and 95% interval for each row, from one score for each run.

    Two or three runs say little about their own spread, so each row's variance is blended with the
    other rows' (Smyth's moderated t). It is never put below that of `fights` coin flips.
    """
    table = np.asarray(samples, float)
    rows, runs = table.shape
    own = table.var(axis=1, ddof=1)
    others = (own.sum() - own) / max(rows - 1, 1)
    borrowed = min(BORROWED, (rows - 1) * (runs - 1))
    freedom = borrowed + runs - 1
    variance = np.maximum((borrowed * others + (runs - 1) * own) / freedom, 0.25 / fights)
    spreads = stdtrit(freedom, 0.975) * np.sqrt(variance / runs)
    pairs = zip(table.mean(axis=1).tolist(), spreads.tolist(), strict=True)
    return [Estimate(mean, mean - spread, mean + spread) for mean, spread in pairs]
