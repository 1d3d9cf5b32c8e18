"""What changes during a fight."""

from enum import IntEnum

import numpy as np

from redash_env.engine import scene
from redash_env.engine.records import (
    MOST,
    MOST_DERIVED,
    Record,
    derived,
    each,
    flag,
    name_of,
    number,
    one_of,
    raw,
    row_of,
)
from redash_env.rulesets.red_ash.actions import Destination
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE, MOST_ROUNDS, Rules
from redash_env.rulesets.red_ash.sheet import Item, Sheet

TURNS = 20  # on the wheel, counting down
HALVES = 2
TOKENS = 3
METRE = 1000
FAR = 2000 * METRE  # beyond any field


class Decision(IntEnum):
    TURN = 0
    DEFENCE = 1
    BONUS = 2
    TARGET = 3
    DESTINATION = 4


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
    FLED = 4
    DEAD = 5
    CARRIED_OFF = 6  # inside a foe that fled
    NOT_YET_HERE = 7


class Grip(IntEnum):
    NONE = 0
    LEG = 1
    HEAD = 2
    WEAPON = 3
    SHIELD = 4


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


class Equipped(Condition):
    kit: int = raw(np.uint32)  # the set of items in use, which `refit` keeps up to date


class Posture(Record):
    """More of a fighter's condition, which only extended fights have."""

    z: int = number("Millimetres above the ground", high=FAR, scale=5000)
    shield_dropped: bool = flag("Its shield lies on the ground")
    spare_health: int = number("Health of the weapon that it is not holding", scale=60)
    grip: int = one_of(Grip, "Where it is held")
    pinned: bool = flag("Pinned by a grapple")
    choked: bool = flag("Choked by a grapple")
    mounted: bool = flag("On its mount")
    unaware: bool = flag("Has not yet noticed its foes")
    lunged: int = number("Lunges since its turn began", high=2, scale=2)
    dived: int = number("Metres dived since its turn began", high=FAR, scale=50)
    reserve: int = number("Millimetres of movement banked", high=MOST_DERIVED, scale=5000)
    bleeding: bool = flag("Cut open by a fighter that it had swallowed")
    stable: bool = flag("Unconscious, but no longer dying")
    to_edge: int = derived(number("Centimetres from the field's edge", high=FAR, scale=1000))
    in_cover: bool = derived(flag("In cover"))


class Fighter(Posture, Equipped):
    held_by: int = name_of("fighter", "Who grapples it")
    inside: int = name_of("fighter", "Who has swallowed it")
    swarming: int = name_of("fighter", "Whose space it has entered")
    bit: int = name_of("fighter", "Whom it last bit")
    waiting_for: int = name_of("fighter", "Whose turn it is holding its own for")
    studied: int = name_of("fighter", "Whom its Observe tokens are against")
    x: int = number("Millimetres from the field's west edge", high=FAR)
    y: int = number("Millimetres from its south edge", high=FAR)
    heading: int = number("In flight, degrees anticlockwise from east", high=359)
    dropped_x: int = number("Where what it dropped lies", high=FAR)
    dropped_y: int = number("Likewise", high=FAR)
    swapped: bool = flag("It has drawn its second weapon")
    since: int = number("The round in which it fell, or was swallowed", high=MOST_ROUNDS)
    stung_in: int = number("The last round in which it did a swarm's damage", high=MOST_ROUNDS)
    ego_in: int = number("The last round in which it used Ego", high=MOST_ROUNDS)
    provoked: bool = flag("Owed an opportunity attack on the mover")
    in_path: bool = flag("Still to be met by the mover's Overrun")


class State(Record):
    """The turn in progress, and the exchange within it."""

    mover: int = name_of("fighter", "Whose turn it is; null once the fight is over")
    attacker: int = name_of("fighter", "Who may attack: the mover, or whoever earned a bonus")
    defender: int = name_of("fighter", "The fighter named: who would be attacked")
    attack: int = name_of("action", "The attack chosen, while the defender is still to answer")
    defence: int = name_of("action", "The defence chosen, while the attacker is still to choose")
    provoking: int = name_of("action", "The action that waits for opportunity attacks to end")
    quarry: int = name_of("fighter", "The fighter that it named")
    bonus: int = one_of(Bonus, "How this attack was earned, unless it is part of the turn")
    round: int = number("The round", high=MOST_ROUNDS)
    halves_left: int = number("Halves left in the mover's turn", high=HALVES)
    attacked: bool = flag("The mover has attacked on this turn")
    speed: int = number("The slowest speed it has attacked at", low=-MOST)
    armour_cut: int = number("Armour that the defender has lost to a Feint", high=MOST_DERIVED)
    steering: bool = flag("`attack` holds a move, whose destination is still to be chosen")
    destination: int = one_of(Destination, "Where the provoking move is going")
    goal: list[int] = row_of([0, 0, 0], number("And the point where it ends", low=-FAR, high=FAR))
    charged: int = number("Millimetres run by a charge that has now arrived", high=MOST_DERIVED)
    momentum: int = number("An Overrun's score, once rolled", high=MOST_DERIVED)
    walked: bool = flag("The mover has walked or flown on this turn")
    held: bool = flag("The mover came to this turn by Hold")
    ego: bool = flag("The mover's next mental roll adds its Ego")


Fight = scene.Scene[State, Fighter, Sheet, Rules]
Combatant = scene.Combatant[Fighter, Sheet]
