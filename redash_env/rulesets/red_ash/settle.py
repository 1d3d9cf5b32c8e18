"""Finishes a state that a user wrote, and refuses one that no fight could reach."""

from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Data
from redash_env.errors import Mistake
from redash_env.rulesets.red_ash.actions import Kind
from redash_env.rulesets.red_ash.equipment import refit
from redash_env.rulesets.red_ash.flow import foe_of, takes_defence
from redash_env.rulesets.red_ash.reveal import attacker_reads
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import Bonus, Fight
from redash_env.rulesets.red_ash.timing import tick_of


def require(holds: object, message: str, *path: str) -> None:
    if not holds:
        raise Mistake(message, path)


def settle(fight: Fight, state_keys: Data, fighter_keys: dict[str, Data]) -> None:
    """The keys are those that the user wrote; the rest came from the start of a fight."""
    state = fight.state
    for who, name in enumerate(fighter_keys):
        settle_fighter(fight, who, name)
    if state.mover == NONE:
        state.attacker = state.defender = state.attack = state.defence = state.provoking = NONE
        return
    settle_wheel(fight, state_keys, list(fighter_keys.values()))
    settle_exchange(fight, state_keys)


def settle_fighter(fight: Fight, who: int, name: str) -> None:
    fighter, path = fight.fighters[who], ("fighters", name)
    over = fight.state.mover == NONE
    require(over or not fighter.out, "is out, so `state.mover` must be null", *path, "out")
    require(fighter.out or fighter.life_points > 0, "must be above 0", *path, "life_points")
    for pool in "life_points", "pap", "map":
        most = getattr(fight.sheets[who], f"max_{pool}")
        require(getattr(fighter, pool) <= most, f"the sheet allows at most {most}", *path, pool)
    require(fighter.next_round > 0, "must be 1 or more", *path, "next_round")
    require(fighter.next_turn > 0, "must be 1 or more", *path, "next_turn")
    for item in Item:
        most = fight.sheets[who].item_health[item]
        within = fighter.item_health[item] <= most
        require(within, f"the sheet allows at most {most}", *path, "item_health", item.name.lower())
    has_weapon = fighter.item_health[Item.WEAPON] > 0
    require(has_weapon or not fighter.disarmed, "has no weapon to drop", *path, "disarmed")
    refit(fighter)
    fighter.tokens[:] = sorted(fighter.tokens, reverse=True)


def settle_wheel(fight: Fight, state_keys: Data, fighter_keys: list[Data]) -> None:
    """The mover's place on the wheel is the present. Unwritten places are moved to fit."""
    state = fight.state
    mover, foe = fight.fighters[state.mover], fight.fighters[foe_of(state.mover)]
    mover_keys, foe_keys = fighter_keys[state.mover], fighter_keys[foe_of(state.mover)]
    if "next_round" not in mover_keys:
        mover.next_round = max(1, state.round)
    if "round" not in state_keys:
        state.round = mover.next_round
    if "next_round" not in foe_keys:
        foe.next_round = mover.next_round + (foe.next_turn > mover.next_turn)
    require(state.round == mover.next_round, "must be the mover's next_round", "state", "round")
    require(state.round <= fight.rules.max_rounds, "is past max_rounds", "state", "round")
    require(tick_of(foe) >= tick_of(mover), "the other's turn comes first", "state", "mover")


def settle_exchange(fight: Fight, state_keys: Data) -> None:
    state, actions = fight.state, fight.rules.actions
    if "attacker" not in state_keys:
        off_turn = state.bonus in (Bonus.COUNTER, Bonus.OPPORTUNITY)
        state.attacker = foe_of(state.mover) if off_turn else state.mover
    require(state.attacker != NONE, "must name a fighter", "state", "attacker")
    if "defender" not in state_keys:
        state.defender = foe_of(state.attacker)
    require(state.defender == foe_of(state.attacker), "must be the other", "state", "defender")
    if not state.bonus:
        require(state.attacker == state.mover, "must be the mover", "state", "attacker")
        require(state.halves_left > 0, "must be 1 or 2", "state", "halves_left")
    if state.attack != NONE:
        defended = takes_defence(actions[state.attack])
        require(defended, "must be an attack that takes a chosen defence", "state", "attack")
        require(not attacker_reads(fight), "this defender chooses first", "state", "attack")
        require(state.defence == NONE, "must be null once `attack` is set", "state", "defence")
    if state.defence != NONE:
        require(actions[state.defence].kind == Kind.DEFENCE, "is no defence", "state", "defence")
        require(attacker_reads(fight), "this defender does not choose first", "state", "defence")
    if state.provoking != NONE:
        provokes = actions[state.provoking].kind in (Kind.STAND, Kind.PICK_UP)
        require(
            provokes and state.bonus, "needs stand or pick_up, and a bonus", "state", "provoking"
        )
