"""Every roll is d20 + ability + skill + gear + fatigue + statuses."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Action, Effect, Response
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event, Term, report
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import Combatant, Fight


@rule
def term(fight: Fight, fighter: Combatant, name: Term, amount: int) -> int:
    """One named part of a score, so that narration can show the sum."""
    note(fight, Event.TERM, fighter.who, name, amount)
    return amount


@rule
def ability_roll(fight: Fight, fighter: Combatant, ability: int, skill: int) -> int:
    score = term(fight, fighter, Term.ROLLED, roll(fight, 20))
    value = at(fighter.sheet.abilities, ability)
    note(fight, Event.ABILITY, fighter.who, ability, value)
    score += value + term(fight, fighter, Term.SKILL, skill)
    return score + term(
        fight, fighter, Term.FATIGUE, -at(fight.rules.weariness, fighter.now.fatigue)
    )


@rule
def action_bonus(fight: Fight, fighter: Combatant, action: int, token: int) -> int:
    """What the action itself, gear that suits it and an Observe token add."""
    return (
        term(fight, fighter, Term.ACTION, at(fight.rules.actions, action).bonus)
        + term(fight, fighter, Term.GEAR, at(kit_of(fighter).bonuses, action))
        + term(fight, fighter, Term.TOKEN, token)
    )


@rule
def bluff(fight: Fight, fighter: Combatant, attack: Action) -> int:
    return term(fight, fighter, Term.BLUFF, kit_of(fighter).bluff * (attack.effect == Effect.FEINT))


@rule
def attack_score(fight: Fight, attacker: Combatant, attack: Action, token: int) -> int:
    rules, now = fight.rules, attacker.now
    score = (
        ability_roll(fight, attacker, attack.ability, kit_of(attacker).skill * attack.skilled)
        + action_bonus(fight, attacker, fight.state.attack, token)
        + bluff(fight, attacker, attack)
        + term(fight, attacker, Term.PRONE, -rules.prone_attack_penalty * now.prone)
        + term(fight, attacker, Term.DAZED, -rules.dazed_penalty * (now.dazed > 0))
        + term(fight, attacker, Term.CRIPPLED, -rules.crippled_penalty * now.crippled)
    )
    return report(fight, Event.SCORE, attacker.who, score)


@rule
def agility_roll(fight: Fight, fighter: Combatant, skill: int) -> int:
    return (
        ability_roll(fight, fighter, Ability.AGILITY.value, skill)
        + term(fight, fighter, Term.ARMOUR, kit_of(fighter).agility)
        + term(fight, fighter, Term.CRIPPLED, -fight.rules.crippled_penalty * fighter.now.crippled)
    )


@rule
def defence_score(fight: Fight, defender: Combatant, attack: Action, token: int) -> int:
    """The chosen defence or the forced response. Statuses weigh on both."""
    rules, now, kit = fight.rules, defender.now, kit_of(defender)
    if attack.response == Response.CHOSEN:
        score = agility_roll(fight, defender, kit.skill)
        score += action_bonus(fight, defender, fight.state.defence, token)
        versus = at(rules.actions, fight.state.defence).versus[attack.type]
        score += term(fight, defender, Term.VERSUS, versus)
    elif attack.response == Response.BALANCE:
        score = agility_roll(fight, defender, kit.balance)
    elif attack.response == Response.FOCUS:
        score = ability_roll(fight, defender, Ability.FOCUS.value, kit.skill)
    else:
        score = ability_roll(fight, defender, Ability.STRENGTH.value, 0)
    score += (
        bluff(fight, defender, attack)
        + term(fight, defender, Term.EXPOSED, -rules.exposed_penalty * now.exposed)
        + term(fight, defender, Term.PRONE, -rules.prone_defence_penalty * now.prone)
        + term(fight, defender, Term.UNBALANCED, -rules.unbalanced_penalty * now.unbalanced)
        + term(fight, defender, Term.DAZED, -rules.dazed_penalty * (now.dazed > 0))
        + term(fight, defender, Term.STUNNED, -rules.stunned_penalty * now.stunned)
        + term(fight, defender, Term.BASHED, -now.bashed)
    )
    return report(fight, Event.SCORE, defender.who, score)


@rule
def save(fight: Fight, fighter: Combatant, ability: Ability, skill: int) -> int:
    """One side of a save, which only fatigue hinders."""
    return report(
        fight, Event.SAVE, fighter.who, ability_roll(fight, fighter, ability.value, skill)
    )
