"""`redash balance` and `study`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from redash_agents import MAX_STEPS
from redash_env import load_scenario
from redash_env.storage import shipped
from redash_experiments.cli.guards import check_pages
from redash_experiments.cli.jobs import Cores, Fresh, Ray, running
from redash_experiments.cli.options import Changes, Json, ScenarioName, Seed, overrides
from redash_experiments.cli.output import say, say_json, say_table

if TYPE_CHECKING:
    from redash_experiments.design.reports import Report

STUDIES = ", ".join(shipped("studies"))

Html = Annotated[Path | None, Option(metavar="FILE", help="Write a report with plots.")]
Picture = Annotated[Path | None, Option("--plot", metavar="FILE", help="Write the plot as a PNG.")]
Parent = Annotated[
    str | None, Option("--from", metavar="NPC", help="Start each run from this NPC.")
]
Runs = Annotated[
    int | None,
    Option(
        metavar="N",
        min=2,
        max=100,
        help="Separate trainings; by default 2. More narrow the intervals.",
    ),
]
Steps = Annotated[
    int | None,
    Option(
        metavar="N",
        min=1,
        max=MAX_STEPS,
        help="Decisions to learn from after each change; by default 2 million.",
    ),
]
Fights = Annotated[
    int | None,
    Option(
        metavar="N",
        min=2,
        help="Fights that score each training; by default 10,000, or 2,000 for teams.",
    ),
]


def balance(
    scenario: ScenarioName,
    forbid: Annotated[
        list[str] | None, Option(metavar="A,B", help="Try forbidding these actions or groups.")
    ] = None,
    always: Annotated[
        list[str] | None, Option(metavar="A,B", help="Try taking these whenever they are legal.")
    ] = None,
    handicap: Annotated[
        list[str] | None, Option(metavar="NAME", help="Try a handicap, such as reveal_first.")
    ] = None,
    side: Annotated[
        str | None, Option(metavar="TEAM", help="Restrict this team, rather than each in turn.")
    ] = None,
    parent: Parent = None,
    runs: Runs = None,
    steps: Steps = None,
    fights: Fights = None,
    seed: Seed = 0,
    changes: Changes = None,
    workers: Cores = None,
    ray: Ray = None,
    fresh: Fresh = False,
    html: Html = None,
    picture: Picture = None,
    as_json: Json = False,
) -> None:
    """Find which actions are dominant, useful or dead.

    One side is forbidden each action in turn, and both sides retrain. With --forbid, --always or
    --handicap, only those are tried; each may be repeated.
    """
    setting = load_scenario(scenario, overrides(changes))
    check_pages(html, picture)
    from redash_experiments.design import balance as restricted
    from redash_experiments.design.reports import balance_report
    from redash_experiments.design.training import Effort

    def names(text: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in text.split(","))

    trials = [
        *(restricted.Trial(forbid=names(each)) for each in forbid or []),
        *(restricted.Trial(always=names(each)) for each in always or []),
        *(restricted.Trial(handicap=each) for each in handicap or []),
    ]
    effort = Effort(runs or 2, steps, fights, seed, parent)
    with running(workers, ray, fresh) as runner:
        result = restricted.balance(setting, trials, side, effort, runner)
    if as_json:
        say_json(asdict(result))
    deliver(balance_report(result), html, picture, as_json)


def study(
    file: Annotated[str, Argument(metavar="FILE", help=f"A YAML path, or one of: {STUDIES}.")],
    side: Annotated[
        str | None, Option(metavar="TEAM", help="Score this team, in place of the file's `side`.")
    ] = None,
    parent: Parent = None,
    runs: Runs = None,
    steps: Steps = None,
    fights: Fights = None,
    seed: Seed = 0,
    changes: Changes = None,
    workers: Cores = None,
    ray: Ray = None,
    fresh: Fresh = False,
    html: Html = None,
    picture: Picture = None,
    as_json: Json = False,
) -> None:
    """Sweep a number or gear, or compare versions of the rules.

    Both sides retrain at each point. --from, --runs, --steps and --fights replace the file's
    values.
    """
    from redash_experiments.design.study_file import load_study

    plan = load_study(file, overrides(changes), side)
    check_pages(html, picture)
    from redash_experiments.design.reports import study_report
    from redash_experiments.design.study import run_study
    from redash_experiments.design.training import Effort

    entry = plan.entry
    effort = Effort(
        runs or entry.runs, steps or entry.steps, fights or entry.fights, seed, parent or plan.start
    )
    with running(workers, ray, fresh) as runner:
        result = run_study(plan, effort, runner)
    if as_json:
        say_json(asdict(result))
    deliver(study_report(result), html, picture, as_json)


def deliver(report: "Report", html: Path | None, picture: Path | None, quiet: bool) -> None:
    """The terminal comes first, so that a file that cannot be written loses nothing."""
    from redash_experiments.pages import write_page, write_picture

    if not quiet:
        say(report.title)
        for table in report.tables:
            say()
            say_table(*table)
        say("\n".join(["", *report.findings]))
    if html:
        write_page(html, "design.html", **report._asdict())
    if picture:
        write_picture(picture, report.plot)
