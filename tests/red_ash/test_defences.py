"""Avoid, Block, Brace, Deflect and Evade. A twin's Chop deals 33, and 4 on a tie."""

import pytest

from duel import DEFENCES, play, strike

BARE = {"shield": "none", "armour": "none", "weapon": "none"}


@pytest.mark.parametrize(
    ("defence", "modifiers"),
    [
        ("avoid", [-2, 2, 0, 0]),
        ("block", [0, 0, -2, 2]),
        ("brace", [0, 0, 0, 0]),
        ("deflect", [2, 0, 0, -2]),
        ("evade", [0, -2, 2, 0]),
    ],
)
def test_each_defence_suits_some_types_of_attack_and_no_special_one(defence, modifiers):
    attacks = "pierce", "slash", "chop", "bludgeon", "cripple"
    duels = [play(attack, defence, dice=[5, 10], steve={"shield": "none"}) for attack in attacks]
    assert [duel.scores[1] - 108 for duel in duels] == [*modifiers, 0]


@pytest.mark.parametrize("defence", sorted(DEFENCES))
def test_the_twins_shield_adds_4_to_deflect_only(defence):
    score = play("cripple", defence, dice=[5, 10]).scores[1]
    assert score == (112 if defence == "deflect" else 108)


@pytest.mark.parametrize("defence", sorted(DEFENCES))
def test_a_defence_that_wins_takes_no_damage(defence):
    duel = strike("chop", defence, -1)
    assert (duel.loss, duel.wear) == (0, {})


@pytest.mark.parametrize("defence", ["avoid", "evade"])
@pytest.mark.parametrize(("margin", "loss"), [(0, 4), (1, 30), (2, 30), (3, 33)])
def test_avoid_and_evade_spare_a_tenth_rounded_down_on_a_loss_by_2_or_less(defence, margin, loss):
    duel = strike("chop", defence, margin)
    assert (duel.loss, duel.wear) == (loss, {})


def test_a_tie_counts_as_a_narrow_loss():
    assert strike("chop", "avoid", 0, steve=BARE).loss == 28 - 2


@pytest.mark.parametrize(
    ("margin", "wear", "loss"), [(0, {"shield": 4}, 0), (4, {"shield": 33}, 0), (5, {}, 33)]
)
def test_block_sends_everything_to_the_item_on_a_loss_by_4_or_less(margin, wear, loss):
    duel = strike("chop", "block", margin)
    assert (duel.wear, duel.loss) == (wear, loss)


@pytest.mark.parametrize(
    ("margin", "wear", "loss"), [(0, {"shield": 1}, 4), (2, {"shield": 10}, 24), (3, {}, 34)]
)
def test_deflect_sends_30_percent_to_the_item_on_a_loss_by_2_or_less(margin, wear, loss):
    duel = strike("pierce", "deflect", margin)
    assert (duel.wear, duel.loss) == (wear, loss)


@pytest.mark.parametrize(
    ("margin", "percent"), [(1, 10), (6, 60), (9, 90), (10, 100), (11, 100), (19, 100)]
)
def test_brace_lets_a_tenth_through_for_each_point_of_margin(margin, percent):
    duel = strike("chop", "brace", margin, pete={"damage_bonus": 67}, steve={"shield.health": 200})
    assert (duel.loss, duel.steve.item_health["shield"]) == (percent, 200 - (100 - percent))


@pytest.mark.parametrize(("margin", "taken", "loss"), [(0, 4, 0), (1, 29, 4), (9, 3, 30)])
def test_the_items_share_is_rounded_down_and_the_rest_is_life_points(margin, taken, loss):
    duel = strike("chop", "brace", margin)
    assert (duel.wear, duel.loss) == ({"shield": taken}, loss)


@pytest.mark.parametrize(
    ("missing", "wear", "loss"),
    [
        ([], {"shield": 16}, 17),
        (["shield"], {"armour": 18}, 19),
        (["shield", "armour"], {"weapon": 28}, 29),
        (["shield", "armour", "weapon"], {}, 57),
    ],
)
def test_brace_uses_the_shield_then_the_armour_then_the_weapon_then_the_body(missing, wear, loss):
    duel = strike("chop", "brace", 5, steve=dict.fromkeys(missing, "none"))
    assert (duel.wear, duel.loss) == (wear, loss)


