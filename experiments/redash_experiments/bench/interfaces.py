"""The work by which each of our interfaces is timed."""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING

import gymnasium as gym
import numpy as np
from threadpoolctl import threadpool_limits

from redash_env import Fight, Scenario, aec_env, load_policy, load_scenario
from redash_env.policies.npc import Description
from redash_env.rulesets import config_of
from redash_experiments.arena import play_match
from redash_experiments.bench.timing import (
    Extra,
    Rate,
    Work,
    any_of,
    gymnasium_episodes,
    pettingzoo_episodes,
    rate,
    sampler,
    timed,
    warmed,
)

if TYPE_CHECKING:
    from redash_agents.trainer import Trainer

SIZES = 1, 64, 4096, 65_536
USUAL_SIZE = 4096
ONNX = Extra("onnx", ("onnx", "onnxruntime"))
SECONDS = "seconds"  # the unit of a job that is reported as a time


@dataclass(frozen=True)
class Subject:
    """A scenario, and the words that name it on the command line."""

    scenario: Scenario
    words: Sequence[str]


def vector(scenario: Scenario, size: int, opponent: str | None = "brawler") -> Work:
    envs = gym.make_vec("redash/Duel-v0", num_envs=size, scenario=scenario, opponent=opponent)
    sample, (_, info), restarting = sampler(size, scenario.playable), envs.reset(seed=0), 0

    def step() -> tuple[int, float]:
        nonlocal info, restarting
        actions, decisions = sample(info["action_mask"]), size - restarting
        start = perf_counter()
        _, _, terminated, _, info = envs.step(actions)
        spent = perf_counter() - start
        restarting = int(np.count_nonzero(terminated))
        return decisions, spent

    return warmed(step)


def sb3(scenario: Scenario, size: int) -> Work:
    from redash_agents import make_vec_env

    envs = make_vec_env(scenario, size, 0, opponent="brawler")
    envs.reset()
    sample, masks = sampler(size, scenario.playable), envs.action_masks()

    def step() -> tuple[int, float]:
        nonlocal masks
        actions = sample(masks)
        start = perf_counter()
        envs.step(actions)
        masks = envs.action_masks()
        return size, perf_counter() - start

    return warmed(step)


def single(scenario: Scenario) -> Work:
    env = gym.make("redash/Duel-v0", scenario=scenario, opponent="brawler")
    return gymnasium_episodes(env, lambda info: any_of(info["action_mask"] & scenario.playable))


def aec(scenario: Scenario) -> Work:
    return pettingzoo_episodes(aec_env(scenario), lambda mask: any_of(mask & scenario.playable))


