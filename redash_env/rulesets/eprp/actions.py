"""An action is a row of numbers over one of a few effects."""

from enum import IntEnum

from redash_env.engine.records import MOST, Record, flag, number, one_of

MAX_FEET = 2000  # more than any field's diagonal
MAX_COST = 100
STEP = 5  # feet; every move is a whole number of steps


class Effect(IntEnum):
    MELEE = 0
    RANGED = 1
    SPELL = 2
    RUNE = 3
    TALK = 4
    DODGE = 5
    BURST = 6
    MOVE = 7
    FLEE = 8
    PASS = 9


class Heading(IntEnum):
    """All but the last are taken from the fighter that was named."""

    TOWARDS = 0
    AWAY = 1
    LEFT = 2
    RIGHT = 3
    EDGE = 4


class Until(IntEnum):
    """Where an approach stops: in the mover's reach, or in one of its weapon's bands."""

    REACH = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3


class Action(Record):
    effect: int = one_of(Effect, "What it does")
    skill: bool = flag("Only fighters that list it under `skills` have it")
    cost: int = number(
        "Count; for magic the default is 6, and a rune pays it twice", 5, high=MAX_COST
    )
    instant: bool = flag("Costs no Count, and may be used once a turn")
    uses: int = number("How often it may be used in a fight; 0 for no limit")
    bonus: int = number("Added to the roll; for `dodge`, to the defence", low=-MOST)
    damage: int = number("A spell's or rune's damage, or what an attack adds to its weapon's")
    range: int = number("Feet that magic or talk carries", 30, high=MAX_FEET)
    heading: int = one_of(Heading, "Which way a move goes")
    feet: int = number("The furthest that a move goes; 0 for as far as Count allows", high=MAX_FEET)
    until: int = one_of(Until, "Where a move `towards` stops")


# The columns that each effect reads, besides `effect` itself.
LIMITS = ("skill", "cost", "instant", "uses")
COLUMNS = {
    Effect.MELEE: (*LIMITS, "bonus", "damage"),
    Effect.RANGED: (*LIMITS, "bonus", "damage"),
    Effect.SPELL: (*LIMITS, "bonus", "damage", "range"),
    Effect.RUNE: (*LIMITS, "damage", "range"),
    Effect.TALK: (*LIMITS, "bonus", "range"),
    Effect.DODGE: (*LIMITS, "bonus"),
    Effect.BURST: LIMITS,
    Effect.MOVE: ("skill", "uses", "heading", "feet", "until"),
    Effect.FLEE: LIMITS,
    Effect.PASS: (),
}
ATTACKS = (Effect.MELEE, Effect.RANGED, Effect.SPELL, Effect.RUNE)
MAGIC_COST = 6
