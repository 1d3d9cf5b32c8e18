"""What PPO learns from: both teams' decisions in self-play, or one team's against an opponent."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from redash_agents.vec_env import FightVecEnv


class TrainingEnv(FightVecEnv):
    """Gives only the features that the network reads, and skips the per-env infos."""

    def __init__(self, n_envs: int, columns: list[int], **settings: Any) -> None:
        super().__init__(n_envs, **settings)
        self._columns = np.array(columns)
        full = self.episodes.observation_space
        self.observation_space = spaces.Box(full.low[columns], full.high[columns])
        self._no_infos: list[dict[str, Any]] = [{}] * n_envs
        self.turned = np.zeros(n_envs, bool)  # the last step passed the choice to the other team

    def reset(self) -> NDArray[np.float32]:
        return super().reset().take(self._columns, axis=1)

    def step_wait(self) -> VecEnvStepReturn:
        batch = self.episodes.batch
        mover = batch.team.copy()
        rewards, dones, _ = self.episodes.step(self._actions)
        self.turned = batch.team != mover
        self.episodes.begin(np.flatnonzero(dones))
        return batch.observations.take(self._columns, axis=1), rewards, dones, self._no_infos

    def env_method(self, *_: Any, indices: VecEnvIndices = None, **__: Any) -> list[Any]:
        """All the masks as one entry, which spares MaskablePPO stacking them row by row."""
        return [self.action_masks()]


class ZeroSumBuffer(MaskableRolloutBuffer):
    """Values are the deciding team's own, so they change sign when the other team decides next.

    Turns do not alternate in these games, and this keeps credit with whoever acted.
    """

    def __init__(self, *args: Any, env: TrainingEnv, **kwargs: Any) -> None:
        self.env = env
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        """Allocate once. Every entry is written again before it is read."""
        if not hasattr(self, "signs"):
            super().reset()
            self.action_masks = self.action_masks.astype(bool)
            self.signs = np.ones_like(self.rewards)
        self.pos, self.full = 0, False

    def add(self, *args: Any, **kwargs: Any) -> None:
        self.signs[self.pos] = np.where(self.env.turned, -1, 1)
        super().add(*args, **kwargs)

    def compute_returns_and_advantage(self, last_values: torch.Tensor, dones: NDArray[Any]) -> None:
        next_values, advantage = last_values.cpu().numpy().flatten(), 0.0
        for step in reversed(range(self.buffer_size)):
            carried = self.gamma * self.signs[step] * (1 - dones)
            surprise = self.rewards[step] + carried * next_values - self.values[step]
            advantage = self.advantages[step] = surprise + carried * self.gae_lambda * advantage
            next_values, dones = self.values[step], self.episode_starts[step]
        self.returns = self.advantages + self.values

    def get(  # type: ignore[override]
        self, batch_size: int
    ) -> Generator[MaskableRolloutBufferSamples, None, None]:
        """Neighbouring rows are different fights, so shuffling whole runs of rows is enough."""
        columns = (
            *(self.observations, self.actions, self.values, self.log_probs),
            *(self.advantages, self.returns, self.action_masks),
        )
        tensors = [torch.from_numpy(column).flatten(0, 1).to(self.device) for column in columns]
        # A last minibatch of one row is left out: normalising its advantage would give NaN.
        for start in np.random.permutation(range(0, len(tensors[0]) - 1, batch_size)):
            yield MaskableRolloutBufferSamples(
                *(each[start : start + batch_size] for each in tensors)
            )
