from collections import Counter

import gymnasium as gym
import numpy as np
import pytest

from redash_env import load_scenario
from redash_env.action_rows import standard_actions
from redash_env.engine.ruleset import Fate
from redash_env.rulesets.red_ash.actions import Destination
from redash_env.rulesets.red_ash.catalogue import gear
from redash_experiments.arena import play_match

ENCOUNTERS = "ambush", "cavalry", "monster", "coven"


@pytest.fixture(scope="module")
def uniform_play():
    """How often each action was chosen, and each fate met by a whole losing team."""
    chosen, endings, rng = Counter(), Counter(), np.random.default_rng(0)
    for name in ENCOUNTERS:
        setting = load_scenario(name)
        envs = gym.make_vec("redash/Encounter-v0", 1024, scenario=setting, opponent=None)
        _, info = envs.reset(seed=0)
        for _ in range(600):
            actions = (rng.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
            playing = actions[~envs.episodes.batch.over]
            counts = np.bincount(playing, minlength=len(setting.action_names))
            chosen.update(dict(zip(setting.action_names, counts.tolist(), strict=True)))
            *_, info = envs.step(actions)
            endings.update(last_fates(envs.episodes.batch))
    return chosen, endings


def last_fates(batch):
    fates = batch.census()[1]
    losers = batch.scenario.teams == (batch.payoff > 0)[:, None]
    return fates[losers & (batch.over & (batch.payoff != 0))[:, None]].tolist()


def test_uniform_play_chooses_every_action_and_destination(uniform_play):
    chosen, _ = uniform_play
    names = [*standard_actions("red-ash"), *(each.name.lower() for each in Destination)]

    assert {name: chosen[name] for name in names if chosen[name] < 5} == {}


@pytest.mark.parametrize("fate", [Fate.FALLEN, Fate.FLED, Fate.SUBMITTED], ids=lambda f: f.name)
def test_uniform_play_beats_foes_in_each_way(uniform_play, fate):
    assert uniform_play[1][fate] >= 10


def test_foes_that_never_give_up_may_collapse():
    matches = [play_match(name, "random", "random", 1000) for name in ENCOUNTERS]

    assert sum(team.won_by["collapsed"] for match in matches for team in match.teams) >= 10


def test_neither_side_of_a_shipped_scenario_wins_more_than_three_fights_in_four(scenario):
    if scenario == "eprp-duel":
        pytest.skip("its fighters' stats favour the Ranger")
    first = load_scenario(scenario).team_names[0]

    match = play_match(scenario, "tactician", "tactician", 20_000, side=first)

    assert 0.25 <= match.score <= 0.75


def test_the_gauntlets_are_plain_duels_that_share_no_weapon():
    taught, held_out = load_scenario("gauntlet"), load_scenario("gauntlet-held-out")
    weapons = [
        {fighter.weapon.name for version in each.tables.entries for fighter in version}
        for each in (taught, held_out)
    ]

    assert not taught.tables.extended
    assert not held_out.tables.extended
    assert taught.action_names == held_out.action_names
    assert not weapons[0] & weapons[1]


@pytest.mark.parametrize("kind", list(gear()))
def test_everything_in_the_catalogue_loads_and_says_whose_it_is(kind):
    for name, entry in gear()[kind].items():
        load_scenario({"fighters": {"Ann": {kind: name}, "Bob": {}}})

        assert any(credit in entry["about"].lower() for credit in ("our own", "cc by-sa 3.0"))
