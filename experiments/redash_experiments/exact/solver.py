"""The equilibrium of a small scenario, and the best response to any policy in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from redash_agents.restrictions import Restriction
from redash_env.engine.records import NONE
from redash_env.engine.scene import TEAMS
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.policies.solution import COLUMNS, Solution, as_seen, plans_by_sampling, spans
from redash_env.scenario import Scenario
from redash_experiments.exact.graph import Graph
from redash_experiments.exact.induction import ENDINGS, Game, follow, induce
from redash_experiments.exact.matrix_games import Floats
from redash_experiments.exact.outcomes import batch_of

CHUNK = 4096  # positions that a policy is asked about at once


@dataclass(frozen=True)
class Seat:
    """How one team fares, exactly."""

    team: str
    score: float  # a draw counts as a half
    wins: float
    draws: float
    losses: float
    uses: dict[str, float]  # how many times a fight it picks each action, when it has a choice


@dataclass(frozen=True, eq=False)
class Play:
    """A strategy for both teams. As a best response, each team's faces the policy in turn."""

    name: str
    graph: Graph
    game: Game
    strategy: Floats
    seats: tuple[Seat, ...]  # for each team, in the scenario's order

    @property
    def value(self) -> float:
        """The first team's score."""
        return self.seats[0].score

    @property
    def score(self) -> float:
        """The mean score over both seats."""
        return sum(seat.score for seat in self.seats) / TEAMS

    @property
    def uses(self) -> dict[str, float]:
        """Picks of each action in a fight, over both seats."""
        names = self.graph.scenario.action_names
        return {name: sum(seat.uses[name] for seat in self.seats) / TEAMS for name in names}

    @cached_property
    def policy(self) -> Solution:
        game, used = self.game, np.flatnonzero(self.strategy)
        counts = np.bincount(game.owners[used], minlength=len(game.teams))
        blind = game.origins != NONE
        keys = as_seen(np.where(blind, self.graph.keys[game.origins], self.graph.keys), blind)
        # Blind nodes of one origin share a key and a strategy, but for any that are out of reach.
        nodes = np.flatnonzero(self.graph.game.counts > 1)
        nodes = nodes[np.argsort(game.parents[nodes] == NONE, kind="stable")]
        keys, firsts = np.unique(keys[nodes], return_index=True)
        nodes = nodes[firsts]
        edges = used[spans((np.cumsum(counts) - counts)[nodes], counts[nodes])]
        columns = keys, counts[nodes], game.actions[edges], self.strategy[edges]
        table = {
            name: each.astype(COLUMNS[name]) for name, each in zip(COLUMNS, columns, strict=True)
        }
        return Solution(self.name, self.graph.scenario, table)


def solve(graph: Graph, forbidden: Mapping[str | int, Collection[str]] | None = None) -> Play:
    """The equilibrium. `forbidden` gives a team, by name or number, actions or groups that it may
    not use. A decision left with no choice keeps its harmless default."""
    game = graph.game.only(permitted(graph, forbidden)) if forbidden else graph.game
    strategy = induce(game)
    played = follow(game, strategy)
    seats = tuple(seat_of(graph.scenario, game, team, *played) for team in range(TEAMS))
    return Play("solution", graph, game, strategy, seats)


def best_response(graph: Graph, source: PolicyLike) -> Play:
    """The most that can be scored against a policy from each seat, and the play that does it."""
    policy, game = load_policy(source, graph.scenario), graph.game
    fixed = strategy_of(graph, policy)
    replies = [induce(game, fixed, team) for team in range(TEAMS)]
    seats = tuple(
        seat_of(graph.scenario, game, team, *follow(game, reply))
        for team, reply in enumerate(replies)
    )
    strategy = np.where(game.teams[game.owners] == 0, *replies)
    return Play(f"best response to {policy.name}", graph, game, strategy, seats)


def exact_match(graph: Graph, a: PolicyLike, b: PolicyLike) -> tuple[Seat, ...]:
    """How `a` fares against `b` from each seat."""
    game, own, other = graph.game, strategy_of(graph, a), strategy_of(graph, b)
    teams = game.teams[game.owners]
    return tuple(
        seat_of(graph.scenario, game, team, *follow(game, np.where(teams == team, own, other)))
        for team in range(TEAMS)
    )


def strategy_of(graph: Graph, source: PolicyLike) -> Floats:
    """Ask a policy about every position that has a choice, just as a fight would."""
    policy, game = load_policy(source, graph.scenario), graph.game
    if plans_by_sampling(policy):
        raise RedashError(
            f"{policy.name} makes its choices by sampling, so nothing exact can be said about it"
        )
    strategy, asked = np.ones(len(game.actions)), np.flatnonzero(game.counts > 1)
    for first in range(0, len(asked), CHUNK):
        nodes = asked[first : first + CHUNK]
        batch, counts = batch_of(graph.scenario, graph.positions[nodes]), game.counts[nodes]
        batch.refresh()
        weights, edges = batch.weigh(policy, batch.rows), spans(game.starts[nodes], counts)
        weights /= weights.sum(axis=1, keepdims=True)
        strategy[edges] = weights[batch.rows.repeat(counts), game.actions[edges]]
    return strategy


def seat_of(scenario: Scenario, game: Game, team: int, taken: Floats, endings: Floats) -> Seat:
    own = ((game.teams == team) & (game.counts > 1))[game.owners]
    uses = np.bincount(game.actions, taken * own, len(scenario.action_names)).tolist()
    losses, draws, wins = results = endings[:: 1 - 2 * team].tolist()
    score = float(np.dot(results, ENDINGS))
    named = dict(zip(scenario.action_names, uses, strict=True))
    return Seat(scenario.team_names[team], score, wins, draws, losses, named)


def permitted(graph: Graph, forbidden: Mapping[str | int, Collection[str]]) -> NDArray[np.bool_]:
    scenario, game = graph.scenario, graph.game
    allowed = np.ones((TEAMS, len(scenario.action_names)), bool)
    for team, names in forbidden.items():
        allowed[scenario.team(team)] &= Restriction(scenario, names).allowed
    kept = allowed[game.teams[game.owners], game.actions]
    stuck = np.bincount(game.owners[kept], minlength=len(game.teams)) == 0
    kept[(game.starts + game.counts - 1)[stuck]] = True
    return kept
