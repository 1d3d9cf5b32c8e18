"""A fight in words and pictures, and set up for exact odds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.intrinsics import highest_bit, wipe
from redash_env.engine.ruleset import Data, Fate, Figure, Matchup, Tableau, Tables
from redash_env.engine.scene import combatant
from redash_env.rulesets.eprp.actions import Effect
from redash_env.rulesets.eprp.choices import aim_at
from redash_env.rulesets.eprp.flow import begin_turn, muster
from redash_env.rulesets.eprp.house_rules import Band, Gait
from redash_env.rulesets.eprp.initiative import DIE
from redash_env.rulesets.eprp.movement import stand_at
from redash_env.rulesets.eprp.state import FAR, Fight, Out

FATE_OF = {Out.FALLEN: Fate.FALLEN, Out.FLED: Fate.FLED, Out.CALMED: Fate.SUBMITTED}
FATES = np.array([FATE_OF.get(out, Fate.STANDING) for out in Out])
BEST_MARGIN = 2 * DIE - 2  # of one 2d12 over another


def census(fighters: Any, sheets: Any, line_ups: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    return fighters["life_points"] / sheets["max_life_points"][line_ups], FATES[fighters["out"]]


def notes_of(gait: str, dodge_bonus: int, rune_turns: int, out: str, **_: Any) -> list[str]:
    notes = [gait] * (gait != "normal") + ["dodging"] * bool(dodge_bonus)
    notes += ["writing a rune"] * bool(rune_turns)
    return [note.replace("_", " ") for note in (notes if out == "no" else [out])]


def status(fighter: Data) -> str:
    parts = [f"{fighter['life_points']} life points", f"at ({fighter['x']}, {fighter['y']})"]
    parts += [f"persuaded {fighter['persuaded']}"] * bool(fighter["persuaded"])
    return ", ".join([*parts, *notes_of(**fighter)])


def depict(fight: Fight) -> Tableau:
    state, rules = fight.state, fight.rules
    figures = [
        Figure(
            place=(now.x, now.y, 0) if now.out in (Out.NO, Out.FALLEN) else None,
            radius=2.5,
            reach=sheet.reach,
            life=(now.life_points, sheet.max_life_points),
            gauge=(now.persuaded, 0 if sheet.monster else rules.talk_wins),
            turn=None if now.out else now.place,
            active=not now.out,
            notes=notes_of(
                Gait(now.gait).name.lower(),
                now.dodge_bonus,
                now.rune_turns,
                Out(now.out).name.lower(),
            ),
        )
        for now, sheet in zip(fight.fighters, fight.sheets, strict=True)
    ]
    wheel, exchange = range(1, len(figures) + 1), (state.mover, state.target)
    return Tableau(
        (rules.width, rules.depth), (), wheel, state.mover, exchange, figures, "talk", "ft"
    )


def own_actions(tables: Tables, sheet: Any) -> dict[str, Any]:
    return {
        name: tables.rules[0].actions[index]
        for index, name in enumerate(tables.pages[0])
        if (sheet.known & sheet.allowed) >> index & 1
    }


def summarise(tables: Tables, sheets: Any) -> dict[str, str]:
    sheet = sheets[0]
    ranges = [*sheet.ranges, sheet.furthest_shot]
    skills = [name for name, action in own_actions(tables, sheet).items() if action.skill]
    return {
        "Life points": str(sheet.max_life_points),
        "Fer / Res / Awa": f"{sheet.ferocity} / {sheet.resilience} / {sheet.awareness}",
        "Count": str(sheet.speed),
        "Melee damage over 2d12": f"{sheet.ferocity + sheet.melee_bonus:+}",
        "Reach": f"{sheet.reach} ft",
        "Ranged damage": str(sheet.ranged_damage or "-"),
        "Ranges S/M/L/E": "/".join(map(str, ranges)) if sheet.ranged_damage else "-",
        "Skills": ", ".join(skills) or "-",
    }


def matchup(tables: Tables, sheets: Any, name: str, foe_name: str) -> Matchup:
    sheet, foe, rules = sheets[0], sheets[1], tables.rules[0]
    short = rules.band_targets[Band.SHORT] - 2 * DIE
    # What each effect's roll adds, and what that must exceed for the best dice to succeed.
    contests = {
        Effect.MELEE: (sheet.ferocity, foe.resilience - BEST_MARGIN),
        Effect.RANGED: (sheet.awareness, short - 1),
        Effect.SPELL: (sheet.awareness, foe.resilience - BEST_MARGIN),
        Effect.TALK: (sheet.awareness, FAR if foe.monster else foe.resilience - BEST_MARGIN),
        Effect.RUNE: (1, 0),
    }
    hopeful = any(
        contests[action.effect][0] + action.bonus > contests[action.effect][1]
        for action in own_actions(tables, sheet).values()
        if action.effect in contests
    )
    return Matchup(
        "" if hopeful else f"{name} can neither hurt {foe_name} nor talk it down",
        f"{name} rolls {sheet.ferocity - foe.resilience:+} in melee against {foe_name}, who has "
        f"{foe.max_life_points} life points and {foe.speed} Count to its {sheet.speed}",
    )


def price(fight: Fight, who: int, choice: int) -> str:
    if choice >= fight.rules.first_target:
        return ""
    action = fight.rules.actions[choice]
    if action.effect == Effect.MOVE:
        rules = fight.rules
        free, stride = (
            max(0, rules.free_feet - fight.state.feet),
            rules.feet_per_count[fight.fighters[who].gait],
        )
        return f"{free} ft free, then " * bool(free) + f"1 Count per {stride} ft"
    if action.effect == Effect.PASS:
        return "ends the turn"
    return "Instant" if action.instant else f"{action.cost} Count"


def square_up(fight: Fight, attacker: int, defender: int) -> None:
    """The two stand at the defender's place, so a shot is at Short range. A rune is ready."""
    fight.state.round = 1
    order = sorted(range(len(fight.fighters)), key=lambda who: (who != attacker, who != defender))
    for place, who in enumerate(order):
        wipe(fight.fighters[who])
        muster(fight, combatant(fight, who))
        fight.fighters[who].place = place + 1
    for who in attacker, defender:
        fight.fighters[who].out = Out.NO
        stand_at(fight, fight.fighters[who], fight.sheets[defender].x, fight.sheets[defender].y)
    begin_turn(fight, combatant(fight, attacker))
    if runes := int(fight.sheets[attacker].known & fight.rules.with_effect[Effect.RUNE]):
        fight.fighters[attacker].rune = highest_bit(runes)
        fight.fighters[attacker].rune_turns = fight.rules.rune_window
    aim_at(fight, defender)
