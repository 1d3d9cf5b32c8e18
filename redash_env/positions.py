"""A fight's position as plain JSON data, which users may also write."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from redash_env.batch import MAX_SEED, Batch
from redash_env.documents import Document, mapping, merge, under
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import Model, Names, Record, index_of, load, number, store
from redash_env.engine.ruleset import Data
from redash_env.engine.scene import TEAMS
from redash_env.errors import Mistake
from redash_env.scenario import load_scenario
from redash_env.storage import check_format

FORMAT = 1


# Text, because JavaScript would round a 64-bit number.
Hex = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


class Dice(Model):
    seed: int | None = number("The fight's seed; by default a fresh one", None, high=MAX_SEED)
    streams: list[Hex] | None = Field(default=None, min_length=1 + TEAMS, max_length=1 + TEAMS)
    listed: list[int] | None = Field(default=None, description="Faces to roll, in order")
    number: int = number("Which of the seed's fights this is", high=MAX_SEED)


class Position(Model):
    format: int = FORMAT
    scenario: Any  # whatever `load_scenario` takes
    state: dict[str, Any] = Field(default={})
    fighters: dict[str, Any] = Field(default={})
    dice: Dice = Dice()


def write(batch: Batch, row: int = 0) -> Data:
    scenario, slot = batch.scenario, batch.slots[row]
    listed = batch.recorder.listed if batch.recorder else None
    return {
        "format": FORMAT,
        "scenario": batch.line_up(row),
        "state": load(scenario.ruleset.state, batch.states[row], scenario.names),
        "fighters": batch.fighter_states(row),
        "dice": {
            "seed": int(slot.seed),
            "number": slot.number,
            "streams": [f"{stream.position:016x}" for stream in (slot.dice, *slot.picks)],
            "listed": None if listed is None else [int(face) for face in listed],
        },
    }


def read(data: Mapping[str, Any], listed: Iterable[int] | None) -> Batch:
    batch = lay_out(data, listed)
    batch.refresh()
    return batch


def lay_out(data: Mapping[str, Any], listed: Iterable[int] | None = None) -> Batch:
    """The position as written. Refreshing the batch plays any choices that are forced."""
    document = Document.of(data, "the state")
    with document.blame():
        check_format(document.data.get("format", FORMAT), FORMAT)
        position = Position.check(document.data)
        scenario, dice = load_scenario(position.scenario), position.dice
        ruleset, names = scenario.ruleset, scenario.names
        batch = Batch(scenario, 1, recorder=Recorder())
        batch.seed(secrets.randbits(32) if dice.seed is None else dice.seed, dice.number)
        batch.start()

        with under("state"):
            rewrite(ruleset.state, batch.states[0], position.state, names)
        written: list[Data] = [{} for _ in scenario.fighter_names]
        for name, changes in position.fighters.items():
            with under("fighters", name):
                who = index_of("fighter", name, scenario.fighter_names)
                if written[who]:
                    raise Mistake(f"{scenario.fighter_names[who]} is given twice")
                written[who] = mapping(changes)
                rewrite(ruleset.fighter, batch.fighters[0, who], written[who], names)
        fighters = dict(zip(scenario.fighter_names, written, strict=True))
        ruleset.settle(batch.scene(0), position.state, fighters)

    slot = batch.slots[0]
    for stream, text in zip((slot.dice, *slot.picks), dice.streams or [], strict=False):
        stream.position = int(text, 16)
    batch.recorder = Recorder(dice.listed if listed is None else listed)
    return batch


def rewrite(record: type[Record], target: Any, changes: Data, names: Names) -> None:
    store(target, record.check(merge(load(record, target, names), changes), names))
