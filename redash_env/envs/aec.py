"""The PettingZoo environment. Importing this module puts it in PettingZoo's registry."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from redash_env.envs.episodes import Episodes, Named
from redash_env.envs.rendering import RENDER_FPS, RENDER_MODES, Screen
from redash_env.errors import RedashError
from redash_env.scenario import ScenarioLike

Observation = dict[str, NDArray[Any]]


class FightAecEnv(Named, pettingzoo.AECEnv):
    """An agent for each fighter, paid its team's reward.

    Every agent stays until the fight ends, so one that falls early still learns the result.
    """

    metadata: ClassVar = {
        "name": "redash_encounter_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: ScenarioLike = "ambush",
        overrides: Mapping[str, Any] | None = None,
        rewards: Mapping[str, float] | None = None,
        on_illegal: str = "default",
        render_mode: str | None = None,
        max_cycles: int | None = None,
    ) -> None:
        super().__init__()
        if max_cycles is not None and max_cycles < 1:
            raise RedashError(f"max_cycles is None or at least 1, not {max_cycles}")
        self.render_mode, self._screen = render_mode, Screen(render_mode)
        episodes = self.episodes = Episodes(
            1,
            scenario,
            None,
            None,
            overrides,
            on_illegal,
            None,
            self._screen.new_recorder(),
            rewards,
        )
        names, teams = episodes.scenario.fighter_names, episodes.scenario.teams.tolist()
        agents = self.possible_agents = [f"fighter_{who}" for who in range(len(names))]
        self.fighter_of = dict(zip(agents, names, strict=True))
        self.team_of = dict(zip(agents, teams, strict=True))
        self._places = {agent: who for who, agent in enumerate(agents)}
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        layout, count = episodes.scenario.layout, len(episodes.scenario.action_names)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(count) for agent in agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(layout.low, layout.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in agents
        }
        self.agents: list[str] = []
        self._cap = None if max_cycles is None else max_cycles * len(agents)
        self._steps, self._ended = 0, True

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        episodes, batch = self.episodes, self.episodes.batch
        episodes.seed(seed, batch.rows)
        batch.recorder = self._screen.new_recorder()
        episodes.begin(batch.rows)
        agents = self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos = {agent: self._info(agent, False) for agent in agents}
        self.agent_selection = self._decider = agents[batch.deciders.item(0)]
        self._skip_agent_selection = None
        self._steps, self._ended = 0, False

    def _info(self, agent: str, illegal: bool) -> dict[str, Any]:
        team = self.team_of[agent]
        return {"fighter": self.fighter_of[agent], "team": team, "illegal_action": illegal}

    def observe(self, agent: str) -> Observation:
        """While the fight goes on, an agent that is not deciding has an empty mask."""
        batch = self.episodes.batch
        if not self.episodes.started:
            raise ResetNeeded("there is no fight to observe; call reset()")
        mask = batch.masks[0].astype(np.int8)
        if agent == self._decider:
            return {"observation": batch.observations[0].copy(), "action_mask": mask}
        if not self._ended:
            mask.fill(0)
        else:  # samplers misbehave on an empty mask, and a capped fight's is another's
            mask[:-1], mask[-1] = 0, 1
        return {"observation": batch.look(0, self._places[agent]), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self._ended:
            if not self.agents:
                raise ResetNeeded("there is no fight in progress; call reset()")
            self._was_dead_step(action)
            return
        episodes, mover = self.episodes, self.agent_selection
        over, payoff, _, illegal = episodes.step_one(episodes.checked(action))
        self.infos[mover] = self._info(mover, illegal == 1)
        self._cumulative_rewards[mover] = 0.0
        if payoff or episodes.paymaster:  # otherwise they are all 0, as they have been so far
            paid = episodes.team_rewards()[0].tolist()
            self.rewards = {agent: paid[team] for agent, team in self.team_of.items()}
            self._accumulate_rewards()
        self._steps += 1
        self._decider = None if over else self.possible_agents[episodes.batch.deciders.item(0)]
        if over or self._steps == self._cap:
            self._ended = True
            self.terminations = dict.fromkeys(self.agents, over == 1)
            self.truncations = dict.fromkeys(self.agents, not over)
        self.agent_selection = self._decider or mover

    def action_masks(self) -> NDArray[np.bool_]:
        return self.episodes.batch.masks[0].copy()

    def render(self) -> Any:
        return self._screen.show(self.episodes.batch)

    def close(self) -> None:
        pass


pettingzoo.register("aec", "redash/Encounter-v0", FightAecEnv)
