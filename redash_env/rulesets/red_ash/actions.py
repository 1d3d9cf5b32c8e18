"""The columns of the action table. Its rows are in `configs/actions/red-ash.yaml`."""

from enum import IntEnum

from redash_env.engine.jit import rule
from redash_env.engine.records import Record, each, flag, number, one_of
from redash_env.rulesets.red_ash.sheet import Ability, Training

NEVER = 1_000_000  # a threshold that no margin reaches
SIZE_SPAN = 4  # a larger difference in size counts as this one


class Kind(IntEnum):
    ATTACK = 0
    DEFENCE = 1
    MOVE = 2
    OBSERVE = 3
    STAND = 4
    PICK_UP = 5
    DRAW = 6
    RESERVE = 7
    HOLD = 8
    FIRST_AID = 9
    EGO = 10
    DROP_AND_ROLL = 11
    SUBMIT = 12
    PASS = 13


class Gait(IntEnum):
    WALK = 0
    RUN = 1
    FLY = 2
    DIVE = 3


class Destination(IntEnum):
    """Where a move goes, mostly in relation to the fighter that the mover has named."""

    CLOSE_ON = 0
    KEEP_AT_REACH = 1
    BACK_AWAY = 2
    STEP_BACK = 3
    GUARD = 4
    TAKE_COVER = 5
    FETCH = 6
    CLIMB = 7
    LEAVE_FIELD = 8
    CIRCLE = 9


class Approach(IntEnum):
    NONE = 0
    CHARGE = 1  # a straight run up to the target
    OVERRUN = 2  # and through it, and whoever is in the way
    RUN_PAST = 3  # a Run to any destination, with a shot


class Delivery(IntEnum):
    """How an attack uses the fighter's power."""

    NONE = 0
    AT_RANGE = 1
    BY_TOUCH = 2


class Riposte(IntEnum):
    NONE = 0
    IMPALE = 1
    UNHORSE = 2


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
    ESCAPE_ARTIST = 4


class Effect(IntEnum):
    NONE = 0
    TRIP = 1
    BASH = 2
    CRIPPLE = 3
    DISARM = 4
    FEINT = 5
    KNOCK_DOWN = 6
    STUN = 7
    KNOCK_BACK = 8
    SLAM = 9
    TRAMPLE = 10
    SWALLOW = 11
    SWARM = 12
    GRAPPLE_LEG = 13  # these four are in the order of `Grip`
    GRAPPLE_HEAD = 14
    GRAPPLE_WEAPON = 15
    GRAPPLE_SHIELD = 16
    PIN = 17  # these three maintain a grapple
    WREST = 18
    CHOKE = 19
    SUNDER_WEAPON = 20  # these three come last, in the order of `Item`
    SUNDER_SHIELD = 21
    SUNDER_ARMOUR = 22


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


class Move(Deed):
    gait: int = one_of(Gait, "How far it goes, and whether by land or air")


class Contest(Cost):
    ability: int = one_of(Ability, "The ability rolled")
    skill: int = one_of(Training, "The skill that adds to the roll")
    strong_at: int = number("The margin of a strong success", NEVER, high=NEVER)
    bonus: int = number("Added to the roll", low=-1000, high=1000)
    counter_at: int = number(
        "The defender earns a counter on a win by this much", NEVER, high=NEVER
    )


class Attack(Deed, Contest):
    type: int = one_of(
        AttackType, "Damage type; special uses the weapon's best", AttackType.SPECIAL
    )
    response: int = one_of(Response, "A chosen defence, or the response that is forced instead")
    swings: int = number("Swings, each defended separately", 1, low=1, high=6)
    exposes: bool = flag("Hit or miss, the attacker is exposed until its next turn")
    damage: int = number("Percent of normal damage", 100, high=1000)
    critical: bool = flag("Can be a critical hit", True)
    effect: int = one_of(Effect, "What a hit does besides damage")
    floors_at: int = number("A hit by this much leaves the target prone", NEVER, high=NEVER)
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
    ballistic: bool = flag("Can be made as a shot, with a weapon that has a range")
    reach: int = number("Percent of the strike area that it reaches", 100, low=1, high=1000)
    overreaches: bool = flag("Hit or miss, the attacker's defence falls as after a Lunge")
    approach: int = one_of(Approach, "The run that comes before it")
    weight_per: int = number("Kilograms of the attacker for each point of extra damage; 0 for none")
    run_up_per: int = number("Metres run for each point added to the roll; 0 for none")
    power: int = one_of(Delivery, "It delivers the fighter's power, rather than a weapon's damage")


class Defence(Contest):
    ability: int = one_of(Ability, "The ability rolled", Ability.AGILITY)
    skill: int = one_of(Training, "The skill that adds to the roll", Training.GUARD)
    riposte: int = one_of(Riposte, "What a win does to the attacker; a strong one also floors it")
    versus: list[int] = each(AttackType, number("Added against a type", low=-1000, high=1000))
    graze_within: int = number("A hit by this much or less loses a share of its damage")
    share: int = number("That share, in percent", high=100)
    share_fades: int = number("Percent taken off the share for each point of margin", high=100)
    share_to: int = one_of(Absorber, "What takes the share")
    unbalanced_at: int = number("A loss by this much unbalances the defender", NEVER, high=NEVER)
    while_prone: bool = flag("Can be chosen while prone")
    while_stunned: bool = flag("Can be chosen while stunned")


class Action(Attack, Defence, Move):
    """A row as the core holds it, with every kind's columns."""


def columns_for(kind: int) -> type[Cost]:
    columns: dict[int, type[Cost]] = {Kind.ATTACK: Attack, Kind.DEFENCE: Defence, Kind.MOVE: Move}
    return columns.get(kind, Cost if kind in (Kind.EGO, Kind.SUBMIT, Kind.PASS) else Deed)


@rule
def is_aimed(action: Cost) -> bool:
    """Whether it is done to the fighter named, as a move or a Stand is not."""
    return action.kind in (Kind.ATTACK.value, Kind.OBSERVE.value, Kind.FIRST_AID.value)


@rule
def grapples(attack: Attack) -> bool:
    return Effect.GRAPPLE_LEG <= attack.effect <= Effect.GRAPPLE_SHIELD


@rule
def maintains(attack: Attack) -> bool:
    return Effect.PIN <= attack.effect <= Effect.CHOKE
