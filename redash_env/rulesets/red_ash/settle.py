"""Finishes a state that a user wrote, and refuses one that no fight could reach."""

from redash_env.documents import under
from redash_env.engine.blocks import named
from redash_env.engine.records import NONE, blank, written_keys
from redash_env.engine.ruleset import Data
from redash_env.errors import require
from redash_env.rulesets.red_ash.actions import Approach, Kind
from redash_env.rulesets.red_ash.equipment import refit
from redash_env.rulesets.red_ash.field import on_field, place_of, survey
from redash_env.rulesets.red_ash.flow import muster, named_alone, takes_defence, teams_in
from redash_env.rulesets.red_ash.movement import needs_destination, travels
from redash_env.rulesets.red_ash.reveal import attacker_reads
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import Bonus, Condition, Fight, Fighter, Grip, Out
from redash_env.rulesets.red_ash.targets import legal_targets
from redash_env.rulesets.red_ash.timing import on_wheel, tick_of


def settle(fight: Fight, state_keys: Data, fighter_keys: dict[str, Data]) -> None:
    """The keys are those that the user wrote; the rest came from the start of a fight."""
    state = fight.state
    for who, name in enumerate(fighter_keys):
        settle_fighter(fight, who, name)
    if state.mover == NONE:
        state.attacker = state.defender = state.attack = state.defence = state.provoking = NONE
        return
    require(teams_in(fight) == 0b11, "a whole team is out, so this must be null", "state", "mover")
    settle_wheel(fight, state_keys, list(fighter_keys.values()))
    settle_exchange(fight, state_keys)
    settle_move(fight)


def settle_fighter(fight: Fight, who: int, name: str) -> None:
    fighter, path = fight.fighters[who], ("fighters", name)
    require(fighter.out or fighter.life_points > 0, "must be above 0", *path, "life_points")
    for pool in "life_points", "pap", "map":
        most = getattr(fight.sheets[who], f"max_{pool}")
        require(getattr(fighter, pool) <= most, f"the sheet allows at most {most}", *path, pool)
    require(fighter.next_round > 0, "must be 1 or more", *path, "next_round")
    require(fighter.next_turn > 0, "must be 1 or more", *path, "next_turn")
    for item in Item:
        most = fight.sheets[who].item_health[item]
        most = fight.sheets[who].spare_health if item == Item.WEAPON and fighter.swapped else most
        within = fighter.item_health[item] <= most
        require(within, f"the sheet allows at most {most}", *path, "item_health", item.name.lower())
    has_weapon = fighter.item_health[Item.WEAPON] > 0
    require(has_weapon or not fighter.disarmed, "has no weapon to drop", *path, "disarmed")
    fighter.tokens[:] = sorted(fighter.tokens, reverse=True)
    if fighter.tokens[0] and fighter.studied == NONE:
        fighter.studied = fight.rules.blocks[who][1]
    with under(*path):
        settle_plight(fight, who)
    refit(fighter)
    survey(fight, fighter)


def settle_plight(fight: Fight, who: int) -> None:
    fighter, sheet = fight.fighters[who], fight.sheets[who]
    if not fight.extended:
        fresh = blank(Fighter, 1)[0]
        muster(fresh, sheet)
        for key in written_keys(Fighter):
            usual = key in Condition.model_fields or key == "studied"
            require(
                usual or getattr(fighter, key) == fresh[key], "has no part in a plain duel", key
            )
    for tie in "held_by", "inside", "swarming", "bit", "studied":
        other = getattr(fighter, tie)
        require(other == NONE or fight.sheets[other].team != sheet.team, "must be a foe", tie)
    require(place_of(fighter) == on_field(fight, place_of(fighter)), "is outside the field")
    require((fighter.held_by == NONE) == (fighter.grip == Grip.NONE), "goes with `held_by`", "grip")
    require(fighter.grip or not (fighter.pinned or fighter.choked), "needs a hold", "held_by")
    require(
        fighter.out == Out.UNCONSCIOUS or not fighter.stable, "is for the unconscious", "stable"
    )
    require(sheet.mount.move or not fighter.mounted, "has no mount", "mounted")
    require(sheet.spare_health or not fighter.swapped, "has no second weapon", "swapped")
    most = sheet.item_health[Item.WEAPON] if fighter.swapped else sheet.spare_health
    require(fighter.spare_health <= most, f"the sheet allows at most {most}", "spare_health")
    awaited = who
    for _ in fight.fighters:
        awaited = NONE if awaited == NONE else fight.fighters[awaited].waiting_for
        require(awaited == NONE or not fight.fighters[awaited].out, "is out", "waiting_for")
    require(awaited == NONE, "goes round in a circle", "waiting_for")


