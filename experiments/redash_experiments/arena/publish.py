"""Freezes the suite again, and rewrites its tables in the manual. For this project's developers."""

import re
from pathlib import Path
from typing import Annotated

import typer

from redash_env.errors import RedashError
from redash_env.policies.loading import load_policy, shipped_cards
from redash_env.policies.search import DEFAULT_BUDGET
from redash_env.scenario import Scenario
from redash_env.storage import write_atomically
from redash_experiments.arena.baselines import stock_results
from redash_experiments.arena.reports import suite_table
from redash_experiments.arena.suite import FILE, Suite
from redash_experiments.cli.jobs import Cores, running
from redash_experiments.jobs import Runner

TABLES = re.compile(r"(?<=<!-- suite -->\n).*(?=<!-- end of suite -->)", re.DOTALL)


def heading(suite: Suite, scenario: Scenario) -> str:
    return f"### {scenario.name}\n\nChecksum `{suite.frozen(scenario)}`.\n"


def section(suite: Suite, scenario: Scenario, runner: Runner) -> str:
    search = [] if scenario.has_teams else [f"search:{DEFAULT_BUDGET}"]
    names = [*shipped_cards(scenario), "champion", *search]
    policies = []
    for name in names:
        try:
            policies.append(load_policy(name, scenario))
        except RedashError as error:
            print(f"{scenario.name}: left out {name}: {error}")
    results = suite.play(policies, runner) + stock_results(suite, [scenario], runner)
    columns, rows, figures = suite_table(results)
    lines = [columns, ["---", *["---:"] * figures], *rows]
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"{heading(suite, scenario)}\n{table}\n"


def freeze(same_version: bool) -> Suite:
    suite, text = Suite.read(), FILE.read_text("utf-8")
    now = {each.name: suite.checksum(each) for each in suite.scenarios()}
    if list(now.values()) != list(suite.checksums.values()):
        version = suite.version + (not same_version)
        text = re.sub(r"(?m)^version: \d+", f"version: {version}", text.partition("checksums:")[0])
        text += "checksums:\n" + "".join(f'  {name}: "{each}"\n' for name, each in now.items())
        write_atomically(FILE, text.encode())
    return Suite.read()


def publish(
    again: Annotated[
        list[str] | None, typer.Argument(help="Scenarios to play even if they have not changed.")
    ] = None,
    page: Path = Path("docs/benchmark.md"),
    same_version: Annotated[bool, typer.Option(help="Only for a version never released.")] = False,
    workers: Cores = None,
) -> None:
    """Freeze the suite, under a new version if its fights moved, and play what has changed."""
    suite = freeze(same_version)
    wanted = suite.scenarios(again) if again else []
    for scenario in suite.scenarios():
        text = page.read_text("utf-8")
        parts = {each.split()[1]: each for each in re.findall(r"(?s)### .*?\|\n\n", text)}
        if heading(suite, scenario) not in text or scenario in wanted:
            with running(workers, None, False) as runner:
                parts[scenario.name] = section(suite, scenario, runner)
        tables = "".join(parts.get(each.name, "") for each in suite.scenarios())
        text = TABLES.sub(f"\nThese are for version {suite.version}.\n\n{tables}", text)
        write_atomically(page, text.encode())


if __name__ == "__main__":
    typer.run(publish)
