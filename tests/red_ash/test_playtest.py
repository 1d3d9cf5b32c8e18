"""Chris A Jokinen's fight between Pete and Steve, replayed with the author's dice.

The replay writes down what happens in the form of `playtest.yaml`, so that an event too many
fails as surely as a wrong number. Run as a script, it prints that record as JSON.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from redash_env import Fight

LOG = YAML(typ="safe").load(Path(__file__).with_name("playtest.yaml"))
for exchange in LOG["exchanges"]:
    # The log's last swing comes after Steve has dropped, so its die must never be asked for.
    exchange["swings"] = [swing for swing in exchange["swings"] if swing.get("resolved", True)]

FORCED = {"balance", "strength"}
UNTIL_NEXT_TURN = {"exposed", "unbalanced"}
STATUSES = UNTIL_NEXT_TURN | {"prone", "dazed", "stunned", "crippled", "bashed", "disarmed"}
WORKING = {"ability", "term", "percent", "life"}  # the steps towards numbers that are compared
SHOWN_IN_AFTER = {("status", "exposed"), ("status", "standing"), ("out", "unconscious")}
BY_SIDE = {"pap": "pap_spent", "fatigue": "new_fatigue", "reset": "pap_reset"}
EARNED = {"counter": "counter_earned", "extra": "extra_attack_earned"}


def place(tick):
    return [tick // 20 + 1, 20 - tick % 20]


def statuses(fighter):
    held = {name for name in STATUSES if getattr(fighter, name)}
    return held if fighter.out == "no" else held | {fighter.out}


def goes_unlogged(kind, what, amount):
    if kind in ("pap", "map", "vulnerable"):
        return amount == 0
    return kind in WORKING or (kind, what) in SHOWN_IN_AFTER or kind == "end"


def choices(exchange):
    """Each choice of an exchange, with who must be asked for it and in what kind of decision."""
    play, swings = exchange["play"], exchange["swings"]
    attacker = play["attacker"]
    defender = "Steve" if attacker == "Pete" else "Pete"
    if "provoked_by" in play:
        yield defender, "turn", play["provoked_by"]
    yield attacker, "turn" if play["kind"] == "turn_action" else "bonus", play["attack"]
    if swings[0]["defence"] not in FORCED:
        yield defender, "defence", swings[0]["defence"]
    if swings[-1].get("extra_attack_earned"):
        yield attacker, "bonus", "pass"


class Scribe:
    """Turns the events of one exchange after another into the log's entries."""

    def __init__(self):
        self.at = None  # the turn in progress
        self.turn_is_new = False
        self.earned = None  # the bonus attack on offer

    def begin_turn(self, event):
        self.at, self.turn_is_new = place(event["amount"]), True

    def entry(self, events):
        play = {"at": self.at}
        expected = {"starts_turn": self.at} if self.turn_is_new else {}
        self.turn_is_new = False
        swings, defence, die = [], None, None
        for event in events:
            kind, who, what, amount = (event[key] for key in ("kind", "fighter", "what", "amount"))
            attacking = who == play.get("attacker")
            if (kind, what) == ("term", "rolled"):
                die = amount
            elif goes_unlogged(kind, what, amount):
                continue
            elif kind == "turn":
                self.begin_turn(event)
            elif kind == "next_turn":
                expected["next_turn"] = place(amount)
            elif (kind, what) == ("action", "stand"):
                play["provoked_by"] = what
            elif kind == "action":
                if what != "pass":
                    play |= {"kind": self.earned or "turn_action", "attacker": who, "attack": what}
                self.earned = None
            elif kind == "bonus":
                self.earned = what
                if what != "opportunity":
                    swings[-1][EARNED[what]] = True
            elif kind in ("defence", "response"):
                defence = what
            elif kind == "score" and attacking:
                play["die"], expected["attack_score"] = die, amount
            elif kind == "score":
                swings.append({"defence": defence, "die": die, "defence_score": amount})
            elif kind in BY_SIDE and attacking:
                expected[f"attacker_{BY_SIDE[kind]}"] = amount
            elif kind in BY_SIDE:
                swings[-1][f"defender_{BY_SIDE[kind]}"] = amount
            elif kind == "result":
                swings[-1] |= {"outcome": what, "margin": amount}
            elif kind == "status":
                swings[-1][what] = True
            elif kind == "item_damage":
                swings[-1][f"{what}_damage"] = amount
            else:  # base damage, reduction, damage, and anything that should not have happened
                swings[-1][kind] = amount
        return {"play": play, "expected": expected, "swings": swings}


def after(fight, before, events):
    """Both twins as the exchange ended.

    The fight runs on into the next turn, whose start lifts some statuses. Those are put back.
    """
    twins = {}
    for name, fighter in fight.fighters.items():
        held, own = statuses(fighter), [event for event in events if event["fighter"] == name]
        if any(event["kind"] == "turn" for event in own):
            assert not held & UNTIL_NEXT_TURN
            gained = {event["what"] for event in own if event["kind"] == "status"}
            held |= (statuses(before[name]) | gained) & UNTIL_NEXT_TURN
        twins[name] = {
            "lp": fighter.life_points,
            "pap": fighter.pap,
            "fatigue": fighter.fatigue,
            "shield_damage": 60 - fighter.item_health["shield"],
            "statuses": sorted(held),
        }
    return twins


def replay():
    dice = list(LOG["initiative"].values())
    for exchange in LOG["exchanges"]:
        dice += [exchange["play"]["die"], *(swing["die"] for swing in exchange["swings"])]
    fight, scribe, entries = Fight("playtest", dice=dice), Scribe(), []
    *rolls, first_turn = fight.events
    scribe.begin_turn(first_turn)

    for exchange in LOG["exchanges"]:
        before, seen = fight.fighters, len(fight.events)
        for fighter, kind, choice in choices(exchange):
            assert (fight.decision.fighter, fight.decision.kind) == (fighter, kind), exchange
            fight.step(choice)
        events = fight.events[seen:]
        entries.append({**scribe.entry(events), "after": after(fight, before, events)})

    assert (fight.decision, fight.dice_left) == (None, [])
    life_points = {f"{name}_lp": twin.life_points for name, twin in fight.fighters.items()}
    return {
        "initiative": {event["fighter"]: event["amount"] for event in rolls},
        "result": {"winner": fight.winner, **life_points},
        "exchanges": entries,
    }


@pytest.fixture(scope="module")
def replayed():
    return replay()


def test_initiative_is_as_logged(replayed):
    assert replayed["initiative"] == LOG["initiative"]


@pytest.mark.parametrize("number", range(1, len(LOG["exchanges"]) + 1))
def test_each_exchange_is_as_logged_and_nothing_else_happens(replayed, number):
    assert replayed["exchanges"][number - 1] == LOG["exchanges"][number - 1]


def test_pete_wins_as_logged(replayed):
    assert replayed["result"] == LOG["result"]


def test_the_replay_is_the_same_without_the_compiler():
    printed = subprocess.run(
        [sys.executable, __file__],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        stdout=subprocess.PIPE,
        check=True,
        timeout=120,
    )
    assert json.loads(printed.stdout) == LOG


if __name__ == "__main__":
    print(json.dumps(replay()))
