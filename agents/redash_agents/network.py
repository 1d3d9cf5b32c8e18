"""The NPC's network, as a policy class for MaskablePPO."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

BARRED = -1e9  # a logit whose probability is exactly 0, and whose product with that is finite


class FlatPolicy(MaskableActorCriticPolicy):
    """One trunk for actor and critic, and a masked softmax with no distribution objects.

    `redash_env.policies.npc` runs the same layers in NumPy.
    """

    def __init__(
        self,
        observation_space: spaces.Box,
        action_space: "spaces.Discrete[Any]",
        lr_schedule: Schedule,
        layers: Sequence[int],
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)
        widths = [observation_space.shape[0], *layers]
        self.trunk = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(widths))
        self.actor = nn.Linear(widths[-1], int(action_space.n))
        self.critic = nn.Linear(widths[-1], 1)
        # A tiny last layer starts the NPC off trying every action equally.
        for layer, gain in [*((each, 2**0.5) for each in self.trunk), (self.actor, 0.01)]:
            self.init_weights(layer, gain)
        self.init_weights(self.critic, 0.1)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5, fused=True)

    def _summarise(self, observations: Tensor) -> Tensor:
        for layer in self.trunk:
            observations = layer(observations).relu_()
        return observations

    def _assess(self, observations: Tensor, masks: Any) -> tuple[Tensor, Tensor]:
        """Each action's log-probability, and the value."""
        summary = self._summarise(observations)
        logits = self.actor(summary)
        legal = torch.as_tensor(masks, device=logits.device).reshape(logits.shape)
        return torch.where(legal, logits, BARRED).log_softmax(1), self.critic(summary)

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self._assess(obs, action_masks)
        # Inverse sampling needs one random number a row; torch.multinomial draws one an action.
        totals = log_chances.exp().cumsum(1)
        targets = (1 - torch.rand_like(values)) * totals[:, -1:]
        actions = (totals < targets).sum(1, keepdim=True)
        return actions.squeeze(1), values, log_chances.gather(1, actions).squeeze(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self._assess(obs, action_masks)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        return values, log_chances.gather(1, actions[:, None]).squeeze(1), entropy

    def predict_values(self, obs: Any) -> Tensor:
        return self.critic(self._summarise(obs))
