"""Worked values, reproduced exactly by putting every sequence of dice through the engine."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
from skirmish import lost, marksman, now, play, position, rager, totals, turn

from redash_env import load_scenario


def mean(fight, action, value):
    return sum(chance * value(after) for chance, after in fight.outcomes(action))


@pytest.mark.parametrize(
    ("action", "ann", "bob", "full", "half", "miss"),
    [
        ("strike", {}, {}, F(29, 80), F(9, 80), F(21, 40)),
        ("strike", {}, {"agility": 2}, F(5, 16), F(7, 100), F(247, 400)),
        ("strike", {}, {"agility": 3}, F(23, 80), F(21, 400), F(33, 50)),
        ("strike", {}, {"agility": 2, "now": {"blocking": True}}, F(23, 100), F(7, 100), F(7, 10)),
        ("shot", {"bow_accuracy": 1}, {"agility": 3}, F(77, 200), F(9, 100), F(21, 40)),
        ("quick_shot", {"bow_accuracy": 1}, {"agility": 3}, F(1, 4), F(9, 100), F(33, 50)),
        ("stronger_strike_4", rager(4), {"agility": 2}, F(2411, 4000), F(77, 2000), F(287, 800)),
    ],
)
def test_the_chance_of_each_result(action, ann, bob, full, half, miss):
    # A d2 tells the results apart: a full hit does 1 or 2, and a half hit 0 or 1.
    fight, damage = position(ann=ann | {"melee_die": 2, "bow_die": 2}, bob=bob), Counter()
    for chance, after in fight.outcomes(action):
        damage[lost(after)] += chance

    assert damage == {2: full / 2, 1: (full + half) / 2, 0: half / 2 + miss}


def test_ramming_floors_on_any_win():
    fight = position(ann=rager(2), bob={"agility": 2})

    assert mean(fight, "ramming", lambda after: now(after, "Bob").floored) == F(19, 40)


def test_the_chance_of_each_result_of_ramming():
    """Both wins lead to one position, so these are counted from the events."""
    start, results = position([], ann=rager(2), bob={"agility": 2}), Counter()
    for dice in product(range(1, 21), repeat=2):
        fight = start.clone()
        fight.batch.recorder.listed = list(dice)
        fight.step("ramming")
        results[next(each["what"] for each in fight.events if each["kind"] == "result")] += F(
            1, 400
        )

    assert results == {"full": F(81, 200), "half": F(7, 100), "miss": F(21, 40)}


@pytest.mark.parametrize(
    ("action", "damage"), [("strike", F(1119, 800)), ("true_strike", F(2259, 800))]
)
def test_the_mean_damage_of_a_d8(action, damage):
    assert mean(position(ann=rager(4, melee_die=8), bob={"agility": 3}), action, lost) == damage


def test_the_mean_damage_of_a_charge():
    opened = {"now": {"open": 1, "opened_by": "Ann"}}

    assert mean(position(ann={"strength": 2, "melee_die": 8}, bob=opened), "charge", lost) == 7.5


@pytest.mark.slow
def test_the_mean_damage_of_a_bolt():
    fight = position(ann={"magic": 3, "agility": 1, "mana": 4}, bob={"agility": 2})

    assert mean(fight, "cast", lost) == F(9139, 4000)


def test_the_chance_of_a_second_action():
    after_one = {"halves_left": 0, "actions_taken": 1, "second_action": True}
    fight = position(ann={"agility": 2}, state=after_one)

    assert mean(fight, "block", lambda after: now(after, "Ann").blocking) == F(2, 5)


@pytest.mark.parametrize(("blocking", "chance"), [(False, F(1, 2)), (True, F(1, 4))])
def test_the_chance_of_a_disarm_between_equals(blocking, chance):
    equal = {"strength": 2, "persistence": 2}
    fight = position(ann=equal, bob=equal | {"now": {"blocking": blocking}})

    assert mean(fight, "disarm", lambda after: now(after, "Bob").disarmed) == chance


def test_the_mean_bonus_from_targeting():
    fight = position(ann=marksman(6, wisdom=3))

    assert mean(fight, "targeting_6", lambda after: now(after, "Ann").aim) == F(829, 400)


@pytest.mark.parametrize(("level", "modifier"), [(1, 2), (2, 2), (3, 3), (5, 4), (7, 5)])
def test_a_skill_adds_one_for_every_two_levels(level, modifier):
    levels = {"agility": 2, "reaction_level": level, "throwing_level": level}
    seen = position(ann=levels).features()

    assert (seen["self.reaction_speed"], seen["self.throwing_accuracy"]) == (modifier, modifier)


def test_the_sources_example_of_a_delay_plays_out_in_its_order():
    """Ann, Amy and Ada are the Actors 1 to 3, and Bob, Ben and Bea the Reactors."""
    cast = {"amy": {"agility": 3}, "ada": {}, "ben": {"at": [17, 10]}, "bea": {"agility": 1}}
    first_turn = [
        *("Bob", "pass"),
        *("Ben", "delay"),
        *("Bob", "pass"),
        *("Ann", "pass"),
        *("Amy", "sneak_short", "close_on", "Amy", "pass"),
        *("Ben", "strike", "defend"),
        *("Ben", "pass"),
    ]
    second_turn = [
        *("Bob", "pass") * 2,
        *("Ann", "pass") * 2,
        *("Ben", "strike", "Ben", "pass"),
        *("Ben", "defend", "Ann", "pass"),
    ]
    fight = play(*first_turn, *second_turn, dice=[12, 10, 20, 10, 20], **cast)
    taken = [
        (event["fighter"], event["kind"], event["what"], event["amount"])
        for event in fight.events
        if event["kind"] in ("turn", "reaction", "delay", "answer")
    ]

    assert taken == [
        ("Amy", "turn", "actor", 1),
        ("Amy", "delay", "reactor", 0),
        ("Ada", "turn", "actor", 1),
        ("Bob", "turn", "reactor", 1),
        ("Ben", "turn", "reactor", 1),
        ("Amy", "reaction", "reactor", 1),
        ("Bea", "answer", "defend", 0),
        ("Ann", "turn", "actor", 2),
        ("Ada", "turn", "actor", 2),
        ("Bob", "turn", "reactor", 2),
        ("Ben", "turn", "reactor", 2),
        ("Amy", "turn", "reactor", 2),
        ("Bea", "turn", "reactor", 2),
        ("Ann", "turn", "actor", 3),
    ]
    assert totals(fight, "failed") == [12 - (3 - 1)]  # Bea's Defend
    assert totals(fight, "attack") == [10 + 3, 10]  # the second has no modifier
    assert turn(fight)["mover"] == "Ann"


@pytest.mark.parametrize(
    ("name", "life", "stats", "speed"),
    [
        ("Rager", 22, "2/1/2/0/0/0", 2),
        ("Archer", 20, "0/3/2/2/1/0", 3),
        ("Marksman", 18, "0/1/1/1/3/3", 1),
    ],
)
def test_the_shipped_fighters(name, life, stats, speed):
    teams, duel = (load_scenario(f"actor-reactor-{size}").summary() for size in ("3v3", "duel"))
    sheet = teams[f"West {name}"]

    assert (sheet["Life points"], sheet["Str/Agi/Per/Sub/Wis/Mag"]) == (str(life), stats)
    assert sheet["Reaction Speed"] == f"+{speed}"
    assert sheet == teams[f"East {name}"] == duel.get(name, sheet)
