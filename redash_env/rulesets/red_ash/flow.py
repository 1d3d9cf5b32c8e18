"""A fight as a sequence of exchanges. Nothing recurses: what is pending waits in the state."""

from redash_env.engine.blocks import named
from redash_env.engine.intrinsics import highest_bit
from redash_env.engine.jit import at, extra, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import combatant, note
from redash_env.rulesets.red_ash.actions import Action, Destination, Kind, Response, is_aimed
from redash_env.rulesets.red_ash.attack import resolve_attack
from redash_env.rulesets.red_ash.charges import arrive, end_move
from redash_env.rulesets.red_ash.deeds import do_deed, finish_deed
from redash_env.rulesets.red_ash.equipment import kit_of, refit
from redash_env.rulesets.red_ash.events import Event, Status, report_status
from redash_env.rulesets.red_ash.fatigue import collapse_if_spent
from redash_env.rulesets.red_ash.field import gap, survey
from redash_env.rulesets.red_ash.grapple import keep_or_let_go
from redash_env.rulesets.red_ash.movement import (
    can_attack,
    needs_destination,
    next_provoked,
    set_off,
    travels,
)
from redash_env.rulesets.red_ash.sheet import Item, Sheet
from redash_env.rulesets.red_ash.shots import is_shot
from redash_env.rulesets.red_ash.state import Bonus, Combatant, Decision, Fight, Fighter, Out
from redash_env.rulesets.red_ash.targets import legal_targets
from redash_env.rulesets.red_ash.timing import (
    begin_turn,
    end_turn,
    next_mover,
    roll_initiative,
    slow_to_weapon,
)
from redash_env.rulesets.red_ash.upkeep import after_action, pass_time, start_of_turn

ITEMS = len(Item)


@rule
def muster(fighter: Fighter, sheet: Sheet) -> None:
    """Ready a zeroed fighter."""
    fighter.life_points = sheet.max_life_points
    fighter.pap, fighter.map = sheet.max_pap, sheet.max_map
    for item in range(ITEMS):
        fighter.item_health[item] = sheet.item_health[item]
    fighter.held_by = fighter.inside = fighter.swarming = NONE
    fighter.bit = fighter.waiting_for = fighter.studied = NONE
    fighter.x, fighter.y, fighter.z = sheet.at[0], sheet.at[1], sheet.at[2]
    fighter.heading, fighter.spare_health = sheet.heading, sheet.spare_health
    fighter.mounted, fighter.unaware = sheet.mount.move > 0, sheet.unaware
    if sheet.joins > 1:
        fighter.out, fighter.next_round, fighter.next_turn = Out.NOT_YET_HERE, sheet.joins, 20
    refit(fighter)


@rule
def start(fight: Fight) -> None:
    fight.state.provoking = fight.state.quarry = NONE
    fight.state.round = 1
    for who in range(len(fight.fighters)):
        muster(fight.fighters[who], fight.sheets[who])
        survey(fight, fight.fighters[who])
        if not fight.fighters[who].out:
            roll_initiative(fight, who)
    next_turn(fight)


@rule
def apply(fight: Fight, kind: int, choice: int) -> None:
    """Store a choice and, once nothing more is to be asked, play the exchange out."""
    state = fight.state
    if kind == Decision.DEFENCE:
        state.defence = choice
    elif not fight.extended or kind <= Decision.BONUS:
        state.attack = choice
    elif kind == Decision.TARGET:
        state.defender = named(fight, state.mover, choice - fight.rules.first_target)
    if state.attack == NONE:
        return
    action = at(fight.rules.actions, state.attack)
    setting_off = fight.extended and travels(action) and not state.charged
    if setting_off and needs_destination(action) and not state.steering:
        state.steering, state.defence = True, NONE
        return
    if not setting_off and takes_defence(action) and state.defence == NONE:
        return

    actor, other = combatant(fight, state.attacker), combatant(fight, state.defender)
    declare(fight, actor, other, action)
    earned = Bonus.NONE
    if setting_off:
        going = (
            choice - fight.rules.first_destination if state.steering else Destination.CLOSE_ON.value
        )
        set_off(fight, actor, other, action, going)
    elif action.kind == Kind.ATTACK:
        if fight.recorded and is_shot(fight, actor, other, action):
            report_status(fight, actor.who, Status.SHOOTING, gap(actor.now, other.now))
        earned = resolve_attack(fight, actor, other, action)
    else:
        earned = do_deed(fight, actor, other, action)
    collapse_if_spent(fight, actor)
    if is_decided(fight) if fight.extended else actor.now.out > 0 or other.now.out > 0:
        end_fight(fight)
    else:
        carry_on(fight, actor, other, earned)


@rule
def takes_defence(action: Action) -> bool:
    return action.kind == Kind.ATTACK and action.response == Response.CHOSEN


