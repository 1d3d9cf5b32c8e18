"""The arguments that several commands share."""

from typing import Annotated, Any

from typer import Argument, Option

from redash_env.documents import parse_value
from redash_env.errors import RedashError

POLICY_HELP = (
    "A name from `redash list`, a card's path, an NPC's or a solution's folder, or file.py:name."
)

ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A name from `redash list`, or a YAML path.")
]
PolicyName = Annotated[str, Argument(metavar="POLICY", help=POLICY_HELP)]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]
Side = Annotated[str | None, Option(metavar="TEAM", help="The first policy plays only this team.")]
Changes = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help="Override a value, such as actions.hack.pap=5. May be repeated.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace earlier results.")]
Workers = Annotated[int, Option(metavar="N", min=1, max=256, help="Cores to use.")]


def overrides(changes: list[str] | None) -> dict[str, Any]:
    found = {}
    for change in changes or []:
        key, equals, text = (part.strip() for part in change.partition("="))
        if not (key and equals and text):
            raise RedashError(f"--set takes KEY=VALUE, such as actions.hack.pap=5, not {change!r}")
        if key in found:
            raise RedashError(f"--set gives {key} twice")
        found[key] = parse_value(text, key)
    return found
