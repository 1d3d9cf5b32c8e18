"""Who decides, and what is legal. Beyond a duel, each action starts by naming a fighter."""

from redash_env.engine.blocks import named
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.eprp.actions import MAX_COST, STEP, Effect, Heading, Until
from redash_env.rulesets.eprp.house_rules import Gait
from redash_env.rulesets.eprp.movement import direction, distance, feet_left, is_within
from redash_env.rulesets.eprp.state import FAR, Combatant, Decision, Fight, Out

STOPS = len(Until)
EDGE = Heading.EDGE.value  # the headings before it are taken from the fighter named


@rule
def decision(fight: Fight) -> tuple[int, int]:
    return fight.state.mover, Decision.TARGET if fight.state.target == NONE else Decision.TURN


@rule
def legal(fight: Fight, kind: int) -> tuple[int, int]:
    if kind == Decision.TARGET:
        return fight.rules.first_target, legal_targets(fight)
    return 0, legal_actions(fight, fight.state.target, fight.state.apart)


@rule
def legal_targets(fight: Fight) -> int:
    """Those on the field whom the mover could do more about than pass; failing that, any one."""
    useful = present = 0
    for target in range(fight.rules.block_count - 1):
        other = named(fight, fight.state.mover, target)
        if other != NONE and not at(fight.fighters, other).out:
            actions = legal_actions(fight, other, apart_from(fight, other))
            useful |= (actions & (actions - 1) != 0) << target
            present |= 1 << target
    return useful if useful else present & -present


@rule
def legal_actions(fight: Fight, target: int, apart: int) -> int:
    state, rules = fight.state, fight.rules
    mover, other = combatant(fight, state.mover), combatant(fight, target)
    now, sheet = mover.now, mover.sheet
    budget = (
        min(state.count, MAX_COST) if state.acted else MAX_COST
    )  # one action is always possible
    barred = at(rules.too_dear, budget) | at(rules.too_far, apart) | now.used_up | state.spent
    barred |= rules.aimed * (target == mover.who) | rules.hostile * (other.sheet.team == sheet.team)
    barred |= rules.with_effect[Effect.MELEE] * (apart > sheet.reach)
    barred |= rules.with_effect[Effect.RANGED] * (apart > sheet.furthest_shot)
    barred |= rules.with_effect[Effect.TALK] * other.sheet.monster
    barred |= rules.with_effect[Effect.BURST] * ((state.feet > 0) | (now.gait != Gait.NORMAL))
    barred |= rules.with_effect[Effect.MOVE] * (feet_left(fight, now) < STEP)
    for until in range(STOPS):
        barred |= rules.approaching[until] * (apart <= sheet.stops[until])
    if now.rune != NONE:
        ready = now.rune_turns <= rules.rune_window and other.sheet.team != sheet.team
        ready = ready and apart <= at(rules.actions, now.rune).range
        barred |= rules.with_effect[Effect.RUNE] ^ ready << now.rune
    barred |= rules.with_effect[Effect.FLEE] if now.to_edge else barred_at_edge(fight, mover, other)
    return sheet.known & sheet.allowed & ~barred


@rule
def barred_at_edge(fight: Fight, mover: Combatant, other: Combatant) -> int:
    rules = fight.rules
    barred = rules.with_heading[EDGE]
    for heading in range(EDGE):
        x, y = direction(fight, mover.now, other.now, heading)
        barred |= rules.with_heading[heading] * ((x == 0) & (y == 0))
    for who in range(len(fight.fighters)):
        foe = combatant(fight, who)
        threatens = (foe.sheet.team != mover.sheet.team) & (foe.now.out == Out.NO)
        threatens &= is_within(foe.now.x - mover.now.x, foe.now.y - mover.now.y, foe.sheet.reach)
        barred |= rules.with_effect[Effect.FLEE] * threatens
    return barred


@rule
def apart_from(fight: Fight, other: int) -> int:
    return distance(at(fight.fighters, fight.state.mover), at(fight.fighters, other))


@rule
def aim_at(fight: Fight, target: int) -> None:
    fight.state.target = target
    fight.state.apart = 0 if target == NONE else apart_from(fight, target)


@rule
def named_unasked(fight: Fight) -> int:
    """A duel's other fighter, or the mover if it is alone on the field. NONE if it must choose."""
    mover, other = fight.state.mover, fight.state.mover
    for who in range(len(fight.fighters)):
        other = who if who != mover and not fight.fighters[who].out else other
    return other if other == mover or len(fight.fighters) == 2 else NONE


@rule
def nearest_foe(fight: Fight, viewer: int) -> int:
    """The viewer itself if no foe is on the field."""
    own, nearest, least = combatant(fight, viewer), viewer, FAR
    for who in range(len(fight.fighters)):
        foe = combatant(fight, who)
        if foe.sheet.team != own.sheet.team and not foe.now.out:
            apart = distance(own.now, foe.now)
            nearest, least = (who, apart) if apart < least else (nearest, least)
    return nearest
