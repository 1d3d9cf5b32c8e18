"""The features that are worked out for an observation, rather than copied from a record."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

from redash_env.engine.blocks import Role
from redash_env.engine.features import Layout, features_of
from redash_env.engine.records import MOST_DERIVED, Record, each, flag, number
from redash_env.engine.scene import MAX_BLOCKS, MAX_FIGHTERS
from redash_env.rulesets.red_ash.actions import AttackType
from redash_env.rulesets.red_ash.house_rules import MOST_ROUNDS
from redash_env.rulesets.red_ash.sheet import Means, Stats, Totals, total
from redash_env.rulesets.red_ash.state import HALVES, Condition, Posture


class Exchange(IntEnum):
    """The first kinds of `Decision`, which every fight has."""

    TURN = 0
    DEFENCE = 1
    BONUS = 2


class Stage(IntEnum):
    """The rest of them."""

    TARGET = 0
    DESTINATION = 1


def flags(keys: type[IntEnum], about: str) -> Any:
    return each(keys, number(about, high=1))


class Moment(Record):
    decision: list[int] = flags(Exchange, "What is being decided")
    incoming: list[int] = flags(AttackType, "The type of the attack that the foe has revealed")
    blind: bool = flag("Neither side sees the other's choice")
    own_turn: bool = flag("It is this fighter's turn")
    halves_left: int = number("Halves left in the turn in progress", high=HALVES, scale=HALVES)
    attacked: bool = flag("The mover has attacked on this turn")
    provoking: bool = flag("The mover is about to stand, pick something up or move")
    armour_cut: int = total("Armour the defender has lost to a Feint", 5)
    round: int = number("The round", high=MOST_ROUNDS, scale=20)
    rounds_left: int = number("Rounds after this one until a draw", high=MOST_ROUNDS, scale=100)
    lead: int = total("Turns by which its turn precedes its target's", 10, low=-MOST_DERIVED)


class Situation(Record):
    decision: list[int] = flags(Stage, "What is being decided")
    walked: bool = flag("The mover has moved on this turn")
    ego: bool = flag("The mover's next mental roll adds its Ego")
    charged: bool = flag("The attack comes at the end of a run")
    move: int = total("Centimetres that this fighter could walk or, if aloft, fly", 500)
    foes: int = number("Foes in the fight", high=MAX_FIGHTERS, scale=4)
    allies: int = number("Allies in the fight", high=MAX_FIGHTERS, scale=4)
    target_block: int = number("Which block is the target's; `self` is 0", high=MAX_BLOCKS, scale=8)


class Relation(Role):
    distance: int = total("Centimetres away", 1000)
    in_reach: bool = flag("It is in the viewer's strike area")
    in_range: bool = flag("The viewer's weapon or power can reach it")
    can_reach: bool = flag("The viewer is in its strike area")
    wait: int = total("Turns of the wheel until its own", 10, low=-MOST_DERIVED)
    size_lead: int = total("The viewer's size less its own, mounts included", 2, low=-18)
    needs_aid: bool = flag("Dying or bleeding")
    swallowed: bool = flag("Swallowed")
    swarming: bool = flag("Swarming a foe")
    tied: bool = flag("One of it and the viewer holds, has swallowed or swarms the other")
    flying: bool = flag("Off the ground")
    studied: bool = flag("The viewer's Observe tokens are against it")
    bitten: bool = flag("The viewer last bit it")


COMMON, EXTENDED_COMMON = (Moment,), (Moment, Situation)
BLOCK, EXTENDED_BLOCK = (
    (Condition, Totals, Stats),
    (Condition, Totals, Stats, Posture, Means, Relation),
)
# What a plain duel takes for granted, for policies made for bigger fights. The rest are 0.
FACE_TO_FACE = {
    "present": 1,
    "in_reach": 1,
    "in_range": 1,
    "can_reach": 1,
    "weight": 83,
    "strike": 90,
    "range": 90,
}


def layout_of(
    blocks: Sequence[str], extended: bool, shown: Sequence[str], dormant: Iterable[str]
) -> Layout:
    assumed = {f"shown.{name}": 0 for name in dormant}
    if extended:
        return Layout(EXTENDED_COMMON, blocks, EXTENDED_BLOCK, shown, assumed)
    assumed |= {feature.name: 0 for feature in features_of(Situation)}
    for block in blocks:
        assumed |= {
            f"{block}.{each.name}": FACE_TO_FACE.get(each.name, 0)
            for part in EXTENDED_BLOCK[len(BLOCK) :]
            for each in features_of(part)
        }
    assumed |= {"foes": 1, "target_block": 1, "foe1.hostile": 1, "foe1.in_question": 1}
    return Layout(COMMON, blocks, BLOCK, shown, assumed)
