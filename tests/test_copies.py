"""Ray hands its workers objects whose arrays are read-only."""

import pickle

import numpy as np
import pytest
from playing import make, make_vec

from redash_agents import make_vec_env
from redash_env import aec_env

SETTINGS = {"overrides": {"rules.max_rounds": 1}, "rewards": {"damage": 0.5}}


def through_read_only_memory(thing):
    buffers = []
    sent = pickle.dumps(thing, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(sent, buffers=[bytes(buffer.raw()) for buffer in buffers])


def step_single(env):
    observation, reward, over, *_ = env.step(env.unwrapped.action_masks().argmax())
    return observation, reward, over and env.reset()[0]


def step_batch(envs):
    return envs.step(envs.action_masks().argmax(axis=1))[:3]


def step_aec(env):
    if not env.agents:
        env.reset()
    seen, reward, over, *_ = env.last()
    env.step(None if over else seen["action_mask"].argmax())
    return seen["observation"], reward


@pytest.mark.parametrize(
    ("build", "step"),
    [
        (lambda: make(**SETTINGS), step_single),
        (lambda: make_vec(4, max_episode_steps=9, **SETTINGS), step_batch),
        (lambda: make_vec_env("twins", 4, 0, **SETTINGS), step_batch),
        (lambda: aec_env("twins", **SETTINGS), step_aec),
    ],
    ids=["single", "vector", "sb3", "aec"],
)
def test_an_env_from_read_only_memory_plays_on_alike(build, step):
    env = build()
    env.reset()
    step(env)
    twin = through_read_only_memory(env)

    for _ in range(30):
        np.testing.assert_equal(step(twin), step(env))
    twin.reset()
