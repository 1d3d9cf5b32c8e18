"""What may be chosen. Each action is barred by some circumstances, and legal when none holds."""

from collections.abc import MutableSequence
from enum import IntEnum

from redash_env.engine.jit import rule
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
from redash_env.rulesets.red_ash.equipment import armed, armoured, shielded, weapon_of
from redash_env.rulesets.red_ash.sheet import DAMAGE_TYPES
from redash_env.rulesets.red_ash.state import HALVES, Decision, Fight


class Bar(IntEnum):
    """A bit for each circumstance."""

    TURN = 1 << 0
    DEFENCE = 1 << 1
    BONUS = 1 << 2
    HALF_SPENT = 1 << 3
    PRONE = 1 << 4
    STANDING = 1 << 5
    STUNNED = 1 << 6
    EMPTY_HANDED = 1 << 7
    NOTHING_DROPPED = 1 << 8
    FOE_PRONE = 1 << 9
    FOE_UNARMED = 1 << 10
    FOE_UNSHIELDED = 1 << 11
    FOE_UNARMOURED = 1 << 12
    WEAPON_LACKS = 1 << 13  # shifted by the damage type
    SIZE_LEAD = 1 << 17  # shifted by the lead in size, plus SIZE_SPAN


ALWAYS = Bar.TURN | Bar.DEFENCE | Bar.BONUS

KIND_BARS: dict[int, int] = {
    Kind.ATTACK: Bar.DEFENCE,
    Kind.DEFENCE: Bar.TURN | Bar.BONUS,
    Kind.OBSERVE: Bar.DEFENCE | Bar.BONUS,
    Kind.STAND: Bar.DEFENCE | Bar.BONUS | Bar.STANDING,
    Kind.PICK_UP: Bar.DEFENCE | Bar.BONUS | Bar.NOTHING_DROPPED,
    Kind.SUBMIT: Bar.DEFENCE | Bar.BONUS,
    Kind.PASS: Bar.DEFENCE,
}

EFFECT_BARS: dict[int, int] = {
    Effect.TRIP: Bar.FOE_PRONE,  # or a fallen fighter is tripped for extra attacks without end
    Effect.DISARM: Bar.FOE_UNARMED,
    Effect.SUNDER_WEAPON: Bar.FOE_UNARMED,
    Effect.SUNDER_SHIELD: Bar.FOE_UNSHIELDED,
    Effect.SUNDER_ARMOUR: Bar.FOE_UNARMOURED,
}


def bars_of(action: Cost) -> int:
    """The circumstances that rule an action out."""
    bars = KIND_BARS[action.kind]
    if isinstance(action, Deed) and action.full_turn:
        bars |= Bar.HALF_SPENT | Bar.BONUS
    if isinstance(action, Attack):
        bars |= EFFECT_BARS.get(action.effect, 0)
        # A Bash can be made with a shield or a shoulder, whatever the weapon.
        if action.type != AttackType.SPECIAL and action.effect != Effect.BASH:
            bars |= Bar.WEAPON_LACKS << action.type
        for lead in range(-SIZE_SPAN, SIZE_SPAN + 1):
            if not action.min_size_lead <= lead <= action.max_size_lead:
                bars |= Bar.SIZE_LEAD << lead + SIZE_SPAN
    if isinstance(action, Defence):
        bars |= 0 if action.while_prone else Bar.PRONE
        bars |= 0 if action.while_stunned else Bar.STUNNED
        bars |= Bar.EMPTY_HANDED if action.share_to == Absorber.HELD_ITEM else 0
    return bars


@rule
def defender_circumstances(fight: Fight) -> int:
    """Nothing here depends on the attack, so a mask never gives a secret choice away."""
    defender = fight.fighters[fight.state.defender]
    return (
        Bar.DEFENCE
        | Bar.PRONE * defender.prone
        | Bar.STUNNED * defender.stunned
        | Bar.EMPTY_HANDED * (not (armed(defender) | shielded(defender)))
    )


@rule
def attacker_circumstances(fight: Fight) -> int:
    state = fight.state
    attacker, foe = fight.fighters[state.attacker], fight.fighters[state.defender]
    lead = fight.sheets[state.attacker].size - fight.sheets[state.defender].size
    holding = (
        (Bar.BONUS if state.bonus else Bar.TURN)
        | Bar.HALF_SPENT * (state.halves_left < HALVES)
        | Bar.STANDING * (not attacker.prone)
        | Bar.NOTHING_DROPPED * (not attacker.disarmed)
        | Bar.FOE_PRONE * foe.prone
        | Bar.FOE_UNARMED * (not armed(foe))
        | Bar.FOE_UNSHIELDED * (not shielded(foe))
        | Bar.FOE_UNARMOURED * (not armoured(foe))
        | Bar.SIZE_LEAD << min(max(lead, -SIZE_SPAN), SIZE_SPAN) + SIZE_SPAN
    )
    weapon = weapon_of(fight, state.attacker)
    for damage_type in range(DAMAGE_TYPES):
        holding |= Bar.WEAPON_LACKS * (weapon.damage[damage_type] == 0) << damage_type
    return holding


@rule
def legal(fight: Fight, who: int, kind: int, mask: MutableSequence[bool]) -> int:
    defending = kind == Decision.DEFENCE
    holding = defender_circumstances(fight) if defending else attacker_circumstances(fight)
    bars = fight.sheets[who].bars
    count = 0
    for action in range(len(mask)):
        allowed = bars[action] & holding == 0
        mask[action] = allowed
        count += allowed
    if count == 0:  # only a defender can be left with nothing, since Pass is always allowed
        mask[fight.rules.brace] = True
        count = 1
    return count
