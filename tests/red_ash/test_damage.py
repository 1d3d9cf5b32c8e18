"""From a hit to life points: armour, penetration, vulnerabilities and the health of items."""

import pytest

from duel import play, strike

SILVER = {"weapon.element": "silver"}
WEREWOLF = {"natural_armour": 10, "vulnerabilities.silver": 7}


@pytest.mark.parametrize(("strength", "loss"), [(101, 33), (102, 34), (60, 13)])
def test_damage_adds_half_of_strength_rounded_down(strength, loss):
    assert strike("chop", "avoid", 5, pete={"abilities.strength": strength}).loss == loss


@pytest.mark.parametrize(("margin", "loss"), [(5, 62 - 24), (20, 124 - 24)])
def test_a_damage_bonus_is_part_of_normal_damage(margin, loss):
    assert strike("chop", "avoid", margin, pete={"damage_bonus": 5}).loss == loss


@pytest.mark.parametrize(
    ("attack", "loss"),
    [("pierce", 58 - 5), ("slash", 57 - 6), ("chop", 57 - 7), ("bludgeon", 54 - 8)],
)
def test_armour_stops_damage_by_type_and_a_shield_stops_any(attack, loss):
    armour = {"piercing": 1, "slashing": 2, "chopping": 3, "bludgeoning": 4}
    assert strike(attack, "avoid", 5, steve={"armour.reduction": armour}).loss == loss


@pytest.mark.parametrize(("natural", "loss"), [(10, 23), (32, 1), (33, 0), (50, 0)])
def test_natural_armour_adds_to_the_reduction_and_a_hit_never_heals(natural, loss):
    assert strike("chop", "avoid", 5, steve={"natural_armour": natural}).loss == loss


@pytest.mark.parametrize(("penetration", "loss"), [(5, 28), (20, 43), (30, 43)])
def test_penetration_lowers_worn_armour_only(penetration, loss):
    pete, steve = {"weapon.penetration": penetration}, {"natural_armour": 10}
    assert strike("chop", "avoid", 5, pete=pete, steve=steve).loss == loss


@pytest.mark.parametrize(("element", "loss"), [("silver", 33 + 7), ("fire", 23), ("none", 23)])
def test_a_matching_weapon_voids_natural_armour_and_adds_its_damage(element, loss):
    assert strike("chop", "avoid", 5, pete={"weapon.element": element}, steve=WEREWOLF).loss == loss


@pytest.mark.parametrize(
    ("defence", "margin", "loss"), [("avoid", 20, 90), ("avoid", 0, 4), ("brace", 1, 4)]
)
def test_a_vulnerabilitys_damage_is_added_last(defence, margin, loss):
    assert strike("chop", defence, margin, pete=SILVER, steve=WEREWOLF).loss == loss + 7


def test_a_vulnerability_hurts_even_when_armour_stops_the_rest():
    steve = {**WEREWOLF, "armour.reduction.chopping": 90}
    assert strike("chop", "avoid", 5, pete=SILVER, steve=steve).loss == 7


@pytest.mark.parametrize(("health", "loss"), [(33, 0), (32, 1 + 7)])
def test_a_vulnerability_adds_nothing_when_an_item_took_the_whole_blow(health, loss):
    steve = {**WEREWOLF, "shield.health": health}
    assert strike("chop", "block", 4, pete=SILVER, steve=steve).loss == loss


@pytest.mark.parametrize("armour", [52, 53], ids=["1 damage left", "none left"])
def test_better_armour_does_not_let_a_blocked_blow_reach_a_vulnerability(armour):
    steve = {**WEREWOLF, "armour.reduction.chopping": armour}
    assert strike("chop", "block", 4, pete=SILVER, steve=steve).loss == 0


@pytest.mark.parametrize(("attack", "margin"), [("chop", -1), ("bash", 5), ("sunder_shield", 5)])
def test_a_vulnerability_needs_a_hit_that_deals_damage_to_the_body(attack, margin):
    assert strike(attack, "avoid", margin, pete=SILVER, steve=WEREWOLF).loss == 0


def test_a_dropped_weapon_lends_the_fist_neither_its_element_nor_its_penetration():
    pete = {**SILVER, "weapon.penetration": 9}
    duel = strike("bludgeon", "avoid", 5, pete=pete, steve=WEREWOLF, pete_now={"disarmed": True})
    assert duel.loss == 51 - 18 - 10


@pytest.mark.parametrize(
    ("health", "left", "destroyed", "loss"),
    [(34, 1, [], 0), (33, 0, ["shield"], 0), (20, 0, ["shield"], 13)],
)
def test_an_item_breaks_at_0_health_and_the_excess_is_life_points(health, left, destroyed, loss):
    duel = strike("chop", "block", 4, steve={"shield.health": health})
    assert (duel.steve.item_health["shield"], duel.loss) == (left, loss)
    assert duel.subjects("destroyed") == destroyed


def test_a_battered_item_works_as_well_as_a_new_one():
    now = {"item_health": {"shield": 1, "armour": 1}}
    duel = play("chop", "deflect", dice=[15, 5], steve_now=now)
    assert (duel.scores[1], duel.loss, duel.steve.pap) == (107, 33, 64 - 5)


@pytest.mark.parametrize(
    ("item", "score", "loss", "cost"), [("shield", 103, 37, 4), ("armour", 109, 53, 2)]
)
def test_a_destroyed_item_loses_its_bonuses_costs_and_penalties(item, score, loss, cost):
    duel = play("chop", "deflect", dice=[15, 5], steve_now={"item_health": {item: 0}})
    assert (duel.scores[1], duel.loss, duel.steve.pap) == (score, loss, 64 - cost)


def test_a_destroyed_weapon_leaves_fists_and_cannot_be_picked_up():
    duel = strike("bludgeon", "avoid", 5, pete_now={"item_health": {"weapon": 0}})
    assert (duel.loss, duel.pete.pap) == (51 - 18, 64 - 6)
    assert not duel.legal & {"chop", "pick_up"}


@pytest.mark.parametrize(
    ("life_points", "out", "winner"),
    [(34, "no", None), (33, "unconscious", "Pete"), (1, "unconscious", "Pete")],
)
def test_a_fighter_falls_at_0_life_points(life_points, out, winner):
    duel = strike("chop", "avoid", 5, steve_now={"life_points": life_points})
    assert (duel.steve.life_points, duel.steve.out) == (life_points - 33, out)
    assert (duel.fight.winner, duel.asked is None) == (winner, winner is not None)
