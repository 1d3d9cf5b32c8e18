"""The exact odds of each attack against each defence, between two fresh fighters in reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from redash_agents.restrictions import members
from redash_env.batch import Batch, check_seed
from redash_env.engine.features import arrange
from redash_env.engine.kernel import CARRY_ON
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import NONE, dtype_of, index_of
from redash_env.errors import RedashError
from redash_env.scenario import Scenario, ScenarioLike, load_scenario
from redash_experiments.exact.matrix_games import equilibria
from redash_experiments.exact.outcomes import (
    Enumerator,
    Outcomes,
    Positions,
    TooLargeError,
    TooManyDiceError,
    choices_of,
    positions_of,
    slots_of,
    words_of,
)

PLACES = 12  # of decimals; adding up the dice leaves noise beyond them
MAX_STAGES = 8  # choices that roll no dice, before one attack is rolled


@dataclass(frozen=True)
class Exchange:
    attack: str
    defence: str | None  # None if the defender has no choice to make
    chances: dict[str, float]  # of a "hit", and of whatever else the ruleset marks
    damage: dict[int, float]  # the chance of each number of life points lost
    mean_damage: float


class Mix(NamedTuple):
    """The equilibrium when neither sees the other's choice, and mean damage is all that counts."""

    attacks: dict[str, float]
    defences: dict[str, float]
    mean_damage: float


@dataclass(frozen=True)
class Odds:
    attacker: str
    defender: str
    exchanges: list[Exchange]

    @property
    def attacks(self) -> list[str]:
        return list(dict.fromkeys(each.attack for each in self.exchanges))

    @property
    def defences(self) -> list[str]:
        return list(dict.fromkeys(each.defence for each in self.exchanges if each.defence))

    def against(self, defence: str) -> list[Exchange]:
        """What each attack does to a defender who would choose this."""
        return [each for each in self.exchanges if each.defence in (defence, None)]

    def best_defences(self) -> dict[str, list[str]]:
        """For each attack that has a chosen answer: the least damage, and then the fewest hits."""
        best = {}
        for attack in self.attacks:
            options = [each for each in self.exchanges if each.attack == attack and each.defence]
            if options:
                least = min(map(harm, options))
                best[attack] = [str(each.defence) for each in options if harm(each) == least]
        return best

    def best_attacks(self) -> dict[str, list[str]]:
        best = {}
        for defence in self.defences:
            most = max(map(harm, self.against(defence)))
            best[defence] = [each.attack for each in self.against(defence) if harm(each) == most]
        return best

    def blind(self) -> Mix | None:
        """Over the defences that can answer every attack; None if there is none."""
        columns = {
            defence: [each.mean_damage for each in self.against(defence)]
            for defence in self.defences
            if len(self.against(defence)) == len(self.attacks)
        }
        if not columns:
            return None
        game = np.array(list(columns.values())).T
        rows, replies = (mixes[0] for mixes in equilibria(game[None]))
        attacks, defences = (
            {name: tidy(share) for name, share in zip(names, mix, strict=True) if tidy(share)}
            for names, mix in ((self.attacks, rows), (columns, replies))
        )
        return Mix(attacks, defences, tidy(rows @ game @ replies))


def harm(exchange: Exchange) -> tuple[float, float]:
    return round(exchange.mean_damage, 9), round(exchange.chances["hit"], 9)


def tidy(number: float) -> float:
    return round(float(number), PLACES)


def exact_odds(
    source: ScenarioLike,
    attacker: str | None = None,
    defender: str | None = None,
    attacks: Sequence[str] = (),
    seed: int = 0,
) -> Odds:
    """By default the first fighter attacks its first foe, with every attack that is legal.

    `seed` matters only if the scenario draws its fighters.
    """
    scenario = load_scenario(source)
    names, teams, ruleset = scenario.fighter_names, scenario.teams, scenario.ruleset
    if ruleset.square_up is None or not scenario.tables.groups.get("attacks"):
        needs = "a `square_up` function and a group of actions called `attacks`"
        raise RedashError(f"{ruleset.name} cannot give odds: its ruleset needs {needs}")
    target = None if defender is None else index_of("fighter", defender, names)
    if attacker is not None:
        who = index_of("fighter", attacker, names)
    else:
        who = 0 if target is None else int(np.argmax(teams != teams[target]))
    target = int(np.argmax(teams != teams[who])) if target is None else target
    if teams[who] == teams[target]:
        raise RedashError(f"{names[who]} and {names[target]} are on one team; name two foes")
    wanted = members(scenario, attacks or ["attacks"])
    if strays := [name for name in wanted if name not in scenario.tables.groups["attacks"]]:
        raise RedashError(f"{strays[0]} is not an attack")
    exchanges = Stage(scenario, who, target, wanted, check_seed(seed)).exchanges()
    if not exchanges:
        which = "none of those attacks" if attacks else "no attack"
        raise RedashError(f"{names[who]} can make {which} on {names[target]} while both are fresh")
    return Odds(names[who], names[target], exchanges)


