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


class Rendezvous(torch.optim.Optimizer):
    """Takes the place of a copy's optimiser, so that PPO's step waits for the other copies."""

    def __init__(self, policy: torch.nn.Module, meeting: Barrier) -> None:
        super().__init__(policy.parameters(), {})
        self.meeting = meeting

    def step(self, closure: Any = None) -> Any:
        self.meeting.wait()


class Crew:
    """Every copy reads the same `weights`, and keeps its own gradients."""

    def __init__(self, models: Sequence[MaskablePPO]) -> None:
        self.models = models
        self.weights = {name: each.data for name, each in models[0].policy.named_parameters()}
        self.copies = list(zip(*(model.policy.parameters() for model in models), strict=True))
        self.adam = torch.optim.Adam(self.weights.values(), eps=1e-5, fused=True)
        self.meeting = Barrier(len(models), action=self.step)
        self.threads = ThreadPoolExecutor(len(models))
        for first, *others in self.copies:
            for other in others:
                other.data = first.data
        for model in models:
            model.policy.optimizer = Rendezvous(model.policy, self.meeting)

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
        for weight, (first, *others) in zip(self.weights.values(), self.copies, strict=True):
            weight.grad = first.grad
            for count, other in enumerate(others, 2):
                first.grad.lerp_(other.grad, 1 / count)  # a running mean
        self.adam.step()
