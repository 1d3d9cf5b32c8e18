"""Checks a Red Ash scenario, and makes the tables that the rules read."""

from collections.abc import Iterable
from typing import Any

from redash_env.documents import plain, under
from redash_env.engine.records import blank, index_of, store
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
from redash_env.rulesets.red_ash.catalogue import SLOTS
from redash_env.rulesets.red_ash.choices import bars_of
from redash_env.rulesets.red_ash.entries import FighterEntry, ItemEntry, ScenarioEntry
from redash_env.rulesets.red_ash.house_rules import HouseRules, KnockDown, Rules
from redash_env.rulesets.red_ash.kits import fill_kits
from redash_env.rulesets.red_ash.sheet import Ability, Element, Sheet, life_points, pool

LAST_RESORTS = {"brace": Kind.DEFENCE, "pass": Kind.PASS}

# The playtest's Knock-down: a bare contest of Strength that only floors the target.
OPPOSED_STRENGTH = {
    "ability": Ability.STRENGTH,
    "skilled": False,
    "response": Response.STRENGTH,
    "effect": Effect.TRIP,
    "damage": 0,
    "strong_at": NEVER,
}


def resolve(data: Data) -> tuple[Data, Tables]:
    scenario = ScenarioEntry.check(data)
    if len(scenario.fighters) != 2:
        raise Mistake(f"a duel has 2 fighters, not {len(scenario.fighters)}", ("fighters",))
    with under("actions"):
        written = check_actions(scenario.actions)
    actions = {name: with_house_rules(row, scenario.rules) for name, row in written.items()}
    groups = group_actions(actions)
    rules = rules_table(scenario.rules, actions)
    with under("allowed"):
        allowed = pick_actions(scenario.allowed, list(actions), groups)
    giving_up = [name for name, action in actions.items() if action.kind == Kind.SUBMIT]
    forbidden = set() if scenario.rules.allow_submit else set(giving_up)

    sheets = blank(Sheet, len(scenario.fighters))
    for team, (name, fighter) in enumerate(scenario.fighters.items()):
        with under("fighters", name):
            fill_sheet(sheets[team], fighter, list(actions))
            with under("allowed"):
                own = pick_actions(fighter.allowed, list(actions), groups)
        fill_kits(sheets[team], fighter, rules[0], list(actions))
        sheets[team].team = team
        sheets[team].allowed = as_set(
            (allowed if fighter.allowed is None else own) - forbidden, actions
        )

    tables = Tables(
        rules=rules,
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
            columns = {key: value for key, value in row.items() if key != "like"}
            action = actions[name] = columns_for(kind).check(columns)
            if not name or name in group_actions({}) or not name.isprintable() or "." in name:
                raise Mistake(f"{name!r} cannot be the name of an action")
            if kind != LAST_RESORTS.get(name, kind):
                raise Mistake(f"{name} is the last resort, so it must keep its kind")
            if isinstance(action, Attack) and action.min_size_lead > action.max_size_lead:
                raise Mistake("is above max_size_lead", ("min_size_lead",))
    order = sorted(actions, key=lambda name: (actions[name].kind, name in LAST_RESORTS))
    return {name: actions[name] for name in order}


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


def as_set(chosen: set[str], actions: Iterable[str]) -> int:
    return sum(1 << index for index, name in enumerate(actions) if name in chosen)


def fill_sheet(sheet: Any, fighter: FighterEntry, actions: list[str]) -> None:
    store(sheet, fighter.model_copy(update={"team": None, "allowed": None}))
    health = fighter.abilities[Ability.HEALTH]
    sheet.max_life_points = fighter.life_points or max(
        1, life_points(health, fighter.level, fighter.life_modifier, fighter.classless)
    )
    sheet.max_pap = fighter.pap or pool(fighter.abilities[: Ability.FOCUS]) + fighter.pap_bonus
    sheet.max_map = fighter.map or pool(fighter.abilities[Ability.FOCUS :]) + fighter.map_bonus
    if fighter.vulnerabilities[Element.NONE]:
        raise Mistake("name an element", ("vulnerabilities", "none"))
    if fighter.weapon and not any(fighter.weapon.damage):
        raise Mistake("a weapon needs some damage, such as `{piercing: 8}`", ("weapon", "damage"))
    for item, slot in enumerate(SLOTS):
        entry: ItemEntry | None = getattr(fighter, slot)
        if entry:
            sheet.item_health[item] = entry.health
            for name in entry.bonuses:
                with under(slot, "bonuses", name):
                    index_of("action", name, actions)


def rules_table(house_rules: HouseRules, actions: dict[str, Cost]) -> Any:
    table = blank(Rules, 1)
    rules = table[0]
    store(rules, house_rules)
    rules.brace = list(actions).index("brace")
    rules.weariness = [0, *house_rules.fatigue_penalty]
    rules.result_damage = [0, house_rules.tie_damage, 100, house_rules.critical_damage]
    for index, action in enumerate(actions.values()):
        store(rules.actions[index], action)
        for bar in bars_of(action):
            rules.barred[bar] |= 1 << index
    return table
