import pickle

import pytest

from redash_env import Fight, RedashError, load_scenario
from redash_experiments.cli.options import overrides

DUEL = """\
fighters:
  Ann:
    skills: {melee: 2}
    weapon: great_axe
    armour: mail
  Bob:
    like: Ann
rules:
  max_rounds: 30
actions:
  whirl: {like: hack, pap: 4}
"""


@pytest.fixture
def load(write):
    """Load DUEL with one piece of its text replaced."""

    def edited(old="", new="", overrides=None):
        assert old in DUEL
        return load_scenario(write(DUEL.replace(old, new, 1)), overrides)

    return edited


def legal_for(name, scenario):
    state = {"scenario": scenario.data, "state": {"mover": name}}
    return Fight.from_state(state).legal_actions()


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("rules", "rule", 8, "did you mean 'rules'"),
        ("skills", "skils", 3, "did you mean 'skills'"),
        ("melee", "mele", 3, "did you mean 'melee'"),
        ("great_axe", "grate_axe", 4, "did you mean 'great_axe'"),
        ("mail", "xyz", 5, "the choices are: padded, leather"),
        ("like: Ann", "like: Anne", 7, "did you mean 'Ann'"),
        ("like: Ann", "like: Bob", 7, "goes round in a circle"),
        ("max_rounds", "max_round", 9, "did you mean 'max_rounds'"),
        ("30", "0", 9, "the nearest valid value is 1"),
        ("30", "10001", 9, "the nearest valid value is 10000"),
        ("30", "2.5", 9, "expected a whole number, not 2.5"),
        ("30", "true", 9, "expected a whole number"),
        ("30", "1:30", 9, "expected a whole number, not '1:30'"),
        ("30", "", 9, "expected a whole number"),
        ("max_rounds: 30", "allow_submit: maybe", 9, "expected true or false"),
        ("max_rounds: 30", "knock_down: opposed", 9, "did you mean 'opposed_strength'"),
        ("max_rounds: 30", "fatigue_reset: [1, 2]", 9, "a list of 3 numbers"),
        ("max_rounds: 30", "max_rounds: 30\n  max_rounds: 31", 10, "duplicate key"),
        ("armour: mail", "armour: mail\n    Armor: leather", 6, "given twice"),
        ("Bob", "Ann", 6, "duplicate key"),
        ("Bob", "ANN", 6, "differ only in case"),
        ("Bob", "B" * 61, 6, "1 to 60 printable characters"),
        ("like: hack", "like: hak", 11, "did you mean 'hack'"),
        ("like: hack, ", "", 11, "a new action needs `like:`"),
        ("pap: 4", "pap: -4", 11, "the nearest valid value is 0"),
        ("pap: 4", "share: 4", 11, "unknown key 'share'"),
        ("pap: 4", "weapon: 4", 11, "unknown key 'weapon'"),
        ("whirl", "attacks", 11, "cannot be the name of an action"),
        ("whirl", '""', 11, "cannot be the name of an action"),
        ("whirl", "brace", 11, "must keep its kind"),
        ("great_axe", "{pap: 1}", 4, "a weapon needs some damage"),
        ("great_axe", "{like: maul, bonuses: {blok: 1}}", 4, "did you mean 'block'"),
        ("armour: mail", "allowed: [hack, deflekt]", 5, "did you mean 'deflect'"),
        ("rules:", "ruleset: red-ach\nrules:", 8, "did you mean 'red-ash'"),
        ("rules:", "format: 2\nrules:", 8, "reads format 1, not 2"),
        ("rules:", "overrides: {An.level: 2}\nrules:", 8, "did you mean 'Ann'"),
        ("rules:", "overrides:\n  Ann.level: 0.5\nrules:", 9, "expected a whole number"),
        ("  Bob:", "  Cy: {}\n  Bob:", 1, "2 different teams, not these: Ann, Cy, Bob"),
        ("like: Ann", "team: Ann", 1, "2 different teams"),
        ("    like", "\tlike", 7, "cannot start any token"),
    ],
)
def test_a_mistake_names_the_file_the_line_and_the_remedy(load, old, new, line, advice):
    with pytest.raises(RedashError, match=rf"mine\.yaml, line {line}: .*{advice}"):
        load(old, new)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "expected lines of the form"),
        ("- a list", "expected lines of the form"),
        ("about: café".encode("cp1252"), "save the file as UTF-8"),
        ("about: [a, b]", "put it in quotes"),
        ("about: Rules: mine", "goes in quotes"),
        (DUEL.replace("Bob", "null"), "line 6: put the name 'null' in quotes"),
        (DUEL.replace("  ", "\xa0\xa0"), "line 2: indent with plain, not no-break spaces"),
        (DUEL.replace("30", "0x_"), "cannot be read as YAML"),
        ("%YAML 1.9\n---\n" + DUEL, "cannot be read as YAML"),
        (f"{DUEL}---\n{DUEL}", "line 12: expected a single document"),
        ("about: !!python/object/apply:os.getcwd []", "cannot start with !"),
        ("about: &a [*a]", "inside its own anchor"),
        ("? [a]\n: 1", "a key cannot be a list"),
        (f"about: &a {'x' * 10_000}\nname: [{'*a, ' * 100}]", "more than 1,000,000 characters"),
        (
            "a0: &a0 {x: 1}\n"
            + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)),
            "more than 50,000 values",
        ),
        ("fighters:\n" + "".join(f"  f{n}: {{like: f{n + 1}}}\n" for n in range(33)), "not 33"),
        (DUEL + "".join(f"  a{n}: {{like: a{n + 1}}}\n" for n in range(200)), "far more than"),
        (DUEL + "overrides: {Ann.level: 2, fighters.ann.level: 3}", "ann.level is given twice"),
        ("#" * 250_001, "larger than the limit"),
        ("about: " + "[" * 20 + "]" * 20, "nests deeper than 12"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "more than 50,000 values",
        ),
        (DUEL + "".join(f"  a{n}: {{like: hack}}\n" for n in range(40)), "the limit is 63"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_that_cannot_be_used_is_named(write, content, complaint):
    with pytest.raises(RedashError, match=rf"mine\.yaml.*{complaint}"):
        load_scenario(write(content))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(RedashError, match=r"cannot find the scenario .*gone\.yaml"):
        load_scenario(tmp_path / "gone.yaml")
    with pytest.raises(RedashError, match="cannot read"):
        load_scenario(tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        DUEL.encode("utf-8-sig"),
        DUEL.encode("utf-16"),
        DUEL.replace("\n", "\r\n"),
        DUEL.replace("skills", "Skills").replace("mail", "MAIL").replace("like: Ann", "Like: ann"),
        DUEL.replace("armour", "armor"),
        DUEL.replace("great_axe", "Great Axe").replace("max_rounds", "Max-Rounds"),
        DUEL.replace("30", '"30"').replace("4}", "4.0}"),
        DUEL.replace("30", "030"),
        DUEL.replace("Ann:", "Ann: &ann").replace("like: Ann", "<<: *ann"),
        f"---\n{DUEL}allowed:\noverrides:\n",
    ],
    ids=["bom", "utf-16", "crlf", "case", "armor", "spaces", "quotes", "zero", "anchor", "empty"],
)
def test_other_ways_to_write_it_mean_the_same(write, load, content):
    assert load_scenario(write(content)).data == load().data


