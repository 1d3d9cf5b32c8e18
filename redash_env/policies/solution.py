"""A policy that is a table with a row for each position, as `redash solve` writes."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import bytes_of
from redash_env.engine.records import Model
from redash_env.errors import RedashError
from redash_env.policies.base import Outlook, Planner, Policy
from redash_env.policies.networks import Tensors
from redash_env.policies.npc import read_tensors, write_tensors
from redash_env.scenario import Scenario, ScenarioLike, load_scenario, stored_scenario
from redash_env.storage import check_stored, read_json, write_json

FORMAT = 1
DESCRIPTION, TABLE = "solution.json", "solution.safetensors"
# `keys` are sorted. Each has `counts` entries in `actions` and `chances`, one after another.
COLUMNS = {"keys": np.uint64, "counts": np.uint8, "actions": np.uint8, "chances": np.float64}

Keys = NDArray[np.uint64]


@cache
def multipliers(words: int) -> Keys:
    """Fixed random numbers. A position's key is the sum of its 32-bit words, each times one."""
    return np.frombuffer(hashlib.shake_128(b"redash").digest(8 * words), "<u8").copy()


def keys_of(states: NDArray[Any], fighters: NDArray[Any]) -> Keys:
    words = np.hstack([bytes_of(states), bytes_of(fighters)]).view(np.uint32)
    return np.einsum("ij,j->i", words, multipliers(words.shape[1]))


def as_seen(keys: Keys, blind: NDArray[np.bool_]) -> Keys:
    """A blind decision has the key of the position before the secret choice, marked."""
    return np.where(blind, ~keys, keys)


class Description(Model):
    """What `solution.json` holds."""

    format: int = FORMAT
    scenario: dict[str, Any]
    digest: str  # of the table, so that a pair of files that do not belong together is noticed


class Solution(Planner):
    """Plays only the scenario that it was worked out for."""

    def __init__(self, name: str, scenario: Scenario, table: Tensors) -> None:
        super().__init__(name, scenario)
        self.table = table
        self._ends = np.cumsum(table["counts"], dtype=np.int64)

    def plan(self, outlook: Outlook) -> NDArray[Any]:
        keys, counts, actions, chances = (self.table[name] for name in COLUMNS)
        wanted = as_seen(keys_of(outlook.states, outlook.fighters), outlook.blind)
        places = keys.searchsorted(wanted)
        if places.max() == len(keys) or (keys[places] != wanted).any():
            raise RedashError(
                f"{self.name} does not cover this position. Either no fight of "
                f"{self.scenario.name} reaches it, or the rules have changed: solve it again"
            )
        rows = np.repeat(np.arange(len(places)), counts[places])
        entries = spans(self._ends[places] - counts[places], counts[places])
        weights = np.zeros(outlook.masks.shape)
        weights[rows, actions[entries]] = chances[entries]
        return weights

    def for_scenario(self, scenario: Scenario) -> Policy:
        if rules_of(scenario) != rules_of(self.scenario):
            raise RedashError(
                f"{self.name} is a solution of {self.scenario.name} as it was when solved, and "
                f"this {scenario.name} differs from that. Solve it, or train an NPC"
            )
        return Solution(self.name, scenario, self.table)

    def save(self, folder: Path) -> None:
        write_tensors(folder / TABLE, self.table)
        description = Description(scenario=self.scenario.data, digest=digest_of(self.table))
        write_json(folder / DESCRIPTION, description.model_dump())

    @classmethod
    def read(cls, name: str, folder: Path, scenario: ScenarioLike | None = None) -> Policy:
        path = folder / DESCRIPTION
        description = check_stored(Description, read_json(path), path)
        solved = stored_scenario(description.scenario, path)
        table = read_tensors(folder / TABLE)[0]
        if not is_sound(table, solved) or digest_of(table) != description.digest:
            raise RedashError(f"{folder / TABLE} is damaged, or is another solution's")
        solution = cls(name, solved, table)
        return solution if scenario is None else solution.for_scenario(load_scenario(scenario))


def plans_by_sampling(policy: Policy) -> bool:
    return isinstance(policy, Planner) and not isinstance(policy, Solution)


def spans(starts: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.int64]:
    """`range(start, start + count)` for each pair, end to end."""
    offsets = starts - (np.cumsum(counts, dtype=np.int64) - counts)
    return np.repeat(offsets, counts) + np.arange(counts.sum(dtype=np.int64))


def rules_of(scenario: Scenario) -> tuple[Any, ...]:
    """All that decides how a fight goes. Fighters' names and the heading do not."""
    tables = scenario.tables
    return scenario.ruleset.name, tables.pages, tables.rules.tobytes(), tables.sheets.tobytes()


def digest_of(table: Tensors) -> str:
    digest = hashlib.sha256()
    for name in COLUMNS:
        digest.update(table[name].data)
    return digest.hexdigest()


def is_sound(table: Tensors, scenario: Scenario) -> bool:
    if {name: (each.dtype, each.ndim) for name, each in table.items()} != {
        name: (dtype, 1) for name, dtype in COLUMNS.items()
    }:
        return False
    keys, counts, actions, chances = (table[name] for name in COLUMNS)
    sized = len(keys) == len(counts) and len(actions) == len(chances) == counts.sum()
    return bool(sized and (actions < len(scenario.action_names)).all())
