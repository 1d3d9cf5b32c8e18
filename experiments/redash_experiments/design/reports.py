"""The tables and plots of `balance` and `study`, for the terminal and for pages."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from redash_experiments.arena.intervals import span
from redash_experiments.arena.reports import Table
from redash_experiments.design.balance import Balance
from redash_experiments.design.study import Point, Result, is_numeric
from redash_experiments.pages import label, plot

BLUE, RUST, GOLD, GREY = "#2465a8", "#c2492b", "#d9a01c", "#8a847c"
COLOURS = {"dominant": RUST, "useful": BLUE, "replaceable": GOLD}
SHOWN_ATTACKS = 8


class Report(NamedTuple):
    title: str
    findings: list[str]
    tables: list[Table]
    plot: Figure
    method: str


def balance_report(result: Balance) -> Report:
    method = (
        f"{result.side or 'One side'} was restricted, and both sides then trained on from a shared "
        "self-play NPC. The cost is the score that the restricted side lost, with a draw counting "
        f"a half. The intervals cover the dice and the differences between {result.runs} separate "
        "trainings. They cannot cover a strategy that no training found."
    )
    title = f"What each action is worth in {result.scenario}"
    return Report(title, result.findings(), balance_tables(result), balance_plot(result), method)


def study_report(result: Result) -> Report:
    method = (
        f"At each point of {result.scenario}, both sides trained on from a shared self-play NPC. A "
        "draw scores a half. The intervals cover the dice and the differences between "
        f"{result.runs} separate trainings. Variety is the number of equally used attacks that "
        "would be as hard to predict."
    )
    title = result.about or result.name
    return Report(title, result.findings(), study_tables(result), study_plot(result), method)


def in_points(worth: float, interval: tuple[float, float]) -> tuple[str, str]:
    low, high = (f"{100 * end:.1f}" for end in interval)
    return f"{100 * worth:.1f}", f"{low} to {high}"


def balance_tables(result: Balance) -> list[Table]:
    cost = "Cost, win points", "95% interval"
    actions = [
        (each.action, each.verdict, f"{each.use:.1%}", *in_points(each.worth, each.interval))
        for each in result.measured
        if each.alone
    ]
    if together := [each for each in result.measured if not each.alone]:
        first, use = together[0], f"<={max(each.use for each in together):.1%}"
        name = f"the other {len(together)}, together"
        actions.append((name, first.verdict, use, *in_points(first.worth, first.interval)))
    others = [
        (
            each.restriction,
            "within noise" * each.within_noise,
            *in_points(each.worth, each.interval),
        )
        for each in result.restrictions
    ]
    tables = [
        Table(["Forbidden", "Verdict", "Taken when legal", *cost], actions, 3),
        Table(["Restriction", "", *cost], others, 2),
    ]
    return [table for table in tables if table.rows]


def balance_plot(result: Balance) -> Figure:
    bars = [
        (f"no {each.action}", each.worth, each.interval, COLOURS.get(each.verdict, GREY))
        for each in result.measured
        if each.alone
    ] + [
        (each.restriction, each.worth, each.interval, GREY if each.within_noise else BLUE)
        for each in result.restrictions
    ]
    figure = plot(8, 1 + 0.28 * len(bars))
    axes = figure.subplots()
    for row, (_, worth, interval, colour) in enumerate(bars):
        axes.barh(row, 100 * worth, color=colour)
        axes.plot(100 * np.array(interval), [row, row], color="black", linewidth=1)
    axes.axvline(0, color="black", linewidth=0.6)
    axes.set_yticks(range(len(bars)), [label(bar[0]) for bar in bars])
    axes.set(xlabel="Cost in win points, with its 95% interval", ylim=(len(bars) - 0.4, -0.6))
    return figure


def title_of(point: Point) -> str:
    return ", ".join(str(part) for part in (point.version, point.value) if part not in ("", None))


def study_tables(result: Result) -> list[Table]:
    named = "Version" * any(point.version for point in result.points)
    rows = []
    for point in result.points:
        ways = sorted(point.won_by.items(), key=lambda way: -way[1])
        favourite = next(iter(point.attacks.items()), None)
        rows.append(
            (
                title_of(point),
                ", ".join(f"{way} {share:.0%}" for way, share in ways if share >= 0.005),
                "{} {:.0%}".format(*favourite) if favourite else "",
                f"{point.variety.mean:.1f} +/- {point.variety.high - point.variety.mean:.1f}",
                f"{point.score:.1%}",
                span(point.interval),
            )
        )
    heading = ", ".join(filter(None, [named, result.label]))
    columns = heading, "Fights won by", "Favourite attack", "Variety", f"{result.side}'s score"
    return [Table([*columns, "95% interval"], rows, 3)]


def study_plot(result: Result) -> Figure:
    figure = plot(10, max(3.6, 1.4 + 0.26 * len(result.points)))
    scores, attacks = figure.subplots(1, 2)
    figure.suptitle(label(result.about or result.name), wrap=True)
    draw_scores(scores, result)
    draw_attacks(attacks, result)
    return figure


def draw_scores(axes: Axes, result: Result) -> None:
    caption = label(f"{result.side}'s score, %, with its 95% interval")
    if not all(is_numeric([point.value for point in line]) for line in result.lines.values()):
        for row, point in enumerate(result.points):
            axes.plot(100 * np.array(point.interval), [row, row], color=BLUE)
            axes.plot(100 * point.score, row, "o", color=BLUE)
        axes.axvline(50, color=GREY, linestyle=":")
        name_rows(axes, result)
        axes.set(xlabel=caption, xlim=(0, 100))
        return
    for name, line in result.lines.items():
        values = [point.value for point in line]
        axes.plot(values, [100 * point.score for point in line], "o-", label=label(name))
        low, high = 100 * np.array([point.interval for point in line]).T
        axes.fill_between(values, low, high, alpha=0.2)
    axes.axhline(50, color=GREY, linestyle=":")
    axes.set(xlabel=label(result.label), ylabel=caption, ylim=(0, 100))
    if len(result.lines) > 1:
        axes.legend(frameon=False)


def draw_attacks(axes: Axes, result: Result) -> None:
    names = dict.fromkeys(name for point in result.points for name in point.attacks)
    shares = {name: [point.attacks.get(name, 0) for point in result.points] for name in names}
    shown = sorted(names, key=lambda name: -max(shares[name]))[:SHOWN_ATTACKS]
    left = np.zeros(len(result.points))
    for name in shown:
        if max(shares[name]) >= 0.02:
            axes.barh(range(len(left)), 100 * np.array(shares[name]), left=left, label=label(name))
            left += 100 * np.array(shares[name])
    name_rows(axes, result)
    axes.set(xlabel=label(f"{result.side}'s attacks, %"), xlim=(0, 100))
    if left.any():
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def name_rows(axes: Axes, result: Result) -> None:
    axes.set_yticks(range(len(result.points)), [label(title_of(each)) for each in result.points])
    axes.set_ylim(len(result.points) - 0.4, -0.6)
