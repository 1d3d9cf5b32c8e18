"""Every number of the rules that is not on a sheet."""

from enum import IntEnum
from typing import Any

import numpy as np
from pydantic import Field

from redash_env.blueprint import MOST_LENGTH, BaseRules
from redash_env.engine.records import Record, flag, number, one_of, raw, row_of
from redash_env.rulesets.actor_reactor.actions import Action

MOST_POINTS = 16
MOST_MODIFIER = 100


class Actors(IntEnum):
    COIN = 0
    FIRST_TEAM = 1
    SECOND_TEAM = 2


def modifier(about: str, default: int = 0, scale: int = 1) -> Any:
    return number(about, default, low=-MOST_MODIFIER, high=MOST_MODIFIER, scale=scale)


def die(about: str, default: int, low: int = 1) -> Any:
    return number(about, default, low=low, high=100, scale=8)


def metres(about: str, default: int = 1) -> Any:
    return number(about, default, low=1, high=MOST_LENGTH)


class PointCosts(Record):
    """The other special moves do more for each 2 points."""

    slash: int = number("Points", 2, high=MOST_POINTS)
    true_strike: int = number("Points", 4, high=MOST_POINTS)
    ramming: int = number("Points", 2, high=MOST_POINTS)
    shot_and_run: int = number("Points", 2, high=MOST_POINTS)
    repetition: int = number("Points", 4, high=MOST_POINTS)
    multi_shot: int = number("Points", 8, high=MOST_POINTS)


class Rules(BaseRules):
    actors: int = one_of(Actors, "Which team started the fight, and so goes first")
    answers: bool = flag("A reaction action may be answered", True)
    check_at: int = modifier("The total that passes a check", 11)
    second_penalty: int = modifier("Off the check for a second action", 3)
    quick_shot_penalty: int = modifier("Off a Quick-Shot", 3)
    block_penalty: int = modifier("Off a Strike at a fighter who blocks", 2)
    ramming_bonus: int = modifier("Onto Ramming", 2)
    moves: list[int] = row_of(
        [5, 10, 10, 20, 20, 50], metres("Metres of a short and a long sneak, walk and sprint")
    )
    sneak_bonus: int = modifier("Onto an attack after a sneak, besides Subtlety", 1)
    sprint_exposure: int = modifier("Onto attacks at a sprinter, less its Subtlety", 3)
    disarmed_die: int = die("The largest melee die of a disarmed fighter", 4)
    open_turns: int = number("The opener's later turns for which cover stays open", 1, high=100)
    reach: int = metres("Metres of a close attack, and of Defend", 2)
    bow_range: int = metres("Metres of a Shot", 30)
    throw_range: int = metres("Metres of a Throw", 10)
    throw_die: int = die("A thrown weapon's damage die", 6)
    throw_accuracy: int = modifier("A thrown weapon's accuracy")
    bolt_range: int = metres("Metres of the spell", 20)
    bolt_mana: int = number("Mana for a Cast", 4, low=1)
    bolt_dice: int = number("How many damage dice the spell rolls", 2, low=1, high=20)
    bolt_die: int = die("Their size", 8)
    item_dice: list[int] = row_of(
        [1, 1, 2], number("How many dice a small, a medium and a big item heal", high=20)
    )
    item_die: list[int] = row_of([4, 8, 8], die("Their sizes", 1))
    uses_per_level: int = number("Rolls with a skill that raise its level", 5, low=1)
    points_per_turn: int = number("Points for a turn that keeps the chain", 1, high=MOST_POINTS)
    max_points: int = number("The most points that a fighter can hold", 8, high=MOST_POINTS)
    point_costs: PointCosts = Field(default=PointCosts(), description="Set prices of special moves")
    points_per_roll: int = number("Points for each extra d20 of a Stronger Strike", 4, low=1)
    multi_shots: int = number("Shots at each foe in a Multi Shot", 2, low=1, high=10)

    prices: list[int] = raw(np.int32, len(Action))  # in points
    affordable: list[int] = raw(np.int64, 1 + MOST_POINTS)  # the actions, for each sum of points
