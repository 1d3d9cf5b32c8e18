"""Action points, the fatigue ladder and collapse."""

from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.events import Event, report
from redash_env.rulesets.red_ash.house_rules import MOST_FATIGUE
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import Fight, Out


@rule
def fatigue_penalty(fight: Fight, who: int) -> int:
    counters = fight.fighters[who].fatigue
    return fight.rules.fatigue_penalty[counters - 1] if counters else 0


@rule
def pay(fight: Fight, who: int, physical: int, mental: int) -> None:
    """Any action can be afforded. Emptying either pool earns a counter and resets both."""
    fighter, sheet = fight.fighters[who], fight.sheets[who]
    report(fight, Event.PAP, who, physical)
    report(fight, Event.MAP, who, mental)
    if fighter.fatigue == MOST_FATIGUE:
        fighter.pap_tally += physical
        fighter.map_tally += mental
        return
    fighter.pap -= physical
    fighter.map -= mental
    if (fighter.pap <= 0 or fighter.map <= 0) and physical + mental > 0:
        fighter.fatigue += 1
        percent = 0
        if fighter.fatigue < MOST_FATIGUE:
            percent = fight.rules.fatigue_reset[fighter.fatigue - 1]
        fighter.pap = sheet.max_pap * percent // 100
        fighter.map = sheet.max_map * percent // 100
        report(fight, Event.FATIGUE, who, fighter.fatigue)
        report(fight, Event.RESET, who, fighter.pap)


@rule
def is_spent(fight: Fight, who: int) -> bool:
    fighter, abilities = fight.fighters[who], fight.sheets[who].abilities
    physical_limit = fight.rules.collapse_at or abilities[Ability.HEALTH]
    mental_limit = fight.rules.collapse_at or abilities[Ability.IDENTITY]
    if fight.rules.split_collapse:
        return fighter.pap_tally >= physical_limit or fighter.map_tally >= mental_limit
    return fighter.pap_tally + fighter.map_tally >= min(physical_limit, mental_limit)


@rule
def collapse_if_spent(fight: Fight, who: int) -> None:
    """Called once an action has had its effects, so that a last blow still lands."""
    fighter = fight.fighters[who]
    if fighter.fatigue == MOST_FATIGUE and not fighter.out and is_spent(fight, who):
        put_out(fight, who, Out.COLLAPSED)


@rule
def put_out(fight: Fight, who: int, reason: Out) -> None:
    fight.fighters[who].out = reason
    note(fight.log, Event.OUT, who, reason, 0)
