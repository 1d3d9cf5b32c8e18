"""What each status costs, and how long it lasts."""

import pytest

from duel import play, strike

# A status, and what it takes off attacks and off defence.
PENALTIES = [
    ({"prone": True}, 2, 4),
    ({"exposed": True}, 0, 2),
    ({"unbalanced": True}, 0, 2),
    ({"dazed": 2}, 2, 2),
    ({"stunned": True}, 0, 4),
    ({"crippled": True}, 2, 2),
    ({"bashed": 3}, 0, 3),
]
EVERYTHING = {name: value for status, _, _ in PENALTIES for name, value in status.items()}


def countered_with(*choices, dice):
    """Steve counters the first half of Pete's turn."""
    return strike("chop", "avoid", -10).then(*choices, dice=dice)


@pytest.mark.parametrize(("status", "attack", "defence"), PENALTIES, ids=str)
def test_each_status_has_its_penalties(status, attack, defence):
    choices = ["chop"] if "stunned" in status else ["chop", "brace"]
    duel = play(*choices, dice=[10, 10], pete_now=status, steve_now=status)
    assert duel.scores == [110 - attack, 108 - defence]


def test_different_statuses_add_up():
    duel = play("chop", dice=[10, 10], pete_now=EVERYTHING, steve_now=EVERYTHING)
    assert duel.scores == [110 - 6, 108 - 19]


def test_statuses_and_fatigue_weigh_on_balance():
    now = {**EVERYTHING, "prone": False, "fatigue": 1}
    assert play("trip", dice=[1, 10], steve_now=now).scores[1] == 108 - 15 - 1


def test_all_but_a_cripples_lost_agility_weigh_on_resisting_disarm():
    now = {**EVERYTHING, "fatigue": 1}
    assert play("disarm", dice=[1, 10], steve_now=now).scores[1] == 110 - 17 - 1


@pytest.mark.parametrize("attack", ["knock_down", "stun", "observe"])
def test_saves_take_fatigue_and_no_status(attack):
    pete, steve = {**EVERYTHING, "fatigue": 1}, {**EVERYTHING, "prone": False, "fatigue": 2}
    dice = [5, 10] if attack == "observe" else [10, 10, 5, 10]
    assert play(attack, dice=dice, pete_now=pete, steve_now=steve).amounts("save") == [104, 108]


def test_a_prone_fighter_can_only_avoid_or_brace():
    assert play("chop", steve_now={"prone": True}).legal == {"avoid", "brace"}


def test_a_prone_fighter_may_make_any_attack_or_stand():
    assert play(pete_now={"prone": True}).legal == play().legal | {"stand"}


def test_a_stunned_fighter_can_only_brace():
    duel = strike("stun", "avoid", 5, saves=[9, 1]).then("chop", dice=[10, 10])
    assert duel.subjects("defence") == ["brace"]


def test_the_start_of_a_turn_clears_the_passing_statuses_and_no_turn_is_lost():
    duel = play("pass", steve_now=EVERYTHING)
    assert {name for name in EVERYTHING if getattr(duel.steve, name)} == {
        "prone",
        "dazed",
        "crippled",
    }
    assert (duel.asked, duel.legal) == (("Steve", "turn"), play().legal | {"stand"})


def test_the_start_of_the_foes_turn_clears_nothing():
    pete = play("pass", pete_now=EVERYTHING).pete
    assert all(getattr(pete, name) for name in EVERYTHING)


def test_prone_and_crippled_outlast_any_number_of_turns():
    duel = play(*["pass"] * 6, steve_now=EVERYTHING)
    assert {name for name in EVERYTHING if getattr(duel.steve, name)} == {"prone", "crippled"}


def test_dazed_lasts_through_the_end_of_the_next_turn():
    duel = strike("bash", "avoid", 10).then("pass", "chop", "brace", dice=[10, 10])
    assert duel.scores[0] == 108
    duel = duel.then("chop", "brace", dice=[10, 10])
    assert (duel.scores[0], duel.steve.dazed) == (108, 0)


@pytest.mark.parametrize(
    ("status", "choices", "dice"),
    [
        ("unbalanced", ["chop", "evade"], [15, 1]),
        ("bashed", ["bash", "avoid"], [5, 1]),
        ("stunned", ["stun", "avoid"], [5, 1, 9, 1]),
    ],
)
def test_a_status_gained_during_ones_own_turn_lasts_until_the_next(status, choices, dice):
    duel = countered_with(*choices, dice=dice).then("pass")
    assert getattr(duel.pete, status)
    assert not getattr(duel.then("pass").pete, status)


def test_dazed_during_ones_own_turn_lasts_through_the_next_as_well():
    duel = countered_with("bash", "avoid", dice=[9, 1]).then("pass", "pass")
    assert duel.asked == ("Pete", "turn")
    assert duel.pete.dazed
    assert not duel.then("pass").pete.dazed


def test_stunned_during_ones_own_turn_the_other_half_is_not_lost():
    duel = countered_with("stun", "avoid", dice=[5, 1, 9, 1])
    assert (duel.pete.stunned, duel.asked) == (True, ("Pete", "turn"))


def test_crippled_does_not_stack_with_itself():
    duel = play("cripple", "brace", dice=[10, 10], steve_now={"crippled": True})
    assert duel.then("chop", "brace", dice=[1, 10]).scores[1] == 106


def test_unbalanced_does_not_stack_with_itself():
    duel = play("chop", "evade", dice=[15, 1], steve_now={"unbalanced": True})
    assert duel.then("chop", "brace", dice=[1, 10]).scores[1] == 106


def test_dazed_does_not_stack_with_itself():
    duel = play("bash", "avoid", dice=[10, 4], steve_now={"dazed": 2})
    assert duel.margins == [10]
    assert duel.then("chop", "brace", dice=[1, 10]).scores[1] == 108 - 2 - 5
