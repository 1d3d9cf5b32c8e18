"""Trip, Bash, Cripple, Disarm, Feint, Knock-down, Stun and Sunder."""

import pytest

from duel import HALF_ATTACKS, SINGLES, SUNDERS, play, strike

UNPROTECTED = {"armour": "none", "shield": "none"}


@pytest.mark.parametrize(("attack", "span"), [("trip", 1), ("bash", 1), ("stun", 2)])
def test_some_attacks_need_a_foe_of_about_the_same_size(attack, span):
    sizes = range(-3, 4)
    legal = [size for size in sizes if attack in play(steve={"size": size}).legal]
    assert legal == list(range(-span, span + 1))


def test_size_is_compared_and_forbids_nothing_else():
    assert play(pete={"size": 5}, steve={"size": 4}).legal == play().legal
    lost = play().legal - play(pete={"size": 5}, steve={"size": -2}).legal
    assert lost == {"trip", "bash", "stun"}


@pytest.mark.parametrize("attack", ["disarm", "stun", *sorted(SUNDERS)])
def test_disarm_stun_and_sunder_roll_focus_and_skill(attack):
    choices = [attack] if attack == "disarm" else [attack, "brace"]
    duel = play(*choices, dice=[5, 10], pete={"abilities.focus": 90, "skills.weapon": 3})
    assert duel.scores[0] == 98


@pytest.mark.parametrize("attack", ["trip", "bash", "cripple", "feint", "knock_down"])
def test_the_other_specials_roll_coordination_and_skill(attack):
    choices = [attack] if attack == "trip" else [attack, "brace"]
    duel = play(*choices, dice=[5, 10], pete={"abilities.coordination": 90, "skills.weapon": 3})
    assert duel.scores[0] == 98


@pytest.mark.parametrize(
    ("attack", "defence", "margin", "saves"),
    [
        ("trip", None, 20, []),
        ("bash", "avoid", 20, []),
        ("disarm", None, 19, []),
        ("stun", "avoid", 20, [1, 1]),
    ],
)
def test_trip_bash_disarm_and_stun_never_deal_damage(attack, defence, margin, saves):
    assert strike(attack, defence, margin, saves=saves, pete={"damage_bonus": 500}).loss == 0


# Trip


@pytest.mark.parametrize(
    ("margin", "prone", "asked"),
    [
        (-10, False, ("Steve", "bonus")),
        (-9, False, ("Pete", "turn")),
        (-1, False, ("Pete", "turn")),
        (0, True, ("Pete", "turn")),
        (13, True, ("Pete", "turn")),
        (14, True, ("Pete", "bonus")),
    ],
)
def test_trip_floors_and_earns_an_extra_attack_by_14_or_a_counter_by_10(margin, prone, asked):
    duel = strike("trip", None, margin)
    assert (duel.steve.prone, duel.asked) == (prone, asked)


def test_trip_is_resisted_by_agility_and_balance_and_not_by_weapon_skill():
    steve = {"abilities.agility": 90, "skills.balance": 5, "skills.weapon": 9}
    assert play("trip", dice=[1, 10], steve=steve).scores[1] == 10 + 90 - 2 + 5


@pytest.mark.parametrize(("penalty", "left"), [(-2, 3), (-5, 0), (-8, 0)])
def test_armour_lowers_balance_but_not_below_0(penalty, left):
    steve = {"skills.balance": 5, "armour.skills": penalty}
    assert play("trip", dice=[10, 10], steve=steve).scores[1] == 108 + left


def test_armours_skill_penalty_leaves_weapon_skill_alone():
    sheet = {"skills.weapon": 5, "armour.skills": -3}
    assert play("chop", "brace", dice=[10, 10], pete=sheet, steve=sheet).scores == [115, 113]


def test_trip_is_the_only_attack_not_offered_against_a_prone_foe():
    assert play().legal - play(steve_now={"prone": True}).legal == {"trip"}


# Bash


@pytest.mark.parametrize(
    ("margin", "penalty", "dazed"),
    [(-1, 0, False), (1, 0, False), (2, 1, False), (9, 4, False), (10, 5, True)],
)
def test_bash_takes_half_its_margin_off_defence_and_dazes_by_10(margin, penalty, dazed):
    steve = strike("bash", "avoid", margin).steve
    assert (steve.bashed, bool(steve.dazed)) == (penalty, dazed)


def test_a_bash_weighs_on_defence_until_the_targets_next_turn():
    bashed = strike("bash", "avoid", 9)
    duel = bashed.then("chop", "brace", dice=[1, 10])
    assert duel.scores[1] == 108 - 4
    assert (duel.asked, duel.steve.bashed) == (("Steve", "turn"), 0)


@pytest.mark.parametrize(("die", "penalty"), [(7, 3), (13, 4)])
def test_a_second_bash_keeps_the_worse_penalty(die, penalty):
    duel = play("bash", "avoid", dice=[die, 10], steve_now={"bashed": 3})
    assert (duel.margins, duel.steve.bashed) == ([die - 5], penalty)


