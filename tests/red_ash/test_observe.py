"""Observe and its tokens."""

import pytest

from duel import play
from redash_env import RedashError

HELD = {"tokens": [5, 2, 0]}


@pytest.mark.parametrize(("dice", "tokens"), [([10, 10, 4], [4, 0, 0]), ([10, 11], [0, 0, 0])])
def test_observe_earns_a_token_on_a_win_or_a_tie(dice, tokens):
    assert play("observe", dice=dice).pete.tokens == tokens


def test_observe_rolls_focus_against_awareness_each_with_skill():
    pete = {"abilities.focus": 90, "skills.weapon": 2}
    steve = {"abilities.awareness": 110, "skills.weapon": 3}
    assert play("observe", dice=[5, 7], pete=pete, steve=steve).amounts("save") == [97, 120]


def test_a_token_is_a_d6():
    assert play("observe", dice=[10, 1, 6]).pete.tokens == [6, 0, 0]
    with pytest.raises(RedashError, match="d6"):
        play("observe", dice=[10, 1, 7])


def test_observe_takes_the_whole_turn_and_costs_neither_side_anything():
    duel = play("observe", dice=[10, 1, 3])
    assert duel.asked == ("Steve", "turn")
    assert (duel.pete.pap, duel.pete.map, duel.steve.pap, duel.steve.map) == (64, 40, 64, 40)


@pytest.mark.parametrize(("die", "kept"), [(1, [5, 4, 2]), (3, [5, 4, 3]), (6, [6, 5, 4])])
def test_only_the_best_three_tokens_are_kept(die, kept):
    assert play("observe", dice=[10, 1, die], pete_now={"tokens": [5, 4, 2]}).pete.tokens == kept


def test_observing_spends_no_token():
    duel = play("observe", dice=[1, 20], pete_now=HELD, steve_now=HELD)
    assert duel.amounts("save") == [101, 120]
    assert duel.pete.tokens == duel.steve.tokens == [5, 2, 0]


def test_the_best_token_goes_on_the_next_attack_or_chosen_defence():
    duel = play("chop", "brace", dice=[1, 10], pete_now=HELD, steve_now=HELD)
    assert duel.scores == [106, 113]
    assert duel.pete.tokens == duel.steve.tokens == [2, 0, 0]
    assert duel.then("chop", "brace", dice=[1, 10]).scores == [103, 110]


def test_one_token_covers_every_swing_of_an_attack_or_a_defence():
    duel = play(
        "hack",
        "brace",
        dice=[1, 10, 2, 11],
        rules={"double_rolls_twice": True},
        pete_now=HELD,
        steve_now=HELD,
    )
    assert duel.scores == [108, 113, 109, 114]
    assert duel.pete.tokens == duel.steve.tokens == [2, 0, 0]


def test_a_forced_response_spends_no_token():
    duel = play("trip", dice=[1, 10], pete_now=HELD, steve_now=HELD)
    assert (duel.scores, duel.steve.tokens) == ([106, 108], [5, 2, 0])


def test_a_token_does_not_help_the_save_that_follows_a_hit():
    duel = play("knock_down", "avoid", dice=[10, 5, 3, 4], pete_now=HELD, steve_now=HELD)
    assert duel.amounts("save") == [103, 104]


@pytest.mark.parametrize(
    ("choices", "dice"),
    [(["chop", "avoid"], [1, 20]), (["feint", "avoid"], [10, 5])],
    ids=["counter", "follow-up"],
)
def test_neither_side_spends_a_token_in_a_bonus_attack(choices, dice):
    duel = play(*choices, dice=dice, pete_now=HELD, steve_now=HELD)
    duel = duel.then("chop", "brace", dice=[1, 10])
    assert duel.scores == [101, 108]
    assert duel.pete.tokens == duel.steve.tokens == [2, 0, 0]
