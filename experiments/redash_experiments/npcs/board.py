"""A position in a terminal. It reads only the ruleset's tableau, which holds no secrets."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import dist
from string import ascii_letters

from rich.table import Table
from rich.text import Text

from redash_env.batch import Batch
from redash_env.engine.ruleset import Tableau

LETTERS = ascii_letters.swapcase()  # a fighter is the same letter everywhere
OWN, FOE, OUT = "bold cyan", "bold red", "dim"
MAP_COLUMNS, MAP_ROWS = 60, 13  # a character is about twice as tall as it is wide
BAR = 5


class Board:
    def __init__(self, batch: Batch, team: int) -> None:
        self.batch, self.scenario, self.team = batch, batch.scenario, team
        self.tableau: Tableau = self.scenario.ruleset.depict(batch.scene(0))

    def token(self, who: int) -> Text:
        own = self.scenario.teams[who] == self.team
        return Text(
            LETTERS[who], (OWN if own else FOE) if self.tableau.figures[who].active else OUT
        )

    def lines(self) -> Iterator[Text | Table]:
        if self.tableau.field:
            yield from self.map(*self.tableau.field)
        if self.tableau.wheel:
            yield from self.wheel()
        yield self.roster()

    def wheel(self) -> Iterator[Text]:
        turns, tokens = Text("Turn "), Text("     ")
        figures, mover = self.tableau.figures, self.tableau.mover
        for turn in self.tableau.wheel:
            here = [who for who, figure in enumerate(figures) if figure.turn == turn]
            width = max(2, len(here), len(str(turn)))
            turns.append(" " * (1 + width - len(str(turn))))
            turns.append(str(turn), "reverse" if mover in here else "dim")
            tokens.append_text(Text.assemble(" " * (1 + width - len(here)), *map(self.token, here)))
        yield from (turns, tokens)

    def roster(self) -> Table:
        table = Table.grid(padding=(0, 1))
        for who, (name, now) in enumerate(self.batch.fighter_states(0).items()):
            left, most = self.tableau.figures[who].life
            token, full = self.token(who), -(-BAR * left // most)
            bar = Text("#" * full + "." * (BAR - full), token.style)
            table.add_row(token, Text(name), bar, Text(self.scenario.ruleset.status(now)))
        return table

    def map(self, width: float, depth: float) -> Iterator[Text]:
        """The part of the field that the fighters are in, with north at the top."""
        figures = self.tableau.figures
        places = {who: figure.place for who, figure in enumerate(figures) if figure.place}
        easts, norths = ([place[axis] for place in places.values()] or [0] for axis in (0, 1))
        step = max(
            (max(easts) - min(easts)) / (MAP_COLUMNS - 4),
            (max(norths) - min(norths)) / (2 * MAP_ROWS - 6),
            min(figure.radius for figure in figures),
        )
        rows = min(MAP_ROWS, int((max(norths) - min(norths)) / (2 * step)) + 5)
        west = (max(easts) + min(easts) - step * MAP_COLUMNS) / 2
        north = (max(norths) + min(norths)) / 2 + step * rows

        def cell(place: Sequence[float]) -> tuple[int, int]:
            return int((north - place[1]) // (2 * step)), int((place[0] - west) // step)

        marks = {cell(spot): Text("#", "green") for spot in self.tableau.cover}
        taken: set[tuple[int, int]] = set()
        for who in sorted(places, key=lambda who: not figures[who].active):
            row, column = cell(places[who])
            shifts = (sign * size for size in count() for sign in (1, -1))
            free = ((row, min(max(column + shift, 0), MAP_COLUMNS - 1)) for shift in shifts)
            spot = next(spot for spot in free if spot not in taken)
            marks[spot] = self.token(who)
            taken.add(spot)
        for row in range(rows):
            line = Text()
            for column in range(MAP_COLUMNS):
                x, y = west + step * (column + 0.5), north - 2 * step * (row + 0.5)
                ground = Text("." if 0 <= x <= width and 0 <= y <= depth else " ", "dim")
                line.append_text(marks.get((row, column), ground))
            yield line
        unit, cover = self.tableau.unit, "; # is cover" if self.tableau.cover else ""
        yield Text(
            f"A dot is {step:.1f} {unit} across and {2 * step:.1f} {unit} down{cover}", "dim"
        )

    def distance(self, who: int, other: int) -> str:
        here, there = (self.tableau.figures[each].place for each in (who, other))
        if not (self.tableau.field and here and there):
            return ""
        return f"{dist(here, there):.1f} {self.tableau.unit}"
