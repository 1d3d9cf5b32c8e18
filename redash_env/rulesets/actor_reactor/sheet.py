"""A fighter's sheet: what a scenario says of it, and what follows from that."""

from enum import IntEnum

import numpy as np

from redash_env.blueprint import BaseSheet
from redash_env.engine.records import MOST, Record, derived, flag, number, one_of, raw
from redash_env.errors import require
from redash_env.rulesets.actor_reactor import actions
from redash_env.rulesets.actor_reactor.house_rules import MOST_POINTS, Rules, die, modifier

MOST_LEVEL = 1000


class Profession(IntEnum):
    NONE = 0
    RAGE = 1
    ARCHER = 2
    TRUE_MARKSMAN = 3


# Each profession's special moves, and the actions that keep its chain going.
PROFESSIONS: dict[int, tuple[int, int]] = {
    Profession.NONE: (0, 0),
    Profession.RAGE: (actions.RAGE, actions.CLOSE),
    Profession.ARCHER: (actions.ARCHER, actions.MOVES),
    Profession.TRUE_MARKSMAN: (actions.MARKSMAN, actions.RANGED),
}


class Stats(Record):
    strength: int = modifier("For Disarm, Defend and Charge", scale=3)
    agility: int = modifier("For moving, Open Cover, spells and both skills", scale=3)
    persistence: int = modifier("Against Disarm, Open Cover and Defend; for Block", scale=3)
    subtlety: int = modifier("For the order, sneaking and sprinting", scale=3)
    wisdom: int = modifier("For Targeting, and to notice a sneak", scale=3)
    magic: int = modifier("To cast a spell", scale=3)
    melee_die: int = die("The damage die of its close attacks", 6)
    bow_die: int = die("The damage die of its Shots; 0 if it has no bow", 0, low=0)
    bow_accuracy: int = modifier("Onto its Shots", scale=3)
    reaction_speed: int = derived(number("RS: Agility, and more by level", low=-MOST, scale=3))
    throwing_accuracy: int = derived(number("Likewise, for a Throw", low=-MOST, scale=3))
    rage: bool = derived(flag("Its profession"))
    archer: bool = derived(flag("Its profession"))
    true_marksman: bool = derived(flag("Its profession"))


class Sheet(Stats, BaseSheet):
    profession: int = one_of(Profession, "Which special moves it has")
    points: int = number("Points from a chain that it has already begun", high=MOST_POINTS)
    reaction_level: int = number("Its level in Reaction Speed", 1, low=1, high=MOST_LEVEL)
    throwing_level: int = number("Its level in Throwing Accuracy", 1, low=1, high=MOST_LEVEL)
    reaction_uses: int = number("Uses of Reaction Speed towards its next level")
    throwing_uses: int = number("Uses of Throwing Accuracy towards its next level")
    throws: int = number("Weapons that it can throw")
    mana: int = number("Points to cast spells with")
    small_items: int = number("Small healing items", 1)
    medium_items: int = number("Medium healing items", 1)
    big_items: int = number("Big healing items", 1)

    able: int = raw(np.int64)  # the allowed actions that its profession and arms leave it
    chaining: int = raw(np.int64)  # the actions that earn it points


def skill(agility: int, level: int) -> int:
    return agility + (level - 1) // 2


def finish(sheet: Sheet, rules: Rules) -> None:
    require(sheet.profession or not sheet.points, "needs a `profession`", "points")
    most = rules.max_points
    require(sheet.points <= most, f"can be at most {most}, which is `max_points`", "points")
    sheet.reaction_speed = skill(sheet.agility, sheet.reaction_level)
    sheet.throwing_accuracy = skill(sheet.agility, sheet.throwing_level)
    sheet.rage, sheet.archer, sheet.true_marksman = (
        sheet.profession == each for each in list(Profession)[1:]
    )
    specials, sheet.chaining = PROFESSIONS[sheet.profession]
    lacking = actions.GROUPS["specials"] & ~specials | actions.SHOTS * (sheet.bow_die == 0)
    sheet.able = sheet.allowed & ~lacking
