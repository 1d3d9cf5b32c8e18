"""What may be chosen. An action is legal when no circumstance that bars it holds."""

from redash_env.engine.intrinsics import highest_bit
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import SIZE_SPAN, Approach, Gait
from redash_env.rulesets.red_ash.bars import Bar
from redash_env.rulesets.red_ash.destinations import legal_destinations
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import allowance, dropped_within_reach, gap, size_of
from redash_env.rulesets.red_ash.monsters import swarm_on
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import HALVES, METRE, Combatant, Decision, Fight, Grip
from redash_env.rulesets.red_ash.targets import legal_targets, needs_aid


@rule
def legal(fight: Fight, kind: int) -> tuple[int, int]:
    """The first action of this decision's page, and a bit for each legal one from there."""
    state = fight.state
    if fight.extended and kind == Decision.TARGET:
        return fight.rules.first_target, legal_targets(fight, state.mover)
    defender = combatant(fight, state.defender)
    if kind == Decision.DEFENCE:
        return 0, legal_defences(fight, defender)
    attacker = combatant(fight, state.attacker)
    if fight.extended and kind == Decision.DESTINATION:
        return fight.rules.first_destination, legal_destinations(fight, attacker, defender)
    return 0, legal_deeds(fight, kind, attacker, defender)


@rule
def legal_defences(fight: Fight, defender: Combatant) -> int:
    """Nothing here depends on an unseen attack, so a mask never gives a secret choice away."""
    barred = fight.rules.barred
    ruled_out = (
        barred[Bar.DEFENCE]
        | kit_of(defender).unable
        | barred[Bar.PRONE] * defender.now.prone
        | barred[Bar.STUNNED] * defender.now.stunned
        | impossible_ripostes(fight, defender)
    )
    return defender.sheet.allowed & ~ruled_out or 1 << fight.rules.brace


@extra(0, hot=True)
def impossible_ripostes(fight: Fight, defender: Combatant) -> int:
    state, barred, attacker = (
        fight.state,
        fight.rules.barred,
        combatant(fight, fight.state.attacker),
    )
    ready = not defender.now.unaware
    charging = (
        state.charged > 0 and at(fight.rules.actions, state.attack).approach != Approach.RUN_PAST
    )
    near = charging or gap(attacker.now, defender.now) <= kit_of(defender).strike
    return barred[Bar.NO_CHARGE] * (not (ready and charging)) | barred[Bar.NO_RIDER] * (
        not (ready and near and attacker.now.mounted)
    )


@rule
def legal_deeds(fight: Fight, kind: int, attacker: Combatant, foe: Combatant) -> int:
    barred = fight.rules.barred
    lead = min(max(size_of(fight, attacker) - size_of(fight, foe), -SIZE_SPAN), SIZE_SPAN)
    dropped = dropped_within_reach(fight, attacker) if fight.extended else attacker.now.disarmed > 0
    ruled_out = (
        at(barred, kind)
        | kit_of(attacker).unable
        | kit_of(foe).immune
        | at(barred, Bar.SIZE_LEAD + lead)
        | barred[Bar.HALF_SPENT] * (fight.state.halves_left < HALVES)
        | barred[Bar.STANDING] * (not attacker.now.prone)
        | barred[Bar.NOTHING_DROPPED] * (not dropped)
        | barred[Bar.FOE_PRONE] * foe.now.prone
        | out_of_place(fight, attacker, foe)
        | hindered(fight, attacker)
        | unsuited(fight, attacker, foe, lead)
    )
    return attacker.sheet.allowed & ~ruled_out


