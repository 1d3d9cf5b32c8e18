"""A Red Ash scenario: what a game master may write, and the tables made from it."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from redash_env.documents import mapping, plain, under
from redash_env.engine.records import (
    MOST_DERIVED,
    Model,
    blank,
    each,
    flag,
    index_of,
    number,
    one_of,
    store,
    whole,
)
from redash_env.engine.ruleset import Data, Tables
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.errors import Mistake
from redash_env.rulesets.red_ash.actions import (
    NEVER,
    Attack,
    Cost,
    Effect,
    Kind,
    Response,
    columns_for,
)
from redash_env.rulesets.red_ash.catalogue import SLOTS, standard_actions
from redash_env.rulesets.red_ash.choices import ALWAYS, bars_of
from redash_env.rulesets.red_ash.house_rules import HouseRules, KnockDown, Rules
from redash_env.rulesets.red_ash.sheet import (
    Ability,
    Armour,
    DamageType,
    Element,
    Sheet,
    Shield,
    Traits,
    Weapon,
    life_points,
    pool,
)

# The playtest's Knock-down: a bare contest of Strength that only floors the target.
OPPOSED_STRENGTH = {
    "ability": Ability.STRENGTH,
    "skilled": False,
    "response": Response.STRENGTH,
    "effect": Effect.TRIP,
    "damage": 0,
    "strong_at": NEVER,
}

Bonuses = Annotated[dict[str, Any], BeforeValidator(mapping)]
ActionNames = Annotated[
    list[str] | None, BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]


class ItemEntry(Model):
    name: str = Field("", description="What to call it")
    about: str = Field("", description="A note, such as where its figures come from")
    health: int = number("Damage it can take before it is destroyed", 60, low=1)
    bonuses: Bonuses = Field({}, description="Added to named actions, such as `{deflect: 4}`")


class WeaponEntry(Weapon, ItemEntry):
    element: int = one_of(Element, "What it is made of or charged with")


class ShieldEntry(Shield, ItemEntry):
    pass


class ArmourEntry(Armour, ItemEntry):
    pass


class FighterEntry(Traits):
    team: str | None = Field(None, description="The name of its side; by default its own name")
    level: int = number("Class level", 1, high=100)
    life_modifier: int = number("Its class's life modifier, counted once for each level", high=100)
    classless: bool = flag("Has no class, and so Health + 25 life points")
    pap_bonus: int = number("PAP granted by skills")
    map_bonus: int = number("MAP granted by skills")
    life_points: int | None = number("In place of the formula", None, low=1, high=MOST_DERIVED)
    pap: int | None = number("In place of the formula", None, low=1)
    map: int | None = number("In place of the formula", None, low=1)
    initiative: int | None = number("Its first turn, in place of the d20", None, low=1, high=20)
    vulnerabilities: list[int] = each(Element, number("Extra damage; also voids natural armour"))
    weapon: WeaponEntry | None = Field(None, description="A name, or a weapon's keys")
    shield: ShieldEntry | None = Field(None, description="A name, or a shield's keys")
    armour: ArmourEntry | None = Field(None, description="A name, or an armour's keys")
    allowed: ActionNames = Field(None, description="In place of the scenario's `allowed`")


class ScenarioEntry(Model):
    fighters: dict[str, FighterEntry]
    rules: HouseRules = HouseRules()
    actions: dict[str, Any]
    allowed: ActionNames = None


def resolve(data: Data) -> tuple[Data, Tables]:
    scenario = ScenarioEntry.check(data)
    if len(scenario.fighters) != 2:
        raise Mistake(f"a duel has 2 fighters, not {len(scenario.fighters)}", ("fighters",))
    with under("actions"):
        written = check_actions(scenario.actions)
    actions = {name: with_house_rules(row, scenario.rules) for name, row in written.items()}
    groups = group_actions(actions)
    with under("allowed"):
        allowed = pick_actions(scenario.allowed, list(actions), groups)

    sheets = blank(Sheet, len(scenario.fighters))
    for team, (name, fighter) in enumerate(scenario.fighters.items()):
        with under("fighters", name):
            fill_sheet(sheets[team], fighter, list(actions))
            with under("allowed"):
                own = pick_actions(fighter.allowed, list(actions), groups)
        sheets[team].team = team
        bar_actions(sheets[team], actions, allowed if fighter.allowed is None else own, scenario)

    tables = Tables(
        rules=rules_table(scenario.rules, actions),
        sheets=sheets,
        teams=[fighter.team or name for name, fighter in scenario.fighters.items()],
        actions=list(actions),
        shown=[*groups["attacks"], *groups["defences"]],
        groups=groups,
    )
    rows = {name: row.model_dump() for name, row in written.items()}
    return {**scenario.model_dump(), "actions": rows}, tables


def check_actions(rows: Data) -> dict[str, Cost]:
    """Attacks, then defences, then the rest, with Brace and Pass last of their kinds."""
    if len(rows) > MAX_ACTIONS:
        raise Mistake(f"there are {len(rows)} actions; the limit is {MAX_ACTIONS}")
    actions = {}
    for name, row in rows.items():
        with under(name):
            kind = Cost.check({"kind": row.get("kind", "attack")}).kind
            action = actions[name] = columns_for(kind).check(row)
            if name in group_actions({}) or not name.isprintable() or "." in name:
                raise Mistake(f"{name!r} cannot be the name of an action")
            if name in ("brace", "pass") and kind != Cost.check(pick_kind(name)).kind:
                raise Mistake(f"{name} is the last resort, so it must keep its kind")
            if isinstance(action, Attack) and action.min_size_lead > action.max_size_lead:
                raise Mistake("is above max_size_lead", ("min_size_lead",))
    order = sorted(actions, key=lambda name: (actions[name].kind, name in ("brace", "pass")))
    return {name: actions[name] for name in order}


def pick_kind(name: str) -> Data:
    return {"kind": standard_actions()[name]["kind"]}


def with_house_rules(action: Cost, rules: HouseRules) -> Cost:
    opposed = rules.knock_down == KnockDown.OPPOSED_STRENGTH
    if opposed and isinstance(action, Attack) and action.effect == Effect.KNOCK_DOWN:
        return action.model_copy(update=OPPOSED_STRENGTH)
    return action


def group_actions(actions: dict[str, Cost]) -> dict[str, list[str]]:
    attacks = {name: row for name, row in actions.items() if isinstance(row, Attack)}
    strikes = {name: row for name, row in attacks.items() if row.effect == Effect.NONE}
    return {
        "any": [name for name, row in actions.items() if row.kind != Kind.SUBMIT],
        "attacks": list(attacks),
        "singles": [name for name, row in strikes.items() if row.swings == 1],
        "doubles": [name for name, row in strikes.items() if row.swings > 1],
        "defences": [name for name, row in actions.items() if row.kind == Kind.DEFENCE],
    }


def pick_actions(
    names: list[str] | None, actions: list[str], groups: dict[str, list[str]]
) -> set[str]:
    """The actions that an `allowed` list names, singly or by group; all of them for None."""
    picked = {"pass"}
    for place, name in enumerate(actions if names is None else names):
        with under(place):
            index_of("action", name, [*actions, *groups])
        picked.update(groups.get(plain(name), [plain(name)]))
    return picked


def bar_actions(
    sheet: Any, actions: dict[str, Cost], allowed: set[str], scenario: ScenarioEntry
) -> None:
    for index, (name, action) in enumerate(actions.items()):
        switched_off = action.kind == Kind.SUBMIT and not scenario.rules.allow_submit
        sheet.bars[index] = bars_of(action) if name in allowed and not switched_off else ALWAYS


def fill_sheet(sheet: Any, fighter: FighterEntry, actions: list[str]) -> None:
    store(sheet, fighter.model_copy(update={"team": None}))
    health = fighter.abilities[Ability.HEALTH]
    sheet.max_life_points = fighter.life_points or max(
        1, life_points(health, fighter.level, fighter.life_modifier, fighter.classless)
    )
    sheet.max_pap = fighter.pap or pool(fighter.abilities[: Ability.FOCUS]) + fighter.pap_bonus
    sheet.max_map = fighter.map or pool(fighter.abilities[Ability.FOCUS :]) + fighter.map_bonus
    if fighter.vulnerabilities[Element.NONE]:
        raise Mistake("name an element", ("vulnerabilities", "none"))
    if fighter.weapon:
        if not any(fighter.weapon.damage):
            raise Mistake(
                "a weapon needs some damage, such as `{piercing: 8}`", ("weapon", "damage")
            )
        sheet.element = fighter.weapon.element
    for item, slot in enumerate(SLOTS):
        entry: ItemEntry | None = getattr(fighter, slot)
        if entry:
            sheet.item_health[item] = entry.health
            for name, bonus in entry.bonuses.items():
                with under(slot, "bonuses", name):
                    sheet.bonuses[item, index_of("action", name, actions)] = whole(bonus, -100, 100)


def rules_table(house_rules: HouseRules, actions: dict[str, Cost]) -> Any:
    table = blank(Rules, 1)
    rules = table[0]
    store(rules, house_rules)
    rules.brace = list(actions).index("brace")
    rules.fist.damage[DamageType.BLUDGEONING] = house_rules.fist_damage
    for index, action in enumerate(actions.values()):
        store(rules.actions[index], action)
    return table
