"""Every number of the rules that is not on a sheet or in the action table."""

from enum import IntEnum

import numpy as np

from redash_env.engine.records import Record, flag, number, one_of, raw, row_of
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.rulesets.red_ash.actions import Action

MOST_ROUNDS = 10_000
MOST_FATIGUE = 4


class KnockDown(IntEnum):
    PAGE = 0
    OPPOSED_STRENGTH = 1


class HouseRules(Record):
    max_rounds: int = number("A fight is a draw after this round", 100, low=1, high=MOST_ROUNDS)
    allow_submit: bool = flag("A fighter may give up on its turn", True)
    knock_down: int = one_of(
        KnockDown, "`opposed_strength` is the playtest's: Strength against Strength, no damage"
    )
    double_rolls_twice: bool = flag("Each swing has its own attack roll")
    percent_after_dr: bool = flag("An action's percent of damage is taken after reduction")
    split_collapse: bool = flag("PAP is tallied against Health and MAP against Identity")
    collapse_at: int = number("The tally that brings collapse; 0 uses Health and Identity")
    critical_at: int = number("The margin of a critical hit", 20, low=1)
    critical_damage: int = number("Percent of damage on a critical hit", 200, high=1000)
    tie_damage: int = number("Percent of damage on a tie", 50, high=1000)
    fatigue_reset: list[int] = row_of(
        [75, 50, 25], number("Percent of both pools after counters 1 to 3", high=100)
    )
    fatigue_penalty: list[int] = row_of([1, 2, 4, 6], number("Off every roll at counters 1 to 4"))
    exposed_penalty: int = number("Off defence while exposed", 2)
    prone_attack_penalty: int = number("Off attacks while prone", 2)
    prone_defence_penalty: int = number("Off defence while prone", 4)
    crippled_penalty: int = number("Off attacks and Agility once crippled", 2)
    unbalanced_penalty: int = number("Off defence while unbalanced", 2)
    dazed_penalty: int = number("Off attacks and defence while dazed", 2)
    stunned_penalty: int = number("Off defence while stunned", 4)
    token_die: int = number("Sides of the die that Observe rolls for a token", 6, low=1, high=100)
    fist_damage: int = number("Bludgeoning damage of a fist", 1)


class Rules(HouseRules):
    """The house rules, with the tables that every fighter shares."""

    actions: list[Action] = raw(Action, MAX_ACTIONS)
    brace: int = raw(np.int64)  # the defence of last resort
    barred: list[int] = raw(np.int64, 32)  # the set of actions that each `Bar` rules out
    weariness: list[int] = raw(np.int32, 1 + MOST_FATIGUE)  # `fatigue_penalty`, from 0 counters
    result_damage: list[int] = raw(np.int32, 4)  # percent, for each `Result`
