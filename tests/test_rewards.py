import numpy as np
import pytest
from playing import PETE_FIRST, SUDDEN_DEATH, any_legal, make, make_vec, short

from redash_agents import make_vec_env
from redash_env import RedashError, aec_env, load_scenario
from redash_env.engine.ruleset import Fate

WEIGHTS = {"win": 5, "loss": -3, "draw": 2, "survival": 0.5, "fled": -20, "captured": -100}
SHAPING = {"win": 0, "loss": 0, "damage": 8}
SURE = {"abilities": {"coordination": 500}, "damage_bonus": 5000}
# Al and Bo move before Cy. Al stands at the edge, out of everyone's reach.
TRIO = {
    "field": {"width": 10, "depth": 10},
    "rules": {"max_rounds": 1},
    "fighters": {
        "Al": {"team": "Pair", "at": [0, 5], "initiative": 20},
        "Bo": {"team": "Pair", "at": [5, 5], "initiative": 15, "allowed": ["brace", "submit"]},
        "Cy": {"at": [5.5, 5], "initiative": 10, **SURE},
    },
}


def through_single(scenario, rewards, choices):
    env = make(scenario=scenario, opponent=None, rewards=rewards, on_illegal="raise")
    env.reset(seed=0)
    return [env.step(action)[4]["rewards"] for action in choices]


def through_vector(scenario, rewards, choices):
    envs = make_vec(1, scenario=scenario, opponent=None, rewards=rewards)
    envs.reset(seed=0)
    return [envs.step([action])[4]["rewards"][0] for action in choices]


def through_sb3(scenario, rewards, choices):
    envs = make_vec_env(scenario, 1, 0, opponent=None, rewards=rewards)
    envs.reset()
    return [envs.step([action])[3][0]["rewards"] for action in choices]


def through_pettingzoo(scenario, rewards, choices):
    env, paid = aec_env(scenario, rewards=rewards), []
    env.reset(seed=0)
    for action in choices:
        env.step(action)
        paid.append([env.rewards[env.possible_agents[who]] for who in (0, -1)])
    return paid


@pytest.mark.parametrize("play", [through_single, through_vector, through_sb3, through_pettingzoo])
@pytest.mark.parametrize(
    ("choices", "last"),
    [
        ("foe1 pass  foe1 pass  foe1 pass", [2.5, 2.5]),
        ("foe1 pass  foe1 pass  foe1 submit", [5.5, -3 + 0.5 - 100]),
        ("foe1 run leave_field  submit", [-3 + 0.5 - 20 / 2 - 100 / 2, 5.5]),
        ("foe1 pass  foe1 pass  foe2 pummel", [2 + 0.5 / 2, 2.5]),
    ],
    ids=["draw", "win", "fled and captured", "a death"],
)
def test_the_end_pays_each_team_once_by_its_fighters_fates(play, choices, last):
    scenario = load_scenario(TRIO)
    paid = play(scenario, WEIGHTS, [scenario.action_names.index(name) for name in choices.split()])

    assert np.array(paid).tolist() == [[0, 0]] * (len(paid) - 1) + [last]


@pytest.mark.parametrize(
    ("side", "action", "paid"), [("Pete", "pierce", 13), ("Steve", "brace", -11)]
)
def test_the_learner_gets_its_own_teams_reward_and_overkill_earns_nothing(side, action, paid):
    env = make(
        opponent="brawler",
        side=side,
        overrides=SUDDEN_DEATH | PETE_FIRST,
        rewards={"win": 5, "loss": -3, "damage": 8},
    )
    env.reset(seed=0)

    assert env.step(env.unwrapped.action_names.index(action))[1] == paid


@pytest.mark.parametrize("opponent", ["brawler", None])
def test_damage_adds_up_to_the_final_lead_in_life_however_the_fight_went(scenario, opponent):
    envs = make_vec(16, scenario=short(scenario), opponent=opponent, rewards=SHAPING)
    batch, generator = envs.episodes.batch, np.random.default_rng(0)
    (_, info), totals, endings = envs.reset(seed=0), np.zeros(16), []
    while len(endings) < 40:  # so that every env is used again
        signs = 1 - 2 * info["team"]
        _, rewards, over, _, info = envs.step(any_legal(info["action_mask"], generator))
        totals += signs * rewards
        for row in np.flatnonzero(over):
            lives, fates = batch.census()
            life, teams = lives[row] * (fates[row] == Fate.STANDING), batch.scenario.teams
            endings.append((totals[row], 8 * (life[teams == 0].mean() - life[teams == 1].mean())))
            totals[row] = 0
    paid, leads = np.transpose(endings)

    assert paid == pytest.approx(leads, abs=1e-4)
    assert 0 < abs(paid).max() <= 8.0001


@pytest.mark.parametrize(
    ("rewards", "advice"),
    [
        ({"damge": 1}, "did you mean 'damage'"),
        ({"win": "lots"}, "a number"),
        ({"win": 1e9}, "1000"),
        ({"choices": {"hak": 1}}, "did you mean .hack."),
        ({"choices": {"hack": "lots"}}, "choices.hack: expected a number"),
    ],
)
def test_a_bad_reward_says_what_to_change(rewards, advice):
    with pytest.raises(RedashError, match=advice):
        make(rewards=rewards)


@pytest.mark.parametrize("play", [through_single, through_vector, through_sb3, through_pettingzoo])
def test_a_choice_pays_its_own_team_for_every_name_that_covers_it(play):
    scenario = load_scenario(TRIO)
    rewards = {"choices": {"foes": 1, "Foe2": 2, "doubles": 4, "pass": -8, "swallow": 16}}
    choices = ["foe1", "pass", "foe1", "pass", "foe2", "pummel"]
    paid = play(scenario, rewards, [scenario.action_names.index(name) for name in choices])

    assert np.array(paid).tolist() == [[1, 0], [-8, 0], [1, 0], [-8, 0], [0, 3], [0, 4]]


def test_a_masked_choice_earns_only_what_replaces_it():
    env = make(opponent=None, rewards={"choices": {"deflect": 100, "pass": 1}})
    env.reset(seed=0)

    assert env.step(env.unwrapped.action_names.index("deflect"))[1] == 1
