"""Checks a scenario's action table, and picks the rows that can occur in it."""

from collections.abc import Iterable, Sequence

from redash_env.blueprint import check_action_name
from redash_env.documents import plain, under
from redash_env.engine.records import index_of, spellings
from redash_env.engine.ruleset import Data
from redash_env.errors import Mistake
from redash_env.rulesets.red_ash.actions import (
    NEVER,
    Approach,
    Attack,
    Cost,
    Defence,
    Delivery,
    Destination,
    Effect,
    Gait,
    Kind,
    Move,
    Response,
    Riposte,
    columns_for,
    grapples,
    maintains,
)
from redash_env.rulesets.red_ash.entries import FighterEntry
from redash_env.rulesets.red_ash.house_rules import HouseRules, KnockDown
from redash_env.rulesets.red_ash.sheet import Ability, Training

Actions = dict[str, Cost]

LAST_RESORTS = {"brace": Kind.DEFENCE, "pass": Kind.PASS}
DUEL_KINDS = (
    Kind.ATTACK,
    Kind.DEFENCE,
    Kind.OBSERVE,
    Kind.STAND,
    Kind.PICK_UP,
    Kind.SUBMIT,
    Kind.PASS,
)
CARD_WORDS = ("destinations", "prone")

# The playtest's Knock-down: a bare contest of Strength that only floors the target.
OPPOSED_STRENGTH = {
    "ability": Ability.STRENGTH,
    "skill": Training.NONE,
    "response": Response.STRENGTH,
    "effect": Effect.TRIP,
    "damage": 0,
    "strong_at": NEVER,
}


def check_actions(rows: Data) -> Actions:
    """In the order of `Kind`, with Brace and Pass last of theirs."""
    actions = {}
    for name, row in rows.items():
        with under(name):
            kind = Cost.check({"kind": row.get("kind", "attack")}).kind
            columns = {key: value for key, value in row.items() if key != "like"}
            action = actions[name] = columns_for(kind).check(columns)
            check_action_name(name, (*group_actions({}), *spellings(Destination), *CARD_WORDS))
            if name in LAST_RESORTS and (kind != LAST_RESORTS[name] or is_extended(action)):
                raise Mistake(f"{name} is the last resort, so it must keep its kind")
            if isinstance(action, Attack):
                check_attack(action)
    order = sorted(actions, key=lambda name: (actions[name].kind, name in LAST_RESORTS))
    return {name: actions[name] for name in order}


def check_attack(attack: Attack) -> None:
    if attack.min_size_lead > attack.max_size_lead:
        raise Mistake("is above max_size_lead", ("min_size_lead",))
    if attack.approach and attack.response != Response.CHOSEN:
        raise Mistake("an attack with an approach takes a chosen defence", ("response",))
    if attack.approach == Approach.OVERRUN and (attack.swings > 1 or attack.effect):
        raise Mistake("an Overrun has one swing and no other effect", ("approach",))
    if attack.effect >= Effect.KNOCK_BACK and attack.effect < Effect.SUNDER_WEAPON:
        if attack.swings > 1 or attack.ballistic or attack.power:
            raise Mistake("this effect needs one swing, made by hand", ("effect",))
        if attack.approach and attack.effect > Effect.TRAMPLE:
            raise Mistake("this effect cannot follow an approach", ("effect",))


def with_house_rules(action: Cost, rules: HouseRules) -> Cost:
    opposed = rules.knock_down == KnockDown.OPPOSED_STRENGTH
    if opposed and isinstance(action, Attack) and action.effect == Effect.KNOCK_DOWN:
        return action.model_copy(update=OPPOSED_STRENGTH)
    return action


def is_extended(action: Cost) -> bool:
    """Whether it needs more than the rules of a plain duel."""
    if isinstance(action, Attack):
        special = Effect.KNOCK_BACK <= action.effect < Effect.SUNDER_WEAPON
        columns = action.approach, action.power, action.overreaches, action.weight_per
        return (
            special or any(columns) or action.floors_at != NEVER or action.skill == Training.RIDING
        )
    return bool(action.riposte) if isinstance(action, Defence) else action.kind not in DUEL_KINDS


def is_about_position(action: Cost) -> bool:
    """A duel with no field leaves these out, unless `allowed` names them."""
    if isinstance(action, Attack):
        return grapples(action) or maintains(action) or action.overreaches
    return action.kind == Kind.HOLD


def can_occur(action: Cost, fighters: Sequence[FighterEntry], field: bool, allies: bool) -> bool:
    """False where nobody could ever choose it, so that the action space can leave it out."""
    weapons = [weapon for each in fighters for weapon in (each.weapon, each.spare) if weapon]
    if isinstance(action, Move):
        return field and (action.gait < Gait.FLY or any(each.air_speed for each in fighters))
    if isinstance(action, Defence):
        return {
            Riposte.IMPALE.value: field and any(weapon.polearm for weapon in weapons),
            Riposte.UNHORSE.value: any(each.mount for each in fighters),
        }.get(action.riposte, True)
    sizes = [each.size for each in fighters] + [each.mount.size for each in fighters if each.mount]
    span = max(sizes) - min(sizes)
    if not isinstance(action, Attack):
        return {
            Kind.DRAW.value: any(each.spare for each in fighters),
            Kind.RESERVE.value: field,
            Kind.FIRST_AID.value: allies,
            Kind.EGO.value: any(each.ego for each in fighters),
        }.get(action.kind, True)
    if action.power:
        at_range = action.power == Delivery.AT_RANGE
        return any(each.power and bool(each.power.range) == at_range for each in fighters)
    if action.approach == Approach.RUN_PAST:
        return field and any(weapon.range for weapon in weapons)
    if action.approach or action.effect in (Effect.KNOCK_BACK, Effect.SLAM):
        return field
    least_lead = action.min_size_lead - (action.effect == Effect.TRAMPLE)
    return not is_extended(action) or (least_lead <= span and action.max_size_lead >= -span)


def group_actions(actions: Actions) -> dict[str, list[str]]:
    attacks = {name: row for name, row in actions.items() if isinstance(row, Attack)}
    strikes = {name: row for name, row in attacks.items() if not (row.effect or is_extended(row))}
    return {
        "any": [name for name, row in actions.items() if row.kind != Kind.SUBMIT],
        "attacks": list(attacks),
        "singles": [name for name, row in strikes.items() if row.swings == 1],
        "doubles": [name for name, row in strikes.items() if row.swings > 1],
        "charges": [
            name
            for name, row in attacks.items()
            if row.approach == Approach.CHARGE and not row.effect
        ],
        "grapples": [name for name, row in attacks.items() if grapples(row) or maintains(row)],
        "defences": [name for name, row in actions.items() if row.kind == Kind.DEFENCE],
        "moves": [name for name, row in actions.items() if row.kind == Kind.MOVE],
    }


def pick_actions(names: Iterable[str], actions: Actions, standing_duel: bool) -> set[str]:
    """The actions that an `allowed` list names, singly or by group."""
    picked, groups = {"pass"}, group_actions(actions)
    for place, name in enumerate(names):
        with under(place):
            index_of("action", name, [*actions, *groups])
        members = groups.get(plain(name), [plain(name)])
        broad = standing_duel and plain(name) in ("any", "attacks")
        picked.update(each for each in members if not (broad and is_about_position(actions[each])))
    return picked
