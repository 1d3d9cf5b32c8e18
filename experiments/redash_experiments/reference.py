"""Writes the docs' tables from the code: `python -m redash_experiments.reference docs`."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from redash_agents.settings import Settings, load_settings
from redash_env import load_scenario
from redash_env.documents import Document
from redash_env.engine.records import Meaning, Model, written_keys
from redash_env.envs.rewards import Rewards
from redash_env.policies.loading import shipped_cards
from redash_env.rulesets import actor_reactor, eprp
from redash_env.rulesets.red_ash import actions, catalogue, entries, house_rules, state
from redash_env.scenario import shipped_scenarios
from redash_experiments.design.study_file import StudyEntry, Sweep, Version

BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {words(inner)}" for key, inner in value.items() if inner)
    if value is None or isinstance(value, bool):
        return {None: "", True: "true", False: "false"}[value]
    return "never" if value == actions.NEVER else str(value)


def keys(model: type[Model], leave_out: Iterable[str] = ()) -> str:
    """Each key of a file's section, with its default and what it accepts."""
    defaults, rows = model.check({}).model_dump(), []
    for name in written_keys(model):
        info = model.model_fields[name]
        if name in leave_out or not info.description:
            continue
        meaning = next((each for each in info.metadata if isinstance(each, Meaning)), None)
        default = defaults[name]
        if isinstance(default, dict) and len(set(default.values())) == 1:
            default = f"{next(iter(default.values()))} each"
        rows.append(
            (f"`{name}`", info.description, words(default), meaning.accepts if meaning else "")
        )
    return table(["Key", "Meaning", "Default", "Accepts"], rows)


def action_rows(kind: str, columns: Sequence[str]) -> str:
    """The shipped actions of one kind; the last column has whatever else is not the default."""
    rows = []
    for name, row in load_scenario("twins").data["actions"].items():
        if row["kind"] == kind or (not kind and row["kind"] not in ("attack", "defence", "move")):
            usual = actions.columns_for(actions.Kind[row["kind"].upper()]).check({}).model_dump()
            usual |= {"kind": row["kind"]}
            rest = [
                f"`{key}` {words(row[key])}"
                for key in row
                if key not in columns and row[key] != usual[key]
            ]
            rows.append((f"`{name}`", *(words(row.get(key)) for key in columns), "; ".join(rest)))
    return table(["Action", *(f"`{key}`" for key in columns), "Other columns"], rows)


def actor_reactor_actions() -> str:
    scenario, rows = load_scenario("actor-reactor-duel"), []
    prices = dict(zip(scenario.action_names, scenario.tables.rules[0].prices, strict=False))
    for family, row in actor_reactor.actions.TABLE.items():
        names = actor_reactor.actions.members(actor_reactor.actions.named(family))
        shown = f"`{names[0]}`" + "".join(f", `{name.removeprefix(family)}`" for name in names[1:])
        points = "p" if names[1:] else prices[family] or ""
        rows.append((shown, row.cost, points, row.about))
    return table(["Action", "Cost", "Points", "What it does"], rows)


def eprp_actions() -> str:
    rows = []
    for name, row in load_scenario("eprp-duel").data["actions"].items():
        count = "Instant" if row.get("instant") else row.get("cost", "")
        told = ("effect", "cost", "instant", "until")
        rest = [f"`{key}` {words(row[key])}" for key in row if row[key] and key not in told]
        rows.append((f"`{name}`", row["effect"], count, "; ".join(rest)))
    return table(["Action", "Effect", "Count", "Other columns"], rows)


def figures(entry: dict[str, Any]) -> str:
    return "; ".join(f"{key} {words(value)}" for key, value in entry.items() if key != "about")


def gear(*kinds: str) -> str:
    rows = [
        (f"`{name}`", kind, figures(entry), entry["about"])
        for kind in kinds
        for name, entry in catalogue.gear()[kind].items()
    ]
    return table(["Name", "Kind", "Figures", "Source"], rows)


def features(scenario: str, leave_out: str = "") -> str:
    """Features that differ only in their last word, or in whose they are, share a row."""
    rows: dict[tuple[Any, ...], list[str]] = {}
    layout = load_scenario(scenario).layout
    known = load_scenario(leave_out).layout.places if leave_out else {}
    for feature in layout.features:
        others = feature.name.partition(".")[0] in layout.blocks[1:] or (
            known and "shown." in feature.name
        )
        if not others and feature.name not in known:
            family = feature.name.rpartition(".")[0]
            key = family, feature.about, feature.centre, feature.scale
            rows.setdefault(key, []).append(feature.name.removeprefix(f"{family}."))
    return table(
        ["Feature", "Meaning", "Centre", "Scale"],
        [
            (
                f"`{family}{'.' if family else ''}{names[0]}`"
                + "".join(f", `.{name}`" for name in names[1:]),
                *rest,
            )
            for (family, *rest), names in rows.items()
        ],
    )


