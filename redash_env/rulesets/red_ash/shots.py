"""When an attack is made from a distance."""

from redash_env.engine.jit import extra, rule
from redash_env.rulesets.red_ash.actions import Action, Approach, Delivery
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import gap
from redash_env.rulesets.red_ash.state import Combatant, Fight


@rule
def beyond_strike(fight: Fight, attacker: Combatant, defender: Combatant) -> bool:
    """A bonus attack is always made at close quarters."""
    return not fight.state.bonus and gap(attacker.now, defender.now) > kit_of(attacker).strike


@extra(False, hot=True)
def is_shot(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> bool:
    """A launcher always shoots. Any other weapon is thrown only when it cannot reach."""
    kit = kit_of(attacker)
    if not attack.ballistic or kit.range == 0:
        return False
    on_the_run = attack.approach == Approach.RUN_PAST
    return bool(kit.launcher) or on_the_run or beyond_strike(fight, attacker, defender)


@extra(False, hot=True)
def from_afar(fight: Fight, attacker: Combatant, defender: Combatant, attack: Action) -> bool:
    """Whether cover helps against the attack, and lying prone helps rather than hurts."""
    if attack.power == Delivery.AT_RANGE:
        return beyond_strike(fight, attacker, defender)
    return is_shot(fight, attacker, defender, attack)


@rule
def type_of(fight: Fight, attacker: Combatant, attack: Action) -> int:
    """The type that a defence is good or bad against. A running shot's is its missile's."""
    on_the_run = fight.extended and attack.approach == Approach.RUN_PAST
    return kit_of(attacker).best_type if on_the_run else attack.type
