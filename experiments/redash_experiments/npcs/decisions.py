"""Real decisions, gathered from play."""

from typing import Any

import numpy as np

from redash_env.batch import Batch
from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Observations, Policy

FIGHTS = 256  # side by side
MOST_BATCHES = 1000


def gather(
    policy: Policy, opponent: Policy, count: int, seed: int, side: str | None = None
) -> tuple[Observations, Masks]:
    """`count` of the decisions that `policy` faces, drawn evenly from whole fights.

    They come in no order, so any slice of them is as fair a sample.
    """
    scenario, generator = policy.scenario, np.random.default_rng(seed)
    batch = Batch(scenario, min(FIGHTS, count), (None, opponent), scenario.team(side))
    # Each decision gets a lot, and those under a bar are kept. The bar falls as they pile up.
    parts: list[tuple[Any, ...]] = []
    bar, found = 0.5, 0  # neighbours are much alike, so half at most

    def lowest() -> tuple[Any, ...]:
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        kept = columns[0].argsort()[:count]
        return tuple(column[kept] for column in columns)

    for played in range(MOST_BATCHES):
        batch.seed(seed, batch.rows + played * FIGHTS)
        batch.start()
        while len(rows := np.flatnonzero(~batch.over)):
            lots = generator.random(len(rows))
            kept = rows[lots < bar]
            parts.append((lots[lots < bar], batch.observations[kept], batch.masks[kept]))
            if (found := found + len(kept)) > 2 * count:
                parts, found = [lowest()], count
                bar = parts[0][0][-1]
            batch.advance(rows, batch.choose(policy, rows))
        if found >= count:
            break
    if not found:
        raise RedashError(f"{policy.name} never has a choice to make in {scenario.name}")
    return lowest()[1:]
