"""`search`: tries each choice by playing the fight out many times, in the compiled core."""

from math import ceil, log2, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch, Rows, bytes_of, copy_rows
from redash_env.engine.scene import TEAMS
from redash_env.errors import RedashError
from redash_env.policies.base import Outlook, Planner, Policy
from redash_env.scenario import Scenario

NAME, GUIDE = "search", "tactician"
DEFAULT_BUDGET, MAX_BUDGET = 7_000, 10_000_000
AT_ONCE = 512  # rollouts, which keeps their records in the processor's cache
# A rollout scores 1, 0 or -1, plus this much of the lead in life left. That tells choices apart
# with fewer rollouts, and still does when all of them win or all lose.
LIFE_WEIGHT = 1.0
DOUBT = 1.0  # standard errors by which a choice must beat the guide's


def budget_in(name: str) -> int | None:
    """The rollouts that "search" or "search:500" asks for; None for any other name."""
    word, colon, number = (part.strip() for part in name.partition(":"))
    if word.lower() != NAME:
        return None
    if not colon:
        return DEFAULT_BUDGET
    digits = number.replace(",", "").replace("_", "")
    if not (digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= MAX_BUDGET):
        problem = f"a budget is 1 to {MAX_BUDGET:,} rollouts, as in {NAME}:500, not {number!r}"
        raise RedashError(problem)
    return int(digits)


class Search(Planner):
    """A rollout makes one choice, and then the `guide` plays both sides to the end.

    The budget is spent in rounds, each of which drops the worse half of the choices. The last one
    left is played if it clearly did better than the guide's own choice.
    """

    def __init__(self, name: str, scenario: Scenario, guide: Policy, budget: int) -> None:
        super().__init__(name, scenario)
        self.guide, self.budget = guide, budget
        sensible = scenario.tables.groups["any"]  # it never gives up
        self.sensible = np.array([action in sensible for action in scenario.action_names])

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Search(self.name, scenario, self.guide.for_scenario(scenario), self.budget)

    def plan(self, outlook: Outlook) -> NDArray[Any]:
        chances = np.zeros(outlook.masks.shape)
        trials = Batch(self.scenario, min(AT_ONCE, self.budget), (self.guide, self.guide))
        for row in range(len(chances)):
            chances[row, self.decide(Rollouts(self.guide, trials, outlook, row))] = 1
        return chances

    def decide(self, rollouts: "Rollouts") -> int:
        usual = rollouts.usual_choice()
        rivals = np.flatnonzero(rollouts.mask & self.sensible)
        rivals = rollouts.random.permutation(rivals[rivals != usual])
        if not len(rivals):
            return usual
        rounds, left = ceil(log2(len(rivals))) + 1, self.budget
        # For each rival: how much better than the usual choice it did, on each set of dice.
        leads = np.zeros((len(rivals), 0))
        for rounds_left in range(rounds, 0, -1):
            if each := left // rounds_left // (len(rivals) + 1):
                scores = rollouts.play(np.append(usual, rivals), each)
                leads, left = np.hstack([leads, scores[1:] - scores[0]]), left - scores.size
            better = np.argsort(-leads.sum(axis=1), kind="stable")[: ceil(len(rivals) / 2)]
            rivals, leads = rivals[better], leads[better]
        clear = leads.size > 1 and leads.mean() > DOUBT * leads.std(ddof=1) / sqrt(leads.size)
        return int(rivals[0]) if clear else usual


class Rollouts:
    """Plays on from one row of an outlook, with dice of its own."""

    def __init__(self, guide: Policy, trials: Batch, outlook: Outlook, row: int) -> None:
        self.guide, self.trials, self.mask = guide, trials, outlook.masks[row]
        self.team, self.random = outlook.teams[row], np.random.default_rng(outlook.seeds[row])
        # The positions that it might be in, and how likely it takes each to be.
        self.worlds, self.beliefs = Batch(trials.scenario, 1), np.ones(1)
        copy_rows(self.worlds.states, outlook.states, np.array([row]))
        copy_rows(self.worlds.fighters, outlook.fighters, np.array([row]))
        self.worlds.slots["line_up"] = outlook.line_ups[row]
        self.worlds.refresh()  # which also plays a secret choice that was the only one legal
        if self.worlds.team[0] != self.team:
            self.guess_secret()

    def guess_secret(self) -> None:
        """Try each of the foe's choices, and keep those that would have been secret. It may have
        chosen as the guide would, or at random."""
        past = self.worlds
        actions = np.flatnonzero(past.masks[0])
        self.worlds, undone = (Batch(past.scenario, len(actions)) for _ in range(2))
        copy_fights(self.worlds, past, np.zeros_like(actions))
        self.worlds.advance(self.worlds.rows, actions)
        copy_fights(undone, self.worlds, undone.rows)
        secret = undone.rewind() & (self.worlds.masks == self.mask).all(axis=1)
        for name in "states", "fighters":
            secret &= (bytes_of(getattr(undone, name)) == bytes_of(getattr(past, name))).all(axis=1)
        beliefs = (past.weigh(self.guide, past.rows)[0, actions] + 1 / secret.sum()) * secret
        self.beliefs = beliefs / beliefs.sum()

    def usual_choice(self) -> int:
        chances = self.worlds.weigh(self.guide, np.array([self.beliefs.argmax()]))[0]
        return int(self.random.choice(len(chances), p=chances))

    def play(self, actions: Rows, times: int) -> NDArray[np.float64]:
        """For each action, its scores. The nth rollout of each has the same dice."""
        trials, scores = self.trials, np.empty(len(actions) * times)
        worlds = self.random.choice(len(self.beliefs), times, p=self.beliefs)
        streams = self.random.integers(2**64, size=(times, 1 + TEAMS), dtype=np.uint64)
        teams = trials.scenario.teams
        shares = np.where(teams == self.team, 1, -1) / np.bincount(teams)[teams]
        for first in range(0, len(scores), len(trials.rows)):
            rows = trials.rows[: len(scores) - first]
            choices, sets = np.divmod(first + rows, times)
            copy_fights(trials, self.worlds, worlds[sets])
            trials.slots["dice"]["position"][rows] = streams[sets, 0]
            trials.slots["picks"]["position"][rows] = streams[sets, 1:]
            trials.advance(rows, actions[choices])
            lead = (trials.census()[0][rows] * shares).sum(axis=1)
            scores[first + rows] = trials.payoff[rows] * (1 - 2 * self.team) + LIFE_WEIGHT * lead
        return scores.reshape(-1, times)


def copy_fights(target: Batch, source: Batch, rows: Rows) -> None:
    for name in "states", "fighters", "slots":
        copy_rows(getattr(target, name), getattr(source, name), rows)