@pytest.mark.parametrize("name", ["No", "Sir Armor-Plate", "Zoë", "Dr. Who", "7", "rules"])
def test_a_fighters_name_is_kept_as_written(load, name):
    scenario = load("Bob", name, {f"fighters.{name}.level": 3})

    assert scenario.fighter_names == scenario.team_names == ["Ann", name]
    assert scenario.data["fighters"][name]["level"] == 3
    assert Fight.from_state(Fight(scenario).to_state()).scenario.data == scenario.data


@pytest.mark.parametrize("name", ["007", "Null", "True", "1.10", "1e3", "2024-13-45", "="])
def test_a_name_that_looks_like_a_number_a_flag_or_a_date_stays_text(write, name):
    text = DUEL.replace("Ann", name).replace("Bob:", f"Bob:\n    team: {name}0")
    scenario = load_scenario(write(f"name: {name}\n{text}"))
    typed = load_scenario("twins", overrides([f"Pete.team={name}"]))

    assert (scenario.name, scenario.team_names) == (name, [name, f"{name}0"])
    assert typed.team_names == [name, "Steve"]


def test_an_accent_matches_however_it_is_stored(load):
    scenario = load("Bob", "Zoe\u0308", {"Zo\xeb.level": 3})

    assert scenario.data["fighters"]["Zoe\u0308"]["level"] == 3


