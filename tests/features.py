"""Every feature of an observation, worked out a second time from `Fight.to_state()`."""

from math import dist

from redash_env.engine.records import spellings
from redash_env.rulesets.red_ash.state import Grip, Out

TYPES = "piercing", "slashing", "chopping", "bludgeoning"
TIES = "held_by", "inside", "swarming"
NO_FIELD = {"width": 0, "depth": 0, "cover": []}


def flatten(data, prefix):
    if not isinstance(data, dict | list):
        return {prefix: data}
    entries = data.items() if isinstance(data, dict) else enumerate(data, 1)
    return {k: v for key, each in entries for k, v in flatten(each, f"{prefix}.{key}").items()}


class Seen:
    """One fighter, with the gear that it has in use."""

    def __init__(self, state, name, sheet, fresh):
        now, self.rules = state["fighters"][name], state["scenario"]["rules"]
        self.name, self.now, self.sheet, self.fresh = name, now, sheet, fresh
        self.place = now["x"], now["y"], now["z"]
        self.tick = 20 * now["next_round"] - now["next_turn"]
        gear = {slot: sheet[slot] for slot in ("shield", "armour")}
        gear["weapon"] = sheet["spare" if now["swapped"] else "weapon"]
        lost = {"weapon": now["disarmed"], "shield": now["shield_dropped"], now["grip"]: True}
        self.weapon, self.shield, self.armour = (
            gear[slot] if now["item_health"][slot] and not lost.get(slot) else {}
            for slot in ("weapon", "shield", "armour")
        )
        self.power, self.mount = sheet["power"] or {}, sheet["mount"] or {}
        self.size = self.mount["size"] if now["mounted"] else sheet["size"]
        self.strike = round(10 * sheet["reach"] * self.weapon.get("reach", 1))
        shot = 10 * sheet["reach"] * self.weapon.get("range", 0)
        self.range = max(self.strike, shot, round(1000 * self.power.get("range", 0)))
        dying = now["out"] == "unconscious" and not now["stable"]
        self.needs_aid = dying or (now["bleeding"] and now["out"] == "no")

    def gap(self, other):
        return int(dist(self.place, other.place))

    def move(self, way, slowed=0):
        """In centimetres, by "land" or "air"."""
        speed = self.sheet[f"{way}_speed"]
        speed = speed and speed + self.armour.get(f"{way}_speed", 0) - slowed
        return max(0, speed) * self.sheet["step" if way == "land" else "reach"]

    def allowance(self, everyone):
        now = self.now
        if now["prone"] or now["inside"]:
            return 0
        length = 10 * self.move("air" if now["z"] else "land", now["fatigue"] + now["crippled"])
        length = 10 * self.sheet["step"] if now["fatigue"] == 4 else length
        length = round(1000 * self.mount["move"]) if now["mounted"] else length
        if holder := everyone.get(now["held_by"]):
            length = length * {"leg": 10, "head": 50}.get(now["grip"], 100) // 100
            length = min(length, max(0, holder.strike - self.gap(holder)))
        return length // 10

    def totals(self):
        sheet, weapon, shield, armour = self.sheet, self.weapon, self.shield, self.armour
        fist = dict.fromkeys(TYPES, 0) | {"bludgeoning": self.rules["fist_damage"]}

        def total(key, *items):
            return sum(item.get(key, 0) for item in items)

        skills, root = sheet["skills"], "ballistics" if weapon.get("launcher") else "melee"
        skill = max(skills["weapon" if weapon else "unarmed"], skills[root] // 3)
        skill += total("skill", weapon)
        force = sheet["abilities"]["strength"] // 2 + skill + sheet["damage_bonus"]
        damage = weapon.get("damage", fist)
        return {
            **self.now,
            **{key: sheet[key] for key in ("abilities", "skills", "size", "natural_armour")},
            **{f"max_{key}": getattr(self.fresh, key) for key in ("life_points", "pap", "map")},
            "out": spellings(Out).index(self.now["out"]),
            "skill": skill,
            "speed": total("speed", weapon, shield, armour) + sheet["speed_bonus"],
            "agility": total("agility", shield, armour),
            "attack_pap": total("pap", weapon, shield, armour),
            "defence_pap": total("pap", shield, armour),
            "damage": {key: base and base + force for key, base in damage.items()},
            "penetration": total("penetration", weapon),
            "armour": armour.get("reduction", dict.fromkeys(TYPES, 0)),
            "shield": total("reduction", shield),
        }

    def bearing(self, field):
        (x, y, z), sheet = self.place, self.sheet
        edges = x, y, 1000 * field["width"] - x, 1000 * field["depth"] - y
        covers = (int(dist((x, y, z), (1000 * a, 1000 * b, 0))) for a, b in field["cover"])
        return {
            "grip": spellings(Grip).index(self.now["grip"]),
            "to_edge": min(edges) // 10,
            "in_cover": any(apart <= 1000 for apart in covers),
            "strike": self.strike // 10,
            "range": self.range // 10,
            "land_move": self.move("land"),
            "air_move": self.move("air"),
            "mount_move": round(100 * self.mount.get("move", 0)),
            "weight": sheet["weight"],
            "ballistics": sheet["skills"]["ballistics"],
            "power": self.power["damage"] + sheet["abilities"]["power"] // 2 if self.power else 0,
            "needs_aid": self.needs_aid,
            "flying": z > 0,
            "swallowed": self.now["inside"] is not None,
            "swarming": self.now["swarming"] is not None,
        }

    def relation(self, own, target, mover):
        apart = own.gap(self)
        return {
            "present": True,
            "in_question": self is target,
            "hostile": self.sheet["team"] != own.sheet["team"],
            "distance": apart // 10,
            "in_reach": apart <= own.strike,
            "in_range": apart <= own.range,
            "can_reach": apart <= self.strike,
            "wait": self.tick - mover.tick,
            "size_lead": own.size - self.size,
            "tied": any(self.now[tie] == own.name or own.now[tie] == self.name for tie in TIES),
            "studied": own.now["studied"] == self.name,
            "bitten": own.now["bit"] == self.name,
        }


def common_features(fight, state, target):
    now, (own, kind, _) = state["state"], fight.decision
    actions = state["scenario"]["actions"]
    blind = now["bonus"] in ("counter", "opportunity")
    if fight.scenario.tables.extended and now["attack"] and not now["steering"]:
        blind = blind or fight.features()["blind"]  # who reads whom has tests of its own
    shown = None if blind else now["attack"] or now["defence"]
    incoming = actions[shown].get("type") if shown and kind == "defence" else None
    if incoming and actions[shown]["approach"] == "run_past":
        incoming = max(TYPES, key=target.totals()["damage"].get)
    return {
        **{
            f"decision.{each}": each == kind for each in spellings(fight.scenario.ruleset.decisions)
        },
        **{f"incoming.{each}": each == incoming for each in (*TYPES, "special")},
        **{f"shown.{name}": name == shown for name in actions},
        **now,
        "blind": blind,
        "own_turn": now["mover"] == own,
        "provoking": now["provoking"] is not None,
        "charged": now["charged"] > 0,
        "rounds_left": state["scenario"]["rules"]["max_rounds"] - now["round"],
    }


def expected_features(fight, fresh):
    """`fresh` is the fighters as the fight began."""
    state, sheets, layout = fight.to_state(), fight.sheets, fight.scenario.layout
    now, field = state["state"], state["scenario"]["field"] or NO_FIELD
    everyone = {name: Seen(state, name, sheets[name], fresh[name]) for name in fresh}
    own = everyone[fight.decision.fighter]
    foes = [each for each in everyone.values() if each.sheet["team"] != own.sheet["team"]]
    allies = [each for each in everyone.values() if each not in foes and each is not own]
    blocks = {"self": own} | {f"foe{n}": each for n, each in enumerate(foes, 1)}
    blocks |= {f"ally{n}": each for n, each in enumerate(allies, 1)}
    at_large = [each for each in foes if each.now["out"] == "no" and not each.now["inside"]]
    named = {now["attacker"], now["defender"]} - {own.name, None}
    target = everyone[named.pop()] if named else min(at_large, key=own.gap, default=foes[0])

    found = common_features(fight, state, target) | {
        "lead": target.tick - own.tick,
        "move": own.allowance(everyone),
        "foes": sum(each.now["out"] == "no" for each in foes),
        "allies": sum(each.now["out"] == "no" for each in allies),
    }
    for place, block in enumerate(layout.blocks):
        seen = blocks.get(block)
        found |= {"target_block": place} if seen is target else {}
        here = seen and seen.now["out"] in ("no", "not_yet_here")
        if here or (seen in allies and seen.needs_aid):
            features = seen.totals() | seen.relation(own, target, everyone[now["mover"]])
            found |= flatten(features | seen.bearing(field), block)
        else:
            empty = (each for each in layout.features if each.name.startswith(f"{block}."))
            found |= {each.name: each.centre for each in empty}
    return {name: found[name] for name in layout.names}
