"""Reach, Walk and Run, destinations, and opportunity attacks. Moves keep 5 mm in hand."""

import pytest

from field import BOW, HORSE, MAIL, PIKE, SWORD, at, by, play

GLADIUS = SWORD | {"reach": 1.25}


@pytest.mark.parametrize(("weapon", "area"), [(SWORD, 0.9), (GLADIUS, 1.125), (PIKE, 2.7)])
def test_the_strike_area_is_reach_times_the_weapons_reach(weapon, area):
    assert "pierce" in play(ann=at(10, weapon=weapon), bob=at(10 + area)).legal
    assert "pierce" not in play(ann=at(10, weapon=weapon), bob=at(10.001 + area)).legal


@pytest.mark.parametrize(("height", "in_reach"), [(0.72, True), (0.73, False)])
def test_height_counts_towards_distance(height, in_reach):
    fight = play(ann=at(10), bob=at(10.54, z=height, air_speed=5))
    assert ("slash" in fight.legal) == in_reach


def test_walk_is_a_free_half_turn_of_one_land_move_and_only_once():
    fight = play("walk", "close_on", ann=at(10, step=80, land_speed=5), bob=at(40))
    assert (fight.ann.x, fight.ann.pap, fight.asked) == (14_000, 40, ("Ann", "turn"))
    assert not {"walk", "run"} & fight.legal


def test_run_is_a_whole_turn_of_two_land_moves_and_gear_adds_no_cost():
    fight = play("run", "close_on", ann=at(10, armour=MAIL | {"pap": 3}), bob=at(40))
    assert (fight.ann.x, fight.ann.pap, fight.asked) == (20_800, 38, ("Bob", "turn"))


def test_a_fighter_can_walk_up_and_strike_on_one_turn():
    fight = play("walk", "close_on", "slash", "avoid", dice=by(5), ann=at(10), bob=at(16))
    assert (fight.ann.x, fight.bob.life_points) == (15_105, 170)


@pytest.mark.parametrize(
    ("sheet", "now", "steps"),
    [
        ({}, {"fatigue": 1}, 5),
        ({}, {"fatigue": 2}, 4),
        ({}, {"fatigue": 3}, 3),
        ({}, {"fatigue": 4}, 1),
        ({}, {"crippled": True}, 5),
        ({"armour": MAIL | {"land_speed": -2}}, {}, 4),
    ],
)
def test_fatigue_wounds_and_armour_slow_a_walk(sheet, now, steps):
    fight = play("walk", "close_on", ann=at(10, **sheet), bob=at(40), now={"Ann": now})
    assert fight.ann.x == 10_000 + 900 * steps


@pytest.mark.parametrize(
    ("speed", "now", "moves"),
    [
        (6, {"fatigue": 3}, {"walk", "run"}),
        (6, {"fatigue": 4}, {"walk"}),
        (6, {"prone": True}, set()),
        (0, {"fatigue": 4}, set()),
    ],
)
def test_the_exhausted_cannot_run_and_the_prone_cannot_move(speed, now, moves):
    fight = play(ann=at(10, land_speed=speed), bob=at(40), now={"Ann": now})
    assert fight.legal & {"walk", "run"} == moves


def test_a_rider_moves_at_the_mounts_pace_however_tired():
    ann = at(10, mount=HORSE)
    fight = play("run", "close_on", ann=ann, bob=at(40), now={"Ann": {"fatigue": 4}})
    assert fight.ann.x == 30_000


@pytest.mark.parametrize(
    ("destination", "place"),
    [
        ("close_on", (12_105, 50_000)),
        ("keep_at_reach", (10_305, 50_000)),
        ("back_away", (4_600, 50_000)),
        ("circle", (13_000, 47_000)),
        ("take_cover", (10_000, 53_000)),
        ("leave_field", (4_600, 50_000)),
    ],
)
def test_each_destination_means_a_place(destination, place):
    cover = [[10, 40], [10, 53]]
    fight = play("walk", destination, ann=at(10, weapon=PIKE), bob=at(13), cover=cover)
    assert fight.place("Ann")[:2] == place


def test_only_destinations_that_mean_something_are_offered():
    always = {"back_away", "circle", "leave_field"}
    assert play("walk", ann=at(10), bob=at(20)).legal == always | {"close_on", "keep_at_reach"}
    assert play("walk", ann=at(10), bob=at(10.9), cover=[[10, 51]]).legal == always | {"step_back"}


def test_a_weapon_shorter_than_the_arm_can_still_close():
    fight = play("walk", "close_on", ann=at(10, weapon=SWORD | {"reach": 0.5}), bob=at(10.8))
    assert "slash" in fight.legal


def test_an_archer_keeps_at_the_edge_of_its_range():
    assert play("walk", "keep_at_reach", ann=at(10, weapon=BOW), bob=at(44)).ann.x == 8_005


@pytest.mark.parametrize(
    ("destination", "weapon", "x", "z"),
    [("close_on", SWORD, 14, 0.8), ("keep_at_reach", BOW, 43, 20)],
)
def test_a_walker_allows_for_a_flyers_height(destination, weapon, x, z):
    fight = play("walk", destination, ann=at(10, weapon=weapon), bob=at(x, z=z, air_speed=5))
    assert "pierce" in fight.legal


def test_a_guard_stands_between_an_ally_and_its_nearest_foe():
    fight = play("Amy", "walk", "guard", ann=at(10), amy=at(12), bob=at(12, 70), cal=at(60))
    assert fight.place("Ann") == (12_000, 50_895, 0)
    assert "Ann moves 2.2 m to guard Amy." in fight.lines


