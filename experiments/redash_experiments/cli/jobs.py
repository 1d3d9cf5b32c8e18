"""The options and the progress bar of every command that runs jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from redash_env.errors import printable
from redash_experiments.cli.output import asides, console

if TYPE_CHECKING:
    from redash_experiments.jobs import Runner

Cores = Annotated[
    int | None,
    Option("--workers", metavar="N", min=1, max=256, help="Cores to use; by default, all."),
]
Ray = Annotated[
    str | None, Option("--ray", metavar="ADDRESS", help="Run on this Ray cluster instead.")
]
Fresh = Annotated[bool, Option("--fresh", help="Neither reuse nor keep finished jobs.")]


@contextmanager
def running(workers: int | None, ray: str | None, fresh: bool) -> Iterator["Runner"]:
    """Inside, all that is printed goes to standard error."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn
    from rich.progress import TimeRemainingColumn as Remaining

    from redash_experiments.job_store import default_folder
    from redash_experiments.jobs import Runner

    errors = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = Progress(
        *columns, Remaining(), console=errors, transient=True, disable=not errors.is_terminal
    )
    tasks: dict[str, TaskID] = {}

    def show(about: str, done: int, total: int) -> None:
        if about not in tasks:
            tasks[about] = bar.add_task(printable(about), total=total, completed=done)
            if done and errors.is_terminal:
                errors.print(printable(f"{about}: {done} of {total} kept from an earlier run"))
        bar.update(tasks[about], completed=done)
        if done == total:
            bar.remove_task(tasks.pop(about))

    with asides(), bar:
        yield Runner(workers, ray, None if fresh else default_folder(), show)
