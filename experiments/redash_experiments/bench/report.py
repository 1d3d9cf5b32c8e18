"""Runs the jobs that were asked for, and lays their figures out as tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from redash_experiments.bench.interfaces import JOBS, Subject
from redash_experiments.bench.peers import PEERS

Table = tuple[list[str], list[list[str]], int]  # its columns, its rows, and how many are figures


@dataclass(frozen=True)
class Speed:
    name: str
    about: str
    scenario: str
    value: float
    unit: str


@dataclass(frozen=True)
class Ratio:
    """Our speed over a peer's."""

    name: str
    peer: str
    scenario: str
    timed: str  # "step call" or "whole loop"
    ours: float
    theirs: float
    ratio: float


def measure(
    subjects: Sequence[Subject],
    names: Sequence[str],
    seconds: float,
    peers: bool,
    announce: Callable[[str], None],
) -> tuple[list[Speed], list[Ratio]]:
    """Both lists go row by row, with an entry for each subject. A peer runs just before its job."""
    speeds, ratios = [], []
    for name in names:
        job, peer, rates = JOBS[name], PEERS.get(name) if peers else None, []
        if peer:
            announce(peer.title)
            theirs = peer.run(seconds)
        for subject in subjects:
            announce(f"{name} on {subject.scenario.name}")
            rates.append((subject.scenario.name, job.run(subject, seconds)))
        speeds += [Speed(name, job.about, where, own.timed, job.unit) for where, own in rates]
        if peer:
            ways = ["step call"] * peer.batched + ["whole loop"]  # in the order of a `Rate`
            ratios += [
                Ratio(name, peer.title, where, timed, own[n], theirs[n], own[n] / theirs[n])
                for n, timed in enumerate(ways)
                for where, own in rates
            ]
    return speeds, ratios


def figure(value: float) -> str:
    """To three digits, such as 6.03M, 198K or 1.50."""
    value = float(f"{value:.3g}")
    unit, suffix = next(each for each in ((1e6, "M"), (1e3, "K"), (0, "")) if value >= each[0])
    return f"{value / (unit or 1):#.3g}".rstrip(".") + suffix


def speed_table(speeds: Sequence[Speed], width: int) -> Table:
    """`width` is the number of scenarios. A single one leaves room to say what each job is."""
    rows = [speeds[first : first + width] for first in range(0, len(speeds), width)]
    about = ["Interface"] * (width == 1)
    cells = [
        [
            row[0].name,
            *[row[0].about] * len(about),
            row[0].unit,
            *(figure(each.value) for each in row),
        ]
        for row in rows
    ]
    return ["Name", *about, "Unit", *(each.scenario for each in rows[0])], cells, width


def ratio_table(ratios: Sequence[Ratio], width: int) -> Table:
    rows = [ratios[first : first + width] for first in range(0, len(ratios), width)]
    cells = [
        [
            *(row[0].name, row[0].peer, row[0].timed, figure(row[0].theirs)),
            *(f"{figure(each.ratio)}x" for each in row),
        ]
        for row in rows
    ]
    columns = ["Name", "Peer", "Timed", "Its steps/s", *(each.scenario for each in rows[0])]
    return columns, cells, 1 + width


def markdown(columns: list[str], rows: list[list[str]], figures: int) -> str:
    rule = "|---" * (len(columns) - figures) + "|---:" * figures + "|"
    head, *body = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in [columns, *rows]
    )
    return "\n".join([head, rule, *body])
