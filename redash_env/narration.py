"""Words for events, in any ruleset."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

Event = dict[str, Any]
Sentence = str | Callable[[dict[str, Any]], str]


def title(name: str | None) -> str:
    return (name or "").replace("_", " ").title()


def total(terms: list[tuple[int, str]]) -> str:
    signed = (f"{'-' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in terms)
    return " ".join(signed).removeprefix("+ ")


def verdict(team: str | None, fighters: Collection[str], round_: int) -> str:
    # A team's name may be a plural, as in "Goblins".
    won = f"{team} wins" if team in fighters else f"Victory for {team}"
    return f"{won if team else 'The fight is a draw'} in round {round_}."


def narrator(
    sentences: Mapping[str, Sentence | Mapping[str | None, Sentence]],
) -> Callable[[Iterable[Event]], list[str]]:
    """Make a ruleset's `narrate` from a sentence for each kind of event, or for each `what`.

    Among `what`s, None stands for the rest. A sentence is a format string over `who`, `what`,
    `What`, `amount`, `target` and `terms`, or a function of those that gives the finished text.
    One that starts with "#" is a heading, and one that starts with a space ends the line before.
    Three kinds need no sentence: `target` sets `target` to its fighter, each `term` joins the
    `terms` of the next sentence, and `end` has the winning team and the round.
    """

    def narrate(events: Iterable[Event]) -> list[str]:
        lines: list[str] = []
        terms: list[tuple[int, str]] = []
        fighters, target = set(), None
        for event in events:
            kind, who, what, amount = (event[key] for key in ("kind", "fighter", "what", "amount"))
            fighters.add(who)
            if kind == "target":
                target = who
            elif kind == "term":
                terms += [(amount, what.replace("_", " "))] if amount else []
            elif kind == "end":
                lines += ["", verdict(what, fighters, amount)]
            else:
                words = {"who": who, "what": what, "What": title(what), "amount": amount}
                words |= {"target": target, "terms": total(terms), "kind": kind}
                sentence, terms = sentences.get(kind, bare), []
                if isinstance(sentence, Mapping):
                    sentence = sentence.get(what, sentence.get(None, bare))
                # The marks are read from the template, since a name may start with "#" too.
                mark = sentence[:1] if isinstance(sentence, str) else ""
                text = sentence.format(**words) if isinstance(sentence, str) else sentence(words)
                if mark == "#":
                    lines += ["", text[1:].strip()]
                elif mark == " " and lines:
                    lines[-1] += text
                elif text:
                    lines.append(f"  {text}")
        return lines[1:] if lines[:1] == [""] else lines

    return narrate


def bare(words: dict[str, Any]) -> str:
    """An event that has no sentence."""
    parts = words["kind"].replace("_", " "), words["What"], words["amount"]
    return ": ".join(filter(None, [words["who"], " ".join(str(part) for part in parts if part)]))
