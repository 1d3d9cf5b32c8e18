"""`redash suite`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from redash_env import RedashError
from redash_experiments.arena.baselines import stock_results
from redash_experiments.arena.reports import suite_table
from redash_experiments.arena.suite import Suite, entries
from redash_experiments.cli.arena import Commands
from redash_experiments.cli.jobs import Cores, Fresh, Ray, running
from redash_experiments.cli.options import POLICY_HELP, Json
from redash_experiments.cli.output import say, say_json, say_table


def suite(
    policies: Annotated[
        list[str] | None,
        Argument(
            metavar="POLICY",
            help=f"{POLICY_HELP} In it, {{scenario}} stands for each scenario's name.",
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="SCENARIO", help="Play only this scenario. May be repeated."),
    ] = None,
    stock: Annotated[
        bool, Option("--stock", help="Train and score stock PPO and MaskablePPO; takes minutes.")
    ] = False,
    workers: Cores = None,
    ray: Ray = None,
    fresh: Fresh = False,
    as_json: Json = False,
) -> None:
    """Score policies on the frozen benchmark suite.

    Its scenarios, opponents and seeds are fixed, so that others can repeat the figures.
    """
    frozen = Suite.read()
    scenarios = frozen.scenarios(only)
    if not policies and not stock:
        raise RedashError("name a policy to score, or give --stock")
    if not policies and all(each.has_teams for each in scenarios):
        raise RedashError("the stock baselines play only the suite's duels")
    commands = Commands({each.name: each.name for each in scenarios}, {}, [])
    with running(workers, ray, fresh) as runner, commands.on_failure():
        entered = [entries(name, scenarios) for name in dict.fromkeys(policies or [])]
        players = [policy for loaded, _ in entered for policy in loaded]
        met = {policy.scenario for policy in players}
        played = [each for each in scenarios if each in met or (stock and not each.has_teams)]
        frozen.verify(played)
        results = frozen.play(players, runner)
        results += stock_results(frozen, played, runner) if stock else []
    notes = [reason for _, reasons in entered for reason in reasons]
    checksums = {each.name: frozen.frozen(each) for each in played}
    if as_json:
        heading = {"version": frozen.version, "checksums": checksums, "left_out": notes}
        say_json({**heading, "results": list(map(asdict, results))})
        return
    say(f"The redash-env suite, version {frozen.version}. Scores in %, with 95% intervals.")
    for name, checksum in checksums.items():
        say(f"\n{name}, checksum {checksum}")
        say_table(*suite_table([each for each in results if each.scenario == name]))
    if notes:
        say("\n".join(["", *notes]))
