"""What `redash odds` needs of the rules."""

from redash_env.engine.intrinsics import wipe
from redash_env.engine.scene import combatant
from redash_env.rulesets.actor_reactor.events import Check, Event, Result, Status
from redash_env.rulesets.actor_reactor.field import place_of, put_at
from redash_env.rulesets.actor_reactor.flow import begin_turn, muster
from redash_env.rulesets.actor_reactor.state import Decision, Fight

MARKS: dict[str, list[tuple[int, int]]] = {
    "hit": [
        *((Event.RESULT, result) for result in (Result.HALF, Result.FULL)),
        *((Event.STATUS, status) for status in (Status.DISARMED, Status.OPENED)),
        (Event.PASSED, Check.CHARGE),
    ],
    "half": [(Event.RESULT, Result.HALF)],
}


def square_up(fight: Fight, attacker: int, defender: int) -> None:
    """The attacker stands at the defender's place, and has named it."""
    for who, fighter in enumerate(fight.fighters):
        slot = fighter.slot
        wipe(fighter)
        muster(fight, who)
        fighter.slot, fighter.points = slot, 0  # special moves roll too many dice to count
    put_at(fight, combatant(fight, attacker), place_of(fight.fighters[defender]))
    fight.state.round = 1
    begin_turn(fight, attacker)
    fight.state.target, fight.state.decision = defender, Decision.TURN
