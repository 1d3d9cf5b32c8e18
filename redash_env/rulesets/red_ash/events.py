"""What the rules report as they go. `narration.py` makes words of it."""

from enum import IntEnum

from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Destination, Response
from redash_env.rulesets.red_ash.sheet import Ability, DamageType, Item
from redash_env.rulesets.red_ash.state import Bonus, Fight, Out


class Event(IntEnum):
    INITIATIVE = 0
    ROLL_OFF = 1  # won by this fighter
    TURN = 2  # amount: the tick
    NEXT_TURN = 3  # amount: the tick
    ACTION = 4
    BONUS = 5  # earned
    DEFENCE = 6  # amount: a `Reading`
    RESPONSE = 7
    ABILITY = 8  # a term of the next total
    TERM = 9  # likewise
    SCORE = 10
    SAVE = 11
    PAP = 12  # spent
    MAP = 13  # spent
    FATIGUE = 14  # amount: counters
    RESET = 15  # amount: PAP
    RESULT = 16  # amount: the margin
    BASE_DAMAGE = 17
    PERCENT = 18
    REDUCTION = 19
    SPARED = 20
    ITEM_DAMAGE = 21
    DESTROYED = 22
    VULNERABLE = 23  # amount: extra damage
    DAMAGE = 24  # amount: life points lost
    LIFE = 25  # amount: life points left
    STATUS = 26
    OUT = 27
    END = 28  # what: the team that won, if one did; amount: the round
    TARGET = 29  # this fighter is named by the next action; amount: 1 if it is the one acted on
    MOVED = 30  # amount: millimetres
    HARM = 31  # damage that is not a hit
    JOINS = 32


class Term(IntEnum):
    ROLLED = 0
    SKILL = 1
    ACTION = 2
    VERSUS = 3
    GEAR = 4
    ARMOUR = 5
    BLUFF = 6
    TOKEN = 7
    FATIGUE = 8
    PRONE = 9
    EXPOSED = 10
    UNBALANCED = 11
    DAZED = 12
    STUNNED = 13
    CRIPPLED = 14
    BASHED = 15
    COVER = 16
    DIVE = 17
    LUNGE = 18
    EGO = 19
    RUN_UP = 20
    MAW = 21
    GRIP = 22
    SWARM = 23
    MOMENTUM = 24


class Reading(IntEnum):
    SAW_ATTACK = 0
    SHOWN_FIRST = 1
    BLIND = 2
    FELL_BACK = 3  # the chosen defence was no longer possible


class Result(IntEnum):
    MISS = 0
    TIE = 1
    HIT = 2
    CRITICAL = 3


class Status(IntEnum):
    PRONE = 0
    EXPOSED = 1
    UNBALANCED = 2
    DAZED = 3
    STUNNED = 4
    CRIPPLED = 5
    BASHED = 6
    DISARMED = 7
    ARMOUR_CUT = 8
    STANDING = 9
    REARMED = 10
    TOKEN = 11
    RESISTED = 12
    PUSHED = 13
    HELD = 14
    FREED = 15
    PINNED = 16
    CHOKED = 17
    SHIELD_DROPPED = 18
    SWALLOWED = 19
    CUT_FREE = 20
    SWARMING = 21
    FLAILING = 22
    UNHORSED = 23
    OVERREACHED = 24
    RESERVE = 25
    SIDESTEPPED = 26
    STOPPED = 27
    STABLE = 28
    SUFFOCATING = 29
    WAITING = 30
    DRAWN = 31
    TOOK_COVER = 32
    IMPALED = 33
    WHEELING = 34
    DYING = 35
    SHOOTING = 36


class Harm(IntEnum):
    FALL = 0
    ACID = 1
    BLEEDING = 2
    SWARM = 3
    POWER = 4


SUBJECTS: dict[int, type[IntEnum] | str] = {
    Event.ACTION: "action",
    Event.BONUS: Bonus,
    Event.DEFENCE: "action",
    Event.RESPONSE: Response,
    Event.ABILITY: Ability,
    Event.TERM: Term,
    Event.RESULT: Result,
    Event.BASE_DAMAGE: DamageType,
    Event.PERCENT: Result,
    Event.ITEM_DAMAGE: Item,
    Event.DESTROYED: Item,
    Event.STATUS: Status,
    Event.OUT: Out,
    Event.MOVED: Destination,
    Event.HARM: Harm,
    Event.END: "team",
}


@rule
def report(fight: Fight, event: Event, who: int, amount: int) -> int:
    note(fight, event, who, 0, amount)
    return amount


@rule
def report_status(fight: Fight, who: int, status: Status, amount: int) -> None:
    note(fight, Event.STATUS, who, status, amount)
