"""The observation's layout: a global block, a block per fighter, then the revealed choice."""

from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.intrinsics import scaler, spread_byte
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE, Meaning, Record, dtype_of, fields_of

# How much of an observation to write. Without EVERYONE, only the blocks of `self` and its target
# are needed. FIRST_PART << n asks for part n of each.
GLOBAL, EVERYONE, FIRST_PART, EVERYTHING = 1, 2, 4, -1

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


def shower(
    record: type[Record], within: type[Record] | None = None
) -> Callable[[Floats, int, Record], int]:
    """Make `show(observation, at, values)`, which writes a record's features and gives their end.

    `values` may be a record of a subclass, `within`, whose other fields stay unseen.
    """
    features = list(features_of(record))
    fields: Any = dtype_of(within or record).fields
    offset = fields[next(iter(record.model_fields))][1]
    return scaler([each.centre for each in features], [each.scale for each in features], offset)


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


@rule
def clear(flags: MutableSequence[Any], start: int, length: int) -> None:
    stretch = flags[start : start + length]
    for place in range(len(stretch)):
        stretch[place] = 0


def arrange(teams: Sequence[str]) -> tuple[list[str], list[list[int]]]:
    """The names of an observation's blocks, and whom each fighter sees in each; NONE for nobody."""
    largest = max(map(teams.count, teams))
    names = ["self", *(f"foe{n + 1}" for n in range(largest))]
    names += [f"ally{n + 1}" for n in range(largest - 1)]
    seen = []
    for who, team in enumerate(teams):
        foes = [other for other in range(len(teams)) if teams[other] != team]
        allies = [other for other in range(len(teams)) if teams[other] == team and other != who]
        row = [who, *foes, *[NONE] * (largest - len(foes)), *allies]
        seen.append(row + [NONE] * (len(names) - len(row)))
    return names, seen


class Layout:
    """The features of one scenario, in order.

    `assumed` gives the value of each feature that the ruleset has but this scenario leaves out.
    """

    def __init__(
        self,
        common: Sequence[type[Record]],
        blocks: Sequence[str],
        parts: Sequence[type[Record]],
        shown: Sequence[str],
        assumed: Mapping[str, int],
    ) -> None:
        self.features = [feature for part in common for feature in features_of(part)]
        self.blocks = list(blocks)
        block = [feature for part in parts for feature in features_of(part)]
        self.block_names = [feature.name for feature in block]
        self.parts = {each.name: n for n, part in enumerate(parts) for each in features_of(part)}
        for name in blocks:
            self.features += [replace(each, name=f"{name}.{each.name}") for each in block]
        self.features += [Feature(f"shown.{name}", "The choice revealed") for name in shown]
        self.names = [feature.name for feature in self.features]
        self.places = {name: index for index, name in enumerate(self.names)}
        self.assumed = {name: value for name, value in assumed.items() if name not in self.places}
        self.centres, self.scales = self._column("centre"), self._column("scale")
        self.low = (self._column("low") - self.centres) * (1 / self.scales)
        self.high = (self._column("high") - self.centres) * (1 / self.scales)

    def _column(self, name: str) -> NDArray[np.float32]:
        return np.array([getattr(feature, name) for feature in self.features], np.float32)

    def integers(self, observations: NDArray[np.float32]) -> NDArray[np.int32]:
        """Observations back in game units."""
        return np.rint(observations * self.scales + self.centres).astype(np.int32)
