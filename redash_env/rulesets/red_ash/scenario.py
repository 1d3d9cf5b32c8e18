"""Checks a Red Ash scenario, and makes the tables that the rules read."""

from collections.abc import Sequence
from typing import Any

from redash_env.blueprint import target_groups
from redash_env.documents import under
from redash_env.engine.blocks import seat_blocks
from redash_env.engine.features import arrange
from redash_env.engine.records import NONE, blank, spellings, store
from redash_env.engine.ruleset import Data, Tables
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.errors import Mistake
from redash_env.roster import line_up
from redash_env.rulesets.red_ash.action_table import (
    Actions,
    can_occur,
    check_actions,
    group_actions,
    is_extended,
    pick_actions,
    with_house_rules,
)
from redash_env.rulesets.red_ash.actions import Attack, Destination, Effect, Kind
from redash_env.rulesets.red_ash.bars import bars_of
from redash_env.rulesets.red_ash.entries import FighterEntry, ScenarioEntry
from redash_env.rulesets.red_ash.house_rules import Rules
from redash_env.rulesets.red_ash.kits import fill_sheet
from redash_env.rulesets.red_ash.roster import SPACING, check_fighters, check_point, millimetres
from redash_env.rulesets.red_ash.seen import layout_of
from redash_env.rulesets.red_ash.sheet import Sheet


def resolve(data: Data, versions: Sequence[Data]) -> tuple[Data, Tables]:
    scenario = ScenarioEntry.check(data)
    with under("actions"):
        written = check_actions(scenario.actions)
    with under("fighters"):
        checked = [check_fighters(each, scenario.field, written) for each in versions]
        rosters = [line_up(each, scenario.field, SPACING, digits=3) for each in checked]
    entries = [list(roster.values()) for roster in rosters]
    everyone = [fighter for each in checked for fighter in each.values()]
    teams = [str(fighter.team) for fighter in entries[0]]
    blocks, seen = arrange(teams)

    standing_duel = len(teams) == 2 and not scenario.field
    with under("allowed"):
        allowed = allowed_actions(scenario.allowed, scenario, written, standing_duel)

    def allowed_to(fighter: FighterEntry) -> set[str]:
        own = fighter.allowed
        return allowed if own is None else allowed_actions(own, scenario, written, standing_duel)

    wanted = set().union(*map(allowed_to, everyone))
    actions = actions_in_play(written, wanted, everyone, scenario, len(teams) > 2)
    rules = rules_table(scenario, actions, seen)
    sheets = blank(Sheet, len(entries), len(teams))
    for version, fighters in enumerate(entries):
        for who, fighter in enumerate(fighters):
            sheet, own = sheets[version, who], allowed_to(fighter)
            fill_sheet(sheet, fighter, rules[0], list(actions))
            sheet.team = teams[who] != teams[0]
            sheet.allowed = sum(1 << index for index, name in enumerate(actions) if name in own)

    unusual = any(each.unaware or each.joins > 1 or each.mount or shoots(each) for each in everyone)
    extended = not standing_duel or unusual or any(map(is_extended, actions.values()))
    destinations = list(spellings(Destination)) if scenario.field else []
    targets = blocks[1:] if len(teams) > 2 else []
    groups = group_actions(actions)
    shown = [*groups["attacks"], *groups["defences"], *groups["moves"]]
    dormant = [name for name in written if name not in actions]
    staying = [name for name in destinations if name != "leave_field"]
    tables = Tables(
        rules=rules,
        sheets=sheets,
        entries=entries,
        fighters=list(rosters[0]),
        teams=teams,
        extended=extended,
        layout=layout_of(blocks, extended, shown, dormant),
        pages=[page for page in (list(actions), destinations, targets) if page],
        groups=groups
        | {
            "any": [*groups["any"], *staying, *targets],
            "destinations": staying,
            **target_groups(targets),
        },
        dormant=[*dormant, *(() if destinations else spellings(Destination))],
    )
    spelt_out: dict[str, Data] = {"actions": written, "fighters": checked[0]}
    dumps = {
        key: {name: row.model_dump() for name, row in rows.items()}
        for key, rows in spelt_out.items()
    }
    return scenario.model_dump() | dumps, tables


def shoots(fighter: FighterEntry) -> bool:
    return bool(fighter.weapon and (fighter.weapon.launcher or fighter.weapon.bite))


def allowed_actions(
    names: list[str] | None, scenario: ScenarioEntry, actions: Actions, standing_duel: bool
) -> set[str]:
    giving_up = {name for name, action in actions.items() if action.kind == Kind.SUBMIT}
    picked = pick_actions(["any", *giving_up] if names is None else names, actions, standing_duel)
    return picked if scenario.rules.allow_submit else picked - giving_up


def actions_in_play(
    written: Actions,
    wanted: set[str],
    everyone: list[FighterEntry],
    scenario: ScenarioEntry,
    allies: bool,
) -> Actions:
    """A plain duel's actions are always in the space, so that all such duels share one."""
    field = scenario.field is not None
    actions = {
        name: with_house_rules(row, scenario.rules)
        for name, row in written.items()
        if not is_extended(row) or (name in wanted and can_occur(row, everyone, field, allies))
    }
    if not any(isinstance(row, Attack) and row.effect == Effect.SWARM for row in actions.values()):
        actions = {name: row for name, row in actions.items() if row.kind != Kind.DROP_AND_ROLL}
    if len(actions) > MAX_ACTIONS:
        advice = "leave some of those beyond a plain duel out of `allowed`"
        problem = f"there are {len(actions)} actions; the limit is {MAX_ACTIONS}, so {advice}"
        raise Mistake(problem, ("actions",))
    return actions


def rules_table(scenario: ScenarioEntry, actions: Actions, seen: list[list[int]]) -> Any:
    table, house_rules, field = blank(Rules, 1), scenario.rules, scenario.field
    rules, kinds = table[0], [action.kind for action in actions.values()]
    store(rules, house_rules)
    rules.brace = list(actions).index("brace")
    rules.reserve = kinds.index(Kind.RESERVE) if Kind.RESERVE in kinds else NONE
    rules.weariness = [0, *house_rules.fatigue_penalty]
    rules.result_damage = [0, house_rules.tie_damage, 100, house_rules.critical_damage]
    for index, action in enumerate(actions.values()):
        store(rules.actions[index], action)
        for bar in bars_of(action):
            rules.barred[bar] |= 1 << index

    rules.first_destination = len(actions)
    seat_blocks(rules, seen, len(actions) + (len(Destination) if field else 0))
    rules.names_allies = bool({Kind.MOVE, Kind.HOLD, Kind.FIRST_AID} & set(kinds))
    if field:
        rules.bounds = millimetres([field.width, field.depth, field.ceiling])
        rules.cover_count = len(field.cover)
        for index, spot in enumerate(field.cover):
            with under("field", "cover", index):
                check_point(spot, field, 0)
            rules.cover[index] = millimetres(spot)[:2]
    return table