@pytest.mark.parametrize(("defence", "taken"), [("block", 37), ("deflect", 11)])
def test_without_a_shield_block_and_deflect_use_the_weapon(defence, taken):
    duel = strike("chop", defence, 2, steve={"shield": "none"})
    assert (duel.wear, duel.loss) == ({"weapon": taken}, 37 - taken)


def test_a_dropped_weapon_absorbs_nothing():
    steve = {"shield": "none", "armour": "none"}
    duel = strike("chop", "brace", 5, steve=steve, steve_now={"disarmed": True})
    assert (duel.wear, duel.loss) == ({}, 57)


@pytest.mark.parametrize(
    ("steve", "now", "held"),
    [
        ({"shield": "none"}, {}, True),
        ({"weapon": "none"}, {}, True),
        ({"shield": "none", "weapon": "none"}, {}, False),
        ({"shield": "none"}, {"disarmed": True}, False),
        ({}, {"item_health": {"weapon": 0, "shield": 0}}, False),
    ],
)
def test_block_and_deflect_need_a_shield_or_a_weapon_in_hand(steve, now, held):
    legal = play("chop", steve=steve, steve_now=now).legal
    assert legal == (DEFENCES if held else {"avoid", "brace", "evade"})


@pytest.mark.parametrize(
    ("defence", "needed"), [("avoid", 10), ("evade", 10), ("block", 12), ("deflect", 12)]
)
def test_a_wide_enough_win_earns_a_counter(defence, needed):
    assert strike("chop", defence, 1 - needed).asked == ("Pete", "turn")
    assert strike("chop", defence, -needed).asked == ("Steve", "bonus")


def test_brace_never_earns_a_counter():
    duel = play("chop", "brace", dice=[1, 20], steve={"abilities.agility": 200})
    assert duel.asked == ("Pete", "turn")


@pytest.mark.parametrize(("margin", "unbalanced"), [(13, False), (14, True)])
def test_evade_lost_by_14_unbalances(margin, unbalanced):
    assert strike("chop", "evade", margin).steve.unbalanced == unbalanced


@pytest.mark.parametrize("defence", sorted(DEFENCES - {"evade"}))
def test_no_other_defence_unbalances(defence):
    assert not strike("chop", defence, 16).steve.unbalanced


def test_a_critical_comes_on_top_of_a_threshold_effect():
    duel = strike("slash", "evade", 20)
    assert (duel.loss, duel.steve.unbalanced) == (90, True)


def test_a_share_softens_the_damage_but_not_the_effect():
    duel = strike("knock_down", "block", 4, saves=[10, 1], steve={"armour": "none"})
    assert (duel.loss, duel.wear, duel.steve.prone) == (0, {"shield": 13 - 4}, True)


def test_brace_is_legal_when_no_other_defence_is():
    steve = {"allowed": ["block", "deflect"]}
    assert play("chop", steve=steve).legal == {"block", "deflect"}
    duel = play("chop", dice=[1, 10], steve=steve, steve_now={"prone": True})
    assert duel.subjects("defence") == ["brace"]


@pytest.mark.parametrize(
    ("defence", "chop", "hack"),
    [
        ("deflect", 12.015, 14.9925),
        ("brace", 12.85, 16.68),
        ("evade", 15.5975, 19.2075),
        ("block", 17.1, 21.885),
        ("avoid", 19.2075, 23.1025),
    ],
)
def test_the_mean_loss_to_a_chop_and_to_the_first_swing_of_a_hack(defence, chop, hack):
    for attack, mean in ("chop", chop), ("hack", hack):
        outcomes = play(attack, actions={"hack.swings": 1}).fight.outcomes(defence)
        losses = (chance * (230 - end.fighters["Steve"].life_points) for chance, end in outcomes)
        assert float(sum(losses)) == pytest.approx(mean)
