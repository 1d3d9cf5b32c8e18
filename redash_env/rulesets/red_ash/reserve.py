"""Reserve: movement banked for use between turns. It is spent unasked, whenever it would help."""

from redash_env.engine.geometry import Point, distance, towards
from redash_env.engine.jit import at, extra
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.actions import Action, Gait
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.fatigue import pay
from redash_env.rulesets.red_ash.field import (
    COVER_RADIUS,
    SLACK,
    allowance,
    nearest_cover,
    place_of,
    put_at,
)
from redash_env.rulesets.red_ash.shots import from_afar
from redash_env.rulesets.red_ash.state import Combatant, Fight


@extra()
def bank(fight: Fight, mover: Combatant) -> None:
    """A land move, or half of one if the mover also moves on this turn."""
    mover.now.reserve = allowance(fight, mover, Gait.WALK) // (2 if fight.state.walked else 1)
    report_status(fight, mover.who, Status.RESERVE, mover.now.reserve)


@extra(False)
def use_reserve(fight: Fight, fighter: Combatant, goal: Point, purpose: Status) -> bool:
    """Move there and pay, if the fighter is free to and has banked enough."""
    now = fighter.now
    length = distance(place_of(now), goal)
    hindered = now.prone or now.stunned or now.held_by != NONE or now.z > 0
    if hindered or not now.reserve or length > now.reserve:
        return False
    now.reserve, now.swarming = now.reserve - length, NONE
    put_at(fight, now, goal)
    report_status(fight, fighter.who, purpose, length)
    cost = at(fight.rules.actions, fight.rules.reserve)
    pay(fight, fighter, cost.pap, cost.map)
    return True


@extra(hot=True)
def run_for_cover(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> None:
    """The shot still comes, but against cover. The defender goes no farther than it must."""
    now = defender.now
    if now.reserve and from_afar(fight, attacker, defender, attack) and not now.in_cover:
        edge = towards(nearest_cover(fight, now), place_of(now), COVER_RADIUS - SLACK)
        use_reserve(fight, defender, edge, Status.TOOK_COVER)
