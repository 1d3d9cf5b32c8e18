"""The observation's layout: a global block, a block per fighter, then the revealed choice."""

from collections.abc import Callable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.intrinsics import scaler, spread_byte
from redash_env.engine.jit import rule
from redash_env.engine.records import Meaning, Record, fields_of

BLOCKS = ("self", "foe1")

Floats = MutableSequence[float]


@dataclass(frozen=True)
class Feature:
    """A named integer in game units. An observation holds (value - centre) / scale."""

    name: str
    about: str
    scale: int = 1
    centre: int = 0
    low: int = 0
    high: int = 1


def features_of(record: type[Record], prefix: str = "") -> Iterator[Feature]:
    """A feature for each integer of a record."""
    for name, meaning in fields_of(record).items():
        if not isinstance(meaning, Meaning):
            yield from features_of(meaning, f"{prefix}{name}.")
            continue
        about = record.model_fields[name].description or ""
        for suffix in [f".{label}" for label in meaning.labels] or [""]:
            bounds = meaning.low, meaning.high
            yield Feature(prefix + name + suffix, about, meaning.scale, meaning.centre, *bounds)


def shower(record: type[Record]) -> Callable[[Floats, int, Record], int]:
    """Make `show(observation, at, values)`, which writes a record's features and gives their end.

    `values` may be a record of a subclass, whose further fields stay unseen.
    """
    features = list(features_of(record))
    return scaler([each.centre for each in features], [each.scale for each in features])


@rule
def write_flags(flags: MutableSequence[Any], start: int, bits: int) -> None:
    """Fill `flags[start:]` with a 1 or a 0 for each bit."""
    last = len(flags) - 8
    if last < start:
        for place in range(start, len(flags)):
            flags[place] = bits >> place - start & 1
        return
    first = start
    while first < last:
        spread_byte(flags, first, bits >> first - start)
        first += 8
    spread_byte(flags, last, bits >> last - start)  # may overlap the eight before


class Layout:
    """The features of one scenario, in order."""

    def __init__(
        self, common: type[Record], parts: Sequence[type[Record]], shown: Sequence[str]
    ) -> None:
        self.features = list(features_of(common))
        for block in BLOCKS:
            for part in parts:
                self.features += features_of(part, f"{block}.")
        self.features += [Feature(f"shown.{name}", "The foe's revealed choice") for name in shown]
        self.names = [feature.name for feature in self.features]
        self.centres, self.scales = self._column("centre"), self._column("scale")
        self.low = (self._column("low") - self.centres) * (1 / self.scales)
        self.high = (self._column("high") - self.centres) * (1 / self.scales)

    def _column(self, name: str) -> NDArray[np.float32]:
        return np.array([getattr(feature, name) for feature in self.features], np.float32)

    def integers(self, observations: NDArray[np.float32]) -> NDArray[np.int32]:
        """Observations back in game units."""
        return np.rint(observations * self.scales + self.centres).astype(np.int32)
