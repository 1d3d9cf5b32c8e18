"""Feeds listed dice to one fight, and keeps the events and dice that it logs."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.engine.records import NONE, Names, spellings
from redash_env.engine.ruleset import Data, Ruleset
from redash_env.engine.scene import LOG_DICE
from redash_env.errors import OutOfDiceError, RedashError


class Recorder:
    def __init__(self, listed: Iterable[int] | None = None) -> None:
        self.listed = None if listed is None else list(listed)  # the faces still to come
        self.faces: list[int] = []
        self.sides: list[int] = []
        self.chunks: list[NDArray[np.int32]] = []
        for face in self.listed or []:
            if not isinstance(face, int | np.integer) or not 1 <= face <= 1000:
                raise RedashError(f"{face!r} is not the face of a die")

    def copy(self) -> "Recorder":
        twin = Recorder()
        twin.listed = None if self.listed is None else self.listed[:]
        twin.faces, twin.sides, twin.chunks = self.faces[:], self.sides[:], self.chunks[:]
        return twin

    def mark(self) -> tuple[int, int]:
        return len(self.faces), len(self.chunks)

    def go_back(self, mark: tuple[int, int]) -> None:
        """Forget whatever was read since `mark`, and list its dice again."""
        rolled, read = mark
        if self.listed is not None:
            self.listed[:0] = self.faces[rolled:]
        del self.faces[rolled:], self.sides[rolled:], self.chunks[read:]

    def prepare(self, log: Any) -> None:
        """Empty the log before a call of the kernel."""
        faces = (self.listed or [])[:LOG_DICE]
        log["noted"], log["rolled"], log["listed"] = 0, 0, len(faces)
        if faces:
            log["faces"][: len(faces)] = faces

    def read(self, log: Any) -> None:
        rolled = log["rolled"]
        sides = log["sides"][:rolled].tolist()
        if self.listed is not None:
            for face, most in zip(self.listed, sides, strict=False):
                if face > most:
                    raise RedashError(f"the listed die {face} is not a face of a d{most}")
            if rolled > len(self.listed):
                raise OutOfDiceError(f"the listed dice ran out before a d{sides[len(self.listed)]}")
            del self.listed[:rolled]
        self.faces += log["faces"][:rolled].tolist()
        self.sides += sides
        self.chunks.append(log["events"][: log["noted"]].copy())

    def events(self, ruleset: Ruleset, names: Names, since: int = 0) -> list[Data]:
        """The events from chunk `since` on, with names in place of numbers."""
        kinds = spellings(ruleset.events)
        subjects = {
            kind: names[subject] if isinstance(subject, str) else spellings(subject)
            for kind, subject in ruleset.subjects.items()
        }
        return [
            {
                "kind": kinds[kind],
                "fighter": None if who == NONE else names["fighter"][who],
                "what": subjects[kind][what] if kind in subjects and what != NONE else None,
                "amount": amount,
            }
            for chunk in self.chunks[since:]
            for kind, who, what, amount in chunk.tolist()
        ]
