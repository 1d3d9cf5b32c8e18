"""What a distilled card may ask about a fight, and the words for it."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveInt

from redash_env import Scenario
from redash_env.documents import Document
from redash_env.engine.records import Model
from redash_env.policies.base import Observations
from redash_env.rulesets import config_of
from redash_env.storage import check_format
from redash_env.tactics.conditions import (
    TARGET_BLOCK,
    Operand,
    operands_of,
    read_test,
)

FORMAT = 1
CUTS = np.linspace(0.03, 0.97, 16)  # the quantiles at which an amount may be split
UNSEEN = (TARGET_BLOCK, "present", "in_question")  # how an observation is laid out


class Amount(Model):
    words: str
    per: PositiveInt = 1  # so many of the feature make one of the unit in the words


class Comparison(Model):
    feature: str
    test: str
    words: str


class Phrases(Model):
    """A file of `configs/phrases/`."""

    format: int = FORMAT
    flags: dict[str, tuple[str, str]] = Field(default={})
    amounts: dict[str, Amount] = Field(default={})
    comparisons: list[Comparison] = Field(default=[])
    targets: dict[str, str] = Field(default={})


class Question(NamedTuple):
    """One condition of a rule: `feature: wanted`."""

    feature: str
    wanted: bool | str
    words: str


def spaced(name: str) -> str:
    return name.replace("_", " ").replace(".", " ")


def phrases_of(scenario: Scenario) -> Phrases:
    """The ruleset's own or, if it has none, every feature under its own name."""
    if (path := config_of(scenario.ruleset.name, "phrases", ".yaml")).exists():
        document = Document.read(path)
        with document.blame():
            check_format(document.data.get("format"), FORMAT)
            return Phrases.check(document.data)
    layout = scenario.layout
    phrases = Phrases(targets={name: f"the {spaced(name)}" for name in scenario.ruleset.selectors})
    for name, operand in operands_of(layout).items():
        block, _, rest = name.partition(".")
        if operand.scale and block not in layout.blocks[1:] and (rest or name) not in UNSEEN:
            words = {"self": "your ", "target": "{it}'s "}.get(block)
            words = words + spaced(rest) if words else spaced(name)
            if (layout.features[operand.index].low, layout.features[operand.index].high) == (0, 1):
                phrases.flags[name] = f"{words}: yes", f"{words}: no"
            else:
                phrases.amounts[name] = Amount(words=f"{words}: {{}}")
    return phrases


class Reader:
    """Reads features by a card's names, for each decision and each target that it might have."""

    def __init__(self, scenario: Scenario, observations: Observations, choosing: bool) -> None:
        layout = scenario.layout
        self.operands, self.values = operands_of(layout), layout.integers(observations)
        blocks: NDArray[Any]
        if choosing:
            blocks = np.tile(np.arange(1, len(layout.blocks)), (len(observations), 1))
        elif TARGET_BLOCK in layout.places:
            blocks = self.values[:, [layout.places[TARGET_BLOCK]]]
        else:
            blocks = np.zeros((len(observations), 1), np.int32)
        self.offsets = blocks * len(layout.block_names)

    def read(self, operand: Operand) -> NDArray[np.int32]:
        if not operand.scale:
            return np.full(self.offsets.shape, operand.centre, np.int32)
        return np.take_along_axis(self.values, operand.index + operand.follows * self.offsets, 1)

    def answer(self, question: Question) -> NDArray[np.bool_]:
        test = read_test(self.operands[question.feature], question.wanted, self.operands)
        difference = self.read(test.feature) - self.read(test.other)
        return (test.low <= difference) & (difference <= test.high)


def questions_for(phrases: Phrases, reader: Reader, live: NDArray[np.bool_]) -> Iterator[Question]:
    """`live` picks the entries of what `reader` reads that can really come up."""
    operands = reader.operands
    for pattern, both in phrases.flags.items():
        for feature in (name for name in operands if fnmatchcase(name, pattern)):
            name = spaced(feature.rpartition(".")[2])
            for wanted, text in zip((True, False), both, strict=True):
                text = text.replace("{name}", name).replace("{Name}", name.title())
                yield Question(feature, wanted, text)
    for feature, amount in phrases.amounts.items():
        if feature in operands:
            values = reader.read(operands[feature])[live]
            # Two figures are easy to keep in mind.
            cuts = {int(float(f"{cut:.2g}")) for cut in np.quantile(values, CUTS, method="nearest")}
            for cut in sorted(cuts):
                for side in "at least", "at most":
                    nothing = side == "at most" and cut == 0 == values.min()
                    much = "0" if nothing else f"{side} {cut / amount.per:g}"
                    words = amount.words.replace("{}", much)
                    yield Question(feature, f"{side} {cut}", words)
    for each in phrases.comparisons:
        yield Question(each.feature, each.test, each.words)
