"""The NPCs' networks in plain NumPy, so that playing needs no torch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.errors import RedashError

Tensors = dict[str, NDArray[Any]]

# A shared network's fighter features start with these flags.
ROLE_FLAGS = ("present", "in_question", "hostile")
# Who counts as each role, as a sum of those flags. The first block alone is `self`, and no ally.
ROLES = (
    (0.0, 0.0, 0.0),  # self
    (0.0, 1.0, 0.0),  # its target
    (0.0, 0.0, 1.0),  # its foes
    (1.0, 0.0, -1.0),  # its allies
)


class Layer:
    def __init__(
        self, weights: Tensors, name: str, inputs: int, outputs: int | None = None
    ) -> None:
        matrix, bias = (weights.get(f"{name}.{part}", np.zeros(0)) for part in ("weight", "bias"))
        if (
            bias.ndim != 1
            or matrix.shape != (len(bias), inputs)
            or outputs not in (None, len(bias))
        ):
            raise RedashError(f"the NPC's weights do not match its description, at layer {name}")
        self.matrix, self.bias = matrix.T.astype(np.float32, order="C"), bias.astype(np.float32)
        self.width = len(bias)

    def __call__(self, signal: NDArray[Any], rectify: bool = False) -> NDArray[Any]:
        signal = signal @ self.matrix
        signal += self.bias
        return np.maximum(signal, 0, out=signal) if rectify else signal


class FlatNetwork:
    def __init__(self, weights: Tensors, inputs: int, actions: int) -> None:
        self.trunk: list[Layer] = []
        for depth in range(sum(name.startswith("trunk.") for name in weights) // 2):
            self.trunk.append(Layer(weights, f"trunk.{depth}", inputs))
            inputs = self.trunk[-1].width
        self.actor, self.summary_width = Layer(weights, "actor", inputs, actions), inputs

    def summarise(self, signal: NDArray[Any]) -> NDArray[Any]:
        for layer in self.trunk:
            signal = layer(signal, rectify=True)
        return signal

    def logits(self, inputs: NDArray[Any]) -> NDArray[Any]:
        return self.actor(self.think(inputs)[0])

    def think(self, inputs: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        """What the last layers read. The first is the trunk's summary."""
        return (self.summarise(inputs),)


class SharedNetwork(FlatNetwork):
    """Its inputs are the global features, then each fighter's. Its last logits are the targets'."""

    def __init__(self, weights: Tensors, common: int, width: int, actions: int) -> None:
        self.common, self.width = common, width
        self.encoder = Layer(weights, "encoder", width)
        super().__init__(weights, common + len(ROLES) * self.encoder.width, actions)
        self.query = Layer(weights, "query", self.summary_width, self.encoder.width)

    def think(self, inputs: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        rows = len(inputs)
        fighters = inputs[:, self.common :].reshape(-1, self.width)
        blocks = (inputs.shape[1] - self.common) // self.width
        codes = self.encoder(fighters, rectify=True).reshape(rows, blocks, self.encoder.width)
        members = fighters[:, : len(ROLE_FLAGS)] @ np.array(ROLES, np.float32).T
        members = members.reshape(rows, blocks, len(ROLES)).transpose(0, 2, 1).copy()
        members[:, 0, 0], members[:, -1, 0] = 1, 0
        averages = members / np.maximum(members.sum(axis=2, keepdims=True), 1) @ codes
        averages = averages.reshape(rows, len(ROLES) * self.encoder.width)
        return self.summarise(np.hstack([inputs[:, : self.common], averages])), codes

    def logits(self, inputs: NDArray[Any]) -> NDArray[Any]:
        summary, codes = self.think(inputs)
        targets = np.einsum("rbc,rc->rb", codes[:, 1:], self.query(summary))
        return np.hstack([self.actor(summary), targets])
