"""Trains an NPC with MaskablePPO, by self-play or against a fixed opponent."""

from collections.abc import Mapping
from threading import Lock
from typing import Any, cast

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger

from redash_agents.crew import Crew
from redash_agents.inputs import SEAT
from redash_agents.network import FlatPolicy, SharedPolicy
from redash_agents.restrictions import Restriction
from redash_agents.rollouts import TeamBuffer, TrainingEnv
from redash_agents.settings import Settings
from redash_env.batch import MAX_NUMBERS
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.policies.networks import Tensors
from redash_env.policies.npc import Description, Npc
from redash_env.scenario import Scenario

BARRIER_ENDS = 0.7  # of the way through a run, which leaves time to drop the bad actions again
LEAST_SHARE = 512  # rows for each thread; with fewer, threads only wait for Python's lock


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise RedashError(f"cannot train on {device!r}: {str(error).splitlines()[0]}") from None


class Trainer:
    """`steps` counts the decisions learned from. In self-play, that is both teams' decisions.

    `restrictions` bind teams, by number. A seed repeats its run if `workers` is the same.
    """

    def __init__(
        self,
        scenario: Scenario,
        description: Description,
        settings: Settings,
        opponent: PolicyLike | None = None,
        side: str | None = None,
        device: str = "cpu",
        steps: int = 0,
        restrictions: Mapping[int, Restriction] | None = None,
        workers: int = 1,
    ) -> None:
        check_device(device)
        torch.set_num_threads(1)  # a `Crew` has its own threads
        self.scenario, self.description, self.settings = scenario, description, settings
        self.steps = steps
        self.seated = description.features[:1] == [SEAT]
        names = [each.name for each in description.inputs(scenario)[self.seated :]]
        places = scenario.layout.places
        if description.outputs(scenario) != scenario.action_names or not {*names} <= {*places}:
            raise RedashError("this run was started with other actions or features")
        rollout = settings.fights * settings.horizon
        if rollout > (most := MAX_NUMBERS // max(1, len(names))):
            raise RedashError(
                f"`fights` times `horizon` is at most {most:,} for {scenario.name}, or the "
                "decisions would fill the memory. Lower them in a --preset"
            )
        fitting = min(settings.fights, settings.minibatch) // LEAST_SHARE
        copies = max(1, min(workers, fitting)) if device == "cpu" else 1
        terms = {
            "columns": [places[name] for name in names],
            "restrictions": restrictions,
            "opponent": None if opponent is None else load_policy(opponent, scenario),
            "side": side,
            # An opponent may be anyone's Python, so it is asked by one thread at a time.
            "turns": None if opponent is None else Lock(),
        }
        # Hashed, so that training meets neither the arena's fights nor, on resuming, its own again.
        seeds = np.random.SeedSequence([description.seed, steps]).generate_state(2 * copies)
        self.crew = Crew([self._ppo(copies, device, pair, terms) for pair in seeds.reshape(-1, 2)])

    def _ppo(self, copies: int, device: str, seeds: Any, terms: Any) -> MaskablePPO:
        seed, fight_seed = seeds.tolist()
        scenario, description, settings = self.scenario, self.description, self.settings
        env = TrainingEnv(
            settings.fights // copies,
            seated=self.seated,
            rewards=settings.rewards.model_dump(),
            scenario=scenario,
            **terms,
        )
        model = MaskablePPO(
            SharedPolicy if description.network == "shared" else FlatPolicy,
            env,
            n_steps=settings.horizon,
            batch_size=settings.minibatch // copies,
            n_epochs=settings.epochs,
            gamma=1.0,  # a win is worth the same whenever it comes
            gae_lambda=settings.gae_lambda,
            rollout_buffer_class=TeamBuffer,
            rollout_buffer_kwargs={"env": env, "seed": seed},
            policy_kwargs={
                "seed": seed,
                "layers": settings.layers,
                "code": settings.code,
                "blocks": len(scenario.layout.blocks),
                "width": len(description.fighter_features),
            },
            seed=seed,
            device=device,
        )
        env.seed((1 << 62) + (fight_seed << 20))
        model.set_logger(Logger(None, []))
        return model

    @property
    def progress(self) -> float:
        return min(1.0, self.steps / self.settings.steps)

    def update(self) -> dict[str, float]:
        """Play one set of decisions and learn from it. Gives PPO's statistics."""
        settings, progress, models = self.settings, self.progress, self.crew.models
        entropy = settings.entropy + (settings.final_entropy - settings.entropy) * progress
        barrier = settings.barrier * max(0, 1 - progress / BARRIER_ENDS)
        for model in models:
            model.ent_coef, cast(FlatPolicy, model.policy).barrier = entropy, barrier
        rate = settings.learning_rate * (1 - progress)
        self.crew.learn(rate)
        self.steps += sum(model.n_envs * model.n_steps for model in models)
        statistics = models[0].logger.name_to_value | {"train/learning_rate": rate}
        return {name: float(value) for name, value in statistics.items()}

    def weights(self) -> Tensors:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.crew.weights.items()}

    def npc(self, team: int = 0) -> Npc:
        """The network as it stands. One that reads its seat is fixed in `team`'s."""
        description, weights = self.description, self.weights()
        if self.seated:
            description = description.model_copy(update={"features": description.features[1:]})
            weights["trunk.0.bias"] += weights["trunk.0.weight"][:, 0] * (1 - 2 * team)
            weights["trunk.0.weight"] = weights["trunk.0.weight"][:, 1:].copy()
        return Npc("npc", self.scenario, description, weights)

    def checkpoint(self) -> Tensors:
        """The weights and the optimiser's memory of them."""
        memory = self.crew.adam.state[self.crew.flat].items()
        return self.weights() | {f"adam/{part}": each.cpu().numpy().copy() for part, each in memory}

    def restore(self, tensors: Tensors) -> None:
        """Take up a checkpoint, or weights alone."""
        crew, flat = self.crew, self.crew.flat
        places = dict(crew.weights)
        if any(name.startswith("adam/") for name in tensors):
            memory = crew.adam.state[flat]
            memory.update(step=flat.new_zeros(()), exp_avg=flat.clone(), exp_avg_sq=flat.clone())
            places |= {f"adam/{part}": each for part, each in memory.items()}
        for name, place in places.items():
            if name not in tensors or tensors[name].shape != place.shape:
                raise RedashError("the checkpoint does not fit this run's network")
            place.copy_(torch.tensor(tensors[name]))
