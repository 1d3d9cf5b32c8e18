"""`gym.make("redash/Duel-v0")`."""

from collections.abc import Mapping
from operator import index
from typing import Any, ClassVar

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from redash_env.batch import MAX_SEED
from redash_env.engine.recorder import Recorder
from redash_env.envs.episodes import Episodes, Named
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike
from redash_env.scenario import ScenarioLike

Observation = NDArray[np.float32]


class FightEnv(Named, gym.Env[Observation, Any]):
    """A step is one of the learner's decisions. The reward is +1, -1 or 0 at the end."""

    metadata: ClassVar = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]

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
        if render_mode not in (None, "ansi"):
            raise RedashError(f'render_mode is None or "ansi", not {render_mode!r}')
        self.render_mode = render_mode
        recorder = Recorder() if render_mode else None
        self.episodes = Episodes(
            1, scenario, opponent, side, overrides, on_illegal, None, recorder, rewards
        )
        self.observation_space = self.episodes.observation_space
        self.action_space = self.episodes.action_space
        self._action_count = len(self.episodes.scenario.action_names)
        self._order = np.zeros(1, np.int64)
        self._team: int | None = None  # that is to choose; None when a reset is due
        self._lines_shown = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        episodes, batch = self.episodes, self.episodes.batch
        if seed is None and not episodes.started:
            seed = int(self.np_random.integers(MAX_SEED))
        if seed is not None:
            episodes.seed(seed, batch.rows)
        if self.render_mode:
            batch.recorder, self._lines_shown = Recorder(), 0
        self._team = None
        episodes.begin(batch.rows)
        self._team = batch.team.item(0)
        return batch.observations[0].copy(), self._info(False, episodes.redrawn.item(0))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        # Plain Python numbers throughout: for one row, NumPy's calls cost more than the rules.
        episodes, batch, mover = self.episodes, self.episodes.batch, self._team
        if mover is None:
            raise gym.error.ResetNeeded("there is no fight in progress; call reset()")
        try:
            action = index(action)
        except TypeError:
            raise episodes.out_of_range(repr(action)) from None
        if not 0 <= action < self._action_count:
            raise episodes.out_of_range(action)
        if episodes.strict and not batch.masks[0, action]:
            raise batch.refusal(0, action)
        self._order[0], self._team = action, None  # if the opponent raises, a reset is due
        batch.advance(batch.rows, self._order)
        over, payoff, self._team, illegal, *_ = batch.reports.ravel().tolist()
        reward = float(-payoff if mover else payoff)
        if episodes.paymaster:
            episodes.settle_up()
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
        """What has happened since the last step, how the fighters stand, and the choices."""
        batch, scenario = self.episodes.batch, self.episodes.scenario
        if batch.recorder is None:
            return None
        ruleset = scenario.ruleset
        story = ruleset.narrate(batch.recorder.events(ruleset, scenario.names))
        lines, self._lines_shown = story[self._lines_shown :], len(story)
        lines.append("")
        lines += [f"{name}: {ruleset.status(now)}" for name, now in batch.fighter_states(0).items()]
        if not batch.over[0]:
            seen = zip(scenario.layout.names, batch.observations[0], strict=True)
            shown = [name.removeprefix("shown.") for name, on in seen if on and "shown." in name]
            sees = f" sees {shown[0]} and" if shown else ""
            chooser = scenario.fighter_names[batch.slots[0].decider]
            lines.append(f"{chooser}{sees} chooses from: {', '.join(batch.legal_actions(0))}")
        return "\n".join(lines) + "\n"
