"""A distilled card as YAML to play, and as a page to print."""

import io
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from redash_env.storage import write_atomically
from redash_experiments import pages
from redash_experiments.arena import Match
from redash_experiments.arena.intervals import span
from redash_experiments.npcs.distil import Draft, Entry, Step


class Line(NamedTuple):
    """A rule in words."""

    heading: str
    when: str
    do: str


class Comparison(NamedTuple):
    """The NPC and its card in the same seats, on the same dice, against one opponent."""

    npc: Match
    card: Match

    @property
    def lost(self) -> float:
        return self.npc.score - self.card.score


COLUMNS = ("Against", "NPC", "Card", "Card's 95% interval", "Points lost")


def strength_rows(comparisons: Sequence[Comparison]) -> list[tuple[str, ...]]:
    return [
        (
            *(each.card.b, f"{each.npc.score:.1%}", f"{each.card.score:.1%}"),
            *(span(each.card.interval), f"{100 * each.lost:.1f}"),
        )
        for each in comparisons
    ]


def step_words(step: Step) -> str:
    if len(step.faces) == 1:
        return step.words[step.name]
    ranges = (
        f"{end - faces + 1}-{end} {step.words[name]}"
        for (name, faces), end in zip(
            step.faces.items(), accumulate(step.faces.values()), strict=True
        )
    )
    return f"roll d20 ({', '.join(ranges)})"


def line_of(entry: Entry, other: str) -> Line:
    when = ", and ".join(question.words for question in entry.questions).replace("{it}", other)
    do = ", else ".join(map(step_words, entry.steps))
    return Line(entry.heading, when[:1].upper() + when[1:] or "If you can", do[0].upper() + do[1:])


def lines_of(draft: Draft) -> list[Line]:
    other = "the target" if draft.scenario.has_teams else "the foe"
    return [line_of(entry, other) for entry in draft.entries]


def write_card(draft: Draft, path: Path, about: str) -> None:
    """Each rule has its words above it, as a comment."""
    data, yaml, text = draft.data(), YAML(), io.StringIO()
    rules = CommentedSeq()
    for place, (rule, line) in enumerate(zip(data.pop("rules"), lines_of(draft), strict=True)):
        rules.append(CommentedMap(rule))
        rules[-1].fa.set_flow_style()
        comment = f"{line.heading}. {line.when}: {line.do}"
        rules.yaml_set_comment_before_after_key(place, comment, indent=2)
    yaml.width = 1000
    yaml.indent(sequence=4, offset=2)
    yaml.dump(data | {"about": about, "rules": rules}, text)
    write_atomically(path, text.getvalue().encode())


def write_sheet(
    draft: Draft, path: Path, title: str, about: str, comparisons: Sequence[Comparison]
) -> None:
    chapters: dict[str, list[tuple[int, str, str]]] = {}
    for number, line in enumerate(lines_of(draft), 1):
        chapters.setdefault(line.heading, []).append((number, line.when, line.do))
    pages.write_page(
        path,
        "card.html",
        title=title,
        about=about,
        chapters=chapters,
        teams=draft.scenario.has_teams,
        fallbacks=draft.fallbacks,
        columns=COLUMNS,
        rows=strength_rows(comparisons),
    )
