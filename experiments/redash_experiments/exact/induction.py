"""Backward induction on a game of two teams, given as arrays. It knows no ruleset.

A *node* is a decision and an *edge* is one of its choices. A *strategy* is a chance for each edge.
Values are the first team's score: 1 for a win, a half for a draw.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from redash_env.engine.records import NONE
from redash_env.policies.solution import spans
from redash_experiments.exact import UnsolvableError
from redash_experiments.exact.matrix_games import TIE, Floats, equilibria

Indices = NDArray[np.int64]

ENDINGS = (0.0, 0.5, 1.0)  # the values of the columns of `Game.chances` that follow the nodes


class Secrets(NamedTuple):
    """Matrix games of one shape. One side picks an edge unseen, and the other answers blind."""

    hidden: Indices  # for each game, the secret edges
    answers: Indices  # for each game and secret edge, the edges of the node that it leads to


class Level(NamedTuple):
    """Nodes that lead only to later levels."""

    nodes: Indices
    edges: Indices
    starts: Indices  # of each node's run of `edges`
    owners: Indices  # each edge's place in `nodes`
    chances: csr_array
    secrets: list[Secrets]  # those whose answers are given here


@dataclass(frozen=True, eq=False)
class Game:
    teams: Indices  # who decides at each node
    # For a blind node, the node of the secret choice that led to it; otherwise NONE. Blind nodes
    # with one origin cannot be told apart by the team that decides there.
    origins: Indices
    owners: Indices  # each edge's node, in ascending order
    actions: Indices  # each edge's action
    chances: csr_array  # from each edge, to each node and then to each of the `ENDINGS`
    opening: Floats  # likewise, from the start

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.owners, minlength=len(self.teams))

    @cached_property
    def starts(self) -> Indices:
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def parents(self) -> Indices:
        """For a blind node, the edge that leads to it, if any does; otherwise NONE."""
        blind = np.append(self.origins != NONE, [False] * len(ENDINGS))
        entries = np.flatnonzero(blind[self.chances.indices])
        edges = self.chances.indptr.searchsorted(entries, "right") - 1
        nodes, parents = self.chances.indices[entries], np.full(len(self.teams), NONE)
        parents[nodes] = edges
        require(
            (self.owners[edges] == self.origins[nodes]) & (self.chances.data[entries] == 1),
            "making a secret choice must roll no dice, and `rewind` must undo it",
        )
        require(parents[nodes] == edges, "each secret choice must lead to its own position")
        return parents

    @cached_property
    def levels(self) -> list[Level]:
        """From the start of the fight to its end. A node comes after all that lead to it."""
        size, levels = len(self.teams), []
        awaited = np.bincount(self.chances.indices, minlength=len(self.opening))
        nodes = np.flatnonzero(awaited[:size] == 0)
        while len(nodes):
            counts = self.counts[nodes]
            edges, owners = spans(self.starts[nodes], counts), np.arange(len(nodes)).repeat(counts)
            chances, starts = self.chances[edges], np.cumsum(counts) - counts
            levels.append(Level(nodes, edges, starts, owners, chances, self.secrets(nodes)))
            np.subtract.at(awaited, chances.indices, 1)
            nodes = np.unique(chances.indices[awaited[chances.indices] == 0])
            nodes = nodes[nodes < size]
        require(awaited == 0, "a position must never come round again")
        return levels

    def secrets(self, nodes: Indices) -> list[Secrets]:
        """Each blind node has one parent, so those of one origin are on one level."""
        blind = nodes[self.parents[nodes] != NONE]
        blind = blind[np.argsort(self.parents[blind])]
        _, firsts, heights = np.unique(self.origins[blind], return_index=True, return_counts=True)
        widths, found = self.counts[blind[firsts]], []
        for height, width in set(zip(heights.tolist(), widths.tolist(), strict=True)):
            games = blind[firsts[(heights == height) & (widths == width), None] + np.arange(height)]
            require(self.counts[games] == width, "a mask must not give a secret choice away")
            answers = self.starts[games][:, :, None] + np.arange(width)
            actions, rivals = self.actions[answers], 1 - self.teams[self.origins[games]]
            require(actions == actions[:, :1], "a mask must not give a secret choice away")
            require(self.teams[games] == rivals, "a secret choice must be answered by the foe")
            found.append(Secrets(self.parents[games], answers))
        return found

    def only(self, kept: NDArray[np.bool_]) -> "Game":
        """The game with just these edges. Every node must keep one."""
        edges = np.flatnonzero(kept)
        owners, actions, chances = self.owners[edges], self.actions[edges], self.chances[edges]
        return replace(self, owners=owners, actions=actions, chances=chances)


def require(holds: Any, what: str) -> None:
    if not np.all(holds):
        raise UnsolvableError(f"these rules cannot be solved: {what}")


def induce(game: Game, fixed: Floats | None = None, team: int = NONE) -> Floats:
    """An equilibrium or, given a `fixed` strategy for the other team, `team`'s best response.

    Choices that are equally good are equally likely.
    """
    values = np.append(np.zeros(len(game.teams)), ENDINGS)
    signs = 1.0 - 2 * game.teams[game.owners]
    strategy, gains = np.zeros(len(signs)), np.zeros(len(signs))
    # What a secret edge is worth as part of its equilibrium mix, and its share of that mix.
    worths, mixes = np.full(len(signs), np.nan), np.ones(len(signs))
    for level in reversed(game.levels):
        edges, scores = level.edges, level.chances @ values
        gains[edges] = np.where(np.isnan(worths[edges]), scores * signs[edges], worths[edges])
        for hidden, answers in level.secrets:
            if fixed is None:
                payoffs = -gains[answers]
                mixes[hidden], replies = equilibria(payoffs)
                worths[hidden] = np.einsum("gr,grc,gc->g", mixes[hidden], payoffs, replies)[:, None]
                gains[answers], mixes[answers] = 0, replies[:, None]
            else:  # one answer must serve for every secret choice, weighted by its chance
                gains[answers] = np.einsum("gr,grc->gc", fixed[hidden], gains[answers])[:, None]
        best = np.maximum.reduceat(gains[edges], level.starts)[level.owners]
        weights = (gains[edges] >= best - TIE) * mixes[edges]
        weights /= np.add.reduceat(weights, level.starts)[level.owners]
        if fixed is not None:
            weights = np.where(signs[edges] == 1 - 2 * team, weights, fixed[edges])
        strategy[edges] = weights
        values[level.nodes] = np.add.reduceat(weights * scores, level.starts)
    return strategy


def follow(game: Game, strategy: Floats) -> tuple[Floats, Floats]:
    """The chance that a fight takes each edge, and that it comes to each of the `ENDINGS`."""
    reach, taken = game.opening.copy(), np.zeros(len(strategy))
    for level in game.levels:
        flow = taken[level.edges] = reach[level.nodes][level.owners] * strategy[level.edges]
        chances = level.chances
        np.add.at(reach, chances.indices, flow.repeat(np.diff(chances.indptr)) * chances.data)
    return taken, reach[-len(ENDINGS) :]
