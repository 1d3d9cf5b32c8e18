"""EPRP fights with listed dice. A die too many or too few fails the test.

Ann is at (30, 60) and about to move, and her foe Bob is 5 feet east. Unless a test says
otherwise, each has 100 life points, Speed 10, and 0 for all else.
"""

import json
from functools import cache

from duel import Played
from redash_env import Fight, load_scenario

BOW = {"ranged_damage": 18, "ranges": [10, 20, 40]}
ANN_FIRST = [12, 12, 6, 6, 5, 5, 4, 4]


@cache
def loaded(text):
    return load_scenario(json.loads(text))


def scenario(ann=None, bob=None, apart=5, others=None, **sections):
    fighters = {
        "Ann": {"life_points": 100, "at": [30, 60], **(ann or {})},
        "Bob": {"life_points": 100, "at": [30 + apart, 60], **(bob or {})},
        **(others or {}),
    }
    return loaded(json.dumps({"ruleset": "eprp", "fighters": fighters, **sections}))


def start(*choices, dice=(), **setting):
    made = scenario(**setting)
    rolling = sum(entry.joins == 1 for entry in made.tables.entries[0])
    return Played(Fight(made, dice=[*ANN_FIRST[: 2 * rolling], *dice]), choices)


def count(played):
    return played.fight.features()["count"]


def legal(played):
    return set(played.fight.legal_actions())


def place(played, name="Ann"):
    fighter = played.fight.fighters[name]
    return fighter.x, fighter.y


def life(played, name="Bob"):
    return played.fight.fighters[name].life_points


def order(fight):
    return sorted(fight.fighters, key=lambda name: fight.fighters[name].place)
