"""Stock PPO and MaskablePPO on the suite's duels, as a yardstick for other learners."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice, product
from math import hypot
from statistics import fmean, stdev
from typing import Any

from redash_agents import load_policy, make_vec_env
from redash_env.engine.ruleset import Data
from redash_env.scenario import Scenario
from redash_experiments.arena.suite import Result, Suite
from redash_experiments.jobs import Runner

ALGORITHMS = ("PPO", "MaskablePPO")
ENVS, ROLLOUT = 8, 2048  # the libraries' own length of rollout, shared among a few fights


def train_and_play(algorithm: str, scenario: Scenario, suite: Suite, seed: int) -> list[Data]:
    """A job. Every other setting is the library's default."""
    from sb3_contrib import MaskablePPO
    from stable_baselines3 import PPO

    kind: Any = MaskablePPO if algorithm == "MaskablePPO" else PPO
    # Seed `s` gives env `i` the seed `s + i`, so runs must lie `ENVS` apart to share no fights.
    env = make_vec_env(scenario, ENVS, opponent=suite.training_opponent)
    model = kind("MlpPolicy", env, n_steps=ROLLOUT // ENVS, seed=seed * ENVS, device="cpu")
    model.learn(suite.training_steps)
    return list(map(asdict, suite.play([load_policy(model, scenario)], Runner(1))))


def stock_results(suite: Suite, scenarios: Sequence[Scenario], runner: Runner) -> list[Result]:
    """Each is a mean over the training seeds, and its interval allows for them and the dice."""
    from scipy.special import stdtrit

    rows = list(product([each for each in scenarios if not each.has_teams], ALGORITHMS))
    seeds = suite.training_seeds
    jobs = [
        {"algorithm": algorithm, "scenario": scenario, "suite": suite, "seed": seed}
        for scenario, algorithm in rows
        for seed in range(seeds)
    ]
    runs, results = iter(runner.map(train_and_play, jobs, "Training")), []
    for _ in rows:
        for cells in zip(*islice(runs, seeds), strict=True):
            scores = [cell["score"] for cell in cells]
            mean = fmean(scores)
            spread = float(stdtrit(seeds - 1, 0.975)) * stdev(scores) / seeds**0.5
            # Every seed meets the same dice, so their luck does not average out.
            low, high = map(fmean, zip(*(cell["interval"] for cell in cells), strict=True))
            below, above = hypot(spread, mean - low), hypot(spread, high - mean)
            ends = max(0.0, mean - below), min(1.0, mean + above)
            pooled = {"fights": seeds * cells[0]["fights"], "score": mean, "interval": ends}
            results.append(Result(**cells[0] | pooled))
    return results
