import math

import pytest
from eprp_table import BOW, count, legal, place, scenario, start

from duel import Played
from redash_env import Fight

MISS = [1, 2, 6, 6]


def at_gait(gait, **setting):
    state = {"mover": "Ann"}
    data = {"scenario": scenario(**setting), "state": state, "fighters": {"Ann": {"gait": gait}}}
    return Played(Fight.from_state(data, []), [])


def gait(played):
    return played.fight.fighters["Ann"].gait


def test_count_refills_each_turn_and_is_never_banked():
    played = start("melee", dice=MISS)
    assert count(played) == 5
    assert count(played.then("pass", "pass")) == 10


@pytest.mark.parametrize(("speed", "again"), [(9, False), (10, True)])
def test_a_second_action_must_be_affordable(speed, again):
    assert ("melee" in legal(start("melee", dice=MISS, ann={"speed": speed}))) == again


def test_the_first_paid_action_is_always_legal_even_after_the_free_step_and_an_instant():
    ann = {"speed": 4, "skills": ["bolt", "dodge"]}
    played = start("step_back", "dodge", "bolt", dice=MISS, ann=ann)
    assert played.amounts("count") == [4, 4, 0]
    assert "bolt" not in legal(start("step_back", "step_back", ann=ann))


def test_a_spell_after_an_attack_needs_its_six_count():
    assert "bolt" not in legal(start("melee", dice=MISS, ann={"skills": "bolt"}))
    assert "bolt" in legal(start("melee", dice=MISS, ann={"skills": "bolt", "speed": 11}))


@pytest.mark.parametrize(("name", "cost"), [("normal", 5), ("gallop", 3), ("full_throttle", 2)])
def test_five_feet_are_free_and_thirty_cost_the_same_in_one_move_or_six(name, cost):
    played = at_gait(name, apart=35)
    assert count(played.then("step_in")) == 10
    for route in ["close_in"], ["step_in"] * 6:
        moved = played.then(*route)
        assert (place(moved), count(moved)) == ((60, 60), 10 - cost)


@pytest.mark.parametrize(("name", "feet"), [("normal", 10), ("gallop", 15), ("full_throttle", 20)])
def test_with_no_count_a_move_buys_one_stride(name, feet):
    played = at_gait(name, apart=80, ann={"speed": 0}).then("close_in")
    assert (played.amounts("moved"), played.asked) == ([feet], ("Bob", "turn"))


def test_a_turn_that_ends_in_a_run_raises_the_gait_and_any_other_drops_it():
    played = start(apart=900, field={"width": 1000})
    assert gait(played.then(*["step_in"] * 3, "pass")) == "normal"
    assert gait(played.then(*["step_in"] * 4, "pass")) == "gallop"
    for expected in "gallop", "full_throttle", "full_throttle":
        played = played.then("close_in", "pass")
        assert gait(played) == expected
    assert gait(played.then("pass")) == "normal"
    assert gait(start("close_in", "melee", "pass", dice=MISS, apart=25)) == "normal"


def test_burst_gives_a_gallop_but_only_before_moving():
    played = start(apart=90, ann={"skills": "burst"})
    assert "burst" not in legal(played.then("step_in"))
    burst = played.then("burst")
    assert (gait(burst), count(burst), "burst" in legal(burst)) == ("gallop", 8, False)
    assert burst.then("close_in").amounts("moved") == [85]
    assert gait(burst.then("close_in")) == "full_throttle"


@pytest.mark.parametrize(("reach", "x"), [(5, 55), (10, 50)])
def test_an_approach_stops_in_reach(reach, x):
    played = start("close_in", apart=30, ann={"reach": reach})
    assert place(played) == (x, 60)
    assert legal(played) & {"melee", "close_in"} == {"melee"}


def test_an_approach_may_be_given_a_band_to_stop_in():
    actions = {"to_medium": {"like": "close_in", "until": "medium"}}
    assert place(start("to_medium", apart=42, ann=BOW, actions=actions)) == (55, 60)
    assert "to_medium" not in legal(start(apart=42, actions=actions))


def test_distance_is_rounded_up():
    played = start(bob={"at": [35, 61]})
    assert played.fight.features()["foe1.distance"] == 6
    assert "melee" not in legal(played)


def test_no_move_goes_further_than_it_paid_for_and_an_approach_arrives():
    for east, north in (7, 7), (-23, 4), (1, -40), (29, -13), (-17, -18):
        played = start(bob={"at": [30 + east, 60 + north]}, ann={"speed": 20})
        for move in "step_in", "step_back", "step_left", "step_right", "retreat", "close_in":
            moved = played.then(move)
            assert 0 <= moved.amounts("moved")[0] - math.dist((30, 60), place(moved)) < 5
        assert "melee" in legal(moved)


def test_left_and_right_are_as_seen_facing_the_target():
    assert (place(start("step_left")), place(start("step_right"))) == ((30, 65), (30, 55))


def test_an_edge_stops_a_move_which_then_pays_only_for_the_way_gone():
    played = start("retreat", ann={"at": [12, 60]})
    assert (place(played), count(played)) == ((0, 60), 8)
    assert not legal(played) & {"retreat", "step_back", "to_edge"}


def test_a_move_off_the_field_runs_along_its_edge():
    assert place(start("step_back", ann={"at": [0, 61]})) == (0, 66)


@pytest.mark.parametrize(("x", "reach", "may"), [(0, 5, True), (1, 5, False), (0, 6, False)])
def test_fleeing_needs_the_edge_and_no_foe_in_reach(x, reach, may):
    played = start(ann={"at": [x, 60]}, bob={"at": [x + 6, 60], "reach": reach})
    assert ("flee" in legal(played)) == may


def test_one_who_flees_is_out_for_good():
    fight = start("to_edge", "flee").fight
    assert (fight.fighters["Ann"].out, fight.winner) == ("fled", "Bob")
    played = start("Bob", "to_edge", "Bob", "flee", others={"Cat": {"team": "Ann"}})
    assert played.asked == ("Bob", "turn")  # Cat is the only one left to name


def test_an_ally_can_be_named_only_for_what_does_no_harm():
    played = start("Cat", ann=BOW, others={"Cat": {"team": "Ann", "at": [25, 60]}})
    assert legal(played) & {"melee", "shoot", "talk", "step_back"} == {"step_back"}
