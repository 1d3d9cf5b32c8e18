"""Whatever a game master may write, the fight is sound.

REDASH_FIGHTS=1000000 plays that many fights; add `-s` to see the count.
"""

import json
import os
import random
from itertools import islice

import pytest
from playing import positions, python
from random_scenarios import play_at_least, random_scenario

from redash_env import Fight, load_scenario
from redash_experiments.arena import play_match


def test_random_fights_end_in_bounds_with_choices_to_make_and_survive_being_written():
    if fights := os.environ.get("REDASH_FIGHTS"):
        print(play_at_least(int(fights), first_seed=0, effort=50_000, writing=0.02))
    else:
        play_at_least(8000, first_seed=0, effort=5000, writing=0.1)


@pytest.mark.slow
def test_random_fights_index_nothing_out_of_bounds():
    code = "import random_scenarios as r; print(r.play_at_least(8000, 10**6, 5000, writing=0))"

    assert "sound fights" in python(code, NUMBA_BOUNDSCHECK="1").stdout


@pytest.mark.parametrize("seed", range(12))
def test_a_state_and_a_clone_reproduce_the_rest_of_the_fight(seed):
    fight = Fight(random_scenario(seed), seed=0)
    for _ in islice(positions(fight, random.Random(0)), seed):
        pass
    told = len(fight.events)
    clone, restored = fight.clone(), Fight.from_state(json.loads(json.dumps(fight.to_state())))
    for each in fight, clone, restored:
        for _ in islice(positions(each, random.Random(1)), 60):
            pass

    assert fight.to_state() == clone.to_state() == restored.to_state()
    assert fight.events[told:] == clone.events[told:] == restored.events
    assert fight.narrate() == clone.narrate()


def test_the_largest_blow_is_worked_out_exactly():
    most = {"damage": 1000, "strong_at": 0, "strong_damage": 1000}
    giant = {"abilities": {"coordination": 10_000, "strength": 10_000}, "damage_bonus": 10_000}
    giant |= {"weapon": {"damage": {"piercing": 10_000}}, "skills": {"weapon": 10_000}}
    overrides = {"Pete": giant, "actions.pierce": most, "rules.critical_damage": 1000}
    fight = Fight(overrides=overrides | {"Pete.initiative": 20, "Steve.initiative": 1})
    fight.step("pierce")
    fight.step("brace")

    assert fight.fighters["Steve"].life_points == 230 - (35_000 * 10 * 20 - 24)


def test_a_chain_of_free_bonus_attacks_ends_in_collapse():
    endless = {"pap": 0, "effect": "feint", "damage": 0, "bonus": 1000}
    bare = {"weapon": "none", "shield": "none", "armour": "none"}
    overrides = {"actions.bludgeon": endless, "Pete": bare, "Steve": bare}
    scenario = load_scenario("twins", overrides | {"allowed": ["bludgeon", "brace"]})

    assert play_match(scenario, lambda view: "bludgeon", "idle", fights=2).losses == 2
