"""Surprise, late joiners, a second weapon, the dying, fleeing, and how a team wins."""

import pytest

from field import DAGGER, MAIL, SHIELD, SWORD, at, by, play
from redash_env import Fight

SLEEPER = at(10.9, unaware=True, armour=MAIL, shield=SHIELD, natural_armour=3)
DYING = {"out": "unconscious", "life_points": 0, "since": 1}


@pytest.mark.parametrize("margin", [0, 1])
def test_any_hit_on_the_unaware_is_critical(margin):
    fight = play("chop", "avoid", dice=by(margin), ann=at(10), bob=SLEEPER)
    assert fight.amounts("damage") == [93 - 9]  # twice 60, less 27, less Avoid's tenth


@pytest.mark.parametrize(("die", "damage"), [(18, 120 - 27), (19, 120 - 3)])
def test_a_true_critical_on_the_unaware_skips_all_but_natural_armour(die, damage):
    fight = play("slash", "evade", dice=[die, 1], ann=at(10), bob=SLEEPER)
    assert fight.amounts("damage") == [damage]


def test_a_fighter_is_aware_after_the_first_swing_or_once_its_turn_starts():
    fight = play("hack", "avoid", dice=[4, 1, 1], ann=at(10), bob=SLEEPER)
    assert fight.amounts("damage") == [93, 33]
    assert not play("chop", "avoid", dice=by(-1), ann=at(10), bob=SLEEPER).bob.unaware
    assert not play("pass", ann=at(10), bob=SLEEPER).bob.unaware


def test_the_unaware_show_nothing_first():
    assert play(ann=at(10, skills={"melee": 2}), bob=SLEEPER).asked == ("Ann", "turn")


def test_a_late_joiner_cannot_be_named_and_rolls_its_turn_on_arrival():
    fight = play(ann=at(10), bob=at(30), cal=at(50), dan=at(70, joins=2, initiative=None))
    assert fight.targets == {"Bob", "Cal"}
    fight = fight.then("Bob", "pass", "Ann", "pass", "Ann", "pass", dice=[7])
    assert (fight.dan.next_round, fight.dan.next_turn, "Dan" in fight.targets) == (2, 7, True)
    assert "\n\nDan joins the fight.\nDan starts on turn 7." in fight.fight.narrate()


def test_a_team_with_a_fighter_still_to_come_has_not_lost():
    fight = play("pass", "submit", ann=at(10), bob=at(30), cal=at(50, joins=3))
    assert (fight.asked, fight.fight.round) == (("Ann", "turn"), 2)


def test_draw_is_a_half_turn_that_swaps_weapons_without_provoking():
    fight = play("draw", ann=at(10, spare=DAGGER), bob=at(10.9))
    assert (fight.asked, "chop" in fight.legal) == (("Ann", "turn"), False)
    assert (fight.ann.item_health["weapon"], fight.ann.spare_health) == (30, 60)
    assert fight.then("pierce", "evade", dice=by(5)).bob.life_points == 176
    assert "chop" in fight.then("draw", "pass").legal


def test_a_weapon_drawn_but_not_used_does_not_set_the_next_turn():
    ann = at(10, weapon=SWORD | {"speed": -2}, spare=DAGGER)
    fight = play("chop", "avoid", "draw", dice=by(-1), ann=ann, bob=at(10.9))
    assert (fight.ann.next_round, fight.ann.next_turn) == (2, 18)


def test_drawing_while_disarmed_gives_the_dropped_weapon_up():
    fight = play("disarm", "pass", "draw", dice=by(1), ann=at(10), bob=at(10.9, spare=DAGGER))
    assert fight.legal & {"pierce", "draw", "pick_up"} == {"pierce"}


@pytest.mark.parametrize(("weapon", "turn"), [(SWORD, 10), (None, 14)])
def test_skill_with_a_weapon_does_not_quicken_fists(weapon, turn):
    ann = at(10, weapon=weapon, speed_bonus=4, initiative=10)
    now = {"Ann": {"disarmed": bool(weapon)}}
    choices = "bludgeon", "avoid", "pass"
    fight = play(*choices, dice=by(-1), ann=ann, bob=at(10.9, initiative=5), now=now)
    assert fight.ann.next_turn == turn


@pytest.mark.parametrize(("margin", "x", "at_hand"), [(9, 10_900, True), (10, 7_300, False)])
def test_disarm_by_10_throws_the_weapon_three_reaches_behind_the_attacker(margin, x, at_hand):
    fight = play("disarm", "pass", dice=by(margin), ann=at(10), bob=at(10.9))
    assert (fight.bob.dropped_x, "pick_up" in fight.legal) == (x, at_hand)


def test_a_thrown_weapon_can_be_fetched():
    fight = play("disarm", "pass", dice=by(10), ann=at(10), bob=at(10.9))
    fight = fight.then("walk", "fetch", "pass", "pick_up")
    assert (fight.bob.x, fight.bob.disarmed) == (7_300, False)


def test_a_fighter_studies_one_foe_at_a_time():
    sheets = {"ann": at(10), "bob": at(10.9), "cal": at(9.1)}
    now = {"Ann": {"tokens": [5, 2, 0], "studied": "Bob"}}
    assert play("Cal", "chop", "avoid", dice=[1, 2], now=now, **sheets).scores[0] == 101
    assert play("Bob", "chop", "avoid", dice=[1, 9], now=now, **sheets).scores[0] == 106
    assert play("Cal", "observe", dice=[9, 1, 3], now=now, **sheets).ann.tokens == [3, 0, 0]