def settle_wheel(fight: Fight, state_keys: Data, fighter_keys: list[Data]) -> None:
    """The mover's place on the wheel is the present. Unwritten places are moved to fit."""
    state = fight.state
    mover, mover_keys = fight.fighters[state.mover], fighter_keys[state.mover]
    if "next_round" not in mover_keys:
        mover.next_round = max(1, state.round)
    if "round" not in state_keys:
        state.round = mover.next_round
    require(state.round == mover.next_round, "must be the mover's next_round", "state", "round")
    require(state.round <= fight.rules.max_rounds, "is past max_rounds", "state", "round")
    for other, keys in zip(fight.fighters, fighter_keys, strict=True):
        if on_wheel(other):
            if "next_round" not in keys:
                other.next_round = mover.next_round + (other.next_turn > mover.next_turn)
            require(
                tick_of(other) >= tick_of(mover), "another's turn comes first", "state", "mover"
            )


def settle_exchange(fight: Fight, state_keys: Data) -> None:
    state, actions, duel = fight.state, fight.rules.actions, len(fight.fighters) == 2
    if "attacker" not in state_keys:
        off_turn = state.bonus in (Bonus.COUNTER, Bonus.OPPORTUNITY)
        state.attacker = (1 - state.mover if duel else NONE) if off_turn else state.mover
    require(state.attacker != NONE, "must name a fighter", "state", "attacker")
    require(not fight.fighters[state.attacker].out, "is out of the fight", "state", "attacker")
    if not state.bonus:
        require(state.attacker == state.mover, "must be the mover", "state", "attacker")
        require(state.halves_left or state.charged, "must be 1 or 2", "state", "halves_left")
    if "defender" not in state_keys:
        state.defender = (
            (1 - state.attacker if duel else NONE) if state.bonus else named_alone(fight)
        )
    pending = state.attack != NONE or state.defence != NONE
    if state.defender == NONE:
        undecided = (
            fight.extended and not (pending or state.bonus) and legal_targets(fight, state.mover)
        )
        require(undecided, "must name a fighter", "state", "defender")
    elif state.bonus or not fight.extended or (pending and not state.steering):
        foe = fight.sheets[state.defender].team != fight.sheets[state.attacker].team
        require(
            foe and not fight.fighters[state.defender].out, "must be a foe", "state", "defender"
        )
    if fight.extended and state.defender != NONE and not (state.bonus or state.charged):
        require(state.defender in nameable(fight), "cannot be named now", "state", "defender")
    for key in "attack", "defence", "provoking":
        within = getattr(state, key) < fight.rules.first_destination
        require(within, "must be a row of the action table", "state", key)
    if state.steering:
        moving = (
            state.attack != NONE and needs_destination(actions[state.attack]) and not state.bonus
        )
        require(moving and state.defence == NONE, "needs a move in `attack`", "state", "steering")
    elif state.attack != NONE:
        attack = actions[state.attack]
        require(
            takes_defence(attack),
            "must be an attack that takes a chosen defence",
            "state",
            "attack",
        )
        require(travels(attack) == (state.charged > 0), "goes with a charge", "state", "charged")
        require(not attacker_reads(fight), "this defender chooses first", "state", "attack")
        require(state.defence == NONE, "must be null once `attack` is set", "state", "defence")
    else:
        require(not state.charged, "goes with a charge in `attack`", "state", "charged")
    if state.defence != NONE:
        require(actions[state.defence].kind == Kind.DEFENCE, "is no defence", "state", "defence")
        require(attacker_reads(fight), "this defender does not choose first", "state", "defence")


def nameable(fight: Fight) -> list[int]:
    mover = fight.state.mover
    targets = int(legal_targets(fight, mover))
    places = (place for place in range(targets.bit_length()) if targets >> place & 1)
    return [named(fight, mover, place) for place in places] or [mover]


def settle_move(fight: Fight) -> None:
    state = fight.state
    if state.provoking == NONE:
        waiting = any(each.provoked or each.in_path for each in fight.fighters)
        require(
            not waiting, "is needed while a fighter is provoked or in_path", "state", "provoking"
        )
        require(not state.momentum, "goes with an Overrun in `provoking`", "state", "momentum")
        return
    action = fight.rules.actions[state.provoking]
    provokes = action.kind in (Kind.STAND, Kind.PICK_UP) or travels(action)
    interrupted = state.bonus or (state.charged and action.approach == Approach.OVERRUN)
    require(
        provokes and interrupted,
        "needs stand, pick_up or a move, and a bonus",
        "state",
        "provoking",
    )
    require(state.quarry != NONE or not travels(action), "must name a fighter", "state", "quarry")
