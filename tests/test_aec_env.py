import copy
import pickle

import gymnasium as gym
import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test
from playing import ENCOUNTER, PETE_FIRST, SUDDEN_DEATH, any_legal, as_lists, python, short

from redash_env import Fight, IllegalActionError, RedashError, aec_env

# Al moves first, then Bo, then Cy.
TRIO = {
    "fighters": {
        "Al": {"team": "Pair", "initiative": 20},
        "Bo": {"team": "Pair", "initiative": 15, "life_points": 77},
        "Cy": {"initiative": 10},
    }
}


def step(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def turns(env, limit=60):
    """Each agent, and what `last()` gives it, in seeded random play."""
    generator, returned = np.random.default_rng(0), []
    for agent in env.agent_iter(limit):
        returned.append((agent, *env.last()))
        _, seen, _, terminated, truncated, _ = returned[-1]
        env.step(None if terminated or truncated else any_legal(seen["action_mask"], generator))
    return returned


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"rewards": {"damage": 1}, "max_cycles": 4}], ids=str)
def test_pettingzoos_checks_pass(scenario, settings):
    api_test(aec_env(short(scenario), **settings), num_cycles=100)
    seed_test(lambda: aec_env(short(scenario), **settings), num_cycles=20)


def test_a_seed_fixes_this_fight_and_later_ones_even_in_a_used_env(scenario):
    def two_fights(env, seed):
        env.reset(seed=seed)
        first = turns(env)
        env.reset()
        return as_lists([first, turns(env)])

    fresh, used = (aec_env(short(scenario), rewards={"damage": 1}) for _ in range(2))
    other = two_fights(used, 1)

    assert two_fights(used, 0) == two_fights(fresh, 0) != other


def test_it_plays_the_fight_that_fight_does(scenario):
    env, fight = aec_env(short(scenario)), Fight(short(scenario), seed=3)
    env.reset(seed=3)
    while fight.decision:
        seen, reward, terminated, _, info = env.last()
        assert (info["fighter"], reward, terminated) == (fight.decision.fighter, 0, False)
        assert as_lists(seen) == as_lists(
            {"observation": fight.observe(), "action_mask": fight.action_mask()}
        )
        choice = fight.choose("random")
        fight.step(choice)
        step(env, choice)
    paid = {env.team_names[info["team"]]: reward for _, _, reward, *_, info in turns(env)}

    assert paid == {team: {team: 1, None: 0}.get(fight.winner, -1) for team in env.team_names}


def test_a_fighter_who_is_out_early_still_gets_the_result_once():
    env = aec_env(TRIO)
    env.reset(seed=0)
    step(env, "foe1", "submit", "pass", "submit")
    ending = {env.fighter_of[agent]: tuple(rest[:3]) for agent, _, *rest in turns(env)}

    assert ending == {"Al": (1, True, False), "Bo": (1, True, False), "Cy": (-1, True, False)}
    with pytest.raises(gym.error.ResetNeeded):
        env.step(None)


def test_an_agent_who_is_not_deciding_sees_itself_with_no_choices_and_disturbs_nothing():
    env = aec_env(TRIO)
    env.reset(seed=0)
    before, seen = as_lists(env.last()), env.observe("fighter_1")
    values = env.episodes.scenario.layout.integers(seen["observation"])

    assert values[env.feature_names.index("self.life_points")] == 77
    assert not seen["action_mask"].any()
    assert as_lists(env.last()) == before


def test_an_onlooker_cannot_see_a_pending_choice():
    def onlookers_view(attack):
        env = aec_env(TRIO)
        env.reset(seed=0)
        step(env, "foe1", attack)
        return as_lists(env.observe("fighter_1"))

    assert onlookers_view("bludgeon") == onlookers_view("stun")


def test_a_cap_truncates_every_agent_and_a_draw_by_rule_terminates():
    capped = aec_env("twins", max_cycles=1)
    drawn = aec_env("twins", overrides={"rules.max_rounds": 1})
    for env in capped, drawn:
        env.reset(seed=0)
        step(env, "pass", "pass")

    assert [turn[2:5] for turn in turns(capped)] == [(0, False, True)] * 2
    assert [turn[2:5] for turn in turns(drawn)] == [(0, True, False)] * 2


def test_a_masked_action_is_flagged_or_on_request_raises():
    lenient, strict = (
        aec_env("twins", overrides=SUDDEN_DEATH | PETE_FIRST, on_illegal=way)
        for way in ("default", "raise")
    )
    lenient.reset(seed=0)
    strict.reset(seed=0)
    step(lenient, "block")

    assert [info["illegal_action"] for info in lenient.infos.values()] == [True, False]
    with pytest.raises(IllegalActionError, match="Pete cannot choose block"):
        step(strict, "block")
    step(strict, "pierce", "brace")
    assert strict.rewards == {"fighter_0": 1, "fighter_1": -1}


@pytest.mark.parametrize("action", [-1, 999, None, "hack"])
def test_what_is_no_action_always_raises(action):
    env = aec_env()
    env.reset(seed=0)

    with pytest.raises(IllegalActionError, match="an action is 0 to"):
        env.step(action)


def test_returned_data_is_unchanged_by_later_calls():
    env = aec_env()
    env.reset(seed=0)
    returned = env.last(), [env.observe(agent) for agent in env.agents]
    before = as_lists(returned)
    step(env, "brace")  # masked, so it changes the info too
    turns(env)

    assert as_lists(returned) == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_fight_carries_on_alike(duplicate):
    env = aec_env(short("ambush"), rewards={"damage": 1})
    env.reset(seed=0)
    turns(env, 20)
    twin = duplicate(env)

    assert as_lists(turns(twin)) == as_lists(turns(env))


def test_both_registries_have_the_encounter():
    aec_env()
    envs = pettingzoo.make("aec", ENCOUNTER), gym.make(ENCOUNTER), gym.make_vec(ENCOUNTER, 2)

    assert {env.unwrapped.episodes.scenario.name for env in envs} == {"ambush"}


def test_pettingzoo_is_imported_only_by_those_who_use_it():
    unused = "import sys, redash_env; print('pettingzoo' in sys.modules)"
    used = f"import pettingzoo, redash_env; print({ENCOUNTER!r} in pettingzoo.aec_registry)"

    assert (python(unused).stdout, python(used).stdout) == ("False\n", "True\n")


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: aec_env(max_cycles=0), "None or at least 1"),
        (lambda: aec_env(render_mode="human"), '"ansi" or "rgb_array"'),
        (lambda: aec_env(render_mode="rgb_array").render(), "call reset"),
        (lambda: aec_env().reset(seed=-1), "a seed is a whole number"),
        (lambda: aec_env().observe("fighter_0"), "call reset"),
        (lambda: aec_env().step(0), "call reset"),
    ],
)
def test_misuse_says_what_to_change(misuse, advice):
    with pytest.raises((RedashError, gym.error.ResetNeeded), match=advice):
        misuse()