def test_an_override_goes_to_the_fighter_with_the_longest_name_that_fits():
    fighters = load_scenario({"fighters": {"Dr": {}, "Dr. Who": {}}}, {"Dr. Who.level": 3}).data

    assert [each["level"] for each in fighters["fighters"].values()] == [1, 3]


@pytest.mark.parametrize("key", ["actions.hack", "Pete"])
def test_null_does_not_seem_to_remove_an_action_or_a_fighter(key):
    with pytest.raises(RedashError, match="an override cannot remove"):
        load_scenario("twins", {key: None})


def test_one_key_cannot_be_overridden_under_two_spellings():
    with pytest.raises(RedashError, match=r"override pete\.Level: Pete\.level is given twice"):
        load_scenario("twins", {"Pete.level": 2, "pete.Level": 3})


def test_like_copies_all_but_the_team_and_what_is_changed(load):
    ann, bob = (
        load("    like: Ann", "    like: Ann\n    skills: {bluff: 1}").data["fighters"].values()
    )

    assert bob == ann | {"skills": ann["skills"] | {"bluff": 1}}
    assert load("    armour: mail", "    team: Red").team_names == ["Red", "Bob"]


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("dagger", "55/54/-/51"),
        ("none", "-/-/-/51"),
        ("{like: dagger, damage: {piercing: 9}}", "59/54/-/51"),
        ("{name: club, damage: {bludgeoning: 3}}", "-/-/-/53"),
        ("{damage: {chopping: 1}}", "-/64/51/60"),
    ],
)
@pytest.mark.parametrize(
    "where",
    [
        "    weapon: {}\n",
        "overrides:\n  Bob.weapon: {}\n",
        "overrides:\n  Bob:\n    weapon: {}\n",
        "overrides:\n  fighters:\n    Bob:\n      weapon: {}\n",
    ],
)
def test_named_gear_replaces_and_nameless_changes_adjust(load, where, weapon, damage):
    stats = load("rules:", where.format(weapon) + "rules:").summary()

    assert [sheet["Damage P/S/C/B"] for sheet in stats.values()] == ["-/64/72/60", damage]


def test_a_new_action_is_its_model_with_changes_and_can_be_chosen(load):
    scenario = load()
    actions = scenario.data["actions"]

    assert actions["whirl"] == actions["hack"] | {"pap": 4}
    assert "whirl" in legal_for("Ann", scenario)


@pytest.mark.parametrize("model", ["pierce", "avoid"])
def test_an_old_action_made_like_another_stays_so(load, model):
    scenario = load("whirl: {like: hack, pap: 4}", f"hack: {{like: {model}}}", {"Ann.level": 2})

    assert scenario.data["actions"]["hack"] == scenario.data["actions"][model]
    assert pickle.loads(pickle.dumps(scenario)).data == scenario.data


