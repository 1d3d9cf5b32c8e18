"""What a special attack does on a hit, besides damage. A tie is a hit, with the full effect."""

from redash_env.engine.jit import extra, rule
from redash_env.rulesets.red_ash.actions import Action, Effect, grapples, maintains
from redash_env.rulesets.red_ash.equipment import armed, kit_of
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.field import away_from, drop, knock_prone
from redash_env.rulesets.red_ash.grapple import maintain, push, seize
from redash_env.rulesets.red_ash.monsters import enter_swarm, swallow
from redash_env.rulesets.red_ash.scores import save
from redash_env.rulesets.red_ash.sheet import Ability, Item, Training
from redash_env.rulesets.red_ash.state import METRE, Bonus, Combatant, Fight, Grip


@rule
def apply_effect(
    fight: Fight, attacker: Combatant, target: Combatant, attack: Action, margin: int
) -> Bonus:
    """Returns the bonus attack that the attacker has earned."""
    strong = margin >= attack.strong_at
    if attack.effect == Effect.TRIP:
        knock_prone(fight, target)
        return Bonus.EXTRA if strong else Bonus.NONE
    if attack.effect == Effect.FEINT:
        return Bonus.FOLLOW_UP
    if attack.effect == Effect.BASH:
        bash(fight, target, margin, strong)
    elif attack.effect == Effect.CRIPPLE:
        target.now.crippled = True
        report_status(fight, target.who, Status.CRIPPLED, 0)
    elif attack.effect == Effect.DISARM and armed(target.now):
        drop(fight, attacker, target, Item.WEAPON, 3 * attacker.sheet.reach * strong)
    elif attack.effect == Effect.KNOCK_DOWN and not target.now.prone:
        knock_down(fight, attacker, target)
    elif attack.effect == Effect.STUN:
        stun(fight, attacker, target)
    else:
        manhandle(fight, attacker, target, attack)
    return Bonus.NONE


@extra()
def manhandle(fight: Fight, attacker: Combatant, target: Combatant, attack: Action) -> None:
    if attack.effect == Effect.KNOCK_BACK:
        strengths = (
            attacker.sheet.abilities[Ability.STRENGTH],
            target.sheet.abilities[Ability.STRENGTH],
        )
        metres = 1 + max(0, strengths[0] - strengths[1]) // 4
        push(fight, target, away_from(attacker.now, target.now, metres * METRE))
    elif attack.effect == Effect.SLAM:
        push(fight, target, away_from(attacker.now, target.now, METRE))
    elif attack.effect == Effect.SWALLOW:
        swallow(fight, attacker, target)
    elif attack.effect == Effect.SWARM:
        enter_swarm(fight, attacker, target)
    elif grapples(attack):
        seize(fight, attacker, target, attack.effect - Effect.GRAPPLE_LEG + Grip.LEG)
    elif maintains(attack):
        maintain(fight, attacker, target, attack)


@rule
def cut_armour(fight: Fight, target: Combatant, margin: int) -> None:
    """A Feint lowers worn armour, for its own damage and for its follow-up."""
    fight.state.armour_cut = max(fight.state.armour_cut, margin // 2)
    report_status(fight, target.who, Status.ARMOUR_CUT, fight.state.armour_cut)


@rule
def bash(fight: Fight, target: Combatant, margin: int, strong: bool) -> None:
    target.now.bashed = max(target.now.bashed, margin // 2)  # a status never stacks with itself
    report_status(fight, target.who, Status.BASHED, target.now.bashed)
    if strong:
        target.now.dazed = 2
        report_status(fight, target.who, Status.DAZED, 0)


@rule
def knock_down(fight: Fight, attacker: Combatant, target: Combatant) -> None:
    if save(fight, attacker, Ability.STRENGTH, 0) >= save(fight, target, Ability.STRENGTH, 0):
        knock_prone(fight, target)
    else:
        report_status(fight, target.who, Status.RESISTED, 0)


@rule
def stun(fight: Fight, attacker: Combatant, target: Combatant) -> None:
    blow = save(fight, attacker, Ability.FOCUS, kit_of(attacker).skills[Training.BRAWLING])
    if blow >= save(fight, target, Ability.HEALTH, kit_of(target).skills[Training.BRAWLING]):
        target.now.stunned = True
        report_status(fight, target.who, Status.STUNNED, 0)
    else:
        report_status(fight, target.who, Status.RESISTED, 0)
