"""The round robin: every pairing on every scenario, and what the results add up to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from redash_agents import load_policy
from redash_env.batch import check_seed
from redash_env.engine.ruleset import Data
from redash_env.errors import RedashError
from redash_env.fight import Fight
from redash_env.policies.base import Policy
from redash_env.policies.loading import PolicyLike
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_experiments.arena.blame import Bout
from redash_experiments.arena.intervals import Interval, average
from redash_experiments.arena.matches import WATCHED, Match, Pairing, is_slow, play_matches
from redash_experiments.arena.ratings import bradley_terry, cycles, nash_mix
from redash_experiments.arena.usage import Usage
from redash_experiments.jobs import Runner

FIGHTS, SLOW_FIGHTS = 20_000, 100  # a match's default, and that of a match with `search`
MAX_ENTRANTS, MAX_SCENARIOS = 64, 64


@dataclass(frozen=True)
class Payoff:
    """`a`'s score against `b`, with each scenario counted equally."""

    a: str
    b: str
    score: float
    interval: Interval


@dataclass(frozen=True)
class Rank:
    policy: str
    rating: float  # Bradley-Terry, on the Elo scale
    nash_average: float | None  # its score against the Nash mix; None unless all met all
    nash_weight: float | None  # its share of that mix
    worst: Payoff


@dataclass(frozen=True)
class Tournament:
    entrants: dict[str, dict[str, Policy]]  # by scenario, then by name
    matches: list[Match]
    payoffs: list[Payoff]  # each pairing both ways round
    ranking: list[Rank]  # by rating
    cycles: list[list[str]]  # each beats the next, and the last the first, beyond chance
    usage: list[Usage]

    def to_json(self) -> Data:
        listed = ("matches", "payoffs", "ranking", "usage")
        return {key: list(map(asdict, getattr(self, key))) for key in listed} | {
            "cycles": self.cycles
        }

    def worst_loss(self) -> Bout | None:
        """The first entrant's quickest loss, in the match in which it scored least."""
        own = [match for match in self.matches if match.a == self.matches[0].a]
        return min(own, key=lambda match: match.score).examples.get("quickest_loss")

    def replay(self, bout: Bout) -> Fight:
        """One of a match's `examples`, played again with its events kept."""
        a, b = (self.entrants[bout.scenario][name] for name in (bout.a, bout.b))
        fight = Fight(a.scenario, bout.seed, number=bout.number)
        fight.play(*((b, a) if a.scenario.team(bout.side) else (a, b)))
        return fight


def round_robin(
    scenarios: ScenarioLike | Sequence[ScenarioLike],
    entrants: Sequence[PolicyLike] | Mapping[str, PolicyLike],
    fights: int | None = None,
    seed: int = 0,
    side: str | None = None,
    runner: Runner | None = None,
) -> Tournament:
    """Every pairing, the earlier entrant as `a`. With `side`, only the first entrant's.

    Each further scenario takes the next seed, so that their results are independent.
    """
    listed: Any = scenarios if isinstance(scenarios, list | tuple) else [scenarios]
    if isinstance(entrants, str) or not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise RedashError(f"the arena needs at least two policies, and at most {MAX_ENTRANTS}")
    if not 1 <= len(listed) <= MAX_SCENARIOS:
        raise RedashError(f"the arena takes 1 to {MAX_SCENARIOS} scenarios")
    settings = told_apart([load_scenario(each) for each in listed])
    fields = {setting.name: enter(entrants, setting) for setting in settings}
    pairings = [
        Pairing.of(setting, a, b, check_seed(seed) + place, side)
        for place, setting in enumerate(settings)
        for a, b in list(combinations(fields[setting.name].values(), 2))[
            : len(entrants) - 1 if side else None
        ]
    ]
    usual = [SLOW_FIGHTS if any(map(is_slow, each.players)) else FIGHTS for each in pairings]
    counts = usual if fights is None else [fights] * len(pairings)
    played = play_matches(pairings, counts, runner or Runner(), WATCHED)

    watched: dict[Policy, list[Data]] = defaultdict(list)
    for pairing, (_, batches) in zip(pairings, played, strict=True):
        for seat, player in enumerate(pairing.players):
            watched[player] += [batch[seat] for batch in batches]
    matches = [match for match, _ in played]
    usage = [Usage.of(player, seen) for player, seen in watched.items()]
    return Tournament(fields, matches, *rank(matches), usage)


def numbered(names: Sequence[str]) -> list[str]:
    """The second `brawler` becomes `brawler #2`."""
    unique: list[str] = []
    for name in names:
        options = (name, *(f"{name} #{n + 2}" for n in range(len(names))))
        unique.append(next(option for option in options if option not in unique))
    return unique


def told_apart(settings: list[Scenario]) -> list[Scenario]:
    names = numbered([each.name for each in settings])
    return [
        each if name == each.name else replace(each, name=name, data=each.data | {"name": name})
        for each, name in zip(settings, names, strict=True)
    ]


def enter(
    entrants: Sequence[PolicyLike] | Mapping[str, PolicyLike], scenario: Scenario
) -> dict[str, Policy]:
    sources = entrants.values() if isinstance(entrants, Mapping) else entrants
    policies = [copy(load_policy(source, scenario)) for source in sources]
    given = list(entrants) if isinstance(entrants, Mapping) else [each.name for each in policies]
    for policy, name in zip(policies, numbered(given), strict=True):
        policy.name = name
    return {policy.name: policy for policy in policies}


def rank(matches: Sequence[Match]) -> tuple[list[Payoff], list[Rank], list[list[str]]]:
    names = list(dict.fromkeys(name for match in matches for name in (match.a, match.b)))
    meetings = defaultdict(list)
    for match in matches:
        meetings[names.index(match.a), names.index(match.b)].append(match)
    shape = len(names), len(names)
    scores, fights, beats = np.full(shape, 0.5), np.zeros(shape), np.zeros(shape, bool)
    payoffs = []
    for (a, b), met in meetings.items():
        score, (low, high) = average([each.score for each in met], [each.interval for each in met])
        payoffs.append(Payoff(names[a], names[b], score, (low, high)))
        payoffs.append(Payoff(names[b], names[a], 1 - score, (1 - high, 1 - low)))
        scores[a, b], scores[b, a] = score, 1 - score
        beats[a, b], beats[b, a] = low > 0.5, high < 0.5
        fights[a, b] = fights[b, a] = sum(each.fights for each in met)

    unknown = [None] * len(names)
    # Pinned to one team, a policy's score says as much about the team as about the policy.
    complete = all(len(match.sides) != 2 for match in matches)
    mix = nash_mix(scores) if complete else None
    ranking = map(
        Rank,
        names,
        bradley_terry(scores, fights).tolist(),
        unknown if mix is None else (scores @ mix).tolist(),
        unknown if mix is None else mix.tolist(),
        (min((p for p in payoffs if p.a == name), key=lambda p: p.score) for name in names),
    )
    rings = [[names[place] for place in ring] for ring in cycles(beats)]
    return payoffs, sorted(ranking, key=lambda each: -each.rating), rings
