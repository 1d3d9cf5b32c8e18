"""The arrival of a charge, the run of an Overrun, and the defences that answer them."""

from redash_env.engine.geometry import Point, distance, nearest_on_path, shifted, towards
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Action, Approach, Gait, Riposte
from redash_env.rulesets.red_ash.damage import strike
from redash_env.rulesets.red_ash.destinations import gait_of
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.fatigue import pay
from redash_env.rulesets.red_ash.field import SLACK, gap, knock_prone, place_of, size_of
from redash_env.rulesets.red_ash.grapple import push
from redash_env.rulesets.red_ash.movement import goal_in, travel
from redash_env.rulesets.red_ash.reserve import use_reserve
from redash_env.rulesets.red_ash.sheet import DamageType
from redash_env.rulesets.red_ash.state import FAR, Combatant, Fight
from redash_env.rulesets.red_ash.targets import can_be_attacked


@extra(NONE)
def arrive(fight: Fight, mover: Combatant, action: Action) -> int:
    """Make the move that was waiting. Gives the fighter that it now attacks, if any."""
    state, now, goal = fight.state, mover.now, goal_in(fight.state)
    nowhere = goal == place_of(now) and action.approach != Approach.RUN_PAST
    if now.out or now.prone or now.inside != NONE or nowhere:
        state.walked = True
        if not now.out:
            report_status(fight, mover.who, Status.STOPPED, 0)
        end_move(fight)
        return NONE
    if action.approach == Approach.OVERRUN:
        victim = run_on(fight, mover)
        if victim != NONE:
            return victim
    else:
        length, quarry = travel(fight, mover, goal, gait_of(action)), state.quarry
        if action.approach and can_still_attack(fight, mover, action):
            end_move(fight)
            state.charged = max(1, length)
            return quarry
    if action.approach and not state.momentum:  # a run with no attack to pay for it
        pay(fight, mover, action.pap, 0)
    end_move(fight)
    return NONE


@extra(False)
def can_still_attack(fight: Fight, mover: Combatant, action: Action) -> bool:
    """Opportunity attacks may have cost the mover its weapon, or moved its quarry."""
    kit, quarry = kit_of(mover), at(fight.fighters, fight.state.quarry)
    if mover.now.out or not can_be_attacked(quarry) or kit.unable >> fight.state.provoking & 1:
        return False
    if action.approach == Approach.RUN_PAST:
        return kit.range > 0
    return gap(mover.now, quarry) <= kit.strike


@extra()
def end_move(fight: Fight) -> None:
    state = fight.state
    state.provoking = state.quarry = NONE
    state.destination = state.momentum = state.goal[0] = state.goal[1] = state.goal[2] = 0
    for who in range(len(fight.fighters)):
        fight.fighters[who].in_path = fight.fighters[who].provoked = False


@rule
def overrunning(fight: Fight) -> bool:
    """Whether this attack carries on an Overrun whose one roll has been made."""
    return fight.extended and fight.state.momentum > 0 and not fight.state.bonus


@extra(NONE)
def run_on(fight: Fight, mover: Combatant) -> int:
    """Carry an Overrun up to the next foe that stands its ground, or to its end."""
    here, goal = place_of(mover.now), goal_in(fight.state)
    for _ in range(len(fight.fighters)):
        who = next_in_path(fight, mover)
        if who == NONE:
            break
        foe = combatant(fight, who)
        foe.now.in_path = False
        if use_reserve(fight, foe, aside(mover, foe, goal), Status.SIDESTEPPED):
            continue
        abreast = distance(here, nearest_on_path(here, goal, place_of(foe.now)))
        stop = towards(here, goal, max(0, abreast - mover.sheet.reach + SLACK))
        length = travel(fight, mover, stop, Gait.RUN)
        if size_of(fight, foe) > size_of(fight, mover):
            report_status(fight, mover.who, Status.STOPPED, 0)
            return NONE
        fight.state.charged = max(1, length)
        return who
    travel(fight, mover, goal, Gait.RUN)
    return NONE


@extra(NONE)
def next_in_path(fight: Fight, mover: Combatant) -> int:
    nearest, least = NONE, 4 * FAR
    for who in range(len(fight.fighters)):
        foe = fight.fighters[who]
        if foe.in_path and can_be_attacked(foe) and gap(mover.now, foe) < least:
            nearest, least = who, gap(mover.now, foe)
    return nearest


@rule
def aside(mover: Combatant, foe: Combatant, goal: Point) -> Point:
    """Just clear of an Overrun's path, on the side where the foe already is."""
    here, there = place_of(mover.now), place_of(foe.now)
    x, y = goal[0] - here[0], goal[1] - here[1]
    side = 1.0 if x * (there[1] - here[1]) >= y * (there[0] - here[0]) else -1.0
    room = (mover.sheet.reach + foe.sheet.reach) // 2 + SLACK
    clear = shifted(nearest_on_path(here, goal, there), -y * side, x * side, 0.0, float(room))
    return clear[0], clear[1], there[2]


@extra()
def barge(fight: Fight, mover: Combatant, foe: Combatant, score: int, margin: int) -> None:
    """A loser is pushed aside and slows the Overrun. A winner stops it."""
    if margin < 0:
        report_status(fight, mover.who, Status.STOPPED, 0)
        end_move(fight)
    else:
        push(fight, foe, aside(mover, foe, goal_in(fight.state)))
        fight.state.momentum = max(1, score - fight.rules.overrun_slowing)


@extra()
def riposte(
    fight: Fight, attacker: Combatant, defender: Combatant, defence: Action, lead: int
) -> None:
    """What a won Set Spear or Unhorse does to the attacker."""
    if defence.riposte == Riposte.NONE:
        return
    if defence.riposte == Riposte.IMPALE:
        piercing = DamageType.PIERCING.value
        report_status(fight, attacker.who, Status.IMPALED, 0)
        strike(fight, defender, attacker, piercing, kit_of(defender).damage[piercing])
    else:
        attacker.now.mounted = False
        report_status(fight, attacker.who, Status.UNHORSED, 0)
    if lead >= defence.strong_at and not (attacker.now.out or attacker.now.prone):
        knock_prone(fight, attacker)
