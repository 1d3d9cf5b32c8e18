"""What the tests of the interfaces share: ways to play, and fights whose result is certain."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import gymnasium as gym
import numpy as np

from redash_env import load_policy, load_scenario
from redash_env.policies.npc import WEIGHTS, Description, Input, write_tensors

TESTS = Path(__file__).parent
ENCOUNTER = "redash/Encounter-v0"
DUEL = "redash/Duel-v0"
SHORT = {"rules.max_rounds": 3}
PETE_FIRST = {"Pete.initiative": 11, "Steve.initiative": 6}


def deadly(fighter):
    """Overrides under which a twin cannot miss, and any hit of its own ends the fight."""
    return {f"{fighter}.abilities.coordination": 500, f"{fighter}.damage_bonus": 5000}


# Whoever moves first wins with `pierce`.
SUDDEN_DEATH = deadly("Pete") | deadly("Steve")


def python(code, cwd=TESTS, **variables):
    command, variables = [sys.executable, "-c", code], os.environ | variables
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@cache
def short(scenario):
    """A shipped scenario that nobody gives up and that soon ends. Some take long to load."""
    return load_scenario(scenario, SHORT | stubborn(scenario))


def stubborn(scenario):
    """Overrides that stop a fight from ending at once, in a ruleset where one may submit."""
    can_submit = "allow_submit" in load_scenario(scenario).data["rules"]
    return {"rules.allow_submit": False} if can_submit else {}


def staying(fight):
    """The legal choices, short of giving up."""
    return [name for name in fight.legal_actions() if name in fight.scenario.tables.groups["any"]]


def card_chances(write, rules, fight):
    """The choices of a card with these rules, by name."""
    text = "rules:\n" + "".join(f"  - {{{rule}}}\n" for rule in rules)
    card = load_policy(write(text), fight.scenario)
    row = card.probabilities(fight.observe(), fight.action_mask())
    return {name: chance for name, chance in zip(fight.action_names, row, strict=True) if chance}


def make(**settings):
    return gym.make(DUEL, **{"opponent": "random", **settings})


def make_vec(size, **settings):
    return gym.make_vec(DUEL, num_envs=size, **{"opponent": "random", **settings})


def any_legal(masks, generator):
    """A uniform choice over the whole of each mask."""
    counts = np.cumsum(masks, axis=-1, dtype=np.uint8)
    skipped = (generator.random(counts.shape[:-1]) * counts[..., -1]).astype(np.uint8)
    return (counts > skipped[..., None]).argmax(axis=-1)


def carry_on(env, masks, steps=40):
    """Everything that a single or vector env returns over some steps of seeded random play."""
    generator, returned = np.random.default_rng(0), []
    for _ in range(steps):
        returned.append(env.step(any_legal(masks, generator)))
        if returned[-1][2] is True:
            returned.append(env.reset())
        masks = returned[-1][-1]["action_mask"]
    return returned


def rollout(env, seed, steps=40):
    first = env.reset(seed=seed)
    return [first, *carry_on(env, first[1]["action_mask"], steps)]


def positions(fight, generator):
    """Play at random, short of giving up, and stop at each decision."""
    while fight.decision:
        yield fight
        fight.step(generator.choice(staying(fight)))


def as_lists(data):
    """Nested arrays as plain data, which `==` compares whole."""
    if isinstance(data, np.ndarray):
        return [as_lists(each) for each in data] if data.dtype == object else data.tolist()
    if isinstance(data, dict):
        return {key: as_lists(value) for key, value in data.items()}
    return [as_lists(each) for each in data] if isinstance(data, list | tuple) else data


def write_npc(folder, scenario="twins"):
    """An untrained NPC with strong and varied preferences."""
    scenario, generator = load_scenario(scenario), np.random.default_rng(0)
    features = scenario.layout.features
    Description(
        ruleset=scenario.ruleset.name,
        features=[Input(name=each.name, centre=each.centre, scale=each.scale) for each in features],
        actions=scenario.action_names,
        scenario=scenario.data,
        settings={},
        seed=0,
    ).write(folder)
    shapes = {"trunk.0": (8, len(features)), "actor": (len(scenario.action_names), 8)}
    weights = {}
    for layer, shape in shapes.items():
        weights[f"{layer}.weight"] = generator.normal(0, 0.3, shape).astype(np.float32)
        weights[f"{layer}.bias"] = generator.normal(0, 0.3, shape[0]).astype(np.float32)
    write_tensors(folder / WEIGHTS, weights)
    return folder


class Sampled:
    """A policy known only by its probabilities, so that it is played from Python."""

    def __init__(self, policy):
        self.probabilities = policy.probabilities
