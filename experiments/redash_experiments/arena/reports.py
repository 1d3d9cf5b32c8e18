"""A round robin as tables of text, for the terminal, CSV and the HTML report."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from redash_env.errors import printable
from redash_env.storage import check_replaceable, write_atomically
from redash_experiments.arena.intervals import span
from redash_experiments.arena.matches import Match
from redash_experiments.arena.suite import Result
from redash_experiments.arena.tournament import Tournament
from redash_experiments.arena.usage import Usage

CSV_COLUMNS = "scenario,a,b,fights,wins,draws,losses,score,low,high,mean_rounds"


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    figures: int  # how many of the last columns are figures


def shares(counts: Mapping[str, float], most: int | None = None) -> str:
    """As in "killed 70%, fled 30%"."""
    total, ranked = sum(counts.values()), sorted(counts.items(), key=lambda each: -each[1])
    parts = [f"{name} {round(100 * count / total) or '<1'}%" for name, count in ranked if count]
    return ", ".join(parts[:most])


def match_table(matches: Iterable[Match]) -> Table:
    rows = [
        (
            *(match.a, match.b, f"{match.wins:,}", f"{match.draws:,}", f"{match.losses:,}"),
            *(f"{match.score:.1%}", span(match.interval)),
        )
        for match in matches
    ]
    return Table(["Policy", "Against", "Wins", "Draws", "Losses", "Score", "95% interval"], rows, 5)


def toll_table(matches: Iterable[Match]) -> Table:
    """Two rows for each seating: the sides that faced each other."""
    rows: list[Sequence[str]] = []
    for place, side in enumerate(side for match in matches for side in match.sides):
        if place and place % 2 == 0:
            rows.append([])
        figures = f"{side.wins / side.fights:.1%}", f"{side.deaths:.2f}", f"{side.life_left:.0%}"
        rows.append((side.policy or "", side.team, shares(side.won_by), *figures))
    return Table(["Policy", "Team", "How it won", "Wins", "Deaths", "Life left"], rows, 3)


def ranking_table(tournament: Tournament) -> Table:
    rows = [
        (
            *(rank.policy, rank.worst.b, f"{rank.worst.score:.1%}", round(rank.rating)),
            *(f"{n:.1%}" for n in (rank.nash_average, rank.nash_weight) if n is not None),
        )
        for rank in tournament.ranking
    ]
    columns = ["Policy", "Worst against", "Score there", "Rating", "Nash average", "Nash mix"]
    return Table(columns[: len(rows[0])], rows, len(rows[0]) - 2)


def ending_table(matches: Sequence[Match]) -> Table:
    """How each policy's fights ended, and how long they took."""
    rows = []
    for name in dict.fromkeys(name for match in matches for name in (match.a, match.b)):
        own = [match for match in matches if name in (match.a, match.b)]
        won: Counter[str] = Counter()
        lost: Counter[str] = Counter()
        for side in (side for match in own for side in match.sides):
            (won if side.policy == name else lost).update(side.won_by)
        fights = sum(match.fights for match in own)
        rounds = sum(match.rounds.mean * match.fights for match in own) / fights
        rows.append((name, shares(won) or "-", shares(lost) or "-", f"{rounds:.1f}"))
    return Table(["Policy", "How it won", "How it lost", "Rounds"], rows, 1)


def favourite_table(usage: Iterable[Usage]) -> Table:
    rows = [
        (each.policy, shares({use.action: use.chosen for use in each.actions}, 5)) for each in usage
    ]
    return Table(["Policy", "Chooses most"], rows, 0)


def action_table(usage: Usage) -> Table:
    rows = [
        (
            *(use.action, f"{use.chosen:,}", f"{use.chosen / usage.decisions:.1%}"),
            f"{use.chosen / use.legal:.1%}",
        )
        for use in usage.actions
        if use.chosen
    ]
    return Table(["Action", "Chosen", "Of all decisions", "When legal"], rows, 3)


def rule_table(usage: Usage) -> Table:
    def fired(count: int) -> tuple[str, str]:
        return f"{count:,}", f"{count / max(1, usage.decisions):.1%}"

    rows = [
        (use.rule, f"{use.text} ({use.remark})" if use.remark else use.text, *fired(use.fired))
        for use in usage.rules
    ]
    rest = ("", "no rule, so the default", *fired(usage.undecided))
    return Table(["", f"Rules of {usage.policy}", "Fired", "Share"], [*rows, rest], 2)


def suite_table(results: Sequence[Result]) -> Table:
    """One scenario's results: a row for each policy, and a column for each opponent."""
    rows: dict[str, list[str]] = {}
    for each in results:
        figures = (100 * n for n in (each.score, *each.interval))
        rows.setdefault(each.policy, [each.policy]).append(
            "{:.1f} ({:.1f}-{:.1f})".format(*figures)
        )
    opponents = list(dict.fromkeys(each.opponent for each in results))
    return Table(["Policy", *opponents], list(rows.values()), len(opponents))


def cycle_sentences(tournament: Tournament) -> list[str]:
    return [
        f"A cycle, which ratings hide: {' beats '.join([*ring, ring[0]])}."
        for ring in tournament.cycles
    ]


def check_csv(path: Path) -> None:
    check_replaceable(path, CSV_COLUMNS.encode(), "a table of matches")


def write_csv(path: Path, matches: Iterable[Match]) -> None:
    def text(name: str) -> str:
        """A spreadsheet would run a name that starts like a formula."""
        name = printable(name)
        return f"'{name}" if name.lstrip().startswith(tuple("=+-@")) else name

    check_csv(path)
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(CSV_COLUMNS.split(","))
    for match in matches:
        counts = match.fights, match.wins, match.draws, match.losses
        names = map(text, (match.scenario, match.a, match.b))
        writer.writerow([*names, *counts, match.score, *match.interval, match.rounds.mean])
    write_atomically(path, file.getvalue().encode(errors="backslashreplace"))
