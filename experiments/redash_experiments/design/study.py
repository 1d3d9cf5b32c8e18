"""A sweep over numbers, gear or versions of the rules, with both sides adjusting at each point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from redash_env.engine.ruleset import Data
from redash_env.scenario import Scenario
from redash_experiments.design.noise import Estimate, estimates
from redash_experiments.design.study_file import Study
from redash_experiments.design.training import Effort, adapt
from redash_experiments.jobs import Runner

Place = tuple[int, Any]  # a version's number, and the swept value


@dataclass(frozen=True)
class Point:
    """Everything is counted for the study's side."""

    version: str
    value: Any
    score: float
    interval: tuple[float, float]
    change: Estimate | None  # from the first version, at the same value
    won_by: dict[str, float]  # shares of all fights
    attacks: dict[str, float]  # shares of its attacks, the favourite first
    variety: Estimate  # how many equally used attacks would be as unpredictable


@dataclass(frozen=True)
class Even:
    """Where the score crosses a half. An end of the interval is None if it lies past the sweep."""

    version: str
    value: float
    interval: tuple[float | None, float | None]


@dataclass(frozen=True)
class Result:
    name: str
    about: str
    scenario: str
    side: str
    label: str
    runs: int
    points: list[Point]
    even: list[Even]

    @property
    def lines(self) -> dict[str, list[Point]]:
        names = dict.fromkeys(point.version for point in self.points)
        return {name: [point for point in self.points if point.version == name] for name in names}

    def findings(self) -> list[str]:
        """The result in plain words."""
        found, evens = [], {even.version: even for even in self.even}
        for name, points in self.lines.items():
            about = f"{name}: " if name else ""
            if name in evens:
                low, high = (
                    f"{way} the sweep" if end is None else f"{end:.1f}"
                    for way, end in zip(("below", "above"), evens[name].interval, strict=True)
                )
                value = f"{self.label} {evens[name].value:.1f}"
                found.append(f"{about}The fight is even at {value} (95%: {low} to {high}).")
            elif is_numeric([point.value for point in points]):
                found.append(f"{about}The fight is not even anywhere in the sweep.")
            for point in points:
                if point.change:
                    where = f" at {self.label} {point.value}" if self.label else ""
                    mean, low, high = (f"{100 * each:+.1f}" for each in point.change)
                    noise = ", which is within training noise" * point.change.within_noise
                    found.append(
                        f"{name}{where} changes {self.side}'s score by {mean} points "
                        f"({low} to {high}){noise}."
                    )
        return found


def is_numeric(values: Sequence[Any]) -> bool:
    numbers = all(isinstance(each, int | float) and not isinstance(each, bool) for each in values)
    return numbers and len(values) > 1


def crossings(values: Sequence[float], scores: Sequence[float]) -> list[float]:
    """Where the line through the points meets a half."""
    return [
        left + (right - left) * (0.5 - before) / (after - before)
        for (left, before), (right, after) in pairwise(zip(values, scores, strict=True))
        if before != after and min(before, after) <= 0.5 <= max(before, after)
    ]


def even_point(points: Sequence[Point]) -> Even | None:
    """The interval spans every value at which a score's own interval holds a half."""
    values = [point.value for point in points]
    found = crossings(values, [point.score for point in points]) if is_numeric(values) else []
    if not found:
        return None
    bounds = [crossings(values, [point.interval[end] for point in points]) for end in (0, 1)]
    edges = [*found, *bounds[0], *bounds[1]]
    first, last = (low <= 0.5 <= high for low, high in (points[0].interval, points[-1].interval))
    return Even(
        points[0].version, found[0], (None if first else min(edges), None if last else max(edges))
    )


def run_study(study: Study, effort: Effort, runner: Runner) -> Result:
    shared = effort.shared_npcs(study.scenario, runner)
    places: list[Place] = []
    settings: list[Scenario] = []
    results: list[list[Data]] = []

    def measure(more: list[Place], about: str) -> list[Point]:
        jobs = []
        for index, value in more:
            version = study.versions[index]
            settings.append(study.at(version, value))
            terms = {"team": study.team, "forbid": version.forbid, "always": version.always}
            jobs += [effort.job(settings[-1], npc, run) | terms for run, npc in enumerate(shared)]
        done = iter(runner.map(adapt, jobs, about))
        places.extend(more)
        results.extend([next(done) for _ in shared] for _ in more)
        return points_of(study, places, settings, results, effort.fights_in(study.scenario))

    versions = range(len(study.versions))
    points = measure([(index, value) for index in versions for value in study.values], "Adjusting")
    # A straight line between two points is only a guess at the even value, so try the guess too.
    points = measure([each for each in guesses(study, points) if each not in places], "Closing in")
    return Result(
        name=study.name,
        about=study.entry.about,
        scenario=study.scenario.name,
        side=study.scenario.team_names[study.team],
        label=study.label,
        runs=effort.runs,
        points=points,
        even=[even for even in evens_of(study, points) if even],
    )


def guesses(study: Study, points: list[Point]) -> Iterator[Place]:
    """Each version's even value, rounded to one that the scenario accepts, if there is one."""
    whole = all(isinstance(value, int) for value in study.values)
    for index, even in enumerate(evens_of(study, points)):
        if even:
            for value in round(even.value, None if whole else 2), round(even.value):
                if study.allows(study.versions[index], value):
                    yield index, value
                    break


def evens_of(study: Study, points: list[Point]) -> list[Even | None]:
    return [
        even_point([point for point in points if point.version == version.name])
        for version in study.versions
    ]


def points_of(
    study: Study,
    places: list[Place],
    settings: list[Scenario],
    results: list[list[Data]],
    fights: int,
) -> list[Point]:
    scores = np.array([[run["score"] for run in runs] for runs in results])
    compared = [n for n, (index, value) in enumerate(places) if index and (0, value) in places]
    gaps = [scores[n] - scores[places.index((0, places[n][1]))] for n in compared]
    changes = dict(zip(compared, estimates(gaps, fights / 2) if gaps else [], strict=True))
    varieties = estimates(
        [
            [variety(setting, run["taken"]) for run in runs]
            for setting, runs in zip(settings, results, strict=True)
        ],
        fights,
    )
    points = []
    for n, estimate in enumerate(estimates(scores, fights)):
        (index, value), runs = places[n], results[n]
        attacks = attack_shares(settings[n], np.mean([run["taken"] for run in runs], axis=0))
        points.append(
            Point(
                version=study.versions[index].name,
                value=value,
                score=estimate.mean,
                interval=(max(0, estimate.low), min(1, estimate.high)),
                change=changes.get(n),
                won_by={
                    way: float(np.mean([run["won_by"][way] for run in runs]))
                    for way in runs[0]["won_by"]
                },
                attacks=attacks,
                variety=varieties[n],
            )
        )
    order = [version.name for version in study.versions]
    numeric = is_numeric(study.values)
    return sorted(points, key=lambda point: (order.index(point.version), numeric and point.value))


def variety(scenario: Scenario, taken: Any) -> float:
    shares = np.array(list(attack_shares(scenario, taken).values()))
    return float(np.exp(-shares @ np.log(shares))) if len(shares) else 0


def attack_shares(scenario: Scenario, taken: Any) -> dict[str, float]:
    attacks = scenario.tables.groups.get("attacks") or scenario.action_names
    pairs = zip(scenario.action_names, map(float, taken), strict=True)
    counts = {name: count for name, count in pairs if name in attacks and count > 0}
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    return {name: counts[name] / sum(counts.values()) for name in ranked}
