"""New arrays on old memory, for observations too large for the allocator to reuse."""

from collections import deque
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The system takes a larger block back as soon as it is freed, and clears it again at every step.
LARGE = 1 << 22  # floats: 16 MiB


class Loan:
    """The base of a lent array, and so of its views. It dies only when the last of them has."""

    def __init__(self, block: NDArray[np.float32], spare: deque[NDArray[np.float32]]) -> None:
        self._block, self._spare = block, spare
        self.__array_interface__ = block.__array_interface__

    def __del__(self) -> None:
        self._spare.append(self._block)


class Recycler:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._shape, self._large = shape, prod(shape) >= LARGE
        self._spare: deque[NDArray[np.float32]] = deque(maxlen=2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Recycler, (self._shape,)

    def empty(self) -> NDArray[np.float32]:
        """An array that shares no memory with any that is still alive."""
        block = self._spare.pop() if self._spare else np.empty(self._shape, np.float32)
        return np.asarray(Loan(block, self._spare)) if self._large else block
