"""Every position that a small scenario can reach, as a `Game`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from redash_env.batch import Batch
from redash_env.engine.kernel import NEW_FIGHT
from redash_env.engine.records import NONE
from redash_env.policies.solution import Keys, keys_of
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_experiments.exact import MAX_STATES
from redash_experiments.exact.induction import ENDINGS, Game, Indices, require
from redash_experiments.exact.outcomes import (
    Enumerator,
    Outcomes,
    Positions,
    TooLargeError,
    TooManyDiceError,
    batch_of,
    choices_of,
    positions_of,
    slots_of,
)

SEQUENCES_PER_STATE = 2_000  # the limit on sequences of dice is this for each state allowed
CHUNK = 1024  # positions that are worked on together
# Random play seldom rolls the rare dice, so Chao's estimate of the positions that it missed is
# low: by 6 to 16 times in variants of `pocket`.
UNDERCOUNT = 4
WORTH_SCOUTING = 10  # a scenario that seems within this factor of the limit may really be past it
SAMPLED_ROWS, SAMPLED_STEPS = 1024, (128, 128, 256, 512)


@dataclass(frozen=True, eq=False)
class Graph:
    scenario: Scenario
    game: Game
    positions: Positions  # of each node
    keys: Keys

    @property
    def states(self) -> int:
        return len(self.keys)


def build_graph(
    source: ScenarioLike,
    max_states: int = MAX_STATES,
    progress: Callable[[int, int], None] = lambda done, found: None,
) -> Graph:
    """Raises `TooLargeError`, within seconds if the scenario is far too large."""
    scenario = load_scenario(source)
    if len(scenario.versions) > 1:
        problem = "its fighters are drawn anew for each fight. Give each a fixed sheet"
        raise TooLargeError(f"{scenario.name} cannot be solved: {problem}")
    try:
        return Explorer(scenario, max_states).explore(progress)
    except TooManyDiceError as error:
        raise too_large(scenario, str(error)) from None


def too_large(scenario: Scenario, reason: str) -> TooLargeError:
    return TooLargeError(
        f"{scenario.name} is too large to solve: {reason}. To shrink it, lower rules.max_rounds "
        "to 1 or 2, leave a few actions in `allowed`, give fewer life points, and keep two "
        "fighters who start in reach. `redash new pocket FILE` copies a duel that fits"
    )


def estimate_states(scenario: Scenario, enough: int) -> int:
    """Estimate from random play how many positions there are. It errs on the low side.

    This is Chao's estimator: many positions met once and few met twice mean many never met.
    """
    batch, random = Batch(scenario, SAMPLED_ROWS), np.random.default_rng(0)
    batch.seed(batch.rows)
    batch.start()
    met, estimate = [], 0
    for steps in SAMPLED_STEPS:
        for _ in range(steps):
            met.append(keys_of(batch.states, batch.fighters)[~batch.over])
            lots = (random.random(batch.masks.shape, np.float32) + 1) * batch.masks
            batch.advance(batch.rows, lots.argmax(axis=1))
        times = np.unique(np.concatenate(met), return_counts=True)[1]
        once, twice = int((times == 1).sum()), int((times == 2).sum())
        estimate = len(times) + UNDERCOUNT * once * (once - 1) // (2 * twice + 2)
        if estimate > enough or estimate < enough // 100:
            break
    return estimate


class Explorer:
    """Numbers the positions in the order that it finds them, and expands them in that order."""

    def __init__(self, scenario: Scenario, max_states: int) -> None:
        self.scenario, self.max_states = scenario, max_states
        self.expected = estimate_states(scenario, max_states)
        if self.expected > max_states:
            raise too_large(scenario, f"random play suggests over {max_states:,} states")
        self.enumerator = Enumerator(scenario)
        self.positions = np.zeros((0, self.enumerator.width), np.uint32)
        self.numbers: dict[int, int] = {}  # of the nodes, by key

    def check_size(self, states: int, sequences_each: float) -> None:
        most = SEQUENCES_PER_STATE * max(self.max_states, MAX_STATES)
        if states > self.max_states:
            raise too_large(self.scenario, f"it has over {self.max_states:,} states")
        if states * sequences_each > most:
            raise too_large(self.scenario, f"it would take over {most:,} sequences of dice")

    def explore(self, progress: Callable[[int, int], None]) -> Graph:
        blank = positions_of(Batch(self.scenario, 1))
        start = self.enumerator.outcomes(blank, np.array([0]), np.array([NEW_FIGHT]))
        links = [self.link(start, 1)]
        owners, actions, origins = ([np.zeros(0, np.int64)] for _ in range(3))
        done, sequences, scouted = 0, 0, False
        while done < len(self.numbers):
            # The first chunks are small, so that costly dice are noticed early.
            chunk = self.positions[done : min(len(self.numbers), done + CHUNK, 2 * done + 8)].copy()
            rows, choices = choices_of(chunk)
            outcomes = self.enumerator.outcomes(chunk, rows, choices)
            links.append(self.link(outcomes, len(rows)))
            owners.append(done + rows)
            actions.append(choices)
            origins.append(self.origins(chunk))
            done, sequences = done + len(chunk), sequences + outcomes.sequences
            states = max(len(self.numbers), self.expected)
            self.check_size(states, sequences / max(done, CHUNK))
            progress(done, len(self.numbers))
            if not scouted and done >= CHUNK and states * WORTH_SCOUTING > self.max_states:
                self.scout(done, progress)
                scouted = True

        self.positions.resize((done, self.enumerator.width), refcheck=False)
        chances = join(links, done)
        game = Game(
            teams=self.scenario.teams[slots_of(self.positions)["decider"]],
            origins=np.concatenate(origins),
            owners=np.concatenate(owners),
            actions=np.concatenate(actions),
            chances=chances[1:],
            opening=chances[:1].toarray()[0],
        )
        return Graph(self.scenario, game, self.positions, np.fromiter(self.numbers, np.uint64))

    def scout(self, done: int, progress: Callable[[int, int], None]) -> None:
        """Find most of the positions that are left, with a fraction of the dice.

        Each is a real one, so this cannot refuse a scenario that is within the limit.
        """
        first = done
        while first < len(self.numbers):
            chunk = self.positions[first : min(len(self.numbers), first + CHUNK)]
            self.number(self.enumerator.outcomes(chunk.copy(), *choices_of(chunk), sparse=True))
            first += len(chunk)
            self.check_size(len(self.numbers), 0)
            progress(done, len(self.numbers))

    def link(self, outcomes: Outcomes, choices: int) -> tuple[NDArray[Any], ...]:
        """Each outcome's chance and node, and how many each choice has."""
        table, nodes = outcomes.table, self.number(outcomes)
        order = np.argsort(table["choice"], kind="stable")
        return table["chance"][order], nodes[order], np.bincount(table["choice"], minlength=choices)

    def number(self, outcomes: Outcomes) -> NDArray[Any]:
        """Number the new positions, and give each outcome's node. An ending's counts backwards."""
        table, known, numbers = outcomes.table, len(self.numbers), self.numbers
        going = np.flatnonzero(slots_of(outcomes.positions)["decider"] != NONE)
        keys, firsts, places = np.unique(table["key"][going], True, True)
        found = np.array([numbers.setdefault(key, len(numbers)) for key in keys.tolist()], np.int32)
        if len(numbers) > len(self.positions):
            self.positions.resize((len(numbers) * 9 // 8, self.enumerator.width), refcheck=False)
        self.positions[known : len(numbers)] = outcomes.positions[going[firsts[found >= known]]]
        nodes: NDArray[Any] = table["payoff"] + 1 - len(ENDINGS)
        nodes[going] = found[places]
        return nodes

    def origins(self, positions: Positions) -> Indices:
        batch, origins = batch_of(self.scenario, positions), np.full(len(positions), NONE)
        blind = batch.rewind()
        keys = keys_of(batch.states, batch.fighters)[blind]
        origins[blind] = [self.numbers.get(key, NONE) for key in keys.tolist()]
        require(origins[blind] != NONE, "`rewind` must give the position before a secret choice")
        return origins


def join(links: list[tuple[NDArray[Any], ...]], size: int) -> csr_array:
    chances, nodes, counts = (np.concatenate(each) for each in zip(*links, strict=True))
    links.clear()  # they are large
    nodes[nodes < 0] += size + len(ENDINGS)
    starts = np.append(0, np.cumsum(counts)).astype(np.int32 if len(nodes) < 2**31 else np.int64)
    return csr_array((chances, nodes, starts), (len(counts), size + len(ENDINGS)))
