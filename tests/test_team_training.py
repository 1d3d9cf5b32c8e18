import numpy as np
import pytest
import torch
from playing import make_vec, rollout

from redash_agents.inputs import describe
from redash_agents.settings import load_settings
from redash_agents.trainer import Trainer
from redash_env import load_scenario
from redash_experiments.arena import play_match
from redash_experiments.habits import habits_of

SMALL = {"layers": [32], "code": 16, "fights": 256, "horizon": 16, "minibatch": 512}

torch.set_num_threads(1)  # the tests run side by side


def brawl(heroes, goblins):
    fighter = {"weapon": "gladius", "life_points": 60}
    return load_scenario(
        {
            "field": {"width": 8, "depth": 8},
            "rules": {"max_rounds": 10},
            "fighters": {
                "Hero": fighter | {"count": heroes, "skills": {"weapon": 2}},
                "Goblin": fighter | {"count": goblins},
            },
        }
    )


def trainer_for(scenario, steps):
    settings = load_settings(teams=True).model_copy(update=SMALL | {"steps": steps})
    return Trainer(scenario, describe(scenario, {}, 0), settings)


@pytest.fixture(scope="module")
def trained():
    trainer = trainer_for(brawl(2, 3), 200_000)
    while trainer.progress < 1:
        trainer.update()
    return trainer


@pytest.mark.parametrize("side", ["Hero", "Goblin"])
def test_both_sides_of_an_unequal_fight_learn(trained, side):
    learned, unlearned = (
        play_match(trained.scenario, policy, "random", 500, side=side)
        for policy in (trained.npc(), "random")
    )

    assert learned.interval[0] > unlearned.interval[1] + 0.1


def test_an_npc_plays_an_encounter_of_another_size(trained):
    match = play_match(brawl(6, 5), trained.npc(), "random", 200)

    assert match.interval[0] > 0.6


def test_a_team_npc_can_fight_a_plain_duel(trained):
    assert play_match("twins", trained.npc(), "idle", 200).interval[0] > 0.6


def test_the_network_is_no_bigger_for_more_fighters(trained):
    crowd = Trainer(brawl(16, 16), trained.description, trained.settings)

    assert {name: array.shape for name, array in crowd.weights().items()} == {
        name: array.shape for name, array in trained.weights().items()
    }


def test_the_npc_plays_in_numpy_as_the_network_does_in_torch(trained):
    scenario = trained.scenario
    envs = make_vec(64, scenario=scenario, opponent=None)
    observations, *_, info = rollout(envs, seed=0, steps=15)[-1]
    columns = [scenario.layout.places[each.name] for each in trained.description.inputs(scenario)]
    seen, masks = torch.from_numpy(observations[:, columns]), info["action_mask"]
    expected = trained.crew.models[0].policy.assess(seen, masks)[0].T.exp().detach().numpy()

    assert masks[:, scenario.action_names.index("foe1")].any()
    np.testing.assert_allclose(
        trained.npc().probabilities(observations, masks), expected, atol=1e-5
    )


def test_habits_tell_a_card_that_gangs_up_from_one_that_does_not(write):
    scenario = load_scenario(brawl(3, 3), {"field": None, "Hero.life_points": 500})
    ganging, scattering = (
        habits_of(scenario, write(f"rules: [do: [{aim}, hack]]"), "idle", "Goblin", 20)["focus"]
        for aim in ("weakest", "foes")
    )

    assert ganging > 0.9 > 0.5 > scattering