def training() -> str:
    duel, teams = (load_settings(teams=teams).model_dump() for teams in (False, True))
    rows = [
        (f"`{name}`", info.description, words(duel[name]), words(teams[name]))
        for name, info in Settings.model_fields.items()
    ]
    return table(["Key", "Meaning", "For a duel", "For teams"], rows)


def catalogue_of(files: dict[str, Path]) -> str:
    rows = [(f"`{name}`", Document.read(path).data["about"]) for name, path in files.items()]
    return table(["Name", "What it is"], rows)


def study_keys() -> str:
    parts: dict[str, type[Model]] = {"": StudyEntry, "sweep.": Sweep, "versions.*.": Version}
    rows = [
        (f"`{prefix}{name}`", info.description)
        for prefix, model in parts.items()
        for name, info in model.model_fields.items()
    ]
    return table(["Key", "Meaning"], rows)


ITEM_KEYS = written_keys(entries.ItemEntry)
TABLES: dict[str, Callable[[], str]] = {
    "scenarios": lambda: catalogue_of(shipped_scenarios()),
    "cards": lambda: catalogue_of(shipped_cards(load_scenario("twins"))),
    "fighter-keys": partial(keys, entries.FighterEntry),
    "skill-keys": partial(keys, entries.SkillsEntry),
    "item-keys": partial(keys, entries.ItemEntry),
    "weapon-keys": partial(keys, entries.WeaponEntry, ITEM_KEYS),
    "shield-keys": partial(keys, entries.ShieldEntry, ITEM_KEYS),
    "armour-keys": partial(keys, entries.ArmourEntry, ITEM_KEYS),
    "house-rules": partial(keys, house_rules.HouseRules),
    "attack-keys": partial(keys, actions.Attack),
    "defence-keys": partial(keys, actions.Defence, written_keys(actions.Contest)),
    "state-keys": partial(keys, state.State),
    "attacks": partial(action_rows, "attack", ["full_turn", "pap", "map", "type", "damage"]),
    "defences": partial(action_rows, "defence", ["pap", "versus", "counter_at"]),
    "other-actions": partial(action_rows, "", ["full_turn", "pap", "map"]),
    "moves": partial(action_rows, "move", ["full_turn", "pap", "gait"]),
    "gear": partial(gear, "weapon", "shield", "armour", "mount", "power"),
    "species": partial(gear, "species"),
    "field-keys": partial(keys, entries.FieldEntry),
    "mount-keys": partial(keys, entries.MountEntry),
    "power-keys": partial(keys, entries.PowerEntry),
    "move-keys": partial(keys, actions.Move, written_keys(actions.Attack)),
    "fighter-state-keys": partial(keys, state.Fighter),
    "rewards": partial(keys, Rewards),
    "features": partial(features, "twins"),
    "encounter-features": partial(features, "ambush", "twins"),
    "training": training,
    "study-keys": study_keys,
    "actor-reactor-actions": actor_reactor_actions,
    "actor-reactor-fighter-keys": partial(keys, actor_reactor.scenario.BLUEPRINT.entry),
    "actor-reactor-house-rules": partial(keys, actor_reactor.house_rules.Rules),
    "actor-reactor-features": partial(features, "actor-reactor-duel"),
    "actor-reactor-cards": lambda: catalogue_of(shipped_cards(load_scenario("actor-reactor-duel"))),
    "eprp-actions": eprp_actions,
    "eprp-action-keys": partial(keys, eprp.actions.Action),
    "eprp-fighter-keys": partial(keys, eprp.scenario.Entry),
    "eprp-house-rules": partial(keys, eprp.house_rules.Rules),
    "eprp-features": partial(features, "eprp-duel"),
    "eprp-cards": lambda: catalogue_of(shipped_cards(load_scenario("eprp-duel"))),
}


def refreshed(page: str) -> str:
    return BLOCK.sub(lambda block: block[1] + TABLES[block[2]]() + block[3], page)


if __name__ == "__main__":
    for path in Path(sys.argv[1]).glob("*.md"):
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
