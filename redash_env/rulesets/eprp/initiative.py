"""The order of turns, which is rolled once."""

import numpy as np

from redash_env.engine.dice import roll
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import rule
from redash_env.engine.records import Record, dtype_of, raw
from redash_env.engine.scene import MAX_FIGHTERS, note
from redash_env.rulesets.eprp.events import Event
from redash_env.rulesets.eprp.house_rules import DoubleOnes
from redash_env.rulesets.eprp.state import Fight

DIE = 12


class Rolls(Record):
    higher: list[int] = raw(np.int32, MAX_FIGHTERS)  # the die that a reroll keeps
    totals: list[int] = raw(np.int32, MAX_FIGHTERS)  # 0 for double ones, and less for joiners


new_rolls = maker(dtype_of(Rolls))


@rule
def roll_initiative(fight: Fight) -> None:
    rolls: Rolls = new_rolls()
    count = len(fight.fighters)
    for who in range(count):
        if fight.fighters[who].out:
            rolls.totals[who] = -fight.sheets[who].joins
        else:
            rolls.higher[who] = roll(fight, DIE)
            add_die(fight, rolls, who, Event.INITIATIVE)
    rerolls, tied = 0, tied_with_a_foe(fight, rolls)
    while tied and rerolls < fight.rules.most_rerolls:
        for who in range(count):
            if tied >> who & 1:
                add_die(fight, rolls, who, Event.REROLL)
                rerolls += 1
        tied = tied_with_a_foe(fight, rolls)
    lucky_team = roll(fight, 2) - 1 if tied else 0
    for who in range(count):
        rolls.totals[who] *= 2
        rolls.totals[who] += tied >> who & (fight.sheets[who].team == lucky_team)
    for who in range(count):
        place = 1
        for other in range(count):
            place += rolls.totals[other] + (other < who) > rolls.totals[who]
        fight.fighters[who].place = place


@rule
def add_die(fight: Fight, rolls: Rolls, who: int, event: Event) -> None:
    """Roll one die to go with the one that the fighter keeps."""
    kept, face = rolls.higher[who], roll(fight, DIE)
    rolls.higher[who] = max(kept, face)
    rolls.totals[who] = kept + face + fight.sheets[who].awareness
    note(fight, event, who, 0, rolls.totals[who])
    if kept + face == 2 and (
        event == Event.REROLL or fight.rules.double_ones == DoubleOnes.ANY_ROLL
    ):
        fight.fighters[who].double_ones, rolls.totals[who] = True, 0
        note(fight, Event.DOUBLE_ONES, who, 0, 0)


@rule
def tied_with_a_foe(fight: Fight, rolls: Rolls) -> int:
    tied = 0
    for who in range(len(fight.fighters)):
        for other in range(who):
            level = rolls.totals[who] == rolls.totals[other] and rolls.totals[who] > 0
            if level and fight.sheets[who].team != fight.sheets[other].team:
                tied |= 1 << who | 1 << other
    return tied
