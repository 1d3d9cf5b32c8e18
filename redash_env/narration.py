"""Words for events, in any ruleset."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

Event = dict[str, Any]
Sentence = str | Callable[[dict[str, Any]], str]
Sentences = Mapping[str, Sentence | Mapping[str | None, Sentence]]


def title(name: str | None) -> str:
    return (name or "").replace("_", " ").title()


def total(terms: list[tuple[int, str]]) -> str:
    signed = (f"{'-' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in terms)
    return " ".join(signed).removeprefix("+ ")


def verdict(team: str | None, fighters: Collection[str], round_: int) -> str:
    # A team's name may be a plural, as in "Goblins".
    won = f"{team} wins" if team in fighters else f"Victory for {team}"
    return f"{won if team else 'The fight is a draw'} in round {round_}."


class Teller(Protocol):
    """Tells one fight. An event adds lines, or adds to the last one."""

    lines: list[str]

    def tell(self, event: Event) -> None: ...


@dataclass(frozen=True)
class Narration:
    """A ruleset's `narrate`. Whatever follows a fight as it goes on keeps a teller from `begin`."""

    begin: Callable[[], Teller]

    def __call__(self, events: Iterable[Event]) -> list[str]:
        return told(self.begin(), events)


def told(teller: Teller, events: Iterable[Event]) -> list[str]:
    """The whole story so far, after some more events."""
    for event in events:
        teller.tell(event)
    return teller.lines


def narrator(sentences: Sentences) -> Narration:
    """Make a ruleset's `narrate` from a sentence for each kind of event, or for each `what`.

    Among `what`s, None stands for the rest. A sentence is a format string over `who`, `what`,
    `What`, `amount`, `target` and `terms`, or a function of those that gives the finished text.
    One that starts with "#" is a heading, and one that starts with a space ends the line before.
    Three kinds need no sentence: `target` sets `target` to its fighter, each `term` joins the
    `terms` of the next sentence, and `end` has the winning team and the round.
    """
    return Narration(partial(SentenceTeller, sentences))


class SentenceTeller:
    def __init__(self, sentences: Sentences) -> None:
        self.sentences = sentences
        self.lines: list[str] = []
        self.terms: list[tuple[int, str]] = []
        self.fighters: set[str] = set()
        self.target: str | None = None

    def tell(self, event: Event) -> None:
        kind, who, what, amount = (event[key] for key in ("kind", "fighter", "what", "amount"))
        self.fighters.add(who)
        if kind == "target":
            self.target = who
        elif kind == "term":
            self.terms += [(amount, what.replace("_", " "))] if amount else []
        elif kind == "end":
            self.head(verdict(what, self.fighters, amount))
        else:
            words = {"who": who, "what": what, "What": title(what), "amount": amount}
            words |= {"target": self.target, "terms": total(self.terms), "kind": kind}
            sentence, self.terms = self.sentences.get(kind, bare), []
            if isinstance(sentence, Mapping):
                sentence = sentence.get(what, sentence.get(None, bare))
            # The marks are read from the template, since a name may start with "#" too.
            mark = sentence[:1] if isinstance(sentence, str) else ""
            text = sentence.format(**words) if isinstance(sentence, str) else sentence(words)
            if mark == "#":
                self.head(text[1:].strip())
            elif mark == " " and self.lines:
                self.lines[-1] += text
            elif text:
                self.lines.append(f"  {text}")

    def head(self, heading: str) -> None:
        self.lines += ["", heading] if self.lines else [heading]


def bare(words: dict[str, Any]) -> str:
    """An event that has no sentence."""
    parts = words["kind"].replace("_", " "), words["What"], words["amount"]
    return ": ".join(filter(None, [words["who"], " ".join(str(part) for part in parts if part)]))
