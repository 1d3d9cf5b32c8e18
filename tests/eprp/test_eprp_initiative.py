import pytest
from eprp_table import legal, order, scenario, start

from duel import Played
from redash_env import Fight

CAT = {"Cat": {"team": "Ann"}}


def rolled(dice, **setting):
    return Played(Fight(scenario(**setting), dice=dice), [])


@pytest.mark.parametrize(("awareness", "first"), [(1, "Bob"), (3, "Ann")])
def test_the_order_is_2d12_plus_awareness_descending(awareness, first):
    assert rolled([5, 5, 6, 6], ann={"awareness": awareness}).asked == (first, "turn")


def test_tied_foes_reroll_their_lower_die():
    played = rolled([3, 9, 5, 7, 1, 6])
    assert played.amounts("reroll") == [10, 13]
    assert order(played.fight) == ["Bob", "Ann"]


def test_a_second_tie_rerolls_whichever_die_is_now_the_lower():
    assert rolled([3, 9, 5, 7, 10, 12, 4, 1]).amounts("reroll") == [19, 19, 14, 13]


def test_tied_allies_go_as_listed_and_a_reroll_can_draw_one_into_a_tie():
    assert order(rolled([6, 6, 2, 2, 5, 7], others=CAT).fight) == ["Ann", "Cat", "Bob"]
    played = rolled([6, 6, 5, 7, 4, 4, 12, 1, 2, 6], others=CAT)
    assert played.amounts("reroll") == [18, 8, 9, 10]
    assert order(played.fight) == ["Ann", "Cat", "Bob"]


def test_ties_that_never_end_are_settled_by_a_coin():
    for coin, first in (1, "Ann"), (2, "Bob"):
        assert rolled([6, 6, 6, 6, *[1] * 400, coin]).asked == (first, "turn")


def test_double_ones_miss_round_one_but_defend_and_then_stay_last():
    played = rolled([1, 1, 1, 2], ann={"awareness": 20}).then("melee", dice=[5, 5, 5, 5])
    assert played.amounts("defence", "Ann") == [10]
    played = played.then("pass", "pass", "pass")
    assert played.amounts("turn", "Bob") == [2, 3]
    assert played.amounts("turn", "Ann") == [2]


def test_two_double_ones_do_not_tie_and_the_fight_starts_in_round_two():
    played = rolled([1, 1, 1, 1], bob={"awareness": 9})
    assert (played.asked, played.fight.round) == (("Ann", "turn"), 2)


def test_by_a_house_rule_only_a_reroll_counts_as_double_ones():
    rules = {"double_ones": "reroll only"}
    assert rolled([1, 1, 1, 2], ann={"awareness": 2}, rules=rules).asked == ("Ann", "turn")
    played = rolled([1, 1, 1, 1, 1, 2], rules=rules)
    assert (played.fight.fighters["Ann"].double_ones, played.asked) == (True, ("Bob", "turn"))


def test_joiners_roll_nothing_and_go_last_in_order_of_arrival():
    others = {"Dan": {"team": "Bob", "joins": 3}, "Cat": {"team": "Bob", "joins": 2}}
    played = rolled([6, 6, 1, 1], others=others)
    assert order(played.fight) == ["Ann", "Bob", "Cat", "Dan"]
    assert played.asked == ("Ann", "turn")  # Bob is the only one to name
    played = played.then("pass")
    assert set(played.fight.targets().values()) == {"Bob", "Cat"}
    assert played.then("Bob", "pass", "Ann", "pass").asked == ("Cat", "target")


def test_a_team_still_to_come_has_not_lost_and_cannot_be_aimed_at():
    played = start(bob={"joins": 2}, ann={"skills": ["rune", "bolt"]})
    assert legal(played) == {"rune", "to_edge", "pass"}
    assert "melee" in legal(played.then("pass"))


def test_the_last_round_ends_in_a_draw():
    played = start("pass", "pass", "pass", rules={"max_rounds": 2})
    assert played.asked == ("Bob", "turn")
    fight = played.then("pass").fight
    assert (fight.decision, fight.winner, fight.round) == (None, None, 2)
