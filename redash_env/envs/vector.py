"""`gym.make_vec("redash/Duel-v0")`: every fight steps in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from redash_env.envs.episodes import Episodes, Named
from redash_env.errors import RedashError

Info = dict[str, Any]
NEXT_STEP, SAME_STEP = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP


def flagged(info: Info, present: NDArray[np.bool_]) -> Info:
    """Add Gymnasium's `_key` for each key, which says for which envs it is meaningful."""
    for key in [*info]:
        info["_" + key] = present.copy()
    return info


class FightVectorEnv(Named, VectorEnv[Any, Any, Any]):
    """Takes `FightEnv`'s arguments, and `max_episode_steps` and `autoreset_mode`."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if render_mode is not None:
            raise RedashError('to render, use gym.make or vectorization_mode="sync"')
        self.episodes = Episodes(num_envs, **settings)
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self.episodes.observation_space
        self.single_action_space = self.episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended = np.zeros(num_envs, bool)
        self._everywhere = np.ones(num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        episodes, batch = self.episodes, self.episodes.batch
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere))
        if chosen.shape != self._ended.shape or chosen.dtype != bool:
            raise RedashError(f"reset_mask must be {self.num_envs} booleans")
        if not episodes.started and not chosen.all():
            raise RedashError("no fights are in progress, so reset() must reset every env")
        rows = np.flatnonzero(chosen)
        episodes.seed(seed, rows)
        if isinstance(seed, int):
            super().reset(seed=seed)
        # The last observations were handed out, so they are neither written to nor trusted.
        episodes.renew_observations()
        episodes.begin(rows)
        if not chosen.all():
            batch.refresh()
        self._ended &= ~chosen
        return batch.observations, flagged(episodes.info(), chosen)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        episodes, batch, mode = self.episodes, self.episodes.batch, self.autoreset_mode
        restarting = self._ended if mode is NEXT_STEP else None
        if restarting is None and np.count_nonzero(self._ended):
            raise RedashError("autoreset is disabled; reset the finished envs with `reset_mask`")
        rewards, terminated, truncated = episodes.step(actions, restarting)
        ended, final = terminated | truncated, {}
        if mode is not SAME_STEP:
            self._ended = ended
        elif len(rows := ended.nonzero()[0]):
            last = np.empty(self.num_envs, object)  # all None
            last[rows] = np.fromiter(batch.observations[rows], object, len(rows))
            final_info = flagged(episodes.info(), ended)
            final = flagged({"final_obs": last, "final_info": final_info}, ended)
            episodes.begin(rows)
        info = flagged(episodes.info(), self._everywhere)
        info |= final
        return batch.observations, rewards, terminated, truncated, info
