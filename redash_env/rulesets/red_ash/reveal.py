"""Who chooses first, and who gets to see that choice."""

from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import MOST_DERIVED, NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Approach
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import gap
from redash_env.rulesets.red_ash.sheet import Root
from redash_env.rulesets.red_ash.shots import is_shot
from redash_env.rulesets.red_ash.state import Bonus, Combatant, Decision, Fight

INCOMPARABLE = -MOST_DERIVED


@rule
def decision(fight: Fight) -> tuple[int, int]:
    state = fight.state
    if state.mover == NONE:
        return NONE, NONE
    if fight.extended and state.defender == NONE:
        return state.mover, Decision.TARGET.value
    if fight.extended and state.steering:
        return state.mover, Decision.DESTINATION.value
    if state.attack != NONE or (state.defence == NONE and attacker_reads(fight)):
        return state.defender, Decision.DEFENCE.value
    return state.attacker, (Decision.BONUS if state.bonus else Decision.TURN).value


@rule
def is_surprise(fight: Fight) -> bool:
    """Counters and opportunity attacks: neither side sees the other's choice."""
    return fight.state.bonus == Bonus.COUNTER or fight.state.bonus == Bonus.OPPORTUNITY


@rule
def melee_lead(attacker: Combatant, defender: Combatant) -> int:
    return attacker.sheet.reading - defender.sheet.reading


@rule
def attacker_reads(fight: Fight) -> bool:
    """The lower level of root skill shows its choice first. On a tie, the attacker does."""
    attacker, defender = (
        combatant(fight, fight.state.attacker),
        combatant(fight, fight.state.defender),
    )
    if fight.extended:
        return reads_somehow(fight, attacker, defender) and not is_surprise(fight)
    return melee_lead(attacker, defender) > 0 and not is_surprise(fight)


@rule
def is_blind(fight: Fight) -> bool:
    """Whether the defender must choose without seeing the attack."""
    return is_surprise(fight) or goes_unseen(fight)


@rule
def revealed(fight: Fight) -> int:
    """The choice that the deciding fighter may see, or NONE. A move's own mover sees that."""
    state = fight.state
    if fight.extended and state.steering:
        return state.attack
    return NONE if is_blind(fight) else max(state.attack, state.defence)


@extra(0, hot=True)
def lead_in(fight: Fight, attacker: Combatant, defender: Combatant, root: int) -> int:
    """By how much the attacker's root skill exceeds the one that it is compared with."""
    if root == Root.MELEE:
        return melee_lead(attacker, defender)
    if root == Root.PSYCHE:  # it gives no outward sign
        return INCOMPARABLE
    apart, shot = gap(attacker.now, defender.now), root == Root.BALLISTICS
    level = attacker.sheet.ballistics if shot else attacker.sheet.power.level
    if apart <= kit_of(defender).strike:  # within its strike area, Melee compares with any root
        return level - defender.sheet.reading
    if not shot:
        alike = defender.sheet.power.root == root
        return level - defender.sheet.power.level if alike else INCOMPARABLE
    near = 2 * apart < min(kit_of(attacker).range, kit_of(defender).range)
    return level - defender.sheet.ballistics if near else INCOMPARABLE


@extra(False, hot=True)
def reads_somehow(fight: Fight, attacker: Combatant, defender: Combatant) -> bool:
    """Whether the attacker is the better at some way in which it could now attack."""
    hostile = attacker.sheet.team != defender.sheet.team
    if not hostile or defender.now.unaware or attacker.now.pinned or fight.state.charged:
        return False
    kit, power, apart = kit_of(attacker), attacker.sheet.power, gap(attacker.now, defender.now)
    usable = power.root != Root.MELEE and apart <= max(power.range, kit.strike)
    if usable and lead_in(fight, attacker, defender, power.root) > 0:
        return True
    if apart <= kit.strike and not kit.launcher:
        return melee_lead(attacker, defender) > 0
    return apart <= kit.range and lead_in(fight, attacker, defender, Root.BALLISTICS.value) > 0


@extra(False, hot=True)
def goes_unseen(fight: Fight) -> bool:
    state = fight.state
    if state.attack == NONE or state.steering:
        return False
    attacker, defender = combatant(fight, state.attacker), combatant(fight, state.defender)
    attack = at(fight.rules.actions, state.attack)
    if defender.now.unaware:
        return True
    if attack.approach == Approach.CHARGE or attack.approach == Approach.OVERRUN:
        return False  # nobody can disguise a charge
    root = Root.BALLISTICS.value if is_shot(fight, attacker, defender, attack) else Root.MELEE.value
    lead = lead_in(fight, attacker, defender, attacker.sheet.power.root if attack.power else root)
    return lead == INCOMPARABLE or lead > 0
