"""What `tiers`, `export` and `serve` share: an NPC, and the scenario to use it in."""

from typing import Annotated

from typer import Argument, Option

from redash_env import Policy, RedashError, load_policy, load_scenario
from redash_env.policies.npc import Npc
from redash_experiments.cli.options import overrides
from redash_experiments.cli.output import asides

NpcName = Annotated[str, Argument(metavar="NPC", help="A trained NPC's folder, or champion.")]
Setting = Annotated[
    str | None,
    Option(
        "--scenario",
        metavar="SCENARIO",
        help="Where it will play; by default where it was trained.",
    ),
]
Team = Annotated[
    str | None, Option(metavar="TEAM", help="The team that it will play; by default both.")
]
Fights = Annotated[
    int | None,
    Option(
        metavar="N",
        min=2,
        max=1_000_000,
        help="Fights in each match; by default 20,000, or 8,000 for teams.",
    ),
]


def loaded(name: str, scenario: str | None, changes: list[str] | None) -> Policy:
    with asides():
        if scenario:
            return load_policy(name, load_scenario(scenario, overrides(changes)))
        policy = load_policy(name)
        return load_policy(policy, load_scenario(policy.scenario, overrides(changes)))


def trained(policy: Policy, job: str) -> Npc:
    if not isinstance(policy, Npc):
        raise RedashError(f"{job} needs a trained NPC, and {policy.name} is not one")
    return policy


def usual_fights(policy: Policy) -> int:
    return 8000 if policy.scenario.has_teams else 20_000
