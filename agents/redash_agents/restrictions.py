"""Restricted play: one side is forbidden some actions, or made to take them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.records import index_of
from redash_env.policies.base import Masks, Observations, Policy, harmless
from redash_env.scenario import Scenario


def members(scenario: Scenario, names: Iterable[str]) -> list[str]:
    """The actions that some names stand for, singly or by group."""
    groups = {name: [name] for name in scenario.action_names} | dict(scenario.tables.groups)
    known = [name for name, group in groups.items() if group]
    named = {each for name in names for each in groups[known[index_of("action", name, known)]]}
    return [name for name in scenario.action_names if name in named]


class Restriction:
    """Never take an action of `forbid`; take one of `always` whenever one is legal."""

    def __init__(
        self, scenario: Scenario, forbid: Iterable[str] = (), always: Iterable[str] = ()
    ) -> None:
        self.allowed = ~np.isin(scenario.action_names, members(scenario, forbid))
        self.forced = np.isin(scenario.action_names, members(scenario, always))

    def narrow(self, masks: Masks) -> Masks:
        """A decision with nothing left keeps its harmless default."""
        narrowed = masks & self.allowed
        if self.forced.any():
            bound = narrowed[:, self.forced].any(axis=1)
            narrowed[bound] &= self.forced
        stuck = np.flatnonzero(~narrowed.any(axis=1))
        narrowed[stuck, harmless(masks[stuck])] = True
        return narrowed


class Watched(Policy):
    """A policy under a restriction, which counts how often it meets and takes each action."""

    def __init__(self, policy: Policy, restriction: Restriction | None = None) -> None:
        super().__init__(policy.name, policy.scenario)
        self.policy, self.restriction = policy, restriction
        self.offered, self.taken = np.zeros((2, len(policy.scenario.action_names)))

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        masks = self.restriction.narrow(masks) if self.restriction else masks
        chances = self.policy.weigh(observations, masks)
        self.offered += masks.sum(axis=0)
        self.taken += chances.sum(axis=0)
        return chances

    def for_scenario(self, scenario: Scenario) -> Policy:
        return self.policy.for_scenario(scenario)
