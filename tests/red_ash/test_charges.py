"""Charges, Slam, Overrun, and the defences against them and against riders."""

import pytest

from field import BOW, HORSE, MAIL, PIKE, at, by, play

CHARGES = {"cleave", "gouge", "sever", "smash"}
RIDER = at(10, mount=HORSE)


@pytest.mark.parametrize(
    ("x", "legal"), [(11.8, False), (11.801, True), (21.7, True), (21.701, False)]
)
def test_a_charge_runs_more_than_a_step_and_at_most_a_run(x, legal):
    wanted = CHARGES | {"slam"}
    assert play(ann=at(10), bob=at(x)).legal & wanted == (wanted if legal else set())


@pytest.mark.parametrize(
    ("charge", "kind"),
    [
        ("cleave", "chopping"),
        ("gouge", "piercing"),
        ("sever", "slashing"),
        ("smash", "bludgeoning"),
    ],
)
def test_each_charge_is_a_whole_turn_with_one_blow_of_its_type(charge, kind):
    fight = play(charge, "brace", dice=by(10), ann=at(10), bob=at(18))
    assert (fight.subjects("base_damage"), fight.bob.life_points) == ([kind], 169)
    assert (fight.ann.x, fight.ann.pap, fight.asked) == (17_105, 35, ("Bob", "turn"))


@pytest.mark.parametrize(
    ("sheet", "damage"), [({"weight": 69}, 60), ({"weight": 70}, 61), ({"mount": HORSE}, 68)]
)
def test_a_charge_adds_1_damage_for_each_70_kg_with_the_mount(sheet, damage):
    fight = play("cleave", "avoid", dice=by(5), ann=at(10, **sheet), bob=at(18))
    assert fight.amounts("damage") == [damage]


@pytest.mark.parametrize(("x", "legal"), [(30.9, True), (30.901, False)])
def test_a_rider_charges_as_far_as_the_mount_runs(x, legal):
    assert ("gouge" in play(ann=RIDER, bob=at(x)).legal) == legal


@pytest.mark.parametrize(("margin", "prone"), [(11, False), (12, True)])
def test_gouge_floors_at_12(margin, prone):
    assert play("gouge", "evade", dice=by(margin), ann=at(10), bob=at(18)).bob.prone == prone


def test_a_charge_is_seen_even_by_a_worse_fighter():
    assert play("sever", ann=at(10, skills={"melee": 2}), bob=at(18)).shown == {"sever"}


@pytest.mark.parametrize(("attack", "x", "pap"), [("trip", 10_000, 40), ("disarm", 17_105, 35)])
def test_a_charge_that_is_floored_or_disarmed_on_the_way_makes_no_attack(attack, x, pap):
    fight = play("Bob", "cleave", attack, dice=by(1), ann=at(10), bob=at(18), cal=at(10, 50.9))
    assert (fight.ann.x, fight.ann.pap, fight.asked) == (x, pap, ("Bob", "target"))


@pytest.mark.parametrize(("x", "bonus"), [(13.8, 0), (13.9, 1), (19.9, 3)])
def test_slam_adds_1_for_each_3_metres_and_pushes_1(x, bonus):
    fight = play("slam", "avoid", dice=[5, 1], ann=at(10), bob=at(x))
    assert (fight.scores[0], fight.bob.x, fight.ann.pap) == (105 + bonus, 1000 * x + 1000, 37)


@pytest.mark.parametrize(("margin", "life"), [(9, 230), (10, 215)])
def test_slam_by_10_does_a_quarter_damage(margin, life):
    assert play("slam", "avoid", dice=by(margin), ann=at(10), bob=at(13)).bob.life_points == life


