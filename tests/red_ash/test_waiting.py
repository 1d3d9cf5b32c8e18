"""Hold and Reserve."""

import pytest

from field import BOW, at, by, play

THREE = {"ann": at(10), "bob": at(30), "cal": at(50)}


def test_hold_takes_a_whole_turn_just_before_the_fighter_named():
    fight = play("Cal", "hold", "Ann", "pass", **THREE)
    assert (fight.turns, fight.ann.pap) == (["Ann", "Bob", "Ann"], 40)
    assert "Ann waits to act just before Cal." in fight.lines
    fight = fight.then("Cal")
    assert "run" in fight.legal
    assert "hold" not in fight.legal
    fight = fight.then("pass")
    assert (fight.turns, fight.ann.next_round, fight.ann.next_turn) == (["Cal"], 2, 18)


def test_a_chain_of_holds_keeps_its_order_without_a_roll_off():
    now = {"Amy": {"waiting_for": "Bob"}, "Bob": {"waiting_for": "Cal"}}
    fight = play("Bob", "pass", ann=at(10), cal=at(50), amy=at(20), bob=at(30), now=now)
    assert fight.then("Bob", "pass", "Ann", "pass").turns == ["Bob", "Cal"]
    assert fight.turns == ["Amy"]


def test_a_hold_lapses_to_a_rounds_wait_if_its_fighter_leaves():
    sheets = {"ann": at(10), "amy": at(29.5), "bob": at(30, life_points=1), "cal": at(50)}
    fight = play("Bob", "hold", "Bob", "chop", "avoid", dice=by(5), **sheets)
    assert (fight.ann.waiting_for, fight.ann.next_round, fight.ann.next_turn) == (None, 2, 20)


@pytest.mark.parametrize(
    ("choices", "banked"),
    [
        (["reserve", "pass"], 5_400),
        (["reserve", "walk", "close_on"], 2_700),
        (["walk", "close_on", "reserve"], 2_700),
    ],
)
def test_reserve_banks_a_land_move_or_half_after_moving_until_the_next_turn(choices, banked):
    fight = play(*choices, ann=at(10), bob=at(40))
    assert (fight.ann.reserve, fight.ann.map) == (banked, 40)
    assert fight.then("pass").ann.reserve == 0


@pytest.mark.parametrize(("y", "score", "points"), [(56.39, 105, 38), (56.41, 101, 40)])
def test_reserve_is_spent_to_reach_cover_from_a_shot(y, score, points):
    sheets = {"ann": at(10), "bob": at(40, weapon=BOW), "cover": [[10, y]]}
    fight = play("reserve", "pass", "pierce", "evade", dice=[9, 1], **sheets)
    assert (fight.scores, fight.ann.map) == ([109, score], points)


def test_reserve_never_dodges_a_blow():
    sheets = {"ann": at(10), "bob": at(10.9), "cover": [[10, 53]]}
    fight = play("reserve", "pass", "chop", "avoid", dice=by(5), **sheets)
    assert (fight.ann.y, fight.ann.life_points) == (50_000, 170)


def test_reserve_steps_clear_of_an_overrun_which_still_pays_for_its_run():
    fight = play("reserve", "pass", "overrun", ann=at(10), bob=at(15))
    assert (abs(fight.ann.y - 50_000), fight.ann.map) == (905, 38)
    assert (fight.bob.x, fight.bob.pap) == (9_100, 35)


@pytest.mark.parametrize("now", [{"reserve": 904}, {"prone": True}, {"stunned": True}])
def test_reserve_is_no_use_to_a_fighter_that_is_short_of_it_prone_or_stunned(now):
    now = {"Bob": {"reserve": 5_400} | now}
    defence = [] if now["Bob"].get("stunned") else ["brace"]
    fight = play("overrun", *defence, dice=[1, 20], ann=at(10), bob=at(15), now=now)
    assert (fight.bob.y, fight.bob.map) == (50_000, 40)
