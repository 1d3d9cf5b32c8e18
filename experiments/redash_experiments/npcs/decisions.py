"""Real decisions, gathered from play."""

import numpy as np

from redash_env.batch import Batch
from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Observations, Policy

FIGHTS = 256  # side by side
MOST_BATCHES = 1000


def gather(
    policy: Policy, opponent: Policy, count: int, seed: int, side: str | None = None
) -> tuple[Observations, Masks]:
    """About `count` of the decisions that `policy` faces, drawn evenly from whole fights."""
    scenario, generator = policy.scenario, np.random.default_rng(seed)
    batch = Batch(scenario, min(FIGHTS, count), (None, opponent), scenario.team(side))
    observations, masks = [], []
    for played in range(MOST_BATCHES):
        batch.seed(seed, batch.rows + played * FIGHTS)
        batch.start()
        while len(rows := np.flatnonzero(~batch.over)):
            kept = rows[generator.random(len(rows)) < 0.5]  # neighbours are much alike
            observations.append(batch.observations[kept])
            masks.append(batch.masks[kept])
            batch.advance(rows, batch.choose(policy, rows))
        if (found := sum(map(len, masks))) >= count:
            break
    if not found:
        raise RedashError(f"{policy.name} never has a choice to make in {scenario.name}")
    kept = generator.permutation(found)[:count]
    return np.concatenate(observations)[kept], np.concatenate(masks)[kept]
