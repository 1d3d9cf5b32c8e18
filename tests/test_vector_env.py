import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from playing import (
    PETE_FIRST,
    SHORT,
    SUDDEN_DEATH,
    any_legal,
    as_lists,
    carry_on,
    make_vec,
    rollout,
    short,
)

from redash_env import IllegalActionError, RedashError, load_scenario
from redash_env.envs.vector import FightVectorEnv

ACTIONS = load_scenario("twins").action_names
# Steve's one defence is never asked for, so about half of his fights end before he has a choice.
OFTEN_REDRAWN = SUDDEN_DEATH | {"Steve.allowed": ["pierce", "brace"]}


def meaningful(info):
    """An info without the entries that its `_key` arrays disown."""
    kept = {}
    for key, value in info.items():
        if not key.startswith("_"):
            present = info[f"_{key}"]
            inner = meaningful(value) if isinstance(value, dict) else as_lists(value[present])
            kept[key] = present.tolist(), inner
    return kept


def assert_alike(ours, theirs):
    assert as_lists(ours[:-1]) == as_lists(theirs[:-1])
    assert meaningful(ours[-1]) == meaningful(theirs[-1])


def assert_matches_sync(mode, **settings):
    native = make_vec(4, autoreset_mode=mode, **settings)
    sync = make_vec(
        4, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert native.metadata["autoreset_mode"] is mode
    assert_alike(native.reset(seed=5), sync.reset(seed=5))
    generator, episodes = np.random.default_rng(0), 0
    while episodes < 12:
        masks = native.action_masks()
        actions = any_legal(masks | (generator.random((4, 1)) < 0.2), generator)
        result = native.step(actions)
        assert_alike(result, sync.step(actions))
        ended = result[2] | result[3]
        episodes += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            assert_alike(*(each.reset(options={"reset_mask": ended}) for each in (native, sync)))


@pytest.mark.parametrize("cap", [None, 3])
@pytest.mark.parametrize("opponent", ["random", None])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_matches_sync_vector_env(scenario, mode, opponent, cap):
    assert_matches_sync(mode, scenario=short(scenario), opponent=opponent, max_episode_steps=cap)


@pytest.mark.parametrize("cap", [None, 5])
@pytest.mark.parametrize("opponent", ["brawler", None])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_configured_rewards_match_sync_vector_env(mode, opponent, cap):
    # Shares of 256 add up exactly, in whatever order a batch is summed.
    twins = load_scenario("twins", SHORT | {"Pete.life_points": 256, "Steve.life_points": 256})
    rewards = {"damage": 2, "survival": 0.5, "captured": -4}

    assert_matches_sync(
        mode, scenario=twins, opponent=opponent, max_episode_steps=cap, rewards=rewards
    )


@pytest.mark.parametrize("cap", [None, 1])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_redraws_match_sync_vector_env(mode, cap):
    often = load_scenario("twins", OFTEN_REDRAWN)

    assert_matches_sync(mode, scenario=often, opponent="brawler", max_episode_steps=cap)


# Other tests leave threads behind, which makes Python warn about forking.
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_async_vector_env_plays_the_same_fights(scenario):
    expected = rollout(make_vec(2, scenario=scenario), seed=0)
    workers = make_vec(2, scenario=scenario, vectorization_mode="async")
    try:
        for ours, theirs in zip(expected, rollout(workers, seed=0), strict=True):
            assert_alike(ours, theirs)
    finally:
        workers.close()


def test_make_vec_is_native_with_metadata_of_its_own():
    first, _ = make_vec(2), make_vec(2, autoreset_mode="SameStep")

    assert isinstance(first, FightVectorEnv)
    assert first.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP


def test_a_seed_fixes_every_fight_even_in_used_envs(scenario):
    fresh, used = (make_vec(8, scenario=short(scenario)) for _ in range(2))
    other = as_lists(rollout(used, seed=100))

    assert as_lists(rollout(used, seed=0)) == as_lists(rollout(fresh, seed=0)) != other


def test_one_seed_is_short_for_a_list_that_counts_up_from_it(scenario):
    envs = make_vec(3, scenario=scenario)

    assert as_lists(rollout(envs, seed=7)) == as_lists(rollout(envs, seed=[7, 8, 9]))


def test_an_env_whose_listed_seed_is_none_goes_on_to_its_next_fight():
    listed, unseeded = make_vec(2), make_vec(2)
    first, _ = listed.reset(seed=0)
    unseeded.reset(seed=0)

    assert as_lists(listed.reset(seed=[0, None])[0]) == as_lists([first[0], unseeded.reset()[0][1]])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_fight_carries_on_alike(scenario, duplicate):
    envs = make_vec(8, scenario=short(scenario))
    masks = rollout(envs, seed=0, steps=5)[-1][-1]["action_mask"]
    twin = duplicate(envs)

    assert as_lists(carry_on(twin, masks)) == as_lists(carry_on(envs, masks))


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_returned_data_is_unchanged_by_later_calls(scenario, mode):
    envs = make_vec(8, scenario=short(scenario), opponent=None, autoreset_mode=mode)
    generator, returned, before = np.random.default_rng(0), [], []
    for call in range(24):
        masks = envs.action_masks()
        result = envs.step(any_legal(masks, generator)) if call % 12 else envs.reset(seed=call)
        returned.append((result, envs.action_masks()))
        before.append(as_lists(returned[-1]))

    assert as_lists(returned) == before


def test_memory_is_used_again_only_once_no_view_of_it_is_left(monkeypatch):
    plain = make_vec(4)
    monkeypatch.setattr("redash_env.envs.recycling.LARGE", 0)
    envs, generator, views, places = make_vec(4), np.random.default_rng(0), [], []
    assert_alike(envs.reset(seed=0), plain.reset(seed=0))
    for step in range(20):
        actions = any_legal(plain.action_masks(), generator)
        seen, expected = envs.step(actions)[0], plain.step(actions)[0]
        places.append(seen.ctypes.data)
        if step % 5 == 0:
            views.append((seen[1:][0, 2:], expected[1, 2:]))
        if step == 10:
            envs = pickle.loads(pickle.dumps(envs))

    assert all((view == expected).all() for view, expected in views)
    assert places[-1] in places[-4:-1]


def test_writing_into_returned_data_changes_nothing():
    envs, untouched = make_vec(4), make_vec(4)
    untouched.reset(seed=0)
    observations, info = envs.reset(seed=0)
    for array in observations, *info.values():
        array.fill(0)
    options = {"reset_mask": np.array([True, False, False, False])}

    assert_alike(envs.reset(options=options), untouched.reset(options=options))


def test_the_reward_arrives_once_and_the_reset_step_ignores_its_action():
    envs = make_vec(2, opponent="idle", overrides=SUDDEN_DEATH, on_illegal="raise")
    envs.reset(seed=0)
    ending = envs.step([ACTIONS.index("pierce"), ACTIONS.index("submit")])
    restart = envs.step([ACTIONS.index("block"), 999])

    assert as_lists(ending[1:4]) == [[1, -1], [True, True], [False, False]]
    assert as_lists(restart[1:4]) == [[0, 0], [False, False], [False, False]]
    assert not restart[4]["illegal_action"].any()


def test_gymnasiums_vector_wrappers_work():
    envs = gym.wrappers.vector.RecordEpisodeStatistics(make_vec(2, opponent="idle"))
    envs = gym.wrappers.vector.NormalizeObservation(envs)
    envs.reset(seed=0)
    *_, info = envs.step([ACTIONS.index("submit")] * 2)

    assert as_lists([info["episode"]["r"], info["episode"]["l"]]) == [[-1, -1], [1, 1]]


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.int8,
        np.uint32,
        lambda row: np.repeat(row, 2)[::2],
        lambda row: np.array(row, ">i8"),
    ],
)
def test_actions_may_be_integers_of_any_type_and_layout(form):
    envs, results = make_vec(3, opponent="idle"), []
    for actions in np.array([0, 4, 7]), form([0, 4, 7]):
        envs.reset(seed=0)
        results.append(envs.step(actions))

    assert_alike(*results)


