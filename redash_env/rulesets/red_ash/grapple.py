"""Grapple: a hold, which must be won again on each of the holder's turns."""

from redash_env.engine.geometry import Point, distance
from redash_env.engine.jit import extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Action, Effect, Kind, grapples, maintains
from redash_env.rulesets.red_ash.equipment import refit
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.field import drop, knock_prone, on_field, place_of, put_at
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import Combatant, Fight, Grip


@extra()
def seize(fight: Fight, holder: Combatant, victim: Combatant, grip: int) -> None:
    now = victim.now
    now.held_by, now.grip = holder.who, grip
    now.pinned = now.choked = False
    refit(now)
    report_status(fight, victim.who, Status.HELD, grip)


@extra()
def maintain(fight: Fight, holder: Combatant, victim: Combatant, attack: Action) -> None:
    """Each win brings one effect, which lasts until the next."""
    now = victim.now
    now.pinned, now.choked = attack.effect == Effect.PIN, attack.effect == Effect.CHOKE
    if attack.effect == Effect.WREST:
        item = Item.SHIELD.value if now.grip == Grip.SHIELD else Item.WEAPON.value
        drop(fight, holder, victim, item, 0)
        if now.grip >= Grip.WEAPON:  # what was held is gone
            release(fight, victim)
        return
    report_status(fight, victim.who, Status.PINNED if now.pinned else Status.CHOKED, 0)
    if now.pinned and not now.prone:
        knock_prone(fight, victim)


@extra()
def release(fight: Fight, victim: Combatant) -> None:
    now = victim.now
    if now.held_by != NONE:
        now.held_by, now.grip = NONE, Grip.NONE
        now.pinned = now.choked = False
        refit(now)
        report_status(fight, victim.who, Status.FREED, 0)


@extra()
def let_go(fight: Fight, holder: int, but: int) -> None:
    """Free whoever this fighter holds, unless that is `but`."""
    for who in range(len(fight.fighters)):
        if fight.fighters[who].held_by == holder and who != but:
            release(fight, combatant(fight, who))


@rule
def works_a_hold(attack: Action) -> bool:
    return grapples(attack) or maintains(attack) or attack.effect == Effect.SWALLOW


@extra(hot=True)
def keep_or_let_go(fight: Fight, actor: Combatant, other: Combatant, action: Action) -> None:
    """Doing anything on one's turn but working the hold frees its victim.

    So does a grapple of anyone else, even as a bonus attack.
    """
    works_it = action.kind == Kind.ATTACK and works_a_hold(action)
    if works_it or not (fight.state.bonus or action.kind == Kind.EGO):
        let_go(fight, actor.who, other.who if works_it else NONE)


@extra()
def push(fight: Fight, victim: Combatant, goal: Point) -> None:
    """A push breaks any hold, ends any move, never provokes, and stops at the field's edge."""
    length = distance(place_of(victim.now), on_field(fight, goal))
    put_at(fight, victim.now, goal)
    victim.now.swarming, state = NONE, fight.state
    if victim.who == state.mover and state.quarry != NONE:
        state.goal[0], state.goal[1], state.goal[2] = place_of(victim.now)
    report_status(fight, victim.who, Status.PUSHED, length)
    release(fight, victim)
    let_go(fight, victim.who, NONE)
