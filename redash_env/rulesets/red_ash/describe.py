"""A fighter in a few words: its derived stats, and its state during a fight."""

from redash_env.engine.records import blank
from redash_env.engine.ruleset import Data, Tables
from redash_env.rulesets.red_ash.damage import reduction
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.flow import foe_of, muster
from redash_env.rulesets.red_ash.sheet import DamageType
from redash_env.rulesets.red_ash.state import Combatant, Fighter

STATUSES = ("prone", "exposed", "unbalanced", "stunned", "dazed", "crippled", "bashed", "disarmed")


def fresh(tables: Tables, who: int) -> Combatant:
    fighter = blank(Fighter, 1)[0]
    muster(fighter, tables.sheets[who])
    return Combatant(who, fighter, tables.sheets[who])


def summarise(tables: Tables, who: int) -> dict[str, str]:
    fighter, foe = fresh(tables, who), fresh(tables, foe_of(who))
    sheet, kit = fighter.sheet, kit_of(fighter)
    stopped = (reduction(foe, fighter, kind, 0) for kind in DamageType)
    reads = sheet.skills.melee - foe.sheet.skills.melee
    return {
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


def status(fighter: Data) -> str:
    parts = [
        f"{fighter['life_points']} life points",
        f"{fighter['pap']} PAP",
        f"{fighter['map']} MAP",
        f"fatigue {fighter['fatigue']}",
        *(name for name in STATUSES if fighter[name]),
    ]
    if fighter["out"] != "no":
        parts.append(fighter["out"])
    return ", ".join(parts)
