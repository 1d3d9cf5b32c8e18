"""What changes during a fight."""

from enum import IntEnum

import numpy as np

from redash_env.engine import scene
from redash_env.engine.records import (
    MOST,
    MOST_DERIVED,
    Record,
    each,
    flag,
    name_of,
    number,
    one_of,
    raw,
    row_of,
)
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE, MOST_ROUNDS, Rules
from redash_env.rulesets.red_ash.sheet import Item, Sheet

TURNS = 20  # on the wheel, counting down
HALVES = 2
TOKENS = 3


class Decision(IntEnum):
    TURN = 0
    DEFENCE = 1
    BONUS = 2


class Bonus(IntEnum):
    """How an attack outside the turn's own two halves was earned."""

    NONE = 0
    COUNTER = 1
    OPPORTUNITY = 2
    EXTRA = 3  # after a strong Trip
    FOLLOW_UP = 4  # after a Feint


class Out(IntEnum):
    NO = 0
    UNCONSCIOUS = 1
    COLLAPSED = 2
    SUBMITTED = 3


class Condition(Record):
    life_points: int = number("Life points left", low=-MOST_DERIVED, high=MOST_DERIVED, scale=100)
    pap: int = number("Physical action points left", high=MOST_DERIVED, scale=32)
    map: int = number("Mental action points left", high=MOST_DERIVED, scale=32)
    fatigue: int = number("Fatigue counters", high=MOST_FATIGUE, scale=2)
    pap_tally: int = number("PAP spent since the last counter", high=MOST_DERIVED, scale=50)
    map_tally: int = number("MAP spent since the last counter", high=MOST_DERIVED, scale=50)
    next_round: int = number(
        "The round of its next or current turn", high=2 * MOST_ROUNDS, scale=20
    )
    next_turn: int = number("That turn's number on the wheel", high=TURNS, scale=TURNS)
    item_health: list[int] = each(Item, number("Health left; 0 if destroyed or absent", scale=60))
    tokens: list[int] = row_of([0] * TOKENS, number("Observe tokens, best first", scale=6))
    disarmed: bool = flag("Its weapon lies on the ground")
    prone: bool = flag("On the ground")
    exposed: bool = flag("Open after a double attack, until its next turn")
    unbalanced: bool = flag("Off balance after a bad Evade, until its next turn")
    stunned: bool = flag("Stunned until its next turn")
    dazed: int = number(
        "2 until its next turn starts, then 1 until that turn ends", high=2, scale=2
    )
    crippled: bool = flag("Crippled for the rest of the fight")
    bashed: int = number("Defence lost to a Bash, until its next turn", high=MOST_DERIVED, scale=5)
    out: int = one_of(Out, "Why it is out of the fight")


class Fighter(Condition):
    kit: int = raw(np.uint32)  # the set of items in use, which `refit` keeps up to date


class State(Record):
    """The turn in progress, and the exchange within it."""

    mover: int = name_of("fighter", "Whose turn it is; null once the fight is over")
    attacker: int = name_of("fighter", "Who may attack: the mover, or whoever earned a bonus")
    defender: int = name_of("fighter", "Who would be attacked")
    attack: int = name_of("action", "The attack chosen, while the defender is still to answer")
    defence: int = name_of("action", "The defence chosen, while the attacker is still to choose")
    provoking: int = name_of("action", "A Stand or Pick Up that waits for bonus attacks to end")
    bonus: int = one_of(Bonus, "How this attack was earned, unless it is part of the turn")
    round: int = number("The round", high=MOST_ROUNDS)
    halves_left: int = number("Halves left in the mover's turn", high=HALVES)
    attacked: bool = flag("The mover has attacked on this turn")
    speed: int = number("The slowest speed it has attacked at", low=-MOST)
    armour_cut: int = number("Armour that the defender has lost to a Feint", high=MOST_DERIVED)


Fight = scene.Scene[State, Fighter, Sheet, Rules]
Combatant = scene.Combatant[Fighter, Sheet]
