"""Single and double attacks, ties and criticals."""

import pytest

from duel import DOUBLES, play, strike


@pytest.mark.parametrize(
    ("attack", "base", "loss"),
    [("pierce", 58, 34), ("slash", 57, 33), ("chop", 57, 33), ("bludgeon", 54, 36)],
)
def test_a_single_attack_deals_its_types_damage_once(attack, base, loss):
    duel = strike(attack, "avoid", 5)
    assert (duel.amounts("base_damage"), duel.loss) == ([base], loss)
    assert not duel.pete.exposed


@pytest.mark.parametrize(
    ("margin", "result", "damage"),
    [(-1, "miss", 0), (0, "tie", 4), (1, "hit", 33), (19, "hit", 33), (20, "critical", 90)],
)
def test_a_tie_halves_and_a_win_by_20_doubles_the_damage_before_reduction(margin, result, damage):
    duel = strike("chop", "avoid", margin, actions={"avoid.share": 0})
    assert (duel.subjects("result"), duel.loss) == ([result], damage)


def test_the_face_of_the_die_means_nothing_by_itself():
    assert play("chop", "avoid", dice=[20, 1], steve={"abilities.agility": 122}).loss == 0
    assert play("chop", "avoid", dice=[1, 20], pete={"abilities.coordination": 122}).loss == 33


@pytest.mark.parametrize(
    ("attack", "damage_type", "loss"),
    [
        ("barrage", "piercing", 68),
        ("slice", "slashing", 66),
        ("hack", "chopping", 66),
        ("pummel", "bludgeoning", 72),
    ],
)
def test_a_double_is_one_roll_at_plus_2_against_two_defence_rolls(attack, damage_type, loss):
    duel = play(attack, "brace", dice=[10, 1, 4])
    assert duel.scores == [112, 99, 102]
    assert (duel.subjects("base_damage"), duel.loss) == ([damage_type] * 2, loss)


@pytest.mark.parametrize("attack", sorted(DOUBLES))
def test_every_double_rolls_coordination(attack):
    duel = play(attack, "brace", dice=[10, 20, 20], pete={"abilities.coordination": 90})
    assert duel.scores[0] == 102


def test_each_swing_of_a_double_has_its_own_result():
    duel = play("hack", "avoid", dice=[17, 1, 20])
    assert duel.subjects("result") == ["critical", "hit"]
    assert play("hack", "avoid", dice=[10, 15, 5]).subjects("result") == ["miss", "hit"]


@pytest.mark.parametrize("attack", sorted(DOUBLES))
@pytest.mark.parametrize("dice", [[15, 1, 1], [1, 10, 10]], ids=["hit", "miss"])
def test_a_double_exposes_the_attacker_hit_or_miss(attack, dice):
    assert play(attack, "brace", dice=dice).pete.exposed


def test_exposed_is_minus_2_to_defence_until_the_next_turn():
    duel = play("hack", "brace", dice=[1, 10, 10]).then("chop", "brace", dice=[1, 10])
    assert (duel.scores[1], duel.pete.exposed) == (106, True)
    assert not duel.then("pass").pete.exposed


def test_the_plus_2_belongs_to_the_doubles_own_swings():
    duel = play("hack", "brace", dice=[1, 10, 10], steve_now={"prone": True})
    assert duel.then("stand", "pierce", "brace", dice=[8, 20]).scores[0] == 108


def test_a_double_stops_when_the_target_drops():
    duel = play("hack", "avoid", dice=[10, 5], steve_now={"life_points": 33})
    assert (duel.steve.life_points, duel.steve.pap, duel.fight.winner) == (0, 64 - 5, "Pete")


def test_a_status_from_the_first_swing_weighs_on_the_second():
    assert play("hack", "evade", dice=[13, 1, 10]).scores == [115, 101, 108]


def test_a_defence_that_loses_its_item_on_the_first_swing_becomes_brace():
    steve = {"shield": "none", "weapon.health": 10}
    duel = play("hack", "block", dice=[10, 15, 15], steve=steve)
    assert duel.subjects("defence") == ["block", "brace"]
    assert (duel.scores, duel.amounts("pap", "Steve")) == ([112, 111, 113], [4, 3])


def test_a_shield_broken_by_the_first_swing_leaves_the_weapon_to_block_the_second():
    duel = play("hack", "block", dice=[10, 15, 15], steve={"shield.health": 33})
    assert (duel.wear, duel.loss) == ({"shield": 33, "weapon": 37}, 0)
