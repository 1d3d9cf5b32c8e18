"""Checks an Actor/Reactor scenario, and makes the tables that the rules read."""

from collections.abc import Sequence
from dataclasses import replace

from redash_env.blueprint import Blueprint
from redash_env.engine.records import spellings
from redash_env.engine.ruleset import Data, Tables
from redash_env.rulesets.actor_reactor import observer
from redash_env.rulesets.actor_reactor.actions import (
    GROUPS,
    Action,
    Destination,
    members,
    spends,
)
from redash_env.rulesets.actor_reactor.house_rules import Rules
from redash_env.rulesets.actor_reactor.sheet import Sheet, finish

BLUEPRINT = Blueprint(
    sheet=Sheet,
    rules=Rules,
    pages=[spellings(Action), spellings(Destination)],
    common=observer.COMMON,
    block=observer.BLOCK,
    groups={name: members(actions) for name, actions in GROUPS.items()}
    | {"destinations": spellings(Destination)},
    ground=(60, 60),
    spacing=4,
    finish=finish,
)


def resolve(data: Data, versions: Sequence[Data]) -> tuple[Data, Tables]:
    data, tables = BLUEPRINT.resolve(data, versions)
    rules = tables.rules[0]
    costs = data["rules"]["point_costs"]
    rules.prices[:] = [costs.get(action.name.lower(), spends(action)) for action in Action]
    for points in range(len(rules.affordable)):
        rules.affordable[points] = sum(1 << each for each in Action if rules.prices[each] <= points)
    # No rule here is `@extra`, but the extended kernel is faster: it observes less for a card.
    return data, replace(tables, extended=True)
