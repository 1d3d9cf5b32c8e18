"""The wheel, and what fits in a turn."""

import pytest

from duel import DOUBLES, HALF_ATTACKS, play, strike

ROLLED = {"initiative": None}
FULL_TURN = DOUBLES | {"feint", "observe"}


def place(fighter):
    return fighter.next_round, fighter.next_turn


def chop_and_pass(**setup):
    return play("chop", "brace", "pass", dice=[1, 10], **setup)


@pytest.mark.parametrize(("dice", "first"), [([12, 7], "Pete"), ([7, 12], "Steve")])
def test_a_d20_each_gives_the_first_turns_and_the_round_counts_down(dice, first):
    duel = play(dice=dice, pete=ROLLED, steve=ROLLED)
    assert [place(duel.pete), place(duel.steve)] == [(1, dice[0]), (1, dice[1])]
    assert duel.asked == (first, "turn")


@pytest.mark.parametrize(
    ("roll_off", "first"),
    [([20, 19], "Pete"), ([1, 2], "Steve"), ([5, 5, 9, 9, 3, 4], "Steve"), ([5, 5, 4, 3], "Pete")],
)
def test_a_shared_turn_goes_to_the_higher_d20_and_ties_are_rerolled(roll_off, first):
    assert play(dice=[9, 9, *roll_off], pete=ROLLED, steve=ROLLED).asked == (first, "turn")


def test_the_loser_of_a_roll_off_goes_next_and_each_shared_turn_is_rolled_afresh():
    duel = play("pass", dice=[20, 1], steve={"initiative": 11})
    assert (duel.asked, duel.fight.round) == (("Steve", "turn"), 1)
    duel = duel.then("pass", dice=[1, 20])
    assert (duel.asked, duel.fight.round) == (("Steve", "turn"), 2)


@pytest.mark.parametrize(
    ("turn", "speed", "next_place"),
    [(18, -2, (2, 16)), (18, 3, (1, 1)), (18, 0, (2, 18)), (11, 1, (2, 12)), (20, 1, (1, 1))],
)
def test_the_next_turn_is_a_round_later_moved_earlier_by_speed(turn, speed, next_place):
    duel = chop_and_pass(pete={"initiative": turn, "weapon.speed": speed})
    assert place(duel.pete) == next_place


def test_a_slow_weapon_late_in_the_round_skips_a_whole_round():
    slow = {"initiative": 1, "weapon.speed": -2}
    duel = play("pass", "chop", "brace", "pass", dice=[1, 10], pete=slow)
    assert place(duel.pete) == (3, 19)


def test_a_fast_fighter_can_take_two_turns_running():
    duel = chop_and_pass(pete={"initiative": 20, "weapon.speed": 7})
    assert (duel.asked, place(duel.pete)) == (("Pete", "turn"), (1, 7))


def test_speed_adds_weapon_skill_armour_and_shield():
    sheet = {"weapon.speed": 8, "speed_bonus": 4, "armour.speed": -2, "shield.speed": -1}
    assert place(chop_and_pass(pete=sheet).pete) == (2, 20)


@pytest.mark.parametrize(
    ("level", "speed", "turn"), [(1, 17, 8), (1, 18, 9), (99, 19, 9), (100, 19, 10), (100, 30, 10)]
)
def test_only_level_100_can_act_on_every_turn_of_a_round(level, speed, turn):
    assert place(chop_and_pass(pete={"level": level, "weapon.speed": speed}).pete) == (1, turn)


@pytest.mark.parametrize(("choice", "dice"), [("pass", []), ("observe", [1, 20])])
def test_a_turn_without_an_attack_is_at_speed_0(choice, dice):
    duel = play(choice, dice=dice, pete={"speed_bonus": 4, "armour.speed": -2})
    assert place(duel.pete) == (2, 11)


@pytest.mark.parametrize(("speed", "turn"), [(3, 11), (-2, 9)])
def test_the_slowest_weapon_attacked_with_sets_the_speed(speed, turn):
    disarmed = strike("chop", "avoid", -10, pete={"weapon.speed": speed}).then(
        "disarm", dice=[9, 1]
    )
    assert place(disarmed.then("bludgeon", "brace", dice=[1, 10]).pete) == (2, turn)


def test_one_turns_speed_does_not_carry_into_the_next():
    duel = chop_and_pass(pete={"weapon.speed": -2}).then("pass", "pass")
    assert (place(duel.steve), place(duel.pete)) == ((2, 6), (3, 9))


def test_a_bonus_attack_off_turn_never_moves_the_wheel():
    duel = strike("chop", "avoid", -10).then("chop", "brace", "pass", "pass", dice=[1, 10])
    assert place(duel.steve) == (2, 6)


def test_a_bonus_attack_on_ones_own_turn_never_moves_the_wheel():
    countered = play("stand", "chop", "avoid", dice=[1, 20], pete_now={"prone": True})
    assert countered.asked == ("Pete", "bonus")
    assert place(countered.then("chop", "brace", "pass", dice=[1, 10]).pete) == (2, 11)


def test_fatigue_never_slows_the_wheel():
    assert place(chop_and_pass(pete_now={"fatigue": 3, "pap": 16}).pete) == (2, 12)


def test_a_fresh_turn_offers_every_attack_observe_submit_and_pass():
    assert play().legal == HALF_ATTACKS | FULL_TURN | {"submit", "pass"}


def test_the_second_half_of_a_turn_has_no_room_for_a_full_action():
    duel = strike("chop", "brace", -1)
    assert duel.asked == ("Pete", "turn")
    assert duel.legal == HALF_ATTACKS | {"submit", "pass"}


def test_two_half_actions_end_the_turn():
    duel = play("chop", "brace", "pierce", "brace", dice=[1, 10, 1, 10])
    assert duel.asked == ("Steve", "turn")


@pytest.mark.parametrize("attack", sorted(HALF_ATTACKS))
def test_a_half_attack_leaves_the_other_half(attack):
    defence = None if attack in ("trip", "disarm") else "brace"
    assert strike(attack, defence, -1).asked == ("Pete", "turn")


@pytest.mark.parametrize("attack", sorted(DOUBLES | {"feint"}))
def test_a_full_attack_ends_the_turn(attack):
    dice = [1, 10] if attack == "feint" else [1, 10, 10]
    assert play(attack, "brace", dice=dice).asked == ("Steve", "turn")


def test_pass_ends_the_whole_turn_for_nothing():
    duel = play("pass")
    assert (duel.asked, duel.pete.pap, duel.pete.map) == (("Steve", "turn"), 64, 40)


def test_defending_takes_nothing_from_the_defenders_turn():
    duel = play("chop", "block", "chop", "evade", dice=[1, 10, 1, 10])
    assert duel.asked == ("Steve", "turn")
    assert duel.legal >= FULL_TURN
