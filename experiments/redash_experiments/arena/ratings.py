"""Rankings from a table of scores. `scores[i, j]` is what entrant i scores against entrant j."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]

TINY = 1e-7


def bradley_terry(scores: Table, fights: Table) -> NDArray[np.float64]:
    """Ratings on the Elo scale, averaging 0."""
    # One imaginary draw a match keeps the rating of a policy that never loses finite.
    points = np.where(fights > 0, scores * fights + 0.5, 0)
    strength = np.ones(len(points))
    for _ in range(1000):  # Newman's iteration (2023), which converges quickly on lopsided tables
        before = strength.copy()
        for one in range(len(points)):
            together = strength[one] + strength
            won, lost = points[one] * strength / together, points[:, one] / together
            strength[one] = won.sum() / lost.sum()
        if np.abs(strength / before - 1).max() < 1e-12:
            break
    elo = 400 * np.log10(strength)
    return elo - elo.mean()


def nash_mix(scores: Table) -> NDArray[np.float64]:
    """The mix of entrants that none beats; of several, the most even (Balduzzi et al., 2018).

    Entrants with the same results count as one and share its weight, so copies change nothing.
    """
    _, firsts, kinds, copies = np.unique(
        scores.round(12), return_index=True, return_inverse=True, return_counts=True, axis=0
    )
    return (equilibrium(scores[np.ix_(firsts, firsts)] - 0.5) / copies)[kinds]


def equilibrium(edges: Table) -> NDArray[np.float64]:
    count = len(edges)
    champions = (edges + np.eye(count) > 0).all(axis=1)
    if champions.any():  # the usual case, which needs no wait for SciPy to load
        return champions.astype(float)
    from scipy.optimize import linprog, minimize
    from scipy.special import logsumexp, softmax

    edges = edges / np.maximum(np.abs(edges).max(axis=1, keepdims=True), TINY)
    zeros, ones = np.zeros(count), np.ones((1, count))
    # For each entrant, the equilibrium that has the most of it.
    mixes = np.array([linprog(-row, edges, zeros, ones, [1]).x for row in np.eye(count)])
    used = mixes.diagonal() > TINY
    mix = np.where(used, mixes.mean(axis=0), 0)
    if np.ptp(mixes, axis=0).max() > TINY:  # maximise entropy, through the dual

        def dual(prices: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            logits = -prices @ edges[:, used]
            return float(logsumexp(logits)), -edges[:, used] @ softmax(logits)

        bounds = [(0, None)] * count
        best = minimize(dual, zeros, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-15)
        mix[used] = softmax(-best.x @ edges[:, used])
    return mix / mix.sum()


def cycles(beats: NDArray[np.bool_]) -> list[Sequence[int]]:
    """Rings in which each beats the next: the shortest through each entrant that is in any."""
    found: list[Sequence[int]] = []
    for start in range(len(beats)):
        if any(start in ring for ring in found):
            continue
        paths, reached = deque([[start]]), {start}
        while paths:
            path = paths.popleft()
            if beats[path[-1], start]:
                found.append(path)
                break
            onward = [n for n in np.flatnonzero(beats[path[-1]]).tolist() if n not in reached]
            reached.update(onward)
            paths += ([*path, n] for n in onward)
    return found
