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

    triangle: Tensor
    barrier = 0.0  # set by the trainer

    def __init__(
        self,
        observation_space: spaces.Box,
        action_space: "spaces.Discrete[Any]",
        lr_schedule: Schedule,
        seed: int,
        **shape: Any,
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)
        self.build(observation_space.shape[0], int(action_space.n), **shape)
        triangle = torch.ones(2 * [int(action_space.n)]).tril()
        self.register_buffer("triangle", triangle, persistent=False)
        self.generator = torch.Generator().manual_seed(seed)  # its own, so that threads repeat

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

    def heads(self, summary: Tensor) -> tuple[Tensor, Tensor]:
        """The actor's logits and the critic's value, from one product."""
        weight = torch.cat([self.actor.weight, self.critic.weight])
        bias = torch.cat([self.actor.bias, self.critic.bias])
        logits, values = torch.addmm(bias[:, None], weight, summary.T).split(len(weight) - 1)
        return logits, values.T

    def think(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and the value.

        Actions run down the first axis: a softmax across fights is vectorised, and one along a
        short row is not.
        """
        return self.heads(self.summarise(observations))

    def assess(self, observations: Tensor, masks: Any) -> tuple[Tensor, Tensor, Tensor]:
        """Each action's log-probability, the value, and a 1 for each legal action."""
        logits, values = self.think(observations)
        flags = torch.as_tensor(masks, device=logits.device).reshape(logits.T.shape)
        legal = torch.empty_like(logits).copy_(flags.view(torch.uint8).T)
        return logits.add(1 - legal, alpha=BARRED).log_softmax(0), values, legal

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values, _ = self.assess(obs, action_masks)
        # Inverse sampling needs one random number a row; torch.multinomial draws one an action.
        # The product is a running total, and is several times quicker than `cumsum`.
        totals = self.triangle @ log_chances.softmax(0)
        draws = torch.rand(len(obs), generator=self.generator).to(totals.device)
        targets = (1 - draws) * totals[-1]
        actions = totals.lt_(targets).sum(0).long()
        return actions, values, log_chances.gather(0, actions[None])[0]

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The value, the log-probability of each action taken, and the bonus for exploring.

        Entropy's pull on an action vanishes with its chance, so one that is bad nearly everywhere
        dies out even where it is best. The log barrier pulls equally on every legal action.
        """
        log_chances, values, legal = self.assess(obs, action_masks)
        # `exp` would do in place of `softmax`, but is several times slower where it underflows.
        weights = log_chances.softmax(0)
        if self.barrier:
            weights = weights.addcmul(legal, self.barrier / legal.sum(0), value=-1)
        bonus = -(weights * log_chances).sum(0)
        return values, log_chances.gather(0, actions[None])[0], bonus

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
        logits, values = self.heads(summary)
        return torch.cat([logits, targets.T]), values
