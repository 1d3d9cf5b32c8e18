"""Tabletop combat as a reinforcement-learning environment. Importing it registers the envs."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import gymnasium

from redash_env.errors import IllegalActionError, OutOfDiceError, RedashError
from redash_env.fight import Fight
from redash_env.policies.base import Policy
from redash_env.policies.custom import batched
from redash_env.policies.loading import load_policy
from redash_env.rulesets.outside import register_ruleset
from redash_env.scenario import Scenario, ScenarioLike, load_scenario

if TYPE_CHECKING:
    from redash_env.envs.aec import FightAecEnv

__all__ = [
    "Fight",
    "IllegalActionError",
    "OutOfDiceError",
    "Policy",
    "RedashError",
    "Scenario",
    "aec_env",
    "batched",
    "load_policy",
    "load_scenario",
    "register_ruleset",
]


def aec_env(scenario: ScenarioLike = "ambush", **settings: Any) -> "FightAecEnv":
    """The PettingZoo environment, with an agent for each fighter.

    It takes `overrides`, `rewards`, `on_illegal`, `render_mode` and `max_cycles`.
    """
    from redash_env.envs.aec import FightAecEnv

    return FightAecEnv(scenario, **settings)


for _name, _scenario in ("Duel", "twins"), ("Encounter", "ambush"):
    gymnasium.register(
        f"redash/{_name}-v0",
        entry_point="redash_env.envs.single:FightEnv",
        vector_entry_point="redash_env.envs.vector:FightVectorEnv",
        kwargs={"scenario": _scenario},
    )

# Importing PettingZoo changes the process's environment, so it is left to those who use it.
if "pettingzoo" in sys.modules:
    import_module("redash_env.envs.aec")
