"""Tabletop combat as a reinforcement-learning environment. Importing it registers the envs."""

import gymnasium

from redash_env.errors import IllegalActionError, OutOfDiceError, RedashError
from redash_env.fight import Fight
from redash_env.policies.base import Policy
from redash_env.policies.loading import load_policy
from redash_env.scenario import Scenario, load_scenario

__all__ = [
    "Fight",
    "IllegalActionError",
    "OutOfDiceError",
    "Policy",
    "RedashError",
    "Scenario",
    "load_policy",
    "load_scenario",
]

gymnasium.register(
    "redash/Duel-v0",
    entry_point="redash_env.envs.single:FightEnv",
    vector_entry_point="redash_env.envs.vector:FightVectorEnv",
    kwargs={"scenario": "twins"},
)
