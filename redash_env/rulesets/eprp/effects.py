"""What each action does, moves apart."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import at, rule
from redash_env.engine.records import NONE
from redash_env.engine.scene import note
from redash_env.rulesets.eprp.actions import Action, Effect
from redash_env.rulesets.eprp.events import Event
from redash_env.rulesets.eprp.house_rules import Gait
from redash_env.rulesets.eprp.initiative import DIE
from redash_env.rulesets.eprp.sheet import Sheet
from redash_env.rulesets.eprp.state import Combatant, Fight, Fighter, Out


@rule
def take_effect(fight: Fight, actor: Combatant, foe: Combatant, action: Action) -> None:
    effect, damage = action.effect, 0
    if effect == Effect.MELEE:
        damage = melee(fight, actor, foe, action)
    elif effect == Effect.RANGED:
        damage = ranged(fight, actor, foe, action)
    elif effect == Effect.SPELL or effect == Effect.TALK:
        total = check(fight, Event.ROLL, actor.who, actor.sheet.awareness + action.bonus)
        if beats(fight, total, foe.who, foe.sheet.resilience):
            damage = action.damage
            if effect == Effect.TALK:
                persuade(fight, foe)
    elif effect == Effect.RUNE:
        drop_rune(actor.now)
        damage = action.damage
    elif effect == Effect.DODGE:
        actor.now.dodge_bonus = max(actor.now.dodge_bonus, actor.sheet.awareness + action.bonus)
        note(fight, Event.DODGING, actor.who, 0, actor.now.dodge_bonus)
    elif effect == Effect.BURST:
        actor.now.gait = Gait.GALLOP
        note(fight, Event.GALLOPING, actor.who, 0, 0)
    elif effect == Effect.FLEE:
        put_out(fight, actor, Out.FLED)
    if damage > 0:
        hurt(fight, foe, damage)


@rule
def check(fight: Fight, event: Event, who: int, modifier: int) -> int:
    total = roll(fight, DIE) + roll(fight, DIE) + modifier
    note(fight, event, who, 0, total)
    return total


@rule
def beats(fight: Fight, total: int, defender: int, modifier: int) -> bool:
    """Roll the defence. A tie goes to the defender."""
    won = total > check(fight, Event.DEFENCE, defender, modifier)
    if not won:
        note(fight, Event.FAILED, NONE, 0, 0)
    return won


@rule
def melee(fight: Fight, actor: Combatant, foe: Combatant, action: Action) -> int:
    """The damage, which is the roll itself plus the weapon's bonus."""
    total = check(fight, Event.ROLL, actor.who, actor.sheet.ferocity + action.bonus)
    damage = total + actor.sheet.melee_bonus + action.damage
    return damage * beats(fight, total, foe.who, foe.sheet.resilience)


@rule
def band_of(sheet: Sheet, feet: int) -> int:
    return int(feet > sheet.ranges[0]) + int(feet > sheet.ranges[1]) + int(feet > sheet.ranges[2])


@rule
def ranged(fight: Fight, actor: Combatant, foe: Combatant, action: Action) -> int:
    """The damage. One roll must meet its band's target, and then beat the defence."""
    band = band_of(actor.sheet, fight.state.apart)
    total = check(fight, Event.ROLL, actor.who, actor.sheet.awareness + action.bonus)
    needed = at(fight.rules.band_targets, band)
    note(fight, Event.BAND, actor.who, band, needed)
    if total < needed:
        note(fight, Event.FAILED, NONE, 0, 0)
        return 0
    hit = not fight.rules.ranged_defence or beats(fight, total, foe.who, foe.now.dodge_bonus)
    return (actor.sheet.ranged_damage + action.damage) * hit


@rule
def persuade(fight: Fight, foe: Combatant) -> None:
    foe.now.persuaded += 1
    note(fight, Event.PERSUADED, foe.who, 0, fight.rules.talk_wins - foe.now.persuaded)
    if foe.now.persuaded >= fight.rules.talk_wins:
        put_out(fight, foe, Out.CALMED)


@rule
def begin_rune(fight: Fight, caster: Combatant, rune: int) -> None:
    caster.now.rune, caster.now.rune_turns = rune, fight.rules.rune_window + 1
    note(fight, Event.RUNE_BEGUN, caster.who, rune, fight.rules.rune_window)


@rule
def drop_rune(caster: Fighter) -> None:
    caster.rune, caster.rune_turns = NONE, 0


@rule
def hurt(fight: Fight, foe: Combatant, damage: int) -> None:
    foe.now.life_points, foe.now.persuaded = max(0, foe.now.life_points - damage), 0
    note(fight, Event.DAMAGE, foe.who, 0, damage)
    note(fight, Event.LIFE_LEFT, foe.who, 0, foe.now.life_points)
    if foe.now.life_points == 0:
        put_out(fight, foe, Out.FALLEN)


@rule
def put_out(fight: Fight, fighter: Combatant, why: Out) -> None:
    now = fighter.now
    now.out = why
    now.gait = now.dodge_bonus = now.persuaded = 0
    now.double_ones = False
    drop_rune(now)
    note(fight, Event.OUT, fighter.who, why, 0)
