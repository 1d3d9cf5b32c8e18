"""The observation's layout: a global block, the revealed choice, then a block per fighter."""

from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.records import Meaning, Record, dtype_of, fields_of

C, B = TypeVar("C"), TypeVar("B")

BLOCKS = ("self", "foe1")


class Sight(NamedTuple, Generic[C, B]):
    """Where a ruleset's observer writes: typed views of one flat array of integers."""

    common: C
    shown: MutableSequence[int]  # a flag for each choice that can be revealed; starts cleared
    fighters: Sequence[B]


@dataclass(frozen=True)
class Feature:
    """A named integer in game units. An observation holds (value - centre) / scale."""

    name: str
    about: str
    scale: int = 1
    centre: int = 0
    low: int = 0
    high: int = 1
    fixed: bool = False  # part of a sheet, so it never changes during a fight


def features_of(record: type[Record], prefix: str = "", inline: bool = True) -> Iterator[Feature]:
    """A feature for each integer of a record. Its top-level parts add nothing to the names."""
    for name, meaning in fields_of(record).items():
        if not isinstance(meaning, Meaning):
            inner = features_of(meaning, prefix if inline else f"{prefix}{name}.", inline=False)
            yield from (replace(feature, fixed=name == "sheet") for feature in inner)
            continue
        about = record.model_fields[name].description or ""
        for suffix in [f".{label}" for label in meaning.labels] or [""]:
            bounds = meaning.low, meaning.high
            yield Feature(prefix + name + suffix, about, meaning.scale, meaning.centre, *bounds)


class Layout:
    """The features of one scenario, in order."""

    def __init__(self, common: type[Record], shown: Sequence[str], block: type[Record]) -> None:
        self.features = [
            *features_of(common),
            *(Feature(f"shown.{name}", "The choice the foe has revealed") for name in shown),
            *(feature for name in BLOCKS for feature in features_of(block, f"{name}.")),
        ]
        self.names = [feature.name for feature in self.features]
        self.centres = self._column("centre")
        self.scales = self._column("scale")
        self.factors = 1 / self.scales
        self.low = (self._column("low") - self.centres) * self.factors
        self.high = (self._column("high") - self.centres) * self.factors
        self._common, self._block, self._shown = dtype_of(common), dtype_of(block), len(shown)

    def _column(self, name: str) -> NDArray[np.float32]:
        return np.array([getattr(feature, name) for feature in self.features], np.float32)

    def workspace(self) -> tuple[Any, ...]:
        """An array for the integers, then its views as the three parts of a `Sight`."""
        flat = np.zeros(len(self.features), np.int32)
        start = self._common.itemsize // flat.itemsize
        common, shown, blocks = np.split(flat, [start, start + self._shown])
        return flat, common.view(self._common), shown, blocks.view(self._block)

    def integers(self, observations: NDArray[np.float32]) -> NDArray[np.int32]:
        """Observations back in game units."""
        return np.rint(observations * self.scales + self.centres).astype(np.int32, order="C")
