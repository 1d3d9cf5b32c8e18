import copy
import pickle
import re

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from playing import (
    DUEL,
    PETE_FIRST,
    SUDDEN_DEATH,
    any_legal,
    as_lists,
    carry_on,
    deadly,
    make,
    rollout,
    short,
)

from redash_env import IllegalActionError, RedashError


def step(env, name):
    return env.step(env.unwrapped.action_names.index(name))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [{}, {"opponent": None, "render_mode": "ansi"}, {"render_mode": "rgb_array"}],
    ids=str,
)
def test_gymnasiums_checker_passes(scenario, settings):
    check_env(gym.make(DUEL, scenario=scenario, **settings).unwrapped)


def test_a_seed_fixes_this_fight_and_later_ones_even_in_a_used_env(scenario):
    fresh, used = (make(scenario=short(scenario)) for _ in range(2))
    other = as_lists(rollout(used, seed=1))

    assert as_lists(rollout(used, seed=0)) == as_lists(rollout(fresh, seed=0)) != other


def test_unseeded_envs_play_different_fights():
    assert as_lists(rollout(make(), None)) != as_lists(rollout(make(), None))


@pytest.mark.parametrize("render_mode", [None, "ansi"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_fight_carries_on_alike(scenario, duplicate, render_mode):
    env = make(scenario=short(scenario), render_mode=render_mode)
    mask = rollout(env, seed=0, steps=3)[-1][-1]["action_mask"]
    twin = duplicate(env)

    assert as_lists(carry_on(twin, mask)) == as_lists(carry_on(env, mask))
    assert twin.unwrapped.render() == env.unwrapped.render()


def test_returned_data_is_unchanged_by_later_calls(scenario):
    env = make(scenario=short(scenario), opponent=None)
    returned = rollout(env, seed=0, steps=1), env.unwrapped.action_masks()
    before = as_lists(returned)
    rollout(env, seed=1)

    assert as_lists(returned) == before


def test_names_and_masks_fit_the_spaces(scenario):
    env = make(scenario=scenario).unwrapped
    _, info = env.reset(seed=0)

    assert (len(set(env.feature_names)),) == env.observation_space.shape
    assert len(set(env.action_names)) == env.action_space.n
    assert env.action_masks().tolist() == info["action_mask"].tolist()


@pytest.mark.parametrize("side", ["Pete", "Steve"])
def test_a_winning_move_pays_its_mover(side):
    env = make(opponent="idle", side=side, overrides=deadly(side))
    env.reset(seed=0)

    assert step(env, "pierce")[1:4] == (1.0, True, False)


@pytest.mark.parametrize(("side", "foe"), [("Pete", "Steve"), ("Steve", "Pete")])
def test_a_loss_on_the_opponents_turn_arrives_once(side, foe):
    order = {f"{side}.initiative": 11, f"{foe}.initiative": 6}
    env = make(opponent="brawler", side=side, overrides=deadly(foe) | order)
    env.reset(seed=0)

    assert [step(env, name)[1:3] for name in ("pass", "brace")] == [(0, False), (-1, True)]
    with pytest.raises(gym.error.ResetNeeded):
        step(env, "pass")


def test_the_last_observation_is_the_learners_own():
    env = make(opponent="brawler", side="Steve", overrides=deadly("Pete") | PETE_FIRST)
    env.reset(seed=0)
    seen = dict(zip(env.unwrapped.feature_names, step(env, "brace")[0], strict=True))

    assert seen["self.life_points"] < 0 < seen["foe1.life_points"]


def test_a_draw_by_rule_terminates_and_a_cap_truncates():
    drawn = make(opponent="idle", overrides={"rules.max_rounds": 1})
    capped = make(opponent="idle", max_episode_steps=1)
    drawn.reset(seed=0)
    capped.reset(seed=0)

    assert step(drawn, "pass")[1:4] == (0, True, False)
    assert step(capped, "pass")[1:4] == (0, False, True)


def test_with_no_opponent_info_names_the_deciding_team_and_gives_each_teams_reward():
    env = make(opponent=None, overrides=SUDDEN_DEATH | PETE_FIRST)
    _, first = env.reset(seed=0)
    *_, second = step(env, "pierce")
    _, reward, *_, last = step(env, "brace")

    assert [env.unwrapped.team_names[info["team"]] for info in (first, second)] == ["Pete", "Steve"]
    assert (second["rewards"].tolist(), last["rewards"].tolist()) == ([0, 0], [1, -1])
    assert reward == -1  # Steve made the last choice


def test_side_pins_the_learner_and_otherwise_either_team_is_drawn(scenario):
    def teams(env):
        return {env.reset(seed=seed)[1]["team"] for seed in range(40)}

    free = make(scenario=scenario)
    pinned = [make(scenario=scenario, side=name) for name in free.unwrapped.team_names]

    assert [teams(env) for env in (free, *pinned)] == [{0, 1}, {0}, {1}]


@pytest.mark.parametrize(
    ("side", "masked", "default"), [("Pete", "block", "pass"), ("Steve", "hack", "brace")]
)
def test_a_masked_action_becomes_the_harmless_default_and_is_flagged(side, masked, default):
    env, results = make(opponent="brawler", side=side, overrides=PETE_FIRST), []
    for name in masked, default:
        env.reset(seed=0)
        results.append(step(env, name))

    assert [result[4].pop("illegal_action") for result in results] == [True, False]
    assert as_lists(results[0]) == as_lists(results[1])


def test_the_flag_of_an_illegal_action_lasts_one_step():
    env = make(opponent="idle")
    env.reset(seed=0)

    assert [step(env, name)[4]["illegal_action"] for name in ("block", "pass")] == [True, False]


def test_on_request_a_masked_action_raises_and_the_fight_goes_on():
    env = make(opponent="idle", on_illegal="raise")
    env.reset(seed=0)

    with pytest.raises(IllegalActionError, match=r"cannot choose block.*choices are: pierce"):
        step(env, "block")
    assert step(env, "submit")[1] == -1


@pytest.mark.parametrize("action", [-1, -2, 63, 2**70, 1.0, "hack", None, np.array([1, 2])])
def test_what_is_no_action_always_raises(action):
    env = make().unwrapped
    env.reset(seed=0)

    with pytest.raises(IllegalActionError, match="an action is 0 to"):
        env.step(action)


def test_a_fight_that_ends_before_the_learner_chooses_is_redrawn_and_counted():
    helpless = SUDDEN_DEATH | {"Steve.allowed": ["pierce", "brace"]}
    env = make(opponent="brawler", side="Steve", overrides=helpless)
    infos = [env.reset(seed=seed)[1] for seed in range(40)]

    assert {min(info["redrawn"], 1) for info in infos} == {0, 1}
    assert all(info["action_mask"][0] for info in infos)


def test_a_learner_who_never_gets_a_choice_is_told_so():
    helpless = SUDDEN_DEATH | PETE_FIRST | {"Steve.allowed": ["brace"]}

    with pytest.raises(RedashError, match="ended before the learner had a choice"):
        make(opponent="brawler", side="Steve", overrides=helpless).reset(seed=0)


def test_after_the_opponent_raises_the_learner_cannot_choose_in_its_place():
    env = make(opponent=lambda view: 1 / 0, side="Pete", overrides=PETE_FIRST)
    env.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        step(env, "pierce")

    with pytest.raises(gym.error.ResetNeeded):
        step(env, "pierce")


def test_rendering_tells_what_happened_how_they_stand_and_the_choices():
    env = make(opponent=None, overrides=PETE_FIRST, render_mode="ansi")
    env.reset(seed=0)
    frames = [env.render()]
    for name in "hack", "brace":
        step(env, name)
        frames.append(env.render())

    assert "Round 1, turn 11: Pete" in frames[0]
    assert "Steve: 230 life points, 64 PAP" in frames[0]
    assert "Steve sees hack and chooses from: avoid" in frames[1]
    assert "Pete uses Hack." in frames[2]
    assert "Round 1, turn 11" not in frames[2]


def test_rendering_does_not_change_the_fight(scenario):
    plain, shown = make(scenario=scenario), make(scenario=scenario, render_mode="ansi")

    assert as_lists(rollout(plain, seed=0)) == as_lists(rollout(shown, seed=0))


def test_the_frames_of_a_fight_end_with_its_verdict(scenario):
    env, generator = make(scenario=short(scenario), render_mode="ansi"), np.random.default_rng(0)
    (_, info), over = env.reset(seed=0), False
    while not over:
        assert "chooses from" in env.render()
        _, reward, over, _, info = env.step(any_legal(info["action_mask"], generator))

    verdict = "( wins|Victory for .*)" if reward else "is a draw"
    assert re.search(f"{verdict} in round", env.render())


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"scenario": "twin"}, "did you mean 'twins'"),
        ({"opponent": "brawlr"}, "did you mean 'brawler'"),
        ({"side": "Stve"}, "did you mean 'Steve'"),
        ({"side": 2}, "the choices are: Pete, Steve"),
        ({"side": "Pete", "opponent": None}, "leave `side` out"),
        ({"on_illegal": "ignore"}, '"default" or "raise"'),
        ({"overrides": ["Pete.level=3"]}, "a dictionary of dotted keys"),
    ],
)
def test_a_bad_setting_says_what_to_change(settings, advice):
    with pytest.raises(RedashError, match=advice):
        make(**settings)
