"""Whether a fight is settled before it starts, and why."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np

from redash_env.engine.ruleset import Matchup
from redash_env.scenario import Scenario
from redash_experiments.arena import play_match

CARD = "tactician"
FIGHTS = 400
FOREGONE = 0.95  # the share of fights with one result
PAIRINGS = 48  # to examine, in whole line-ups
SHOWN = 8  # lines of each kind


@dataclass(frozen=True)
class Cause:
    text: str
    share: float  # of the line-ups examined


@dataclass(frozen=True)
class Verdict:
    """From a short match with one card on both sides, and from each pairing's own numbers."""

    foregone: bool
    fights: int
    wins: dict[str, int]  # by team
    draws: int
    line_ups: int  # how many were examined for causes
    causes: list[Cause]  # what no roll can change; a fair fight may have some too
    odds: list[str]  # the numbers, and each pairing's prospects, in the first line-up


def judge(scenario: Scenario) -> Verdict:
    first, second = scenario.team_names
    match = play_match(scenario, CARD, CARD, FIGHTS, side=first)
    pairs = pairings(scenario)
    count = min(len(scenario.sheets), max(1, PAIRINGS // len(pairs)))
    line_ups = [matchups(scenario, number, pairs) for number in range(count)]
    flaws = Counter(each.flaw for line_up in line_ups for each in line_up if each.flaw)
    sizes = np.bincount(scenario.teams)
    numbers = [f"{first} is {sizes[0]} against {sizes[1]}"] if sizes[0] != sizes[1] else []
    return Verdict(
        foregone=max(match.wins, match.draws, match.losses) >= FOREGONE * FIGHTS,
        fights=FIGHTS,
        wins={first: match.wins, second: match.losses},
        draws=match.draws,
        line_ups=count,
        causes=[Cause(text, found / count) for text, found in flaws.most_common()],
        odds=[*numbers, *(each.odds for each in line_ups[0])],
    )


def pairings(scenario: Scenario) -> list[tuple[str, str]]:
    """Each kind of fighter with each kind of foe, both ways round."""
    teams = {kind: scenario.teams[copies[0]] for kind, copies in scenario.kinds.items()}
    return [(one, foe) for one, foe in product(teams, teams) if teams[one] != teams[foe]]


def matchups(scenario: Scenario, number: int, pairs: list[tuple[str, str]]) -> list[Matchup]:
    sheets, kinds = scenario.sheets[number], scenario.kinds
    return [
        scenario.ruleset.matchup(scenario.tables, sheets[[kinds[one][0], kinds[foe][0]]], one, foe)
        for one, foe in pairs
    ]


def explain(verdict: Verdict) -> str:
    results = ", ".join(f"{team} won {wins}" for team, wins in verdict.wins.items())
    played = f"{verdict.fights} fights with {CARD} on both sides, {results}"
    opening = "This fight is foregone. Of" if verdict.foregone else "Of"
    sample = f"of {verdict.line_ups} sampled line-ups"
    causes = [
        cause.text + f", in {cause.share:.0%} {sample}" * (verdict.line_ups > 1)
        for cause in verdict.causes
    ]
    lines = [f"{opening} {played} and {verdict.draws} were drawn."]
    if causes:
        lines += ["While both are fresh, and the defender chooses well:", *listed(causes)]
    elif verdict.foregone:
        lines += ["The dice leave every pairing open, but:", *listed(verdict.odds)]
    return "\n".join(lines)


def listed(lines: list[str]) -> list[str]:
    rest = [f"and {len(lines) - SHOWN} more"] if len(lines) > SHOWN else []
    return [f"  {line}" for line in (*lines[:SHOWN], *rest)]