ROUND = "Bob", "pass", "pass"


def fallen(health=100, x=30, **others):
    """Amy fell in round 1, and it is Ann's turn in that round."""
    amy = at(x, abilities={"health": health})
    return play(ann=at(10), bob=at(50), amy=amy, now={"Amy": DYING}, **others)


@pytest.mark.parametrize(("die", "stable"), [(5, True), (6, False)])
def test_the_fallen_bleed_from_the_next_round_and_stop_on_health_over_20_percent(die, stable):
    fight = fallen().then(*ROUND)
    assert fight.amy.life_points == 0
    fight = fight.then(*ROUND, dice=[die])
    assert (fight.amy.life_points, fight.amy.stable) == (-1, stable)


@pytest.mark.parametrize(("health", "rules"), [(2, {}), (20, {"death_rounds": 10})])
def test_the_fallen_die_after_health_rounds_or_a_tenth_of_that(health, rules):
    fight = fallen(health, rules=rules).then(*ROUND, *ROUND, dice=[100])
    assert fight.amy.out == "unconscious"
    assert fight.then(*ROUND, dice=[100]).amy.out == "dead"


@pytest.mark.parametrize(("x", "legal"), [(11, True), (11.001, False)])
def test_first_aid_needs_a_patient_at_hand(x, legal):
    assert ("first_aid" in fallen(x=x).then("Amy").legal) == legal


def test_first_aid_is_a_whole_turn_that_stops_the_dying():
    fight = fallen(x=11).then("Amy", "first_aid")
    assert (fight.amy.stable, fight.asked) == (True, ("Bob", "turn"))
    assert "Ann uses First Aid on Amy." in fight.lines
    assert fight.then("pass", "pass", "pass").amy.life_points == 0


def test_first_aid_closes_a_swallowers_wound():
    now = {"Amy": {"bleeding": True}}
    fight = play("Amy", "first_aid", ann=at(10), amy=at(10.9), bob=at(50), now=now)
    assert (fight.amy.bleeding, fight.amy.life_points) == (False, 230)


@pytest.mark.parametrize(("x", "out", "winner"), [(5.399, "fled", "B"), (5.4, "no", None)])
def test_moving_off_the_field_is_fleeing(x, out, winner):
    fight = play("walk", "leave_field", ann=at(x), bob=at(30))
    assert (fight.ann.out, fight.fight.winner) == (out, winner)


def test_fleeing_provokes_and_can_be_forbidden():
    assert play("walk", "leave_field", ann=at(2), bob=at(2.9)).asked == ("Bob", "bonus")
    assert (
        "leave_field" not in play("walk", ann=at(2), bob=at(30), rules={"allow_flee": False}).legal
    )


def test_the_last_team_in_wins_however_the_others_left():
    sheets = {
        "ann": at(10),
        "bob": at(10.9, life_points=1),
        "cal": at(98),
        "dan": at(50),
        "eve": at(70, ego=1),
    }
    now = {"Eve": {"fatigue": 4, "pap_tally": 98}}
    fight = play("Bob", "chop", "avoid", dice=by(5), now=now, **sheets)
    assert fight.targets == {"Cal", "Dan", "Eve"}
    fight = fight.then("Cal", "pass", "Ann", "walk", "leave_field", "Ann", "submit")
    assert fight.fight.winner is None
    fight = fight.then("Ann", "ego")
    outs = [fight.bob.out, fight.cal.out, fight.dan.out, fight.eve.out]
    assert (outs, fight.fight.winner) == (["unconscious", "fled", "submitted", "collapsed"], "A")


def test_both_teams_out_at_once_is_a_draw():
    now = {"Ann": {"fatigue": 4, "pap_tally": 99}}
    fight = play("chop", "avoid", dice=[15, 1], ann=at(10), bob=at(10.9, life_points=1), now=now)
    assert (fight.asked, fight.fight.winner) == (None, None)


def test_running_out_of_rounds_is_a_draw_whoever_has_more_fighters():
    fight = play(
        "Bob", "pass", "Ann", "pass", ann=at(10), bob=at(30), cal=at(50), rules={"max_rounds": 1}
    )
    assert fight.asked == ("Cal", "target")
    assert fight.then("Ann", "pass").lines[-1] == "The fight is a draw in round 1."


def test_narration_names_a_target_only_for_what_is_done_to_it():
    sheets = {"ann": at(10), "bob": at(30), "cal": at(50), "now": {"Ann": {"prone": True}}}
    lines = play("Cal", "stand", "Bob", "walk", "close_on", **sheets).lines
    assert lines[:4] == [
        "Ann uses Stand.",
        "Ann is standing again.",
        "Ann uses Walk.",
        "Ann closes on Bob, moving 5.4 m.",
    ]


@pytest.mark.parametrize("named", [[], ["grapple_leg", "lunge", "hold"]])
def test_a_duel_with_no_field_leaves_out_grapples_lunge_and_hold_unless_named(named):
    fighters = {"Ann": {"weapon": SWORD, "initiative": 20}, "Bob": {"initiative": 1}}
    fight = Fight({"fighters": fighters, "allowed": ["any", *named]}, dice=[])
    assert set(fight.legal_actions()) & {"grapple_leg", "lunge", "hold"} == set(named)
