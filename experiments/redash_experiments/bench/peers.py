"""Other libraries, timed as our interfaces are. Each gets a process to itself."""

import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from time import perf_counter
from typing import Any

import gymnasium as gym
import numpy as np

from redash_experiments.bench.interfaces import USUAL_SIZE
from redash_experiments.bench.timing import (
    Extra,
    Rate,
    Work,
    any_of,
    gymnasium_episodes,
    in_new_process,
    pettingzoo_episodes,
    rate,
    sampler,
    timed,
    warmed,
)


def pgx_connect_four() -> Work:
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game = pgx.make("connect_four")
    step_each = jax.vmap(auto_reset(game.step, game.init))

    # It returns the whole state, or the compiler could leave the observation out.
    @jax.jit
    def advance(state: Any, actions: Any, key: Any) -> Any:
        keys = jax.random.split(key, USUAL_SIZE + 1)
        return step_each(state, actions, keys[1:]), keys[0]

    key, first_key = jax.random.split(jax.random.key(0))
    state = jax.jit(jax.vmap(game.init))(jax.random.split(first_key, USUAL_SIZE))
    sample = sampler(USUAL_SIZE, np.ones(game.num_actions, bool))

    def step() -> tuple[int, float]:
        nonlocal state, key
        actions = sample(np.asarray(state.legal_action_mask)).astype(np.int32)
        start = perf_counter()
        state, key = advance(state, actions, key)
        np.asarray(state.observation)  # waits for it
        return USUAL_SIZE, perf_counter() - start

    return warmed(step)


def cart_pole() -> Work:
    return gymnasium_episodes(gym.make("CartPole-v1"), lambda _: random.getrandbits(1))


def pettingzoo_connect_four() -> Work:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would spoil `--json`
    from pettingzoo.classic import connect_four_v3

    return pettingzoo_episodes(connect_four_v3.env(), any_of)


def maskable_ppo() -> Work:
    """On the library's own toy environment, so that nearly all the time is the learner's."""
    import torch
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.envs import InvalidActionEnvDiscrete
    from stable_baselines3.common.logger import Logger

    torch.set_num_threads(1)
    env = InvalidActionEnvDiscrete(dim=80, n_invalid_actions=60)
    model = MaskablePPO("MlpPolicy", env, device="cpu", seed=0)
    model.set_logger(Logger(None, []))

    def update() -> int:
        model.learn(model.n_steps, reset_num_timesteps=False)
        return model.n_steps

    return timed(update)


@dataclass(frozen=True)
class Peer:
    package: str
    about: str
    prepare: Callable[[], Work]
    extra: Extra | None = None
    batched: bool = False  # its step call is timed apart from its loop

    @property
    def title(self) -> str:
        return f"{self.package} {version(self.package)} {self.about}"

    def run(self, seconds: float) -> Rate:
        return in_new_process(self.run_here, seconds)

    def run_here(self, seconds: float) -> Rate:
        random.seed(0)
        return rate(self.prepare(), seconds)


# By the name of our job that each is set beside.
PEERS = {
    "vector": Peer("pgx", "connect_four", pgx_connect_four, Extra("peers", ("pgx",)), batched=True),
    "single": Peer("gymnasium", "CartPole", cart_pole),
    "pettingzoo": Peer(
        "pettingzoo", "connect_four", pettingzoo_connect_four, Extra("peers", ("pygame",))
    ),
    "training": Peer("sb3-contrib", "MaskablePPO", maskable_ppo),
}
