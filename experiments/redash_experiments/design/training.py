"""The training that `exploit`, `balance` and `study` run as jobs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import safetensors.numpy

from redash_agents.inheritance import as_parent, new_trainer
from redash_agents.restrictions import Restricted, Restriction
from redash_agents.settings import Settings, load_settings
from redash_agents.trainer import Trainer
from redash_env.batch import check_seed
from redash_env.engine.ruleset import Data
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.policies.npc import Description, Npc
from redash_env.scenario import Scenario
from redash_experiments.arena.matches import MAX_FIGHTS, watch_match
from redash_experiments.jobs import Runner

MAX_RUNS = 100
# A run's shared NPC trains this many times as long as each adjustment.
FROM_SCRATCH, FROM_PARENT = 5, 2


def seed_for(seed: int, *labels: int) -> int:
    """An unrelated seed for each part of a job."""
    return int(np.random.SeedSequence([check_seed(seed), *labels]).generate_state(1)[0])


def pack(npc: Npc) -> Data:
    return {"about": npc.description.model_dump(), "weights": safetensors.numpy.save(npc.weights)}


def unpack(packed: Data, scenario: Scenario, name: str = "npc") -> Npc:
    weights = safetensors.numpy.load(packed["weights"])
    return Npc(name, scenario, Description.check(packed["about"]), weights)


def learn(
    scenario: Scenario, settings: Settings, seed: int, parent: Npc | None, **terms: Any
) -> Trainer:
    """Train to the end on one core. `terms` are those of `new_trainer`."""
    start = parent and parent.for_scenario(scenario)
    trainer = new_trainer(scenario, settings, seed, start, **terms)
    while trainer.progress < 1:
        trainer.update()
    return trainer


def self_play(scenario: Scenario, settings: Settings, seed: int, parent: Npc | None) -> Data:
    return pack(learn(scenario, settings, seed, parent).npc())


def adapt(
    scenario: Scenario,
    shared: Npc,
    settings: Settings,
    seed: int,
    fights: int,
    team: int,
    forbid: Sequence[str],
    always: Sequence[str],
) -> Data:
    """Let both sides adjust to the scenario and to `team`'s restriction, then score that team."""
    restriction = Restriction(scenario, forbid, always)
    restrictions = {team: restriction} if forbid or always else {}
    trainer = learn(scenario, settings, seed, shared, seated=True, restrictions=restrictions)
    own, side = Restricted(trainer.npc(team), restriction), scenario.team_names[team]
    match, uses = watch_match(scenario, own, trainer.npc(1 - team), fights, seed_for(seed, 1), side)
    return {
        "score": match.score,
        "won_by": {way: wins / fights for way, wins in match.sides[0].won_by.items()},
        "offered": uses["legal"],
        "taken": uses["chosen"],
    }


@dataclass(frozen=True)
class Effort:
    """How hard to look. Each run has its own shared NPC, so runs differ by all training noise."""

    runs: int = 2
    steps: int | None = None  # for each adjustment
    fights: int | None = None  # to score each
    seed: int = 0
    parent: PolicyLike | None = None  # an NPC to start each run from

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if not 2 <= self.runs <= MAX_RUNS:
            raise RedashError(f"training noise is measured from 2 to {MAX_RUNS} runs")
        if self.fights is not None and not 2 <= self.fights <= MAX_FIGHTS:
            raise RedashError(f"a match has 2 to {MAX_FIGHTS:,} fights, not {self.fights}")

    def settings(self, scenario: Scenario, preset: str | None, share: float) -> Settings:
        steps = self.steps or load_settings("adapt").steps
        update = {"steps": max(1, round(steps * share))}
        return load_settings(preset, scenario.has_teams, scenario.ruleset.name).model_copy(
            update=update
        )

    def fights_in(self, scenario: Scenario) -> int:
        return self.fights or (2000 if scenario.has_teams else 10_000)

    def shared_npcs(self, scenario: Scenario, runner: Runner) -> list[Npc]:
        """A self-play NPC for each run."""
        parent = None if self.parent is None else as_parent(load_policy(self.parent, scenario))
        settings = self.settings(scenario, None, FROM_PARENT if parent else FROM_SCRATCH)
        common = {"scenario": scenario, "settings": settings, "parent": parent}
        jobs = [common | {"seed": seed_for(self.seed, run)} for run in range(self.runs)]
        return [unpack(each, scenario) for each in runner.map(self_play, jobs, "Self-play")]

    def job(self, scenario: Scenario, shared: Npc, run: int, share: float = 1) -> Data:
        """Most of `adapt`'s arguments. A job may get a `share` of the steps and fights."""
        return {
            "scenario": scenario,
            "shared": shared,
            "settings": self.settings(scenario, "adapt", share),
            "seed": seed_for(self.seed, run, 1),
            "fights": max(2, round(self.fights_in(scenario) * share)),
        }
