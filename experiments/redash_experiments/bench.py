"""The speed of each interface, on one core.

A step is one decision, drawn uniformly from the legal ones short of giving up, with the next
observation and mask produced. Dice, resets and the opponent's choices take time but are not
counted. Each figure is the median of three timed runs, after a warm-up.
"""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from statistics import median
from time import perf_counter
from typing import Any

import gymnasium as gym
import numpy as np

from redash_env import Fight, Scenario, aec_env, load_policy, load_scenario
from redash_env.rulesets import config_of
from redash_env.scenario import shipped_scenarios
from redash_experiments.arena import play_match

RUNS = 3

Work = Callable[[], tuple[int, float]]  # does a little; gives the count and the seconds it took


@dataclass(frozen=True)
class Speed:
    name: str
    about: str
    value: float
    unit: str


def rate(work: Work, seconds: float) -> float:
    rates = []
    for length in seconds / 2, *[seconds] * RUNS:
        count, spent, deadline = 0, 0.0, perf_counter() + length
        while not spent or perf_counter() < deadline:
            more, longer = work()
            count, spent = count + more, spent + longer
        rates.append(count / spent)
    return median(rates[1:])


def timed(job: Callable[[], int]) -> Work:
    def work() -> tuple[int, float]:
        start = perf_counter()
        return job(), perf_counter() - start

    return work


def playable(scenario: Scenario) -> Any:
    return np.isin(scenario.action_names, scenario.tables.groups["any"])


def sampler(scenario: Scenario, size: int) -> Callable[[Any], Any]:
    shape = size, len(scenario.action_names)
    noise = np.random.default_rng(0).integers(1, 2**31, (size + 4096, shape[1]), np.int32)
    noise *= playable(scenario)

    def sample(masks: Any) -> Any:
        first = random.randrange(4096)
        return (noise[first : first + size] * masks).argmax(axis=1)

    return sample


def vector(scenario: Scenario, size: int, opponent: str | None) -> Work:
    envs = gym.make_vec("redash/Duel-v0", num_envs=size, scenario=scenario, opponent=opponent)
    sample, (_, info), restarting = sampler(scenario, size), envs.reset(seed=0), 0

    def work() -> tuple[int, float]:
        nonlocal info, restarting
        actions, decisions = sample(info["action_mask"]), size - restarting
        start = perf_counter()
        _, _, terminated, _, info = envs.step(actions)
        spent = perf_counter() - start
        restarting = int(np.count_nonzero(terminated))
        return decisions, spent

    return work


def single(scenario: Scenario) -> Work:
    env = gym.make("redash/Duel-v0", scenario=scenario, opponent="brawler")
    env.reset(seed=0)
    allowed = playable(scenario)

    def episode() -> int:
        (_, info), steps, over = env.reset(), 0, False
        while not over:
            action = random.choice((info["action_mask"] & allowed).nonzero()[0])
            _, _, over, _, info = env.step(action)
            steps += 1
        return steps

    return timed(episode)


def aec(scenario: Scenario) -> Work:
    env, allowed = aec_env(scenario=scenario), playable(scenario)
    env.reset(seed=0)

    def episode() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            if over:
                break
            env.step(random.choice((seen["action_mask"] & allowed).nonzero()[0]))
            steps += 1
        return steps

    return timed(episode)


def crowd(fighters: int, scenario: Scenario) -> Work:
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
    return vector(load_scenario(model.data | {"fighters": roster}), 1024, "brawler")


def by_name(scenario: Scenario) -> Work:
    allowed = set(scenario.tables.groups["any"])

    def whole_fight() -> int:
        fight = Fight(scenario, random.getrandbits(32))
        while fight.decision:
            fight.step(random.choice([name for name in fight.legal_actions() if name in allowed]))
        return len(fight.choices)

    return timed(whole_fight)


def sb3(scenario: Scenario, size: int) -> Work:
    from redash_agents import make_vec_env

    envs, sample = make_vec_env(scenario, size, 0, opponent="brawler"), sampler(scenario, size)
    envs.reset()

    def work() -> tuple[int, float]:
        actions = sample(envs.action_masks())
        start = perf_counter()
        envs.step(actions)
        return size, perf_counter() - start

    return work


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


def training(scenario: Scenario) -> Work:
    import torch

    from redash_agents.inputs import describe
    from redash_agents.settings import load_settings
    from redash_agents.trainer import Trainer

    torch.set_num_threads(1)
    trainer = Trainer(
        scenario,
        describe(scenario, {}, 0),
        load_settings(None, scenario.has_teams, scenario.ruleset.name),
    )

    def update() -> int:
        before = trainer.steps
        trainer.update()
        return trainer.steps - before

    return timed(update)


def start_up(name: str) -> float:
    command = [sys.executable, "-m", "redash_experiments", "fight", name, "tactician", "brawler"]
    fight = timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True).returncode)
    return median([fight()[1] for _ in range(1 + RUNS)][1:])


JOBS: dict[str, tuple[str, str, Callable[[Scenario], Work]]] = {
    "vector": (
        "make_vec, 4096 against brawler, step call",
        "steps/s",
        partial(vector, size=4096, opponent="brawler"),
    ),
    **{
        f"vector-{size}": (
            f"make_vec, {size} against brawler, step call",
            "steps/s",
            partial(vector, size=size, opponent="brawler"),
        )
        for size in (1, 64, 65_536)
    },
    "vector-tactician": (
        "make_vec, 4096 against tactician, step call",
        "steps/s",
        partial(vector, size=4096, opponent="tactician"),
    ),
    "vector-both": (
        "make_vec, 4096, both sides, step call",
        "steps/s",
        partial(vector, size=4096, opponent=None),
    ),
    "single": ("gym.make against brawler, whole loop", "steps/s", single),
    "fight": ("Fight, by name, whole loop", "steps/s", by_name),
    "pettingzoo": ("PettingZoo, whole loop", "steps/s", aec),
    "sb3": ("SB3 VecEnv, 2048 against brawler, step call", "steps/s", partial(sb3, size=2048)),
    "arena": ("Whole fights, tactician against brawler", "fights/s", whole_fights),
    "search": ("search:1000 against brawler", "decisions/s", search),
    "training": ("Self-play, decisions learned from", "steps/s", training),
    **{
        f"crowd-{size}": (
            f"make_vec, 1024 fights of {size}, step call",
            "steps/s",
            partial(crowd, size),
        )
        for size in (4, 8, 16, 32)
    },
}
NAMES = [*JOBS, "start-up"]


def measure(scenario: Scenario, names: list[str], seconds: float) -> Iterator[Speed]:
    for name in names:
        if name == "start-up":
            fought = scenario.name if scenario.name in shipped_scenarios() else "twins"
            yield Speed(name, f"redash fight {fought}, from process start", start_up(fought), "s")
        else:
            about, unit, prepare = JOBS[name]
            yield Speed(name, about, rate(prepare(scenario), seconds), unit)
