"""The arena's report."""

from collections.abc import Callable
from pathlib import Path

from redash_env.engine.ruleset import Data
from redash_experiments.arena import Tournament, reports
from redash_experiments.arena.blame import Bout
from redash_experiments.pages import write_page

BLUE, RUST = (36, 101, 168), (194, 73, 43)
MOST_LINES = 400  # of a fight's story


def write_report(
    path: Path, tournament: Tournament, command: Callable[[Bout], str] | None = None
) -> None:
    """`command` gives the command that plays a fight again."""
    stories = [
        {"about": about, "command": command(bout) if command else "", **tell(tournament, bout)}
        for bout, about in telling_fights(tournament).items()
    ]
    sections = [
        {
            "name": name,
            "matches": [each for each in tournament.matches if each.scenario == name],
            "usage": [each for each in tournament.usage if each.scenario == name],
        }
        for name in tournament.entrants
    ]
    write_page(
        Path(path),
        "arena.html",
        title=f"Arena: {', '.join(tournament.entrants)}",
        tournament=tournament,
        payoffs={(each.a, each.b): each for each in tournament.payoffs},
        sections=sections,
        stories=stories,
        reports=reports,
        shade=shade,
    )


def shade(score: float) -> str:
    """Never so dark that black text is hard to read on it."""
    red, green, blue = BLUE if score > 0.5 else RUST
    return f"rgb({red} {green} {blue} / {abs(score - 0.5) * 1.3:.3f})"


def telling_fights(tournament: Tournament) -> dict[Bout, str]:
    first = tournament.matches[0].a
    own = [match for match in tournament.matches if match.a == first]
    best = max(own, key=lambda match: match.score)
    closest = min(tournament.matches, key=lambda match: abs(match.score - 0.5))
    lopsided = max(tournament.matches, key=lambda match: abs(match.score - 0.5))
    upset = lopsided.examples.get("quickest_loss" if lopsided.score > 0.5 else "quickest_win")
    wanted = [
        (tournament.worst_loss(), f"The quickest loss of {first}, in its worst match"),
        (best.examples.get("quickest_win"), f"The quickest win of {first}, in its best match"),
        (upset, "An upset in the most one-sided match"),
        (closest.examples["longest"], "The longest fight of the closest match"),
    ]
    fights: dict[Bout, str] = {}
    for bout, about in wanted:
        if bout is not None:
            fights.setdefault(bout, about)
    return fights


def tell(tournament: Tournament, bout: Bout) -> Data:
    fight = tournament.replay(bout)
    lines = fight.narrate().splitlines()
    if len(lines) > MOST_LINES:
        half = MOST_LINES // 2
        lines[half:-half] = ["", f"({len(lines) - MOST_LINES:,} lines left out)", ""]
    return {"bout": bout, "rounds": fight.round, "text": "\n".join(lines)}
