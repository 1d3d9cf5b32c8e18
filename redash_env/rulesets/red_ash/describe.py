"""A fighter in a few words: its derived stats, and its state during a fight."""

from redash_env.engine.ruleset import Data
from redash_env.rulesets.red_ash.attack import attack_cost
from redash_env.rulesets.red_ash.damage import base_damage, reduction
from redash_env.rulesets.red_ash.equipment import attack_speed, burden, skill_of, weapon_of
from redash_env.rulesets.red_ash.flow import foe_of
from redash_env.rulesets.red_ash.sheet import DamageType
from redash_env.rulesets.red_ash.state import Fight

STATUSES = ("prone", "exposed", "unbalanced", "stunned", "dazed", "crippled", "bashed", "disarmed")


def summarise(fight: Fight, who: int) -> dict[str, str]:
    sheet, weapon, foe = fight.sheets[who], weapon_of(fight, who), foe_of(who)
    damage = (base_damage(fight, who, kind) if weapon.damage[kind] else "-" for kind in DamageType)
    stopped = (reduction(fight, foe, who, kind) for kind in DamageType)
    reads = sheet.skills.melee - fight.sheets[foe].skills.melee
    return {
        "Life points": str(sheet.max_life_points),
        "PAP / MAP": f"{sheet.max_pap} / {sheet.max_map}",
        "Skill on rolls": f"{skill_of(fight, who):+}",
        "Speed": f"{attack_speed(fight, who):+}",
        "Damage P/S/C/B": "/".join(map(str, damage)),
        "Reduction P/S/C/B": "/".join(map(str, stopped)),
        "Base PAP, attack": str(attack_cost(fight, who, 0)),
        "Base PAP, defence": str(burden(fight, who)),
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
