"""One fight, played a choice at a time, by name."""

import os
import secrets
from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from math import prod
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redash_env import positions, saved_fights
from redash_env.batch import Batch, check_seed
from redash_env.engine.kernel import Report
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import index_of, spellings
from redash_env.engine.ruleset import Data
from redash_env.engine.scene import LOG_DICE
from redash_env.errors import IllegalActionError, Mistake, RedashError
from redash_env.line_ups import drawn_in
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.scenario import ScenarioLike, load_scenario

MAX_OUTCOMES = 1_000_000


class Decision(NamedTuple):
    fighter: str
    kind: str
    team: str


class Fight:
    """A fight is fixed by its `seed` and `number`, or by `dice`: the faces to roll, in order.

    A decision with only one legal choice is never asked.
    """

    def __init__(
        self,
        scenario: ScenarioLike = "twins",
        seed: int | None = None,
        *,
        dice: Iterable[int] | None = None,
        overrides: Mapping[str, Any] | None = None,
        number: int = 0,
    ) -> None:
        self.scenario = load_scenario(scenario, overrides)
        self.seed = secrets.randbits(32) if seed is None else check_seed(seed)
        self.number = check_seed(number, "fight number")
        self.choices: list[str] = []
        self._batch = Batch(self.scenario, 1, recorder=Recorder(dice))
        self._batch.seed(self.seed, self.number)
        self._batch.start()

    @property
    def batch(self) -> Batch:
        """The batch of one that holds it, for code that shows a position."""
        return self._batch

    @property
    def _recorder(self) -> Recorder:
        assert self._batch.recorder is not None
        return self._batch.recorder

    @property
    def feature_names(self) -> list[str]:
        return list(self.scenario.layout.names)

    @property
    def action_names(self) -> list[str]:
        return list(self.scenario.action_names)

    @property
    def decision(self) -> Decision | None:
        """Who must choose what; None once the fight is over."""
        batch, scenario = self._batch, self.scenario
        if batch.over[0]:
            return None
        return Decision(
            scenario.fighter_names[batch.deciders[0]],
            spellings(scenario.ruleset.decisions)[batch.kinds[0]],
            scenario.team_names[batch.team[0]],
        )

    @property
    def winner(self) -> str | None:
        """The winning team's name; None for a draw, or while the fight goes on."""
        payoff = self._batch.payoff[0]
        return self.scenario.team_names[int(payoff < 0)] if payoff else None

    @property
    def round(self) -> int:
        return int(self._batch.states["round"][0])

    @property
    def fighters(self) -> dict[str, Any]:
        """A snapshot of each fighter. To change one, go through `to_state` and `from_state`."""
        return {name: Snapshot(**now) for name, now in self._batch.fighter_states(0).items()}

    @property
    def events(self) -> list[Data]:
        return self._recorder.events(self.scenario.ruleset, self.scenario.names)

    @property
    def dice_rolled(self) -> list[int]:
        return self._recorder.faces[:]

    @property
    def dice_left(self) -> list[int] | None:
        """The listed dice not yet rolled; None if none were listed."""
        return None if self._recorder.listed is None else self._recorder.listed[:]

    def legal_actions(self) -> list[str]:
        return self._batch.legal_actions(0)

    def targets(self) -> dict[str, str]:
        """The fighter that each legal target, such as "foe2", stands for. `step` takes either."""
        return self._batch.targets(0)

    @property
    def sheets(self) -> dict[str, Data]:
        """Each fighter as a scenario would spell it out, after any draws."""
        scenario = self.scenario
        versions = scenario.versions[self._batch.slots[0].line_up]
        return {
            name: scenario.tables.entries[versions[who]][who].model_dump()
            for who, name in enumerate(scenario.fighter_names)
        }

    @property
    def drawn(self) -> dict[str, Data]:
        """Only the values that differ from fight to fight, for the fighters that have any."""
        entries = self.scenario.tables.entries
        found = {
            name: drawn_in(sheet, [version[who].model_dump() for version in entries])
            for who, (name, sheet) in enumerate(self.sheets.items())
        }
        return {name: values for name, values in found.items() if values}

    def action_mask(self) -> NDArray[np.bool_]:
        return self._batch.masks[0].copy()

    def observe(self) -> NDArray[np.float32]:
        """What the deciding fighter knows, as an environment would give it."""
        return self._batch.observations[0].copy()

    def features(self) -> dict[str, int]:
        """The same, by name and in the game's units."""
        layout = self.scenario.layout
        return dict(zip(layout.names, layout.integers(self.observe()).tolist(), strict=True))

    def step(self, action: str | int) -> None:
        """Make the pending choice. If this raises, the fight is as it was."""
        index = self._legal_index(action)
        batch, orders = self._batch, np.array([index], np.int64)
        if self._recorder.listed is None:
            batch.advance(batch.rows, orders)
        else:  # the dice may run out
            before, mark = copy(batch), self._recorder.mark()
            try:
                batch.advance(batch.rows, orders)
            except RedashError:
                self._batch = before
                self._recorder.go_back(mark)
                raise
        self.choices.append(self.scenario.action_names[index])

    def _legal_index(self, action: str | int) -> int:
        names = self.scenario.action_names
        if self._batch.over[0]:
            raise IllegalActionError("the fight is over")
        if isinstance(action, str) and action in names:
            index = names.index(action)
        elif isinstance(action, int | np.integer) and 0 <= action < len(names):
            index = int(action)
        else:
            aliases = {fighter: block for block, fighter in self.targets().items()}
            try:
                choice = [*names, *aliases][index_of("action", action, [*names, *aliases])]
                index = names.index(aliases.get(choice, choice))
            except Mistake as mistake:
                raise IllegalActionError(str(mistake)) from None
        if not self._batch.masks[0, index]:
            raise self._batch.refusal(0, index)
        return index

    def choose(self, policy: PolicyLike) -> str:
        """Sample a policy's choice. Pass a loaded policy to avoid reading its file each time."""
        if self._batch.over[0]:
            raise IllegalActionError("the fight is over")
        action = self._batch.choose(load_policy(policy, self.scenario), self._batch.rows)[0]
        return self.scenario.action_names[action]

    def play(self, first: PolicyLike, second: PolicyLike) -> str | None:
        """Let two policies play the first and second team to the end, and give the winner."""
        policies = [load_policy(policy, self.scenario) for policy in (first, second)]
        while self.decision:
            self.step(self.choose(policies[self._batch.team[0]]))
        return self.winner

    def narrate(self) -> str:
        """The play-by-play so far. It never shows a choice that is still secret."""
        return "\n".join(self.scenario.ruleset.narrate(self.events))

    def clone(self) -> "Fight":
        """An independent copy, which will roll the same dice."""
        twin, batch = object.__new__(Fight), copy(self._batch)
        batch.recorder = self._recorder.copy()
        vars(twin).update(vars(self), choices=self.choices[:], _batch=batch)
        return twin

    def outcomes(self, action: str | int) -> list[tuple[Fraction, "Fight"]]:
        """Every position that a choice can lead to, with its exact chance.

        The dice are counted through like an odometer, and each sequence is run by the rules.
        """
        orders = np.array([self._legal_index(action)], np.int64)
        start, trial = self._batch, self.clone()
        trial._batch.recorder = Recorder()
        batch, log = trial._batch, trial._batch.logs[0]
        found: dict[bytes, tuple[Fraction, Fight]] = {}
        faces: list[int] = []
        for _ in range(MAX_OUTCOMES):
            for name in "states", "fighters", "slots", "reports", "masks":
                getattr(batch, name).view(np.uint8)[:] = getattr(start, name).view(np.uint8)
            Recorder(faces).prepare(log)
            log["faces"][len(faces) :], log["listed"], log["enumerating"] = 1, LOG_DICE, True
            batch.kernel(batch.observations, batch.rows, orders)
            if batch.reports[Report.PAUSED, 0]:
                break
            faces, sides = (log[name][: log["rolled"]].tolist() for name in ("faces", "sides"))
            key = batch.states.tobytes() + batch.fighters.tobytes()
            chance, fight = found.get(key) or (Fraction(0), trial.clone())
            found[key] = chance + Fraction(1, prod(sides)), fight
            while faces and faces[-1] == sides[len(faces) - 1]:
                faces.pop()
            if not faces:
                return list(found.values())
            faces[-1] += 1
        raise RedashError(f"{action} leads to more than {MAX_OUTCOMES:,} sequences of dice")

    def to_state(self) -> Data:
        """The position as plain JSON data. It includes any secret choice and the dice to come."""
        return positions.write(self._batch)

    @classmethod
    def from_state(cls, state: Mapping[str, Any], dice: Iterable[int] | None = None) -> "Fight":
        """Carry on from `to_state`'s data. What is left out is as at the start of the fight."""
        fight = object.__new__(cls)
        batch = fight._batch = positions.read(state, dice)
        fight.scenario, fight.choices = batch.scenario, []
        fight.seed, fight.number = int(batch.slots["seed"][0]), int(batch.slots["number"][0])
        return fight

    def save(self, path: str | os.PathLike[str], policies: Mapping[str, str] | None = None) -> None:
        """Write the scenario, choices, dice and events as JSON, for `redash replay`."""
        self.record(policies).write(Path(path))

    def record(self, policies: Mapping[str, str] | None = None) -> saved_fights.SavedFight:
        """What `save` writes. `policies` says who played each team."""
        return saved_fights.SavedFight(
            scenario=self._batch.line_up(0),
            seed=self.seed,
            number=self.number,
            choices=self.choices,
            dice=self.dice_rolled,
            events=self.events,
            winner=self.winner,
            rounds=self.round,
            drawn=self.drawn,
            policies=dict(policies or {}),
        )


class Snapshot(SimpleNamespace):
    """Read-only, because a change here could never reach the fight."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a snapshot is read-only; edit Fight.to_state() and use from_state()")
