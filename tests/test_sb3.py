import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
import torch
from playing import DUEL, SUDDEN_DEATH, any_legal, as_lists, make, rollout, short
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from redash_agents import load_policy, make_vec_env
from redash_env import Fight
from redash_experiments.arena import play_match

TINY = {"n_steps": 16, "batch_size": 256, "policy_kwargs": {"net_arch": [16]}, "seed": 0}

torch.set_num_threads(1)  # the tests run side by side


def play(envs, steps=30):
    """What each step returns, less the time that it took."""
    generator, returned = np.random.default_rng(0), []
    for _ in range(steps):
        *arrays, infos = envs.step(any_legal(get_action_masks(envs), generator))
        for info in infos:
            info.get("episode", {}).pop("t", None)
        returned.append([*arrays, infos])
    return returned


@pytest.mark.filterwarnings("error")
def test_sb3s_checker_passes(scenario):
    check_env(gym.make(DUEL, scenario=scenario))


@pytest.mark.parametrize("cap", [None, 3])
def test_the_native_vec_env_matches_monitored_envs_in_a_dummy_vec_env(scenario, cap):
    settings = {"scenario": short(scenario), "max_episode_steps": cap}
    native = make_vec_env(n_envs=4, seed=3, opponent="random", **settings)
    dummy = DummyVecEnv([lambda: Monitor(make(**settings))] * 4)
    dummy.seed(3)

    def essentials(envs):
        keys = "illegal_action", "terminal_observation", "episode"
        return [envs.reset()] + [
            [
                *arrays,
                [[*map(info.get, keys), bool(info.get("TimeLimit.truncated"))] for info in infos],
            ]
            for *arrays, infos in play(envs)
        ]

    assert as_lists(essentials(native)) == as_lists(essentials(dummy))


def test_a_seed_applies_once_at_the_next_reset():
    envs = make_vec_env(n_envs=16, seed=0)
    first, second = envs.reset(), envs.reset()
    envs.seed(0)

    assert envs.reset().tolist() == first.tolist() != second.tolist()


def test_returned_data_is_unchanged_by_later_calls(scenario):
    envs = make_vec_env(short(scenario), 8, seed=0)
    returned = [envs.reset(), envs.env_method("action_masks")]
    before = as_lists(returned)
    for _ in range(20):
        returned += play(envs, 1)
        before.append(as_lists(returned[-1]))
    envs.reset()

    assert as_lists(returned) == before


def test_each_env_has_its_own_info_and_rewards_are_floats():
    envs = make_vec_env(n_envs=3)
    envs.reset()
    _, rewards, _, infos = play(envs, 1)[0]

    assert len({id(info) for info in infos}) == 3
    assert rewards.dtype == np.float32


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_fight_carries_on_alike(scenario, duplicate):
    envs = make_vec_env(short(scenario), 4, seed=0)
    envs.reset()
    play(envs, 3)
    twin = duplicate(envs)

    assert as_lists(play(twin)) == as_lists(play(envs))


def test_masks_are_found_through_wrappers_and_unknown_names_are_not():
    envs = VecNormalize(make_vec_env(n_envs=3))
    envs.reset()

    assert is_masking_supported(envs)
    assert not envs.has_attr("no_such_thing")
    assert as_lists(envs.env_method("action_masks", indices=2)) == as_lists(
        get_action_masks(envs)[2:]
    )


def test_with_no_opponent_infos_name_the_team_and_give_each_teams_reward():
    envs = make_vec_env(
        opponent=None, overrides=SUDDEN_DEATH | {"Steve.initiative": 20, "Pete.initiative": 1}
    )
    envs.reset()
    (asked,), (ended,) = (
        envs.step([envs.action_names.index(name)])[3] for name in ("pierce", "brace")
    )

    assert envs.team_names[asked["team"]] == "Pete"
    assert ended["rewards"] == [-1, 1]


def test_stock_maskable_ppo_learns_and_is_evaluated_without_an_illegal_move():
    settings = {"opponent": "brawler", "overrides": SUDDEN_DEATH, "on_illegal": "raise"}
    model = MaskablePPO("MlpPolicy", make_vec_env(n_envs=64, **settings), 0.01, **TINY)
    before, _ = evaluate_policy(model, make_vec_env(n_envs=64, seed=1, **settings), 1000, False)
    model.learn(5000)
    after, _ = evaluate_policy(model, make_vec_env(n_envs=64, seed=1, **settings), 1000, False)

    assert after > before + 0.25
    assert model.ep_info_buffer


@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO])
def test_a_stock_model_is_a_policy_that_later_training_leaves_alone(algorithm):
    model = algorithm("MlpPolicy", make_vec_env(n_envs=16), **TINY).learn(256)
    policy, fight = load_policy(model), Fight(seed=0)
    before = policy.probabilities(fight.observe(), fight.action_mask())
    model.learn(256)

    assert (before > 0).tolist() == fight.action_mask().tolist()
    assert policy.probabilities(fight.observe(), fight.action_mask()).tolist() == before.tolist()
    assert load_policy(model).probabilities(fight.observe(), fight.action_mask())[0] != before[0]


def test_a_trained_stock_model_can_be_the_opponent_anywhere():
    model = MaskablePPO("MlpPolicy", make_vec_env(n_envs=16), **TINY).learn(256)
    env, envs = make(opponent=load_policy(model)), make_vec_env(seed=0, opponent=model)
    match = play_match("twins", load_policy(model), "idle", fights=10)

    assert as_lists(rollout(copy.deepcopy(env), seed=0)) == as_lists(rollout(env, seed=0))
    assert envs.reset()[0].tolist() == env.reset(seed=0)[0].tolist()
    assert match.a == "MaskablePPO"
