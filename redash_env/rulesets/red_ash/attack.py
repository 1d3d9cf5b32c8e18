"""An attack, once both sides have chosen: roll, pay, apply."""

from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Action, Approach, Effect, Response
from redash_env.rulesets.red_ash.charges import barge, overrunning, riposte
from redash_env.rulesets.red_ash.choices import legal_defences
from redash_env.rulesets.red_ash.damage import deal_damage, surprised
from redash_env.rulesets.red_ash.effects import apply_effect, cut_armour
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import (
    Event,
    Reading,
    Result,
    Status,
    Term,
    report,
    report_status,
)
from redash_env.rulesets.red_ash.fatigue import collapse_if_spent, pay
from redash_env.rulesets.red_ash.field import knock_prone
from redash_env.rulesets.red_ash.grapple import release, works_a_hold
from redash_env.rulesets.red_ash.monsters import after_hit, flails
from redash_env.rulesets.red_ash.reserve import run_for_cover
from redash_env.rulesets.red_ash.reveal import attacker_reads, is_blind
from redash_env.rulesets.red_ash.scores import attack_score, defence_score, term
from redash_env.rulesets.red_ash.state import Bonus, Combatant, Fight
from redash_env.rulesets.red_ash.tokens import spend_token


@rule
def resolve_attack(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> Bonus:
    """Returns the one bonus attack that it earned, for either side."""
    state = fight.state
    if attack.response != Response.CHOSEN:
        state.defence = NONE  # a defence that was shown first lapses, at no cost
    announce_defence(fight, attack)
    on_turn = state.bonus == Bonus.NONE
    if flails(fight, attacker, defender):
        pay_for_attack(fight, attacker, attack)
        return Bonus.NONE
    run_for_cover(fight, attacker, defender, attack)
    attack_token = spend_token(attacker.now, defender.who, on_turn and not overrunning(fight))
    defence_token = spend_token(defender.now, attacker.who, on_turn and state.defence != NONE)

    if overrunning(fight):
        score = term(fight, attacker, Term.MOMENTUM, state.momentum)
        report(fight, Event.SCORE, attacker.who, score)
    else:
        score = attack_score(fight, attacker, defender, attack, attack_token)
        pay_for_attack(fight, attacker, attack)
    earned, swings_left = Bonus.NONE, attack.swings
    while True:
        margin = score - defend(fight, attacker, defender, attack, defence_token)
        life_points = defender.now.life_points
        bonus = land(fight, attacker, defender, attack, margin)
        follow_through(fight, attacker, defender, attack, score, margin, life_points)
        earned = earned if bonus == Bonus.NONE else bonus
        collapse_if_spent(fight, defender)
        swings_left -= 1
        if swings_left == 0 or defender.now.out or attacker.now.life_points <= 0:
            break
        brace_if_barred(fight, defender)
        if fight.rules.double_rolls_twice:
            score = attack_score(fight, attacker, defender, attack, attack_token)
    if attack.exposes:
        attacker.now.exposed = True
        report_status(fight, attacker.who, Status.EXPOSED, 0)
    if fight.extended and attack.overreaches:
        attacker.now.lunged = min(2, attacker.now.lunged + 1)
        report_status(fight, attacker.who, Status.OVERREACHED, attacker.now.lunged)
    return earned


@rule
def attack_cost(fight: Fight, attacker: Combatant, attack: Action) -> tuple[int, int]:
    # Bonus attacks can earn more of themselves, so only their cost ends a chain.
    least = 1 if fight.state.bonus else 0
    mental = attack.map + (attacker.sheet.power.map if fight.extended and attack.power else 0)
    return max(attack.pap + kit_of(attacker).attack_pap, least), mental


@rule
def pay_for_attack(fight: Fight, attacker: Combatant, attack: Action) -> None:
    physical, mental = attack_cost(fight, attacker, attack)
    pay(fight, attacker, physical, mental)


@extra(hot=True)
def follow_through(
    fight: Fight,
    attacker: Combatant,
    defender: Combatant,
    attack: Action,
    score: int,
    margin: int,
    life_points: int,
) -> None:
    """What else a swing brings about. The defender had `life_points` before it."""
    defender.now.unaware = False
    if attack.approach == Approach.OVERRUN:
        barge(fight, attacker, defender, score, margin)
    if margin < 0:
        if works_a_hold(attack) and defender.now.held_by == attacker.who:
            release(fight, defender)
        if fight.state.defence != NONE:
            riposte(
                fight, attacker, defender, at(fight.rules.actions, fight.state.defence), -margin
            )
        return
    if margin >= attack.floors_at and not (defender.now.out or defender.now.prone):
        knock_prone(fight, defender)
    if attack.damage > 0 and attack.effect == Effect.NONE and not attack.power:
        after_hit(fight, attacker, defender, defender.now.life_points < life_points)


@rule
def announce_defence(fight: Fight, attack: Action) -> None:
    state = fight.state
    if state.defence == NONE:
        note(fight, Event.RESPONSE, state.defender, attack.response, 0)
        return
    reading = Reading.BLIND if is_blind(fight) else Reading.SAW_ATTACK
    reading = Reading.SHOWN_FIRST if attacker_reads(fight) else reading
    note(fight, Event.DEFENCE, state.defender, state.defence, reading)


@rule
def brace_if_barred(fight: Fight, defender: Combatant) -> None:
    """An earlier swing may have broken the item that the defence needs."""
    state = fight.state
    if state.defence != NONE and not legal_defences(fight, defender) >> state.defence & 1:
        state.defence = fight.rules.brace
        note(fight, Event.DEFENCE, defender.who, state.defence, Reading.FELL_BACK)


@rule
def defend(
    fight: Fight, attacker: Combatant, defender: Combatant, attack: Action, token: int
) -> int:
    """Roll and pay for one swing's defence. A forced response costs only the gear's PAP."""
    score = defence_score(fight, attacker, defender, attack, token)
    physical, mental = 0, 0
    if fight.state.defence != NONE:
        defence = at(fight.rules.actions, fight.state.defence)
        physical, mental = defence.pap, defence.map
    pay(fight, defender, physical + kit_of(defender).defence_pap, mental)
    return score


@rule
def land(
    fight: Fight, attacker: Combatant, defender: Combatant, attack: Action, margin: int
) -> Bonus:
    """Apply one swing, which the attacker won by `margin`."""
    chosen = fight.state.defence != NONE
    answer = at(fight.rules.actions, fight.state.defence) if chosen else attack
    if margin < 0:
        note(fight, Event.RESULT, attacker.who, Result.MISS, margin)
        counter_at = min(answer.counter_at, attack.counter_at)
        return Bonus.COUNTER if -margin >= counter_at else Bonus.NONE
    critical = (margin >= fight.rules.critical_at) | surprised(fight, defender)
    result = (
        Result.CRITICAL.value if critical & (attack.critical > 0) else Result.TIE + (margin > 0)
    )
    note(fight, Event.RESULT, attacker.who, result, margin)
    if attack.effect == Effect.FEINT:
        cut_armour(fight, defender, margin)
    deal_damage(fight, attacker, defender, attack, result, margin)
    if defender.now.out:
        return Bonus.NONE
    if chosen and margin >= answer.unbalanced_at:
        defender.now.unbalanced = True
        report_status(fight, defender.who, Status.UNBALANCED, 0)
    if attack.effect == Effect.NONE:
        return Bonus.NONE
    return apply_effect(fight, attacker, defender, attack, margin)
