"""Policies that users write in Python."""

import sysconfig
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from redash_env.errors import IllegalActionError, RedashError, unknown
from redash_env.policies.base import Masks, Observations, Policy, harmless
from redash_env.scenario import Scenario

F = TypeVar("F", bound=Callable[..., Any])

PACKAGES = ("redash_env.", "redash_agents.", "redash_experiments.")
FAILED_ROW = "redash_row"  # set on what a function raises: the row of the batch that it was asked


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

    def __init__(self, name: str, scenario: Scenario, function: Callable[[Any], Any]) -> None:
        super().__init__(name, scenario)
        self.function = function
        self._features = {name: index for index, name in enumerate(scenario.layout.names)}
        self._actions = {name: index for index, name in enumerate(scenario.action_names)}

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        weights = np.zeros(masks.shape)
        features = self.scenario.layout.integers(observations)
        menus: dict[bytes, list[str]] = {}  # a batch has few different masks
        for row, mask in enumerate(masks):
            if (legal := menus.get(key := mask.tobytes())) is None:
                legal = menus[key] = list(compress(self._actions, mask))
            try:
                answer = self.function(View(self._features, features[row], legal[:]))
                if isinstance(answer, str) and answer in legal:
                    weights[row, self._actions[answer]] = 1
                else:
                    self._spread(answer, legal, weights[row])
            except Exception as error:
                setattr(error, FAILED_ROW, row)
                raise
        return weights / weights.sum(axis=1, keepdims=True)

    def _spread(self, answer: Any, legal: list[str], weights: NDArray[Any]) -> None:
        total = 0.0
        for name, weight in answer.items() if isinstance(answer, Mapping) else [(answer, 1)]:
            if not isinstance(weight, int | float | np.number | np.bool_) or not 0 <= weight < inf:
                problem = f"{self.name} gave {name!r} the weight {weight!r}"
                raise RedashError(f"{problem}; a weight is a finite, non-negative number")
            if not isinstance(name, str) or name not in (legal if weight else self._actions):
                problem = f"{self.name} chose {name!r}"
                raise IllegalActionError(f"{problem}; the legal choices are: {', '.join(legal)}")
            weights[self._actions[name]], total = weight, total + float(weight)
        if not total:
            raise RedashError(f"{self.name} gave no choice a weight above 0")

    def for_scenario(self, scenario: Scenario) -> Policy:
        return type(self)(self.name, scenario, self.function)


class Columns(Mapping[str, NDArray[Any]]):
    """An array's columns, by name."""

    def __init__(self, what: str, places: dict[str, int], column: Callable[[int], Any]) -> None:
        self._what, self._places, self._column = what, places, column

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._places:
            raise KeyError(unknown(self._what, name, self._places))
        return self._column(self._places[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class BatchView(Columns):
    """Many decisions at once: `view["self.life_points"]` and `view.legal["pass"]` are arrays."""

    legal: Columns


def batched(function: F) -> F:
    """Mark a policy function that takes a `BatchView` and gives an array of weights by name.

    A decision in which no action has any weight takes its harmless default.
    """
    vars(function)["batched"] = True
    return function


class BatchedPolicy(FunctionPolicy):
    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        centres, scales = self.scenario.layout.centres, self.scenario.layout.scales

        def feature(n: int) -> NDArray[np.int64]:
            return np.rint(observations[:, n] * scales[n] + centres[n]).astype(np.int64)

        view = BatchView("feature", self._features, feature)
        view.legal = Columns("action", self._actions, lambda n: masks[:, n].copy())
        answer, weights = self.function(view), np.zeros(masks.shape)
        if not isinstance(answer, Mapping):
            kind = type(answer).__name__
            raise RedashError(f"{self.name} must give a dictionary of weights, not {kind}")
        for name, column in answer.items():
            if name not in self._actions:
                raise IllegalActionError(f"{self.name}: {unknown('action', name, self._actions)}")
            weights[:, self._actions[name]] = column
        idle = np.flatnonzero(~weights.any(axis=1))
        weights[idle, harmless(masks[idle])] = 1
        return weights / np.abs(weights).sum(axis=1, keepdims=True)


class ArrayPolicy(Policy):
    """Any object with a method `probabilities(observations, masks)` over batches."""

    def __init__(self, name: str, scenario: Scenario, inner: Any) -> None:
        super().__init__(name, scenario)
        self.inner = inner

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        return np.asarray(self.inner.probabilities(observations, masks))

    def for_scenario(self, scenario: Scenario) -> Policy:
        return ArrayPolicy(self.name, scenario, self.inner)


def is_users_python(policy: Policy) -> bool:
    ours = type(policy).__module__.startswith(PACKAGES)
    return not ours or isinstance(policy, FunctionPolicy | ArrayPolicy)


def describe_failure(name: str, error: Exception, legal: Sequence[str] = ()) -> str:
    """What a user's code did wrong, and at which of its own lines."""
    if isinstance(error, RedashError):
        problem = str(error) if str(error).startswith(name) else f"{name}: {error}"
    else:
        libraries = sysconfig.get_path("purelib"), sysconfig.get_path("stdlib")
        place = ""
        for frame, line in traceback.walk_tb(error.__traceback__):
            file = frame.f_globals.get("__file__") or frame.f_code.co_filename
            module = frame.f_globals.get("__name__", "")
            if not (file.startswith(libraries) or module.startswith(PACKAGES)):
                place = f" at {Path(file).name}, line {line}"
        about = error.args[0] if isinstance(error, KeyError) and error.args else error
        problem = f"{name} raised {type(error).__name__}{place}: {about}"
    if legal and "legal choices" not in problem:
        problem += f"\nThe legal choices were: {', '.join(legal)}"
    return problem
