"""`redash train`."""

import shlex
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from redash_agents import MAX_STEPS
from redash_env import RedashError, load_policy, load_scenario
from redash_env.errors import printable
from redash_env.policies.loading import shipped_cards, shipped_policies
from redash_experiments.arena import play_match
from redash_experiments.cli.guards import check_nameable
from redash_experiments.cli.options import Changes, Json, ScenarioName, Workers, overrides
from redash_experiments.cli.output import asides, command, console, say, say_json, say_matches
from redash_experiments.foregone import explain, judge

if TYPE_CHECKING:
    from redash_experiments.runs import Run

YARDSTICK = "tactician"


def train(
    scenario: ScenarioName,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The run's folder; by default runs/SCENARIO.")
    ] = None,
    steps: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=MAX_STEPS,
            help="Decisions to learn from, in all; by default the preset's.",
        ),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Carry on the run in --out, or start it if there is none.")
    ] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the run in --out.")] = False,
    opponent: Annotated[
        str | None, Option(metavar="POLICY", help="Learn against this, rather than by self-play.")
    ] = None,
    side: Annotated[
        str | None, Option(metavar="TEAM", help="With --opponent: learn only this team.")
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", help="Repeats a run that has the same --workers; by default 0."),
    ] = None,
    preset: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Change the settings: a YAML path, or berserker, duellist or coward.",
        ),
    ] = None,
    parent: Annotated[
        str | None, Option("--from", metavar="NPC", help="Start from this NPC's weights.")
    ] = None,
    changes: Changes = None,
    fights: Annotated[
        int | None,
        Option(
            metavar="N",
            min=2,
            max=10**7,
            help="Fights against each card; by default 20,000, or 2,000 for teams.",
        ),
    ] = None,
    workers: Workers = 2,
    device: Annotated[
        str, Option(metavar="NAME", help="Where the network learns, such as cuda.")
    ] = "cpu",
    as_json: Json = False,
) -> None:
    """Train an NPC, then score it against every shipped card."""
    setting = load_scenario(scenario, overrides(changes))
    if resume and overwrite:
        raise RedashError("choose either --resume or --overwrite")
    folder = (out or Path("runs") / Path(scenario).stem).expanduser()
    check_nameable(folder, shipped_policies(setting))

    from redash_agents.settings import load_settings
    from redash_experiments.runs import CURVE, LOGS, Run, holds_run, sole_user

    settings = load_settings(preset, setting.has_teams, setting.ruleset.name)
    hardware: dict[str, Any] = {"device": device, "workers": workers}
    with sole_user(folder), asides():
        if resume and holds_run(folder):
            run = Run.resume(folder, steps, named=(opponent, parent), **hardware)
            run.check_same(setting, settings if preset else None, seed, opponent, side, parent)
        else:
            settings = settings.model_copy(update={"steps": steps or settings.steps})
            run = Run.start(
                folder, setting, settings, seed or 0, opponent, side, overwrite, parent, **hardware
            )
        verdict = judge(setting)
        if verdict.foregone or verdict.causes:
            say(explain(verdict))
        first, started = run.trainer.steps, time.perf_counter()
        train_with_progress(run)
        speed = (run.trainer.steps - first) / (time.perf_counter() - started)
    if run.trainer.progress < 1:
        print(printable(f"Stopped and saved in {folder}. --resume carries on."), file=sys.stderr)
        raise Exit(130)

    npc = load_policy(folder, setting)
    rivals = dict.fromkeys([*shipped_cards(setting), *([run.opponent] if run.opponent else [])])
    match = partial(
        play_match,
        setting,
        fights=fights or (2000 if setting.has_teams else 20_000),
        workers=workers,
    )
    # Where the sides differ, 50% means little: the yardstick is the best card in the same seat.
    sides = [] if not setting.has_teams else [run.side] if run.side else setting.team_names
    with asides():
        matches = [match(npc, rival, side=run.side) for rival in rivals]
        seats = {
            team: [match(each, YARDSTICK, side=team) for each in (npc, YARDSTICK)] for team in sides
        }
    if as_json:
        result = {"steps": run.trainer.steps, "steps_per_s": speed, "out": str(folder)}
        by_seat = {team: list(map(asdict, pair)) for team, pair in seats.items()}
        say_json({**result, "matches": list(map(asdict, matches)), "seats": by_seat})
        return
    learned = f"learned from {run.trainer.steps:,} decisions"
    say(
        f"\n{folder} has {learned}" + (f", at {speed:,.0f} a second.\n" if speed else " already.\n")
    )
    say_matches(matches)
    for team, pair in seats.items():
        say(f"\nAs {team}:")
        say_matches(pair)
    say(f"\nLearning curve:  {folder / CURVE}")
    say(f"Training log:    tensorboard --logdir {shlex.quote(str(folder / LOGS))}")
    say(f"Watch it fight:  {command('fight', scenario, folder, YARDSTICK, sets=changes)}")


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Turn the first Ctrl-C or kill into a request, so that the run can save before it stops."""
    requested = threading.Event()
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def request(*_: object) -> None:
        requested.set()
        restore()

    for number in before:
        signal.signal(number, request)
    try:
        yield requested
    finally:
        restore()


def train_with_progress(run: "Run") -> None:
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    screen, goal = console(stderr=True), run.trainer.settings.steps
    scores = TextColumn("{task.description}", markup=False)
    columns = BarColumn(20), TaskProgressColumn(), TimeRemainingColumn(), scores
    bar = Progress(*columns, console=screen, disable=not screen.is_terminal)
    task, last = bar.add_task("", total=goal, completed=run.trainer.steps), None

    def report(steps: int, point: dict[str, Any]) -> None:
        nonlocal last
        against = (f"{score[0]:.0%} against {rival}" for rival, score in point["scores"].items())
        text = printable(", ".join(against))
        bar.update(task, completed=steps, description=text)
        if bar.disable and point is not last:  # in a log file, a line for each measurement
            screen.print(f"{min(1, steps / goal):4.0%} trained: {text}")
        last = point

    with stop_requests() as requested, bar:
        run.train(report, requested.is_set)
