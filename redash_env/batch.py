"""Many fights of one scenario, and the Python side of the kernel that plays them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redash_env.copies import OwnsArrays
from redash_env.engine.features import arrange
from redash_env.engine.jit import compile_kernel
from redash_env.engine.kernel import (
    CARRY_ON,
    LOOK,
    NEW_FIGHT,
    REWIND,
    Report,
    Slot,
    make_advance,
    sample_rows,
)
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import NONE, blank, dtype_of, load
from redash_env.engine.ruleset import Data
from redash_env.engine.scene import TEAMS, AnyScene, Log, Scene
from redash_env.errors import IllegalActionError, RedashError
from redash_env.policies.base import Outlook, Planner, Policy
from redash_env.scenario import Scenario
from redash_env.tactics.cards import Card
from redash_env.tactics.interpreter import Player, Seat

MAX_SIZE = 1 << 20
MAX_NUMBERS = 1 << 30  # in the observations of a batch, or of a rollout: 4 GiB
MAX_SEED = 2**63 - 1

Rows = NDArray[np.int64]

_kernels: dict[str, Callable[..., Any]] = {}
_CALLERS = blank(Seat, TEAMS)  # shared by the batches that have no policy; never written
_PLAIN_LOG = np.dtype((np.void, dtype_of(Log)))  # a `Row` would look each field up in Python


def check_seed(seed: object, what: str = "seed") -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= int(seed) <= MAX_SEED:
        raise RedashError(f"a {what} is a whole number from 0 to 2**63 - 1, not {seed!r}")
    return int(seed)


class Batch(OwnsArrays):
    """`players` fills the two seats: a policy plays by itself, and None is played by the caller.

    The first seat takes team `side`, or a team drawn for each fight if that is NONE.
    """

    def __init__(
        self,
        scenario: Scenario,
        size: int,
        players: Sequence[Policy | None] = (None, None),
        side: ArrayLike = 0,
        recorder: Recorder | None = None,
    ) -> None:
        most = min(MAX_SIZE, MAX_NUMBERS // len(scenario.layout.names))
        if not isinstance(size, int | np.integer) or not 1 <= size <= most:
            raise RedashError(f"a batch holds 1 to {most:,} fights, not {size!r}")
        self.scenario, self.players, self.recorder = scenario, players, recorder
        self.rows = np.arange(size, dtype=np.int64)
        self.states = blank(scenario.ruleset.state, size)
        self.fighters = blank(scenario.ruleset.fighter, size, len(scenario.teams))
        self.slots = blank(Slot, size)
        self.slots["pinned"], self.slots["decider"] = side, NONE
        self.reports = np.zeros((len(Report), size), np.int8)
        self.masks = np.zeros((size, len(scenario.action_names)), bool)
        self.observations = np.zeros((size, len(scenario.layout.names)), np.float32)
        self._bind()

    def _bind(self) -> None:
        """Make what is not worth pickling: views, scratch space and the compiled call."""
        scenario, ruleset = self.scenario, self.scenario.ruleset
        self.over = self.reports[Report.OVER].view(bool)
        self.illegal = self.reports[Report.ILLEGAL].view(bool)
        self.payoff, self.team = self.reports[Report.PAYOFF], self.reports[Report.TEAM]
        self.deciders, self.kinds = self.slots["decider"], self.slots["kind"]
        self._paused = self.reports[Report.PAUSED]
        self.logs = blank(Log, 1 if self.recorder is None else len(self.rows))
        self._log = np.ndarray(1, _PLAIN_LOG, self.logs)[0]
        fixed = (
            *(scenario.tables.rules, scenario.sheets, scenario.teams),
            *(seats_for(self.players), self.logs),
            *(self.states, self.fighters, self.slots, self.reports, self.masks),
        )
        recorded, extended = self.recorder is not None, scenario.tables.extended
        name = f"{ruleset.name} rules{' for encounters' * extended}"
        name += ", one at a time" if recorded else ", in batches"
        sources = f"{ruleset.sources}{recorded:d}{extended:d}"
        if (key := name + sources) not in _kernels:
            example = (*fixed, self.observations, self.rows, self.rows)
            advance = make_advance(ruleset, recorded, extended)
            _kernels[key] = compile_kernel(advance, example, sources, f"the {name}")
        self.kernel = partial(_kernels[key], *fixed)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("kernel", "_log")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._bind()

    def seed(self, seeds: ArrayLike, numbers: ArrayLike = 0, rows: Rows | None = None) -> None:
        """Make each row's next fight the one with this seed and number."""
        rows = self.rows if rows is None else rows
        self.slots["seed"][rows] = seeds
        self.slots["number"][rows] = np.asarray(numbers) - 1

    def start(self, rows: Rows | None = None) -> None:
        rows = self.rows if rows is None else rows
        self.advance(rows, np.full(len(rows), NEW_FIGHT, np.int64))

    def refresh(self) -> None:
        """Catch the masks and observations up with records that were written from Python."""
        self.advance(self.rows, np.full(len(self.rows), CARRY_ON, np.int64))

    def advance(self, rows: Rows, orders: Rows) -> None:
        """Play until each row awaits the caller or is over.

        The core trusts its input: both arrays must be contiguous int64, and in range.
        """
        run = self.kernel if self.recorder is None else self._run_recorded
        while run(self.observations, rows, orders):
            awaited = self.reports[Report.WAITING, rows]
            rows, awaited = rows[awaited != NONE], awaited[awaited != NONE]
            orders = np.empty_like(rows)
            for seat, policy in enumerate(self.players):
                if policy is not None and (asked := awaited == seat).any():
                    orders[asked] = self.choose(policy, rows[asked])

    def _run_recorded(self, observations: NDArray[np.float32], rows: Rows, orders: Rows) -> int:
        assert self.recorder is not None
        while True:
            self.recorder.prepare(self._log)
            waiting: int = self.kernel(observations, rows, orders)
            self.recorder.read(self._log)
            if not self._paused.item(0):
                return waiting
            orders = np.full_like(rows, CARRY_ON)

    def weigh(self, policy: Policy, rows: Rows) -> NDArray[np.float64]:
        """The policy's weight for each action of each row, checked."""
        masks = self.masks[rows]
        if isinstance(policy, Planner):
            weights = policy.plan(self.outlook(rows))
        else:
            weights = policy.probabilities(self.observations[rows], masks.copy())
        weights = np.array(weights, np.float64, order="C")
        if weights.shape != masks.shape:
            raise RedashError(f"{policy.name} gave shape {weights.shape}, not {masks.shape}")
        totals = weights.sum(axis=1)
        if not (weights.min() >= 0 and totals.min() > 0 and totals.max() < np.inf):
            raise RedashError(f"{policy.name} must give finite, non-negative weights, not all 0")
        if (strays := (weights > 0) & ~masks).any():
            place, action = np.argwhere(strays)[0]
            raise self.refusal(rows[place], action, policy.name)
        return weights

    def choose(self, policy: Policy, rows: Rows) -> Rows:
        """Sample the policy's choice for each row."""
        weights, actions = self.weigh(policy, rows), np.empty_like(rows)
        arguments = self.slots, self.scenario.teams, rows, weights, actions
        if "sample_rows" not in _kernels:
            _kernels["sample_rows"] = compile_kernel(sample_rows, arguments)
        _kernels["sample_rows"](*arguments)
        return actions

    def outlook(self, rows: Rows) -> Outlook:
        """What a planner is given: the positions, less the dice and any secret choice."""
        slots, past = self.slots[rows], Batch(self.scenario, len(rows))
        copy_rows(past.states, self.states, rows)
        copy_rows(past.fighters, self.fighters, rows)
        past.slots["line_up"] = slots["line_up"]
        blind, teams = past.rewind(), self.scenario.teams[slots["decider"]]
        seeds = slots["picks"]["position"][past.rows, teams]
        masks = self.masks[rows]
        return Outlook(past.states, past.fighters, blind, slots["line_up"], teams, masks, seeds)

    def rewind(self) -> NDArray[np.bool_]:
        """Take back each secret choice, and say which rows had one. Only positions change."""
        records = bytes_of(self.states), bytes_of(self.fighters)
        before = np.hstack(records)
        self.kernel(self.observations, self.rows, np.full(len(self.rows), REWIND, np.int64))
        changed: Any = (np.hstack(records) != before).any(axis=1)
        return changed

    def legal_actions(self, row: int) -> list[str]:
        if self.over[row]:
            return []
        return list(compress(self.scenario.action_names, self.masks[row].tobytes()))

    def targets(self, row: int) -> dict[str, str]:
        """The fighter that each legal target, such as "foe2", stands for."""
        scenario, legal = self.scenario, self.legal_actions(row)
        blocks, seen = arrange(scenario.tables.teams)
        pairs = zip(blocks, seen[self.deciders[row]], strict=True)
        return {block: scenario.fighter_names[who] for block, who in pairs if block in legal}

    def refusal(self, row: int, action: int, chooser: str = "") -> IllegalActionError:
        slot, names = self.slots[row], self.scenario
        return IllegalActionError(
            f"{chooser + ': ' if chooser else ''}{names.fighter_names[slot.decider]} cannot choose "
            f"{names.action_names[action]} now (seed {slot.seed}, fight {slot.number}). "
            f"The legal choices are: {', '.join(self.legal_actions(row))}"
        )

    def scene(self, row: int) -> AnyScene:
        """One fight's records, for calling rules from Python."""
        scenario, slot = self.scenario, self.slots[row]
        sheets: Any = scenario.sheets[slot.line_up]
        position, tables = (self.states[row], self.fighters[row]), scenario.tables
        return Scene(
            *position, sheets, tables.rules[0], slot.dice, self.logs[0], False, tables.extended
        )

    def line_up(self, row: int) -> Data:
        """The scenario's data, with the fighters that were drawn for one fight."""
        return self.scenario.line_up(int(self.slots[row].line_up))

    def look(self, row: int, viewer: int) -> NDArray[np.float32]:
        """What any fighter knows. One who is not deciding sees no pending choice."""
        slot, rows = self.slots[row], np.array([row], np.int64)
        if viewer == slot.decider:
            return self.observations[row].copy()
        before = slot.viewer, self.team[row], self.observations[row].copy()
        slot.viewer = viewer
        self.advance(rows, np.full_like(rows, LOOK))
        seen = self.observations[row].copy()
        slot.viewer, self.team[row], self.observations[row] = before
        return seen

    def census(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each fighter of each fight, the share of its life that is left, and its `Fate`."""
        return self.scenario.ruleset.census(
            self.fighters, self.scenario.sheets, self.slots["line_up"]
        )

    def fighter_states(self, row: int) -> dict[str, Data]:
        scenario = self.scenario
        return {
            name: load(scenario.ruleset.fighter, self.fighters[row, who], scenario.names)
            for who, name in enumerate(scenario.fighter_names)
        }


def bytes_of(records: NDArray[Any]) -> NDArray[np.uint8]:
    """A view of a contiguous array of records, with a row of bytes for each of its rows."""
    return np.ndarray(records.nbytes, np.uint8, records).reshape(len(records), -1)


def copy_rows(target: NDArray[Any], source: NDArray[Any], rows: Rows) -> None:
    """`target[: len(rows)] = source[rows]`, which NumPy would do slowly, field by field."""
    np.take(bytes_of(source), rows, axis=0, out=bytes_of(target)[: len(rows)], mode="clip")


def seats_for(players: Sequence[Policy | None]) -> NDArray[Any]:
    if all(player is None for player in players):
        return _CALLERS
    seats = blank(Seat, TEAMS)
    for index, player in enumerate(players):
        if isinstance(player, Card):
            seats[index] = player.table[0]
        elif player is not None:
            seats[index].player = Player.POLICY
    return seats
