"""Copies that work wherever they arrive."""

from typing import Any

import numpy as np


class OwnsArrays:
    """Unpickles with arrays of its own, because some transports, such as Ray's, deliver read-only
    ones."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value.copy() if isinstance(value, np.ndarray) else value)
