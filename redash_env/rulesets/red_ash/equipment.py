"""The gear in use. A dropped or destroyed item loses its bonuses, costs and penalties."""

from redash_env.engine.jit import rule
from redash_env.engine.scene import note
from redash_env.rulesets.red_ash.events import Event
from redash_env.rulesets.red_ash.sheet import SPARE, Item, Kit
from redash_env.rulesets.red_ash.state import Combatant, Fight, Fighter, Grip


@rule
def kit_of(fighter: Combatant) -> Kit:
    return fighter.sheet.kits[fighter.now.kit]


@rule
def armed(fighter: Fighter) -> bool:
    return (fighter.item_health[Item.WEAPON] > 0) & (not fighter.disarmed)


@rule
def refit(fighter: Fighter) -> None:
    """Call this whenever an item is dropped, picked up, drawn, held fast or destroyed."""
    shielded = fighter.item_health[Item.SHIELD] > 0 and not fighter.shield_dropped
    fighter.kit = (
        (armed(fighter) and fighter.grip != Grip.WEAPON) * (1 << Item.WEAPON)
        + (shielded and fighter.grip != Grip.SHIELD) * (1 << Item.SHIELD)
        + (fighter.item_health[Item.ARMOUR] > 0) * (1 << Item.ARMOUR)
        + fighter.swapped * (1 << SPARE)
    )


@rule
def damage_item(fight: Fight, owner: Combatant, item: int, damage: int) -> int:
    """Wear an item down, and give how much of the damage it took."""
    health = owner.now.item_health
    taken = min(damage, health[item])
    health[item] -= taken
    note(fight, Event.ITEM_DAMAGE, owner.who, item, taken)
    if health[item] == 0 and taken > 0:
        refit(owner.now)
        note(fight, Event.DESTROYED, owner.who, item, 0)
    return taken
