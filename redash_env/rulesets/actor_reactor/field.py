"""Distances, in whole metres, and the short menu of places that a move can go."""

from redash_env.engine.geometry import Point, distance, towards
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.actor_reactor.actions import Destination
from redash_env.rulesets.actor_reactor.state import Combatant, Fight, Fighter

FAR = 10_000  # beyond any field


@rule
def place_of(fighter: Fighter) -> Point:
    return fighter.x, fighter.y, 0


@rule
def put_at(fight: Fight, fighter: Combatant, point: Point) -> None:
    fighter.now.x, fighter.now.y = point[0], point[1]
    for who in range(len(fight.fighters)):
        if who != fighter.who:
            other = fight.fighters[who]
            fighter.now.apart[who] = other.apart[fighter.who] = distance(point, place_of(other))


@rule
def gap(one: Combatant, other: Combatant) -> int:
    return int(at(one.now.apart, other.who)) + one.now.height + other.now.height


@rule
def is_foe(fight: Fight, fighter: Combatant, other: int) -> bool:
    """One that is still in the fight."""
    hostile = at(fight.sheets, other).team != fighter.sheet.team
    return hostile and at(fight.fighters, other).life_points > 0


@rule
def nearest_foe(fight: Fight, fighter: Combatant, skipped: int, within: int) -> int:
    """NONE if there is none. `skipped` has a bit for each foe that does not count."""
    nearest, least = NONE, within + 1
    for other in range(len(fight.fighters)):
        if is_foe(fight, fighter, other) and not skipped >> other & 1:
            apart = gap(fighter, combatant(fight, other))
            nearest, least = (other, apart) if apart < least else (nearest, least)
    return nearest


@rule
def furthest_attack(fight: Fight, fighter: Combatant) -> int:
    rules, now = fight.rules, fighter.now
    shoots = (fighter.sheet.bow_die > 0) & (not now.disarmed)
    missiles = max(rules.bow_range * shoots, rules.throw_range * (now.throws > 0))
    return max(rules.reach, missiles, rules.bolt_range * (now.mana >= rules.bolt_mana))


@rule
def centre_of(fight: Fight) -> Point:
    return fight.rules.width // 2, fight.rules.depth // 2, 0


@rule
def legal_destinations(fight: Fight, mover: Combatant, other: Combatant) -> int:
    hostile, apart = other.sheet.team != mover.sheet.team, gap(mover, other)
    reach, furthest = fight.rules.reach, furthest_attack(fight, mover)
    return (
        (apart > reach) << Destination.CLOSE_ON
        | (hostile & (furthest > reach) & (apart != furthest)) << Destination.KEEP_AT_RANGE
        | hostile << Destination.BACK_AWAY
        | (place_of(mover.now) != centre_of(fight)) << Destination.CENTRE
        | 1 << Destination.CIRCLE
    )


@rule
def goal_of(
    fight: Fight, mover: Combatant, other: Combatant, destination: int, length: int
) -> Point:
    """Where a move of at most `length` ends."""
    rules, here, there = fight.rules, place_of(mover.now), place_of(other.now)
    if destination == Destination.CENTRE:
        aim = centre_of(fight)
    elif destination == Destination.CIRCLE:  # a quarter of the way round, anticlockwise
        aim = there[0] - (here[1] - there[1]), there[1] + (here[0] - there[0]), 0
    elif destination == Destination.BACK_AWAY:
        aim = towards(here, there, -length)
    else:
        close = destination == Destination.CLOSE_ON
        apart = rules.reach if close else furthest_attack(fight, mover)
        aim = towards(there, here, max(0, apart - other.now.height))
    aim = min(max(aim[0], 0), rules.width), min(max(aim[1], 0), rules.depth), 0
    return aim if distance(here, aim) <= length else towards(here, aim, length)
