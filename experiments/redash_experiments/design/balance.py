"""Restricted play: what each action is worth, once both sides have adjusted to its loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_agents.inputs import random_play
from redash_agents.restrictions import members
from redash_env.documents import Document
from redash_env.engine.records import NONE, index_of
from redash_env.engine.ruleset import Data
from redash_env.rulesets import config_of
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_experiments.design.noise import Estimate, estimates
from redash_experiments.design.training import Effort, adapt
from redash_experiments.jobs import Runner

RARE = 0.02  # an action taken less often than this when it is legal is as good as unused
POPULAR = 0.05  # one taken more often, and worth nothing, is worth a look at what replaces it
SLIGHT = 0.05  # an action that may be worth more is neither dead nor a mere stand-in
# A dominant action surely costs this much to lose, is taken most times that it can be, and makes
# up this share of all choices but targets. The last leaves out such needs as standing up.
DOMINANT_WORTH, DOMINANT_USE, DOMINANT_SHARE = 0.10, 0.5, 0.2
UNAVAILABLE = "never available"


@dataclass(frozen=True)
class Trial:
    """One restriction on one side. The empty one is the control."""

    forbid: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    handicap: str = ""

    def __str__(self) -> str:
        parts = (
            self.forbid and f"no {' or '.join(self.forbid)}",
            self.always and f"always {' or '.join(self.always)}",
            self.handicap.replace("_", " "),
        )
        return ", ".join(part for part in parts if part) or "no restriction"


CONTROL = Trial()


@dataclass(frozen=True)
class Worth:
    """`worth` is the score lost without the action: 0.05 is five win points."""

    action: str
    worth: float
    interval: tuple[float, float]
    verdict: str  # dominant, useful, replaceable, dead, "within noise" or "never available"
    use: float  # how often it is taken when it is legal
    stand_in: str | None  # the two are worth something together
    alone: bool  # or forbidden with all the other unused actions, so that `worth` is a ceiling


@dataclass(frozen=True)
class Cost:
    restriction: str
    worth: float
    interval: tuple[float, float]
    within_noise: bool


@dataclass(frozen=True)
class Balance:
    scenario: str
    side: str | None
    runs: int
    actions: list[Worth]
    restrictions: list[Cost]
    complete: bool  # whether every action was tried

    @property
    def measured(self) -> list[Worth]:
        return [each for each in self.actions if each.verdict != UNAVAILABLE]

    def findings(self) -> list[str]:
        """The result in plain words."""
        meanings = {
            "dominant": "Dominant (the usual choice, and costly to lose)",
            "useful": "Useful (losing it costs something)",
            "replaceable": "Replaceable (worth nothing alone, but something with its stand-in)",
            "within noise": "Used, but its worth is within training noise",
            "dead": "Dead (hardly used, and not missed)",
            UNAVAILABLE: "Never available (not offered in any fight, trained or random)",
        }
        lines = []
        for verdict, meaning in meanings.items():
            names = [
                each.action + (f" (by {each.stand_in})" if verdict == "replaceable" else "")
                for each in self.actions
                if each.verdict == verdict
            ]
            if names:
                lines.append(f"{meaning}: {', '.join(names)}.")
            elif verdict == "dominant" and self.complete:
                lines.append("No action is dominant.")
        return lines


def handicaps(scenario: Scenario) -> dict[str, Data]:
    path = config_of(scenario.ruleset.name, "handicaps", ".yaml")
    return Document.read(path).data if path.exists() else {}


def checked(trial: Trial, scenario: Scenario) -> Trial:
    members(scenario, [*trial.forbid, *trial.always])
    known = list(handicaps(scenario))
    handicap = trial.handicap and known[index_of("handicap", trial.handicap, known)]
    return Trial(trial.forbid, trial.always, handicap)


def is_mirror(scenario: Scenario) -> bool:
    """Whether the two seats are alike, so that one can stand for both."""
    entries = [entry.model_dump() | {"team": ""} for entry in scenario.tables.entries[0]]
    return (
        len(scenario.versions) == 1
        and entries == entries[:1] * 2
        and not scenario.data.get("field")
    )


def actions_of(scenario: Scenario) -> list[str]:
    """All choices but the targets, which come last."""
    return [name for name in scenario.action_names if name not in scenario.layout.blocks]


class Trials:
    """Runs trials, and holds their results."""

    def __init__(
        self, scenario: Scenario, side: str | None, effort: Effort, runner: Runner
    ) -> None:
        self.scenario, self.effort, self.runner = scenario, effort, runner
        self.team, self.mirror = scenario.team(side), is_mirror(scenario)
        self.shared = effort.shared_npcs(scenario, runner)
        self.results: dict[Trial, list[list[Data]]] = {}  # for each run and seat

    def seats(self, run: int) -> list[int]:
        if self.team != NONE:
            return [self.team]
        return [run % 2] if self.mirror else [0, 1]

    def setting(self, trial: Trial, team: int) -> Scenario:
        scenario = self.scenario
        changes = handicaps(scenario).get(trial.handicap, {})
        names = [name for name, each in scenario.kinds.items() if scenario.teams[each[0]] == team]
        keys = {f"fighters.{name}.{key}": changes[key] for name in names for key in changes}
        return load_scenario(scenario, keys)

    def run(self, trials: Sequence[Trial], about: str) -> None:
        trials = [trial for trial in dict.fromkeys(trials) if trial not in self.results]
        runs = range(self.effort.runs)
        jobs = [
            self.effort.job(
                self.setting(trial, team), self.shared[run], run, 1 / len(self.seats(run))
            )
            | {"team": team, "forbid": trial.forbid, "always": trial.always}
            for trial in trials
            for run in runs
            for team in self.seats(run)
        ]
        done = iter(self.runner.map(adapt, jobs, about))
        self.results |= {
            trial: [[next(done) for _ in self.seats(run)] for run in runs] for trial in trials
        }

    def each_run(self, trial: Trial, key: str) -> NDArray[Any]:
        return np.array([np.mean([seat[key] for seat in run], 0) for run in self.results[trial]])

    def taken(self, trial: Trial = CONTROL) -> NDArray[Any]:
        """How many times the restricted side takes each action in a fight."""
        return self.each_run(trial, "taken").mean(axis=0)

    def use(self) -> dict[str, float]:
        offered = self.each_run(CONTROL, "offered").mean(axis=0)
        shares = self.taken() / np.maximum(offered, 1e-9)
        return dict(zip(self.scenario.action_names, shares.tolist(), strict=True))

    @cached_property
    def unavailable(self) -> list[str]:
        """Random play also reaches the actions that follow from one that no NPC would take."""
        offered = self.each_run(CONTROL, "offered").sum(axis=0) > 0
        for batch in random_play(self.scenario, 512, 0 if offered.all() else 1000):
            own = (self.team == NONE) | (batch.team == self.team)
            offered |= batch.masks[own & ~batch.over].any(axis=0)
        return [name for name in actions_of(self.scenario) if not offered[self.place(name)]]

    def place(self, action: str) -> int:
        return self.scenario.action_names.index(action)

    def costs(self) -> dict[Trial, Estimate]:
        # Over both seats an unrestricted side scores exactly a half. One seat has to be measured.
        pinned = self.team != NONE
        fair = self.each_run(CONTROL, "score") if pinned else 0.5
        trials = [trial for trial in self.results if trial != CONTROL or not pinned]
        lost = [fair - self.each_run(trial, "score") for trial in trials]
        fights = self.effort.fights_in(self.scenario) / (1 + pinned)
        return dict(zip(trials, estimates(lost, fights), strict=True))


def balance(
    scenario: ScenarioLike,
    trials: Sequence[Trial] = (),
    side: str | None = None,
    effort: Effort | None = None,
    runner: Runner | None = None,
) -> Balance:
    """The cost of each trial or, with none, a survey of every action."""
    setting, effort = load_scenario(scenario), effort or Effort()
    trials = [checked(trial, setting) for trial in trials]
    found = Trials(setting, side, effort, runner or Runner())
    found.run([CONTROL, *trials], "Adjusting")
    if trials:
        lone = [trial for trial in trials if trial == Trial(trial.forbid[:1])]
        tried = {
            name: trial
            for trial in lone
            if len(named := members(setting, trial.forbid)) == 1
            for name in named
        }
        stand_ins: dict[str, str] = {}
        unavailable = [name for name in tried if name in found.unavailable]
    else:
        (tried, stand_ins), unavailable = survey(found), found.unavailable
    costs = found.costs()
    actions = [
        judge(name, trial, stand_ins.get(name), found, costs)
        for name, trial in tried.items()
        if name not in unavailable
    ]
    others = [
        Cost(str(trial), cost.mean, (cost.low, cost.high), cost.within_noise)
        for trial, cost in costs.items()
        if trial not in tried.values()
    ]
    actions.sort(key=lambda each: (each.verdict == "dead", -each.worth))
    actions += [Worth(name, 0, (0, 0), UNAVAILABLE, 0, None, True) for name in unavailable]
    team = None if found.team == NONE else setting.team_names[found.team]
    return Balance(setting.name, team, effort.runs, actions, others, complete=not trials)


def survey(found: Trials) -> tuple[dict[str, Trial], dict[str, str]]:
    """Gives the trial that measures each action, and the stand-ins that were tried with some."""
    scenario, use = found.scenario, found.use()
    names = [name for name in actions_of(scenario) if name not in found.unavailable]
    alone = {name: Trial((name,)) for name in names}
    # If the unused actions are not missed together, none of them would be missed alone.
    unused = Trial(tuple(name for name in names if use[name] < RARE))
    tried = alone | dict.fromkeys(unused.forbid, unused)
    taken = dict(zip(scenario.action_names, found.taken(), strict=True))
    attacks = [name for name in names if name in scenario.tables.groups.get("attacks", names)]
    extras = [Trial(always=(max(attacks, key=taken.__getitem__),))] if attacks else []
    extras += [Trial(handicap=name) for name in handicaps(scenario)]
    found.run([*tried.values(), *extras], "Forbidding each action")
    if unused.forbid and is_missed(found.costs()[unused]):
        tried = alone
        found.run(list(tried.values()), "Forbidding the rare ones")

    costs, stand_ins = found.costs(), {}
    for name in names:
        if use[name] >= POPULAR and costs[tried[name]].low <= 0:
            change = found.taken(tried[name]) - found.taken()
            rises = {other: change[found.place(other)] for other in names}
            stand_in = max(rises, key=rises.__getitem__)
            if rises[stand_in] > taken[name] / 3 and costs[tried[stand_in]].mean < SLIGHT:
                stand_ins[name] = stand_in
    found.run([pair_of(*pair) for pair in stand_ins.items()], "Forbidding stand-ins too")
    return tried, stand_ins


def is_missed(cost: Estimate) -> bool:
    """Whether a loss is sure, or large enough that it would be rash to call it nothing."""
    return cost.low > 0 or cost.mean > SLIGHT


def pair_of(action: str, stand_in: str) -> Trial:
    return Trial(tuple(sorted((action, stand_in))))


def judge(
    action: str, trial: Trial, stand_in: str | None, found: Trials, costs: dict[Trial, Estimate]
) -> Worth:
    cost, use, taken = costs[trial], found.use()[action], found.taken()
    share = taken[found.place(action)] / max(taken[: len(actions_of(found.scenario))].sum(), 1e-9)
    if stand_in:  # the pair must cost more than the stand-in does alone
        own = costs.get(Trial((stand_in,)), cost)
        stand_in = stand_in if costs[pair_of(action, stand_in)].low > max(own.mean, 0) else None
    alone = len(trial.forbid) == 1
    if cost.low > DOMINANT_WORTH and use >= DOMINANT_USE and share >= DOMINANT_SHARE:
        verdict = "dominant"
    elif cost.low > 0 and alone:
        verdict = "useful"
    else:
        unwanted = use < RARE and not is_missed(cost)
        verdict = "replaceable" if stand_in else "dead" if unwanted else "within noise"
    return Worth(action, cost.mean, (cost.low, cost.high), verdict, use, stand_in, alone)
