"""Training on several threads, and the bonus that keeps rare actions alive."""

import threading

import numpy as np
import pytest
import torch

from redash_agents.inputs import describe
from redash_agents.settings import load_settings
from redash_agents.trainer import Trainer
from redash_env import load_scenario

SMALL = {"steps": 10**6, "layers": [8], "fights": 1024, "horizon": 4, "minibatch": 1024}


@pytest.fixture(scope="module")
def trainer_with():
    scenario = load_scenario("twins")
    description = describe(scenario, {}, 0)

    def make(changes=(), **terms):
        settings = load_settings().model_copy(update=SMALL | dict(changes))
        return Trainer(scenario, description, settings, **terms)

    return make


def test_two_workers_repeat_their_run_exactly(trainer_with):
    first, second = trainer_with(workers=2), trainer_with(workers=2)
    for trainer in first, second, first, second:
        trainer.update()

    np.testing.assert_equal(first.checkpoint(), second.checkpoint())


@pytest.mark.parametrize(("workers", "threads"), [(1, 1), (2, 2), (64, 2)])
def test_workers_share_the_same_decisions_and_gradient_steps(trainer_with, workers, threads):
    trainer = trainer_with(workers=workers)
    trainer.update()

    assert len(trainer.crew.models) == threads
    assert (trainer.steps, trainer.checkpoint()["adam/step"]) == (4096, 4)


def test_the_network_follows_the_mean_of_the_workers_gradients(trainer_with):
    crew = trainer_with(workers=2).crew
    for model, slope in zip(crew.models, (0.01, -0.04), strict=True):
        (slope * model.policy.actor.bias.sum()).backward()
    crew.step()

    assert crew.views(crew.flat.grad)["actor.bias"].numpy() == pytest.approx(-0.015)
    assert all((model.policy.actor.bias > 0).all() for model in crew.models)


def test_each_worker_plays_its_own_fights_with_the_restored_weights(trainer_with):
    trainer = trainer_with(workers=2)
    weights, passing = trainer.weights(), trainer.scenario.action_names.index("pass")
    weights["actor.bias"][passing] = 50
    trainer.restore(weights)
    trainer.update()
    buffers = [model.rollout_buffer for model in trainer.crew.models]

    assert all((buffer.actions == passing).all() for buffer in buffers)
    assert not np.array_equal(buffers[0].observations, buffers[1].observations)


@pytest.mark.parametrize("on_main_thread", [True, False])
def test_an_opponent_that_fails_on_one_thread_stops_them_all(trainer_with, on_main_thread):
    def opponent(view):
        if (threading.current_thread() is threading.main_thread()) == on_main_thread:
            raise ValueError("out of ideas")
        return view.legal[-1]

    trainer = trainer_with({"horizon": 2}, workers=2, opponent=opponent)
    with pytest.raises(Exception, match="out of ideas"):
        trainer.update()


@pytest.mark.parametrize(("barrier", "pull"), [(0, 0), (0.3, 0.1)])
def test_only_the_barrier_pulls_on_a_legal_action_that_has_died_out(trainer_with, barrier, pull):
    policy = trainer_with().crew.models[0].policy
    policy.barrier, policy.actor.bias.data[0] = barrier, -30
    masks = torch.arange(policy.action_space.n)[None] < 3
    seen = torch.zeros(1, *policy.observation_space.shape)
    policy.evaluate_actions(seen, torch.tensor([1]), masks)[2].backward()

    assert policy.actor.bias.grad[0].item() == pytest.approx(pull, abs=1e-6)
    assert not policy.actor.bias.grad[3:].any()
