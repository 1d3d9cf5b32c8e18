"""What every policy is."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redash_env.errors import RedashError
from redash_env.scenario import Scenario

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]


def harmless(masks: Masks) -> NDArray[np.intp]:
    """Each decision's harmless default, which is its last legal action."""
    last: NDArray[np.intp] = masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
    return last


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


class Outlook(NamedTuple):
    """All that a planner may know about some pending decisions, a row for each. It has no dice."""

    # Copies of the position. Where `blind`, it is rewound to just before the foe's secret choice.
    states: NDArray[Any]
    fighters: NDArray[Any]
    blind: NDArray[np.bool_]
    line_ups: NDArray[np.uint64]
    teams: NDArray[np.int64]  # that the planner decides for
    masks: Masks
    seeds: NDArray[np.uint64]  # for the planner's own random numbers


class Planner(Policy):
    """A policy that looks at positions, where others look at observations."""

    @abstractmethod
    def plan(self, outlook: Outlook) -> NDArray[Any]:
        """The chance of each action, for each row."""

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        raise RedashError(
            f"{self.name} plans from whole positions, so it cannot choose from an observation. "
            "It can play in a fight, in the arena or as an environment's opponent"
        )
