"""What each team is paid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from redash_env.batch import Batch, Rows
from redash_env.copies import OwnsArrays
from redash_env.documents import Document, mapping, under
from redash_env.engine.records import Model, decimal, index_of, real
from redash_env.engine.ruleset import Fate
from redash_env.engine.scene import TEAMS
from redash_env.policies.base import harmless
from redash_env.scenario import Scenario

MOST = 1000


def weight(about: str, default: float = 0) -> Any:
    return decimal(about, default, low=-MOST, high=MOST)


class Rewards(Model):
    win: float = weight("At the end, to the winners", 1)
    loss: float = weight("At the end, to the losers", -1)
    draw: float = weight("At the end of a draw, to both")
    survival: float = weight("At the end, times the share of the team that is not dying or dead")
    fled: float = weight("At the end, times the share of the team that fled")
    captured: float = weight("At the end, times the share that submitted or collapsed")
    damage: float = weight("As it happens: the share of the foes' life lost, less the team's own")
    choices: dict[str, float] = Field(
        default={}, description="As it happens: for making a choice, by its name or its group's"
    )

    @field_validator("choices", mode="before")
    @classmethod
    def _check_amounts(cls, given: object) -> dict[str, float]:
        amounts = {}
        for name, amount in mapping(given).items():
            with under(name):
                amounts[name] = real(amount, -MOST, MOST)
        return amounts


def pay_by_choice(amounts: dict[str, float], scenario: Scenario) -> NDArray[np.float32]:
    """What each action earns: the sum of its own amount and those of its groups."""
    actions, tables = scenario.action_names, scenario.tables
    names, pay = [*actions, *tables.groups, *tables.dormant], np.zeros(len(actions), np.float32)
    for name, amount in amounts.items():
        with Document("rewards").blame(), under("choices"):
            name = names[index_of(f"{scenario.ruleset.name} action", name, names)]
        pay[np.isin(actions, tables.groups.get(name, [name]))] += amount
    return pay


class Paymaster(OwnsArrays):
    """Works out each step's rewards for both teams.

    Damage is paid as the change in one number that depends only on the position. Its total is
    therefore that number at the end, at most `damage` in size, and no cycle of play can farm it.
    """

    def __init__(self, batch: Batch, rewards: Rewards) -> None:
        self.batch, self.rewards = batch, rewards
        members = batch.scenario.teams[:, None] == np.arange(TEAMS)
        self._shares = (members / members.sum(axis=0)).astype(np.float32)
        self._by_result = np.array([rewards.draw, rewards.win, rewards.loss], np.float32)
        self._by_fate = np.full(len(Fate), rewards.survival, np.float32)
        self._by_fate[[Fate.FALLEN, Fate.DEAD]] = 0
        self._by_fate[Fate.FLED] += rewards.fled
        self._by_fate[[Fate.SUBMITTED, Fate.COLLAPSED]] += rewards.captured
        self._paid = np.zeros(len(batch.rows), np.float32)  # so far, to the first team, for damage
        self._by_choice = pay_by_choice(rewards.choices, batch.scenario)
        self._for_choices = np.zeros((len(batch.rows), TEAMS), np.float32)

    def note(self, orders: Rows) -> None:
        """Call before the orders are played. A masked one earns what its replacement does."""
        if self.rewards.choices:
            batch = self.batch
            played = np.where(batch.masks[batch.rows, orders], orders, harmless(batch.masks))
            self._for_choices.fill(0)
            self._for_choices[batch.rows, batch.team] = self._by_choice[played]

    def forget(self, rows: Rows | NDArray[np.bool_]) -> None:
        self._paid[rows] = 0

    def pay(self) -> NDArray[np.float32]:
        batch = self.batch
        life, fates = batch.census()
        results = self._by_result[np.stack([batch.payoff, -batch.payoff], axis=1)]
        rewards = (results + self._by_fate[fates] @ self._shares) * batch.over[:, None]
        # Whoever is out counts as having lost it all, or a losing team would be paid to flee.
        lead = (life * (fates == Fate.STANDING)).astype(np.float32) @ (
            self._shares[:, 0] - self._shares[:, 1]
        )
        due, self._paid = self.rewards.damage * (lead - self._paid), lead
        return rewards + np.stack([due, -due], axis=1) + self._for_choices
