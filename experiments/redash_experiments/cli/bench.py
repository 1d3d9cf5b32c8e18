"""`redash bench`."""

import sys
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from redash_env import RedashError, load_scenario
from redash_env.engine.records import index_of
from redash_env.errors import printable
from redash_env.storage import shipped
from redash_experiments.bench import report
from redash_experiments.bench.interfaces import JOBS, Subject
from redash_experiments.bench.peers import PEERS
from redash_experiments.cli.options import Changes, Json, overrides
from redash_experiments.cli.output import say, say_json, say_table


def bench(
    scenarios: Annotated[
        list[str] | None,
        Argument(
            metavar="SCENARIO", help="Names from `redash list`, or YAML paths.  [default: twins]"
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"Run only this. May be repeated. Any of: {', '.join(JOBS)}."),
    ] = None,
    untuned: Annotated[
        bool,
        Option("--untuned", help="Time the six scenarios that nothing was tuned to."),
    ] = False,
    peers: Annotated[
        bool,
        Option("--peers", help="Compare with pgx, Gymnasium, PettingZoo and MaskablePPO."),
    ] = False,
    seconds: Annotated[
        float, Option(metavar="N", min=0, max=600, help="Length of each timed run.")
    ] = 0.5,
    changes: Changes = None,
    markdown: Annotated[bool, Option("--markdown", help="Print Markdown tables.")] = False,
    as_json: Json = False,
) -> None:
    """Measure the speed of every interface."""
    if markdown and as_json:
        raise RedashError("give --markdown or --json, not both")
    names = chosen(only or [], peers)
    sources = [*(scenarios or []), *(map(str, shipped("bench").values()) if untuned else [])]
    sets = [f"--set={change}" for change in changes or []]
    subjects = [
        Subject(load_scenario(source, overrides(changes)), [source, *sets])
        for source in sources or ["twins"]
    ]
    speeds, ratios = report.measure(subjects, names, seconds, peers, progress)
    if as_json:
        say_json({"speeds": list(map(asdict, speeds)), "ratios": list(map(asdict, ratios))})
        return
    tables = [report.speed_table(speeds, len(subjects))]
    tables += [report.ratio_table(ratios, len(subjects))] if ratios else []
    for place, table in enumerate(tables):
        if place:
            say()
        if markdown:
            say(report.markdown(*table))
        else:
            say_table(*table)


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def progress(job: str) -> None:
    """A plain line: an animation's thread would take time from what is being timed."""
    if sys.stderr.isatty():
        note(f"Timing {job}")


def chosen(only: list[str], peers: bool) -> list[str]:
    """The jobs to run. One that lacks a package is refused if it was asked for, or else skipped."""
    known = list(JOBS)
    names = list(dict.fromkeys(known[index_of("benchmark", name, known)] for name in only))
    if peers:
        if names and PEERS.keys().isdisjoint(names):
            raise RedashError(f"--peers compares only these: {', '.join(PEERS)}")
        names = names or list(PEERS)
        for peer in (PEERS[name] for name in names if name in PEERS):
            if peer.extra and (lack := peer.extra.lack()):
                raise RedashError(f"--peers {lack}")
    kept = []
    for name in names or [name for name, job in JOBS.items() if job.usual]:
        extra = JOBS[name].extra
        if not (lack := extra.lack() if extra else ""):
            kept.append(name)
        elif names:
            raise RedashError(f"{name} {lack}")
        else:
            note(f"Skipping {name}, which {lack}")
    return kept
