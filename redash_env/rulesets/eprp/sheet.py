"""What stays the same throughout a fight."""

import numpy as np

from redash_env.blueprint import BaseSheet
from redash_env.engine.records import Record, derived, flag, number, raw, row_of
from redash_env.rulesets.eprp.actions import MAX_FEET, STEP, Until

SLOTS = 4  # for each fighter, the most actions that are Instant or have limited uses


class Stats(Record):
    ferocity: int = number("Added to melee attacks", scale=5)
    resilience: int = number("Added to defence against melee, spells and talk", scale=5)
    awareness: int = number("Added to initiative, ranged attacks, spells and talk", scale=5)
    speed: int = number("Count in each turn", 10, scale=10)
    melee_bonus: int = number("Its close weapon's bonus to damage", scale=5)
    reach: int = number("Feet; a polearm's is 10", 5, low=STEP, high=MAX_FEET, scale=10)
    ranged_damage: int = number("Its ranged weapon's damage; 0 if it has none", scale=20)
    ranges: list[int] = row_of(
        [0, 0, 0], number("That weapon's Short, Medium and Long range", high=MAX_FEET, scale=30)
    )
    monster: bool = flag("Cannot be talked down")
    joins: int = number("The round in which it arrives", 1, low=1, scale=20)
    spell_damage: int = derived(number("Its best spell's damage", scale=20))
    rune_damage: int = derived(number("Its best rune's damage", scale=20))
    can_dodge: bool = derived(flag("Has a skill that dodges"))
    can_burst: bool = derived(flag("Has a skill that bursts into a gallop"))


class Sheet(Stats, BaseSheet):
    # Sets of actions, with a bit for each.
    known: int = raw(np.int64)
    instants: int = raw(np.int64)
    counted: int = raw(np.int64)  # those that are Instant or limited, which each have a slot
    slots: list[int] = raw(np.int64, SLOTS)
    uses: list[int] = raw(np.int32, SLOTS)
    stops: list[int] = raw(np.int32, len(Until))  # the distance at which each approach ends
    furthest_shot: int = raw(np.int32)  # -1 with no weapon