@pytest.mark.parametrize("attack", ["bash", "knock_down", "stun"])
def test_bash_knock_down_and_stun_are_defended_as_bludgeoning(attack):
    assert play(attack, "block", dice=[5, 10]).scores[1] == 108 + 2


# Cripple


@pytest.mark.parametrize(
    ("margin", "crippled", "loss"), [(-1, False, 0), (0, True, 0), (11, True, 0), (12, True, 17)]
)
def test_cripple_deals_30_percent_of_damage_only_by_12(margin, crippled, loss):
    duel = strike("cripple", "avoid", margin, steve=UNPROTECTED)
    assert (duel.steve.crippled, duel.loss) == (crippled, loss)


def test_a_critical_and_an_actions_percent_are_rounded_down_once_before_reduction():
    # 59 x 2 x 0.3 is 35.4; rounding the 30% first would give 34.
    assert strike("cripple", "avoid", 20, pete={"damage_bonus": 1}).loss == 35 - 24


@pytest.mark.parametrize(
    ("damage", "damage_type", "reduction"),
    [
        ([8, 8, 8, 8], "piercing", 24),
        ([7, 8, 8, 8], "slashing", 24),
        ([7, 7, 8, 8], "chopping", 24),
        ([7, 7, 7, 8], "bludgeoning", 18),
    ],
)
def test_a_special_attack_uses_the_weapons_first_best_type(damage, damage_type, reduction):
    by_type = dict(zip(["piercing", "slashing", "chopping", "bludgeoning"], damage, strict=True))
    duel = strike("cripple", "avoid", 20, pete={"weapon.damage": by_type})
    assert (duel.subjects("base_damage"), duel.loss) == ([damage_type], 34 - reduction)


# Disarm


@pytest.mark.parametrize(("margin", "disarmed"), [(-19, False), (-1, False), (0, True), (10, True)])
def test_disarm_drops_the_weapon_and_earns_nobody_a_bonus_attack(margin, disarmed):
    duel = strike("disarm", None, margin)
    assert (duel.steve.disarmed, duel.asked) == (disarmed, ("Pete", "turn"))


def test_disarm_is_resisted_by_focus_and_skill_without_armours_penalty():
    steve = {"abilities.focus": 90, "skills.weapon": 3}
    assert play("disarm", dice=[1, 10], steve=steve).scores[1] == 103


@pytest.mark.parametrize(
    ("setup", "lost"),
    [
        ({"steve": {"weapon": "none"}}, {"disarm", "sunder_weapon"}),
        ({"steve_now": {"disarmed": True}}, {"disarm", "sunder_weapon"}),
        ({"steve_now": {"item_health": {"weapon": 0}}}, {"disarm", "sunder_weapon"}),
        ({"steve": {"shield": "none"}}, {"sunder_shield"}),
        ({"steve_now": {"item_health": {"armour": 0}}}, {"sunder_armour"}),
    ],
)
def test_disarm_and_sunder_need_an_item_to_aim_at(setup, lost):
    assert play().legal - play(**setup).legal == lost


def test_a_disarmed_fighter_has_only_fists_and_may_pick_the_weapon_up():
    legal = strike("disarm", None, 5).then("pass").legal
    assert legal & (SINGLES | {"pick_up"}) == {"bludgeon", "pick_up"}


# Feint


@pytest.mark.parametrize(
    ("margin", "loss"),
    [(0, 0), (3, 29 - 23), (4, 29 - 22), (5, 29 - 22), (19, 29 - 15), (20, 29 - 14)],
)
def test_feint_deals_half_through_armour_cut_by_half_the_margin_and_is_no_critical(margin, loss):
    assert strike("feint", "avoid", margin).loss == loss


def test_a_tied_feint_deals_a_quarter():
    assert strike("feint", "brace", 0, steve={**UNPROTECTED, "weapon": "none"}).loss == 14


@pytest.mark.parametrize(("margin", "asked"), [(-1, ("Steve", "turn")), (0, ("Pete", "bonus"))])
def test_a_feint_that_lands_earns_a_follow_up(margin, asked):
    assert strike("feint", "avoid", margin).asked == asked


def test_the_follow_up_is_any_half_attack():
    assert strike("feint", "avoid", 5).legal == HALF_ATTACKS | {"pass"}


@pytest.mark.parametrize(("dice", "damage"), [([10, 5], 57 - 19), ([20, 1], 114 - 19)])
def test_the_follow_up_deals_normal_damage_through_the_cut_armour(dice, damage):
    duel = strike("feint", "avoid", 10).then("chop", "avoid", dice=dice)
    assert duel.amounts("damage") == [damage]


def test_a_feint_cuts_worn_armour_only():
    steve = {"armour.reduction.piercing": 2, "natural_armour": 3}
    assert strike("feint", "avoid", 18, steve=steve).loss == 29 - 4 - 3


def test_the_cut_ends_with_the_follow_up():
    extra = strike("feint", "avoid", 10).then("trip", dice=[15, 1])
    assert extra.then("chop", "avoid", dice=[10, 5]).amounts("damage") == [33]


