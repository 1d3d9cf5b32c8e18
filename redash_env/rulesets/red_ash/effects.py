"""What a special attack does on a hit, besides damage. A tie is a hit, with the full effect."""

from redash_env.engine.jit import rule
from redash_env.rulesets.red_ash.actions import Action, Effect
from redash_env.rulesets.red_ash.equipment import armed
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.scores import save
from redash_env.rulesets.red_ash.sheet import Ability, Skills
from redash_env.rulesets.red_ash.state import Bonus, Fight


@rule
def apply_effect(fight: Fight, attack: Action, margin: int) -> Bonus:
    """Returns the bonus attack that the attacker has earned."""
    who = fight.state.defender
    target, strong = fight.fighters[who], margin >= attack.strong_at
    if attack.effect == Effect.TRIP:
        knock_prone(fight, who)
        return Bonus.EXTRA if strong else Bonus.NONE
    if attack.effect == Effect.FEINT:
        return Bonus.FOLLOW_UP
    if attack.effect == Effect.BASH:
        bash(fight, who, margin, strong)
    elif attack.effect == Effect.CRIPPLE:
        target.crippled = True
        report_status(fight, who, Status.CRIPPLED, 0)
    elif attack.effect == Effect.DISARM and armed(target):
        target.disarmed = True
        report_status(fight, who, Status.DISARMED, 0)
    elif attack.effect == Effect.KNOCK_DOWN and not target.prone:
        knock_down(fight, fight.state.attacker, who)
    elif attack.effect == Effect.STUN:
        stun(fight, fight.state.attacker, who)
    return Bonus.NONE


@rule
def cut_armour(fight: Fight, margin: int) -> None:
    """A Feint lowers worn armour, for its own damage and for its follow-up."""
    fight.state.armour_cut = max(fight.state.armour_cut, margin // 2)
    report_status(fight, fight.state.defender, Status.ARMOUR_CUT, fight.state.armour_cut)


@rule
def knock_prone(fight: Fight, who: int) -> None:
    fight.fighters[who].prone = True
    report_status(fight, who, Status.PRONE, 0)


@rule
def bash(fight: Fight, who: int, margin: int, strong: bool) -> None:
    target = fight.fighters[who]
    target.bashed = max(target.bashed, margin // 2)  # a status never stacks with itself
    report_status(fight, who, Status.BASHED, target.bashed)
    if strong:
        target.dazed = 2
        report_status(fight, who, Status.DAZED, 0)


@rule
def knock_down(fight: Fight, attacker: int, who: int) -> None:
    if save(fight, attacker, Ability.STRENGTH, 0) >= save(fight, who, Ability.STRENGTH, 0):
        knock_prone(fight, who)
    else:
        report_status(fight, who, Status.RESISTED, 0)


@rule
def brawling(skills: Skills) -> int:
    return max(skills.unarmed, skills.melee // 3)


@rule
def stun(fight: Fight, attacker: int, who: int) -> None:
    blow = save(fight, attacker, Ability.FOCUS, brawling(fight.sheets[attacker].skills))
    if blow >= save(fight, who, Ability.HEALTH, brawling(fight.sheets[who].skills)):
        fight.fighters[who].stunned = True
        report_status(fight, who, Status.STUNNED, 0)
    else:
        report_status(fight, who, Status.RESISTED, 0)
