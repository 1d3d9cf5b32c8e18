"""Exact chances, worked out apart from this code, against every roll played through the rules."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from eprp_table import BOW, scenario, start

from redash_env import Fight, OutOfDiceError
from redash_experiments.exact.graph import build_graph
from redash_experiments.exact.solver import solve

FACES = range(1, 13)
BANDS = (10, 20, 40, 80)


def harm(played, action):
    """The chance of any damage to Bob, and its mean."""
    lost = [
        (chance, 100 - fight.fighters["Bob"].life_points)
        for chance, fight in played.fight.outcomes(action)
    ]
    return sum(chance for chance, points in lost if points), sum(c * points for c, points in lost)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("ferocity", "resilience", "bonus", "hit", "mean"),
    [
        (4, 2, 2, "2015/3456", "10751/864"),
        slow(0, 0, 0, "4895/10368", "13013/1728"),
        slow(1, 3, 0, "7535/20736", "44231/6912"),
        slow(1, 0, 0, "5473/10368", None),
    ],
)
def test_melee(ferocity, resilience, bonus, hit, mean):
    played = start(ann={"ferocity": ferocity, "melee_bonus": bonus}, bob={"resilience": resilience})
    found = harm(played, "melee")
    assert found[0] == Fraction(hit)
    assert mean is None or found[1] == Fraction(mean)


def shots(awareness, **sections):
    ann = BOW | {"awareness": awareness}
    return [harm(start(apart=feet, ann=ann, **sections), "shoot") for feet in BANDS]


@pytest.mark.parametrize(
    ("awareness", "chances"),
    [(0, "89/144 7/36 1/144 0"), (6, "67/72 89/144 7/36 0"), (12, "1 67/72 89/144 1/144")],
)
def test_meeting_each_band(awareness, chances):
    found = shots(awareness, rules={"ranged_defence": False})
    assert [hit for hit, _ in found] == list(map(Fraction, chances.split()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("awareness", "chances"),
    [
        (0, "4235/10368 595/3456 143/20736 0"),
        (6, "7903/10368 5953/10368 4025/20736 0"),
        (12, "19735/20736 3125/3456 12805/20736 1/144"),
    ],
)
def test_hitting_in_each_band(awareness, chances):
    found = shots(awareness)
    assert [hit for hit, _ in found] == list(map(Fraction, chances.split()))
    assert awareness != 6 or found[1][1] == Fraction(5953, 576)


@pytest.mark.slow
def test_hitting_one_who_dodges():
    bob = {"awareness": 6, "skills": "dodge"}
    played = start("pass", "dodge", "pass", ann=BOW | {"awareness": 1}, bob=bob)
    assert harm(played, "shoot")[0] == Fraction(35, 162)


def test_double_ones():
    setting = scenario(bob={"awareness": 30})  # so that there is no tie
    fights = [Fight(setting, dice=[*dice, 6, 6]) for dice in product(FACES, FACES)]
    missing = sum(fight.fighters["Ann"].double_ones for fight in fights)
    assert Fraction(missing, len(fights)) == Fraction(1, 144)


@pytest.mark.slow
def test_who_acts_first_with_equal_awareness():
    """Ties reroll without end, but only the two dice kept matter, and those never fall."""
    setting = scenario()

    def ann_first(dice):
        """None if the rules ask for another reroll."""
        try:
            return Fight(setting, dice=dice).decision.fighter == "Ann"
        except OutOfDiceError:
            return None

    histories = {}

    def outcome(dice, kept):
        first = ann_first(dice)
        if first is not None:
            return first
        histories.setdefault(kept, dice)
        return after_tie(kept)

    @cache
    def after_tie(kept):
        chances = []
        for faces in product(FACES, FACES):
            dice, now = [*histories[kept], *faces], tuple(map(max, kept, faces))
            if now != kept or ann_first(dice) is not None:  # or it is the same tie again
                chances.append(outcome(dice, now))
        return Fraction(sum(chances), len(chances))

    total = 0
    for ann, bob in product(combinations_with_replacement(FACES, 2), repeat=2):
        total += len(set(ann)) * len(set(bob)) * outcome([*ann, *bob], (ann[1], bob[1]))
    assert total / 12**4 == Fraction(20737, 41472)


@pytest.mark.slow
def test_a_duel_with_few_rerolls_can_be_solved():
    rules = {"most_rerolls": 2, "max_rounds": 1}
    ann, bob = {"life_points": 1, "speed": 5, "awareness": 30}, {"life_points": 1, "speed": 5}
    value = solve(build_graph(scenario(ann, bob, rules=rules, allowed=["melee"]))).value
    # Ann strikes first, unless she rolled double ones. Either may miss the only round that way.
    hit = 143 / 144 * 4895 / 10368
    assert value == pytest.approx(0.5 + (hit - (1 - hit) * hit) / 2)
