"""The chains of points, and the eleven special moves."""

import pytest
from skirmish import (
    HALF,
    HIT,
    MISS,
    archer,
    legal,
    lost,
    marksman,
    now,
    play,
    position,
    rager,
    totals,
    turn,
)

FAR = {"at": [30, 10]}


def specials(fight):
    return legal(fight) & set(fight.scenario.tables.groups["specials"])


@pytest.mark.parametrize(
    ("ann", "choices", "dice", "points"),
    [
        (rager(1), ["strike"], MISS, 2),
        (rager(1), ["open_cover"], [1], 2),
        (rager(1), ["block"], [], 0),
        (rager(1, throws=1), ["throw"], MISS, 0),
        (rager(8), ["strike"], MISS, 8),
        (rager(3), ["slash"], MISS, 2),
        (archer(1), ["sprint_short", "circle"], [1], 2),
        (archer(1), ["shot"], MISS, 0),
        (marksman(1), ["quick_shot"], MISS, 2),
        (marksman(1, throws=1), ["throw"], MISS, 2),
        (marksman(1, mana=4), ["cast"], [1], 0),
        (marksman(3), ["targeting_2"], [], 0),
        ({}, ["strike"], MISS, 0),
    ],
)
def test_a_turn_with_the_right_action_earns_a_point_and_any_other_loses_all(
    ann, choices, dice, points
):
    assert now(play(*choices, "pass", dice=dice, ann=ann), "Ann").points == points


@pytest.mark.parametrize(
    ("ann", "moves"),
    [
        (rager(1), ""),
        (rager(3), "slash ramming stronger_strike_2"),
        (rager(4), "slash ramming true_strike stronger_strike_2 stronger_strike_4"),
        (archer(2), "shot_and_run leap_2 adrenalin_boost evasion"),
        (marksman(4), "targeting_2 targeting_4 repetition"),
        (marksman(8), "targeting_2 targeting_4 targeting_6 targeting_8 repetition"),
    ],
)
def test_a_special_move_needs_its_profession_and_its_points(ann, moves):
    assert specials(position(ann=ann)) == set(moves.split())


@pytest.mark.parametrize(("action", "dice", "points"), [("strike", MISS, 7), ("block", [], 0)])
def test_a_fighter_may_start_with_a_chain_which_is_kept_or_lost_like_any(action, dice, points):
    fight = play(action, "pass", dice=dice, ann={"profession": "rage", "points": 6})

    assert now(fight, "Ann").points == points


def test_a_scenario_may_change_a_price():
    assert specials(position(ann=rager(1), rules={"point_costs": {"ramming": 1}})) == {"ramming"}


def test_a_slash_strikes_the_foe_named_and_the_nearest_two_in_reach():
    foes = {"ben": {"at": [11, 10]}, "bea": {"at": [10, 10]}, "bix": {}}
    fight = play("Bix", "slash", dice=[*HIT, 1, *HIT, 2, *HIT, 3], ann=rager(2), **foes)

    assert [lost(fight, name) for name in ("Bix", "Bea", "Ben", "Bob")] == [1, 2, 3, 0]
    assert lost(play("Bob", "slash", dice=[*HIT, 1], ann=rager(2), ben={"at": [13, 10]})) == 1


@pytest.mark.parametrize(("dice", "damage"), [(HIT, 10), (HALF, 5)])
def test_a_true_strike_doubles_before_it_halves(dice, damage):
    assert lost(play("true_strike", dice=[*dice, 5], ann=rager(4))) == damage


def test_ramming_does_no_damage_but_costs_the_foe_a_turn_and_its_chain():
    fight = play("ramming", "pass", dice=[1, 2], ann=rager(2), bob=archer(5))

    assert (fight.decision.fighter, fight.round, lost(fight)) == ("Ann", 2, 0)
    assert (now(fight, "Bob").points, now(fight, "Bob").floored) == (0, False)


def test_a_foe_that_answers_and_is_rammed_loses_another_turn():
    ann = rager() | {"now": {"points": 2, "delayed": True}}
    fight = play("ramming", "block", "pass", "pass", dice=HIT, ann=ann)

    assert (fight.decision.fighter, fight.round) == ("Ann", 3)


