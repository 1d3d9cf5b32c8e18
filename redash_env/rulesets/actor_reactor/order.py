"""Who goes when: the two parties, delays, and the start and end of a turn."""

import numpy as np

from redash_env.engine.dice import roll
from redash_env.engine.intrinsics import maker
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE, Record, dtype_of, raw
from redash_env.engine.scene import MAX_FIGHTERS, combatant, note
from redash_env.rulesets.actor_reactor.events import Event, Status, Term, report_status
from redash_env.rulesets.actor_reactor.house_rules import Actors
from redash_env.rulesets.actor_reactor.rolls import d20, term
from redash_env.rulesets.actor_reactor.state import Combatant, Fight, Fighter, Party


class Rolls(Record):
    totals: list[int] = raw(np.int32, MAX_FIGHTERS)


new_rolls = maker(dtype_of(Rolls))


@rule
def roll_order(fight: Fight) -> None:
    """Actors, then Reactors, each by d20 + Subtlety. In a tie the one listed first leads."""
    fighters, actors = fight.fighters, fight.rules.actors
    rolls: Rolls = new_rolls()
    acting = roll(fight, 2) - 1 if actors == Actors.COIN else int(actors == Actors.SECOND_TEAM)
    for who in range(len(fighters)):
        fighter = combatant(fight, who)
        fighter.now.party = Party.ACTOR if fighter.sheet.team == acting else Party.REACTOR
        rolls.totals[who] = d20(fight) + term(fight, Term.SUBTLETY, fighter.sheet.subtlety)
        note(fight, Event.ORDER, who, fighter.now.party, rolls.totals[who])
    for who in range(len(fighters)):
        one = fighters[who]
        one.slot += 1
        for later in range(who + 1, len(fighters)):
            other = fighters[later]
            higher = rolls.totals[who] >= rolls.totals[later]
            leads = higher if one.party == other.party else one.party == Party.ACTOR
            other.slot += leads
            one.slot += not leads


@rule
def holder_of(fight: Fight, slot: int) -> int:
    holder = 0
    for who in range(len(fight.fighters)):
        holder += who * (fight.fighters[who].slot == slot)
    return holder


@rule
def delay(fight: Fight, mover: Combatant, foe: Combatant) -> int:
    """Move for good to just after the foe, and change party. Gives the slot to play next."""
    now, old = mover.now, mover.now.slot
    new = foe.now.slot + (foe.now.slot < old)
    for who in range(len(fight.fighters)):
        other = fight.fighters[who]
        other.slot += (new <= other.slot < old) * 1 - (old < other.slot <= new) * 1
    now.slot, now.delayed = new, True
    now.party = Party.REACTOR if now.party == Party.ACTOR else Party.ACTOR
    note(fight, Event.DELAY, mover.who, now.party, 0)
    return old + (new <= old)


@rule
def is_busy(fighter: Fighter) -> bool:
    return fighter.floored or fighter.delayed or fighter.spent


@rule
def who_may_answer(fight: Fight, mover: Combatant) -> int:
    """The next in the order, if it is a foe that has its own turn to spend; otherwise NONE."""
    count = len(fight.fighters)
    for step in range(count - 1):
        after = combatant(fight, holder_of(fight, (mover.now.slot + step) % count + 1))
        if after.now.life_points > 0:
            return NONE if is_busy(after.now) or after.sheet.team == mover.sheet.team else after.who
    return NONE


@rule
def lapse(fighter: Fighter) -> None:
    """End whatever lasts until the fighter's next turn."""
    fighter.blocking, fighter.guarding = False, NONE
    fighter.exposed = fighter.height = 0


@rule
def close_turn(fight: Fight, fighter: Combatant, chained: bool) -> None:
    rules, now = fight.rules, fighter.now
    points = min(now.points + rules.points_per_turn, rules.max_points) * chained
    if points != now.points:
        report_status(fight, fighter.who, Status.POINTS if points else Status.CHAIN_BROKEN, points)
    now.points, now.delayed = points, False
    close_cover(fight, fighter.who)


@rule
def close_cover(fight: Fight, opener: int) -> None:
    """Count one of the opener's turns against each cover that it has opened."""
    for who in range(len(fight.fighters)):
        foe = fight.fighters[who]
        if foe.opened_by == opener:
            foe.open -= 1
            foe.opened_by = opener if foe.open else NONE


@rule
def next_mover(fight: Fight, slot: int) -> int:
    """The first from `slot` on that has a turn to take; NONE once the last round is over."""
    state = fight.state
    while True:
        if slot > len(fight.fighters):
            if state.round >= fight.rules.max_rounds:
                return NONE
            state.round, slot = state.round + 1, 1
        fighter = combatant(fight, holder_of(fight, slot))
        now, slot = fighter.now, slot + 1
        if now.spent:
            now.spent = False
            continue
        if now.life_points == 0:
            close_cover(fight, fighter.who)  # or it would stay open for good
            continue
        lapse(now)
        reacting = now.delayed and not now.floored
        note(fight, Event.REACTION if reacting else Event.TURN, fighter.who, now.party, state.round)
        if not now.floored:
            return fighter.who
        now.floored = False
        report_status(fight, fighter.who, Status.LOST_TURN, 0)
        close_turn(fight, fighter, False)
