"""A trained NPC: its files, and how it binds to a scenario."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import Field, PositiveInt

from redash_env.engine.features import Feature
from redash_env.engine.records import Model
from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Observations, Policy
from redash_env.policies.networks import ROLE_FLAGS, FlatNetwork, SharedNetwork, Tensors
from redash_env.scenario import Scenario
from redash_env.storage import check_stored, read_json, write_atomically, write_json

FORMAT = 1
DESCRIPTION, WEIGHTS = "npc.json", "npc.safetensors"
# A weakened NPC makes its mistakes within each of these groups, and never between them.
BLURRED_GROUPS = ("attacks", "defences", "foes")
TINY = np.finfo(np.float32).tiny


class Input(Model):
    """A feature as the network saw it in training: (value - centre) / scale."""

    name: str
    centre: int
    scale: PositiveInt


class Description(Model):
    """What `npc.json` holds. It does not change while the NPC trains."""

    format: int = FORMAT
    ruleset: str
    network: Literal["flat", "shared"] = "flat"
    features: list[Input]
    fighter_features: list[Input] = Field(default=[])  # what a shared network reads of each block
    actions: list[str]  # a shared network's targets follow these
    sharpness: float = Field(default=1, ge=0, le=1)  # below 1 in a weaker tier; see `Npc.weigh`
    scenario: dict[str, Any]
    settings: dict[str, Any]
    seed: int

    def inputs(self, scenario: Scenario) -> list[Input]:
        """What the network reads in a scenario, in order."""
        return self.features + [
            each.model_copy(update={"name": f"{block}.{each.name}"})
            for block in scenario.layout.blocks
            for each in self.fighter_features
        ]

    def outputs(self, scenario: Scenario) -> list[str]:
        return self.actions + (scenario.layout.blocks[1:] if self.network == "shared" else [])

    def write(self, folder: Path) -> None:
        write_json(folder / DESCRIPTION, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> "Description":
        path = folder / DESCRIPTION
        if not path.exists():
            raise RedashError(f"{folder} holds no trained NPC: {DESCRIPTION} is missing")
        return check_stored(cls, read_json(path), path)


def write_tensors(path: Path, tensors: Tensors, metadata: dict[str, str] | None = None) -> None:
    write_atomically(path, safetensors.numpy.save(tensors, metadata))


def read_tensors(path: Path) -> tuple[Tensors, dict[str, str]]:
    try:
        with safetensors.safe_open(path, "numpy") as file:
            names = file.keys()
            tensors, notes = {name: file.get_tensor(name) for name in names}, file.metadata()
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise RedashError(f"{path} is missing or damaged: {error}") from None
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            raise RedashError(f"{path} is damaged: {name} holds numbers that are not finite")
    return tensors, notes or {}


def network_of(description: Description, weights: Tensors) -> FlatNetwork:
    common, actions = len(description.features), len(description.actions)
    if description.network == "flat":
        return FlatNetwork(weights, common, actions)
    names = tuple(each.name for each in description.fighter_features)
    if names[: len(ROLE_FLAGS)] != ROLE_FLAGS:
        raise RedashError(f"in {DESCRIPTION}, fighter_features must start with {ROLE_FLAGS}")
    return SharedNetwork(weights, common, len(names), actions)


def bind(
    trained: Sequence[Input], given: Sequence[Input | Feature], assumed: Mapping[str, int]
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The inputs that a network was trained on, as `given[columns] * gains + shifts`.

    One that is not given has a gain of 0, and stays at its `assumed` value or its centre.
    """
    places, rows = {each.name: place for place, each in enumerate(given)}, []
    for then in trained:
        index = places.get(then.name)
        if index is None:
            index, scale, centre = 0, 0, assumed.get(then.name, then.centre)
        else:
            scale, centre = given[index].scale, given[index].centre
        rows.append((index, scale / then.scale, (centre - then.centre) / then.scale))
    columns, gains, shifts = np.array(rows, np.float32).reshape(-1, 3).T.copy()
    return columns.astype(np.intp), gains, shifts


class Npc(Policy):
    """Binds to features and actions by name, so it still plays after some are added.

    The binding is public for the ONNX export, which builds `weigh` from it as a graph.
    """

    def __init__(
        self, name: str, scenario: Scenario, description: Description, weights: Tensors
    ) -> None:
        super().__init__(name, scenario)
        if description.ruleset != scenario.ruleset.name:
            raise RedashError(f"{name} plays {description.ruleset}, not {scenario.ruleset.name}")
        self.description, self.weights = description, weights
        self.network = network_of(description, weights)
        self.columns, self.gains, self.shifts = bind(
            description.inputs(scenario), scenario.layout.features, scenario.layout.assumed
        )
        known = {name: index for index, name in enumerate(description.outputs(scenario))}
        for page in scenario.tables.pages:
            if known.keys().isdisjoint(page):  # it would stand still, or turn on foes at random
                raise RedashError(
                    f"{name} cannot play {scenario.name}: it was trained without choices such as "
                    f"{' and '.join(page[:2])}. Train an NPC on this scenario, or on one like it"
                )
        self.outputs = [known.get(name, 0) for name in scenario.action_names]
        self.known = np.array([name in known for name in scenario.action_names])
        self.kin = np.eye(len(self.known), dtype=np.float32)  # which actions pass for one another
        for group in BLURRED_GROUPS:
            members = np.isin(scenario.action_names, scenario.tables.groups.get(group, []))
            members &= self.kin.sum(axis=1) == 1
            self.kin[np.ix_(members, members)] = 1

    def inputs(self, observations: Observations) -> NDArray[Any]:
        inputs = observations.take(self.columns, axis=1)
        inputs *= self.gains
        inputs += self.shifts
        return inputs

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        signal = self.network.logits(self.inputs(observations)).take(self.outputs, axis=1)
        # An action that it never met gets no chance, unless nothing else is legal.
        usable = masks & self.known
        stuck = ~usable.any(axis=1)
        usable[stuck], signal[stuck] = masks[stuck], 0
        signal = np.where(usable, signal, -np.inf)
        signal -= signal.max(axis=1, keepdims=True)
        chances = np.exp(signal)
        if self.description.sharpness < 1:
            # Each group keeps its chance and shares it out less keenly. So a weak tier attacks,
            # waits and gives up exactly when the NPC would, but with worse attacks and defences.
            blurred = np.exp(np.where(usable, signal, 0) * self.description.sharpness) * usable
            chances = (chances @ self.kin) * (blurred / np.maximum(blurred @ self.kin, TINY))
        return chances / chances.sum(axis=1, keepdims=True)

    def save(self, folder: Path) -> None:
        """The description goes last, as it is what marks an NPC."""
        write_tensors(folder / WEIGHTS, self.weights)
        self.description.write(folder)

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Npc(self.name, scenario, self.description, self.weights)
