"""Starting a new NPC, from nothing or from a trained one whose scenario may differ."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from redash_agents.inputs import SEAT, describe, random_play
from redash_agents.settings import Settings
from redash_agents.trainer import Trainer
from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Policy
from redash_env.policies.networks import Tensors
from redash_env.policies.npc import Description, Input, Npc, bind
from redash_env.scenario import Scenario


def new_trainer(
    scenario: Scenario,
    settings: Settings,
    seed: int,
    parent: Policy | None = None,
    notes: Mapping[str, object] | None = None,
    seated: bool = False,
    **terms: Any,
) -> Trainer:
    """`notes` are stored with the settings. `terms` are the `Trainer`'s."""
    start = None if parent is None else as_parent(parent)
    settings = shaped_like(settings, start) if start else settings
    recipe = {**settings.model_dump(), **(notes or {})}
    description = describe(scenario, recipe, seed, start.description if start else None)
    if seated:
        description = description.model_copy(update={"features": [SEAT, *description.features]})
    trainer = Trainer(scenario, description, settings, **terms)
    if start:
        take_after(trainer, start)
    return trainer


def take_after(trainer: Trainer, parent: Policy) -> None:
    trainer.restore(inherit(as_parent(parent), trainer.description, trainer.settings.softening))


def suits(npc: Npc) -> bool:
    """Whether its kind of network is the one that training uses in its scenario."""
    return (npc.description.network == "shared") == npc.scenario.has_teams


def as_parent(policy: Policy) -> Npc:
    """The policy, if training in its scenario can start from it."""
    if not isinstance(policy, Npc):
        raise RedashError(f"{policy.name} is not a trained NPC, so training cannot start from it")
    if not suits(policy):
        kinds = ("a duel", "teams") if policy.scenario.has_teams else ("teams", "a duel")
        raise RedashError("{} was trained for {}, not for {}".format(policy.name, *kinds))
    return policy


def shaped_like(settings: Settings, parent: Npc) -> Settings:
    """A child's layers are as wide as its parent's."""
    layers = [layer.width for layer in parent.network.trunk]
    code = len(parent.weights.get("encoder.bias", ())) or settings.code
    return settings.model_copy(update={"layers": layers, "code": code})


def inherit(parent: Npc, child: Description, softening: float = 1) -> Tensors:
    """Weights that play as the parent does, but give each action that it never met a fair chance.

    Logits are divided by `softening`, which lets training try what the parent had given up.
    """
    weights = {name: tensor.astype(np.float32) for name, tensor in parent.weights.items()}
    old, assumed = parent.description, parent.scenario.layout.assumed
    rewire(weights, "trunk.0", old.features, child.features, assumed)
    if child.network == "shared":
        own = {name.removeprefix("self."): value for name, value in assumed.items()}
        rewire(weights, "encoder", old.fighter_features, child.fighter_features, own)
    sharpen(weights, 1 / softening)
    known = np.isin(child.actions, old.actions)
    rows = [old.actions.index(name) if name in old.actions else 0 for name in child.actions]
    for name in "actor.weight", "actor.bias":
        weights[name] = weights[name][rows]
    if not known.all():
        introduce(Npc(parent.name, parent.scenario, child, weights), known)
    return weights


def sharpen(weights: Tensors, factor: float) -> None:
    """Multiply every logit."""
    for name in weights:
        if name.startswith(("actor.", "query.")):
            weights[name] *= factor


def rewire(
    weights: Tensors,
    layer: str,
    old: Sequence[Input],
    new: Sequence[Input],
    assumed: dict[str, int],
) -> None:
    """Make a layer read `new` inputs in place of `old` ones, and give the same output."""
    reading, rest = np.hsplit(weights[f"{layer}.weight"], [len(old)])
    columns, gains, shifts = bind(old, new, assumed)
    rewired = np.zeros((len(reading), len(new)), np.float32)
    rewired[:, columns[gains != 0]] = (reading * gains)[:, gains != 0]
    weights[f"{layer}.weight"] = np.hstack([rewired, rest])
    weights[f"{layer}.bias"] += reading @ shifts


def introduce(npc: Npc, known: Masks) -> None:
    """Fit each new action's logit, so that it has about one chance in however many are legal."""
    played = [
        (each.observations.copy(), each.masks.copy()) for each in random_play(npc.scenario, 128, 64)
    ]
    observations, masks = map(np.concatenate, zip(*played, strict=True))
    summaries = npc.network.think(npc.inputs(observations))[0]
    summaries = np.column_stack([summaries, np.ones(len(summaries))])
    logits = summaries @ np.column_stack([npc.weights["actor.weight"], npc.weights["actor.bias"]]).T
    usable = masks[:, : len(known)] & known
    for action in np.flatnonzero(~known):
        rows = masks[:, action] & usable.any(axis=1)
        total = np.logaddexp.reduce(np.where(usable, logits, -np.inf)[rows], axis=1)
        fair, seen = total - np.log(usable[rows].sum(axis=1)), summaries[rows]
        fitted = np.linalg.solve(seen.T @ seen + np.eye(seen.shape[1]), seen.T @ fair)  # ridge
        npc.weights["actor.weight"][action], npc.weights["actor.bias"][action] = (
            fitted[:-1],
            fitted[-1],
        )
