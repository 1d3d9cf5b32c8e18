"""Sneaking, walking, sprinting and leaping."""

from redash_env.engine.geometry import Point, distance
from redash_env.engine.jit import at, rule
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.actor_reactor.actions import STEP, Action
from redash_env.rulesets.actor_reactor.events import Check, Event, Status, Term, report_status
from redash_env.rulesets.actor_reactor.field import gap, goal_of, is_foe, place_of, put_at
from redash_env.rulesets.actor_reactor.rolls import d20, passes, term
from redash_env.rulesets.actor_reactor.state import Combatant, Fight


@rule
def stride(fight: Fight, gait: int) -> int:
    return at(fight.rules.moves, gait - Action.SNEAK_SHORT)


@rule
def agile(fight: Fight, mover: Combatant, check: Check) -> bool:
    evasion = fight.state.evasion * (mover.who == fight.state.mover)
    total = d20(fight) + term(fight, Term.AGILITY, mover.sheet.agility)
    return passes(fight, mover, check, total + term(fight, Term.EVASION, evasion))


@rule
def gets_away(fight: Fight, mover: Combatant, goal: Point, height: int) -> bool:
    """Leaving the reach of any foe takes one Agility check."""
    reach, leaving = fight.rules.reach, False
    for who in range(len(fight.fighters)):
        foe = combatant(fight, who)
        if is_foe(fight, mover, who) and gap(mover, foe) <= reach:
            leaving |= distance(goal, place_of(foe.now)) + height + foe.now.height > reach
    return not leaving or agile(fight, mover, Check.EVADE)


@rule
def move(fight: Fight, mover: Combatant, other: Combatant, gait: int, destination: int) -> bool:
    """False if it ends the turn. A move that fails has still been paid for."""
    rules, now = fight.rules, mover.now
    goal = goal_of(fight, mover, other, destination, stride(fight, gait))
    now.sneaking = 0
    if gait >= Action.SPRINT_SHORT and not agile(fight, mover, Check.SPRINT):
        return True
    if not gets_away(fight, mover, goal, 0):
        return True
    note(fight, Event.MOVED, mover.who, destination, distance(place_of(now), goal))
    put_at(fight, mover, goal)

    halved = gait == Action.SNEAK_LONG or gait == Action.SPRINT_SHORT
    subtlety = mover.sheet.subtlety // 2 if halved else mover.sheet.subtlety
    if gait <= Action.SNEAK_LONG:
        now.sneaking = max(0, rules.sneak_bonus + subtlety)
    elif gait >= Action.SPRINT_SHORT:
        now.exposed = max(0, rules.sprint_exposure - subtlety)
    elif agile(fight, mover, Check.WALK):
        fight.state.halves_left += 1
    else:
        return False
    return True


@rule
def leap(fight: Fight, mover: Combatant, points: int) -> None:
    mover.now.sneaking = 0
    if gets_away(fight, mover, place_of(mover.now), points // STEP):
        mover.now.height = points // STEP
        report_status(fight, mover.who, Status.LEAPT, mover.now.height)
