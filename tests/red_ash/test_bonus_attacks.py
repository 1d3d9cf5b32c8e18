"""Counters, extra attacks, follow-ups, and the opportunity that Stand and Pick Up give."""

import pytest

from duel import HALF_ATTACKS, play, strike

PRONE, DISARMED = {"prone": True}, {"disarmed": True}
PROVOKING = [("stand", "prone"), ("pick_up", "disarmed")]


def counter(**setup):
    """Steve has earned a counter on the first half of Pete's turn."""
    return strike("chop", "avoid", -10, **setup)


def test_a_counter_is_any_half_attack_or_nothing():
    duel = counter()
    assert (duel.subjects("bonus", "Steve"), duel.legal) == (["counter"], HALF_ATTACKS | {"pass"})


def test_a_counter_is_paid_for_in_full_and_is_no_automatic_critical():
    duel = counter().then("chop", "avoid", dice=[10, 5])
    assert (duel.amounts("pap", "Steve"), duel.amounts("pap", "Pete")) == ([8], [5])
    assert duel.pete.life_points == 230 - 33


def test_a_counter_costs_neither_fighter_any_of_a_turn():
    duel = counter().then("chop", "brace", dice=[1, 10])
    assert (duel.asked, "hack" in duel.legal) == (("Pete", "turn"), False)
    duel = duel.then("pass")
    assert (duel.asked, "hack" in duel.legal) == (("Steve", "turn"), True)


def test_declining_a_bonus_attack_is_free_and_ends_nobodys_turn():
    duel = counter().then("pass")
    assert (duel.asked, duel.steve.pap) == (("Pete", "turn"), 64 - 5)
    assert strike("trip", None, 14).then("pass").asked == ("Pete", "turn")


def test_an_extra_attack_leaves_the_second_half_of_the_turn():
    duel = strike("trip", None, 14).then("chop", "avoid", dice=[10, 10])
    assert (duel.scores, duel.asked) == ([110, 104], ("Pete", "turn"))


def test_a_counter_earned_on_the_second_half_comes_before_the_turn_ends():
    duel = play("chop", "brace", "chop", "avoid", dice=[1, 10, 1, 20])
    assert duel.asked == ("Steve", "bonus")
    assert duel.then("pass").asked == ("Steve", "turn")


def test_a_counter_earned_on_the_first_swing_waits_for_the_second():
    duel = play("hack", "avoid", dice=[5, 19, 1])
    assert (duel.margins, duel.loss, duel.asked) == ([-10, 8], 33, ("Steve", "bonus"))


def test_a_counter_is_lost_if_the_second_swing_drops_the_defender():
    duel = play("hack", "avoid", dice=[5, 19, 1], steve_now={"life_points": 33})
    assert (duel.subjects("bonus"), duel.fight.winner) == ([], "Pete")


def test_a_double_earns_at_most_one_counter():
    duel = play("hack", "avoid", dice=[1, 20, 20]).then("chop", "brace", dice=[1, 10])
    assert duel.asked == ("Steve", "turn")


def test_a_counter_finds_the_attacker_already_exposed():
    duel = play("hack", "avoid", dice=[1, 20, 20]).then("chop", "brace", dice=[1, 10])
    assert duel.scores[1] == 106


def test_a_counter_can_be_countered():
    duel = counter().then("chop", "avoid", dice=[1, 20])
    assert duel.asked == ("Pete", "bonus")
    assert duel.then("chop", "avoid", dice=[1, 20]).asked == ("Steve", "bonus")


def test_a_trip_as_a_counter_can_earn_an_extra_attack():
    duel = counter().then("trip", dice=[15, 1])
    assert duel.subjects("bonus", "Steve") == ["extra"]
    assert duel.then("pass").asked == ("Pete", "turn")


def test_a_counter_can_win_the_fight():
    duel = counter(pete_now={"life_points": 1}).then("chop", "avoid", dice=[10, 5])
    assert (duel.fight.winner, duel.asked) == ("Steve", None)


def test_a_bonus_attack_costs_at_least_1_pap_so_that_chains_end():
    light = {"weapon.pap": 0, "shield.pap": 0, "armour.pap": 0}
    duel = counter(pete=light, steve=light, actions={"chop.pap": 0})
    assert duel.pete.pap == 64
    assert duel.then("chop", "brace", dice=[1, 10]).amounts("pap", "Steve") == [1]


@pytest.mark.parametrize(
    ("choice", "dice", "pete", "steve"),
    [
        ("trip", [1, 20], {}, {"stunned": True}),
        ("trip", [20, 1], {"stunned": True}, {}),
        ("stand", [], PRONE, {"stunned": True}),
    ],
    ids=["counter", "extra", "opportunity"],
)
def test_a_stunned_fighter_gets_no_bonus_attack(choice, dice, pete, steve):
    duel = play(choice, dice=dice, pete_now=pete, steve_now=steve)
    assert (duel.subjects("bonus"), duel.asked, duel.pete.prone) == ([], ("Pete", "turn"), False)


@pytest.mark.parametrize(("action", "status"), PROVOKING)
def test_stand_and_pick_up_provoke_and_take_half_a_turn_for_no_points(action, status):
    duel = play(action, pete_now={status: True})
    assert duel.subjects("bonus", "Steve") == ["opportunity"]
    assert getattr(duel.pete, status)
    duel = duel.then("pass")
    assert not getattr(duel.pete, status)
    assert (duel.pete.pap, duel.pete.map) == (64, 40)
    assert (duel.asked, duel.legal) == (("Pete", "turn"), HALF_ATTACKS | {"submit", "pass"})


@pytest.mark.parametrize(("action", "status"), PROVOKING)
def test_stand_and_pick_up_work_as_the_second_half(action, status):
    duel = play("bludgeon", "brace", action, "pass", dice=[1, 10], pete_now={status: True})
    assert (getattr(duel.pete, status), duel.asked) == (False, ("Steve", "turn"))


def test_a_fighter_standing_up_defends_as_prone_and_rises_though_hit():
    duel = play("stand", "chop", pete_now=PRONE)
    assert duel.legal == {"avoid", "brace"}
    duel = duel.then("brace", dice=[10, 1])
    assert (duel.scores, duel.pete.life_points, duel.pete.prone) == ([110, 95], 197, False)


def test_a_knock_down_does_not_cancel_standing_up():
    assert not play("stand", "knock_down", "brace", dice=[15, 1], pete_now=PRONE).pete.prone


def test_standing_up_finishes_only_after_the_whole_chain():
    duel = play("stand", "chop", "avoid", dice=[1, 20], pete_now=PRONE)
    assert (duel.asked, duel.pete.prone) == (("Pete", "bonus"), True)
    duel = duel.then("chop", "brace", dice=[10, 20])
    assert (duel.scores[0], duel.pete.prone) == (108, False)


def test_a_fighter_picking_its_weapon_up_defends_without_it():
    duel = play("pick_up", "chop", pete={"shield": "none"}, pete_now=DISARMED)
    assert duel.legal == {"avoid", "brace", "evade"}


def test_a_trip_does_not_cancel_picking_up():
    pete = play("pick_up", "trip", dice=[10, 5], pete_now=DISARMED).pete
    assert (pete.prone, pete.disarmed) == (True, False)


def test_standing_up_does_not_pick_a_weapon_up():
    pete = play("stand", "pass", pete_now=PRONE | DISARMED).pete
    assert (pete.prone, pete.disarmed) == (False, True)
