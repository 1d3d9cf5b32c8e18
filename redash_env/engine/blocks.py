"""Each fighter's block of an observation, and the targets, which are in the same order."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from redash_env.engine.features import EVERYONE, Floats, clear, features_of, shower
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, dtype_of, flag, number, raw
from redash_env.engine.scene import MAX_BLOCKS, MAX_FIGHTERS, AnyScene


class Blocks(Record):
    """Part of a ruleset's `rules`. See `features.arrange`."""

    first_target: int = raw(np.int64)  # in the action space
    block_count: int = raw(np.int32)
    blocks: list[list[int]] = raw(np.int32, MAX_FIGHTERS, MAX_BLOCKS)  # who each one sees where


class Aim(Record):
    """The last global feature. Through it, a card's `target.` follows the fighter in question."""

    target_block: int = number("Which block is the target's; `self` is 0", high=MAX_BLOCKS, scale=8)


class Role(Record):
    """The start of a block. A network for teams pools its fighters by these flags."""

    present: bool = flag("The block holds a fighter; if not, it is all zeros")
    in_question: bool = flag("It is the target: the other in this exchange, or the nearest foe")
    hostile: bool = flag("It is a foe")


new_aim, new_role = maker(dtype_of(Aim)), maker(dtype_of(Role))
show_aim, show_role = shower(Aim), shower(Role)


def seat_blocks(rules: Any, seen: Sequence[Sequence[int]], first_target: int) -> None:
    rules.first_target, rules.block_count = first_target, len(seen[0])
    rules.blocks[: len(seen), : len(seen[0])] = seen


@rule
def named(fight: AnyScene, who: int, target: int) -> int:
    """The fighter that one of the `block_count - 1` targets stands for; NONE for nobody."""
    return at(fight.rules.blocks[who], 1 + target)


def block_shower(
    parts: Sequence[type[Record]], show: Callable[[Any, int, int, Floats, int], bool]
) -> Callable[[Any, int, int, Floats, int, int], None]:
    """Make `show_blocks(fight, viewer, target, observation, start, reads)`, for `observe` to call.

    It writes `Aim`, and then each block's `Role`. The rule `show(fight, viewer, who, observation,
    start)` writes the block's `parts`, or gives False for a fighter who is gone.
    """
    width = len([*features_of(Role), *(each for part in parts for each in features_of(part))])

    @rule
    def show_blocks(
        fight: AnyScene, viewer: int, target: int, observation: Floats, start: int, reads: int
    ) -> None:
        blocks, aim = fight.rules.blocks[viewer], new_aim()
        for block in range(fight.rules.block_count):
            aim.target_block += block * (at(blocks, block) == target and target != NONE)
        first = show_aim(observation, start, aim)
        for block in range(fight.rules.block_count):
            who, place = at(blocks, block), first + block * width
            if not (reads & EVERYONE or block == 0 or who == target):
                continue
            if who != NONE:
                role = new_role()
                role.present, role.in_question = True, who == target
                role.hostile = at(fight.sheets, who).team != at(fight.sheets, viewer).team
                if show(fight, viewer, who, observation, show_role(observation, place, role)):
                    continue
            clear(observation, place, width)

    return show_blocks
