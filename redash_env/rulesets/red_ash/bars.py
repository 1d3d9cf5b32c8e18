"""The circumstances that rule each action out. `choices.py` says when each one holds."""

from collections.abc import Iterator
from enum import IntEnum, auto

from redash_env.rulesets.red_ash.actions import (
    SIZE_SPAN,
    Absorber,
    Approach,
    Attack,
    AttackType,
    Cost,
    Deed,
    Defence,
    Delivery,
    Effect,
    Gait,
    Kind,
    Move,
    Riposte,
    grapples,
    maintains,
)


class Bar(IntEnum):
    """`rules.barred` holds, for each of these, the set of actions that it rules out."""

    TURN = 0  # these three are in the order of `Decision`
    DEFENCE = 1
    BONUS = 2
    WEAPON_LACKS = 3  # plus the damage type
    SIZE_LEAD = 7 + SIZE_SPAN  # plus the attacker's lead in size
    UPRIGHT_LEAD = 8 + 3 * SIZE_SPAN  # likewise, against a foe that is not prone
    HALF_SPENT = 9 + 4 * SIZE_SPAN
    PRONE = auto()
    STANDING = auto()
    STUNNED = auto()
    EMPTY_HANDED = auto()
    NOTHING_DROPPED = auto()
    FOE_PRONE = auto()
    FOE_UNARMED = auto()
    FOE_UNSHIELDED = auto()
    FOE_BARE = auto()
    NO_POLEARM = auto()
    LAUNCHER = auto()
    NO_CHARGE = auto()
    NO_RIDER = auto()
    NO_WALK = auto()
    NO_RUN = auto()
    NO_FLIGHT = auto()
    NO_DIVE = auto()
    NO_RUN_UP = auto()
    NO_RUN_THROUGH = auto()
    BEYOND_STRIKE = auto()
    BEYOND_RANGE = auto()
    BEYOND_POWER = auto()
    NO_RANGED_POWER = auto()
    NO_TOUCH_POWER = auto()
    PINNED = auto()
    HELD = auto()
    HEAD_HELD = auto()
    FLOORED = auto()
    SWALLOWED = auto()
    SWARMING = auto()
    NOT_SWARMED = auto()
    NO_SPARE = auto()
    NO_EGO = auto()
    EGO_USED = auto()
    HOLD_USED = auto()
    NO_RESERVE = auto()
    FRIEND = auto()
    NO_PATIENT = auto()
    NO_TURN_TO_AWAIT = auto()
    NOT_HOLDING = auto()
    HELD_BY_ANOTHER = auto()
    NOTHING_TO_WREST = auto()
    NOT_BITTEN = auto()
    # Plain sets of actions, which several circumstances draw on.
    ATTACK = auto()
    SHOT = auto()
    STRETCHES = auto()


HELPLESS = [Bar.PINNED, Bar.SWALLOWED]

KIND_BARS: dict[int, list[Bar]] = {
    Kind.ATTACK: [Bar.ATTACK, Bar.FRIEND, Bar.PINNED],
    Kind.OBSERVE: [Bar.FRIEND, Bar.SWALLOWED],
    Kind.STAND: [Bar.STANDING, Bar.PINNED],
    Kind.PICK_UP: [Bar.NOTHING_DROPPED, *HELPLESS],
    Kind.DRAW: [Bar.NO_SPARE, Bar.PINNED],
    Kind.RESERVE: [Bar.NO_RESERVE],
    Kind.HOLD: [Bar.HOLD_USED, Bar.NO_TURN_TO_AWAIT, *HELPLESS],
    Kind.FIRST_AID: [Bar.NO_PATIENT, *HELPLESS],
    Kind.EGO: [Bar.NO_EGO, Bar.EGO_USED],
    Kind.DROP_AND_ROLL: [Bar.NOT_SWARMED, *HELPLESS],
}

GAIT_BARS: dict[int, Bar] = {
    Gait.WALK: Bar.NO_WALK,
    Gait.RUN: Bar.NO_RUN,
    Gait.FLY: Bar.NO_FLIGHT,
    Gait.DIVE: Bar.NO_DIVE,
}

APPROACH_BARS: dict[int, list[Bar]] = {
    Approach.CHARGE: [Bar.NO_RUN_UP],
    Approach.OVERRUN: [Bar.NO_RUN_UP, Bar.NO_RUN_THROUGH],
    Approach.RUN_PAST: [Bar.NO_RUN, Bar.BEYOND_RANGE],
}

