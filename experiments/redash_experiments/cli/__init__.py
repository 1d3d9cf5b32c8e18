"""The `redash` command. Each command imports what it needs, so that the others start quickly."""

import sys

import typer

from redash_env.errors import RedashError, printable
from redash_experiments.cli import (
    arena,
    design,
    exact,
    exploit,
    fights,
    measuring,
    playing,
    scenarios,
    shipping,
    suite,
    training,
)

app = typer.Typer(
    help="Tabletop combat: watch fights, compare policies and train NPCs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(scenarios.list_shipped)
app.command()(scenarios.new)
app.command()(scenarios.check)
app.command()(fights.fight)
app.command()(fights.replay)
app.command()(playing.play)
app.command()(training.train)
app.command()(arena.arena)
app.command()(arena.compare)
app.command()(suite.suite)
app.command()(measuring.habits)
app.command()(exploit.exploit)
app.command()(exact.odds)
app.command()(exact.solve)
app.command()(design.balance)
app.command()(design.study)
app.command()(shipping.tiers)
app.command()(shipping.export)
app.command()(shipping.serve)
app.command()(measuring.bench)


def main() -> None:
    for stream in sys.stdout, sys.stderr:  # a name that the console lacks must not stop a command
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="redash")
    except (RedashError, OSError, MemoryError) as error:  # the last two: the machine's limits
        print(f"redash: {printable(str(error) or 'out of memory')}", file=sys.stderr)
        sys.exit(2)
