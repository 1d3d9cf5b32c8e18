import json
import pickle

import numpy as np
import pytest
from playing import PETE_FIRST, Sampled, as_lists, make, make_vec, rollout, write_npc

from redash_env import Fight, IllegalActionError, RedashError, load_policy, load_scenario
from redash_env.policies.npc import DESCRIPTION, WEIGHTS
from redash_experiments.arena import play_match

PYTHON = """
def hacker(view):
    return view.legal[0]

class Hacker:
    def __call__(self, view):
        return {hacker(view): 2}
"""


def hacker(view):
    return view.legal[0]


def by_name(policy, fight):
    row = load_policy(policy, fight.scenario).probabilities(fight.observe(), fight.action_mask())
    return dict(zip(fight.action_names, row.tolist(), strict=True))


@pytest.mark.parametrize("form", ["text", "loaded", "object", "function", "file", "class"])
def test_the_opponent_may_be_a_policy_in_any_form(scenario, write, form):
    setting = load_scenario(scenario)
    card = write(f"rules: [do: {setting.action_names}]")  # the first that is legal
    file = write(PYTHON, "mine.py")
    opponent = {
        "text": str(card),
        "loaded": load_policy(card, load_scenario(setting, {"rules.max_rounds": 1})),
        "object": Sampled(load_policy(card, scenario)),
        "function": hacker,
        "file": f"{file}:hacker",
        "class": f"{file}:Hacker",
    }[form]

    for build in make, lambda **settings: make_vec(3, **settings):
        envs = (build(scenario=scenario, opponent=each) for each in (card, opponent))
        expected, played = (as_lists(rollout(env, seed=0, steps=20)) for env in envs)
        assert played == expected


def test_a_loaded_card_is_bound_again_to_a_scenario_with_other_actions(write):
    other = load_scenario("twins", {"actions.jab.like": "pierce"})

    assert Fight("twins", seed=0).choose(load_policy(write("rules: [do: pass]"), other)) == "pass"


def test_an_npc_folder_is_an_opponent_in_every_scenario(scenario, tmp_path):
    folder = write_npc(tmp_path, scenario)
    envs = make_vec(3, scenario=scenario, opponent=str(folder))
    copied = pickle.loads(pickle.dumps(envs))
    sampled = make_vec(3, scenario=scenario, opponent=Sampled(load_policy(folder, scenario)))

    assert (
        as_lists(rollout(envs, 0)) == as_lists(rollout(copied, 0)) == as_lists(rollout(sampled, 0))
    )


def test_a_function_sees_features_in_the_games_units():
    fight, views = Fight(overrides=PETE_FIRST), []
    fight.choose(lambda view: views.append(view) or "pass")

    assert (dict(views[0]), views[0].legal) == (fight.features(), fight.legal_actions())
    with pytest.raises(KeyError, match=r"did you mean 'self\.pap'"):
        views[0]["self.papp"]


def test_choices_are_sampled_by_their_weights():
    fight = Fight(seed=0)
    policy = load_policy(lambda view: {"hack": 3, "chop": 1}, fight.scenario)
    hacks = [fight.choose(policy) for _ in range(2000)].count("hack")

    assert hacks / 2000 == pytest.approx(0.75, abs=0.04)


class Giving:
    def __init__(self, function):
        self.probabilities = lambda observations, masks: function(masks)


@pytest.mark.parametrize(
    ("policy", "error", "complaint"),
    [
        (lambda view: "block", IllegalActionError, "chose 'block'; the legal choices are: pierce"),
        (lambda view: None, IllegalActionError, "chose None"),
        (lambda view: {"hack": 0}, RedashError, "no choice a weight above 0"),
        (lambda view: {"hack": 2, "chop": -1}, RedashError, "non-negative"),
        (Giving(np.ones_like), IllegalActionError, r"cannot choose \w+ now \(seed 0, fight 0\)"),
        (Giving(np.zeros_like), RedashError, "not all 0"),
        (Giving(lambda masks: masks * np.nan), RedashError, "finite"),
        (Giving(lambda masks: masks[:, 1:]), RedashError, "gave shape"),
        (42, RedashError, "is not a policy"),
    ],
)
def test_the_arena_raises_on_a_policy_that_misbehaves(policy, error, complaint):
    scenario = load_scenario("twins", PETE_FIRST | {"Pete.allowed": ["attacks"]})

    with pytest.raises(error, match=complaint):
        play_match(scenario, policy, "idle", fights=1, side="Pete")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("{}/mine.py", r"as in .*mine\.py:my_policy"),
        ("{}/mine.py:haker", "did you mean '[Hh]acker'"),
        ("{}/gone.py:hacker", "cannot find the policy file"),
        ("{}/gone.yaml", "cannot find the policy"),
        ("{}", "holds no trained NPC"),
    ],
)
def test_a_policy_that_cannot_be_found_says_why(write, name, complaint):
    with pytest.raises(RedashError, match=complaint):
        load_policy(name.format(write(PYTHON, "mine.py").parent))


