"""The things done on one's turn that are neither attacks nor moves."""

from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.actions import Action, Kind
from redash_env.rulesets.red_ash.equipment import refit
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.fatigue import pay, put_out
from redash_env.rulesets.red_ash.monsters import drop_and_roll
from redash_env.rulesets.red_ash.movement import provoke_those_in_reach
from redash_env.rulesets.red_ash.reserve import bank
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import Bonus, Combatant, Fight, Fighter, Out
from redash_env.rulesets.red_ash.tokens import study


@rule
def do_deed(fight: Fight, actor: Combatant, other: Combatant, action: Action) -> Bonus:
    """Returns the opportunity attack that it gives the one foe of a plain duel."""
    state = fight.state
    if action.kind == Kind.OBSERVE:
        study(fight, actor, other)
    elif action.kind == Kind.SUBMIT:
        put_out(fight, actor, Out.SUBMITTED)
    else:
        do_rarer_deed(fight, actor, other, action)
    # Declining a bonus attack is always free, and Reserve is paid for when it is used.
    if not state.bonus and action.kind != Kind.RESERVE:
        pay(fight, actor, action.pap, action.map)
    if action.kind != Kind.STAND and action.kind != Kind.PICK_UP:
        return Bonus.NONE
    state.provoking = state.attack
    provoke_those_in_reach(fight, actor)
    return Bonus.NONE if fight.extended else Bonus.OPPORTUNITY


@extra()
def do_rarer_deed(fight: Fight, actor: Combatant, other: Combatant, action: Action) -> None:
    if action.kind == Kind.DRAW:
        draw(actor.now)
        report_status(fight, actor.who, Status.DRAWN, 0)
    elif action.kind == Kind.RESERVE:
        bank(fight, actor)
    elif action.kind == Kind.HOLD:
        actor.now.waiting_for, fight.state.halves_left = other.who, 0
        report_status(fight, actor.who, Status.WAITING, 0)
    elif action.kind == Kind.FIRST_AID:
        other.now.stable, other.now.bleeding = other.now.out > 0, False
        report_status(fight, other.who, Status.STABLE, 0)
    elif action.kind == Kind.EGO:
        fight.state.ego, actor.now.ego_in = True, fight.state.round
    elif action.kind == Kind.DROP_AND_ROLL:
        drop_and_roll(fight, actor)


@rule
def draw(fighter: Fighter) -> None:
    """Swap weapons. One that was lying on the ground is given up for lost."""
    stowed = 0 if fighter.disarmed else fighter.item_health[Item.WEAPON]
    fighter.item_health[Item.WEAPON], fighter.spare_health = fighter.spare_health, stowed
    fighter.swapped, fighter.disarmed = not fighter.swapped, False
    tidy_dropped(fighter)


@rule
def tidy_dropped(fighter: Fighter) -> None:
    if not (fighter.disarmed or fighter.shield_dropped):
        fighter.dropped_x = fighter.dropped_y = 0
    refit(fighter)


@rule
def finish_deed(fight: Fight, action: Action) -> None:
    """Stand and Pick Up finish after the whole chain of bonus attacks, which cannot cancel them."""
    who, mover = fight.state.mover, at(fight.fighters, fight.state.mover)
    fight.state.provoking = NONE
    if mover.out:
        return
    if action.kind == Kind.STAND:
        mover.prone = False
        report_status(fight, who, Status.STANDING, 0)
    else:
        mover.disarmed = mover.shield_dropped = False
        tidy_dropped(mover)
        report_status(fight, who, Status.REARMED, 0)
