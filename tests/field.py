"""Fights on a field with listed dice. A die too many or too few fails the test.

The field is 100 m square. Ann, Amy and Abe are team A; everyone else is team B. They act in the
order listed, on turns 20, 19 and so on. Unless a test says otherwise, each has:

    life points 230, PAP 40, MAP 40       attack 100 + d20, defence 100 + d20, speed 0
    reach 0.9 m, step 0.9 m, walk 5.4 m   83 kg, no armour, and a sword that hits for 60

Positions are written in metres, and read back in millimetres.
"""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from duel import Played
from redash_env import Fight, Scenario, load_scenario

SWORD = {"damage": dict.fromkeys(("piercing", "slashing", "chopping", "bludgeoning"), 10)}
DAGGER = {"damage": {"piercing": 4}, "small": True, "speed": 3, "health": 30}
PIKE = {"damage": {"piercing": 20}, "reach": 3, "polearm": True}
BOW = {"damage": {"piercing": 10}, "range": 40, "launcher": True}  # 36 m
JAVELIN = {"damage": {"piercing": 10}, "range": 10}  # 9 m
TEETH = {"damage": {"piercing": 10}, "natural": True, "bite": True}
SHIELD = {"reduction": 4}
MAIL = {"reduction": {"piercing": 20, "slashing": 20, "chopping": 20, "bludgeoning": 14}}
HORSE = {"size": 1, "weight": 500, "move": 10}


class Field(Played):
    """Fighters are attributes, in lower case: `fight.ann.life_points`."""

    def __getattr__(self, name: str) -> Any:
        return self.fight.fighters[name.title()]

    def place(self, name: str) -> tuple[int, int, int]:
        fighter = self.fight.fighters[name]
        return fighter.x, fighter.y, fighter.z

    @property
    def targets(self) -> set[str]:
        return set(self.fight.targets().values())

    @property
    def turns(self) -> list[str]:
        """Whose turns have begun."""
        return [event["fighter"] for event in self._events("turn", None)]

    @property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.fight.narrate().splitlines()]


def at(x: float, y: float = 50, z: float = 0, **sheet: Any) -> dict[str, Any]:
    return {"at": [x, y, z], "weapon": SWORD, **sheet}


def play(
    *choices: str,
    dice: Iterable[int] = (),
    rules: dict[str, Any] | None = None,
    cover: Iterable[list[float]] = (),
    now: dict[str, dict[str, Any]] | None = None,
    **sheets: dict[str, Any],
) -> Field:
    """Make the choices in order, whoever is asked. `now` changes fighters' states first."""
    fighters = {
        name.title(): {"team": "A" if name[0] == "a" else "B", "initiative": 20 - place, **sheet}
        for place, (name, sheet) in enumerate(sheets.items())
    }
    field = {"width": 100, "depth": 100, "ceiling": 200, "cover": list(cover)}
    scenario = load(json.dumps({"field": field, "rules": rules or {}, "fighters": fighters}))
    if now is None:
        return Field(Fight(scenario, dice=dice), choices)
    return Field(Fight.from_state({"scenario": scenario, "fighters": now}, dice), choices)


@cache
def load(scenario: str) -> Scenario:
    return load_scenario(json.loads(scenario))


def by(margin: int) -> list[int]:
    """Two d20s, of which the first is higher by `margin`."""
    return [1 + margin, 1] if margin > 0 else [1, 1 - margin]
