"""A fighter in a few words: its derived stats, and its state during a fight."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.ruleset import Data, Fate, Tables
from redash_env.engine.scene import combatant
from redash_env.rulesets.red_ash.actions import Gait
from redash_env.rulesets.red_ash.damage import reduction
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.field import allowance, size_of
from redash_env.rulesets.red_ash.matchups import face_off
from redash_env.rulesets.red_ash.sheet import POWER_KIT, DamageType
from redash_env.rulesets.red_ash.state import METRE, Out

STATUSES = (
    *("prone", "exposed", "unbalanced", "stunned", "dazed", "crippled", "bashed", "disarmed"),
    *("pinned", "choked", "mounted", "unaware", "bleeding", "stable"),
)
TIES = ("held_by", "inside", "swarming", "waiting_for")
FATE_OF = {
    Out.UNCONSCIOUS: Fate.FALLEN,
    Out.COLLAPSED: Fate.COLLAPSED,
    Out.SUBMITTED: Fate.SUBMITTED,
    Out.FLED: Fate.FLED,
    Out.DEAD: Fate.DEAD,
    Out.CARRIED_OFF: Fate.DEAD,
}
FATES = np.array([FATE_OF.get(out, Fate.STANDING) for out in Out])


def summarise(tables: Tables, sheets: Any) -> dict[str, str]:
    fight = face_off(tables, sheets)
    fighter, foe = combatant(fight, 0), combatant(fight, 1)
    sheet, kit = fighter.sheet, kit_of(fighter)
    stopped = (reduction(kit_of(foe), fighter, kind, 0, False) for kind in DamageType)
    reads = sheet.reading - foe.sheet.reading
    stats = {
        "Life points": str(sheet.max_life_points),
        "PAP / MAP": f"{sheet.max_pap} / {sheet.max_map}",
        "Skill on rolls": f"{kit.skill:+}",
        "Speed": f"{kit.speed:+}",
        "Damage P/S/C/B": "/".join(str(damage or "-") for damage in kit.damage),
        "Reduction P/S/C/B": "/".join(map(str, stopped)),
        "Base PAP, attack": str(kit.attack_pap),
        "Base PAP, defence": str(kit.defence_pap),
        "Sees the foe's choice": "always" if reads > 0 else "never" if reads else "when defending",
    }
    if tables.extended:
        stats["Size"] = str(size_of(fight, fighter))
        stats["Power's damage"] = str(sheet.kits[POWER_KIT].damage[0] or "-")
    if not tables.rules[0].bounds[0]:
        return stats
    lengths = {
        "Strike area": kit.strike,
        "Range": max(kit.range, sheet.power.range),
        "Land move": allowance(fight, fighter, Gait.WALK),
        "Air move": allowance(fight, fighter, Gait.FLY),
    }
    return stats | {name: f"{mm / METRE:.1f} m" if mm else "-" for name, mm in lengths.items()}


def status(fighter: Data) -> str:
    parts = [
        f"{fighter['life_points']} life points",
        f"{fighter['pap']} PAP",
        f"{fighter['map']} MAP",
        f"fatigue {fighter['fatigue']}",
        *(name for name in STATUSES if fighter[name]),
        *(f"{tie.replace('_', ' ')} {fighter[tie]}" for tie in TIES if fighter[tie]),
    ]
    if place := [fighter[axis] for axis in "xyz" if axis != "z" or fighter["z"]]:
        parts += [f"at ({', '.join(f'{mm / METRE:.1f}' for mm in place)})"] * any(place)
    if fighter["out"] != "no":
        parts.append(fighter["out"].replace("_", " "))
    return ", ".join(parts)


def census(fighters: Any, sheets: Any, line_ups: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    life = np.maximum(fighters["life_points"], 0) / sheets["max_life_points"][line_ups]
    return life, np.where(fighters["stable"], Fate.STABLE.value, FATES[fighters["out"]])
