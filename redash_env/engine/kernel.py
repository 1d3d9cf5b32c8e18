"""The one loop that plays fights: for `Fight`, for every environment and for the arena."""

from collections.abc import Callable, MutableSequence, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import branch
from redash_env.engine.features import EVERYTHING, clear, write_flags
from redash_env.engine.intrinsics import prefetch, wipe
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, raw
from redash_env.engine.ruleset import Ruleset
from redash_env.engine.scene import (
    MAX_ACTIONS,
    TEAMS,
    AnyScene,
    Log,
    PlainScene,
    Scene,
    Stream,
    half_full,
)
from redash_env.tactics.interpreter import (
    Player,
    Seat,
    default_action,
    is_forced,
    needed,
    play_card,
    sample,
)

# Orders that a row may be given in place of an action.
NEW_FIGHT = -2
CARRY_ON = -1
LOOK = -3  # observe as the slot's `viewer`, who is not the one deciding
REWIND = -4  # take back a secret choice, and do nothing else


class Slot(Record):
    """One row of a batch: what belongs to a fight but not to its position."""

    seed: np.uint64 = raw(np.uint64)
    number: int = raw(np.int64)  # which of the seed's fights this is
    dice: Stream = raw(Stream)
    picks: list[Stream] = raw(Stream, TEAMS)  # each team samples its choices from its own stream
    pinned: int = raw(np.int32)  # the team of the first seat, or NONE to draw it for each fight
    side: int = raw(np.int32)  # the team of the first seat in this fight
    decider: int = raw(np.int32)  # NONE once the fight is over
    viewer: int = raw(np.int32)  # the last fighter that the caller was asked about
    line_up: int = raw(np.uint64)
    kind: int = raw(np.int64)  # of the pending decision
    first: int = raw(np.int64)  # the first action of its page
    legal: int = raw(np.int64)  # its set of choices, counted from there


class Report(IntEnum):
    """Where each row stopped. Each is a contiguous array, which NumPy reads fastest."""

    OVER = 0
    PAYOFF = 1  # the first team's: 1, -1, or 0 for a draw or a fight still going
    TEAM = 2  # whose observation the row holds
    ILLEGAL = 3  # the caller's last action was masked
    WAITING = 4  # the seat whose policy is to choose, or NONE
    PAUSED = 5  # the log must be read before the fight goes on


@rule
def deal(slot: Slot, line_ups: int) -> None:
    """Set up the next fight, which depends on its seed and number alone."""
    slot.number += 1
    key = branch(slot.seed, slot.number)
    slot.dice.position = branch(key, 0)
    for team in range(TEAMS):
        slot.picks[team].position = branch(key, 1 + team)
    lot = int(np.int64(branch(key, 1 + TEAMS) >> np.uint64(32)))
    slot.side, slot.viewer = lot & 1 if slot.pinned == NONE else slot.pinned, 0
    slot.line_up = lot * line_ups >> 32


@rule
def sweep(fight: AnyScene) -> None:
    wipe(fight.state)
    for who in range(len(fight.fighters)):
        wipe(fight.fighters[who])


@rule
def is_legal(slot: Slot, action: int) -> bool:
    place = action - slot.first
    return (place >> 6 == 0) & (slot.legal >> (place & 63) & 1 == 1)


@rule
def write_mask(mask: MutableSequence[bool], first: int, choices: int) -> None:
    if len(mask) <= MAX_ACTIONS:
        write_flags(mask, 0, choices << first)
    else:
        clear(mask, 0, len(mask))
        write_flags(mask[first : first + MAX_ACTIONS], 0, choices)


