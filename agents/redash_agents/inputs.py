"""What a new NPC reads and chooses in a scenario."""

from collections.abc import Iterator

import numpy as np

from redash_env.batch import Batch, check_seed
from redash_env.envs.episodes import Episodes
from redash_env.policies.networks import ROLE_FLAGS
from redash_env.policies.npc import Description, Input
from redash_env.scenario import Scenario
from redash_env.tactics.conditions import TARGET_BLOCK

# Not a feature of the game: 1 for the first team and -1 for the second. With it, one network can
# learn two sides that look alike but play under different restrictions.
SEAT = Input(name="seat", centre=0, scale=1)


def random_play(scenario: Scenario, fights: int, steps: int) -> Iterator[Batch]:
    """The same batch after each step of play in which nobody gives up."""
    episodes = Episodes(fights, scenario, opponent=None)
    batch, generator = episodes.batch, np.random.default_rng(0)
    episodes.seed(0, batch.rows)
    episodes.begin(batch.rows)
    for _ in range(steps):
        yield batch
        noise = generator.random(batch.masks.shape, np.float32) + scenario.playable
        episodes.step((noise * batch.masks).argmax(axis=1))


def varying_features(scenario: Scenario) -> list[str]:
    """The features that change in random play.

    The rest teach nothing, and their untrained weights would be noise in another scenario.
    """
    batches = random_play(scenario, 512, 1000)
    first = next(batches).observations.copy()
    varies = (first != first[0]).any(axis=0)
    for batch in batches:
        varies |= (batch.observations != first[0]).any(axis=0)
    return [name for name, kept in zip(scenario.layout.names, varies, strict=True) if kept]


def describe(
    scenario: Scenario, settings: dict[str, object], seed: int, parent: Description | None = None
) -> Description:
    """A new NPC for a scenario. It also reads whatever its parent did."""
    layout, wanted = scenario.layout, set(varying_features(scenario))
    wanted |= {each.name for each in parent.inputs(scenario)} if parent else set()
    varying = [name for name in layout.names if name in wanted]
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
        scenario=scenario.written,
        settings=settings,
        seed=check_seed(seed),
    )
