"""Checks an EPRP scenario's actions and skills, and adds them to the tables that the rules read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from redash_env.action_rows import expand_actions
from redash_env.blueprint import Blueprint, Recruit, check_action_name
from redash_env.documents import under
from redash_env.engine.records import index_of, spellings, store
from redash_env.engine.ruleset import Data, Tables
from redash_env.engine.scene import MAX_ACTIONS
from redash_env.errors import require
from redash_env.roster import ActionNames, expand_fighters
from redash_env.rulesets.eprp.actions import (
    ATTACKS,
    COLUMNS,
    MAGIC_COST,
    STEP,
    Action,
    Effect,
    Heading,
    Until,
)
from redash_env.rulesets.eprp.house_rules import Rules
from redash_env.rulesets.eprp.observer import BLOCK, COMMON
from redash_env.rulesets.eprp.sheet import SLOTS, Sheet

Actions = dict[str, Action]

FIELD, SPACING = (120, 120), 15
GROUPS = {"attacks": ATTACKS, "moves": (Effect.MOVE,)}
HOSTILE = (Effect.MELEE, Effect.RANGED, Effect.SPELL, Effect.TALK)  # a rune is begun at nobody


class Entry(Recruit, Sheet):  # type: ignore[misc]
    skills: ActionNames = Field(default=[], description="The skills, spells and runes that it has")


def expand(scenario: Data) -> Data:
    return expand_fighters(expand_actions(scenario, "eprp", "effect"))


def resolve(data: Data, versions: Sequence[Data]) -> tuple[Data, Tables]:
    sections = dict(data)
    with under("actions"):
        actions = check_actions(sections.pop("actions"))
    blueprint = SkilledBlueprint(
        sheet=Sheet,
        rules=Rules,
        pages=[list(actions)],
        common=COMMON,
        block=BLOCK,
        groups={name: with_effect(actions, *effects) for name, effects in GROUPS.items()},
        giving_up=with_effect(actions, Effect.FLEE),
        ground=FIELD,
        spacing=SPACING,
        actions=actions,
    )
    resolved, tables = blueprint.resolve(sections, versions)
    tabulate(actions, tables.rules[0])
    rows = {
        name: row.model_dump(include={"effect", *COLUMNS[Effect(row.effect)]})
        for name, row in actions.items()
    }
    return resolved | {"actions": rows}, tables


def with_effect(actions: Actions, *effects: Effect) -> list[str]:
    return [name for name, action in actions.items() if action.effect in effects]


def check_actions(written: Data) -> Actions:
    """The checked rows, with `pass` last."""
    require(len(written) <= MAX_ACTIONS, f"there are {len(written)}; the limit is {MAX_ACTIONS}")
    actions = {}
    for name in sorted(written, key=lambda name: name == "pass"):
        with under(name):
            check_action_name(name, GROUPS)
            row = {key: value for key, value in written[name].items() if key != "like"}
            action = actions[name] = Action.check(row)
            effect, word = Effect(action.effect), spellings(Effect)[action.effect]
            for key in row:
                require(key in ("effect", *COLUMNS[effect]), f"has no part in a {word} action", key)
            require(
                (effect == Effect.PASS) == (name == "pass"), "is `pass` for `pass` alone", "effect"
            )
            require(action.feet % STEP == 0, f"must be a multiple of {STEP}", "feet")
            approaches = action.heading == Heading.TOWARDS
            require(approaches or not action.until, "is for a move `towards`", "until")
            if effect in (Effect.SPELL, Effect.RUNE) and "cost" not in row:
                action.cost = MAGIC_COST
            # An action that is free and endless could keep a turn going for ever.
            bounded = action.cost or action.instant or action.uses
            require(bounded, "must be 1 or more; for a free action, write `instant: true`", "cost")
    return actions


def tabulate(actions: Actions, rules: Any) -> None:
    for index, action in enumerate(actions.values()):
        store(rules.actions[index], action)
        bit, moves = 1 << index, action.effect == Effect.MOVE
        paid = "cost" in COLUMNS[Effect(action.effect)] and not action.instant
        rules.actions[index].cost = cost = action.cost * paid
        rules.too_dear[:cost] |= bit
        if action.effect in (Effect.SPELL, Effect.TALK):
            rules.too_far[action.range + 1 :] |= bit
        rules.approaching[action.until] |= bit * (moves and action.heading == Heading.TOWARDS)
        rules.with_effect[action.effect] |= bit
        rules.with_heading[action.heading] |= bit * moves
        rules.hostile |= bit * (action.effect in HOSTILE)
        rules.aimed |= bit * (moves and action.heading != Heading.EDGE)


@dataclass(frozen=True)
class SkilledBlueprint(Blueprint):
    """Also works out, for each fighter, which actions it has and how far each carries."""

    actions: Actions = field(default_factory=dict)

    entry = Entry

    def fill(self, sheet: Any, entry: Any, rules: Any) -> None:
        super().fill(sheet, entry, rules)
        short, medium, long = entry.ranges
        require(short <= medium <= long, "must be in order, such as [10, 20, 40]", "ranges")
        require(
            long or not entry.ranged_damage, "needs `ranges`, such as [10, 20, 40]", "ranged_damage"
        )
        require(entry.ranged_damage or not long, "needs `ranged_damage`", "ranges")
        require(
            entry.joins <= rules.max_rounds, f"is after the last round, {rules.max_rounds}", "joins"
        )
        own = self.actions_of(entry)
        sheet.stops = [max(STEP, feet) for feet in (entry.reach, *entry.ranges)]
        sheet.furthest_shot = long * rules.extended_range or -1
        limited = [name for name, action in own.items() if action.instant or action.uses]
        problem = f"at most {SLOTS} of its actions may be Instant or limited, not {len(limited)}"
        require(len(limited) <= SLOTS, problem, "skills")
        bits = {name: 1 << index for index, name in enumerate(self.actions)}
        sheet.known, sheet.counted = (sum(map(bits.__getitem__, names)) for names in (own, limited))
        sheet.instants = sum(bits[name] for name in limited if own[name].instant)
        for slot, name in enumerate(limited):
            sheet.slots[slot], sheet.uses[slot] = bits[name], own[name].uses
        sheet.spell_damage, sheet.rune_damage = (
            max((own[name].damage for name in with_effect(own, effect)), default=0)
            for effect in (Effect.SPELL, Effect.RUNE)
        )
        sheet.can_dodge = bool(with_effect(own, Effect.DODGE))
        sheet.can_burst = bool(with_effect(own, Effect.BURST))

    def actions_of(self, entry: Entry) -> Actions:
        skills = [name for name, action in self.actions.items() if action.skill]
        with under("skills"):
            listed = {skills[index_of("skill", name, skills)] for name in entry.skills or ()}
        return {
            name: action
            for name, action in self.actions.items()
            if (name in listed or not action.skill)
            and (entry.ranged_damage or not needs_weapon(action))
        }


def needs_weapon(action: Action) -> bool:
    return action.effect == Effect.RANGED or action.until != Until.REACH
