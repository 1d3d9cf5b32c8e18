"""The NPCs' networks, as policy classes for MaskablePPO.

`redash_env.policies.networks` runs the same layers in NumPy.
"""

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

from redash_env.policies.networks import ROLES

BARRED = -1e9  # a logit whose probability is exactly 0, and whose product with that is finite


class FlatPolicy(MaskableActorCriticPolicy):
    """One trunk for actor and critic, and a masked softmax with no distribution objects."""

    def __init__(
        self,
        observation_space: spaces.Box,
        action_space: "spaces.Discrete[Any]",
        lr_schedule: Schedule,
        **shape: Any,
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)
        self.build(observation_space.shape[0], int(action_space.n), **shape)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5, fused=True)

    def build(self, inputs: int, actions: int, layers: Sequence[int], **_: Any) -> None:
        self.trunk = nn.ModuleList(self.layer(*pair) for pair in pairwise([inputs, *layers]))
        # A tiny last layer starts the NPC off trying every action equally.
        self.actor = self.layer(layers[-1], actions, gain=0.01)
        self.critic = self.layer(layers[-1], 1, gain=0.1)

    def layer(self, inputs: int, outputs: int, gain: float = 2**0.5) -> nn.Linear:
        layer = nn.Linear(inputs, outputs)
        self.init_weights(layer, gain)
        return layer

    def summarise(self, signal: Tensor) -> Tensor:
        for layer in self.trunk:
            signal = layer(signal).relu_()
        return signal

    def think(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and the value."""
        summary = self.summarise(observations)
        return self.actor(summary), self.critic(summary)

    def assess(self, observations: Tensor, masks: Any) -> tuple[Tensor, Tensor]:
        """Each action's log-probability, and the value.

        Actions run down the first axis: a softmax across fights is vectorised, and one along a
        short row is not.
        """
        logits, values = self.think(observations)
        legal = torch.as_tensor(masks, device=logits.device).reshape(logits.shape)
        return torch.where(legal, logits, BARRED).T.contiguous().log_softmax(0), values

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self.assess(obs, action_masks)
        # Inverse sampling needs one random number a row; torch.multinomial draws one an action.
        totals = log_chances.softmax(0).cumsum(0)
        targets = (1 - torch.rand_like(totals[0])) * totals[-1]
        actions = (totals < targets).sum(0)
        return actions, values, log_chances.gather(0, actions[None])[0]

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self.assess(obs, action_masks)
        # `exp` would do in place of `softmax`, but is several times slower where it underflows.
        entropy = -(log_chances.softmax(0) * log_chances).sum(0)
        return values, log_chances.gather(0, actions[None])[0], entropy

    def predict_values(self, obs: Any) -> Tensor:
        return self.think(obs)[1]


class SharedPolicy(FlatPolicy):
    """One encoder reads every fighter, so the network's size does not depend on their number.

    The trunk sees the average code of each role: the fighter itself, its target, its foes and its
    allies. Each fighter's logit as a target is its code times a query from the trunk.
    """

    def build(self, inputs: int, actions: int, layers: Sequence[int], **shape: Any) -> None:
        self.blocks, self.width, code = shape["blocks"], shape["width"], shape["code"]
        self.common = inputs - self.blocks * self.width
        self.register_buffer("roles", torch.tensor(ROLES), persistent=False)
        self.encoder = self.layer(self.width, code)
        super().build(self.common + len(ROLES) * code, actions - (self.blocks - 1), layers)
        self.query = self.layer(layers[-1], code, gain=0.01)

    def think(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        fighters = observations[:, self.common :].unflatten(1, (self.blocks, self.width))
        codes = self.encoder(fighters.contiguous()).relu_()
        roles: Any = self.roles
        members = (fighters[..., : roles.shape[1]] @ roles.T).transpose(1, 2).contiguous()
        members[:, 0, 0], members[:, -1, 0] = 1, 0
        averages = members / members.sum(2, keepdim=True).clamp(min=1) @ codes
        summary = self.summarise(
            torch.cat([observations[:, : self.common], averages.flatten(1)], 1)
        )
        targets = (codes * self.query(summary)[:, None]).sum(2)[:, 1:]
        return torch.cat([self.actor(summary), targets], 1), self.critic(summary)
