"""A fight as a sequence of decisions: name a fighter, declare an action, hear any answer, do it."""

from enum import IntEnum

from redash_env.engine.blocks import named
from redash_env.engine.intrinsics import wipe
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.engine.ruleset import last_team_standing
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.actor_reactor.actions import (
    ATTACKS,
    FIRST_DESTINATION,
    GAITS,
    HALVES,
    Action,
)
from redash_env.rulesets.actor_reactor.attacks import make_attack
from redash_env.rulesets.actor_reactor.choices import parties, within_means
from redash_env.rulesets.actor_reactor.deeds import do_deed, pay
from redash_env.rulesets.actor_reactor.events import Event
from redash_env.rulesets.actor_reactor.field import put_at
from redash_env.rulesets.actor_reactor.moves import move
from redash_env.rulesets.actor_reactor.order import (
    close_turn,
    delay,
    lapse,
    next_mover,
    roll_order,
    who_may_answer,
)
from redash_env.rulesets.actor_reactor.rolls import has
from redash_env.rulesets.actor_reactor.state import Combatant, Decision, Fight


class Then(IntEnum):
    """What follows a choice."""

    ASK = 0  # the action needs another decision first
    ACT = 1
    CARRY_ON = 2
    END_TURN = 3
    DELAY = 4


@rule
def muster(fight: Fight, who: int) -> None:
    """Ready a zeroed fighter."""
    fighter, sheet = fight.fighters[who], fight.sheets[who]
    put_at(fight, combatant(fight, who), (sheet.x, sheet.y, 0))
    fighter.life_points, fighter.points = sheet.max_life_points, sheet.points
    fighter.mana, fighter.throws = sheet.mana, sheet.throws
    fighter.small_items, fighter.medium_items = sheet.small_items, sheet.medium_items
    fighter.big_items = sheet.big_items
    fighter.reaction_uses, fighter.throwing_uses = sheet.reaction_uses, sheet.throwing_uses
    fighter.opened_by = fighter.aiming_at = fighter.guarding = NONE


@rule
def start(fight: Fight) -> None:
    for who in range(len(fight.fighters)):
        muster(fight, who)
    roll_order(fight)
    fight.state.round = 1
    begin_turn(fight, next_mover(fight, 1))


@rule
def begin_turn(fight: Fight, who: int) -> None:
    """With NONE, the fight is over."""
    state, round_ = fight.state, fight.state.round
    wipe(state)
    state.round, state.mover, state.answerer = round_, who, NONE
    if who == NONE:
        state.target = state.second_target = state.action = NONE
        note(fight, Event.END, NONE, last_team_standing(fight), round_)
    else:
        state.halves_left = HALVES
        ask_for_action(fight)


@rule
def ask_for_action(fight: Fight) -> bool:
    """False if the mover can do nothing more."""
    state, duel = fight.state, len(fight.fighters) == 2
    state.action = state.second_target = NONE
    state.target = 1 - state.mover if duel else NONE
    state.decision = Decision.TURN if duel else Decision.TARGET
    state.means = within_means(fight, combatant(fight, state.mover))
    return state.means != 1 << Action.PASS


@rule
def apply(fight: Fight, kind: int, choice: int) -> None:
    state, mover = fight.state, combatant(fight, fight.state.mover)
    then = take_choice(fight, mover, kind, choice)
    if then == Then.ASK:
        return
    decided = False
    if then == Then.ACT and has(ATTACKS, state.action):
        make_attack(fight, mover, state.action)
        decided = last_team_standing(fight) != NONE
    elif then == Then.ACT:
        do_deed(fight, mover, state.action)

    if then <= Then.CARRY_ON and not decided and ask_for_action(fight):
        return
    slot = mover.now.slot + 1
    if then == Then.DELAY:
        slot = delay(fight, mover, combatant(fight, state.target))
    elif not decided:
        close_turn(fight, mover, state.chained > 0)
    begin_turn(fight, NONE if decided else next_mover(fight, slot))


@rule
def take_choice(fight: Fight, mover: Combatant, kind: int, choice: int) -> Then:
    state = fight.state
    if kind == Decision.TARGET:
        state.target = named(fight, mover.who, choice - fight.rules.first_target)
        return ask(fight, Decision.TURN)
    if kind == Decision.ANSWER:
        return answer(fight, combatant(fight, state.answerer), choice)
    if kind == Decision.DESTINATION:
        return travel(fight, choice - FIRST_DESTINATION)
    if kind == Decision.SECOND_TARGET:
        state.second_target = named(fight, mover.who, choice - fight.rules.first_target)
    else:
        note(fight, Event.TARGET, state.target, 0, 0)
        if choice == Action.DELAY:
            return Then.DELAY
        note(fight, Event.ACTION, mover.who, choice, state.actions_taken)
        if choice == Action.PASS or not pay(fight, mover, choice):
            return Then.END_TURN
        state.action, state.means = choice, 0
        if has(GAITS, choice):
            return ask(fight, Decision.DESTINATION)
        if choice == Action.MULTI_SHOT:
            return ask(fight, Decision.SECOND_TARGET)
    return offer_answer(fight, mover)


@rule
def ask(fight: Fight, kind: Decision) -> Then:
    fight.state.decision = kind
    return Then.ASK


@rule
def offer_answer(fight: Fight, mover: Combatant) -> Then:
    """Only the first attack of a reaction action can be answered."""
    state = fight.state
    if mover.now.delayed and not state.attacked and has(ATTACKS, state.action):
        state.attacked = True
        state.answerer = who_may_answer(fight, mover) if fight.rules.answers else NONE
        state.answering = state.answerer != NONE
    return ask(fight, Decision.ANSWER) if state.answering else Then.ACT


@rule
def answer(fight: Fight, answerer: Combatant, choice: int) -> Then:
    """An answer is the whole of the answerer's next turn, taken early."""
    state = fight.state
    note(fight, Event.ANSWER, answerer.who, choice, 0)
    if choice == Action.PASS:
        state.answerer, state.answering = NONE, False
        return Then.ACT
    lapse(answerer.now)
    close_turn(fight, answerer, has(answerer.sheet.chaining, choice))
    answerer.now.spent = True
    if choice == Action.SNEAK_SHORT:
        return ask(fight, Decision.DESTINATION)
    answerer.now.blocking = choice == Action.BLOCK
    answerer.now.guarding = state.target if choice == Action.DEFEND else NONE
    state.answering = False
    return Then.ACT


@rule
def travel(fight: Fight, destination: int) -> Then:
    state, (who, about) = fight.state, parties(fight)
    gait = Action.SNEAK_SHORT.value if state.answering else state.action
    note(fight, Event.TARGET, about, 0, 0)
    goes_on = move(fight, combatant(fight, who), combatant(fight, about), gait, destination)
    if state.answering:
        state.answering = False
        return Then.ACT
    return Then.CARRY_ON if goes_on else Then.END_TURN
