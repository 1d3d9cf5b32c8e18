"""Every roll is d20 + ability + skill + gear + fatigue + statuses."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Action, AttackType, Effect, Response
from redash_env.rulesets.red_ash.equipment import (
    armed,
    armour_of,
    armoured,
    shield_of,
    shielded,
    skill_of,
)
from redash_env.rulesets.red_ash.events import Event, Term, report
from redash_env.rulesets.red_ash.fatigue import fatigue_penalty
from redash_env.rulesets.red_ash.sheet import Ability, Item
from redash_env.rulesets.red_ash.state import Fight


@rule
def term(fight: Fight, who: int, name: Term, amount: int) -> int:
    """One named part of a score, so that narration can show the sum."""
    note(fight.log, Event.TERM, who, name, amount)
    return amount


@rule
def ability_roll(fight: Fight, who: int, ability: int, skill: int) -> int:
    score = term(fight, who, Term.ROLLED, roll(fight, 20))
    value = fight.sheets[who].abilities[ability]
    note(fight.log, Event.ABILITY, who, ability, value)
    score += value + term(fight, who, Term.SKILL, skill)
    return score + term(fight, who, Term.FATIGUE, -fatigue_penalty(fight, who))


@rule
def action_bonus(fight: Fight, who: int, action: int, token: int) -> int:
    """What the action itself, gear that suits it and an Observe token add."""
    fighter, bonuses = fight.fighters[who], fight.sheets[who].bonuses
    return (
        term(fight, who, Term.ACTION, fight.rules.actions[action].bonus)
        + term(fight, who, Term.WEAPON, bonuses[Item.WEAPON][action] * armed(fighter))
        + term(fight, who, Term.SHIELD, bonuses[Item.SHIELD][action] * shielded(fighter))
        + term(fight, who, Term.ARMOUR, bonuses[Item.ARMOUR][action] * armoured(fighter))
        + term(fight, who, Term.TOKEN, token)
    )


@rule
def hampered(fight: Fight, who: int, level: int) -> int:
    """A skill outside Melee, after armour's penalty."""
    return max(0, level + armour_of(fight, who).skills)


@rule
def bluff(fight: Fight, who: int) -> int:
    return term(fight, who, Term.BLUFF, hampered(fight, who, fight.sheets[who].skills.bluff))


@rule
def attack_score(fight: Fight, attack: Action, token: int) -> int:
    who, rules = fight.state.attacker, fight.rules
    fighter = fight.fighters[who]
    score = (
        ability_roll(fight, who, attack.ability, skill_of(fight, who) * attack.skilled)
        + action_bonus(fight, who, fight.state.attack, token)
        + term(fight, who, Term.PRONE, -rules.prone_attack_penalty * fighter.prone)
        + term(fight, who, Term.DAZED, -rules.dazed_penalty * (fighter.dazed > 0))
        + term(fight, who, Term.CRIPPLED, -rules.crippled_penalty * fighter.crippled)
    )
    if attack.effect == Effect.FEINT:
        score += bluff(fight, who)
    return report(fight, Event.SCORE, who, score)


@rule
def agility_roll(fight: Fight, who: int, skill: int) -> int:
    crippled = fight.fighters[who].crippled
    return (
        ability_roll(fight, who, Ability.AGILITY.value, skill)
        + term(fight, who, Term.ARMOUR, armour_of(fight, who).agility)
        + term(fight, who, Term.SHIELD, shield_of(fight, who).agility)
        + term(fight, who, Term.CRIPPLED, -fight.rules.crippled_penalty * crippled)
    )


@rule
def defence_score(fight: Fight, attack: Action, token: int) -> int:
    """The chosen defence or the forced response. Statuses weigh on both."""
    who, rules = fight.state.defender, fight.rules
    fighter = fight.fighters[who]
    if attack.response == Response.CHOSEN:
        score = agility_roll(fight, who, skill_of(fight, who))
        score += action_bonus(fight, who, fight.state.defence, token)
        if attack.type != AttackType.SPECIAL:
            versus = rules.actions[fight.state.defence].versus[attack.type]
            score += term(fight, who, Term.VERSUS, versus)
    elif attack.response == Response.BALANCE:
        score = agility_roll(fight, who, hampered(fight, who, fight.sheets[who].skills.balance))
    elif attack.response == Response.FOCUS:
        score = ability_roll(fight, who, Ability.FOCUS.value, skill_of(fight, who))
    else:
        score = ability_roll(fight, who, Ability.STRENGTH.value, 0)
    if attack.effect == Effect.FEINT:
        score += bluff(fight, who)
    score += (
        term(fight, who, Term.EXPOSED, -rules.exposed_penalty * fighter.exposed)
        + term(fight, who, Term.PRONE, -rules.prone_defence_penalty * fighter.prone)
        + term(fight, who, Term.UNBALANCED, -rules.unbalanced_penalty * fighter.unbalanced)
        + term(fight, who, Term.DAZED, -rules.dazed_penalty * (fighter.dazed > 0))
        + term(fight, who, Term.STUNNED, -rules.stunned_penalty * fighter.stunned)
        + term(fight, who, Term.BASHED, -fighter.bashed)
    )
    return report(fight, Event.SCORE, who, score)


@rule
def save(fight: Fight, who: int, ability: Ability, skill: int) -> int:
    """One side of a save, which only fatigue hinders."""
    return report(fight, Event.SAVE, who, ability_roll(fight, who, ability.value, skill))
