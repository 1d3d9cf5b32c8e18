"""The `redash` command. Each command imports what it needs, so that the others start quickly."""

import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from redash_env.errors import RedashError, printable
from redash_env.policies.custom import describe_failure
from redash_env.policies.loading import policy_file_in
from redash_experiments.cli import (
    arena,
    bench,
    design,
    exact,
    exploit,
    export,
    fights,
    measuring,
    playing,
    scenarios,
    serve,
    suite,
    tiers,
    training,
)

app = typer.Typer(
    help="Tabletop combat: watch fights, compare policies and train NPCs.",
    epilog="Start with: redash fight twins tactician brawler",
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
app.command()(tiers.tiers)
app.command()(export.export)
app.command()(serve.serve)
app.command()(bench.bench)


def say_version(asked: bool) -> None:
    if asked:
        print(f"redash-env {version('redash-env')}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=say_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in sys.stdout, sys.stderr:  # a name that the console lacks must not stop a command
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="redash")
    except (RedashError, OSError, MemoryError) as error:  # the last two: the machine's limits
        fail(str(error) or "out of memory")
    except Exception as error:
        if (file := policy_file_in(error)) is None:
            raise
        fail(describe_failure(file, error))


def fail(problem: str) -> NoReturn:
    print(f"redash: {printable(problem)}", file=sys.stderr)
    sys.exit(2)
