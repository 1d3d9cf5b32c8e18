"""What a match cost each side, and how its fights were won."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from redash_env.batch import Batch
from redash_env.engine.records import spellings
from redash_env.engine.ruleset import Fate
from redash_env.engine.scene import TEAMS

DEATHS = [Fate.FALLEN, Fate.DEAD]
ENDINGS = {
    "killed": [*DEATHS, Fate.STABLE],
    "fled": [Fate.FLED],
    "submitted": [Fate.SUBMITTED],
    "collapsed": [Fate.COLLAPSED],
}
# The columns of a tally. Each is a sum over fights; the last two have one for each `Fate`.
FIGHTS, WINS, ANY_DEATH, LIFE = range(4)
OWN = slice(4, 4 + len(Fate))
BEATEN = slice(OWN.stop, OWN.stop + len(Fate))


@dataclass(frozen=True)
class Toll:
    """One team's fights. `policy` is None where both policies' fights are counted together."""

    team: str
    policy: str | None
    fights: int
    wins: int
    deaths: float  # fighters dead or dying at the end of the average fight
    any_death: float  # the share of fights with at least one
    life_left: float  # the average fighter's share of its life points
    won_by: dict[str, float] = field(hash=False)  # each win, split evenly among the beaten fighters
    fates: dict[str, float] = field(hash=False)  # fighters in the average fight

    @classmethod
    def of(cls, tally: NDArray[np.float64], team: str, policy: str | None = None) -> "Toll":
        fates = tally[OWN] / tally[FIGHTS]
        return cls(
            team=team,
            policy=policy,
            fights=round(tally[FIGHTS]),
            wins=round(tally[WINS]),
            deaths=float(fates[DEATHS].sum()),
            any_death=float(tally[ANY_DEATH] / tally[FIGHTS]),
            life_left=float(tally[LIFE] / tally[FIGHTS]),
            won_by={way: float(tally[BEATEN][each].sum()) for way, each in ENDINGS.items()},
            fates=dict(zip(spellings(Fate), fates.tolist(), strict=True)),
        )


def tally(batch: Batch) -> NDArray[np.float64]:
    """Sums over finished fights, for each team that the first player took and each team."""
    life, fates = batch.census()
    seatings, teams = batch.slots["side"].astype(np.int64), batch.scenario.teams
    sums = np.zeros((TEAMS, TEAMS, BEATEN.stop))
    deadly = np.isin(np.arange(len(Fate)), DEATHS)

    def count(rows: NDArray[np.bool_] | slice, met: NDArray[np.int64]) -> NDArray[np.int64]:
        keys = seatings[rows, None] * len(Fate) + met[rows]
        return np.bincount(keys.ravel(), minlength=TEAMS * len(Fate)).reshape(TEAMS, -1)

    for team in range(TEAMS):
        own, foes = fates[:, teams == team], fates[:, teams != team]
        won = batch.payoff == 1 - 2 * team
        columns = None, won, deadly[own].any(axis=1), life[:, teams == team].mean(axis=1)
        for column, weights in zip((FIGHTS, WINS, ANY_DEATH, LIFE), columns, strict=True):
            sums[:, team, column] = np.bincount(seatings, weights, TEAMS)
        sums[:, team, OWN] = count(slice(None), own)
        sums[:, team, BEATEN] = count(won, foes) / foes.shape[1]
    return sums
