"""What every policy is."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redash_env.errors import RedashError
from redash_env.scenario import Scenario

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]


class Policy(ABC):
    """Gives probabilities, and play samples from them: in a game with secret choices, always
    taking the likeliest action can be exploited."""

    def __init__(self, name: str, scenario: Scenario) -> None:
        self.name, self.scenario = name, scenario

    def probabilities(self, observations: ArrayLike, masks: ArrayLike) -> NDArray[Any]:
        """The chance of each action, for one observation and mask or for a batch of them."""
        seen, legal = np.asarray(observations, np.float32), np.asarray(masks, bool)
        width, actions = len(self.scenario.layout.names), len(self.scenario.action_names)
        rows = seen.shape[:-1]
        if seen.shape != (*rows, width) or legal.shape != (*rows, actions):
            raise RedashError(
                f"{self.name} is loaded for {self.scenario.name}, with {width} features and "
                f"{actions} actions, but was given shapes {seen.shape} and {legal.shape}"
            )
        chances = self.weigh(seen.reshape(-1, width), legal.reshape(-1, actions))
        return chances.reshape(legal.shape) if seen.ndim != 2 else chances

    @abstractmethod
    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        """`probabilities` for a checked batch."""

    @abstractmethod
    def for_scenario(self, scenario: Scenario) -> "Policy":
        """The same policy, reading another scenario's features and actions."""