def test_an_archer_slams_with_the_force_of_a_fist():
    fight = play("slam", "avoid", dice=by(10), ann=at(10, weapon=BOW), bob=at(13))
    assert fight.amounts("damage") == [51 // 4]


@pytest.mark.parametrize(("size", "legal"), [(-1, False), (0, True), (1, True), (2, False)])
def test_shoving_needs_the_same_size_or_one_more(size, legal):
    far, near = (play(ann=at(10, size=size), bob=at(x)).legal for x in (15, 10.9))
    assert ["slam" in far, "overrun" in far, "knock_back" in near] == [legal] * 3


@pytest.mark.parametrize(("x", "legal"), [(19.9, True), (19.901, False)])
def test_overrun_must_be_able_to_end_one_reach_beyond_its_foe(x, legal):
    assert ("overrun" in play(ann=at(10), bob=at(x)).legal) == legal


@pytest.mark.parametrize(
    ("margin", "x", "pushed", "prone"),
    [
        (-1, 14_105, 0, False),
        (0, 15_900, 905, False),
        (9, 15_900, 905, False),
        (10, 15_900, 905, True),
    ],
)
def test_overrun_pushes_a_loser_aside_and_is_stopped_by_a_winner(margin, x, pushed, prone):
    fight = play("overrun", "avoid", dice=by(margin), ann=at(10), bob=at(15))
    assert (fight.ann.x, fight.bob.y - 50_000, fight.bob.prone) == (x, pushed, prone)
    assert fight.bob.life_points == 230


def test_overrun_rolls_strength_once_and_loses_3_for_each_foe_without_provoking_them():
    sheets = {"ann": at(10, abilities={"strength": 102}), "bob": at(18), "cal": at(13, 49.5)}
    fight = play("Bob", "overrun", "avoid", "avoid", dice=[8, 10, 8], **sheets)
    assert (fight.scores, fight.ann.pap) == ([110, 110, 107, 108], 35)
    assert (fight.ann.x, fight.cal.y, fight.bob.y) == (17_105, 49_095, 50_000)


@pytest.mark.parametrize(("y", "asked"), [(50.899, ("Cal", "defence")), (50.9, ("Cal", "bonus"))])
def test_a_foe_beside_an_overruns_path_gets_an_opportunity_attack_instead(y, asked):
    assert play("Bob", "overrun", ann=at(10), bob=at(18), cal=at(13, y)).asked == asked


def test_a_bigger_foe_stops_an_overrun_without_a_roll():
    fight = play("Bob", "overrun", ann=at(10), bob=at(18), cal=at(13, size=1))
    assert (fight.ann.x, fight.ann.pap, fight.asked) == (12_105, 35, ("Bob", "target"))


@pytest.mark.parametrize(
    ("attack", "x", "bob", "legal"),
    [
        ("cleave", 18, {"weapon": PIKE}, True),
        ("slam", 18, {"weapon": PIKE}, True),
        ("overrun", 18, {"weapon": PIKE}, True),
        ("chop", 10.9, {"weapon": PIKE}, False),
        ("cleave", 18, {"spare": PIKE}, False),
        ("cleave", 18, {"weapon": PIKE, "unaware": True}, False),
    ],
)
def test_set_spear_needs_a_polearm_in_hand_and_a_charge_seen(attack, x, bob, legal):
    assert ("set_spear" in play(attack, ann=at(10), bob=at(x, **bob)).legal) == legal


@pytest.mark.parametrize(
    ("margin", "charger", "prone", "spearman"),
    [(1, 230, False, 162), (-1, 180, False, 230), (-9, 180, False, 230), (-10, 180, True, 230)],
)
def test_set_spear_impales_on_a_win_and_takes_a_full_hit_on_a_loss(
    margin, charger, prone, spearman
):
    bob = at(18, weapon=PIKE, pap=40, abilities={"agility": 50})  # it rolls Focus
    fight = play("cleave", "set_spear", dice=by(margin), ann=RIDER | {"armour": MAIL}, bob=bob)
    assert (fight.ann.life_points, fight.bob.life_points) == (charger, spearman)
    assert (fight.ann.prone, fight.ann.mounted, fight.bob.pap) == (prone, not prone, 39)


@pytest.mark.parametrize(
    ("margin", "mounted", "prone", "life"),
    [
        (1, True, False, 170),
        (-1, False, False, 230),
        (-13, False, False, 230),
        (-14, False, True, 230),
    ],
)
def test_unhorse_dismounts_on_a_win_and_floors_at_14(margin, mounted, prone, life):
    bob = at(10.9, pap=40, abilities={"agility": 50})  # it rolls Coordination
    fight = play("chop", "unhorse", dice=by(margin), ann=RIDER, bob=bob)
    assert (fight.ann.mounted, fight.ann.prone, fight.ann.life_points) == (mounted, prone, 230)
    assert (fight.bob.life_points, fight.bob.pap) == (life, 38)


def test_unhorse_needs_a_rider_that_is_in_reach_or_charging():
    lancer = RIDER | {"weapon": PIKE}
    assert "unhorse" in play("gouge", ann=lancer, bob=at(20)).legal
    assert "unhorse" not in play("pierce", ann=lancer, bob=at(10.901)).legal
    on_foot = play("pierce", ann=lancer, bob=at(10.9), now={"Ann": {"mounted": False}})
    assert "unhorse" not in on_foot.legal
