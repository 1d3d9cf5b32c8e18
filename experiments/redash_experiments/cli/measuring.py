"""`redash habits`."""

from typing import Annotated

from typer import Argument, Option

from redash_env import load_scenario
from redash_experiments.cli.options import (
    POLICY_HELP,
    Changes,
    Json,
    ScenarioName,
    Seed,
    overrides,
)
from redash_experiments.cli.output import asides, say_json, say_table
from redash_experiments.habits import habits_in, habits_of


def habits(
    scenario: ScenarioName,
    policies: Annotated[list[str], Argument(metavar="POLICY", help=POLICY_HELP)],
    side: Annotated[str, Option(metavar="TEAM", help="The team that each policy plays.")],
    against: Annotated[str, Option(metavar="POLICY", help="Plays the other team.")] = "tactician",
    fights: Annotated[
        int, Option(metavar="N", min=1, max=100_000, help="Fights for each policy.")
    ] = 300,
    seed: Seed = 0,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Measure the habits of policies in a fight of teams.

    Counts ganging up, and whatever else the ruleset defines.
    """
    setting = load_scenario(scenario, overrides(changes))
    with asides():
        found = {name: habits_of(setting, name, against, side, fights, seed) for name in policies}
    if as_json:
        say_json({"habits": found})
        return
    rows = [
        (
            about,
            *("-" if own[habit] is None else format(own[habit], form) for own in found.values()),
        )
        for habit, (about, form, _) in habits_in(setting).items()
    ]
    say_table(["", *found], rows, len(found))
