"""Who chooses first, and who gets to see that choice."""

from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.state import Bonus, Decision, Fight, State


@rule
def is_blind(state: State) -> bool:
    """Counters and opportunity attacks are surprises: neither side sees the other's choice."""
    return state.bonus == Bonus.COUNTER or state.bonus == Bonus.OPPORTUNITY


@rule
def attacker_reads(fight: Fight) -> bool:
    """The lower Melee level shows its choice first. On a tie, the attacker does."""
    state, sheets = fight.state, fight.sheets
    better = at(sheets, state.attacker).skills.melee > at(sheets, state.defender).skills.melee
    return better and not is_blind(state)


@rule
def decision(fight: Fight) -> tuple[int, int]:
    state = fight.state
    if state.mover == NONE:
        return NONE, NONE
    if state.attack != NONE or (attacker_reads(fight) and state.defence == NONE):
        return state.defender, Decision.DEFENCE.value
    return state.attacker, (Decision.BONUS if state.bonus else Decision.TURN).value


@rule
def revealed(state: State) -> int:
    """The foe's choice that the deciding fighter may see, or NONE."""
    return NONE if is_blind(state) else max(state.attack, state.defence)
