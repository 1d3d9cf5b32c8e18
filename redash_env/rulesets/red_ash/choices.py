"""What may be chosen. Each action is barred by some circumstances, and legal when none holds."""

from collections.abc import Iterator
from enum import IntEnum

from redash_env.engine.jit import at, rule
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import (
    SIZE_SPAN,
    Absorber,
    Attack,
    AttackType,
    Cost,
    Deed,
    Defence,
    Effect,
    Kind,
)
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.state import HALVES, Combatant, Decision, Fight


class Bar(IntEnum):
    """A circumstance. `rules.barred` holds, for each, the set of actions that it rules out."""

    TURN = 0  # these three are in the order of `Decision`
    DEFENCE = 1
    BONUS = 2
    HALF_SPENT = 3
    PRONE = 4
    STANDING = 5
    STUNNED = 6
    EMPTY_HANDED = 7
    NOTHING_DROPPED = 8
    FOE_PRONE = 9
    FOE_UNARMED = 10
    FOE_UNSHIELDED = 11
    FOE_BARE = 12
    WEAPON_LACKS = 13  # plus the damage type
    SIZE_LEAD = 17 + SIZE_SPAN  # plus the attacker's lead in size


KIND_BARS: dict[int, list[Bar]] = {
    Kind.ATTACK: [Bar.DEFENCE],
    Kind.DEFENCE: [Bar.TURN, Bar.BONUS],
    Kind.OBSERVE: [Bar.DEFENCE, Bar.BONUS],
    Kind.STAND: [Bar.DEFENCE, Bar.BONUS, Bar.STANDING],
    Kind.PICK_UP: [Bar.DEFENCE, Bar.BONUS, Bar.NOTHING_DROPPED],
    Kind.SUBMIT: [Bar.DEFENCE, Bar.BONUS],
    Kind.PASS: [Bar.DEFENCE],
}

EFFECT_BARS: dict[int, list[Bar]] = {
    Effect.TRIP: [Bar.FOE_PRONE],  # or a fallen fighter is tripped for extra attacks without end
    Effect.DISARM: [Bar.FOE_UNARMED],
    Effect.SUNDER_WEAPON: [Bar.FOE_UNARMED],
    Effect.SUNDER_SHIELD: [Bar.FOE_UNSHIELDED],
    Effect.SUNDER_ARMOUR: [Bar.FOE_BARE],
}


def bars_of(action: Cost) -> Iterator[int]:
    """The circumstances that rule an action out."""
    yield from KIND_BARS[action.kind]
    if isinstance(action, Deed) and action.full_turn:
        yield from (Bar.HALF_SPENT, Bar.BONUS)
    if isinstance(action, Attack):
        yield from EFFECT_BARS.get(action.effect, [])
        # A Bash can be made with a shield or a shoulder, whatever the weapon.
        if action.type != AttackType.SPECIAL and action.effect != Effect.BASH:
            yield Bar.WEAPON_LACKS + action.type
        for lead in range(-SIZE_SPAN, SIZE_SPAN + 1):
            if not action.min_size_lead <= lead <= action.max_size_lead:
                yield Bar.SIZE_LEAD + lead
    if isinstance(action, Defence):
        if not action.while_prone:
            yield Bar.PRONE
        if not action.while_stunned:
            yield Bar.STUNNED
        if action.share_to == Absorber.HELD_ITEM:
            yield Bar.EMPTY_HANDED


@rule
def legal_defences(fight: Fight, defender: Combatant) -> int:
    """Nothing here depends on the attack, so a mask never gives a secret choice away."""
    barred = fight.rules.barred
    ruled_out = (
        barred[Bar.DEFENCE]
        | kit_of(defender).unable
        | barred[Bar.PRONE] * defender.now.prone
        | barred[Bar.STUNNED] * defender.now.stunned
    )
    return defender.sheet.allowed & ~ruled_out or 1 << fight.rules.brace


@rule
def legal_deeds(fight: Fight, kind: int, attacker: Combatant, foe: Combatant) -> int:
    barred = fight.rules.barred
    lead = min(max(attacker.sheet.size - foe.sheet.size, -SIZE_SPAN), SIZE_SPAN)
    ruled_out = (
        at(barred, kind)
        | kit_of(attacker).unable
        | kit_of(foe).immune
        | barred[Bar.SIZE_LEAD + lead]
        | barred[Bar.HALF_SPENT] * (fight.state.halves_left < HALVES)
        | barred[Bar.STANDING] * (not attacker.now.prone)
        | barred[Bar.NOTHING_DROPPED] * (not attacker.now.disarmed)
        | barred[Bar.FOE_PRONE] * foe.now.prone
    )
    return attacker.sheet.allowed & ~ruled_out


@rule
def legal(fight: Fight, kind: int) -> int:
    defender = combatant(fight, fight.state.defender)
    if kind == Decision.DEFENCE:
        return legal_defences(fight, defender)
    return legal_deeds(fight, kind, combatant(fight, fight.state.attacker), defender)
