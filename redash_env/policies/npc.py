"""A trained NPC: its files, and its network in plain NumPy, so that playing needs no torch."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import PositiveInt

from redash_env.documents import Document
from redash_env.engine.records import Model
from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Observations, Policy
from redash_env.scenario import Scenario
from redash_env.storage import check_format, read_json, write_atomically, write_json

FORMAT = 1
DESCRIPTION, WEIGHTS = "npc.json", "npc.safetensors"

Tensors = dict[str, NDArray[Any]]


class Input(Model):
    """A feature as the network saw it in training: (value - centre) / scale."""

    name: str
    centre: int
    scale: PositiveInt


class Description(Model):
    """What `npc.json` holds. It does not change while the NPC trains."""

    format: int = FORMAT
    ruleset: str
    network: Literal["flat"] = "flat"  # ReLU layers `trunk.N`, then `actor` and `critic`
    features: list[Input]
    actions: list[str]
    scenario: dict[str, Any]
    settings: dict[str, Any]
    seed: int

    def write(self, folder: Path) -> None:
        write_json(folder / DESCRIPTION, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> "Description":
        path = folder / DESCRIPTION
        if not path.exists():
            raise RedashError(f"{folder} holds no trained NPC: {DESCRIPTION} is missing")
        data = read_json(path)
        with Document(str(path)).blame():
            check_format(data.get("format") if isinstance(data, dict) else None, FORMAT)
            return cls.check(data)


def write_tensors(path: Path, tensors: Tensors, metadata: dict[str, str] | None = None) -> None:
    write_atomically(path, safetensors.numpy.save(tensors, metadata))


def read_tensors(path: Path) -> tuple[Tensors, dict[str, str]]:
    try:
        with safetensors.safe_open(path, "numpy") as file:
            names = file.keys()
            return {name: file.get_tensor(name) for name in names}, file.metadata() or {}
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise RedashError(f"{path} is missing or damaged: {error}") from None


def layers_of(description: Description, weights: Tensors) -> list[tuple[Any, Any]]:
    """Each layer's matrix, inputs by outputs, and its bias."""
    depth = sum(name.startswith("trunk.") for name in weights) // 2
    layers, width = [], len(description.features)
    for name in *(f"trunk.{n}" for n in range(depth)), "actor":
        matrix, bias = (weights.get(f"{name}.{part}", np.zeros(0)) for part in ("weight", "bias"))
        if bias.ndim != 1 or matrix.shape != (len(bias), width):
            raise RedashError(f"{WEIGHTS} does not match {DESCRIPTION} at layer {name}")
        layers.append((matrix.T.astype(np.float32, order="C"), bias.astype(np.float32)))
        width = len(bias)
    if width != len(description.actions):
        raise RedashError(f"{WEIGHTS} does not match {DESCRIPTION} in its number of actions")
    return layers


class Npc(Policy):
    """Binds to features and actions by name, so it still plays after some are added."""

    def __init__(
        self, name: str, scenario: Scenario, description: Description, weights: Tensors
    ) -> None:
        super().__init__(name, scenario)
        if description.ruleset != scenario.ruleset.name:
            raise RedashError(f"{name} plays {description.ruleset}, not {scenario.ruleset.name}")
        self.description, self.weights = description, weights
        self._layers = layers_of(description, weights)
        self._bind_features()
        self._bind_actions()

    def _bind_features(self) -> None:
        """Fold the choice of features, and any change in their scaling, into the first layer."""
        trained, bias = self._layers[0]
        layout = self.scenario.layout
        matrix = np.zeros((len(layout.names), len(bias)), np.float32)
        for then, row in zip(self.description.features, trained, strict=True):
            if then.name in layout.names:
                index = layout.names.index(then.name)
                now = layout.features[index]
                matrix[index] = row * (now.scale / then.scale)
                bias = bias + row * ((now.centre - then.centre) / then.scale)
        self._layers[0] = matrix, bias

    def _bind_actions(self) -> None:
        known = {name: index for index, name in enumerate(self.description.actions)}
        columns = [known.get(name, 0) for name in self.scenario.action_names]
        matrix, bias = self._layers[-1]
        self._layers[-1] = np.ascontiguousarray(matrix[:, columns]), bias[columns]
        self._known = np.array([name in known for name in self.scenario.action_names])

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        signal: Any = observations
        for depth, (matrix, bias) in enumerate(self._layers):
            signal = (np.maximum(signal, 0, out=signal) if depth else signal) @ matrix
            signal += bias
        # An action that it never met gets no chance, unless nothing else is legal.
        usable = masks & self._known
        stuck = ~usable.any(axis=1)
        usable[stuck], signal[stuck] = masks[stuck], 0
        signal = np.where(usable, signal, -np.inf)
        chances = np.exp(signal - signal.max(axis=1, keepdims=True))
        return chances / chances.sum(axis=1, keepdims=True)

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Npc(self.name, scenario, self.description, self.weights)