@pytest.mark.parametrize(("points", "faces"), [(2, [7]), (4, [3, 7]), (6, [7, 3]), (8, [3, 7, 5])])
def test_a_stronger_strike_takes_the_best_d20_and_rolls_damage_once(points, faces):
    fight = play(f"stronger_strike_{points}", dice=[*faces, 1, 4], ann=rager(8))

    assert totals(fight, "attack") == [7 + points // 2]
    assert now(fight, "Ann").points == 8 - points


def test_a_special_move_counts_as_a_b_action():
    assert "strike" in legal(play("slash", dice=MISS, ann=rager(4)))
    assert not specials(play("slash", dice=MISS, ann=rager(4)))


def test_shot_and_run_makes_one_short_move_free():
    shot = play("shot_and_run", dice=MISS, ann=archer(2), bob=FAR)
    walked = play(
        "shot_and_run", "walk_short", "back_away", dice=[*MISS, 11], ann=archer(2), bob=FAR
    )
    moves = set(shot.scenario.tables.groups["moves"])

    assert legal(shot) & moves == {"sneak_short", "walk_short", "sprint_short"}
    assert (now(walked, "Ann").x, turn(walked)["halves_left"], legal(walked) & moves) == (
        0,
        1,
        set(),
    )


def test_a_leap_adds_to_distances_until_the_next_turn():
    aloft = play("leap_6", "pass", dice=[11], ann=archer(6))

    assert (aloft.features()["foe1.distance"], "strike" in legal(aloft)) == (2 + 3, False)
    assert now(aloft, "Ann").points == 1
    aloft.step("pass")
    assert aloft.features()["foe1.distance"] == 2


def test_a_leap_out_of_reach_takes_the_usual_check():
    assert now(play("leap_2", dice=[10], ann=archer(2)), "Ann").height == 0
    assert now(play("leap_2", ann=archer(2), bob={"at": [11, 10]}), "Ann").height == 1


def test_an_adrenalin_boost_buys_halves_for_more_b_actions_with_no_check():
    choices = "shot", "adrenalin_boost", "adrenalin_boost", "shot"
    fight = play(*choices, dice=MISS * 2, ann=archer(4))

    assert (turn(fight)["actions_taken"], now(fight, "Ann").points) == (2, 0)


def test_evasion_helps_every_movement_check_of_the_turn():
    choices = "evasion", "evasion", "walk_short", "back_away", "pass"
    fight = play(*choices, dice=[9, 9], ann=archer(4))

    assert (totals(fight, "passed"), turn(fight)["evasion"]) == ([11, 11], 0)


@pytest.mark.parametrize(("dice", "bonus"), [([10], 1), ([11, 10], 2), ([11, 11, 11], 4)])
def test_targeting_stops_at_the_first_failed_check_and_helps_one_roll(dice, bonus):
    fight = play("targeting_8", "quick_shot", dice=[*dice, *MISS], ann=marksman(8))

    assert (totals(fight, "attack"), now(fight, "Ann").aim) == ([1 - 3 + bonus], 0)


def test_targeting_is_kept_for_its_own_foe():
    ann = marksman() | {"now": {"aim": 3, "aiming_at": "Bob"}}
    fight = play("Ben", "shot", "Ben", "pass", dice=MISS, ann=ann, ben={})

    assert (totals(fight, "attack"), now(fight, "Ann").aim) == ([1], 3)


def test_repetition_is_two_shots_unless_the_first_fells_the_foe():
    assert lost(play("repetition", dice=[*HIT, 2, *HIT, 3], ann=marksman(4))) == 5
    assert play("repetition", dice=[*HIT, 2], ann=marksman(4), bob={"life_points": 2}).winner


def test_a_multi_shot_is_two_shots_at_each_of_two_foes_in_range():
    foes = {"ben": {}, "bea": {}, "bix": {"at": [41, 10]}}
    dice = [face for damage in (1, 2, 3, 4) for face in (*HIT, damage)]
    fight = play("Bob", "multi_shot", "Bea", dice=dice, ann=marksman(8), **foes)

    assert [lost(fight, name) for name in ("Bob", "Ben", "Bea")] == [3, 0, 7]
    assert set(play("Bob", "multi_shot", ann=marksman(8), **foes).targets().values()) == {
        "Ben",
        "Bea",
    }
    assert "multi_shot" not in legal(play("Bob", ann=marksman(8), bix=foes["bix"]))
