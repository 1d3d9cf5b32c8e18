"""The numbers that a scenario may change under `rules`, and the table that the rules read."""

from enum import IntEnum

import numpy as np

from redash_env.blueprint import BaseRules
from redash_env.engine.records import flag, number, one_of, raw, row_of
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.rulesets.eprp.actions import (
    MAX_COST,
    MAX_FEET,
    STEP,
    Action,
    Effect,
    Heading,
    Until,
)


class Gait(IntEnum):
    NORMAL = 0
    GALLOP = 1
    FULL_THROTTLE = 2


class Band(IntEnum):
    SHORT = 0
    MEDIUM = 1
    LONG = 2
    EXTENDED = 3


class DoubleOnes(IntEnum):
    ANY_ROLL = 0
    REROLL_ONLY = 1


class Rules(BaseRules):
    double_ones: int = one_of(DoubleOnes, "Which initiative rolls miss round 1 on double ones")
    # In a crowd each reroll makes new ties. The limit keeps a fight's start within the log of dice.
    most_rerolls: int = number("Initiative rerolls before a coin settles ties", 400, high=400)
    free_feet: int = number("Movement in each turn that costs nothing", 5, high=MAX_FEET)
    feet_per_count: list[int] = row_of(
        [5, 10, 15], number("What each further Count buys, in each gait", low=STEP, high=MAX_FEET)
    )
    run_count: int = number("Count spent on moving that makes a turn a run", 3, low=1)
    band_targets: list[int] = row_of(
        [12, 18, 24, 36], number("What a shot must meet, in each band")
    )
    extended_range: int = number("Extended range, as a multiple of Long", 2, low=1, high=10)
    ranged_defence: bool = flag("A ranged attack must also beat the defence roll", True)
    rune_window: int = number("Turns after its first in which a rune may be finished", 4, low=1)
    talk_wins: int = number("Wins in talk that make a foe withdraw", 6, low=1)

    # Sets of actions, with a bit for each.
    with_effect: list[int] = raw(np.int64, len(Effect))
    with_heading: list[int] = raw(np.int64, len(Heading))
    approaching: list[int] = raw(np.int64, len(Until))
    hostile: int = raw(np.int64)  # only a foe may be named for these
    aimed: int = raw(np.int64)  # somebody must be named for these
    too_dear: list[int] = raw(np.int64, MAX_COST + 1)  # for each amount of Count left
    too_far: list[int] = raw(np.int64, MAX_FEET)  # spells and talk, at each distance

    actions: list[Action] = raw(Action, MAX_ACTIONS)
