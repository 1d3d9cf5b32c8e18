"""Reads the `when` of a card's rule."""

import re
from typing import Any, NamedTuple

from redash_env.documents import plain
from redash_env.engine.features import EVERYONE, FIRST_PART, GLOBAL, Layout
from redash_env.engine.records import MOST_DERIVED, index_of, truth, whole
from redash_env.errors import Mistake, unknown
from redash_env.yaml_reader import doubt_about

TARGET_BLOCK = "target_block"
FAR = 10 * MOST_DERIVED

# How far the feature may lie below and above what it is compared with.
COMPARISONS = {
    **dict.fromkeys(("at most", "<="), (-FAR, 0)),
    **dict.fromkeys(("at least", ">="), (0, FAR)),
    **dict.fromkeys(("under", "<"), (-FAR, -1)),
    **dict.fromkeys(("over", ">"), (1, FAR)),
    "": (0, 0),
}
COMPARISON = re.compile(rf"({'|'.join(COMPARISONS)})\s*(.*)", re.DOTALL)
OFFSET = re.compile(r"(.*?)(?: ?([-+]) ?(\d+))?", re.DOTALL)  # foe1.life_points + 20


class Operand(NamedTuple):
    """A feature in game units is observation[index] * scale + centre."""

    index: int = 0  # type: ignore[assignment]
    scale: int = 0
    centre: int = 0
    follows: bool = False  # it is the target's
    reads: int = 0  # the parts of an observation that it needs


class Test(NamedTuple):
    """low <= feature - other <= high"""

    feature: Operand
    other: Operand
    low: int
    high: int

    def row(self, or_next: bool) -> tuple[float, ...]:
        """As a `Condition`, with room for rounding."""
        feature, other = self.feature, self.other
        shift = other.centre - feature.centre
        bounds = self.low + shift - 0.5, self.high + shift + 0.5
        return *feature[:2], *other[:2], *bounds, feature.follows, other.follows, or_next


def operands_of(layout: Layout) -> dict[str, Operand]:
    """Every name that a condition may use. `target.` is the other fighter in the decision."""
    operands = {name: Operand(centre=value) for name, value in layout.assumed.items()}
    moving = TARGET_BLOCK in layout.places
    for index, feature in enumerate(layout.features):
        block, _, name = feature.name.partition(".")
        reads = FIRST_PART << layout.parts[name] if block in layout.blocks else GLOBAL
        reads |= EVERYONE if block in layout.blocks[1:] else 0
        operands[feature.name] = Operand(index, feature.scale, feature.centre, False, reads)
    for name, operand in list(operands.items()):
        if name.startswith("self." if moving else "foe1."):
            operands[f"target.{name.partition('.')[2]}"] = operand._replace(follows=moving)
    return operands


def listed(value: Any) -> list[Any]:
    values = value if isinstance(value, list) else [value]
    if not values or value is None:
        raise Mistake("is empty")
    return values


def read_condition(key: str, wanted: Any, features: dict[str, Operand]) -> list[Test]:
    """The tests of which one must hold. `shown: hack` is short for `shown.hack: true`."""
    if key in features:
        return [read_test(features[key], value, features) for value in listed(wanted)]
    members = [name.removeprefix(f"{key}.") for name in features if name.startswith(f"{key}.")]
    if not members:
        families = {name.rpartition(".")[0] for name in features} - {""}
        raise Mistake(unknown("feature", key, [*features, *sorted(families)]))
    names = [f"{key}.{members[index_of(key, value, members)]}" for value in listed(wanted)]
    return [Test(features[name], Operand(), 1, FAR) for name in names]


def read_test(feature: Operand, wanted: Any, features: dict[str, Operand]) -> Test:
    text = " ".join(str(wanted).lower().split())
    if text in ("true", "false", "yes", "no"):
        return Test(feature, Operand(), *((1, FAR) if truth(text) else (-FAR, 0)))
    if not text:  # to YAML, a bare > starts a block of text
        raise Mistake('is empty; write over 5, or put "> 5" in quotes')
    match = COMPARISON.fullmatch(text)
    assert match is not None
    (low, high), operand = COMPARISONS[match[1]], match[2]
    if doubt := doubt_about(operand):
        raise Mistake(doubt)
    if re.fullmatch(r"[-+]?[\d.]+", operand):
        value = whole(operand, -MOST_DERIVED, MOST_DERIVED)
        return Test(feature, Operand(), low + value, high + value)
    name, sign, offset = OFFSET.fullmatch(operand).groups("0")  # type: ignore[union-attr]
    if "." in name or plain(name) in features:
        value = whole(offset, 0, MOST_DERIVED) * (-1 if sign == "-" else 1)
        return Test(feature, operand_named(name, features), low + value, high + value)
    raise Mistake(
        f"cannot read {wanted!r}; write true, false, a number, or under, over, at least or "
        "at most and then a number or a feature"
    )


def operand_named(name: str, features: dict[str, Operand]) -> Operand:
    if plain(name) not in features:
        raise Mistake(unknown("feature", name, features))
    return features[plain(name)]
