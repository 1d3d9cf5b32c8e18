"""What a recorded fight logs. The comment on each kind says what its amount is."""

from enum import IntEnum

from redash_env.rulesets.eprp.actions import Heading
from redash_env.rulesets.eprp.house_rules import Band, Gait
from redash_env.rulesets.eprp.state import Out


class Event(IntEnum):
    INITIATIVE = 0  # the total
    REROLL = 1  # the new total
    DOUBLE_ONES = 2
    JOINS = 3  # the round
    TURN = 4  # the round
    SKILL = 5  # an action that is aimed at nobody
    TARGET = 6
    ACTION = 7
    MOVED = 8  # feet
    ROLL = 9  # the total
    BAND = 10  # what must be met
    DEFENCE = 11  # the total
    FAILED = 12
    DAMAGE = 13  # life points lost
    LIFE_LEFT = 14
    PERSUADED = 15  # wins still needed
    DODGING = 16  # the bonus
    RUNE_BEGUN = 17  # turns in which to finish it
    RUNE_LOST = 18
    OUT = 19
    DISTANCE = 20  # feet from the target, after a move
    COUNT = 21  # left
    GALLOPING = 22
    END = 23  # the round


SUBJECTS: dict[int, type[IntEnum] | str] = {
    Event.MOVED: Heading,
    Event.TURN: Gait,
    Event.SKILL: "action",
    Event.RUNE_BEGUN: "action",
    Event.RUNE_LOST: "action",
    Event.ACTION: "action",
    Event.BAND: Band,
    Event.OUT: Out,
    Event.END: "team",
}
