"""What a character sheet and its gear come to."""

import pytest

from duel import SINGLES, play, strike

PHYSICAL = ["coordination", "strength", "agility", "health"]
MENTAL = ["focus", "power", "awareness", "identity"]


def test_the_twins_start_with_the_authors_figures():
    duel = play()
    for twin in duel.pete, duel.steve:
        assert (twin.life_points, twin.pap, twin.map, twin.fatigue) == (230, 64, 40, 0)
        assert twin.item_health == {"weapon": 60, "shield": 60, "armour": 120}


@pytest.mark.parametrize(
    ("health", "level", "modifier", "life_points"),
    [
        (100, 7, 0, 230),
        (90, 1, 0, 189),
        (100, 5, 2, 253),
        (101, 1, 0, 234),  # 234.32
        (102, 1, 0, 239),  # 238.68
        (100, 3, 5, 265),  # 264.5
    ],
)
def test_life_points_follow_the_formula_and_halves_round_up(health, level, modifier, life_points):
    sheet = {"abilities.health": health, "level": level, "life_modifier": modifier}
    assert play(pete=sheet).pete.life_points == life_points


def test_a_classless_fighter_has_health_plus_25_life_points():
    assert play(pete={"classless": True, "life_modifier": 5}).pete.life_points == 125


def test_abilities_of_100_give_pools_of_40():
    pete = play(pete={"pap_bonus": 0}).pete
    assert (pete.pap, pete.map) == (40, 40)


@pytest.mark.parametrize("ability", PHYSICAL + MENTAL)
def test_each_ability_feeds_its_own_pool(ability):
    pete = play(pete={f"abilities.{ability}": 120}).pete
    assert (pete.pap, pete.map) == ((66, 40) if ability in PHYSICAL else (64, 42))


@pytest.mark.parametrize(("score", "gain"), [(104, 0), (105, 1)])
def test_pools_round_to_the_nearest_point_and_halves_go_up(score, gain):
    pete = play(pete={"abilities.agility": score, "abilities.power": score}).pete
    assert (pete.pap, pete.map) == (64 + gain, 40 + gain)


def test_skills_grant_points_to_either_pool():
    pete = play(pete={"pap_bonus": 3, "map_bonus": 7}).pete
    assert (pete.pap, pete.map) == (43, 47)


def test_an_attack_rolls_coordination_against_agility():
    duel = play(
        "chop",
        "brace",
        dice=[10, 5],
        pete={"abilities.coordination": 93},
        steve={"abilities.agility": 104},
    )
    assert duel.scores == [103, 107]


@pytest.mark.parametrize(
    ("melee", "child", "skill"), [(2, 0, 0), (3, 0, 1), (8, 1, 2), (9, 2, 3), (9, 5, 5)]
)
def test_skill_is_the_better_of_the_child_skill_and_a_third_of_melee(melee, child, skill):
    sheet = {"skills.melee": melee, "skills.weapon": child}
    duel = play("chop", "brace", dice=[15, 1], pete=sheet, steve=sheet)
    assert duel.scores == [115 + skill, 99 + skill]
    assert duel.loss == 33 + skill


def test_a_difficult_weapon_adjusts_the_skill():
    duel = play("chop", "brace", dice=[15, 1], pete={"skills.weapon": 5, "weapon.skill": -2})
    assert (duel.scores[0], duel.loss) == (118, 36)


@pytest.mark.parametrize(("weapon", "score"), [("gladius", 115), ("none", 113)])
def test_the_child_skill_is_that_of_what_is_in_hand(weapon, score):
    sheet = {"weapon": weapon, "skills.weapon": 5, "skills.unarmed": 3}
    assert play("bludgeon", "brace", dice=[10, 10], pete=sheet).scores[0] == score


@pytest.mark.parametrize(
    ("gear", "score"), [({}, 108), ({"armour": "none"}, 110), ({"shield.agility": -3}, 105)]
)
def test_armour_and_shields_make_a_fighter_easier_to_hit(gear, score):
    assert play("chop", "brace", dice=[1, 10], steve=gear).scores[1] == score


@pytest.mark.parametrize("item", ["weapon", "shield", "armour"])
@pytest.mark.parametrize(("attack", "score"), [("chop", 113), ("slash", 110)])
def test_gear_modifies_only_the_actions_that_it_names(item, attack, score):
    duel = play(attack, "brace", dice=[10, 10], pete={f"{item}.bonuses.chop": 3})
    assert duel.scores[0] == score


@pytest.mark.parametrize(
    ("weapon", "forbidden"),
    [
        ("gladius", set()),
        ("dagger", {"chop", "hack"}),
        ("great_axe", {"pierce", "barrage"}),
        ("maul", {"pierce", "barrage", "slash", "slice", "chop", "hack"}),
    ],
)
def test_a_weapon_cannot_make_attacks_of_a_type_it_has_no_damage_for(weapon, forbidden):
    assert play(pete={"weapon": weapon}).legal == play().legal - forbidden


def test_without_bludgeoning_damage_bash_is_the_only_bludgeoning_attack_left():
    legal = play(pete={"weapon.damage.bludgeoning": 0}).legal
    assert play().legal - legal == {"bludgeon", "pummel", "knock_down", "stun"}


def test_a_fist_only_bludgeons_for_1_and_adds_no_pap():
    assert play(pete={"weapon": "none"}).legal & SINGLES == {"bludgeon"}
    duel = strike("bludgeon", "avoid", 5, pete={"weapon": "none"})
    assert duel.loss == 1 + 50 - 18
    assert duel.pete.pap == 64 - (2 + 4)


@pytest.mark.parametrize(("name", "speed"), [("dagger", "+3"), ("great_axe", "-2")])
def test_the_dagger_and_the_great_axe_have_the_authors_speeds(name, speed):
    assert play(pete={"weapon": name}).fight.scenario.summary()["Pete"]["Speed"] == speed


def test_the_summary_gives_the_twins_totals_from_the_playtest():
    summary = play().fight.scenario.summary()["Pete"]
    assert summary["Damage P/S/C/B"] == "58/57/57/54"
    assert summary["Reduction P/S/C/B"] == "24/24/24/18"
    assert (summary["Base PAP, attack"], summary["Base PAP, defence"]) == ("6", "4")