@pytest.mark.parametrize("actions", [[0, -1], [0, -2], [0, 63], [0], [[0, 0]], [0.0, 1.0], None])
def test_what_is_no_row_of_actions_raises(actions):
    envs = make_vec(2)
    envs.reset(seed=0)

    with pytest.raises(RedashError, match=r"an action is 0 to|expected 2 integer actions"):
        envs.step(actions)


def test_on_request_a_masked_action_raises_before_any_fight_moves():
    envs = make_vec(2, opponent="idle", on_illegal="raise")
    envs.reset(seed=0)

    with pytest.raises(IllegalActionError, match=r"env 1: \w+ cannot choose block"):
        envs.step([ACTIONS.index("submit"), ACTIONS.index("block")])
    assert envs.step([ACTIONS.index("submit")] * 2)[1].tolist() == [-1, -1]


def test_with_autoreset_disabled_a_finished_env_must_be_reset():
    envs = make_vec(2, opponent="idle", autoreset_mode=AutoresetMode.DISABLED)
    envs.reset(seed=0)
    envs.step([ACTIONS.index("submit"), ACTIONS.index("pass")])

    with pytest.raises(RedashError, match="reset_mask"):
        envs.step([0, 0])


def test_after_the_opponent_raises_the_learner_cannot_choose_in_its_place():
    envs = make_vec(2, opponent=lambda view: 1 / 0, side="Pete", overrides=PETE_FIRST)
    envs.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        envs.step([0, 0])

    with pytest.raises(RedashError, match="call reset"):
        envs.step([0, 0])


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: make_vec(0), "a batch holds 1 to"),
        (lambda: make_vec(2, max_episode_steps=0), "None or at least 1"),
        (lambda: make_vec(2, render_mode="ansi"), "use gym.make"),
        (lambda: make_vec(2).step([0, 0]), "call reset"),
        (lambda: make_vec(2).reset(seed=-1), "a seed is a whole number"),
        (lambda: make_vec(2).reset(seed=[1, 2, 3]), "3 seeds were given for 2 envs"),
        (lambda: make_vec(2).reset(options={"reset_mask": [0, 1]}), "must be 2 booleans"),
        (lambda: make_vec(2).reset(options={"reset_mask": [True, False]}), "reset every env"),
    ],
)
def test_misuse_says_what_to_change(misuse, advice):
    with pytest.raises(RedashError, match=advice):
        misuse()