EFFECT_BARS: dict[int, list[Bar]] = {
    Effect.TRIP: [Bar.FOE_PRONE],  # or a fallen fighter is tripped for extra attacks without end
    Effect.DISARM: [Bar.FOE_UNARMED],
    Effect.SWALLOW: [Bar.NOT_BITTEN],
    Effect.SWARM: [Bar.SWARMING],
    Effect.GRAPPLE_WEAPON: [Bar.FOE_UNARMED],
    Effect.GRAPPLE_SHIELD: [Bar.FOE_UNSHIELDED],
    Effect.WREST: [Bar.NOTHING_TO_WREST],
    Effect.SUNDER_WEAPON: [Bar.FOE_UNARMED],
    Effect.SUNDER_SHIELD: [Bar.FOE_UNSHIELDED],
    Effect.SUNDER_ARMOUR: [Bar.FOE_BARE],
}

RIPOSTE_BARS: dict[int, list[Bar]] = {
    Riposte.IMPALE: [Bar.NO_POLEARM, Bar.NO_CHARGE],
    Riposte.UNHORSE: [Bar.NO_RIDER],
}


def bars_of(action: Cost) -> Iterator[int]:
    if isinstance(action, Defence):
        yield from defence_bars(action)
        return
    yield Bar.DEFENCE
    yield from KIND_BARS.get(action.kind, [])
    if action.kind not in (Kind.ATTACK, Kind.PASS):
        yield Bar.BONUS
    if isinstance(action, Deed) and action.full_turn:
        yield from (Bar.HALF_SPENT, Bar.BONUS)
    if isinstance(action, Move):
        yield GAIT_BARS[action.gait]
    if isinstance(action, Attack):
        yield from attack_bars(action)
        yield from distance_bars(action)


def defence_bars(defence: Defence) -> Iterator[int]:
    yield from (Bar.TURN, Bar.BONUS, *RIPOSTE_BARS.get(defence.riposte, []))
    if not defence.while_prone:
        yield Bar.PRONE
    if not defence.while_stunned:
        yield Bar.STUNNED
    if defence.share_to == Absorber.HELD_ITEM:
        yield Bar.EMPTY_HANDED


def attack_bars(attack: Attack) -> Iterator[int]:
    yield from EFFECT_BARS.get(attack.effect, [])
    # A Bash can be made with a shield or a shoulder, whatever the weapon.
    if attack.type != AttackType.SPECIAL and attack.effect != Effect.BASH:
        yield Bar.WEAPON_LACKS + attack.type
    # An arrow is no spear: a launcher's damage comes only with a shot.
    if attack.damage and not (attack.ballistic or attack.power or attack.effect == Effect.TRAMPLE):
        yield Bar.LAUNCHER
    if attack.full_turn:
        yield Bar.HEAD_HELD
    if attack.effect != Effect.NONE or attack.power:
        yield Bar.SWALLOWED
    if grapples(attack):
        yield from (Bar.HELD_BY_ANOTHER, Bar.FLOORED)
    if maintains(attack):
        yield Bar.NOT_HOLDING
    # A prone foe can be trampled by a fighter one size smaller than usual.
    leeway = attack.effect == Effect.TRAMPLE
    for lead in range(-SIZE_SPAN, SIZE_SPAN + 1):
        if not attack.min_size_lead - leeway <= lead <= attack.max_size_lead:
            yield Bar.SIZE_LEAD + lead
        if lead < attack.min_size_lead:
            yield Bar.UPRIGHT_LEAD + lead


def distance_bars(attack: Attack) -> Iterator[int]:
    if attack.power == Delivery.BY_TOUCH:
        yield Bar.NO_TOUCH_POWER
    if attack.power == Delivery.AT_RANGE:
        yield from (Bar.NO_RANGED_POWER, Bar.BEYOND_POWER)
    elif attack.approach:
        yield from (*APPROACH_BARS[attack.approach], Bar.HELD, Bar.BONUS)
    elif attack.reach != 100:
        yield Bar.STRETCHES
    elif not maintains(attack):  # a held foe is never out of reach
        yield Bar.BEYOND_STRIKE
    if attack.ballistic:
        yield Bar.SHOT
