"""Several copies of PPO that train one network, each on its own thread with its own fights.

The copies meet once for each gradient step, and average their gradients. That is quicker than
splitting every operation among torch's threads. Taking turns to step is quicker still, but with
gradients even one step old, the NPC is far weaker.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Barrier, BrokenBarrierError
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from torch.nn.utils import clip_grad_norm_, parameters_to_vector


class Rendezvous:
    """Takes the place of a copy's optimiser, so that PPO's step waits for the other copies."""

    param_groups = ()

    def __init__(self, gradient: torch.Tensor, meeting: Barrier) -> None:
        self.zero_grad, self.step = gradient.zero_, meeting.wait


class Crew:
    """Every copy reads the same `weights`, and writes its own row of `gradients`.

    The weights are views of one vector, `flat`, since threads queue for each call into torch.
    """

    def __init__(self, models: Sequence[MaskablePPO]) -> None:
        self.models, first = models, dict(models[0].policy.named_parameters())
        self.shapes = {name: weight.shape for name, weight in first.items()}
        self.flat = parameters_to_vector(first.values()).detach()
        self.weights = self.views(self.flat)
        self.gradients = self.flat.new_zeros(len(models), len(self.flat))
        self.adam = torch.optim.Adam([self.flat], eps=1e-5, fused=True)
        self.meeting = Barrier(len(models), action=self.step)
        self.threads = ThreadPoolExecutor(len(models))
        for model, gradient in zip(models, self.gradients, strict=True):
            policy: Any = model.policy
            slopes = self.views(gradient)
            for name, weight in policy.named_parameters():
                weight.data, weight.grad = self.weights[name], slopes[name]
            policy.optimizer = Rendezvous(gradient, self.meeting)
            policy.parameters = list  # leaves PPO nothing to clip, as `step` clips the mean

    def views(self, vector: torch.Tensor) -> dict[str, torch.Tensor]:
        parts = vector.split([shape.numel() for shape in self.shapes.values()])
        pairs = zip(self.shapes.items(), parts, strict=True)
        return {name: part.view(shape) for (name, shape), part in pairs}

    def learn(self, learning_rate: float) -> None:
        """Have each copy play one set of decisions, and learn from them."""
        self.adam.param_groups[0]["lr"] = learning_rate
        others = [self.threads.submit(self.work, model) for model in self.models[1:]]
        try:
            self.work(self.models[0])
        finally:
            wait(others)
        for other in others:
            other.result()

    def work(self, model: MaskablePPO) -> None:
        """A copy that fails releases the rest, and only its own error is raised."""
        with suppress(BrokenBarrierError):
            try:
                model.learn(1, log_interval=None, reset_num_timesteps=False)  # type: ignore[arg-type]
            except BaseException:
                self.meeting.abort()
                raise

    def step(self) -> None:
        self.flat.grad = self.gradients.mean(0)
        clip_grad_norm_(self.flat, self.models[0].max_grad_norm)
        self.adam.step()