@rule
def declare(fight: Fight, actor: Combatant, other: Combatant, action: Action) -> None:
    """Announce an action, and spend the part of the turn that it takes."""
    state = fight.state
    if fight.extended:
        note(fight, Event.TARGET, other.who, 0, len(fight.fighters) > 2 and is_aimed(action))
    if fight.extended and state.charged:  # it was declared before its run
        return
    note(fight, Event.ACTION, actor.who, state.attack, state.bonus)
    keep_or_let_go(fight, actor, other, action)
    if state.bonus or (fight.extended and action.kind == Kind.EGO):
        return
    whole_turn = action.full_turn or action.kind == Kind.PASS
    state.halves_left = 0 if whole_turn else state.halves_left - 1
    if action.kind == Kind.ATTACK:
        slow_to_weapon(fight, actor)


@rule
def carry_on(fight: Fight, actor: Combatant, other: Combatant, earned: Bonus) -> None:
    """After an action: a bonus attack, what was waiting, the other half, or the next turn."""
    state = fight.state
    if earned != Bonus.NONE:
        turns_the_tables = earned == Bonus.COUNTER or earned == Bonus.OPPORTUNITY
        taker, foe = (other, actor) if turns_the_tables else (actor, other)
        if may_take_bonus(fight, taker, foe) if fight.extended else not taker.now.stunned:
            state.armour_cut *= earned == Bonus.FOLLOW_UP
            offer_bonus(fight, taker.who, foe.who, earned)
            return
    state.armour_cut = 0
    if state.provoking != NONE:
        if not fight.extended:
            finish_deed(fight, at(fight.rules.actions, state.provoking))
        elif resume(fight):
            return
    if state.halves_left > 0 and not (fight.extended and at(fight.fighters, state.mover).out):
        open_exchange(fight, state.mover, named_alone(fight), Bonus.NONE)
    else:
        end_turn(fight)
        next_turn(fight)


@extra(False)
def may_take_bonus(fight: Fight, taker: Combatant, foe: Combatant) -> bool:
    in_reach = gap(taker.now, foe.now) <= kit_of(taker).strike and foe.now.inside == NONE
    free = taker.now.inside == NONE or taker.now.inside == foe.who
    return can_attack(taker.now) and free and in_reach and not foe.now.out


@rule
def offer_bonus(fight: Fight, taker: int, foe: int, bonus: Bonus) -> None:
    note(fight, Event.BONUS, taker, bonus, 0)
    open_exchange(fight, taker, foe, bonus)


@extra(False)
def resume(fight: Fight) -> bool:
    """Go on with the action that provoked. True if that needs a decision, or ends the fight."""
    state, mover = fight.state, combatant(fight, fight.state.mover)
    foe = next_provoked(fight)
    if foe != NONE:
        offer_bonus(fight, foe, mover.who, Bonus.OPPORTUNITY)
        return True
    waiting = state.provoking
    action = at(fight.rules.actions, waiting)
    if not travels(action):
        finish_deed(fight, action)
        return False
    open_exchange(fight, mover.who, mover.who, Bonus.NONE)
    victim = arrive(fight, mover, action)
    if is_decided(fight):
        end_fight(fight)
        return True
    if victim == NONE or mover.now.out or at(fight.fighters, victim).out:
        end_move(fight)
        return False
    state.defender, state.attack = victim, waiting
    return True


@rule
def named_alone(fight: Fight) -> int:
    """The only fighter that the mover can name; itself if there is none, NONE if it must choose."""
    who = fight.state.mover
    if not fight.extended:
        return 1 - who
    targets = legal_targets(fight, who)
    if targets & (targets - 1):
        return NONE
    return named(fight, who, highest_bit(targets)) if targets else who


@rule
def open_exchange(fight: Fight, attacker: int, defender: int, bonus: Bonus) -> None:
    state = fight.state
    state.attacker, state.defender, state.bonus = attacker, defender, bonus
    state.attack = state.defence = NONE
    if fight.extended:
        state.steering, state.charged = False, 0


@rule
def next_turn(fight: Fight) -> None:
    while True:
        pass_time(fight)
        who = next_mover(fight)
        if who == NONE:
            fight.state.round = fight.rules.max_rounds
            break
        begin_turn(fight, who)
        start_of_turn(fight, combatant(fight, who))
        if is_decided(fight):
            break
        if not (fight.extended and at(fight.fighters, who).out):
            open_exchange(fight, who, named_alone(fight), Bonus.NONE)
            return
        fight.state.held = False
    end_fight(fight)


@extra(False)
def is_decided(fight: Fight) -> bool:
    after_action(fight)
    return teams_in(fight) != 0b11


@rule
def teams_in(fight: Fight) -> int:
    """A bit for each team that has a fighter in the fight, or still to come."""
    teams = 0
    for who in range(len(fight.fighters)):
        out = fight.fighters[who].out
        teams |= (out == Out.NO or out == Out.NOT_YET_HERE) << fight.sheets[who].team
    return teams


@rule
def winner(fight: Fight) -> int:
    """The last team in. If both are in, or neither, it is a draw."""
    teams = teams_in(fight)
    return NONE if teams == 0b11 else teams - 1


@rule
def end_fight(fight: Fight) -> None:
    state = fight.state
    open_exchange(fight, NONE, NONE, Bonus.NONE)
    end_move(fight)
    state.mover = state.provoking = NONE
    state.halves_left = state.speed = state.armour_cut = 0
    state.attacked = state.walked = state.held = state.ego = False
    if fight.recorded:
        note(fight, Event.END, NONE, winner(fight), state.round)
