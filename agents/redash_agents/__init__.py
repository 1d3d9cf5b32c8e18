"""Stable-Baselines3 environments and training. Torch is imported only by what needs it."""

from typing import TYPE_CHECKING, Any

import redash_env
from redash_env.policies.base import Policy
from redash_env.scenario import ScenarioLike

if TYPE_CHECKING:
    from redash_agents.vec_env import FightVecEnv

__all__ = ["load_policy", "make_vec_env"]

MAX_STEPS = 10**12  # that one training learns from


def make_vec_env(
    scenario: ScenarioLike = "twins", n_envs: int = 1, seed: int | None = None, **settings: Any
) -> "FightVecEnv":
    """A native SB3 VecEnv. It takes the Gymnasium env's settings, such as `opponent` and `side`."""
    from redash_agents.vec_env import FightVecEnv

    if settings.get("opponent") is not None:
        settings["opponent"] = load_policy(
            settings["opponent"], scenario, settings.get("overrides")
        )
    env = FightVecEnv(n_envs, scenario=scenario, **settings)
    if seed is not None:
        env.seed(seed)
    return env


def load_policy(source: Any, scenario: ScenarioLike | None = None, overrides: Any = None) -> Policy:
    """Anything that `redash_env.load_policy` takes, or an SB3 PPO or MaskablePPO model."""
    if hasattr(source, "policy") and hasattr(source, "predict"):
        from redash_agents.stock import StockModel

        source = StockModel(source)
    if overrides:
        scenario = redash_env.load_scenario(scenario or "twins", overrides)
    return redash_env.load_policy(source, scenario)
