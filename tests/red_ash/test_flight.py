"""Fly, Dive, turning and falling. A flyer starts out facing the middle of the field."""

import pytest

from field import BOW, MAIL, at, by, play
from redash_env.rulesets.red_ash.destinations import slide


def flyer(x, y=50, z=10, **sheet):
    return at(x, y, z, **{"air_speed": 10} | sheet)  # an air move of 9 m


def test_fly_is_a_half_turn_of_one_air_move_and_only_once():
    fight = play("fly", "close_on", ann=flyer(10), bob=flyer(40))
    assert (fight.place("Ann"), fight.ann.pap) == ((19_000, 50_000, 10_000), 39)
    assert (fight.asked, "fly" in fight.legal) == (("Ann", "turn"), False)


def test_climbing_is_at_half_speed_and_descending_at_one_and_a_half():
    assert play("fly", "climb", ann=flyer(10, z=0), bob=at(40)).ann.z == 4_500
    assert play("fly", "close_on", ann=flyer(10, z=30), bob=at(10)).ann.z == 16_500


def test_climbing_stops_at_the_ceiling():
    assert play("fly", "climb", ann=flyer(10, z=199), bob=at(40)).ann.z == 200_000
    assert "climb" not in play("fly", ann=flyer(10, z=200), bob=at(40)).legal


@pytest.mark.parametrize(
    ("z", "moves"), [(0, {"walk", "run", "fly"}), (0.9, {"fly"}), (0.901, {"fly", "dive"})]
)
def test_a_flyer_cannot_walk_and_dives_only_from_above_reach(z, moves):
    assert play(ann=flyer(10, z=z), bob=at(40)).legal & {"walk", "run", "fly", "dive"} == moves


@pytest.mark.parametrize(("speed", "legal"), [(1, False), (2, True)])
def test_armour_can_ground_a_flyer(speed, legal):
    ann = flyer(10, z=0, air_speed=speed, armour=MAIL | {"air_speed": -1})
    assert ("fly" in play(ann=ann, bob=at(40)).legal) == legal


def test_a_flyer_cannot_be_charged():
    assert "cleave" not in play(ann=at(10), bob=flyer(15, z=0.5)).legal


@pytest.mark.parametrize(("focus", "bonus"), [(100, 5), (101, 4), (160, 0)])
def test_the_pages_dive_of_150_m_adds_5_to_defence_until_the_next_turn(focus, bonus):
    ann = flyer(10, z=170, reach=500)
    fight = play("dive", ann=ann, bob=at(10, weapon=BOW, abilities={"focus": focus}))
    assert (fight.ann.z, fight.ann.pap) == (20_000, 38)
    fight = fight.then("pierce", "evade", "pass", dice=[1, 2])
    assert (fight.scores, fight.ann.dived) == ([101, 102 + bonus], 0)


def test_the_pages_slide():
    assert slide(kilograms=93, reach_cm=90, air_speed=6) == 16_740


@pytest.mark.parametrize(
    ("weight", "heading", "flown"), [(30, 90, 9_000), (31, 87, 900), (90, 30, 900)]
)
def test_a_flyer_that_cannot_turn_enough_slows_to_speed_1(weight, heading, flown):
    fight = play("fly", "close_on", ann=flyer(10, weight=weight), bob=flyer(10, 80))
    assert fight.ann.heading == heading
    assert fight.amounts("moved") == [pytest.approx(flown, abs=1)]


def test_a_flyer_is_never_stuck_in_a_corner():
    now = {"Ann": {"heading": 45}}
    assert play("fly", "close_on", ann=flyer(100, 100), bob=flyer(100, 50), now=now).ann.y == 91_000


@pytest.mark.parametrize(("z", "life"), [(6.999, 224), (7, 223)])
def test_a_flyer_that_loses_its_air_speed_falls_for_1_a_metre(z, life):
    sheets = {"ann": at(10, weapon=BOW), "bob": flyer(20, z=z, air_speed=1)}
    fight = play("cripple", "evade", dice=by(1), **sheets)
    assert (fight.bob.z, fight.bob.life_points) == (0, life)


def test_a_floored_flyer_falls():
    fight = play("trip", dice=by(1), ann=flyer(10), bob=flyer(10.9, armour=MAIL))
    assert (fight.bob.z, fight.bob.life_points) == (0, 220)
    assert "Bob takes 10 damage (10 from the fall) and has 220 life points." in fight.lines
