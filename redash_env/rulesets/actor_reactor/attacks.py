"""An attack: who it falls on, what may stop it, the rolls, and the damage."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.actor_reactor.actions import (
    CLOSE,
    SHOTS,
    SPELLS,
    STEP,
    STRIKES,
    TRICKS,
    Action,
)
from redash_env.rulesets.actor_reactor.events import (
    Check,
    Event,
    Result,
    Status,
    Term,
    report_status,
)
from redash_env.rulesets.actor_reactor.field import gap, nearest_foe
from redash_env.rulesets.actor_reactor.rolls import d20, dice, has, one_more, passes, term, timing
from redash_env.rulesets.actor_reactor.state import Combatant, Fight

FULL_DAMAGE_AT = 11  # "over 10"
SLASHED = 3  # foes at most


@rule
def range_of(fight: Fight, attack: int) -> int:
    rules = fight.rules
    if has(CLOSE, attack):
        return rules.reach
    if has(SHOTS, attack):
        return rules.bow_range
    return rules.bolt_range if has(SPELLS, attack) else rules.throw_range


@rule
def make_attack(fight: Fight, attacker: Combatant, attack: int) -> None:
    """The foe named comes first. A Slash goes on to the nearest others."""
    who, reached = fight.state.target, 0
    blows = 2 if attack == Action.REPETITION else 1
    blows = fight.rules.multi_shots if attack == Action.MULTI_SHOT else blows
    for _ in range(SLASHED if attack == Action.SLASH else 1 + (attack == Action.MULTI_SHOT)):
        if who == NONE:
            break
        foe = combatant(fight, who)
        note(fight, Event.TARGET, who, 0, 0)
        for _ in range(blows):
            if foe.now.life_points > 0:
                deal_blow(fight, attacker, foe, attack)
        reached |= 1 << who
        who = fight.state.second_target
        if attack == Action.SLASH:
            who = nearest_foe(fight, attacker, reached, fight.rules.reach)


@rule
def deal_blow(fight: Fight, attacker: Combatant, foe: Combatant, attack: int) -> None:
    now = attacker.now
    sneaking, now.sneaking = now.sneaking, 0
    if gap(attacker, foe) > range_of(fight, attack):  # the answer has moved it
        report_status(fight, foe.who, Status.OUT_OF_RANGE, 0)
        return
    if has(SPELLS, attack):
        total = d20(fight) + term(fight, Term.MAGIC, attacker.sheet.magic)
        if not passes(fight, attacker, Check.MAGIC, total):
            return
    if attack == Action.CHARGE:
        foe.now.open, foe.now.opened_by = 0, NONE
    if is_defended(fight, attacker, foe):
        return
    if sneaking:
        total = d20(fight) + term(fight, Term.WISDOM, foe.sheet.wisdom)
        if passes(fight, foe, Check.NOTICE, total + term(fight, Term.SNEAKING, -sneaking)):
            sneaking = 0

    total = attack_roll(fight, attacker, foe, attack) + term(fight, Term.SNEAKING, sneaking)
    total += term(fight, Term.SPRINTING, foe.now.exposed)
    if now.aiming_at == foe.who:
        total += term(fight, Term.TARGETING, now.aim)
        now.aim, now.aiming_at = 0, NONE
    if has(TRICKS, attack):
        play_trick(fight, attacker, foe, attack, total)
        return
    result = contest(fight, attacker, foe, attack, total)
    if result != Result.MISS and attack == Action.RAMMING:
        foe.now.floored = True
        report_status(fight, foe.who, Status.FLOORED, 0)
    elif result != Result.MISS:
        wound(fight, foe, damage_of(fight, attacker, attack, result))


@rule
def is_defended(fight: Fight, attacker: Combatant, foe: Combatant) -> bool:
    """Each guard that is still in reach has one try, until one of them passes."""
    for who in range(len(fight.fighters)):
        guard = combatant(fight, who)
        if guard.now.guarding == foe.who and gap(guard, foe) <= fight.rules.reach:
            guard.now.guarding = NONE
            total = d20(fight) + term(fight, Term.STRENGTH, guard.sheet.strength)
            total += term(fight, Term.PERSISTENCE, -attacker.sheet.persistence)
            if passes(fight, guard, Check.DEFEND, total):
                return True
    return False


@rule
def attack_roll(fight: Fight, attacker: Combatant, foe: Combatant, attack: int) -> int:
    """The d20, and what the action itself adds."""
    rules, sheet = fight.rules, attacker.sheet
    stronger = Action.STRONGER_STRIKE_2 <= attack <= Action.STRONGER_STRIKE_8
    points, face = at(rules.prices, attack) * stronger, roll(fight, 20)
    for _ in range(points // rules.points_per_roll if stronger else 0):
        face = max(face, roll(fight, 20))
    total = term(fight, Term.ROLLED, face)
    if has(STRIKES, attack):
        bonus = rules.ramming_bonus if attack == Action.RAMMING else points // STEP
        total += term(fight, Term.ACTION, bonus)
        return total + term(fight, Term.BLOCKED, -rules.block_penalty * foe.now.blocking)
    if has(SHOTS, attack):
        total += term(fight, Term.ACCURACY, sheet.bow_accuracy)
        quick = attack == Action.QUICK_SHOT
        return total + term(fight, Term.ACTION, -rules.quick_shot_penalty * quick)
    if attack == Action.THROW:
        attacker.now.throwing_uses = one_more(attacker.now.throwing_uses)
        total += term(fight, Term.ACCURACY, rules.throw_accuracy)
        return total + term(fight, Term.THROWING, sheet.throwing_accuracy)
    if attack == Action.CHARGE or attack == Action.DISARM:
        return total + term(fight, Term.STRENGTH, sheet.strength)
    return total + term(fight, Term.AGILITY, sheet.agility)


@rule
def play_trick(fight: Fight, attacker: Combatant, foe: Combatant, trick: int, total: int) -> None:
    """Disarm or Open Cover. A Block may undo one that passes."""
    check = Check.DISARM if trick == Action.DISARM else Check.OPEN_COVER
    total += term(fight, Term.PERSISTENCE, -foe.sheet.persistence)
    if not passes(fight, attacker, check, total):
        return
    if foe.now.blocking:
        total = d20(fight) + term(fight, Term.PERSISTENCE, foe.sheet.persistence)
        total += term(fight, Term.STRENGTH, -attacker.sheet.strength)
        if passes(fight, foe, Check.BLOCK, total):
            return
    if trick == Action.DISARM:
        foe.now.disarmed = True
        report_status(fight, foe.who, Status.DISARMED, 0)
    else:
        foe.now.open, foe.now.opened_by = 1 + fight.rules.open_turns, attacker.who
        report_status(fight, foe.who, Status.OPENED, 0)


@rule
def contest(fight: Fight, attacker: Combatant, foe: Combatant, attack: int, total: int) -> Result:
    """The higher total wins, and a tie goes to the defender. A Charge allows no defence."""
    if attack == Action.CHARGE:
        return Result.FULL if passes(fight, attacker, Check.CHARGE, total) else Result.MISS
    total += timing(fight, attacker)
    note(fight, Event.ATTACK, attacker.who, 0, total)
    speed = foe.sheet.reaction_speed // 2 if has(SHOTS, attack) else foe.sheet.reaction_speed
    defence = d20(fight) + term(fight, Term.REACTION_SPEED, speed)
    foe.now.reaction_uses = one_more(foe.now.reaction_uses)
    note(fight, Event.DEFENCE, foe.who, 0, defence)
    result = Result.FULL if total >= FULL_DAMAGE_AT else Result.HALF
    result = result if total > defence else Result.MISS
    note(fight, Event.RESULT, attacker.who, result, 0)
    return result


@rule
def damage_of(fight: Fight, attacker: Combatant, attack: int, result: int) -> int:
    rules, sheet = fight.rules, attacker.sheet
    count, sides = 1, sheet.melee_die
    if has(SHOTS, attack):
        sides = sheet.bow_die
    elif has(SPELLS, attack):
        count, sides = rules.bolt_dice, rules.bolt_die
    elif attack == Action.THROW:
        sides = rules.throw_die
    elif attacker.now.disarmed:
        sides = min(sides, rules.disarmed_die)
    damage = dice(fight, count, sides)
    damage += term(fight, Term.DIE_SIZE, sides * (attack == Action.CHARGE))
    damage += term(fight, Term.DOUBLED, damage * (attack == Action.TRUE_STRIKE))
    return damage + term(fight, Term.HALVED, (damage // 2 - damage) * (result == Result.HALF))


@rule
def wound(fight: Fight, foe: Combatant, damage: int) -> None:
    foe.now.life_points = max(0, foe.now.life_points - damage)
    note(fight, Event.DAMAGE, foe.who, 0, damage)
    note(fight, Event.LIFE, foe.who, 0, foe.now.life_points)
    if foe.now.life_points == 0:
        foe.now.guarding = NONE
        report_status(fight, foe.who, Status.OUT, 0)
