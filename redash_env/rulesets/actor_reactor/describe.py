"""Fighters and choices in a few words, and what a picture shows."""

from typing import Any

from redash_env.engine.records import spellings
from redash_env.engine.ruleset import Data, Figure, Matchup, Tableau, Tables
from redash_env.engine.scene import combatant
from redash_env.rulesets.actor_reactor.actions import SPELLS, Action
from redash_env.rulesets.actor_reactor.choices import parties
from redash_env.rulesets.actor_reactor.deeds import halves_for, mana_for
from redash_env.rulesets.actor_reactor.rolls import has
from redash_env.rulesets.actor_reactor.sheet import Profession
from redash_env.rulesets.actor_reactor.state import Fight

STATUSES = ("delayed", "floored", "disarmed", "blocking", "open", "sneaking", "exposed")
TIES = ("guarding", "aiming_at")
STATS = ("strength", "agility", "persistence", "subtlety", "wisdom", "magic")


def summarise(tables: Tables, sheets: Any) -> dict[str, str]:
    sheet = sheets[0]
    return {
        "Life points": str(sheet.max_life_points),
        "Profession": spellings(Profession)[sheet.profession].replace("_", " "),
        "Points at the start": str(sheet.points),
        "Str/Agi/Per/Sub/Wis/Mag": "/".join(str(getattr(sheet, stat)) for stat in STATS),
        "Reaction Speed": f"{sheet.reaction_speed:+}",
        "Throwing Accuracy": f"{sheet.throwing_accuracy:+}",
        "Melee die": str(sheet.melee_die),
        "Bow die / accuracy": f"{sheet.bow_die or '-'} / {sheet.bow_accuracy:+}",
        "Throws / mana": f"{sheet.throws} / {sheet.mana}",
        "Items S/M/B": f"{sheet.small_items}/{sheet.medium_items}/{sheet.big_items}",
    }


def matchup(tables: Tables, sheets: Any, name: str, foe: str) -> Matchup:
    own, other = sheets
    blows = -(-2 * int(other.max_life_points) // (max(own.melee_die, own.bow_die) + 1))
    needs = f"{blows} full hit" + "s" * (blows > 1)
    odds = f"{name} faces a Reaction Speed of {other.reaction_speed:+}, and needs about {needs}"
    return Matchup("", f"{odds} to fell {foe}")


def status(fighter: Data) -> str:
    if not fighter["life_points"]:
        return "out"
    parts = [
        f"{fighter['life_points']} life points",
        f"{fighter['points']} for special moves",
        *[f"{fighter['mana']} mana"] * (fighter["mana"] > 0),
        f"{fighter['party']} in slot {fighter['slot']}",
        *(name for name in STATUSES if fighter[name]),
        *(f"{tie.replace('_', ' ')} {fighter[tie]}" for tie in TIES if fighter[tie]),
        f"at ({fighter['x']}, {fighter['y']})",
    ]
    return ", ".join(parts)


def price(fight: Fight, who: int, choice: int) -> str:
    if choice >= Action.PASS or choice == Action.DELAY:
        return ""
    if fight.state.answering:
        return "your next turn"
    halves, points = halves_for(fight, choice), fight.rules.prices[choice]
    time = ("free", "half turn", "full turn")[halves]
    costs = ["a check, or the turn ends" if halves > fight.state.halves_left else time]
    costs += [f"{points} points"] * bool(points)
    costs += [f"{mana_for(fight, choice)} mana"] * has(SPELLS, choice)
    return ", ".join(costs)


def depict(fight: Fight) -> Tableau:
    count = len(fight.fighters)
    return Tableau(
        field=(fight.rules.width, fight.rules.depth),
        cover=(),
        wheel=range(1, count + 1),
        mover=fight.state.mover,
        exchange=parties(fight),
        figures=[figure_of(fight, who) for who in range(count)],
        gauge="points",
    )


def figure_of(fight: Fight, who: int) -> Figure:
    _, now, sheet = combatant(fight, who)
    active = now.life_points > 0
    return Figure(
        place=(now.x, now.y, now.height),
        radius=0.5,
        reach=fight.rules.reach,
        life=(now.life_points, sheet.max_life_points),
        gauge=(now.points, fight.rules.max_points if sheet.profession else 0),
        turn=now.slot if active else None,
        active=active,
        notes=[name for name in STATUSES if getattr(now, name)] if active else ["out"],
    )