@extra(0, hot=True)
def out_of_place(fight: Fight, mover: Combatant, foe: Combatant) -> int:
    """What distance and the means to move rule out. A bonus attack is always in reach."""
    rules, kit, now = fight.rules, kit_of(mover), mover.now
    barred, apart = rules.barred, 0 if fight.state.bonus else gap(now, foe.now)
    run = allowance(fight, mover, Gait.RUN)
    flight = allowance(fight, mover, Gait.FLY)
    walked, alone = fight.state.walked > 0, foe.who == mover.who
    run_up = apart - kit.strike
    ruled_out = (
        barred[Bar.NO_WALK] * (walked or alone or allowance(fight, mover, Gait.WALK) == 0)
        | barred[Bar.NO_RUN] * (alone or run == 0)
        | barred[Bar.NO_FLIGHT] * (walked or alone or flight == 0)
        | barred[Bar.NO_DIVE] * (flight == 0 or now.z <= foe.now.z + mover.sheet.reach)
        | barred[Bar.NO_RUN_UP] * (not mover.sheet.step < run_up <= run or foe.now.z > 0)
        | barred[Bar.NO_RUN_THROUGH] * (apart + mover.sheet.reach > run)
        | barred[Bar.BEYOND_RANGE] * (kit.range == 0 or apart > kit.range)
        | barred[Bar.BEYOND_POWER] * (apart > mover.sheet.power.range)
    )
    if apart > kit.strike:
        ruled_out |= barred[Bar.BEYOND_STRIKE] & ~(barred[Bar.SHOT] if apart <= kit.range else 0)
    stretching = barred[Bar.STRETCHES]
    while stretching:  # the few attacks with a reach of their own
        action = highest_bit(stretching)
        stretching ^= 1 << action
        ruled_out |= (100 * apart > kit.strike * at(rules.actions, action).reach) << action
    return ruled_out


@extra(0, hot=True)
def hindered(fight: Fight, mover: Combatant) -> int:
    """What the mover's own plight rules out."""
    state, barred, now = fight.state, fight.rules.barred, mover.now
    head_held = now.grip == Grip.HEAD
    return (
        barred[Bar.PINNED] * now.pinned
        | barred[Bar.FLOORED] * now.prone
        | barred[Bar.HELD] * (now.held_by != NONE)
        | barred[Bar.HEAD_HELD] * head_held
        | barred[Bar.ATTACK] * (head_held and state.attacked > 0 and not state.bonus)
        | barred[Bar.SWALLOWED] * (now.inside != NONE)
        | barred[Bar.ATTACK] * (now.inside != NONE and not kit_of(mover).small)
        | barred[Bar.SWARMING] * (now.swarming != NONE)
        | barred[Bar.NOT_SWARMED] * (not barred[Bar.NOT_SWARMED] or not swarm_on(fight, mover.who))
        | barred[Bar.NO_SPARE] * (now.spare_health == 0 or now.grip == Grip.WEAPON)
        | barred[Bar.EGO_USED] * (now.ego_in == state.round)
        | barred[Bar.HOLD_USED] * state.held
        | barred[Bar.NO_RESERVE] * (now.reserve > 0 or not allowance(fight, mover, Gait.WALK))
    )


@extra(0, hot=True)
def unsuited(fight: Fight, mover: Combatant, other: Combatant, lead: int) -> int:
    """What the fighter named rules out."""
    barred, now = fight.rules.barred, other.now
    friendly, held = other.sheet.team == mover.sheet.team, now.held_by == mover.who
    aidable = needs_aid(now) and gap(mover.now, now) <= max(mover.sheet.reach, METRE)
    loose = kit_of(other).loose & (1 << Item.WEAPON) or now.grip >= Grip.WEAPON
    return (
        barred[Bar.FRIEND] * friendly
        | barred[Bar.NO_PATIENT] * (not (friendly and aidable))
        | barred[Bar.NO_TURN_TO_AWAIT] * (other.who == mover.who or now.out > 0)
        | barred[Bar.NOT_HOLDING] * (not held)
        | barred[Bar.HELD_BY_ANOTHER] * (now.held_by != NONE and not held)
        | barred[Bar.NOTHING_TO_WREST] * (not loose)
        | barred[Bar.NOT_BITTEN] * (not held and mover.now.bit != other.who)
        | at(barred, Bar.UPRIGHT_LEAD + lead) * (not now.prone)
    )
