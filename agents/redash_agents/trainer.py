"""Trains an NPC with MaskablePPO, by self-play or against a fixed opponent."""

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger

from redash_agents.network import FlatPolicy, SharedPolicy
from redash_agents.rollouts import TeamBuffer, TrainingEnv
from redash_agents.settings import Settings
from redash_env.batch import check_seed
from redash_env.envs.episodes import Episodes
from redash_env.errors import RedashError
from redash_env.policies.loading import PolicyLike
from redash_env.policies.networks import ROLE_FLAGS, Tensors
from redash_env.policies.npc import Description, Input, Npc
from redash_env.scenario import Scenario
from redash_env.tactics.conditions import TARGET_BLOCK


def use_hardware(device: str, workers: int) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise RedashError(f"cannot train on {device!r}: {str(error).splitlines()[0]}") from None
    torch.set_num_threads(min(workers, torch.get_num_threads()))


def varying_features(scenario: Scenario) -> list[str]:
    """The features that change in random play.

    The rest teach nothing, and their untrained weights would be noise in another scenario.
    """
    episodes = Episodes(512, scenario, opponent=None)
    batch, generator, layout = episodes.batch, np.random.default_rng(0), scenario.layout
    episodes.seed(0, batch.rows)
    episodes.begin(batch.rows)
    first = batch.observations[0].copy()
    playable = np.isin(scenario.action_names, scenario.tables.groups["any"])
    varies = np.zeros(len(first), bool)
    for _ in range(1000):
        varies |= (batch.observations != first).any(axis=0)
        noise = generator.random(batch.masks.shape, np.float32) + playable
        episodes.step((noise * batch.masks).argmax(axis=1))
    return [name for name, kept in zip(layout.names, varies, strict=True) if kept]


def describe(scenario: Scenario, settings: dict[str, object], seed: int) -> Description:
    """A new NPC for a scenario."""
    layout, varying = scenario.layout, varying_features(scenario)
    inputs = {
        feature.name: Input(name=feature.name, centre=feature.centre, scale=feature.scale)
        for feature in layout.features
    }
    features, fighter_features, actions = varying, [], scenario.action_names
    if scenario.has_teams:
        split = [name.partition(".") for name in varying]
        # Where the target's block lies depends on the size of the teams, and its own flag says it.
        features = [
            name for name in varying if name.partition(".")[0] not in (*layout.blocks, TARGET_BLOCK)
        ]
        fighter_features = [
            *ROLE_FLAGS,
            *(name for block, _, name in split if block in layout.blocks),
        ]
        actions = actions[: len(actions) - len(layout.blocks[1:])]
    return Description(
        ruleset=scenario.ruleset.name,
        network="shared" if scenario.has_teams else "flat",
        features=[inputs[name] for name in features],
        fighter_features=[
            inputs[f"self.{name}"].model_copy(update={"name": name})
            for name in dict.fromkeys(fighter_features)
        ],
        actions=actions,
        scenario=scenario.data,
        settings=settings,
        seed=check_seed(seed),
    )


class Trainer:
    """`steps` counts the decisions learned from. In self-play, that is both teams' decisions."""

    def __init__(
        self,
        scenario: Scenario,
        description: Description,
        settings: Settings,
        opponent: PolicyLike | None = None,
        side: str | None = None,
        device: str = "cpu",
        steps: int = 0,
    ) -> None:
        self.scenario, self.description, self.settings = scenario, description, settings
        self.steps = steps
        names, places = [each.name for each in description.inputs(scenario)], scenario.layout.places
        if description.outputs(scenario) != scenario.action_names or not {*names} <= {*places}:
            raise RedashError("this run was started with other actions or features")
        setting = {"scenario": scenario, "opponent": opponent, "side": side}
        columns, rewards = [places[name] for name in names], settings.rewards.model_dump()
        env = TrainingEnv(settings.fights, columns, rewards=rewards, **setting)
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

    def npc(self) -> Npc:
        return Npc("npc", self.scenario, self.description, self.weights())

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
