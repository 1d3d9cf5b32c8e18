"""What a choice will cost, for a player's menu."""

from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Kind
from redash_env.rulesets.red_ash.attack import attack_cost
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.state import Fight


def price(fight: Fight, who: int, choice: int) -> str:
    if choice >= fight.rules.first_destination:
        return ""
    action, fighter = fight.rules.actions[choice], combatant(fight, who)
    physical, mental, note = action.pap, action.map, ""
    if action.kind == Kind.ATTACK:
        physical, mental = attack_cost(fight, fighter, action)
    elif action.kind == Kind.DEFENCE:
        physical, note = physical + kit_of(fighter).defence_pap, " a swing"
    elif fight.state.bonus:
        return ""
    elif action.kind == Kind.RESERVE:
        note = " when used"
    pools = [f"{cost} {pool}{note}" for cost, pool in ((physical, "PAP"), (mental, "MAP")) if cost]
    if fight.state.bonus or action.kind in (Kind.DEFENCE, Kind.EGO, Kind.SUBMIT):
        return ", ".join(pools)
    time = "full turn" if action.full_turn else "half turn"
    return ", ".join([*pools, "ends the turn" if action.kind == Kind.PASS else time])
