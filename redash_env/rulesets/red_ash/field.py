"""Where fighters are, and how far they can go. Distances are in millimetres, centre to centre."""

from redash_env.engine.geometry import Point, distance, level_with, towards
from redash_env.engine.jit import extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Gait
from redash_env.rulesets.red_ash.equipment import kit_of, refit
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import FAR, METRE, Combatant, Fight, Fighter, Grip

COVER_RADIUS = METRE
SLACK = 5  # kept in hand, so that rounding never leaves a fighter just out of reach


@rule
def place_of(fighter: Fighter) -> Point:
    return fighter.x, fighter.y, fighter.z


@rule
def gap(one: Fighter, other: Fighter) -> int:
    return distance(place_of(one), place_of(other))


@rule
def away_from(source: Fighter, fighter: Fighter, length: int) -> Point:
    """The point `length` farther from `source`, at the fighter's own height."""
    here = place_of(fighter)
    return towards(here, level_with(place_of(source), here), -length)


@rule
def on_field(fight: Fight, point: Point) -> Point:
    """The nearest point within the field's bounds."""
    bounds = fight.rules.bounds
    x, y = min(max(point[0], 0), bounds[0]), min(max(point[1], 0), bounds[1])
    return x, y, min(max(point[2], 0), bounds[2])


@rule
def put_at(fight: Fight, fighter: Fighter, point: Point) -> None:
    fighter.x, fighter.y, fighter.z = on_field(fight, point)
    survey(fight, fighter)


@extra()
def survey(fight: Fight, fighter: Fighter) -> None:
    """Work out what depends on a fighter's place. Call this whenever it changes."""
    bounds, x, y = fight.rules.bounds, fighter.x, fighter.y
    fighter.to_edge = min(x, y, bounds[0] - x, bounds[1] - y) // 10
    fighter.in_cover = distance(place_of(fighter), nearest_cover(fight, fighter)) <= COVER_RADIUS


@rule
def size_of(fight: Fight, fighter: Combatant) -> int:
    mounted = fight.extended and fighter.now.mounted
    return fighter.sheet.mount.size if mounted else fighter.sheet.size


@rule
def weight_of(fighter: Combatant) -> int:
    return fighter.sheet.weight + fighter.sheet.mount.weight * fighter.now.mounted


@extra(0, hot=True)
def full_move(fight: Fight, fighter: Combatant, flying: bool) -> int:
    """A land or air move, after armour, fatigue and a crippling wound."""
    now, sheet, kit = fighter.now, fighter.sheet, kit_of(fighter)
    if now.mounted:
        return 0 if flying else sheet.mount.move
    if now.fatigue == MOST_FATIGUE:
        return 0 if flying or kit.land_speed <= 0 else sheet.step
    speed = (kit.air_speed if flying else kit.land_speed) - now.fatigue - now.crippled
    return max(0, speed) * (sheet.reach if flying else sheet.step)


@extra(0, hot=True)
def allowance(fight: Fight, fighter: Combatant, gait: int) -> int:
    """How far a gait would carry the fighter on the level; 0 if it cannot use it."""
    now, flying = fighter.now, gait >= Gait.FLY
    exhausted = gait == Gait.RUN and now.fatigue == MOST_FATIGUE and not now.mounted
    if now.prone or now.inside != NONE or exhausted or (now.z > 0 and not flying):
        return 0
    length = full_move(fight, fighter, flying)
    length *= 2 if gait == Gait.RUN else 3 if gait == Gait.DIVE else 1
    if now.held_by != NONE:
        if now.grip <= Grip.HEAD:
            length = length * (100 - fight.rules.grip_slows[now.grip - Grip.LEG]) // 100
        holder = combatant(fight, now.held_by)
        length = min(length, max(0, kit_of(holder).strike - gap(now, holder.now)))
    return min(length, FAR)


@extra((0, 0, 0))
def nearest_cover(fight: Fight, fighter: Fighter) -> Point:
    """Far outside the field, if it has no cover."""
    here, best = place_of(fighter), (2 * FAR, 2 * FAR, 0)
    for index in range(fight.rules.cover_count):
        spot = fight.rules.cover[index][0], fight.rules.cover[index][1], 0
        best = spot if distance(here, spot) < distance(here, best) else best
    return best


@rule
def knock_prone(fight: Fight, target: Combatant) -> None:
    target.now.prone = True
    report_status(fight, target.who, Status.PRONE, 0)


@rule
def drop(fight: Fight, taker: Combatant, owner: Combatant, item: int, thrown: int) -> None:
    """The item lands at its owner's feet, or `thrown` from the taker, on the taker's far side."""
    now = owner.now
    if item == Item.WEAPON:
        now.disarmed = True
    else:
        now.shield_dropped = True
    refit(now)
    report_status(
        fight, owner.who, Status.DISARMED if item == Item.WEAPON else Status.SHIELD_DROPPED, 0
    )
    if fight.extended:
        spot = away_from(now, taker.now, thrown) if thrown else place_of(now)
        now.dropped_x, now.dropped_y, _ = on_field(fight, spot)


@rule
def dropped_at(fighter: Fighter) -> Point:
    return fighter.dropped_x, fighter.dropped_y, 0


@extra(False, hot=True)
def dropped_within_reach(fight: Fight, fighter: Combatant) -> bool:
    now = fighter.now
    if not (now.disarmed or now.shield_dropped):
        return False
    return distance(place_of(now), dropped_at(now)) <= fighter.sheet.reach