def crowded(scenario: Scenario, fighters: int) -> Scenario:
    """Two equal teams, each filled with its kinds of fighter in turn."""
    file = config_of(scenario.ruleset.name, "crowds", ".yaml")
    model = load_scenario(file) if file.exists() else scenario
    roster = {}
    for team in model.team_names:
        kinds = [kind for kind, (who, *_) in model.kinds.items() if model.tables.teams[who] == team]
        for kind, count in Counter(islice(cycle(kinds), fighters // 2)).items():
            entry = model.data["fighters"][kind]
            roster[kind] = {key: entry[key] for key in entry if key != "at"}
            roster[kind] |= {"team": team, "count": count}
    return load_scenario(model.data | {"fighters": roster})


def crowd(scenario: Scenario, fighters: int) -> Work:
    return vector(crowded(scenario, fighters), 1024)


def by_name(scenario: Scenario) -> Work:
    allowed = set(scenario.tables.groups["any"])

    def whole_fight() -> int:
        fight = Fight(scenario, random.getrandbits(32))
        while fight.decision:
            fight.step(random.choice([name for name in fight.legal_actions() if name in allowed]))
        return len(fight.choices)

    return timed(whole_fight)


def whole_fights(scenario: Scenario) -> Work:
    a, b = load_policy("tactician", scenario), load_policy("brawler", scenario)
    fights = 32_768 // len(scenario.fighter_names) // 2 * 2

    def match() -> int:
        play_match(scenario, a, b, fights, random.getrandbits(32))
        return fights

    return timed(match)


def search(scenario: Scenario) -> Work:
    planner, brawler = load_policy("search:1000", scenario), load_policy("brawler", scenario)
    fight = Fight(scenario, 0)

    def decision() -> int:
        nonlocal fight
        fight = fight if fight.decision else Fight(scenario, fight.seed + 1)
        searches = fight.batch.team[0] == 0
        fight.step(fight.choose(planner if searches else brawler))
        return int(searches)

    return timed(decision)


@lru_cache(1)
def described(scenario: Scenario) -> Description:
    from redash_agents.inputs import describe

    return describe(scenario, {}, 0)


def untrained(scenario: Scenario, workers: int = 1) -> "Trainer":
    from redash_agents.settings import load_settings
    from redash_agents.trainer import Trainer

    settings = load_settings(None, scenario.has_teams, scenario.ruleset.name)
    return Trainer(scenario, described(scenario), settings, workers=workers)


def training(scenario: Scenario, workers: int = 1) -> Work:
    trainer = untrained(scenario, workers)

    def update() -> int:
        before = trainer.steps
        trainer.update()
        return trainer.steps - before

    return timed(update)


def export(scenario: Scenario) -> Work:
    from redash_experiments.npcs.export import export_onnx

    npc = untrained(scenario).npc()

    def write() -> int:
        with TemporaryDirectory() as folder:
            export_onnx(npc, Path(folder, "npc.onnx"), Path(folder, "contract.json"))
        return 1

    return timed(write)


def exported(scenario: Scenario, size: int) -> Work:
    import onnxruntime

    from redash_agents.inputs import random_play
    from redash_experiments.npcs.graph import MASK, OBSERVATION, model_of

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    graph = model_of(untrained(scenario).npc()).SerializeToString()
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    *_, batch = random_play(scenario, size, 2)
    inputs = {OBSERVATION: batch.observations, MASK: batch.masks}
    return timed(lambda: len(session.run(None, inputs)[0]))


def start_up(words: Sequence[str]) -> Work:
    command = [sys.executable, "-m", "redash_experiments", "fight", *words, "tactician", "brawler"]

    def fight() -> int:
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return 1

    return timed(fight)


@dataclass(frozen=True)
class Job:
    about: str
    prepare: Callable[..., Work]  # takes the scenario, unless the job is a `command`
    unit: str = "steps/s"
    extra: Extra | None = None
    command: bool = False  # it takes the scenario's words
    usual: bool = True  # it is run unless others are asked for

    def run(self, subject: Subject, seconds: float) -> Rate:
        random.seed(0)
        work = self.prepare(subject.words if self.command else subject.scenario)
        with threadpool_limits(1):
            found = rate(work, seconds)
        return Rate(1 / found.timed, 1 / found.whole) if self.unit == SECONDS else found


def at_each_size(
    name: str,
    about: str,
    prepare: Callable[..., Work],
    unit: str = "steps/s",
    extra: Extra | None = None,
) -> dict[str, Job]:
    return {
        name if size == USUAL_SIZE else f"{name}-{size}": Job(
            about.format(size), partial(prepare, size=size), unit, extra
        )
        for size in SIZES
    }


JOBS = {
    "fight": Job("Fight, by name, whole loop", by_name),
    "single": Job("gym.make, whole loop", single),
    "pettingzoo": Job("PettingZoo, whole loop", aec),
    **at_each_size("vector", "make_vec, {}, step call", vector),
    "vector-tactician": Job(
        f"make_vec, {USUAL_SIZE}, against tactician",
        partial(vector, size=USUAL_SIZE, opponent="tactician"),
    ),
    "vector-both": Job(
        f"make_vec, {USUAL_SIZE}, both teams", partial(vector, size=USUAL_SIZE, opponent=None)
    ),
    **at_each_size("sb3", "SB3 VecEnv, {}, step call", sb3),
    "arena": Job("tactician against brawler", whole_fights, "fights/s"),
    "search": Job("search:1000 against brawler", search, "decisions/s"),
    "training": Job("Self-play, decisions learned from", training),
    "training-2": Job("Self-play on two cores", partial(training, workers=2), usual=False),
    "export": Job("Writing and checking an ONNX file", export, SECONDS, ONNX),
    **at_each_size("onnx", "onnxruntime, {} at a time", exported, "decisions/s", ONNX),
    "start-up": Job("redash fight, from process start", start_up, SECONDS, command=True),
    **{
        f"crowd-{size}": Job(
            f"make_vec, 1024 fights of {size}", partial(crowd, fighters=size), usual=False
        )
        for size in (4, 8, 16, 32)
    },
}
