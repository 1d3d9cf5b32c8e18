"""What a fighter may know: everything but a choice not yet revealed and dice not yet rolled."""

from enum import IntEnum

from redash_env.engine.features import Floats, shower, write_flags
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import at, rule
from redash_env.engine.records import MOST_DERIVED, NONE, Record, dtype_of, each, flag, number
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import AttackType
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.flow import foe_of
from redash_env.rulesets.red_ash.house_rules import MOST_ROUNDS
from redash_env.rulesets.red_ash.reveal import is_blind, revealed
from redash_env.rulesets.red_ash.sheet import Stats, Totals, total
from redash_env.rulesets.red_ash.state import (
    HALVES,
    Combatant,
    Condition,
    Decision,
    Fight,
)
from redash_env.rulesets.red_ash.timing import tick_of

DECISIONS, ATTACK_TYPES = len(Decision), len(AttackType)


def flags(keys: type[IntEnum], about: str) -> list[int]:
    return each(keys, number(about, high=1))


class SeenCommon(Record):
    decision: list[int] = flags(Decision, "What is being decided")
    incoming: list[int] = flags(AttackType, "The type of the attack that the foe has revealed")
    blind: bool = flag("Neither side sees the other's choice")
    own_turn: bool = flag("It is this fighter's turn")
    halves_left: int = number("Halves left in the turn in progress", high=HALVES, scale=HALVES)
    provoking: bool = flag("The mover is about to stand or to pick its weapon up")
    armour_cut: int = number("Armour the defender has lost to a Feint", high=MOST_DERIVED, scale=5)
    round: int = number("The round", high=MOST_ROUNDS, scale=20)
    rounds_left: int = number("Rounds after this one until a draw", high=MOST_ROUNDS, scale=100)
    lead: int = total(
        "Turns of the wheel by which its turn precedes the foe's", 10, low=-MOST_DERIVED
    )


SEEN_FIGHTER = Condition, Totals, Stats
new_common = maker(dtype_of(SeenCommon))
show_common = shower(SeenCommon)
show_condition, show_totals, show_stats = (shower(part) for part in SEEN_FIGHTER)


@rule
def observe(fight: Fight, viewer: int, kind: int, observation: Floats) -> None:
    state, own, foe = fight.state, combatant(fight, viewer), combatant(fight, foe_of(viewer))
    shown = revealed(state)
    seen: SeenCommon = new_common()
    for each_kind in range(DECISIONS):
        seen.decision[each_kind] = each_kind == kind
    incoming = at(fight.rules.actions, max(state.attack, 0)).type
    for attack_type in range(ATTACK_TYPES):
        seen.incoming[attack_type] = (attack_type == incoming) & (shown == state.attack != NONE)
    seen.blind = is_blind(state)
    seen.own_turn = state.mover == viewer
    seen.halves_left = state.halves_left
    seen.provoking = state.provoking != NONE
    seen.armour_cut = state.armour_cut
    seen.round = state.round
    seen.rounds_left = fight.rules.max_rounds - state.round
    seen.lead = tick_of(foe.now) - tick_of(own.now)
    end = show_common(observation, 0, seen)
    end = show_fighter(observation, end, own)
    end = show_fighter(observation, end, foe)
    write_flags(observation, end, 0 if shown == NONE else 1 << shown)


@rule
def show_fighter(observation: Floats, start: int, fighter: Combatant) -> int:
    end = show_condition(observation, start, fighter.now)
    end = show_totals(observation, end, kit_of(fighter))
    return show_stats(observation, end, fighter.sheet)
