"""What each team is paid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch, Rows
from redash_env.engine.records import Model, decimal
from redash_env.engine.ruleset import Fate
from redash_env.engine.scene import TEAMS


def weight(about: str, default: float = 0) -> Any:
    return decimal(about, default, low=-1000, high=1000)


class Rewards(Model):
    win: float = weight("At the end, to the winners", 1)
    loss: float = weight("At the end, to the losers", -1)
    draw: float = weight("At the end of a draw, to both")
    survival: float = weight("At the end, times the share of the team that is not dying or dead")
    fled: float = weight("At the end, times the share of the team that fled")
    captured: float = weight("At the end, times the share that submitted or collapsed")
    damage: float = weight("As it happens: the share of the foes' life lost, less the team's own")


class Paymaster:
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
        return rewards + np.stack([due, -due], axis=1)
