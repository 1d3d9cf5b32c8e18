"""The one loop that plays fights: for `Fight`, for every environment and for the arena."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import branch
from redash_env.engine.features import write_flags
from redash_env.engine.intrinsics import wipe
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE, Record, raw
from redash_env.engine.ruleset import Ruleset
from redash_env.engine.scene import TEAMS, AnyScene, Log, Scene, Stream, half_full
from redash_env.tactics.interpreter import (
    Player,
    Seat,
    default_action,
    is_forced,
    play_card,
    sample,
)

# Orders that a row may be given in place of an action.
NEW_FIGHT = -2
CARRY_ON = -1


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
    kind: int = raw(np.int64)  # of the pending decision
    legal: int = raw(np.int64)  # its set of choices


class Report(IntEnum):
    """Where each row stopped. Each is a contiguous array, which NumPy reads fastest."""

    OVER = 0
    PAYOFF = 1  # the first team's: 1, -1, or 0 for a draw or a fight still going
    TEAM = 2  # whose observation the row holds
    ILLEGAL = 3  # the caller's last action was masked
    WAITING = 4  # the seat whose policy is to choose, or NONE
    PAUSED = 5  # the log must be read before the fight goes on


@rule
def deal(fight: AnyScene, slot: Slot) -> None:
    """Clear the table for the next fight, which depends on its seed and number alone."""
    slot.number += 1
    key = branch(slot.seed, slot.number)
    slot.dice.position = branch(key, 0)
    for team in range(TEAMS):
        slot.picks[team].position = branch(key, 1 + team)
    coin = np.int32(branch(key, 1 + TEAMS) >> np.uint64(63))
    slot.side, slot.viewer = int(coin) if slot.pinned == NONE else slot.pinned, 0
    wipe(fight.state)
    for who in range(len(fight.fighters)):
        wipe(fight.fighters[who])


def make_advance(ruleset: Ruleset, recorded: bool) -> Callable[..., int]:
    start, decision, legal = ruleset.start, ruleset.decision, ruleset.legal
    apply, observe, winner = ruleset.apply, ruleset.observe, ruleset.winner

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
        log, waiting = logs[0], 0
        for n in range(len(rows)):
            row, action = np.uint64(rows[n]), orders[n]
            slot, observation = at(slots, rows[n]), observations[row]
            fight = Scene(states[row], fighters[row], sheets, rules[0], slot.dice, log, recorded)
            if action == NEW_FIGHT or (action >= 0 and slot.decider == NONE):
                deal(fight, slot)
                start(fight)
                action, reports[Report.ILLEGAL, row] = CARRY_ON, False
            elif action >= 0 and reports[Report.WAITING, row] == NONE:
                allowed = slot.legal >> action & 1
                reports[Report.ILLEGAL, row] = not allowed
                action = action if allowed else default_action(slot.legal)

            kind, payoff, awaited, paused = slot.kind, 0, NONE, False
            while True:
                if action >= 0:
                    apply(fight, kind, action)
                who, kind = decision(fight)
                if who == NONE:
                    team = winner(fight)
                    payoff = 0 if team == NONE else 1 - 2 * team
                    # An empty mask would make samplers misbehave, so one ignored action stays.
                    choices = 1 << masks.shape[1] - 1
                    break
                choices = legal(fight, kind)
                if recorded and half_full(log):
                    paused = True
                    break
                if is_forced(choices):
                    action = default_action(choices)
                    continue
                team = at(teams, who)
                seat = at(seats, team ^ slot.side)
                if seat.player == Player.CALLER:
                    slot.viewer = who
                    break
                if seat.player == Player.POLICY:
                    awaited, waiting = team ^ slot.side, waiting + 1
                    break
                if seat.reads_features:
                    observe(fight, who, kind, observation)
                action = play_card(seat, observation, choices, at(slot.picks, team))

            slot.decider, slot.kind, slot.legal = who, kind, choices
            viewer = slot.viewer if who == NONE else who
            reports[Report.OVER, row] = who == NONE
            reports[Report.PAYOFF, row] = payoff
            reports[Report.TEAM, row] = at(teams, viewer)
            reports[Report.WAITING, row] = awaited
            if recorded:
                reports[Report.PAUSED, row] = paused
            observe(fight, viewer, kind, observation)
            write_flags(masks[row], 0, choices)
        return waiting

    return advance


def sample_rows(
    slots: Sequence[Slot], teams: Sequence[int], rows: Sequence[int], weights: Any, actions: Any
) -> None:
    """Choose for each row by weight, from the deciding team's stream, as a card would."""
    for n in range(len(rows)):
        slot = slots[rows[n]]
        actions[n] = sample(weights[n], slot.picks[teams[slot.decider]])
