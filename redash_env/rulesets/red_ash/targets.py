"""Whom a fighter may name. Each half of a turn is spent on one foe or ally."""

from redash_env.engine.blocks import named
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.field import gap
from redash_env.rulesets.red_ash.state import FAR, Fight, Fighter, Out


@rule
def needs_aid(fighter: Fighter) -> bool:
    dying = fighter.out == Out.UNCONSCIOUS and not fighter.stable
    return dying or (fighter.bleeding > 0 and not fighter.out)


@rule
def can_be_attacked(fighter: Fighter) -> bool:
    return not fighter.out and fighter.inside == NONE


@extra(0, hot=True)
def legal_targets(fight: Fight, who: int) -> int:
    mover, team, targets = at(fight.fighters, who), at(fight.sheets, who).team, 0
    captor = mover.held_by if mover.pinned else mover.inside
    for target in range(fight.rules.block_count - 1):
        other = named(fight, who, target)
        if other == NONE:
            continue
        fighter = at(fight.fighters, other)
        if captor != NONE:
            allowed = other == captor
        elif at(fight.sheets, other).team != team:
            allowed = can_be_attacked(fighter)
        else:
            present = fighter.inside == NONE and (not fighter.out or needs_aid(fighter))
            allowed = present and fight.rules.names_allies > 0
        targets |= allowed << target
    return targets


@extra(NONE, hot=True)
def nearest_foe(fight: Fight, who: int) -> int:
    """NONE if no foe is on the field."""
    nearest, least = NONE, 4 * FAR
    for other in range(len(fight.fighters)):
        hostile = fight.sheets[other].team != at(fight.sheets, who).team
        if hostile and can_be_attacked(fight.fighters[other]):
            apart = gap(at(fight.fighters, who), fight.fighters[other])
            nearest, least = (other, apart) if apart < least else (nearest, least)
    return nearest
