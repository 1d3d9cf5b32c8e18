"""Action points, the fatigue ladder and collapse."""

from redash_env.engine.jit import extra, rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.events import Event, Status, report, report_status
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import Combatant, Fight, Out


@rule
def pay(fight: Fight, fighter: Combatant, physical: int, mental: int) -> None:
    """Any action can be afforded. Emptying either pool earns a counter and resets both."""
    now = fighter.now
    report(fight, Event.PAP, fighter.who, physical)
    report(fight, Event.MAP, fighter.who, mental)
    if now.fatigue == MOST_FATIGUE:
        now.pap_tally += physical
        now.map_tally += mental
        return
    now.pap -= physical
    now.map -= mental
    if min(now.pap, now.map) <= 0 and physical + mental > 0:
        tire(fight, fighter)


@rule
def tire(fight: Fight, fighter: Combatant) -> None:
    now = fighter.now
    percent = fight.rules.fatigue_reset[now.fatigue] if now.fatigue < MOST_FATIGUE - 1 else 0
    now.fatigue += 1
    now.pap = max(0, fighter.sheet.max_pap * percent) // 100
    now.map = max(0, fighter.sheet.max_map * percent) // 100
    report(fight, Event.FATIGUE, fighter.who, now.fatigue)
    report(fight, Event.RESET, fighter.who, now.pap)


@extra()
def suffocate(fight: Fight, fighter: Combatant) -> None:
    """A fatigue counter or, for a fighter who has them all, collapse."""
    if fighter.now.out:
        return
    report_status(fight, fighter.who, Status.SUFFOCATING, 0)
    if fighter.now.fatigue < MOST_FATIGUE:
        tire(fight, fighter)
    else:
        put_out(fight, fighter, Out.COLLAPSED)


@rule
def is_spent(fight: Fight, fighter: Combatant) -> bool:
    now, abilities = fighter.now, fighter.sheet.abilities
    physical_limit = fight.rules.collapse_at or abilities[Ability.HEALTH]
    mental_limit = fight.rules.collapse_at or abilities[Ability.IDENTITY]
    if fight.rules.split_collapse:
        return now.pap_tally >= physical_limit or now.map_tally >= mental_limit
    return now.pap_tally + now.map_tally >= min(physical_limit, mental_limit)


@rule
def collapse_if_spent(fight: Fight, fighter: Combatant) -> None:
    """Called once an action has had its effects, so that a last blow still lands."""
    if fighter.now.fatigue == MOST_FATIGUE and not fighter.now.out and is_spent(fight, fighter):
        put_out(fight, fighter, Out.COLLAPSED)


@rule
def put_out(fight: Fight, fighter: Combatant, reason: Out) -> None:
    fighter.now.out = reason
    note(fight, Event.OUT, fighter.who, reason, 0)
