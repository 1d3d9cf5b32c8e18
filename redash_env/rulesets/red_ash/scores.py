"""Every roll is d20 + ability + skill + gear + fatigue + statuses."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.actions import Action, Effect, Response, grapples, maintains
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Event, Term, report
from redash_env.rulesets.red_ash.sheet import Ability, Kit, Training
from redash_env.rulesets.red_ash.shots import from_afar, is_shot, type_of
from redash_env.rulesets.red_ash.state import METRE, Combatant, Fight


@rule
def term(fight: Fight, fighter: Combatant, name: Term, amount: int) -> int:
    """One named part of a score, so that narration can show the sum."""
    note(fight, Event.TERM, fighter.who, name, amount)
    return amount


@rule
def d20(fight: Fight, fighter: Combatant) -> int:
    return term(fight, fighter, Term.ROLLED, roll(fight, 20))


@rule
def aptitude(fight: Fight, fighter: Combatant, ability: int, skill: int) -> int:
    """Ability and skill, less fatigue."""
    value = at(fighter.sheet.abilities, ability)
    note(fight, Event.ABILITY, fighter.who, ability, value)
    return (
        value
        + term(fight, fighter, Term.SKILL, skill)
        + term(fight, fighter, Term.FATIGUE, -at(fight.rules.weariness, fighter.now.fatigue))
        + ego(fight, fighter, ability)
    )


@extra(0, hot=True)
def ego(fight: Fight, fighter: Combatant, ability: int) -> int:
    if not fight.state.ego or fighter.who != fight.state.mover or ability < Ability.FOCUS:
        return 0
    fight.state.ego = False
    return term(fight, fighter, Term.EGO, fighter.sheet.ego)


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
def training(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> int:
    """The skill that an attack rolls with."""
    skills = kit_of(attacker).skills
    if is_shot(fight, attacker, defender, attack):
        return skills[Training.SHOT]
    on_foot = fight.extended and attack.skill == Training.RIDING and not attacker.now.mounted
    return skills[Training.WEAPON] if on_foot else skills[attack.skill]


@rule
def attack_score(
    fight: Fight, attacker: Combatant, defender: Combatant, attack: Action, token: int
) -> int:
    rules, now = fight.rules, attacker.now
    score = (
        d20(fight, attacker)
        + aptitude(fight, attacker, attack.ability, training(fight, attacker, defender, attack))
        + action_bonus(fight, attacker, fight.state.attack, token)
        + bluff(fight, attacker, attack)
        + term(fight, attacker, Term.PRONE, -rules.prone_attack_penalty * now.prone)
        + term(fight, attacker, Term.DAZED, -rules.dazed_penalty * (now.dazed > 0))
        + term(fight, attacker, Term.CRIPPLED, -rules.crippled_penalty * now.crippled)
        + advantages(fight, attacker, defender, attack)
    )
    return report(fight, Event.SCORE, attacker.who, score)


@extra(0, hot=True)
def advantages(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> int:
    rules, bonus = fight.rules, 0
    if attack.run_up_per:
        metres = fight.state.charged // METRE
        bonus += term(fight, attacker, Term.RUN_UP, metres // attack.run_up_per)
    if attack.effect == Effect.SWALLOW:
        bonus += term(fight, attacker, Term.MAW, rules.maw_bonus * attacker.sheet.gaping_maw)
    elif maintains(attack):
        bonus += term(fight, attacker, Term.GRIP, rules.pin_bonus * defender.now.pinned)
    elif grapples(attack) and defender.now.held_by == attacker.who:
        bonus += term(fight, attacker, Term.GRIP, rules.regrip_bonus)
    return bonus


@rule
def defence_score(
    fight: Fight, attacker: Combatant, defender: Combatant, attack: Action, token: int
) -> int:
    """The chosen defence or the forced response. Statuses weigh on both."""
    rules, now, kit = fight.rules, defender.now, kit_of(defender)
    face = d20(fight, defender)
    if attack.response == Response.CHOSEN:
        defence = at(rules.actions, fight.state.defence)
        score = footwork(fight, defender, defence.ability, kit.skills[defence.skill])
        score += action_bonus(fight, defender, fight.state.defence, token)
        versus = defence.versus[type_of(fight, attacker, attack)]
        score += term(fight, defender, Term.VERSUS, versus)
    else:
        ability, skill = forced_response(kit, attack)
        score = footwork(fight, defender, ability, skill)
    afar = from_afar(fight, attacker, defender, attack)
    lying = rules.prone_ranged_bonus if afar else -rules.prone_defence_penalty
    score += (
        bluff(fight, defender, attack)
        + term(fight, defender, Term.EXPOSED, -rules.exposed_penalty * now.exposed)
        + term(fight, defender, Term.PRONE, lying * now.prone)
        + term(fight, defender, Term.UNBALANCED, -rules.unbalanced_penalty * now.unbalanced)
        + term(fight, defender, Term.DAZED, -rules.dazed_penalty * (now.dazed > 0))
        + term(fight, defender, Term.STUNNED, -rules.stunned_penalty * now.stunned)
        + term(fight, defender, Term.BASHED, -now.bashed)
    )
    score += placement(fight, attacker, defender, afar, score)
    return report(fight, Event.SCORE, defender.who, face + score)


@rule
def forced_response(kit: Kit, attack: Action) -> tuple[int, int]:
    """The ability and the skill."""
    if attack.response == Response.BALANCE:
        return Ability.AGILITY.value, kit.balance
    if attack.response == Response.ESCAPE_ARTIST:
        return Ability.AGILITY.value, kit.escape
    if attack.response == Response.FOCUS:
        return Ability.FOCUS.value, kit.skill
    return Ability.STRENGTH.value, 0


@rule
def footwork(fight: Fight, fighter: Combatant, ability: int, skill: int) -> int:
    """`aptitude` for a defence, where armour and a crippling wound lower Agility."""
    agile = ability == Ability.AGILITY
    lame = fighter.now.crippled * agile
    return (
        aptitude(fight, fighter, ability, skill)
        + term(fight, fighter, Term.ARMOUR, kit_of(fighter).agility * agile)
        + term(fight, fighter, Term.CRIPPLED, -fight.rules.crippled_penalty * lame)
    )


@extra(0, hot=True)
def placement(
    fight: Fight, attacker: Combatant, defender: Combatant, afar: bool, score: int
) -> int:
    """What cover, a Dive and a Lunge do to a defence that stands at `score` before the die."""
    rules, now = fight.rules, defender.now
    speed = max(0, now.dived - attacker.sheet.abilities[Ability.FOCUS]) // 10
    bonus = term(fight, defender, Term.DIVE, speed)
    if afar and now.in_cover:
        bonus += term(fight, defender, Term.COVER, rules.cover_bonus)
    if now.lunged:
        lost = max(0, score + bonus) * rules.lunge_penalty[now.lunged - 1] // 100
        bonus += term(fight, defender, Term.LUNGE, -lost)
    return bonus


@rule
def save(fight: Fight, fighter: Combatant, ability: Ability, skill: int) -> int:
    """One side of a save, which only fatigue hinders."""
    score = d20(fight, fighter) + aptitude(fight, fighter, ability, skill)
    return report(fight, Event.SAVE, fighter.who, score)
