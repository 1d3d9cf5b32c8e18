"""The switches, each against its default, and the numbers that a game master may change."""

import pytest

from duel import play, strike

OPPOSED = {"knock_down": "opposed_strength"}
SPENT = {"fatigue": 4, "pap": 0, "map": 0}


@pytest.mark.parametrize(("die", "prone"), [(15, True), (16, False)])
def test_opposed_knock_down_is_bare_strength_against_strength(die, prone):
    pete = {"abilities.strength": 110, "skills.weapon": 3}
    steve = {"abilities.agility": 50, "skills.weapon": 7}
    duel = play("knock_down", dice=[5, die], rules=OPPOSED, pete=pete, steve=steve)
    assert (duel.scores, duel.steve.prone) == ([115, 100 + die], prone)
    assert duel.amounts("pap") == [8, 4]


@pytest.mark.parametrize("dice", [[20, 1], [1, 20]])
def test_opposed_knock_down_deals_no_damage_and_earns_no_bonus_attack(dice):
    duel = play("knock_down", dice=dice, rules=OPPOSED, pete={"damage_bonus": 500})
    assert (duel.loss, duel.asked) == (0, ("Pete", "turn"))


def test_statuses_weigh_on_opposed_knock_down_because_it_is_no_save():
    duel = play("knock_down", dice=[6, 17], rules=OPPOSED, steve_now={"exposed": True})
    assert duel.scores == [106, 115]


def test_double_rolls_twice_gives_each_swing_its_own_roll_for_one_payment():
    duel = play("hack", "avoid", dice=[10, 5, 2, 9], rules={"double_rolls_twice": True})
    assert (duel.scores, duel.loss, duel.pete.pap) == ([112, 103, 104, 107], 33, 64 - 9)


def test_double_rolls_twice_leaves_single_attacks_alone():
    assert strike("chop", "avoid", 5, rules={"double_rolls_twice": True}).loss == 33


@pytest.mark.parametrize(
    ("attack", "margin", "saves", "before", "after"),
    [
        ("knock_down", 5, [1, 9], 0, 9),  # 54 less 18, a quarter
        ("knock_down", 12, [1, 9], 9, 18),
        ("knock_down", 20, [1, 9], 36, 45),  # a critical still comes first
        ("cripple", 12, [], 0, 10),  # 58 less 24, 30%
        ("feint", 4, [], 7, 18),  # 58 less 22, a half
        ("chop", 0, [], 4, 4),  # so does a tie
    ],
)
def test_percent_after_dr_moves_only_the_actions_percent(attack, margin, saves, before, after):
    duels = [
        strike(attack, "avoid", margin, saves=saves, rules={"percent_after_dr": switch})
        for switch in (False, True)
    ]
    assert [duel.loss for duel in duels] == [before, after]


@pytest.mark.parametrize(
    ("pap", "mental", "out"), [(90, 66, "no"), (91, 0, "collapsed"), (0, 67, "collapsed")]
)
def test_split_collapse_tallies_pap_against_health_and_map_against_identity(pap, mental, out):
    duel = play(
        "sunder_shield",  # 9 PAP and 3 MAP
        "brace",
        dice=[1, 10],
        rules={"split_collapse": True},
        pete={"abilities.identity": 70},
        pete_now={**SPENT, "pap_tally": pap, "map_tally": mental},
    )
    assert duel.pete.out == out


def test_a_fighter_may_submit_on_either_half_of_its_turn():
    for duel in play("submit"), strike("chop", "avoid", 5).then("submit"):
        assert (duel.pete.out, duel.asked, duel.fight.winner) == ("submitted", None, "Steve")


def test_allow_submit_off_removes_only_submit():
    assert play().legal - play(rules={"allow_submit": False}).legal == {"submit"}


def test_a_fight_is_a_draw_after_round_100():
    duel = play(*["pass"] * 199)
    assert (duel.asked, duel.fight.round) == (("Steve", "turn"), 100)
    duel = duel.then("pass")
    assert (duel.asked, duel.fight.winner, duel.fight.round) == (None, None, 100)


def test_the_last_round_runs_down_to_turn_1_and_no_further():
    duel = play("pass", rules={"max_rounds": 1}, pete={"initiative": 20}, steve={"initiative": 1})
    assert duel.asked == ("Steve", "turn")
    assert duel.then("pass").asked is None


def test_running_out_of_rounds_is_a_draw_however_hurt_one_side_is():
    duel = play("pass", "pass", rules={"max_rounds": 1}, steve_now={"life_points": 1})
    assert (duel.asked, duel.fight.winner) == (None, None)


def test_no_roll_off_is_made_for_a_turn_after_the_last_round():
    duel = play("pass", "pass", dice=[2, 1], rules={"max_rounds": 1}, steve={"initiative": 11})
    assert duel.asked is None


@pytest.mark.parametrize(("margin", "loss"), [(14, 33), (15, 90)])
def test_the_margin_for_a_critical_can_be_lowered(margin, loss):
    assert strike("chop", "avoid", margin, rules={"critical_at": 15}).loss == loss


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        ("unbalanced_penalty", {"unbalanced": True}),
        ("dazed_penalty", {"dazed": 2}),
        ("stunned_penalty", {"stunned": True}),
    ],
)
def test_the_invented_status_penalties_can_be_changed(rule, status):
    assert play("trip", dice=[1, 10], rules={rule: 7}, steve_now=status).scores[1] == 108 - 7


def test_opposed_knock_down_is_not_offered_against_a_prone_foe():
    assert "knock_down" not in play(rules=OPPOSED, steve_now={"prone": True}).legal
