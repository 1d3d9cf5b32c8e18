"""A fight as a sequence of exchanges. Nothing recurses: what is pending waits in the state."""

from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.red_ash.actions import Action, Kind, Response
from redash_env.rulesets.red_ash.attack import resolve_attack
from redash_env.rulesets.red_ash.equipment import refit
from redash_env.rulesets.red_ash.events import Event, Status, report, report_status
from redash_env.rulesets.red_ash.fatigue import collapse_if_spent, pay, put_out
from redash_env.rulesets.red_ash.sheet import Item, Sheet
from redash_env.rulesets.red_ash.state import (
    Bonus,
    Combatant,
    Decision,
    Fight,
    Fighter,
    Out,
)
from redash_env.rulesets.red_ash.timing import (
    begin_turn,
    end_turn,
    next_mover,
    roll_initiative,
    slow_to_weapon,
)
from redash_env.rulesets.red_ash.tokens import study

ITEMS = len(Item)


@rule
def foe_of(who: int) -> int:
    return 1 - who


@rule
def muster(fighter: Fighter, sheet: Sheet) -> None:
    """Ready a zeroed fighter."""
    fighter.life_points = sheet.max_life_points
    fighter.pap, fighter.map = sheet.max_pap, sheet.max_map
    for item in range(ITEMS):
        fighter.item_health[item] = sheet.item_health[item]
    refit(fighter)


@rule
def start(fight: Fight) -> None:
    fight.state.provoking = NONE
    for who in range(len(fight.fighters)):
        muster(fight.fighters[who], fight.sheets[who])
        roll_initiative(fight, who)
    next_turn(fight)


@rule
def apply(fight: Fight, kind: int, choice: int) -> None:
    """Store a choice and, once nothing more is to be asked, play the exchange out."""
    state = fight.state
    if kind == Decision.DEFENCE:
        state.defence = choice
    else:
        state.attack = choice
    if state.attack == NONE:
        return
    action = at(fight.rules.actions, state.attack)
    if takes_defence(action) and state.defence == NONE:
        return
    attacker, defender = combatant(fight, state.attacker), combatant(fight, state.defender)
    earned = perform(fight, attacker, defender, action)
    collapse_if_spent(fight, attacker)
    if attacker.now.out or defender.now.out:
        end_fight(fight)
    else:
        carry_on(fight, earned)


@rule
def takes_defence(action: Action) -> bool:
    return action.kind == Kind.ATTACK and action.response == Response.CHOSEN


@rule
def perform(fight: Fight, actor: Combatant, foe: Combatant, action: Action) -> Bonus:
    """Returns the bonus attack that the action earned, for either side."""
    state = fight.state
    note(fight, Event.ACTION, actor.who, state.attack, state.bonus)
    if not state.bonus:
        state.halves_left = (
            0 if action.full_turn or action.kind == Kind.PASS else state.halves_left - 1
        )
    if action.kind == Kind.ATTACK:
        if not state.bonus:
            slow_to_weapon(fight, actor)
        return resolve_attack(fight, actor, foe, action)
    if action.kind == Kind.OBSERVE:
        study(fight, actor, foe)
    elif action.kind == Kind.SUBMIT:
        put_out(fight, actor, Out.SUBMITTED)
    if not state.bonus:  # declining a bonus attack is always free
        pay(fight, actor, action.pap, action.map)
    if action.kind == Kind.STAND or action.kind == Kind.PICK_UP:
        state.provoking = state.attack
        return Bonus.OPPORTUNITY
    return Bonus.NONE


@rule
def carry_on(fight: Fight, earned: Bonus) -> None:
    """After an action: a bonus attack, the turn's other half, or the next turn."""
    state = fight.state
    if earned != Bonus.FOLLOW_UP:
        state.armour_cut = 0
    if earned != Bonus.NONE:
        turns_the_tables = earned == Bonus.COUNTER or earned == Bonus.OPPORTUNITY
        who = state.defender if turns_the_tables else state.attacker
        if not at(fight.fighters, who).stunned:
            note(fight, Event.BONUS, who, earned, 0)
            open_exchange(fight, who, earned)
            return
    if state.provoking != NONE:
        finish_provoking(fight)
    if state.halves_left > 0:
        open_exchange(fight, state.mover, Bonus.NONE)
    else:
        end_turn(fight)
        next_turn(fight)


@rule
def finish_provoking(fight: Fight) -> None:
    """Stand and Pick Up finish after the whole chain of bonus attacks; nothing cancels them."""
    state, mover = fight.state, at(fight.fighters, fight.state.mover)
    if at(fight.rules.actions, state.provoking).kind == Kind.STAND:
        mover.prone = False
        report_status(fight, state.mover, Status.STANDING, 0)
    else:
        mover.disarmed = False
        refit(mover)
        report_status(fight, state.mover, Status.REARMED, 0)
    state.provoking = NONE


@rule
def open_exchange(fight: Fight, attacker: int, bonus: Bonus) -> None:
    state = fight.state
    state.attacker, state.defender, state.bonus = attacker, foe_of(attacker), bonus
    state.attack = state.defence = NONE


@rule
def next_turn(fight: Fight) -> None:
    who = next_mover(fight)
    if who == NONE:
        fight.state.round = fight.rules.max_rounds
        end_fight(fight)
    else:
        begin_turn(fight, who)
        open_exchange(fight, who, Bonus.NONE)


@rule
def end_fight(fight: Fight) -> None:
    state = fight.state
    state.mover = state.attacker = state.defender = NONE
    state.attack = state.defence = state.provoking = NONE
    state.bonus = state.halves_left = state.speed = state.armour_cut = 0
    state.attacked = False
    report(fight, Event.END, last_standing(fight), state.round)


@rule
def last_standing(fight: Fight) -> int:
    """The fighter whose foe is out, or NONE if both are out or neither is."""
    for who in range(len(fight.fighters)):
        if fight.fighters[foe_of(who)].out and not at(fight.fighters, who).out:
            return who
    return NONE


@rule
def winner(fight: Fight) -> int:
    who = last_standing(fight)
    return NONE if who == NONE else at(fight.sheets, who).team