@pytest.mark.parametrize(
    ("choices", "dice"), [(["pass"], []), (["chop", "avoid"], [1, 20])], ids=["turn", "counter"]
)
def test_the_cut_never_helps_the_feints_target(choices, dice):
    steves_move = strike("feint", "avoid", 10).then(*choices, dice=dice)
    assert steves_move.then("chop", "avoid", dice=[10, 5]).amounts("damage", "Pete") == [33]


def test_both_sides_add_bluff_to_a_feint_but_not_to_its_follow_up():
    duel = play("feint", "avoid", dice=[10, 5], pete={"skills.bluff": 4}, steve={"skills.bluff": 3})
    assert duel.scores == [114, 106]
    assert duel.then("chop", "avoid", dice=[10, 5]).scores == [110, 103]


@pytest.mark.parametrize(("penalty", "left"), [(-1, 3), (-9, 0)])
def test_armour_lowers_bluff_but_not_below_0(penalty, left):
    sheet = {"skills.bluff": 4, "armour.skills": penalty}
    duel = play("feint", "avoid", dice=[10, 5], pete=sheet, steve=sheet)
    assert duel.scores == [110 + left, 103 + left]


# Knock-down


@pytest.mark.parametrize(("margin", "loss"), [(3, 13), (11, 13), (12, 27)])
def test_knock_down_deals_a_quarter_or_half_by_12(margin, loss):
    assert strike("knock_down", "avoid", margin, saves=[1, 9], steve=UNPROTECTED).loss == loss


@pytest.mark.parametrize(("margin", "loss"), [(11, 0), (12, 27 - 18), (20, 54 - 18)])
def test_knock_downs_percent_comes_before_reduction(margin, loss):
    assert strike("knock_down", "avoid", margin, saves=[1, 9]).loss == loss


@pytest.mark.parametrize(("save", "prone"), [(15, True), (16, False)])
def test_knock_downs_save_is_bare_strength_against_strength_and_a_tie_floors(save, prone):
    pete = {"abilities.strength": 110, "skills.weapon": 2}
    duel = play(
        "knock_down", "avoid", dice=[10, 5, 5, save], pete=pete, steve={"skills.balance": 7}
    )
    assert (duel.amounts("save"), duel.steve.prone) == ([115, 100 + save], prone)


def test_a_missed_knock_down_rolls_no_save():
    assert not strike("knock_down", "avoid", -1).steve.prone


def test_knock_down_on_a_prone_target_deals_its_damage_and_rolls_no_save():
    assert play("knock_down", "avoid", dice=[10, 4], steve_now={"prone": True}).loss == 27 - 18


def test_a_target_that_drops_rolls_no_save():
    assert strike("knock_down", "avoid", 12, steve_now={"life_points": 9}).fight.winner == "Pete"


# Stun


@pytest.mark.parametrize(("save", "stunned"), [(15, True), (16, False)])
def test_stuns_save_is_focus_against_health_and_a_tie_stuns(save, stunned):
    pete, steve = {"abilities.focus": 105}, {"abilities.health": 95}
    duel = play("stun", "avoid", dice=[10, 10, 5, save], pete=pete, steve=steve)
    assert (duel.amounts("save"), duel.steve.stunned) == ([110, 95 + save], stunned)


@pytest.mark.parametrize(("melee", "unarmed", "bonus"), [(0, 0, 0), (7, 1, 2), (7, 4, 4)])
def test_both_sides_of_stuns_save_add_unarmed_or_a_third_of_melee(melee, unarmed, bonus):
    sheet = {"skills.melee": melee, "skills.unarmed": unarmed, "skills.weapon": 9}
    duel = play("stun", "avoid", dice=[10, 10, 5, 7], pete=sheet, steve=sheet)
    assert duel.amounts("save") == [105 + bonus, 107 + bonus]


@pytest.mark.parametrize(("margin", "saves", "stunned"), [(-1, [], False), (0, [9, 1], True)])
def test_stun_must_hit_before_any_save(margin, saves, stunned):
    assert strike("stun", "avoid", margin, saves=saves).steve.stunned == stunned


# Sunder


@pytest.mark.parametrize("item", ["weapon", "shield", "armour"])
def test_sunder_deals_the_best_damage_to_the_item_and_ignores_reduction(item):
    duel = strike(f"sunder_{item}", "avoid", 5, steve={"natural_armour": 9})
    assert (duel.wear, duel.loss) == ({item: 58}, 0)


@pytest.mark.parametrize(
    ("margin", "wear"), [(-1, {}), (0, {"armour": 29}), (19, {"armour": 58}), (20, {"armour": 116})]
)
def test_sunder_is_halved_on_a_tie_and_doubled_on_a_critical(margin, wear):
    assert strike("sunder_armour", "avoid", margin).wear == wear


@pytest.mark.parametrize("defence", ["avoid", "block", "brace", "deflect", "evade"])
def test_no_defence_takes_a_share_of_a_sunder(defence):
    assert strike("sunder_armour", defence, 1).wear == {"armour": 58}


def test_a_sunders_excess_damage_is_lost():
    duel = strike("sunder_shield", "avoid", 20)
    assert (duel.wear, duel.subjects("destroyed"), duel.loss) == ({"shield": 60}, ["shield"], 0)
