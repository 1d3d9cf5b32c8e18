"""`redash arena` and `compare`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from redash_env import RedashError, load_scenario
from redash_env.policies.loading import shipped_cards
from redash_experiments.arena import Comparison, Tournament, reports, round_robin, sequential
from redash_experiments.arena.blame import Bout
from redash_experiments.arena.tournament import numbered
from redash_experiments.cli.guards import check_different, check_pages
from redash_experiments.cli.jobs import Cores, Fresh, Ray, running
from redash_experiments.cli.options import (
    POLICY_HELP,
    Changes,
    Json,
    ScenarioName,
    Seed,
    Side,
    overrides,
)
from redash_experiments.cli.output import asides, command, say, say_json, say_table

Policies = Annotated[list[str], Argument(metavar="POLICY", help=POLICY_HELP)]
FEW_MATCHES = 3  # for more, each side's toll is shown only with --details


@dataclass(frozen=True)
class Commands:
    """Turns a fight of a match back into the command that plays it."""

    scenarios: Mapping[str, str]  # what the user typed for each name
    policies: Mapping[str, str]
    changes: Sequence[str]

    def fight(self, bout: Bout) -> str:
        players = (self.policies.get(name, name) for name in (bout.a, bout.b))
        scenario = self.scenarios[bout.scenario]
        return command("fight", scenario, *players, *bout.options(), sets=self.changes)

    @contextmanager
    def on_failure(self) -> Iterator[None]:
        try:
            yield
        except RedashError as error:
            if not hasattr(error, "bout"):
                raise
            raise RedashError(f"{error}\nTo repeat it: {self.fight(error.bout)}") from None


def arena(
    scenario: ScenarioName,
    policies: Policies,
    also: Annotated[
        list[str] | None,
        Option(metavar="SCENARIO", help="Play this scenario too. May be repeated."),
    ] = None,
    fights: Annotated[
        int | None,
        Option(metavar="N", help="Fights in each match; by default 20,000, or 100 with `search`."),
    ] = None,
    seed: Seed = 0,
    side: Side = None,
    changes: Changes = None,
    workers: Cores = None,
    ray: Ray = None,
    fresh: Fresh = False,
    details: Annotated[
        bool,
        Option(
            "--details", help="Show each team's losses, and which rules of shipped cards fired."
        ),
    ] = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report.")] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each match.")] = None,
    as_json: Json = False,
) -> None:
    """Play a round robin among policies, and rank them.

    Fights are paired, with the same dice and the seats swapped. Shows scores, ratings, cycles, how
    fights ended, what each policy chose, and which rules of your cards fired.
    """
    check_pages(html)
    if csv:
        reports.check_csv(csv)
    if html and csv:
        check_different([html, csv])
    typed = [scenario, *(also or [])]
    settings = [load_scenario(name, overrides(changes)) for name in typed]
    commands = Commands(
        dict(zip(numbered([each.name for each in settings]), typed, strict=True)),
        dict(zip(numbered(policies), policies, strict=True)),
        changes or [],
    )
    with running(workers, ray, fresh) as runner, commands.on_failure():
        tournament = round_robin(settings, commands.policies, fights, seed, side, runner)
    # The terminal comes first, so that a file that cannot be written loses nothing.
    if as_json:
        say_json(tournament.to_json())
    else:
        say_tournament(tournament, commands, details)
    if csv:
        reports.write_csv(csv, tournament.matches)
    if html:
        from redash_experiments.pages.arena import write_report

        with asides(), commands.on_failure():
            write_report(html, tournament, commands.fight)


def say_tournament(tournament: Tournament, commands: Commands, details: bool) -> None:
    for scenario, entrants in tournament.entrants.items():
        matches = [each for each in tournament.matches if each.scenario == scenario]
        usage = [each for each in tournament.usage if each.scenario == scenario]
        shipped = shipped_cards(next(iter(entrants.values())).scenario)
        tables = [reports.match_table(matches)]
        if details or len(tournament.matches) <= FEW_MATCHES:
            tables.append(reports.toll_table(matches))
        tables += [reports.ending_table(matches), reports.favourite_table(usage)]
        tables += [
            reports.rule_table(each)
            for each in usage
            if each.rules and (details or commands.policies[each.policy] not in shipped)
        ]
        if len(tournament.entrants) > 1:
            say(f"{scenario}\n{'=' * len(scenario)}")
        for table in tables:
            say_table(*table)
            say()
    if len(tournament.entrants) > 1:
        say("All scenarios\n=============")
    say_table(*reports.ranking_table(tournament))
    for sentence in reports.cycle_sentences(tournament):
        say(sentence)
    if loss := tournament.worst_loss():
        say(f"\nThe quickest loss of {loss.a} in its worst match:\n  {commands.fight(loss)}")


class Requirement(StrEnum):
    BETTER = "better"
    NO_WORSE = "no-worse"


def compare(
    scenario: ScenarioName,
    old: Annotated[str, Argument(metavar="OLD", help=POLICY_HELP)],
    new: Annotated[str, Argument(metavar="NEW", help="The policy that may replace it.")],
    against: Annotated[
        str | None, Option(metavar="POLICY", help="Compare their scores against this opponent.")
    ] = None,
    require: Annotated[
        Requirement | None, Option(help="Exit with status 1 unless NEW is shown to be this.")
    ] = None,
    margin: Annotated[
        float, Option(metavar="SCORE", help="The least difference in score that matters.")
    ] = 0.02,
    error: Annotated[
        float, Option(metavar="CHANCE", help="The highest chance of a wrong answer to accept.")
    ] = 0.05,
    max_fights: Annotated[
        int, Option(metavar="N", help="Give up, undecided, after this many fights.")
    ] = 1_000_000,
    seed: Seed = 0,
    side: Annotated[
        str | None, Option(metavar="TEAM", help="With --against: both play this team.")
    ] = None,
    changes: Changes = None,
    workers: Cores = None,
    ray: Ray = None,
    fresh: Fresh = False,
    as_json: Json = False,
) -> None:
    """Test whether a new policy is better than an old one.

    Plays only as many fights as it takes to tell.
    """
    setting = load_scenario(scenario, overrides(changes))
    commands = Commands({setting.name: scenario}, {}, changes or [])
    with running(workers, ray, fresh) as runner, commands.on_failure():
        no_worse = require is Requirement.NO_WORSE
        result = sequential.compare(
            setting, old, new, against, margin, error, no_worse, max_fights, seed, side, runner
        )
    if as_json:
        say_json(asdict(result))
    else:
        say(verdict(result))
    if require and not result.passed:
        raise Exit(1)


def verdict(result: Comparison) -> str:
    points = f"{100 * (result.high - result.low):g} points"
    answers = {
        (True, False): "is better than {}",
        (False, False): f"is not better than {{}} by {points} or more",
        (True, True): f"is not worse than {{}} by {points} or more",
        (False, True): "is worse than {}",
    }
    against = f" against {result.against}" if result.against else ""
    seen = f"The gain seen was {100 * result.gain:+.1f} points"
    if result.passed is None:
        return f"Undecided after {result.fights:,} fights. {seen}. Raise --max-fights or --margin."
    answer = answers[result.passed, result.low < 0].format(result.old)
    return (
        f"{result.new} {answer}{against}.\n"
        f"It took {result.fights:,} fights. "
        f"The test errs at most {100 * result.error:g}% of the time.\n"
        f"{seen}. Stopping early exaggerates it; `redash arena` measures it."
    )