def make_advance(ruleset: Ruleset, recorded: bool, extended: bool) -> Callable[..., int]:
    start, decision, legal = ruleset.start, ruleset.decision, ruleset.legal
    apply, observe, winner = ruleset.apply, ruleset.observe, ruleset.winner
    rewind = ruleset.rewind
    scene: Any = Scene if extended else PlainScene

    def advance(
        rules: Any,
        sheets: Any,
        teams: Sequence[int],
        seats: Sequence[Seat],
        logs: Sequence[Log],
        states: Any,
        fighters: Any,
        slots: Sequence[Slot],
        reports: Any,
        masks: Any,
        observations: Any,
        rows: Sequence[int],
        orders: Sequence[int],
    ) -> int:
        """Give each row its order, then play on until Python must choose or the fight is over.

        An action sent to a finished fight starts the next one. Each row is left with the
        observation and mask of whoever is to choose. Returns how many rows wait for a policy.
        """
        waiting = 0
        for n in range(len(rows)):
            row, action = np.uint64(rows[n]), orders[n]
            slot, observation = at(slots, rows[n]), observations[row]
            log = at(logs, rows[n] if recorded else 0)
            if extended and n + 1 < len(rows):
                prefetch(fighters[np.uint64(rows[n + 1])])
                prefetch(observation)
            fresh = action == NEW_FIGHT or (action >= 0 and slot.decider == NONE)
            if fresh:
                deal(slot, len(sheets))
            line_up = sheets[slot.line_up]
            fight = scene(
                states[row], fighters[row], line_up, rules[0], slot.dice, log, recorded, extended
            )
            if action == REWIND:
                rewind(fight)
                continue
            if fresh:
                sweep(fight)
                start(fight)
                action, reports[Report.ILLEGAL, row] = CARRY_ON, False
            elif action >= 0 and reports[Report.WAITING, row] == NONE:
                allowed = is_legal(slot, action)
                reports[Report.ILLEGAL, row] = not allowed
                action = action if allowed else slot.first + default_action(slot.legal)

            kind, payoff, awaited, paused = slot.kind, 0, NONE, False
            while True:
                if action >= 0:
                    apply(fight, kind, action)
                who, kind = decision(fight)
                if who == NONE:
                    team = winner(fight)
                    payoff = 0 if team == NONE else 1 - 2 * team
                    # An empty mask would make samplers misbehave, so one ignored action stays.
                    first, choices = masks.shape[1] - 1, 1
                    break
                first, choices = legal(fight, kind)
                if recorded and half_full(log):
                    paused = True
                    break
                if is_forced(choices):
                    action = first + default_action(choices)
                    continue
                team = at(teams, who)
                seat = at(seats, team ^ slot.side)
                if seat.player == Player.CALLER:
                    slot.viewer = slot.viewer if action == LOOK else who
                    break
                if seat.player == Player.POLICY:
                    awaited, waiting = team ^ slot.side, waiting + 1
                    break
                reads = at(seat.reads, first)
                if reads and extended:  # a big observation is worth a closer look at the card
                    reads = needed(seat, first, choices)
                if reads:
                    observe(fight, who, kind, observation, reads)
                action = play_card(seat, observation, first, choices, at(slot.picks, team))

            slot.decider, slot.kind, slot.first, slot.legal = who, kind, first, choices
            viewer = who
            if who == NONE or action == LOOK:
                viewer, kind = slot.viewer, NONE
            reports[Report.OVER, row] = who == NONE
            reports[Report.PAYOFF, row] = payoff
            reports[Report.TEAM, row] = at(teams, viewer)
            reports[Report.WAITING, row] = awaited
            if recorded:
                reports[Report.PAUSED, row] = paused
                if paused:
                    continue
            observe(fight, viewer, kind, observation, EVERYTHING)
            write_mask(masks[row], first, choices)
        return waiting

    return advance


def sample_rows(
    slots: Sequence[Slot], teams: Sequence[int], rows: Sequence[int], weights: Any, actions: Any
) -> None:
    """Choose for each row by weight, from the deciding team's stream, as a card would."""
    for n in range(len(rows)):
        slot = slots[rows[n]]
        actions[n] = sample(weights[n], slot.picks[teams[slot.decider]])
