import gymnasium as gym
import numpy as np
import pytest
from moviepy import VideoFileClip
from PIL import ImageColor
from playing import any_legal, make, short
from random_scenarios import random_scenario

from redash_env import Fight, aec_env
from redash_env.envs.picture import GOLD, HEIGHT, MAP, TEAM_COLOURS, WIDTH, paint

SKIRMISH = {
    "field": {"width": 20, "depth": 20},
    "fighters": {
        "Al": {"team": "Pair", "at": [5, 15], "initiative": 20},
        "Bo": {"team": "Pair", "at": [2, 2], "initiative": 15},
        "Cy": {"at": [5.8, 15], "initiative": 10},
    },
}


def picture(state=None, **fighters):
    fight = Fight.from_state({"scenario": SKIRMISH, "state": state or {}, "fighters": fighters})
    return paint(fight.scenario.ruleset.depict(fight._batch.scene(0)), fight.scenario, "")


def frame_after(choices, mode):
    env = aec_env(SKIRMISH, render_mode=mode, on_illegal="raise")
    env.reset(seed=0)
    for name in choices:
        env.step(env.action_names.index(name))
    return env.render()


def where(image, colour):
    """The middle of a colour on the map, as shares of its width and height."""
    left, top, width, height = MAP
    on_map = image[top : top + height, left : left + width]
    rows, columns = np.nonzero((on_map == ImageColor.getrgb(colour)).all(axis=2))
    return (columns.mean() / width, rows.mean() / height) if len(rows) else None


def test_the_single_and_pettingzoo_envs_draw_the_same_picture(scenario):
    single = make(scenario=scenario, opponent=None, render_mode="rgb_array")
    aec = aec_env(scenario, render_mode="rgb_array")
    single.reset(seed=0)
    aec.reset(seed=0)
    frame = single.render()

    assert (frame.shape, frame.dtype) == ((HEIGHT, WIDTH, 3), np.uint8)
    assert np.array_equal(frame, aec.render())


def test_north_is_up_and_the_mover_is_marked():
    image = picture(Cy={"x": 15_000, "y": 5000})

    assert where(image, TEAM_COLOURS[1]) == pytest.approx((0.72, 0.75), abs=0.02)
    assert where(image, GOLD) == pytest.approx((0.28, 0.25), abs=0.02)


def test_a_fighter_who_fled_leaves_the_map():
    assert where(picture({"mover": None}, Cy={"out": "fled"}), TEAM_COLOURS[1]) is None


@pytest.mark.parametrize(
    "change", [{"life_points": 200}, {"fatigue": 1}, {"next_turn": 3}, {"prone": True}], ids=str
)
def test_life_fatigue_the_wheel_and_statuses_show(change):
    assert not np.array_equal(picture(Bo=change), picture())


def test_a_picture_never_shows_the_pending_choice():
    one, other = (frame_after(["foe1", name], "rgb_array") for name in ("bludgeon", "stun"))

    assert np.array_equal(one, other)


@pytest.mark.parametrize("seed", range(10))
def test_any_scenario_can_be_drawn_at_its_end(seed):
    fight = Fight(random_scenario(seed), seed=0)
    fight.play("random", "random")
    image = paint(fight.scenario.ruleset.depict(fight._batch.scene(0)), fight.scenario, "")

    assert where(image, GOLD) is None


def test_record_video_saves_a_frame_for_each_step(tmp_path):
    env = make(scenario=short("ambush"), render_mode="rgb_array", max_episode_steps=3)
    env, generator = gym.wrappers.RecordVideo(env, tmp_path / "films"), np.random.default_rng(0)
    _, info = env.reset(seed=0)
    for _ in range(3):
        *_, info = env.step(any_legal(info["action_mask"], generator))
    env.close()

    with VideoFileClip(tmp_path / "films" / "rl-video-episode-0.mp4") as clip:
        assert (clip.size, clip.n_frames) == ([WIDTH, HEIGHT], 4)


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ([], "Al (target) chooses from: foe1 (Cy), ally1 (Bo)"),
        ([], "Bo (Pair): 230 life points"),
        (["foe1"], "Al (turn, facing Cy) chooses from: bludgeon"),
        (["foe1", "bludgeon"], "Cy (defence, facing Al) sees bludgeon and chooses from: avoid"),
        (["ally1", "walk"], "Al (destination of walk, facing Bo) chooses from: close_on"),
    ],
)
def test_text_says_who_is_who_and_what_is_pending(choices, expected):
    assert expected in frame_after(choices, "ansi")
