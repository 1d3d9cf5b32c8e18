"""Mistakes that a user can make, and the words that help to mend them."""

from collections.abc import Iterable
from difflib import get_close_matches

KeyPath = tuple[str | int, ...]


class RedashError(ValueError):
    """A user's mistake. The message says what to change."""


class IllegalActionError(RedashError):
    """A choice that the rules do not offer at this decision."""


class OutOfDiceError(RedashError):
    """The rules needed a die beyond the listed ones."""


class Mistake(RedashError):
    """A bad value at some path of a document. `Document.blame` adds the file and the line."""

    def __init__(self, message: str, path: KeyPath = ()) -> None:
        super().__init__(message)
        self.path = path


def require(holds: object, message: str, *path: str | int) -> None:
    if not holds:
        raise Mistake(message, path)


def printable(text: str) -> str:
    """Control codes are spelt out, so that a user's text cannot steer a terminal."""
    return "".join(
        each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text
    )


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that a name is not among the choices, and point to the nearest."""
    choices = list(choices)
    if "," in str(name):
        return f"unknown {what} {name!r}; where several are allowed, write them as [one, two]"
    by_spelling = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(str(name).lower(), by_spelling, n=1, cutoff=0.5)
    if nearest:
        return f"unknown {what} {name!r}; did you mean {by_spelling[nearest[0]]!r}?"
    shown = ", ".join(choices[:40]) + (", ..." if len(choices) > 40 else "")
    return f"unknown {what} {name!r}; the choices are: {shown or 'none'}"
