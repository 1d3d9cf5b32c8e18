"""Missiles, cover, powers, Ego, and who reads whom at a distance."""

import pytest

from field import BOW, JAVELIN, MAIL, PIKE, SWORD, at, by, play

ARCHER = at(10, weapon=BOW)
SLING = {"damage": {"bludgeoning": 6}, "range": 30, "launcher": True}
BOLT = {"root": "arcana", "map": 5, "range": 20, "damage": 12, "element": "fire"}


@pytest.mark.parametrize(("x", "legal"), [(46, True), (46.001, False)])
def test_range_is_reach_times_the_weapons_range(x, legal):
    shots = {"pierce", "barrage", "cripple", "running_shot"}
    assert play(ann=ARCHER, bob=at(x)).legal & shots == (shots if legal else set())


def test_only_ballistic_attacks_reach_beyond_the_strike_area():
    others = {"walk", "run", "reserve", "observe", "hold", "pass", "submit"}
    legal = play(ann=at(10, weapon=SLING), bob=at(30)).legal
    assert legal - others == {"bludgeon", "pummel", "knock_down", "cripple", "running_shot"}


def test_a_launcher_does_damage_only_by_shots():
    legal = play(ann=ARCHER, bob=at(10.9)).legal
    assert legal & {"pierce", "trip", "lunge", "feint", "sunder_weapon"} == {"pierce", "trip"}
    assert "gouge" not in play(ann=ARCHER, bob=at(15)).legal


@pytest.mark.parametrize(
    ("weapon", "x", "skill"), [(JAVELIN, 10.9, 1), (JAVELIN, 10.901, 3), (BOW, 10.9, 3)]
)
def test_a_shot_rolls_ballistics_and_a_weapon_is_thrown_only_if_it_cannot_reach(weapon, x, skill):
    ann = at(10, weapon=weapon, skills={"melee": 3, "ballistics": 9})
    bob = at(x, skills={"melee": 9}, abilities={"agility": 97})
    fight = play("pierce", "evade", dice=[6, 1], ann=ann, bob=bob)
    assert (fight.scores, fight.amounts("damage")) == ([106 + skill, 101], [60 + skill])
    assert "pierce" in fight.legal  # ammunition never runs out


@pytest.mark.parametrize(
    ("weapon", "x", "cover", "prone", "defence"),
    [
        (BOW, 30, 51, False, 105),
        (BOW, 30, 51.001, False, 101),
        (BOW, 30, 60, True, 105),
        (BOW, 30, 50, True, 109),
        (SWORD, 10.9, 50, False, 101),
        (SWORD, 10.9, 50, True, 97),
    ],
)
def test_cover_and_lying_prone_each_add_4_against_shots_only(weapon, x, cover, prone, defence):
    sheets = {"ann": at(10, weapon=weapon), "bob": at(x), "now": {"Bob": {"prone": prone}}}
    assert play("pierce", "brace", dice=[1, 1], cover=[[x, cover]], **sheets).scores[1] == defence


def test_a_running_shot_is_a_run_and_then_one_shot():
    fight = play("running_shot", "close_on", ann=ARCHER, bob=at(40, weapon=PIKE))
    assert (fight.ann.x, fight.asked) == (20_800, ("Bob", "defence"))
    assert "set_spear" not in fight.legal
    fight = fight.then("avoid", dice=[5, 3])
    assert (fight.scores, fight.bob.life_points) == ([105, 101], 170)  # -2 against piercing
    assert (fight.ann.pap, fight.ann.map, fight.asked) == (35, 39, ("Bob", "turn"))


def test_a_runner_that_loses_its_bow_on_the_way_does_not_shoot():
    fight = play(
        "running_shot", "back_away", "disarm", dice=by(1), ann=at(20, weapon=BOW), bob=at(20.9)
    )
    assert (fight.ann.x, fight.asked) == (9_200, ("Bob", "turn"))


def reading(attack, ann, bob):
    """Who sees the other's choice: the attacker, the defender or nobody."""
    fight = play(ann=ann, bob=bob)
    if fight.asked == ("Bob", "defence"):
        assert fight.then("evade").shown == {"evade"}
        return "attacker"
    return "defender" if fight.then(attack).shown == {attack} else "nobody"


@pytest.mark.parametrize(
    ("x", "weapon", "skills", "reader"),
    [
        (27.999, BOW, {"ballistics": 1}, "attacker"),
        (27.999, BOW, {"ballistics": 2}, "defender"),
        (28, BOW, {"ballistics": 1}, "nobody"),
        (28, BOW, {"ballistics": 2}, "nobody"),
        (14.499, JAVELIN, {"ballistics": 2}, "defender"),
        (14.5, JAVELIN, {"ballistics": 2}, "nobody"),
        (10.9, SWORD, {"melee": 1}, "attacker"),
        (10.9, SWORD, {"melee": 2}, "defender"),
        (10.901, SWORD, {"melee": 9, "ballistics": 9}, "nobody"),
    ],
)
def test_archers_read_each_other_inside_half_range_and_melee_reads_in_reach(
    x, weapon, skills, reader
):
    ann = ARCHER | {"skills": {"ballistics": 2}}
    assert reading("pierce", ann, at(x, weapon=weapon, skills=skills)) == reader