@pytest.mark.parametrize("kind", ["card", "npc", "function"])
def test_probabilities_are_for_one_row_or_a_batch_and_sum_to_1_over_legal_actions(kind, tmp_path):
    policy = load_policy(
        {"card": "tactician", "npc": write_npc(tmp_path), "function": hacker}[kind]
    )
    observations, *_, info = rollout(make_vec(32, opponent=None), seed=0, steps=6)[-1]
    masks = info["action_mask"]
    chances = policy.probabilities(observations, masks)

    assert (chances * masks).sum(axis=1) == pytest.approx(1) == chances.sum(axis=1)
    assert policy.probabilities(observations[5].tolist(), masks[5]) == pytest.approx(
        chances[5], abs=1e-5
    )
    with pytest.raises(RedashError, match="was given shapes"):
        policy.probabilities(observations[:, 1:], masks)


@pytest.mark.parametrize("choices", [[], ["hack"]])
def test_an_npc_binds_by_name_and_gives_new_actions_no_chance(tmp_path, choices):
    added = {"actions.whirl.like": "hack", "actions.duck.like": "avoid"}
    old, new = Fight(overrides=PETE_FIRST), Fight(overrides=PETE_FIRST | added)
    for choice in choices:
        old.step(choice)
        new.step(choice)
    expected = by_name(write_npc(tmp_path), old) | {"whirl": 0, "duck": 0}

    assert by_name(tmp_path, new) == pytest.approx(expected, abs=1e-5)


def test_an_npc_left_only_new_actions_takes_them_equally(tmp_path):
    added = {"actions.duck.like": "avoid", "actions.dive.like": "avoid"}
    fight = Fight(overrides=PETE_FIRST | added | {"Steve.allowed": ["duck", "dive"]})
    fight.step("hack")
    chances = by_name(write_npc(tmp_path), fight)

    assert (chances["duck"], chances["dive"]) == (0.5, 0.5)


def test_an_npc_plays_its_own_scenario_unless_given_another(tmp_path):
    assert load_policy(write_npc(tmp_path, "master-vs-novice")).scenario.name == "master-vs-novice"


@pytest.mark.parametrize("name", [DESCRIPTION, WEIGHTS])
@pytest.mark.parametrize("kept", [0, 0.5, 0.99])
def test_a_truncated_npc_is_refused_by_name(tmp_path, name, kept):
    path = write_npc(tmp_path) / name
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])

    with pytest.raises(RedashError, match=f"{name} is .*damaged"):
        load_policy(tmp_path)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2}, "reads format 1, not 2"),
        ({"ruleset": "chess"}, "plays chess, not red-ash"),
        ({"actions": ["pass"]}, "do not match"),
        ({"features": []}, "do not match"),
        ({"features": [{"name": "round", "centre": 0, "scale": 0}]}, "greater than 0"),
    ],
)
def test_an_npc_whose_description_does_not_fit_is_refused(tmp_path, change, complaint):
    path = write_npc(tmp_path) / DESCRIPTION
    path.write_text(json.dumps(json.loads(path.read_text()) | change))

    with pytest.raises(RedashError, match=complaint):
        load_policy(tmp_path)


@pytest.mark.parametrize(
    ("changes", "unmet"), [({"Steve.count": 2}, "foe1"), ({"field.width": 10}, "close_on")]
)
def test_an_npc_that_never_chose_a_target_or_a_destination_is_refused_where_it_must(
    tmp_path, changes, unmet
):
    with pytest.raises(RedashError, match=f"trained without choices such as {unmet}"):
        load_policy(write_npc(tmp_path), load_scenario("twins", changes))
