"""What planners and `redash odds` need of the rules."""

from redash_env.engine.intrinsics import wipe
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.events import Event, Result
from redash_env.rulesets.red_ash.field import put_at
from redash_env.rulesets.red_ash.flow import muster, open_exchange
from redash_env.rulesets.red_ash.reveal import revealed
from redash_env.rulesets.red_ash.state import TURNS, Bonus, Fight, Out
from redash_env.rulesets.red_ash.timing import begin_turn

MARKS: dict[str, list[tuple[int, int]]] = {
    "hit": [(Event.RESULT, result) for result in (Result.TIE, Result.HIT, Result.CRITICAL)],
    "critical": [(Event.RESULT, Result.CRITICAL)],
    "counter": [(Event.BONUS, Bonus.COUNTER)],
}


@rule
def rewind(fight: Fight) -> None:
    """Take back an attack that the defender cannot see. A charge was declared before its run."""
    state = fight.state
    if state.attack != NONE and not state.charged and revealed(fight) == NONE:
        state.attack = NONE


def square_up(fight: Fight, attacker: int, defender: int) -> None:
    """The two stand on the ground at the defender's place, and each has noticed the other."""
    wipe(fight.state)
    fight.state.provoking = fight.state.quarry = NONE
    for fighter, sheet in zip(fight.fighters, fight.sheets, strict=True):
        wipe(fighter)
        muster(fighter, sheet)
        fighter.next_round, fighter.next_turn = max(1, fighter.next_round), 1
    spot = fight.fighters[defender].x, fight.fighters[defender].y, 0
    for who, turn in (attacker, TURNS), (defender, TURNS - 1):
        fighter = fight.fighters[who]
        fighter.out, fighter.unaware = Out.NO, False
        fighter.next_round, fighter.next_turn = 1, turn
        put_at(fight, fighter, spot)
    begin_turn(fight, attacker)
    open_exchange(fight, attacker, defender, Bonus.NONE)