def test_backing_away_stops_at_the_edge():
    fight = play("walk", "back_away", ann=at(2), bob=at(8))
    assert (fight.ann.x, fight.ann.out) == (0, "no")


@pytest.mark.parametrize(("step", "asked"), [(89, ("Bob", "bonus")), (90, ("Ann", "turn"))])
def test_moving_farther_than_the_foes_step_provokes(step, asked):
    fight = play("walk", "back_away", ann=at(10, land_speed=1), bob=at(10.9, step=step))
    assert fight.asked == asked


def test_stepping_back_stays_within_a_smaller_foes_step():
    fight = play("walk", "step_back", ann=at(10), bob=at(10.9, step=50))
    assert (fight.ann.x, fight.asked) == (9_505, ("Ann", "turn"))


@pytest.mark.parametrize(("x", "asked"), [(12.7, ("Bob", "bonus")), (12.701, ("Ann", "turn"))])
def test_only_a_move_that_starts_in_the_strike_area_provokes(x, asked):
    assert play("walk", "close_on", ann=at(10), bob=at(x, weapon=PIKE)).asked == asked


@pytest.mark.parametrize(("y", "asked"), [(50.9, ("Cal", "bonus")), (50.901, ("Ann", "target"))])
def test_passing_through_a_strike_area_provokes(y, asked):
    assert play("Bob", "walk", "close_on", ann=at(10), bob=at(30), cal=at(13, y)).asked == asked


def test_each_foe_has_one_blind_opportunity_attack_before_the_move():
    fight = play("Bob", "walk", "back_away", "slash", ann=at(10), bob=at(10.9), cal=at(10, 50.9))
    assert (fight.asked, fight.shown, fight.ann.x) == (("Ann", "defence"), set(), 10_000)
    fight = fight.then("evade", dice=by(3))
    assert (fight.asked, fight.ann.life_points) == (("Cal", "bonus"), 170)
    fight = fight.then("pass")
    assert (fight.ann.x, fight.asked) == (4_600, ("Ann", "target"))


@pytest.mark.parametrize(("margin", "x"), [(0, 10_000), (-1, 4_600)])
def test_being_floored_cancels_a_move(margin, x):
    assert play("walk", "back_away", "trip", dice=by(margin), ann=at(10), bob=at(10.9)).ann.x == x


def test_being_pushed_ends_a_move():
    choices = "walk", "back_away", "knock_back", "avoid"
    fight = play(*choices, dice=by(3), ann=at(10), bob=at(10.9))
    assert (fight.ann.x, "walk" in fight.legal) == (9_000, False)


@pytest.mark.parametrize("plight", ["stunned", "unaware"])
def test_the_stunned_and_the_unaware_get_no_opportunity_attack(plight):
    fight = play("walk", "back_away", ann=at(10), bob=at(10.9), now={"Bob": {plight: True}})
    assert fight.ann.x == 4_600


@pytest.mark.parametrize(("x", "asked"), [(10.9, ("Bob", "bonus")), (10.901, ("Ann", "turn"))])
def test_standing_provokes_only_those_in_reach(x, asked):
    assert play("stand", ann=at(10), bob=at(x), now={"Ann": {"prone": True}}).asked == asked


@pytest.mark.parametrize(("x", "asked"), [(10.9, ("Bob", "bonus")), (10.901, ("Ann", "turn"))])
def test_a_counter_needs_the_attacker_in_reach(x, asked):
    fight = play("pierce", "evade", dice=by(-10), ann=at(10, weapon=PIKE), bob=at(x))
    assert fight.asked == asked


@pytest.mark.parametrize(("x", "legal"), [(11.17, True), (11.171, False)])
def test_lunge_reaches_30_percent_farther(x, legal):
    assert ("lunge" in play(ann=at(10), bob=at(x)).legal) == legal


@pytest.mark.parametrize(
    ("second", "dice", "score"), [(["pass"], [], 95), (["lunge", "evade"], by(-1), 80)]
)
def test_lunge_costs_15_percent_of_defence_or_30_if_repeated(second, dice, score):
    fight = play("lunge", "evade", dice=by(3), ann=at(10), bob=at(10.9))
    assert (fight.bob.life_points, fight.ann.pap) == (170, 38)
    fight = fight.then(*second, dice=dice).then("chop", "avoid", dice=[1, 10])
    assert fight.scores == [101, score]
    assert fight.then("pass").ann.lunged == 0


@pytest.mark.parametrize(("melee", "shown"), [(0, {"lunge"}), (1, set())])
def test_the_better_fighters_lunge_from_outside_the_strike_area_is_blind(melee, shown):
    assert play("lunge", ann=at(10, skills={"melee": melee}), bob=at(11.1)).shown == shown


@pytest.mark.parametrize(("strength", "metres"), [(90, 1), (103, 1), (104, 2), (108, 3)])
def test_knock_back_pushes_a_metre_and_one_more_for_each_4_strength(strength, metres):
    ann = at(10, abilities={"strength": strength})
    fight = play("knock_back", "avoid", dice=by(0), ann=ann, bob=at(10.9))
    assert (fight.bob.x, fight.asked) == (10_900 + 1000 * metres, ("Ann", "turn"))


@pytest.mark.parametrize(("margin", "life"), [(11, 230), (12, 215)])
def test_knock_back_by_12_does_a_quarter_damage_and_never_pushes_off_the_field(margin, life):
    fight = play("knock_back", "avoid", dice=by(margin), ann=at(99), bob=at(99.5))
    assert (fight.bob.life_points, fight.bob.x, fight.ann.pap) == (life, 100_000, 36)
