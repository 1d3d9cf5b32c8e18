"""A stock SB3 model as a policy."""

from copy import deepcopy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from redash_env.errors import RedashError
from redash_env.policies.base import Masks, Observations


class StockModel:
    """Its action distribution, cut down to the legal actions. Later training leaves it alone."""

    def __init__(self, model: Any) -> None:
        if not hasattr(model.policy, "get_distribution"):
            raise RedashError(f"{type(model).__name__} gives no distribution over actions")
        # The last distribution holds training's graph, which cannot be copied.
        last = getattr(model.policy.action_dist, "distribution", None)
        self.policy = deepcopy(model.policy, {id(last): None})
        self.policy.set_training_mode(False)
        self.__name__ = type(model).__name__

    def probabilities(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        with torch.no_grad():
            seen, _ = self.policy.obs_to_tensor(observations)
            logits = self.policy.get_distribution(seen).distribution.logits.cpu()
        return (
            logits.masked_fill(torch.from_numpy(np.logical_not(masks)), -np.inf).softmax(1).numpy()
        )
