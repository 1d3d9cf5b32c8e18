"""Every number of the rules that is not on a sheet or in the action table."""

from enum import IntEnum

import numpy as np

from redash_env.engine.blocks import Blocks
from redash_env.engine.records import Record, flag, number, one_of, raw, row_of
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.rulesets.red_ash.actions import Action

MOST_ROUNDS = 10_000
MOST_FATIGUE = 4
MAX_COVER = 32


class KnockDown(IntEnum):
    PAGE = 0
    OPPOSED_STRENGTH = 1


class HouseRules(Record):
    max_rounds: int = number("A fight is a draw after this round", 100, low=1, high=MOST_ROUNDS)
    allow_submit: bool = flag("A fighter may give up on its turn", True)
    allow_flee: bool = flag("A fighter may leave the field", True)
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
    prone_ranged_bonus: int = number("Onto defence against a shot while prone", 4)
    cover_bonus: int = number("Onto defence against a shot while in cover", 4)
    lunge_penalty: list[int] = row_of(
        [15, 30], number("Percent off defence after one Lunge, and after two", high=100)
    )
    grip_slows: list[int] = row_of(
        [90, 50], number("Percent off movement when held by a leg, and by the head", high=100)
    )
    regrip_bonus: int = number("Onto a Grapple that changes the hold", 5)
    pin_bonus: int = number("Onto the roll that maintains a pin", 20)
    maw_bonus: int = number("Onto Swallow, for a gaping maw", 30)
    acid_damage: int = number("To a swallowed fighter on each of its turns", 10)
    cut_out_bleeding: int = number(
        "To a swallower on each of its turns, once a victim cuts free", 4
    )
    swarm_bonus: int = number("Onto a swarm's group defence, for each member", 3)
    overrun_slowing: int = number("Off an Overrun's score for each foe pushed aside", 3)
    death_rounds: int = number("Rounds that the dying last, as a percent of Health", 100, low=1)


class Rules(Blocks, HouseRules):
    """The house rules, with the tables that every fighter shares."""

    actions: list[Action] = raw(Action, MAX_ACTIONS)
    brace: int = raw(np.int64)  # the defence of last resort
    barred: list[int] = raw(np.int64, 80)  # the set of actions that each `Bar` rules out
    weariness: list[int] = raw(np.int32, 1 + MOST_FATIGUE)  # `fatigue_penalty`, from 0 counters
    result_damage: list[int] = raw(np.int32, 4)  # percent, for each `Result`
    reserve: int = raw(np.int64)  # the row that prices each use of banked movement
    first_destination: int = raw(np.int64)  # in the action space, which has the table's rows first
    names_allies: bool = raw(np.int32)  # some action is done with an ally
    bounds: list[int] = raw(np.int32, 3)  # of the field; all 0 if there are no positions
    cover_count: int = raw(np.int32)
    cover: list[list[int]] = raw(np.int32, MAX_COVER, 2)
