"""The columns of the action table. Its rows are in `configs/actions/red-ash.yaml`."""

from enum import IntEnum

from redash_env.engine.records import Record, each, flag, number, one_of
from redash_env.rulesets.red_ash.sheet import Ability

NEVER = 1_000_000  # a threshold that no margin reaches
SIZE_SPAN = 4  # a larger difference in size counts as this one


class Kind(IntEnum):
    ATTACK = 0
    DEFENCE = 1
    OBSERVE = 2
    STAND = 3
    PICK_UP = 4
    SUBMIT = 5
    PASS = 6


class AttackType(IntEnum):
    """The damage types, in their own order, and one more."""

    PIERCING = 0
    SLASHING = 1
    CHOPPING = 2
    BLUDGEONING = 3
    SPECIAL = 4


class Response(IntEnum):
    CHOSEN = 0
    BALANCE = 1
    FOCUS = 2
    STRENGTH = 3


class Effect(IntEnum):
    NONE = 0
    TRIP = 1
    BASH = 2
    CRIPPLE = 3
    DISARM = 4
    FEINT = 5
    KNOCK_DOWN = 6
    STUN = 7
    SUNDER_WEAPON = 8  # these three are in the order of `Item`
    SUNDER_SHIELD = 9
    SUNDER_ARMOUR = 10


class Absorber(IntEnum):
    NOTHING = 0  # the share is simply spared
    HELD_ITEM = 1  # shield, else weapon; without either the defence cannot be chosen
    ANY_ITEM = 2  # shield, else armour, else weapon, else the defender


class Cost(Record):
    kind: int = one_of(Kind, "Which rule carries the action out")
    pap: int = number("PAP, before what gear adds")
    map: int = number("MAP")


class Deed(Cost):
    """Something done on one's turn."""

    full_turn: bool = flag("Takes the whole turn, rather than half")


class Contest(Cost):
    bonus: int = number("Added to the roll", low=-1000, high=1000)
    counter_at: int = number(
        "The defender earns a counter on a win by this much", NEVER, high=NEVER
    )


class Attack(Deed, Contest):
    type: int = one_of(
        AttackType, "Damage type; special uses the weapon's best", AttackType.SPECIAL
    )
    ability: int = one_of(Ability, "The ability rolled")
    skilled: bool = flag("Skill adds to the roll", True)
    response: int = one_of(Response, "A chosen defence, or the response that is forced instead")
    swings: int = number("Swings, each defended separately", 1, low=1, high=6)
    exposes: bool = flag("Hit or miss, the attacker is exposed until its next turn")
    damage: int = number("Percent of normal damage", 100, high=1000)
    critical: bool = flag("Can be a critical hit", True)
    effect: int = one_of(Effect, "What a hit does besides damage")
    strong_at: int = number("The margin of a strong hit", NEVER, high=NEVER)
    strong_damage: int = number("Percent added to `damage` on a strong hit", high=1000)
    min_size_lead: int = number(
        "Least that the attacker's size may exceed the target's",
        -SIZE_SPAN,
        low=-SIZE_SPAN,
        high=SIZE_SPAN,
    )
    max_size_lead: int = number(
        "Most that the attacker's size may exceed the target's",
        SIZE_SPAN,
        low=-SIZE_SPAN,
        high=SIZE_SPAN,
    )


class Defence(Contest):
    versus: list[int] = each(AttackType, number("Added against a type", low=-1000, high=1000))
    graze_within: int = number("A hit by this much or less loses a share of its damage")
    share: int = number("That share, in percent", high=100)
    share_fades: int = number("Percent taken off the share for each point of margin", high=100)
    share_to: int = one_of(Absorber, "What takes the share")
    unbalanced_at: int = number("A loss by this much unbalances the defender", NEVER, high=NEVER)
    while_prone: bool = flag("Can be chosen while prone")
    while_stunned: bool = flag("Can be chosen while stunned")


class Action(Attack, Defence):
    """A row as the core holds it, with every kind's columns."""


def columns_for(kind: int) -> type[Cost]:
    columns: dict[int, type[Cost]] = {
        Kind.ATTACK: Attack,
        Kind.DEFENCE: Defence,
        Kind.OBSERVE: Deed,
        Kind.STAND: Deed,
        Kind.PICK_UP: Deed,
    }
    return columns.get(kind, Cost)
