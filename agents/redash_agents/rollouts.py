"""What PPO learns from: both teams' decisions in self-play, or one team's against an opponent."""

from collections.abc import Generator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from redash_agents.restrictions import Restriction
from redash_agents.vec_env import FightVecEnv
from redash_env.engine.scene import TEAMS


class TrainingEnv(FightVecEnv):
    """Gives only the features that the network reads.

    `TeamBuffer` reads the rest from here, so SB3 is given no infos or endings to loop over.
    """

    def __init__(
        self,
        n_envs: int,
        columns: list[int],
        seated: bool = False,
        restrictions: Mapping[int, Restriction] | None = None,
        turns: AbstractContextManager[Any] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(n_envs, **settings)
        self._seated, self._restrictions = seated, restrictions or {}
        self._turns = turns or nullcontext()
        self._columns = np.array([0] * seated + columns, np.intp)
        self.observation_space = spaces.Box(-np.inf, np.inf, self._columns.shape)
        self.movers = np.zeros(n_envs, np.int8)  # the team that acted in the last step
        self.paid = np.zeros((n_envs, TEAMS), np.float32)  # and each team's reward for it
        self.ended = np.zeros(n_envs, bool)

    def reset(self) -> NDArray[np.float32]:
        with self._turns:
            super().reset()
        return self.inputs()

    def inputs(self) -> NDArray[np.float32]:
        batch = self.episodes.batch
        inputs = batch.observations.take(self._columns, axis=1)
        if self._seated:
            inputs[:, 0] = 1 - 2 * batch.team
        return inputs

    def action_masks(self) -> NDArray[np.bool_]:
        masks = super().action_masks()
        for team, restriction in self._restrictions.items():
            rows = self.episodes.batch.team == team
            masks[rows] = restriction.narrow(masks[rows])
        return masks

    def step_wait(self) -> VecEnvStepReturn:
        batch = self.episodes.batch
        self.movers = batch.team.copy()
        with self._turns:
            rewards, self.ended, _ = self.episodes.step(self._actions)
            self.paid = self.episodes.team_rewards()
            self.episodes.begin(np.flatnonzero(self.ended))
        return self.inputs(), rewards, np.zeros(1, bool), []

    def env_method(self, *_: Any, indices: VecEnvIndices = None, **__: Any) -> list[Any]:
        """All the masks as one entry, which spares MaskablePPO stacking them row by row."""
        return [self.action_masks()]


class TeamBuffer(MaskableRolloutBuffer):
    """Credits each decision with what its own team is paid until that team's next decision.

    Turns do not alternate in these games, and a team is often paid while the other is acting.
    """

    def __init__(self, *args: Any, env: TrainingEnv, seed: int = 0, **kwargs: Any) -> None:
        self.env, self.generator = env, np.random.default_rng(seed)
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        """Allocate once. Every entry is written again before it is read."""
        if not hasattr(self, "movers"):
            super().reset()
            self.action_masks = self.action_masks.astype(bool)
            self.movers = np.zeros(self.rewards.shape, np.intp)
            self.paid = np.zeros((*self.rewards.shape, TEAMS), np.float32)
            self.ended = np.zeros(self.rewards.shape, bool)
        self.pos, self.full = 0, False

    def add(self, *step: Any, action_masks: Any = None, **_: Any) -> None:
        """As SB3's, which copies everything twice."""
        at, env, (seen, actions, *_rest, values, log_chances) = self.pos, self.env, step
        self.observations[at], self.actions[at], self.action_masks[at] = seen, actions, action_masks
        self.values[at], self.log_probs[at] = values.cpu().numpy().T, log_chances.cpu().numpy()
        self.movers[at], self.paid[at], self.ended[at] = env.movers, env.paid, env.ended
        self.pos += 1

    def compute_returns_and_advantage(self, last_values: torch.Tensor, dones: NDArray[Any]) -> None:
        rows = np.arange(self.n_envs)
        # For each team: the reward to come until its next decision, plus that decision's value
        # and its share of later surprises. At the cut, the waiting team's value is not known, and
        # is taken to be the opposite of the deciding team's.
        ahead = np.repeat(-last_values.cpu().numpy(), TEAMS, axis=1)
        ahead[rows, self.env.episodes.batch.team] *= -1
        for step in reversed(range(self.buffer_size)):
            ahead = ahead * ~self.ended[step, :, None] + self.paid[step]
            movers, values = self.movers[step], self.values[step]
            self.advantages[step] = ahead[rows, movers] - values
            ahead[rows, movers] = values + self.gae_lambda * self.advantages[step]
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
        for start in self.generator.permutation(range(0, len(tensors[0]) - 1, batch_size)):
            yield MaskableRolloutBufferSamples(
                *(each[start : start + batch_size] for each in tensors)
            )
