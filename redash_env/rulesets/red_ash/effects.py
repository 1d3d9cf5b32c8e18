"""What a special attack does on a hit, besides damage. A tie is a hit, with the full effect."""

from redash_env.engine.jit import rule
from redash_env.rulesets.red_ash.actions import Action, Effect
from redash_env.rulesets.red_ash.equipment import armed, refit
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.scores import save
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import Bonus, Combatant, Fight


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
        target.now.disarmed = True
        refit(target.now)
        report_status(fight, target.who, Status.DISARMED, 0)
    elif attack.effect == Effect.KNOCK_DOWN and not target.now.prone:
        knock_down(fight, attacker, target)
    elif attack.effect == Effect.STUN:
        stun(fight, attacker, target)
    return Bonus.NONE


@rule
def cut_armour(fight: Fight, target: Combatant, margin: int) -> None:
    """A Feint lowers worn armour, for its own damage and for its follow-up."""
    fight.state.armour_cut = max(fight.state.armour_cut, margin // 2)
    report_status(fight, target.who, Status.ARMOUR_CUT, fight.state.armour_cut)


@rule
def knock_prone(fight: Fight, target: Combatant) -> None:
    target.now.prone = True
    report_status(fight, target.who, Status.PRONE, 0)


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
def brawling(fighter: Combatant) -> int:
    return max(fighter.sheet.skills.unarmed, fighter.sheet.skills.melee // 3)


@rule
def stun(fight: Fight, attacker: Combatant, target: Combatant) -> None:
    blow = save(fight, attacker, Ability.FOCUS, brawling(attacker))
    if blow >= save(fight, target, Ability.HEALTH, brawling(target)):
        target.now.stunned = True
        report_status(fight, target.who, Status.STUNNED, 0)
    else:
        report_status(fight, target.who, Status.RESISTED, 0)
