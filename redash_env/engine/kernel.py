"""The one loop that plays fights: for `Fight`, for every environment and for the arena."""

from collections.abc import Callable, MutableSequence, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from redash_env.engine.dice import branch
from redash_env.engine.features import Sight
from redash_env.engine.jit import rule, wipe
from redash_env.engine.records import NONE, Record, raw
from redash_env.engine.ruleset import Ruleset
from redash_env.engine.scene import TEAMS, Log, Scene, Stream, half_full
from redash_env.tactics.interpreter import Player, Seat, default_action, play_card, sample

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


class Report(IntEnum):
    """Where each row stopped. Each is a contiguous array, which NumPy reads fastest."""

    OVER = 0
    PAYOFF = 1  # the first team's: 1, -1, or 0 for a draw or a fight still going
    TEAM = 2  # whose observation the row holds
    ILLEGAL = 3  # the caller's last action was masked
    WAITING = 4  # the seat whose policy is to choose, or NONE
    PAUSED = 5  # the log must be read before the fight goes on


@rule
def deal(slot: Slot) -> None:
    """Key the next fight's streams, so that it depends on its seed and number alone."""
    slot.number += 1
    key = branch(slot.seed, slot.number)
    slot.dice.key, slot.dice.draws = branch(key, 0), np.uint64(0)
    for team in range(TEAMS):
        slot.picks[team].key, slot.picks[team].draws = branch(key, 1 + team), np.uint64(0)
    slot.side = slot.pinned if slot.pinned != NONE else int(branch(key, 1 + TEAMS) >> np.uint64(63))
    slot.viewer = 0


def make_advance(ruleset: Ruleset) -> Callable[..., int]:
    start, decision, legal = ruleset.start, ruleset.decision, ruleset.legal
    apply, observe, winner = ruleset.apply, ruleset.observe, ruleset.winner

    def advance(
        rules: Any,
        sheets: Any,
        teams: Sequence[int],
        centres: Sequence[float],
        factors: Sequence[float],
        features: MutableSequence[int],
        common: Any,
        shown: MutableSequence[int],
        blocks: Any,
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
        log, sight = logs[0], Sight(common[0], shown, blocks)
        waiting = 0
        for n in range(len(rows)):
            row, action = rows[n], orders[n]
            slot, mask = slots[row], masks[row]
            fight = Scene(states[row], fighters[row], sheets, rules[0], slot.dice, log)
            if action == NEW_FIGHT or (action >= 0 and slot.decider == NONE):
                deal(slot)
                wipe(fight.state)
                for fighter in range(len(fight.fighters)):
                    wipe(fight.fighters[fighter])
                start(fight)
                action, reports[Report.ILLEGAL, row] = CARRY_ON, False
            elif action >= 0 and reports[Report.WAITING, row] == NONE:
                reports[Report.ILLEGAL, row] = not mask[action]
                action = action if mask[action] else default_action(mask)

            kind, payoff, awaited, paused = slot.kind, 0, NONE, False
            while True:
                if action >= 0:
                    apply(fight, kind, action)
                who, kind = decision(fight)
                if who == NONE:
                    team = winner(fight)
                    payoff = 0 if team == NONE else 1 - 2 * team
                    # An empty mask would make samplers misbehave, so one ignored action stays.
                    for other in range(len(mask)):
                        mask[other] = other == len(mask) - 1
                    break
                if log.on and half_full(log):
                    paused = True
                    break
                if legal(fight, who, kind, mask) == 1:
                    action = default_action(mask)
                    continue
                seat = seats[teams[who] ^ slot.side]
                if seat.player == Player.CALLER:
                    slot.viewer = who
                    break
                if seat.player == Player.POLICY:
                    awaited, waiting = teams[who] ^ slot.side, waiting + 1
                    break
                if seat.reads_features:
                    clear(shown)
                    observe(fight, who, sight)
                action = play_card(seat, features, mask, slot.picks[teams[who]])

            slot.decider, slot.kind = who, kind
            viewer = slot.viewer if who == NONE else who
            reports[Report.OVER, row] = who == NONE
            reports[Report.PAYOFF, row] = payoff
            reports[Report.TEAM, row] = teams[viewer]
            reports[Report.WAITING, row] = awaited
            reports[Report.PAUSED, row] = paused
            clear(shown)
            observe(fight, viewer, sight)
            observation = observations[row]
            for index in range(len(features)):
                observation[index] = (np.float32(features[index]) - centres[index]) * factors[index]
        return waiting

    return advance


@rule
def clear(flags: MutableSequence[int]) -> None:
    for index in range(len(flags)):
        flags[index] = 0


def sample_rows(
    slots: Sequence[Slot], teams: Sequence[int], rows: Sequence[int], weights: Any, actions: Any
) -> None:
    """Choose for each row by weight, from the deciding team's stream, as a card would."""
    for n in range(len(rows)):
        slot = slots[rows[n]]
        actions[n] = sample(weights[n], slot.picks[teams[slot.decider]])
