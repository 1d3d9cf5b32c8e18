"""Dice: from a seeded stream, or from a list for tests, replays and exact odds."""

import numpy as np

from redash_env.engine.intrinsics import fold_product
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import LOG_DICE, AnyScene, Stream

# The generator is Wang Yi's wyrand.
STEP, TWIST = np.uint64(0x2D358DCCAA6C78A5), np.uint64(0x8BB84B93962EACC9)


@rule
def scramble(bits: np.uint64) -> np.uint64:
    return fold_product(bits, bits ^ TWIST)


@rule
def branch(key: np.uint64, number: int) -> np.uint64:
    """The start of an independent stream."""
    return scramble(scramble(scramble(key + STEP) + STEP) + np.uint64(number) * STEP)


@rule
def skip(stream: Stream) -> None:
    stream.position += STEP


@rule
def draw(stream: Stream) -> np.uint64:
    skip(stream)
    return scramble(stream.position)


@rule
def fraction(stream: Stream) -> float:
    """A uniform number from 0 up to, but not including, 1."""
    return float(np.int64(draw(stream) >> np.uint64(11))) * 2.0**-53


@rule
def roll(fight: AnyScene, sides: int) -> int:
    face = (
        int(np.int64((draw(fight.dice) >> np.uint64(32)) * np.uint64(sides) >> np.uint64(32))) + 1
    )
    log = fight.log
    if fight.recorded and log.rolled < LOG_DICE:
        # A list that is too short or has an impossible face is reported once the step returns.
        if log.rolled < log.listed:
            face = min(log.faces[log.rolled], sides)
        log.faces[log.rolled] = face
        log.sides[log.rolled] = sides
        log.rolled += 1
    return face


@rule
def roll_off(fight: AnyScene, contenders: int, sides: int) -> int:
    """The fighter who rolls highest, from a set with one bit for each. Ties roll again."""
    if fight.recorded and fight.log.enumerating:
        return draw_lot(fight, contenders)
    leader = NONE
    while contenders:
        best, leaders = 0, 0
        for who in range(len(fight.fighters)):
            if contenders >> who & 1:
                face = roll(fight, sides)
                if face > best:
                    best, leaders, leader = face, 0, who
                if face == best:
                    leaders |= 1 << who
        contenders = leaders if leaders != 1 << leader else 0
    return leader


@rule
def draw_lot(fight: AnyScene, contenders: int) -> int:
    """A roll-off in closed form: rerolling ties gives each contender the same chance."""
    count = 0
    for who in range(len(fight.fighters)):
        count += contenders >> who & 1
    lot = roll(fight, count)
    for who in range(len(fight.fighters)):
        lot -= contenders >> who & 1
        if lot == 0:
            return who
    return NONE
