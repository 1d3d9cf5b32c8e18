"""Policies that users write in Python."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.errors import IllegalActionError, RedashError, unknown
from redash_env.policies.base import Masks, Observations, Policy
from redash_env.scenario import Scenario


class View(Mapping[str, int]):
    """What a fighter knows, in the game's units: `view["self.life_points"]`, `view.legal`."""

    def __init__(self, places: dict[str, int], values: NDArray[np.int32], legal: list[str]) -> None:
        self._places, self._values, self.legal = places, values, legal

    def __getitem__(self, name: str) -> int:
        if name not in self._places:
            raise KeyError(unknown("feature", name, self._places))
        return self._values.item(self._places[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class FunctionPolicy(Policy):
    """A function from a `View` to an action's name, or to a weight for each of several names."""

    def __init__(self, name: str, scenario: Scenario, function: Callable[[View], Any]) -> None:
        super().__init__(name, scenario)
        self.function = function
        self._features = {name: index for index, name in enumerate(scenario.layout.names)}
        self._actions = {name: index for index, name in enumerate(scenario.action_names)}

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        weights = np.zeros(masks.shape)
        features = self.scenario.layout.integers(observations)
        for row, mask in enumerate(masks.tolist()):
            legal = [name for name, allowed in zip(self._actions, mask, strict=True) if allowed]
            answer = self.function(View(self._features, features[row], legal[:]))
            for name, weight in answer.items() if isinstance(answer, Mapping) else [(answer, 1)]:
                if name not in legal:
                    problem = f"{self.name} chose {name!r}"
                    raise IllegalActionError(
                        f"{problem}; the legal choices are: {', '.join(legal)}"
                    )
                weights[row, self._actions[name]] = weight
        totals = weights.sum(axis=1, keepdims=True)
        if not (totals > 0).all():
            raise RedashError(f"{self.name} gave no choice a weight above 0")
        return weights / totals

    def for_scenario(self, scenario: Scenario) -> Policy:
        return FunctionPolicy(self.name, scenario, self.function)


class ArrayPolicy(Policy):
    """Any object with a method `probabilities(observations, masks)` over batches."""

    def __init__(self, name: str, scenario: Scenario, inner: Any) -> None:
        super().__init__(name, scenario)
        self.inner = inner

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        return np.asarray(self.inner.probabilities(observations, masks))

    def for_scenario(self, scenario: Scenario) -> Policy:
        return ArrayPolicy(self.name, scenario, self.inner)