def test_allowed_takes_actions_and_groups_and_a_fighters_own_list_comes_first(load):
    scenario = load("rules:", "    allowed: Knock Down\nallowed: [doubles, observe]\nrules:")

    assert legal_for("Ann", scenario) == ["slice", "hack", "pummel", "whirl", "observe", "pass"]
    assert legal_for("Bob", scenario) == ["knock_down", "pass"]


def test_an_override_changes_one_value_and_spares_what_was_like_it(load):
    expected = load().data
    expected["fighters"]["Ann"]["skills"]["melee"] = 3
    expected["actions"]["hack"]["bonus"] = 5

    assert load(overrides={"ann.Skills.melee": 3, "actions.hack.bonus": "5"}).data == expected


def test_pythons_overrides_follow_the_files(load):
    in_file = "overrides: {rules.max_rounds: 5, Bob.level: 5}\nrules:"
    data = load("rules:", in_file, {"rules.max_rounds": 6}).data

    assert (data["rules"]["max_rounds"], data["fighters"]["Bob"]["level"]) == (6, 5)


def test_overrides_leave_the_shipped_scenario_and_the_catalogue_alone():
    before = repr(load_scenario("Twins").data)
    load_scenario("twins", {"Pete.weapon.damage.piercing": 1, "actions.avoid.versus.piercing": 9})

    assert repr(load_scenario("Twins").data) == repr(load_scenario("twins").data) == before


@pytest.mark.parametrize(
    ("key", "value", "advice"),
    [
        ("Pet.level", 2, "did you mean 'Pete'"),
        ("rule.max_rounds", 2, "did you mean 'rules'"),
        ("Pete.skils.melee", 2, "did you mean 'skills'"),
        ("actions.hak.pap", 2, "did you mean 'hack'"),
        ("actions.hack.pap", -1, "the nearest valid value is 0"),
        ("Pete.weapon", "dager", "did you mean 'dagger'"),
        ("Pete.skills", 3, "expected entries"),
        ("fighters", 3, "expected entries"),
    ],
)
def test_a_bad_override_is_named(key, value, advice):
    with pytest.raises(RedashError, match=f"^override {key}: .*{advice}"):
        load_scenario("twins", {key: value})


def test_the_most_actions_allowed_can_all_be_chosen():
    extra = {f"actions.swing{n}": {"like": "pierce"} for n in range(63 - len(Fight().action_names))}
    fight = Fight(overrides=extra)
    fight.step("pass")
    fight.step("swing33")

    assert fight.features()["shown.swing33"] == 1
    assert fight.legal_actions() == ["avoid", "block", "deflect", "evade", "brace"]


def test_a_scenarios_data_loads_as_itself(scenario):
    loaded = load_scenario(scenario)

    assert load_scenario(loaded.data).data == loaded.data


def test_a_team_is_one_team_however_its_name_is_written():
    fighters = {"Ann": {"team": "Red Hand"}, "Bob": {"team": "red  hand"}, "Cy": {}}
    fighters["Di"] = {"team": "CY"}

    assert load_scenario({"fighters": fighters}).tables.teams == ["Red Hand"] * 2 + ["Cy"] * 2


def test_a_mistake_is_blamed_on_the_fighter_it_is_written_under_and_not_on_a_copy(write):
    text = "fighters:\n  Ann: {like: bob}\n  Bob:\n    level: 2\n    skills: {mele: 1}\n"

    with pytest.raises(RedashError, match=r"line 5: fighters\.Bob\.skills\.mele: unknown key"):
        load_scenario(write(text))


@pytest.mark.parametrize("name", ["x" * 5000, "~nobody-here/a.yaml"], ids=["long", "no home"])
def test_a_name_that_cannot_be_a_path_is_refused_briefly(name):
    with pytest.raises(RedashError, match=r"^cannot find the scenario .{,120}$"):
        load_scenario(name)


def test_a_species_of_none_is_no_species():
    plain, none = (load_scenario("twins", changes) for changes in ({}, {"Pete.species": "None"}))

    assert none.sheets.tobytes() == plain.sheets.tobytes()
