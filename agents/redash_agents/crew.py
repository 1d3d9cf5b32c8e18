"""Several copies of PPO that train one network, each on its own thread with its own fights.

The copies take turns to apply their gradients, in a fixed order, so a run repeats exactly. On two
cores this is quicker than splitting each operation among torch's threads, or than averaging
gradients, both of which keep the cores waiting for each other.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Condition
from typing import Any

import torch
from sb3_contrib import MaskablePPO


class Relay(torch.optim.Optimizer):
    """Takes the place of a copy's optimiser, and hands PPO's gradient step to the crew."""

    def __init__(self, policy: torch.nn.Module, hand_over: Callable[[], None]) -> None:
        super().__init__(policy.parameters(), {})
        self.hand_over = hand_over

    def step(self, closure: Any = None) -> Any:
        self.hand_over()


class Crew:
    """`weights` is the network, which starts as the first copy's."""

    def __init__(self, models: Sequence[MaskablePPO]) -> None:
        self.models = models
        self.copies = [list(model.policy.parameters()) for model in models]
        first = models[0].policy.named_parameters()
        self.weights = {name: weight.detach().clone() for name, weight in first}
        self.adam = torch.optim.Adam(self.weights.values(), eps=1e-5, fused=True)
        self.threads = ThreadPoolExecutor(len(models))
        self.turn, self.failed, self.change = 0, False, Condition()
        for number, model in enumerate(models):
            model.policy.optimizer = Relay(model.policy, partial(self.step, number))

    def learn(self, learning_rate: float) -> None:
        """Have each copy play one set of decisions, and learn from them."""
        self.adam.param_groups[0]["lr"] = learning_rate
        for number in range(len(self.models)):
            self.catch_up(number)
        others = [self.threads.submit(self.work, model) for model in self.models[1:]]
        try:
            self.work(self.models[0])
        finally:
            wait(others)
        for other in others:
            other.result()

    def work(self, model: MaskablePPO) -> None:
        try:
            model.learn(1, log_interval=None, reset_num_timesteps=False)  # type: ignore[arg-type]
        except BaseException:
            with self.change:  # or the rest would wait for its turn for ever
                self.failed = True
                self.change.notify_all()
            raise

    def step(self, number: int) -> None:
        with self.change:
            self.change.wait_for(lambda: self.turn == number or self.failed)
            for weight, own in zip(self.weights.values(), self.copies[number], strict=True):
                weight.grad = own.grad
            self.adam.step()
            self.catch_up(number)
            self.turn = (number + 1) % len(self.models)
            self.change.notify_all()

    @torch.no_grad()
    def catch_up(self, number: int) -> None:
        for weight, own in zip(self.weights.values(), self.copies[number], strict=True):
            own.copy_(weight)
