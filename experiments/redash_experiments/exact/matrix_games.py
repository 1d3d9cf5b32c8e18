"""Equilibria of zero-sum matrix games, many at a time. The row player wants the most."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TIE = 1e-12  # payoffs this close are equal, but for rounding
PER_PROGRAM = 256  # a linear program has a fixed cost of about 2 ms, so each takes many games


def equilibria(games: Floats) -> tuple[Floats, Floats]:
    """For a stack of matrices of one shape, the row player's mixes and the column player's."""
    floors, ceilings = games.min(axis=2), games.max(axis=1)
    least, most = floors.max(axis=1, keepdims=True), ceilings.min(axis=1, keepdims=True)
    rows, columns = shares(floors >= least - TIE), shares(ceilings <= most + TIE)
    mixed = np.flatnonzero(most - least > TIE)  # the rest have a saddle point
    if games.shape[1:] == (2, 2):
        # Each side mixes so that the other's choice makes no difference.
        rows[mixed] = shares(abs(np.diff(games[mixed], axis=2)[:, ::-1, 0]))
        columns[mixed] = shares(abs(np.diff(games[mixed], axis=1)[:, 0, ::-1]))
        return rows, columns
    for first in range(0, len(mixed), PER_PROGRAM):
        some = mixed[first : first + PER_PROGRAM]
        rows[some], columns[some] = by_linear_program(games[some])
    return rows, columns


def shares(weights: NDArray[np.bool_] | Floats) -> Floats:
    return weights / weights.sum(axis=1, keepdims=True, dtype=np.float64)


def by_linear_program(games: Floats) -> tuple[Floats, Floats]:
    """With payoffs moved to between 1 and 2, the column player's mix is the largest `y` for which
    `game @ y <= 1`, in proportion. The row player's is the dual solution."""
    from scipy.optimize import linprog  # slow to import, and often not needed
    from scipy.sparse import bsr_array

    low, high = games.min(axis=(1, 2), keepdims=True), games.max(axis=(1, 2), keepdims=True)
    count = len(games)
    blocks = 1 + (games - low) / (high - low)
    diagonal: Any = bsr_array((blocks, np.arange(count), np.arange(count + 1)))
    height, width = diagonal.shape
    options: Any = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    result: Any = linprog(-np.ones(width), diagonal, np.ones(height), options=options)
    if not result.success:
        raise ArithmeticError(f"a matrix game was not solved: {result.message}")
    rows, columns = (-result.ineqlin.marginals).reshape(count, -1), result.x.reshape(count, -1)
    return shares(np.maximum(rows, 0)), shares(np.maximum(columns, 0))
