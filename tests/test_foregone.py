import json

import pytest

from redash_env import load_scenario
from redash_experiments.foregone import explain, judge, matchups

OGRE = "fighters:\n  Ogre: {species: ogre}\n  Kobold: {species: kobold, weapon: dagger}\n"


def duel(ann, bob=None, **sections):
    """Ann may only bludgeon, for 51 with her fists, and Bob may only brace."""
    fighters = {"Ann": {"allowed": ["bludgeon"], **ann}, "Bob": {"allowed": [], **(bob or {})}}
    return load_scenario({"fighters": fighters, **sections})


def flaw(scenario):
    return matchups(scenario, 0, [("Ann", "Bob")])[0].flaw


def coordination(value):
    return {"abilities": {"coordination": value}}


@pytest.mark.parametrize(
    ("ann", "bob", "expected"),
    [
        (coordination(81), {}, ""),
        (coordination(80), {}, "Ann hits Bob on no roll"),
        (coordination(118), {}, ""),
        (coordination(119), {}, "Ann never misses Bob"),
        (coordination(117) | {"allowed": ["pummel"]}, {}, "Ann never misses Bob"),
        (coordination(82), {"allowed": ["block"], "shield": "buckler"}, "Ann hits Bob on no roll"),
        ({}, {"natural_armour": 50}, ""),
        ({}, {"natural_armour": 51}, "Ann hurts Bob only on a critical"),
        ({}, {"natural_armour": 101}, "Ann hurts Bob only on a critical"),
        ({}, {"natural_armour": 102}, "Ann cannot hurt Bob even on a critical"),
        ({"allowed": ["trip"]}, {}, "Ann has no attack that damages Bob"),
        ({"joins": 3}, {"unaware": True, "natural_armour": 51}, "Ann hurts Bob only on a critical"),
    ],
)
def test_a_cause_is_named_from_its_boundary_on(ann, bob, expected):
    assert flaw(duel(ann, bob)) == expected


def test_causes_follow_house_rules():
    scenario = duel({}, {"natural_armour": 51}, rules={"critical_damage": 100})

    assert flaw(scenario) == "Ann cannot hurt Bob even on a critical"


@pytest.mark.parametrize(
    "ann",
    [
        {"spare": "maul", "allowed": ["bludgeon", "draw"]},
        {"power": "chill_touch", "allowed": ["touch"]},
        {"weapon": {"like": "club", "element": "silver"}},
        {"weight": 700, "allowed": ["smash"]},
    ],
    ids=["spare", "power", "vulnerability", "charge"],
)
def test_any_means_of_getting_through_armour_counts(ann):
    assert flaw(duel(ann, {"natural_armour": 58, "vulnerabilities": {"silver": 1}}, field={})) == ""


def test_a_swarm_counts_although_its_blows_do_nothing():
    wasp = {"species": "wasp", "allowed": ["pierce"]}
    plated = {"armour": {"reduction": {"piercing": 99}}}

    assert flaw(duel(wasp, plated)) == "Ann cannot hurt Bob even on a critical"
    assert flaw(duel(wasp | {"allowed": ["pierce", "swarm"]}, plated)) == ""


def test_no_shipped_scenario_is_foregone_or_has_a_cause(scenario):
    verdict = judge(load_scenario(scenario))

    assert (verdict.foregone, verdict.causes) == (False, [])


def test_a_certain_draw_is_foregone():
    verdict = judge(
        duel(
            {"natural_armour": 200},
            {"natural_armour": 200, "allowed": ["trip"]},
            allowed=[],
            rules={"max_rounds": 2},
        )
    )

    assert (verdict.foregone, verdict.draws) == (True, verdict.fights)


def test_a_fight_foregone_by_numbers_alone_gives_them():
    text = explain(judge(load_scenario({"fighters": {"Mob": {"count": 9}, "Bob": {}}})))

    assert text.startswith("This fight is foregone.")
    assert "Mob is 9 against 1\n  Mob rolls at +2 against Bob, and needs 5 hits" in text


def test_a_drawn_cause_comes_with_its_share_of_line_ups():
    verdict = judge(duel(coordination({"one_of": [100, 50]}), {"allowed": ["any"]}))
    [cause] = verdict.causes

    assert 0 < cause.share < 1
    assert f"Ann hits Bob on no roll, in {cause.share:.0%} of 24 sampled" in explain(verdict)


def test_check_names_the_cause_in_text_and_json(redash, write):
    path = write(OGRE)
    result = json.loads(redash("check", path, "--json").out)

    assert result["foregone"]
    assert {"text": "Ogre hits Kobold on no roll", "share": 1} in result["causes"]
    assert "  Ogre hits Kobold on no roll\n" in redash("check", path).out


def test_check_gives_copies_one_column_and_draws_as_ranges(redash, write):
    text = "fighters:\n  Orc: {count: 31, life_points: {between: [9, 12]}}\n  Bob: {}\n"
    rows = [line.split() for line in redash("check", write(text)).out.splitlines()]

    assert ["Orc", "(31)", "Orc", "x31"] in rows
    assert ["Life", "points", "9..12"] in rows
