"""`search`: what it may not know, and that it is repeatable and worth its budget."""

import pickle

import gymnasium as gym
import numpy as np
import pytest

from redash_env import Fight, RedashError, load_policy, load_scenario
from redash_env.batch import Batch
from redash_env.policies.base import Planner
from redash_env.policies.search import Rollouts
from redash_experiments.arena import play_match

SEEDS = range(12)


class Spy(Planner):
    """Keeps the outlook that it is given."""

    def plan(self, outlook):
        self.outlook = outlook
        return outlook.masks

    def for_scenario(self, scenario):
        return self


def outlook_of(fight):
    spy = Spy("spy", fight.scenario)
    fight.choose(spy)
    return spy.outlook


def given(fight):
    return [each.tobytes() for each in outlook_of(fight)]


def defending(attack, seed, bonus):
    """One more hit fells Pete, who must answer Steve's attack."""
    state = {"mover": "Pete" if bonus == "counter" else "Steve", "bonus": bonus}
    fighters = {"Pete": {"life_points": 20, "next_turn": 10}, "Steve": {"next_turn": 10}}
    scenario = load_scenario("pocket", {"rules.max_rounds": 1, "Pete.pap": 99})
    fight = Fight.from_state(
        {"scenario": scenario.data, "state": state, "fighters": fighters, "dice": {"seed": seed}}
    )
    fight.step(attack)
    return fight


def test_it_answers_the_attack_that_it_is_shown():
    for attack, defence in ("slash", "avoid"), ("chop", "evade"):
        assert {defending(attack, seed, "none").choose("search") for seed in range(3)} == {defence}


def test_it_never_sees_a_secret_choice():
    for seed in range(6):
        slash, chop = (defending(attack, seed, "counter") for attack in ("slash", "chop"))

        assert slash.features()["blind"]
        assert given(slash) == given(chop)
        assert slash.choose("search:2000") == chop.choose("search:2000")


def test_it_guesses_among_the_choices_that_would_have_been_secret():
    fight = defending("slash", 0, "counter")
    guide = load_policy("tactician", fight.scenario)

    rollouts = Rollouts(guide, Batch(fight.scenario, 1), outlook_of(fight), 0)

    guesses = rollouts.worlds.states["attack"][rollouts.beliefs > 0]
    assert [fight.action_names[guess] for guess in guesses] == ["slash", "chop"]


def test_it_never_sees_the_dice_to_come():
    choices = set()
    for seed in SEEDS:
        state = Fight("twins", seed).to_state()
        fights = [Fight.from_state(state), Fight.from_state(state, dice=[20, 1] * 9)]
        state["dice"]["streams"][0] = "0" * 16
        fights.append(Fight.from_state(state))

        assert given(fights[0]) == given(fights[1]) == given(fights[2])
        (choice,) = {fight.choose("search:400") for fight in fights}
        choices.add(choice)
    assert len(choices) > 1  # so its choice does hang on the dice that it rolls for itself


def test_a_fight_is_the_same_alone_in_a_batch_or_after_pickling():
    scenario = load_scenario("pocket")
    search = load_policy("search:60", scenario)
    batch = Batch(scenario, len(SEEDS), (search, search))
    batch.seed(5, SEEDS)
    batch.start()

    for number in SEEDS:
        fight = Fight(scenario, 5, number=number)
        fight.play(search, pickle.loads(pickle.dumps(search)))
        assert fight.to_state()["fighters"] == batch.fighter_states(number)


def test_it_plays_every_scenario(scenario):
    envs = gym.make_vec("redash/Duel-v0", 2, scenario=scenario, opponent="search:30")
    guide = load_policy("tactician", scenario)
    seen, info = envs.reset(seed=0)

    for _ in range(8):  # a choice that was not legal would raise
        seen, _, _, _, info = envs.step(guide.probabilities(seen, info["action_mask"]).argmax(1))

    assert np.isfinite(seen).all()


@pytest.mark.parametrize(("name", "budget"), [("Search: 1,000", 1000), ("search:1", 1)])
def test_the_budget_is_in_the_name_and_is_kept_to(name, budget, monkeypatch):
    play, spent = Rollouts.play, [0]
    monkeypatch.setattr(Rollouts, "play", lambda *a: spent.append(len(a[1]) * a[2]) or play(*a))

    Fight("twins", 0).choose(name)

    assert budget - 2 <= sum(spent) <= budget


@pytest.mark.parametrize("name", ["search:", "search:0", "search:-5", "search:1e3", "search:lots"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(RedashError, match="as in search:500"):
        load_policy(name)


def test_it_beats_its_own_guide_in_a_small_duel():
    assert play_match("pocket", "search:500", "tactician", 300, seed=1).interval[0] > 0.5
