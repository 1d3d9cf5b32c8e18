"""`gym.make("redash/Duel-v0")` and `gym.make("redash/Encounter-v0")`."""

from collections.abc import Mapping
from typing import Any, ClassVar

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from redash_env.batch import MAX_SEED
from redash_env.envs.episodes import Episodes, Named
from redash_env.envs.rendering import RENDER_FPS, RENDER_MODES, Screen
from redash_env.policies.loading import PolicyLike
from redash_env.scenario import ScenarioLike

Observation = NDArray[np.float32]


class FightEnv(Named, gym.Env[Observation, Any]):
    """A step is one of the learner's decisions. By default the reward is +1, -1 or 0 at the end."""

    metadata: ClassVar = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # type: ignore[misc]

    def __init__(
        self,
        scenario: ScenarioLike = "twins",
        opponent: PolicyLike | None = "tactician",
        side: str | int | None = None,
        overrides: Mapping[str, Any] | None = None,
        on_illegal: str = "default",
        render_mode: str | None = None,
        rewards: Mapping[str, float] | None = None,
    ) -> None:
        self.render_mode, self._screen = render_mode, Screen(render_mode)
        recorder = self._screen.new_recorder()
        self.episodes = Episodes(
            1, scenario, opponent, side, overrides, on_illegal, None, recorder, rewards
        )
        self.observation_space = self.episodes.observation_space
        self.action_space = self.episodes.action_space
        self._team: int | None = None  # that is to choose; None when a reset is due

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        episodes, batch = self.episodes, self.episodes.batch
        if seed is None and not episodes.started:
            seed = int(self.np_random.integers(MAX_SEED))
        if seed is not None:
            episodes.seed(seed, batch.rows)
        batch.recorder = self._screen.new_recorder()
        self._team = None
        episodes.begin(batch.rows)
        self._team = batch.team.item(0)
        return batch.observations[0].copy(), self._info(False, episodes.redrawn.item(0))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, batch, mover = self.episodes, self.episodes.batch, self._team
        if mover is None:
            raise gym.error.ResetNeeded("there is no fight in progress; call reset()")
        order = episodes.checked(action)
        self._team = None  # if the opponent raises, a reset is due
        over, payoff, self._team, illegal = episodes.step_one(order)
        reward = float(-payoff if mover else payoff)
        if episodes.paymaster:
            reward = episodes.team_rewards().item(mover)
        info = self._info(illegal == 1, 0)
        if over:
            self._team = None
        return batch.observations[0].copy(), reward, over == 1, False, info

    def _info(self, illegal: bool, redrawn: int) -> dict[str, Any]:
        info = {
            "action_mask": self.episodes.batch.masks[0].copy(),
            "illegal_action": illegal,
            "team": self._team,
            "redrawn": redrawn,
        }
        if self.episodes.plays_both:
            info["rewards"] = self.episodes.team_rewards()[0]
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        return self.episodes.batch.masks[0].copy()

    def render(self) -> Any:
        return self._screen.show(self.episodes.batch)
