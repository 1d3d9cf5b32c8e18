"""Trains an NPC with MaskablePPO, by self-play or against a fixed opponent."""

from collections.abc import Mapping

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger

from redash_agents.inputs import SEAT
from redash_agents.network import FlatPolicy, SharedPolicy
from redash_agents.restrictions import Restriction
from redash_agents.rollouts import TeamBuffer, TrainingEnv
from redash_agents.settings import Settings
from redash_env.batch import MAX_NUMBERS
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike
from redash_env.policies.networks import Tensors
from redash_env.policies.npc import Description, Npc
from redash_env.scenario import Scenario


def use_hardware(device: str, workers: int) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise RedashError(f"cannot train on {device!r}: {str(error).splitlines()[0]}") from None
    torch.set_num_threads(min(workers, torch.get_num_threads()))


class Trainer:
    """`steps` counts the decisions learned from. In self-play, that is both teams' decisions.

    `restrictions` bind teams, by number.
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
    ) -> None:
        self.scenario, self.description, self.settings = scenario, description, settings
        self.steps = steps
        self.seated = description.features[:1] == [SEAT]
        names = [each.name for each in description.inputs(scenario)[self.seated :]]
        places = scenario.layout.places
        if description.outputs(scenario) != scenario.action_names or not {*names} <= {*places}:
            raise RedashError("this run was started with other actions or features")
        if settings.fights * settings.horizon > (most := MAX_NUMBERS // max(1, len(names))):
            raise RedashError(
                f"`fights` times `horizon` is at most {most:,} for {scenario.name}, or the "
                "decisions would fill the memory. Lower them in a --preset"
            )
        env = TrainingEnv(
            settings.fights,
            [places[name] for name in names],
            self.seated,
            restrictions,
            rewards=settings.rewards.model_dump(),
            scenario=scenario,
            opponent=opponent,
            side=side,
        )
        blocks, width = len(scenario.layout.blocks), len(description.fighter_features)
        # Hashed, so that training meets neither the arena's fights nor, on resuming, its own again.
        torch_seed, fight_seed = np.random.SeedSequence([description.seed, steps]).generate_state(2)
        self.model = MaskablePPO(
            SharedPolicy if description.network == "shared" else FlatPolicy,
            env,
            learning_rate=lambda _: settings.learning_rate * (1 - self.progress),
            n_steps=settings.horizon,
            batch_size=settings.minibatch,
            n_epochs=settings.epochs,
            gamma=1.0,  # a win is worth the same whenever it comes
            gae_lambda=settings.gae_lambda,
            rollout_buffer_class=TeamBuffer,
            rollout_buffer_kwargs={"env": env},
            policy_kwargs={
                "layers": settings.layers,
                "code": settings.code,
                "blocks": blocks,
                "width": width,
            },
            seed=int(torch_seed),
            device=device,
        )
        env.seed((1 << 62) + (int(fight_seed) << 20))
        self.model.set_logger(Logger(None, []))

    @property
    def progress(self) -> float:
        return min(1.0, self.steps / self.settings.steps)

    def update(self) -> dict[str, float]:
        """Play one set of decisions and learn from it. Gives PPO's statistics."""
        settings, model = self.settings, self.model
        model.ent_coef = (
            settings.entropy + (settings.final_entropy - settings.entropy) * self.progress
        )
        rollout = settings.fights * settings.horizon
        model.learn(rollout, log_interval=None, reset_num_timesteps=False)  # type: ignore[arg-type]
        self.steps += rollout
        return {name: float(value) for name, value in model.logger.name_to_value.items()}

    def weights(self) -> Tensors:
        state = self.model.policy.state_dict()
        return {name: tensor.cpu().numpy().copy() for name, tensor in state.items()}

    def npc(self, team: int = 0) -> Npc:
        """The network as it stands. One that reads its seat is fixed in `team`'s."""
        description, weights = self.description, self.weights()
        if self.seated:
            description = description.model_copy(update={"features": description.features[1:]})
            weights["trunk.0.bias"] += weights["trunk.0.weight"][:, 0] * (1 - 2 * team)
            weights["trunk.0.weight"] = weights["trunk.0.weight"][:, 1:].copy()
        return Npc("npc", self.scenario, description, weights)

    def checkpoint(self) -> Tensors:
        """The weights and the optimiser's memory of each."""
        tensors, policy = self.weights(), self.model.policy
        for name, parameter in policy.named_parameters():
            for part, value in policy.optimizer.state[parameter].items():
                tensors[f"adam/{part}/{name}"] = value.cpu().numpy()
        return tensors

    def restore(self, tensors: Tensors) -> None:
        policy, device = self.model.policy, self.model.device
        loaded = {name: torch.tensor(array, device=device) for name, array in tensors.items()}
        try:
            policy.load_state_dict({name: loaded[name] for name in policy.state_dict()})
        except (KeyError, RuntimeError):
            raise RedashError("the checkpoint does not fit this run's network") from None
        for name, parameter in policy.named_parameters():
            policy.optimizer.state[parameter] = {
                key.split("/")[1]: value
                for key, value in loaded.items()
                if key.endswith(f"/{name}")
            }
