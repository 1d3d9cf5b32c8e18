"""What the rules report as they go. `narration.py` makes words of it."""

from enum import IntEnum

from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.actor_reactor.actions import Destination
from redash_env.rulesets.actor_reactor.state import Fight, Party


class Event(IntEnum):
    ORDER = 0  # amount: the roll for a place in the party
    TURN = 1  # what: the fighter's party; amount: the round
    REACTION = 2  # a delayed turn; likewise
    DELAY = 3  # what: the new party
    TARGET = 4  # this fighter is the object of the events that follow
    ACTION = 5
    ANSWER = 6
    TERM = 7  # of the next total
    PASSED = 8  # amount: the total
    FAILED = 9
    ATTACK = 10  # amount: the total
    DEFENCE = 11
    RESULT = 12
    DAMAGE = 13
    HEALED = 14
    LIFE = 15  # amount: life points left
    STATUS = 16
    MOVED = 17  # amount: metres
    END = 18  # what: the team that won, if one did; amount: the round


class Check(IntEnum):
    SECOND_ACTION = 0
    EVADE = 1
    WALK = 2
    SPRINT = 3
    DEFEND = 4
    BLOCK = 5
    NOTICE = 6
    MAGIC = 7
    TARGETING = 8
    DISARM = 9
    OPEN_COVER = 10
    CHARGE = 11


class Term(IntEnum):
    ROLLED = 0
    STRENGTH = 1
    AGILITY = 2
    PERSISTENCE = 3
    SUBTLETY = 4
    WISDOM = 5
    MAGIC = 6
    REACTION_SPEED = 7
    THROWING = 8
    ACCURACY = 9
    ACTION = 10
    BLOCKED = 11
    SNEAKING = 12
    SPRINTING = 13
    TARGETING = 14
    EVASION = 15
    REACTING = 16
    ANSWERING = 17
    SECOND_ACTION = 18
    DIE_SIZE = 19
    DOUBLED = 20
    HALVED = 21


class Result(IntEnum):
    MISS = 0
    HALF = 1
    FULL = 2


class Status(IntEnum):
    DISARMED = 0
    OPENED = 1
    FLOORED = 2
    LOST_TURN = 3
    OUT_OF_RANGE = 4
    OUT = 5
    AIMING = 6
    LEAPT = 7
    POINTS = 8
    CHAIN_BROKEN = 9


SUBJECTS: dict[int, type[IntEnum] | str] = {
    Event.ORDER: Party,
    Event.TURN: Party,
    Event.REACTION: Party,
    Event.DELAY: Party,
    Event.ACTION: "action",
    Event.ANSWER: "action",
    Event.TERM: Term,
    Event.PASSED: Check,
    Event.FAILED: Check,
    Event.RESULT: Result,
    Event.STATUS: Status,
    Event.MOVED: Destination,
    Event.END: "team",
}


@rule
def report_status(fight: Fight, who: int, status: Status, amount: int) -> None:
    note(fight, Event.STATUS, who, status, amount)
