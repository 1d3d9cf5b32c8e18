"""The d20, and checks."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, rule
from redash_env.engine.records import MOST_DERIVED, NONE
from redash_env.engine.scene import note
from redash_env.rulesets.actor_reactor.events import Check, Event, Term
from redash_env.rulesets.actor_reactor.state import Combatant, Fight


@rule
def has(actions: int, action: int) -> bool:
    return actions >> action & 1 == 1


@rule
def term(fight: Fight, name: Term, amount: int) -> int:
    """Part of a total, named for the narration."""
    note(fight, Event.TERM, NONE, name, amount)
    return amount


@rule
def d20(fight: Fight) -> int:
    return term(fight, Term.ROLLED, roll(fight, 20))


@rule
def dice(fight: Fight, count: int, sides: int) -> int:
    total = 0
    for _ in range(count):
        total += roll(fight, sides)
    return term(fight, Term.ROLLED, total)


@rule
def one_more(uses: int) -> int:
    """Count a use of a skill, up to the most that a position can hold."""
    return min(uses + 1, MOST_DERIVED)


@rule
def timing(fight: Fight, roller: Combatant) -> int:
    """A reaction action's bonus, or the penalty of whoever answered it."""
    state, speed = fight.state, roller.sheet.reaction_speed
    if roller.who == state.mover and roller.now.delayed:
        roller.now.reaction_uses = one_more(roller.now.reaction_uses)
        return term(fight, Term.REACTING, speed)
    if roller.who == state.answerer:
        lead = at(fight.sheets, state.mover).reaction_speed - speed
        return term(fight, Term.ANSWERING, -max(0, lead))
    return 0


@rule
def passes(fight: Fight, roller: Combatant, check: Check, total: int) -> bool:
    """`total` is the d20 and the check's own modifiers."""
    total += timing(fight, roller)
    passed = total >= fight.rules.check_at
    note(fight, Event.PASSED if passed else Event.FAILED, roller.who, check, total)
    return passed