class Path(NamedTuple):
    """The choices that matter, of those made so far."""

    attack: int = NONE
    defence: int = NONE
    kind: int = NONE  # of the decision at which the attack was chosen


class Stage:
    """Follows each attack and each defence through the rules, until dice are rolled."""

    def __init__(
        self, scenario: Scenario, attacker: int, defender: int, attacks: list[str], seed: int
    ) -> None:
        self.scenario, self.attacker, self.defender = scenario, attacker, defender
        names, ruleset = scenario.action_names, scenario.ruleset
        self.enumerator = Enumerator(scenario, list(ruleset.marks.values()))
        self.wanted = np.isin(names, attacks)
        self.defences = np.isin(names, scenario.tables.groups.get("defences", []))
        blocks, seen = arrange(scenario.tables.teams)
        self.aims = np.isin(names, blocks[seen[attacker].index(defender)])

        batch = Batch(scenario, 1, recorder=Recorder())  # so that only one kernel is needed
        batch.seed(seed)
        batch.start()
        assert ruleset.square_up is not None
        ruleset.square_up(batch.scene(0), attacker, defender)
        self.life, self.most_life = ruleset.depict(batch.scene(0)).figures[defender].life
        self.start = positions_of(batch)

    def exchanges(self) -> list[Exchange]:
        first = self.enumerator.outcomes(self.start, np.array([0]), np.array([CARRY_ON]))
        positions, paths, found = first.positions.copy(), [Path()], {}
        for _ in range(MAX_STAGES):
            steps = list(self.steps(positions, paths))
            if not steps:
                break
            rows, actions, paths = (list(each) for each in zip(*steps, strict=True))
            try:
                outcomes = self.enumerator.outcomes(positions, np.array(rows), np.array(actions))
            except TooManyDiceError as error:
                attack = self.scenario.action_names[paths[error.choice].attack]
                problem = f"{attack} rolls too many dice to count; name the other attacks"
                raise TooLargeError(problem) from None
            table, slots = outcomes.table, slots_of(outcomes.positions)
            kinds = np.array([path.kind for path in paths])[table["choice"]]
            done = (table["dice"] > 0) | (slots["decider"] == NONE) | (slots["kind"] == kinds)
            lost = self.life_lost(outcomes.positions)
            for choice in np.unique(table["choice"][done]):
                if paths[choice].attack != NONE:
                    found[paths[choice]] = self.tally(paths[choice], outcomes, lost, choice)
            positions = outcomes.positions[~done]
            paths = [paths[choice] for choice in table["choice"][~done]]
        return [found[path] for path in sorted(found)]

    def steps(self, positions: Positions, paths: list[Path]) -> Iterator[tuple[int, int, Path]]:
        """The choices to follow from each position. Any other decision takes its default."""
        rows, actions = choices_of(positions)
        for row, (path, slot) in enumerate(zip(paths, slots_of(positions), strict=True)):
            legal = actions[rows == row]
            if slot.decider == self.attacker and self.aims[legal].any():
                yield row, legal[self.aims[legal]][0], path
            elif slot.decider == self.attacker and path.attack == NONE:
                for attack in legal[self.wanted[legal]]:
                    yield row, attack, path._replace(attack=attack, kind=slot.kind)
            elif slot.decider == self.defender and self.defences[legal].any():
                for defence in legal[self.defences[legal]]:
                    yield row, defence, path._replace(defence=defence)
            else:
                yield row, legal[-1], path

    def life_lost(self, positions: Positions) -> np.ndarray:
        scenario, ruleset = self.scenario, self.scenario.ruleset
        state, fighters, _ = (part.shape[1] for part in words_of(self.enumerator.batch))
        records = positions[:, state : state + fighters].copy().view(dtype_of(ruleset.fighter))
        life = ruleset.census(records, scenario.sheets, slots_of(positions)["line_up"])[0]
        shares = life[:, self.defender]
        return self.life - np.rint(shares * self.most_life).astype(np.int64)

    def tally(self, path: Path, outcomes: Outcomes, lost: np.ndarray, choice: int) -> Exchange:
        names, own = self.scenario.action_names, outcomes.table["choice"] == choice
        chance, marks, lost = outcomes.table["chance"][own], outcomes.table["marks"][own], lost[own]
        happened = {"hit": lost > 0}
        happened |= {name: marks >> n & 1 for n, name in enumerate(self.scenario.ruleset.marks)}
        return Exchange(
            names[path.attack],
            None if path.defence == NONE else names[path.defence],
            {name: tidy(chance @ flags) for name, flags in happened.items()},
            {int(amount): tidy(chance @ (lost == amount)) for amount in np.unique(lost)},
            tidy(chance @ lost),
        )
