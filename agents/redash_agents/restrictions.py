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
        self.names = members(scenario, forbid), members(scenario, always)
        forbidden, self.forced = (np.isin(scenario.action_names, each) for each in self.names)
        self.allowed = ~forbidden

    def narrow(self, masks: Masks) -> Masks:
        """A decision with nothing left keeps its harmless default."""
        narrowed = masks & self.allowed
        if self.forced.any():
            bound = narrowed[:, self.forced].any(axis=1)
            narrowed[bound] &= self.forced
        stuck = np.flatnonzero(~narrowed.any(axis=1))
        narrowed[stuck, harmless(masks[stuck])] = True
        return narrowed


class Restricted(Policy):
    def __init__(self, policy: Policy, restriction: Restriction) -> None:
        super().__init__(policy.name, policy.scenario)
        self.policy, self.restriction = policy, restriction

    def weigh(self, observations: Observations, masks: Masks) -> NDArray[Any]:
        return self.policy.weigh(observations, self.restriction.narrow(masks))

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Restricted(
            self.policy.for_scenario(scenario), Restriction(scenario, *self.restriction.names)
        )
