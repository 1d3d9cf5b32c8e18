"""PAP and MAP, the fatigue ladder and collapse."""

import pytest

from duel import DOUBLES, play, strike

SPENT = {"fatigue": 4, "pap": 0, "map": 0}

COSTS = {
    "pierce": (2, 0),
    "slash": (2, 0),
    "chop": (2, 0),
    "bludgeon": (2, 0),
    "barrage": (5, 0),
    "slice": (3, 0),
    "hack": (3, 0),
    "pummel": (3, 0),
    "trip": (2, 0),
    "bash": (2, 0),
    "cripple": (3, 0),
    "disarm": (3, 1),
    "feint": (2, 1),
    "knock_down": (2, 0),
    "stun": (2, 1),
    "sunder_weapon": (3, 3),
    "sunder_shield": (3, 3),
    "sunder_armour": (3, 3),
}


def miss(attack="chop", defence="brace", **setup):
    choices = [attack] if attack in ("trip", "disarm") else [attack, defence]
    return play(*choices, dice=[1, 7, 7] if attack in DOUBLES else [1, 7], **setup)


def pools(fighter):
    return fighter.fatigue, fighter.pap, fighter.map


@pytest.mark.parametrize("attack", COSTS)
def test_an_attack_costs_its_own_points_plus_armour_shield_and_weapon_once(attack):
    pap, mental = COSTS[attack]
    assert pools(miss(attack).pete) == (0, 64 - pap - 6, 40 - mental)


@pytest.mark.parametrize(
    ("defence", "pap"), [("avoid", 1), ("block", 1), ("brace", 0), ("deflect", 1), ("evade", 1)]
)
def test_a_defence_costs_its_own_points_plus_armour_and_shield_for_each_swing(defence, pap):
    assert pools(miss("chop", defence).steve) == (0, 64 - (pap + 4), 40)
    assert pools(miss("hack", defence).steve) == (0, 64 - 2 * (pap + 4), 40)


@pytest.mark.parametrize("attack", ["trip", "disarm"])
def test_a_forced_response_costs_only_armour_and_shield(attack):
    assert pools(miss(attack).steve) == (0, 64 - 4, 40)


@pytest.mark.parametrize(
    ("gear", "attack", "defence"),
    [
        ({"weapon.pap": 12}, 18, 4),
        ({"armour.pap": 13}, 18, 14),
        ({"shield.pap": 11}, 18, 14),
        ({"natural_armour": 10}, 8, 4),
    ],
)
def test_a_weapon_burdens_only_attacks_and_natural_armour_nothing(gear, attack, defence):
    assert miss(pete=gear, steve=gear).amounts("pap") == [attack, defence]


@pytest.mark.parametrize("attack", ["knock_down", "stun"])
def test_a_save_costs_nothing(attack):
    duel = strike(attack, "brace", 5, saves=[9, 1])
    assert (duel.pete.pap, duel.steve.pap) == (64 - 8, 64 - 4)


@pytest.mark.parametrize(("left", "after"), [(9, (0, 1, 40)), (8, (1, 48, 30)), (1, (1, 48, 30))])
def test_emptying_pap_earns_a_counter_resets_both_pools_and_drops_the_overspend(left, after):
    assert pools(miss(pete_now={"pap": left}).pete) == after


@pytest.mark.parametrize(("left", "after"), [(4, (0, 55, 1)), (3, (1, 48, 30)), (1, (1, 48, 30))])
def test_emptying_map_does_the_same(left, after):
    assert pools(miss("sunder_shield", pete_now={"map": left}).pete) == after


def test_emptying_both_pools_at_once_earns_one_counter():
    assert pools(miss("sunder_shield", pete_now={"pap": 1, "map": 1}).pete) == (1, 48, 30)


@pytest.mark.parametrize("left", [2, 3])
def test_spending_6_of_the_last_few_points_of_40_resets_to_30(left):
    duel = miss(pete={"pap_bonus": 0, "weapon.pap": 0}, pete_now={"pap": left})
    assert (duel.amounts("pap", "Pete"), pools(duel.pete)) == ([6], (1, 30, 30))


def test_a_defence_earns_a_counter_too():
    assert pools(miss("chop", "avoid", steve_now={"pap": 4}).steve) == (1, 48, 30)


@pytest.mark.parametrize("after", [(1, 48, 30), (2, 32, 20), (3, 16, 10), (4, 0, 0)])
def test_each_counter_resets_the_pools_to_a_quarter_less(after):
    assert pools(miss(pete_now={"fatigue": after[0] - 1, "pap": 1, "map": 5}).pete) == after


def test_a_reset_is_rounded_down():
    duel = miss(pete={"pap_bonus": 1, "map_bonus": 2}, pete_now={"pap": 1})
    assert pools(duel.pete) == (1, 30, 31)