@pytest.mark.parametrize(
    ("root", "x", "foes_root", "skills", "reader"),
    [
        ("arcana", 20, "arcana", {"arcana": 1}, "attacker"),
        ("arcana", 20, "arcana", {"arcana": 2}, "defender"),
        ("ritual", 20, "ritual", {"ritual": 2}, "defender"),
        ("arcana", 20, "ritual", {"ritual": 9}, "nobody"),
        ("arcana", 10.9, "ritual", {"melee": 1}, "attacker"),
        ("arcana", 10.9, "ritual", {"melee": 2}, "defender"),
        ("psyche", 20, "psyche", {"psyche": 9}, "nobody"),
        ("psyche", 20, "psyche", {"psyche": 0}, "nobody"),
        ("psyche", 10.9, "psyche", {"melee": 9}, "nobody"),
    ],
)
def test_like_roots_read_each_other_but_psyche_is_never_read(root, x, foes_root, skills, reader):
    ann = at(10, power=BOLT | {"root": root}, skills={root: 2})
    bob = at(x, power=BOLT | {"root": foes_root}, skills=skills)
    assert reading("power", ann, bob) == reader


@pytest.mark.parametrize(
    ("bob", "attacks"),
    [
        (at(25), ["pierce", "barrage", "cripple", "power"]),
        (at(10.9, unaware=True), ["pierce", "barrage", "bash", "grapple_leg", "power"]),
    ],
)
def test_an_unseen_choice_leaves_no_trace_in_observation_mask_or_narration(bob, attacks):
    def known_after(attack):
        fight = play(attack, ann=ARCHER | {"power": BOLT | {"root": "psyche"}}, bob=bob).fight
        assert fight.decision.fighter == "Bob"
        return fight.observe().tobytes(), fight.action_mask().tobytes(), fight.narrate()

    assert len({known_after(attack) for attack in attacks}) == 1


@pytest.mark.parametrize(("x", "legal"), [(30, True), (30.001, False)])
def test_a_power_has_its_own_range(x, legal):
    assert ("power" in play(ann=at(10, power=BOLT), bob=at(x)).legal) == legal


def test_a_power_rolls_focus_and_its_root_and_meets_armour_as_a_bludgeon():
    ann = at(10, power=BOLT, skills={"arcana": 4}, abilities={"focus": 103, "power": 97})
    fight = play("power", "evade", dice=[2, 1], ann=ann, bob=at(20, armour=MAIL), cover=[[20, 50]])
    assert (fight.scores, fight.amounts("damage")) == ([109, 105], [12 + 48 - 14])
    assert (fight.ann.pap, fight.ann.map, fight.asked) == (40, 35, ("Ann", "turn"))


def test_a_powers_element_finds_a_vulnerability():
    bob = at(20, natural_armour=30, vulnerabilities={"fire": 7})
    assert (
        play("power", "evade", dice=by(5), ann=at(10, power=BOLT), bob=bob).bob.life_points == 161
    )


@pytest.mark.parametrize(("margin", "life"), [(3, 168), (-1, 230)])
def test_touch_delivers_a_power_of_no_range_by_coordination(margin, life):
    ann = at(10, power=BOLT | {"range": 0}, abilities={"focus": 110, "identity": 90})
    assert not {"touch", "power"} & play(ann=ann, bob=at(10.901)).legal
    fight = play("touch", "evade", dice=by(margin), ann=ann, bob=at(10.9))
    assert (fight.bob.life_points, fight.ann.pap, fight.ann.map) == (life, 39, 35)


def test_touch_is_not_offered_without_such_a_power():
    assert "touch" not in play(ann=at(10, power=BOLT), bob=at(10.9, power={"range": 0})).legal


def test_ego_takes_no_time_and_adds_to_one_mental_roll_once_a_round():
    fight = play("ego", ann=at(10, ego=3, power=BOLT), bob=at(20))
    assert (fight.ann.map, "ego" in fight.legal) == (38, False)
    fight = fight.then("power", "evade", "power", "evade", dice=[1, 9, 1, 9])
    assert fight.scores == [104, 109, 101, 109]
    assert "ego" in fight.then("pass").legal


def test_ego_waits_through_a_physical_roll():
    choices = "ego", "chop", "avoid", "disarm"
    fight = play(*choices, dice=[1, 9, 1, 9], ann=at(10, ego=3), bob=at(10.9))
    assert fight.scores == [101, 109, 104, 109]


@pytest.mark.parametrize(("x", "told"), [(10.9, False), (14, True)])
def test_the_narration_marks_a_shot(x, told):
    fight = play("pierce", "evade", dice=[6, 1], ann=at(10, weapon=JAVELIN), bob=at(x))
    assert ("Ann shoots from 4.0 m." in fight.fight.narrate()) == told
    assert fight.fight.narrate().count("shoots") == told
