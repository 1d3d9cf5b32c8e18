"""The native SB3 VecEnv: every fight steps in one compiled call."""

import time
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from redash_env.batch import Rows
from redash_env.envs.episodes import Episodes, Named


class FightVecEnv(Named, VecEnv):
    """Finished fights restart within the step, and report `episode` as a `Monitor` would."""

    render_mode = None

    def __init__(self, n_envs: int, **settings: Any) -> None:
        self.episodes = Episodes(n_envs, **settings)
        super().__init__(n_envs, self.episodes.observation_space, self.episodes.action_space)
        self._lengths = np.zeros(n_envs, np.int64)
        self._returns = np.zeros(n_envs)
        self._opened = time.time()
        self._plain_infos: list[dict[str, Any]] = [{"illegal_action": False}] * n_envs

    def reset(self) -> NDArray[np.float32]:
        batch = self.episodes.batch
        self.episodes.seed(self._seeds, batch.rows)
        self._reset_seeds()
        self._reset_options()
        self.episodes.renew_observations()
        self.episodes.begin(batch.rows)
        self._lengths[:] = self._returns[:] = 0
        return batch.observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        episodes, batch = self.episodes, self.episodes.batch
        rewards, terminated, truncated = episodes.step(self._actions)
        self._lengths += 1
        self._returns += rewards
        infos = list(map(dict.copy, self._plain_infos))  # twice as fast as building each
        for row in batch.illegal.nonzero()[0].tolist():
            infos[row]["illegal_action"] = True
        dones = terminated | truncated
        rows = dones.nonzero()[0]
        if len(rows):
            self._report_endings(infos, rows, terminated)
        if episodes.plays_both:
            for info, paid in zip(infos, episodes.team_rewards().tolist(), strict=True):
                info["rewards"] = paid
        if len(rows):
            episodes.begin(rows)
            for row in rows[episodes.redrawn[rows].nonzero()].tolist():
                infos[row]["redrawn"] = episodes.redrawn.item(row)
        if episodes.plays_both:
            for info, team in zip(infos, batch.team.tolist(), strict=True):
                info["team"] = team
        return batch.observations, rewards, dones, infos

    def _report_endings(
        self, infos: list[dict[str, Any]], rows: Rows, terminated: NDArray[np.bool_]
    ) -> None:
        elapsed = round(time.time() - self._opened, 6)
        columns = rows, self._returns[rows], self._lengths[rows], ~terminated[rows]
        lasts = self.episodes.batch.observations.take(rows, axis=0)
        for last, row, reward, length, capped in zip(
            lasts, *(column.tolist() for column in columns), strict=True
        ):
            info = infos[row]
            info["terminal_observation"], info["TimeLimit.truncated"] = last, capped
            info["episode"] = {"r": reward, "l": length, "t": elapsed}
        self._lengths[rows] = self._returns[rows] = 0

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the fights have no method {method_name!r}")
        masks = self.action_masks()
        return list(masks if indices is None else masks[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if indices is not None:
            raise AttributeError("the fights share their attributes, so `indices` must be None")
        setattr(self, attr_name, value)

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [wrapper_class is Monitor] * len(list(self._get_indices(indices)))

    def close(self) -> None:
        """There is nothing to release."""
