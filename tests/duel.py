"""Duels between the twins with listed dice. A die too many or too few fails the test.

Unless a test says otherwise, Pete is on turn 11 of round 1 and Steve waits on turn 6. Each has:

    life points 230, PAP 64, MAP 40       attack 100 + d20, defence 98 + d20, Deflect +4
    damage P/S/C/B     58/57/57/54        base PAP 6 to attack and 4 to defend, speed +1
    reduction P/S/C/B  24/24/24/18        health: weapon 60, shield 60, armour 120
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Self

from redash_env import Fight, Scenario, load_scenario

Changes = Mapping[str, Any] | None

SINGLES = {"pierce", "slash", "chop", "bludgeon"}
DOUBLES = {"barrage", "slice", "hack", "pummel"}
SUNDERS = {"sunder_weapon", "sunder_shield", "sunder_armour"}
HALF_ATTACKS = SINGLES | SUNDERS | {"trip", "bash", "cripple", "disarm", "knock_down", "stun"}
DEFENCES = {"avoid", "block", "brace", "deflect", "evade"}

# What each defence adds against an attack of each type, copied from the author's combat page.
VERSUS = {
    "avoid": {"pierce": -2, "slash": 2},
    "block": {"chop": -2, "bludgeon": 2},
    "brace": {},
    "deflect": {"pierce": 2, "bludgeon": -2},
    "evade": {"slash": -2, "chop": 2},
}


class Played:
    """A fight after some choices. Its events are those of the latest `play` or `then`."""

    def __init__(self, fight: Fight, choices: Iterable[str]) -> None:
        for choice in choices:
            fight.step(choice)
        assert fight.dice_left == [], f"dice never rolled: {fight.dice_left}"
        self.fight = fight

    def then(self, *choices: str, dice: Iterable[int] = ()) -> Self:
        """Carry on in a copy, so that one position can be taken several ways."""
        return type(self)(Fight.from_state(self.fight.to_state(), dice), choices)

    def amounts(self, kind: str, fighter: str | None = None) -> list[int]:
        return [event["amount"] for event in self._events(kind, fighter)]

    def subjects(self, kind: str, fighter: str | None = None) -> list[str]:
        return [event["what"] for event in self._events(kind, fighter)]

    def _events(self, kind: str, fighter: str | None) -> list[dict[str, Any]]:
        events = self.fight.events
        return [e for e in events if e["kind"] == kind and fighter in (None, e["fighter"])]

    @property
    def scores(self) -> list[int]:
        """Attack and defence totals, in the order rolled."""
        return self.amounts("score")

    @property
    def margins(self) -> list[int]:
        return self.amounts("result")

    @property
    def asked(self) -> tuple[str, str] | None:
        """Who must choose, and what kind of choice it is."""
        decision = self.fight.decision
        return decision and (decision.fighter, decision.kind)

    @property
    def legal(self) -> set[str]:
        return set(self.fight.legal_actions())

    @property
    def shown(self) -> set[str]:
        """The foe's choices that the deciding fighter can see."""
        seen = [name for name, value in self.fight.features().items() if value]
        return {name.removeprefix("shown.") for name in seen if name.startswith("shown.")}


class Duel(Played):
    def __init__(self, fight: Fight, choices: Iterable[str]) -> None:
        super().__init__(fight, choices)
        self.pete, self.steve = fight.fighters["Pete"], fight.fighters["Steve"]

    @property
    def loss(self) -> int:
        """The life points that Steve is short of a twin's 230."""
        return 230 - self.steve.life_points

    @property
    def wear(self) -> dict[str, int]:
        """The damage that each of Steve's items took, if it took any."""
        wear: dict[str, int] = {}
        for event in self._events("item_damage", "Steve"):
            if event["amount"]:
                wear[event["what"]] = wear.get(event["what"], 0) + event["amount"]
        return wear


def play(
    *choices: str,
    dice: Iterable[int] = (),
    pete: Changes = None,
    steve: Changes = None,
    rules: Changes = None,
    actions: Changes = None,
    pete_now: Changes = None,
    steve_now: Changes = None,
) -> Duel:
    """Make the choices in order, whoever is asked.

    `pete`, `steve`, `rules` and `actions` change the scenario, by dotted keys. `pete_now` and
    `steve_now` change a fighter's state once Pete's turn has begun.
    """
    overrides = {"Pete.initiative": 11, "Steve.initiative": 6}
    sections = {"Pete": pete, "Steve": steve, "rules": rules, "actions": actions}
    for section, changes in sections.items():
        overrides |= {f"{section}.{key}": value for key, value in (changes or {}).items()}
    scenario = twins(json.dumps(overrides))
    if not (pete_now or steve_now):
        return Duel(Fight(scenario, dice=dice), choices)
    fighters = {"Pete": pete_now or {}, "Steve": steve_now or {}}
    return Duel(Fight.from_state({"scenario": scenario.data, "fighters": fighters}, dice), choices)


@cache
def twins(overrides: str) -> Scenario:
    return load_scenario("twins", json.loads(overrides))


def strike(
    attack: str, defence: str | None, margin: int, *, saves: Iterable[int] = (), **setup: Changes
) -> Duel:
    """One swing by Pete, with dice that make him win by `margin`. A forced response is None."""
    gap = margin - lead(attack, defence, setup.get("steve") or {})
    dice = [1 + gap, 1] if gap > 0 else [1, 1 - gap]
    duel = play(*filter(None, (attack, defence)), dice=[*dice, *saves], **setup)
    assert duel.margins == [margin], f"dice {dice} gave margins {duel.margins}, not {margin}"
    return duel


def lead(attack: str, defence: str | None, steve: Mapping[str, Any]) -> int:
    """The margin on equal dice."""
    if attack == "disarm":
        return 0
    armour = 0 if steve.get("armour") == "none" else -2
    shield = 4 if defence == "deflect" and steve.get("shield") != "none" else 0
    like = "bludgeon" if attack in ("bash", "knock_down", "stun") else attack
    return -(armour + shield + (VERSUS[defence].get(like, 0) if defence else 0))
