"""Printing. Users' names stay text: no markup is read and no control code gets through."""

import json
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any

from rich.console import Console
from rich.table import Table

from redash_env.errors import printable
from redash_experiments.arena import Match
from redash_experiments.arena.reports import match_table


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def command(*words: object, sets: Iterable[str] | None = None) -> str:
    """A `redash` command to paste into a shell, with the user's own overrides."""
    return shlex.join(["redash", *map(str, words), *(f"--set={each}" for each in sets or ())])


def asides() -> AbstractContextManager[object]:
    """Send what a user's policy prints to standard error, to keep it out of the results."""
    return redirect_stdout(sys.stderr)


def say_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def say_table(columns: Sequence[str], rows: Iterable[Sequence[object]], figures: int = 0) -> None:
    """The last `figures` columns are set flush right."""
    table = Table(box=None, pad_edge=False)
    for place, column in enumerate(columns):
        numeric = place >= len(columns) - figures
        table.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console().print(table)


def say_matches(matches: Iterable[Match]) -> None:
    say_table(*match_table(matches))
