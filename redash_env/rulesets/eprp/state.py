"""What changes during a fight."""

from enum import IntEnum

import numpy as np

from redash_env.engine import scene
from redash_env.engine.records import (
    MOST,
    MOST_DERIVED,
    Record,
    derived,
    flag,
    name_of,
    number,
    one_of,
    raw,
    row_of,
)
from redash_env.rulesets.eprp.actions import MAX_FEET
from redash_env.rulesets.eprp.house_rules import Gait, Rules
from redash_env.rulesets.eprp.sheet import SLOTS, Sheet

FAR = 20 * MAX_FEET  # beyond any field and any range


class Decision(IntEnum):
    TURN = 0
    TARGET = 1


class Out(IntEnum):
    NO = 0
    FALLEN = 1
    FLED = 2
    CALMED = 3
    NOT_YET_HERE = 4


class Condition(Record):
    life_points: int = number("Life points left", scale=100)
    x: int = number("Feet from the field's west edge", high=MAX_FEET, scale=60, centre=60)
    y: int = number("Feet from its south edge", high=MAX_FEET, scale=60, centre=60)
    to_edge: int = derived(number("Feet from the nearest edge", high=MAX_FEET, scale=30))
    place: int = number("Its place in the order, from 1", high=scene.MAX_FIGHTERS, scale=4)
    double_ones: bool = flag("Is missing round 1")
    gait: int = one_of(Gait, "Its gait in its next or current turn")
    dodge_bonus: int = number("Added to ranged defence until its next turn", high=2 * MOST, scale=5)
    rune_turns: int = number("Turn ends until its rune is lost", high=MOST + 1, scale=4)
    persuaded: int = number("Wins in talk against it since it was last hurt", scale=6)
    uses_left: list[int] = row_of(
        [0] * SLOTS, number("Of each action that is Instant or limited, in order", scale=2)
    )
    out: int = one_of(Out, "Why it is out of the fight")


class Fighter(Condition):
    rune: int = name_of("action", "The rune that it has begun")
    used_up: int = raw(np.int64)  # the set of actions with no uses left


class Turn(Record):
    round: int = number("The round", scale=20)
    count: int = number("Count left in the turn", scale=10)
    acted: bool = flag("The mover has paid for an action, so the next must be affordable")
    feet: int = number("Feet moved in the turn", high=MOST_DERIVED, scale=30)
    move_count: int = derived(number("Count that those feet cost", high=MOST_DERIVED, scale=5))
    moved_last: bool = flag("The turn's last action was a move")


class State(Turn):
    mover: int = name_of("fighter", "Whose turn it is; null once the fight is over")
    target: int = name_of("fighter", "Whom it has named; itself if there is nobody to name")
    apart: int = raw(np.int32)  # feet between those two, kept because square roots are slow
    instants_used: int = number(
        "The Instants used in the turn: add 1, 2, 4 or 8 for each place in `uses_left`",
        high=(1 << SLOTS) - 1,
    )
    spent: int = raw(np.int64)  # the same, as a set of actions


Fight = scene.Scene[State, Fighter, Sheet, Rules]
Combatant = scene.Combatant[Fighter, Sheet]
