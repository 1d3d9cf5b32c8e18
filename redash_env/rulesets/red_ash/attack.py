"""An attack, once both sides have chosen: roll, pay, apply."""

from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Action, Effect, Response
from redash_env.rulesets.red_ash.choices import defender_circumstances
from redash_env.rulesets.red_ash.damage import deal_damage
from redash_env.rulesets.red_ash.effects import apply_effect, cut_armour
from redash_env.rulesets.red_ash.equipment import burden, weapon_of
from redash_env.rulesets.red_ash.events import Event, Reading, Result, Status, report_status
from redash_env.rulesets.red_ash.fatigue import collapse_if_spent, pay
from redash_env.rulesets.red_ash.reveal import attacker_reads, is_blind
from redash_env.rulesets.red_ash.scores import attack_score, defence_score
from redash_env.rulesets.red_ash.state import Bonus, Fight
from redash_env.rulesets.red_ash.tokens import spend_token


@rule
def resolve_attack(fight: Fight) -> Bonus:
    """Returns the one bonus attack that it earned, for either side."""
    state = fight.state
    attack = fight.rules.actions[state.attack]
    attacker, defender = fight.fighters[state.attacker], fight.fighters[state.defender]
    if attack.response != Response.CHOSEN:
        state.defence = NONE  # a defence that was shown first lapses, at no cost
    announce_defence(fight, attack)
    attack_token = 0 if state.bonus else spend_token(attacker)
    defence_token = 0 if state.bonus or state.defence == NONE else spend_token(defender)

    earned, score = Bonus.NONE, 0
    for swing in range(attack.swings):
        if swing == 0 or fight.rules.double_rolls_twice:
            score = attack_score(fight, attack, attack_token)
        if swing == 0:
            pay_for_attack(fight, attack)
        bonus = land(fight, attack, score - defend(fight, attack, defence_token))
        if bonus != Bonus.NONE:
            earned = bonus
        collapse_if_spent(fight, state.defender)
        if defender.out:
            break
    if attack.exposes:
        attacker.exposed = True
        report_status(fight, state.attacker, Status.EXPOSED, 0)
    return earned


@rule
def announce_defence(fight: Fight, attack: Action) -> None:
    state = fight.state
    if state.defence == NONE:
        note(fight.log, Event.RESPONSE, state.defender, attack.response, 0)
        return
    reading = Reading.SHOWN_FIRST if attacker_reads(fight) else Reading.SAW_ATTACK
    reading = Reading.BLIND if is_blind(state) else reading
    note(fight.log, Event.DEFENCE, state.defender, state.defence, reading)


@rule
def attack_cost(fight: Fight, who: int, pap: int) -> int:
    return pap + burden(fight, who) + weapon_of(fight, who).pap


@rule
def pay_for_attack(fight: Fight, attack: Action) -> None:
    who = fight.state.attacker
    pap = attack_cost(fight, who, attack.pap)
    # Bonus attacks can earn more of themselves, so only their cost ends a chain.
    least = 1 if fight.state.bonus else 0
    pay(fight, who, max(pap, least), attack.map)


@rule
def defend(fight: Fight, attack: Action, token: int) -> int:
    """Roll and pay for the defence against one swing."""
    state, rules = fight.state, fight.rules
    who, pap, mental = state.defender, 0, 0
    if state.defence != NONE:
        # An earlier swing may have broken the item or floored the defender.
        barred = fight.sheets[who].bars[state.defence] & defender_circumstances(fight)
        if barred and state.defence != rules.brace:
            state.defence = rules.brace
            note(fight.log, Event.DEFENCE, who, state.defence, Reading.FELL_BACK)
        pap, mental = rules.actions[state.defence].pap, rules.actions[state.defence].map
    score = defence_score(fight, attack, token)
    pay(fight, who, pap + burden(fight, who), mental)
    return score


@rule
def result_of(fight: Fight, attack: Action, margin: int) -> Result:
    if margin < 0:
        return Result.MISS
    if margin >= fight.rules.critical_at and attack.critical:
        return Result.CRITICAL
    return Result.HIT if margin > 0 else Result.TIE


@rule
def land(fight: Fight, attack: Action, margin: int) -> Bonus:
    """Apply one swing, which the attacker won by `margin`."""
    state = fight.state
    defender, chosen = fight.fighters[state.defender], state.defence != NONE
    answer = fight.rules.actions[state.defence] if chosen else attack
    result = result_of(fight, attack, margin)
    note(fight.log, Event.RESULT, state.attacker, result, margin)
    if result == Result.MISS:
        counter_at = min(answer.counter_at, attack.counter_at)
        return Bonus.COUNTER if -margin >= counter_at else Bonus.NONE
    if attack.effect == Effect.FEINT:
        cut_armour(fight, margin)
    deal_damage(fight, attack, result, margin)
    if defender.out:
        return Bonus.NONE
    if chosen and margin >= answer.unbalanced_at:
        defender.unbalanced = True
        report_status(fight, state.defender, Status.UNBALANCED, 0)
    return Bonus.NONE if attack.effect == Effect.NONE else apply_effect(fight, attack, margin)
