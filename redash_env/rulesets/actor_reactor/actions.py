"""The actions, what each costs, and the sets of them that the rules speak of."""

from enum import IntEnum
from typing import NamedTuple


class Action(IntEnum):
    STRIKE = 0
    CHARGE = 1
    DISARM = 2
    OPEN_COVER = 3
    SHOT = 4
    QUICK_SHOT = 5
    THROW = 6
    CAST = 7
    QUICK_CAST = 8
    SLASH = 9
    TRUE_STRIKE = 10
    RAMMING = 11
    STRONGER_STRIKE_2 = 12
    STRONGER_STRIKE_4 = 13
    STRONGER_STRIKE_6 = 14
    STRONGER_STRIKE_8 = 15
    SHOT_AND_RUN = 16
    REPETITION = 17
    MULTI_SHOT = 18
    TARGETING_2 = 19
    TARGETING_4 = 20
    TARGETING_6 = 21
    TARGETING_8 = 22
    DEFEND = 23
    BLOCK = 24
    REARM = 25
    SMALL_ITEM = 26
    MEDIUM_ITEM = 27
    BIG_ITEM = 28
    SNEAK_SHORT = 29
    SNEAK_LONG = 30
    WALK_SHORT = 31
    WALK_LONG = 32
    SPRINT_SHORT = 33
    SPRINT_LONG = 34
    LEAP_2 = 35
    LEAP_4 = 36
    LEAP_6 = 37
    LEAP_8 = 38
    ADRENALIN_BOOST = 39
    EVASION = 40
    DELAY = 41
    PASS = 42


class Destination(IntEnum):
    CLOSE_ON = 0
    KEEP_AT_RANGE = 1
    BACK_AWAY = 2
    CENTRE = 3
    CIRCLE = 4


FIRST_DESTINATION = len(Action)
HALVES = 2  # in a turn
STEP = 2  # points are spent in twos


class Row(NamedTuple):
    cost: str  # the source's A, B or C; or "half", "whole" or "free" where it gives no letter
    about: str


# A name here stands for every action that starts with it, such as `leap_2` to `leap_8`.
TABLE = {
    "strike": Row("B", "d20 against d20 + RS, for the melee die"),
    "charge": Row("B", "On a foe whose cover is open: a Strength check, for the die plus its size"),
    "disarm": Row("A", "A check at Strength less the foe's Persistence"),
    "open_cover": Row("A", "A check at Agility less the foe's Persistence; allows a Charge"),
    "shot": Row("B", "d20 + accuracy against d20 + RS/2, for the bow's die"),
    "quick_shot": Row("A", "A Shot at -3"),
    "throw": Row("B", "d20 + accuracy + Throwing Accuracy against d20 + RS"),
    "cast": Row("B", "A Magic check, then d20 + Agility against d20 + RS"),
    "quick_cast": Row("A", "A Cast for a quarter more mana"),
    "slash": Row("B", "A Strike at each of up to three foes in reach"),
    "true_strike": Row("B", "A Strike for double damage"),
    "ramming": Row("B", "A Strike at +2 that does no damage; any win costs the foe its next turn"),
    "stronger_strike": Row("B", "A Strike at +p/2, with the best of 1 + p/4 d20s"),
    "shot_and_run": Row("B", "A Shot, after which a short move is free"),
    "repetition": Row("B", "Two Shots"),
    "multi_shot": Row("B", "Two Shots at each of two foes"),
    "targeting": Row("half", "Up to +p/2 on one roll at the foe; a Wisdom check for each after +1"),
    "defend": Row("A", "Guard an ally: a check at Strength less Persistence cancels one attack"),
    "block": Row("B", "Strikes are at -2; a check at Persistence less Strength stops a trick"),
    "rearm": Row("half", "Take up the weapons again after a Disarm"),
    "small_item": Row("A", "Heal"),
    "medium_item": Row("B", "Heal more"),
    "big_item": Row("C", "Heal most; only in a reaction action"),
    "sneak_short": Row("half", "5 m; the next attack is at +(1 + Subtlety), unless it is noticed"),
    "sneak_long": Row("whole", "10 m; likewise, at +(1 + Subtlety/2)"),
    "walk_short": Row("half", "10 m; an Agility check then gives a half back, or ends the turn"),
    "walk_long": Row("whole", "20 m; likewise"),
    "sprint_short": Row("half", "20 m on an Agility check; attackers get +(3 - Subtlety/2)"),
    "sprint_long": Row("whole", "50 m on an Agility check; attackers get +(3 - Subtlety)"),
    "leap": Row("B", "A move of p/2 m upwards, which adds to every distance"),
    "adrenalin_boost": Row("free", "One more half in this turn"),
    "evasion": Row("free", "+1 on this turn's movement checks"),
    "delay": Row("free", "Before acting: go after the foe from now on, the first time at +RS"),
    "pass": Row("free", "End the turn, or accept a reaction action"),
}


def family(action: Action) -> str:
    return action.name.lower().rstrip("_2468")


def spends(action: Action) -> int:
    """The points of a special move that has no set price."""
    if action in (Action.ADRENALIN_BOOST, Action.EVASION):
        return STEP
    return int(action.name[-1]) if action.name[-1].isdigit() else 0


def named(*families: str) -> int:
    """A set of actions, with a bit for each."""
    assert set(families) <= set(TABLE)
    return sum(1 << action for action in Action if family(action) in families)


def costing(*costs: str) -> int:
    return named(*(name for name, row in TABLE.items() if row.cost in costs))


def members(actions: int) -> list[str]:
    return [action.name.lower() for action in Action if actions >> action & 1]


HALF_TURN, WHOLE_TURN, B_ACTIONS = costing("A", "half"), costing("B", "C", "whole"), costing("B")
SECOND_ACTIONS = named("strike", "block", "charge", "shot", "throw")

RAGE = named("slash", "true_strike", "ramming", "stronger_strike")
ARCHER = named("shot_and_run", "leap", "adrenalin_boost", "evasion")
MARKSMAN = named("targeting", "repetition", "multi_shot")

STRIKES, TRICKS = named("strike") | RAGE, named("disarm", "open_cover")
CLOSE = STRIKES | TRICKS | named("charge")
SHOTS = named("shot", "quick_shot", "shot_and_run", "repetition", "multi_shot")
RANGED, SPELLS = SHOTS | named("throw"), named("cast", "quick_cast")
ATTACKS = CLOSE | RANGED | SPELLS
TARGETING, LEAPS = named("targeting"), named("leap")
ITEMS = named("small_item", "medium_item", "big_item")

SHORT_MOVES = named("sneak_short", "walk_short", "sprint_short")
GAITS = SHORT_MOVES | named("sneak_long", "walk_long", "sprint_long")
MOVES = GAITS | LEAPS
ANSWERS = named("defend", "block", "sneak_short", "pass")

GROUPS = {
    "attacks": ATTACKS,
    "close": CLOSE,
    "ranged": RANGED,
    "spells": SPELLS,
    "specials": RAGE | ARCHER | MARKSMAN,
    "items": ITEMS,
    "moves": GAITS,
    "stronger_strike": named("stronger_strike"),
    "targeting": TARGETING,
    "leap": LEAPS,
}
