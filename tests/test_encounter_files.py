import pickle

import pytest

from redash_env import Fight, RedashError, load_scenario
from redash_env.line_ups import span

RAID = """\
field: {width: 30, depth: 20, cover: [[5, 5]]}
fighters:
  Ann:
    team: Town
    at: [10, 10]
    species: dwarf
    weapon: spear
    spare: dagger
    mount: pony
    power: smite
  Orc:
    team: Horde
    count: 3
    joins: 1
    level: {between: [1, 3]}
    armour: {one_of: [none, leather, mail]}
"""


@pytest.fixture
def load(write):
    """Load RAID with one piece of its text replaced."""

    def edited(old="", new="", overrides=None):
        assert old in RAID
        return load_scenario(write(RAID.replace(old, new, 1)), overrides)

    return edited


def versions(scenario, name):
    return [each[scenario.fighter_names.index(name)] for each in scenario.tables.entries]


def bob_like(ann, bob):
    """Each version of a Bob who is like Ann, but for some changes."""
    return versions(load_scenario({"fighters": {"Ann": ann, "Bob": {"like": "Ann", **bob}}}), "Bob")


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("width", "widht", 1, "did you mean 'width'"),
        ("30", "1", 1, "the nearest valid value is 2"),
        ("30", "{between: [20, 30]}", 1, "expected a number"),
        ("[[5, 5]]", "[[5, 21]]", 1, "outside the field"),
        ("[[5, 5]]", "[5, 5]", 1, "expected metres east and north"),
        ("[[5, 5]]", "[null]", 1, "expected metres east and north"),
        ("[[5, 5]]", "[" + "[5, 5], " * 50 + "]", 1, "at most"),
        ("{width: 30, depth: 20, cover: [[5, 5]]}", "30", 1, "expected entries"),
        ("field", "#", 5, "needs a field"),
        ("[10, 10]", "[30.1, 10]", 5, "outside the field"),
        ("[10, 10]", "[-1, 10]", 5, "the nearest valid value is 0"),
        ("[10, 10]", "[10, 10, 1]", 5, "at most 0 m above"),
        ("[10, 10]", "[10, .nan]", 5, "nan is outside"),
        ("[10, 10]", "10, 10", 5, "expected metres east and north"),
        ("dwarf", "dwarff", 6, "did you mean 'dwarf'"),
        ("dwarf", "{size: 1}", 6, "unknown species"),
        ("dagger", "dager", 8, "did you mean 'dagger'"),
        ("dagger", "{like: sling, range: 0}", 8, "a launcher needs a range"),
        ("pony", "poney", 9, "did you mean 'pony'"),
        ("smite", "{like: smite, root: melee}", 10, "ritual, arcana or psyche"),
        ("Horde", "Town", 2, "2 different teams"),
        ("Horde", "TOWN", 2, "2 different teams"),
        ("Horde", "{one_of: [Horde, Town]}", 12, "cannot be drawn"),
        ("count: 3", "count: 0", 13, "the nearest valid value is 1"),
        (
            "count: 3",
            "count: 30\n  Elf:\n    team: Town\n    count: 2",
            2,
            "2 to 32 fighters, not 33",
        ),
        ("count: 3", "count: {between: [2, 3]}", 13, "cannot be drawn"),
        ("Ann", "Orc 2", 11, "two fighters called Orc 2"),
        ("Orc", "O" * 59, 2, "1 to 60 printable"),
        ("joins: 1", "joins: 0", 14, "the nearest valid value is 1"),
        ("[1, 3]", "[1]", 15, "the lowest and highest"),
        ("[1, 3]", "[1, 2.5]", 15, "expected a whole number"),
        ("[1, 3]", "[1, 101]", 15, "the nearest valid value is 100"),
        ("[1, 3]", "[1, 3], step: 2", 15, "stands alone"),
        ("[none, leather, mail]", "[]", 16, "a list of 1 to 128"),
        ("[none, leather, mail]", "mail", 16, "a list of 1 to 128"),
        ("[none, leather, mail]", "[" + "mail, " * 129 + "]", 16, "a list of 1 to 128"),
        ("leather", "lether", 16, "did you mean 'leather'"),
        ("one_of", "oneof", 16, "did you mean 'one_of'"),
        ("between", "betwen", 15, "did you mean 'between'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_the_line_and_the_remedy(load, old, new, line, advice):
    with pytest.raises(RedashError, match=rf"mine\.yaml, line {line}: .*{advice}"):
        load(old, new)


def test_copies_are_numbered_share_a_team_and_stand_in_a_row(load):
    fighters = Fight(load()).fighters

    assert load().tables.teams == ["Town", "Horde", "Horde", "Horde"]
    assert {name: (each.x, each.y) for name, each in fighters.items()} == {
        "Ann": (10_000, 10_000),
        **{f"Orc {n}": (22_500, 6_000 + 2_000 * n) for n in (1, 2, 3)},
    }


def test_thirty_two_fit_even_from_a_corner(load):
    fighters = Fight(load("count: 3", "count: 31\n    at: [30, 20]")).fighters.values()
    places = {(each.x, each.y) for each in fighters}

    assert len(places) == 32
    assert all(0 <= y <= 20_000 for _, y in places)


def test_a_team_may_be_a_number():
    scenario = load_scenario({"fighters": {"Ann": {"team": 1}, "Bob": {"team": 2}}})

    assert scenario.team_names == ["1", "2"]


def test_a_team_that_joins_late_has_not_lost(load):
    fight = Fight(load("joins: 1", "joins: 3"), seed=0)

    assert (fight.decision.fighter, fight.round) == ("Ann", 1)


def test_a_species_gives_only_what_a_fighter_leaves_out():
    [wolf] = bob_like({"species": "Wolf"}, {"abilities": {"agility": 99}, "weapon": {"speed": 5}})

    assert (wolf.size, wolf.abilities[1:3]) == (-1, [90, 99])
    assert (wolf.weapon.name, wolf.weapon.speed) == ("bite", 5)
    assert bob_like({"species": "wolf"}, {"weapon": "none"})[0].weapon is None
    assert bob_like({"species": "wolf"}, {"species": "human"})[0].size == 0


def test_an_override_changes_the_species(load):
    assert versions(load(overrides={"Ann.species": "ogre"}), "Ann")[0].weight == 712


def test_a_loaded_scenario_takes_a_new_species_as_its_file_would(write):
    path = write("fighters: {Ann: {species: wolf, weight: 83}, Bob: {weapon: spear}}")
    changes = {"Ann.species": "ogre", "Bob.species": "wasp"}
    loaded = pickle.loads(pickle.dumps(load_scenario(path)))

    changed = load_scenario(loaded, changes)

    ann = changed.data["fighters"]["Ann"]
    assert (ann["size"], ann["weapon"], ann["weight"]) == (1, None, 83)
    assert changed.data == load_scenario(path, changes).data


def test_a_species_may_be_drawn():
    assert {bob.size for bob in bob_like({}, {"species": {"one_of": ["ogre", "gnome"]}})} == {1, -1}


def test_every_choice_and_both_ends_of_a_range_are_drawn(load):
    orcs = versions(load("[1, 3]", "[3, 1]}\n    weight: {between: [1, 5000]"), "Orc 1")

    assert {orc.level for orc in orcs} == {1, 2, 3}
    assert {1, 5000} < {orc.weight for orc in orcs}
    assert {orc.armour and orc.armour.name for orc in orcs} == {None, "leather", "mail"}


def test_copies_draw_separately(load):
    assert {tuple(levels) for levels in load().sheets["level"][:, 1:3]} == {
        (one, other) for one in (1, 2, 3) for other in (1, 2, 3)
    }


@pytest.mark.parametrize(
    ("ann", "bob", "expected"),
    [
        (
            {"one_of": ["mail", "leather", "none"]},
            {"health": 7},
            {("mail", 7), ("leather", 7), None},
        ),
        ("mail", {"one_of": [{"health": 7}, "leather"]}, {("mail", 7), ("leather", 80)}),
        ({"one_of": ["mail", "scale"]}, "leather", {("leather", 80)}),
        ("plate", {"like": {"one_of": ["mail", "none"]}, "health": 7}, {("mail", 7), None}),
        ("mail", {"health": {"between": [7, 8]}}, {("mail", 7), ("mail", 8)}),
    ],
)
def test_changes_to_drawn_gear_reach_each_choice(ann, bob, expected):
    armours = [each.armour for each in bob_like({"armour": ann}, {"armour": bob})]

    assert {armour and (armour.name, armour.health) for armour in armours} == expected


def test_an_override_may_replace_a_draw_or_make_one(load):
    scenario = load(overrides={"Orc.armour": "plate", "Ann.weapon": {"one_of": ["club", "maul"]}})

    assert {orc.armour.name for orc in versions(scenario, "Orc 1")} == {"plate"}
    assert {ann.weapon.name for ann in versions(scenario, "Ann")} == {"club", "maul"}


@pytest.mark.parametrize("override", [{"Orc.armour.pap": 9}, {"Orc.armour": {"pap": 9}}])
def test_an_override_of_part_of_a_draw_is_refused(load, override):
    with pytest.raises(RedashError, match="armour is drawn anew for each fight; override all"):
        load(overrides=override)


def test_an_overrides_nameless_choices_adjust_the_item(load):
    scenario = load(overrides={"Ann.mount": {"one_of": [{"move": 3}, "warhorse"]}})

    assert {(ann.mount.weight, ann.mount.move) for ann in versions(scenario, "Ann")} == {
        (250, 3),
        (600, 10),
    }


def test_a_pickled_scenario_draws_the_same_line_ups(load):
    scenario = load()

    assert pickle.loads(pickle.dumps(scenario)).sheets.tobytes() == scenario.sheets.tobytes()


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["+2", "-1", "+10"], "-1..+10"),
        (["8/-/7", "9/-/-"], "8..9/-/0..7"),
        (["64 / 40", "63 / 40"], "63..64 / 40"),
        (["-", "1.5 m"], "0..1.5 m"),
        (["always", "never"], "varies"),
    ],
)
def test_a_drawn_stat_is_summed_up_as_a_range(texts, expected):
    assert span(texts) == expected