@pytest.mark.parametrize(("counters", "penalty"), [(1, 1), (2, 2), (3, 4), (4, 6)])
def test_each_counter_takes_more_off_attack_and_defence(counters, penalty):
    now = SPENT if counters == 4 else {"fatigue": counters, "pap": 16}
    assert miss(pete_now=now, steve_now=now).scores == [101 - penalty, 105 - penalty]


def test_fatigue_does_not_lessen_damage():
    assert play("chop", "avoid", dice=[15, 1], pete_now=SPENT).loss == 33


def test_a_new_counter_weighs_on_later_rolls_only():
    duel = miss("hack", pete_now={"pap": 1}, steve_now={"pap": 1})
    assert duel.scores == [103, 105, 104]
    assert (duel.pete.fatigue, duel.steve.pap) == (1, 48 - 4)


def test_a_counter_earned_in_an_exchange_weighs_on_its_save():
    duel = strike("knock_down", "avoid", 5, saves=[9, 5], pete_now={"pap": 1}, steve_now={"pap": 1})
    assert duel.amounts("save") == [108, 104]


@pytest.mark.parametrize("now", [{"pap": 1, "map": 1}, SPENT])
def test_any_action_can_be_afforded(now):
    assert play(pete_now=now).legal == play().legal


@pytest.mark.parametrize(
    ("choices", "dice"), [(["pass"], []), (["observe"], [1, 20]), (["stand", "pass"], [])]
)
def test_a_free_action_never_earns_a_counter(choices, dice):
    duel = play(*choices, dice=dice, pete_now={"pap": 0, "prone": True})
    assert pools(duel.pete) == (0, 0, 40)


def test_a_free_defence_never_earns_a_counter():
    duel = miss(steve={"armour.pap": 0, "shield.pap": 0}, steve_now={"pap": 0})
    assert pools(duel.steve) == (0, 0, 40)


def test_nothing_is_recovered_by_resting():
    duel = play(*["pass"] * 6, pete_now={"fatigue": 2, "pap": 5, "map": 6, "life_points": 7})
    assert (pools(duel.pete), duel.pete.life_points) == ((2, 5, 6), 7)


def test_the_tally_starts_at_0_after_the_spend_that_gave_the_fourth_counter():
    duel = miss(pete_now={"fatigue": 3, "pap": 1})
    assert (duel.pete.fatigue, duel.pete.pap_tally, duel.pete.map_tally) == (4, 0, 0)
    pete = duel.then("sunder_shield", "brace", dice=[1, 7]).pete
    assert (pools(pete), pete.pap_tally, pete.map_tally) == ((4, 0, 0), 9, 3)


@pytest.mark.parametrize(
    ("sheet", "limit"),
    [({}, 100), ({"abilities.health": 80}, 80), ({"abilities.identity": 70}, 70)],
)
def test_collapse_comes_when_the_tally_reaches_the_lower_of_health_and_identity(sheet, limit):
    assert miss(pete=sheet, pete_now={**SPENT, "pap_tally": limit - 9}).pete.out == "no"
    duel = miss(pete=sheet, pete_now={**SPENT, "pap_tally": limit - 8})
    assert (duel.pete.out, duel.fight.winner) == ("collapsed", "Steve")


@pytest.mark.parametrize(("mental", "out"), [(37, "no"), (38, "collapsed")])
def test_pap_and_map_go_into_one_tally(mental, out):
    now = {**SPENT, "pap_tally": 50, "map_tally": mental}
    assert miss("sunder_shield", pete_now=now).pete.out == out


def test_a_collapsing_attacker_finishes_its_double():
    duel = play("hack", "avoid", dice=[15, 1, 1], pete_now={**SPENT, "pap_tally": 99})
    assert (duel.loss, duel.pete.out, duel.fight.winner) == (66, "collapsed", "Steve")


def test_a_collapsing_target_takes_the_swing_and_stops_the_double():
    duel = play("hack", "avoid", dice=[10, 5], steve_now={**SPENT, "pap_tally": 95})
    assert (duel.loss, duel.steve.out, duel.fight.winner) == (33, "collapsed", "Pete")


def test_a_defender_that_collapses_makes_no_counter():
    duel = play("chop", "avoid", dice=[1, 20], steve_now={**SPENT, "pap_tally": 95})
    assert (duel.margins, duel.asked, duel.fight.winner) == ([-11], None, "Pete")


@pytest.mark.parametrize(
    ("steve", "out"),
    [({"life_points": 1}, "unconscious"), ({**SPENT, "pap_tally": 99}, "collapsed")],
)
def test_both_out_in_one_exchange_is_a_draw(steve, out):
    duel = play("chop", "avoid", dice=[15, 1], pete_now={**SPENT, "pap_tally": 99}, steve_now=steve)
    assert (duel.pete.out, duel.steve.out) == ("collapsed", out)
    assert (duel.asked, duel.fight.winner) == (None, None)
