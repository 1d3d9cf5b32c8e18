"""`redash serve`."""

import json
import sys
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from redash_env import Fight
from redash_experiments.cli.npcs import (
    loaded,
)
from redash_experiments.cli.options import (
    POLICY_HELP,
    Changes,
)
from redash_experiments.cli.output import asides


def serve(
    npc: Annotated[str, Argument(metavar="POLICY", help=POLICY_HELP)],
    scenario: Annotated[
        str | None,
        Option(
            "--scenario",
            metavar="SCENARIO",
            help="For states that name none; by default an NPC's own, or else twins.",
        ),
    ] = None,
    changes: Changes = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="For states that bring no dice; by default a fresh one."),
    ] = None,
) -> None:
    """Make an NPC's choices for a game engine.

    Each line of standard input is a fight's state as JSON, and each line of output is a choice.
    """
    from redash_experiments.npcs.server import Server, lines_of

    policy, out = loaded(npc, scenario, changes), sys.stdout
    server = Server(policy, seed)
    with asides(), suppress(BrokenPipeError):
        Fight(policy.scenario, 0)  # so that loading the rules does not delay the first answer
        for line in lines_of(sys.stdin.buffer):
            print(json.dumps(server.reply(line)), file=out, flush=True)
