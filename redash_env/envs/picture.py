"""Draws a fight: the map, the wheel of turns, and each fighter's life and gauge."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import atan2, ceil, cos, dist, pi, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Figure, Tableau
from redash_env.scenario import Scenario

Point = tuple[float, float]

WIDTH, HEIGHT = 960, 544  # multiples of 16, which video codecs want
FINE = 2  # Pillow draws jagged edges, so everything is drawn larger and then shrunk
MAP = (20, 52, 540, 472)  # left, top, width, height
WHEEL_AT, WHEEL_RADIUS = (764, 112), 72
ROSTER = (584, 226, 360, 304)
MOST_PIPS = 6  # a longer gauge is given in figures
ROOMY = 8  # the most fighters that the roster gives two lines each

PAPER, INK, FAINT, TRACK = "#f7f4ed", "#26231f", "#77716a", "#dcd6ca"
GROUND, GRID, COVER, GOLD = "#e6e9d6", "#d5dac1", "#8fa876", "#f0b323"
TEAM_COLOURS = ("#2465a8", "#c2492b")  # blue and rust, which the colour-blind can tell apart


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * FINE)


class Canvas:
    """Shapes in the finished picture's pixels."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pen.rectangle([FINE * edge for edge in (x, y, x + width, y + height)], colour)

    def disc(
        self, at: Point, radius: float, fill: str | None, rim: str | None = None, width: int = 1
    ) -> None:
        corners = [FINE * (axis + side * radius) for side in (-1, 1) for axis in at]
        self.pen.ellipse(corners, fill, rim, FINE * width)

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        self.pen.line([(FINE * x, FINE * y) for x, y in points], colour, round(FINE * width))

    def text(
        self, at: Point, text: str, size: int, colour: str, anchor: str = "lm", room: float = WIDTH
    ) -> None:
        text = fitted(text, size, room)
        self.pen.text((FINE * at[0], FINE * at[1]), text, colour, font(size), anchor)


@lru_cache(4096)
def fitted(text: str, size: int, room: float) -> str:
    while len(text) > 3 and font(size).getlength(text) > FINE * room:
        text = text[:-3] + ".."
    return text


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * cos(angle), start[1] + length * sin(angle)


def paint(tableau: Tableau, scenario: Scenario, heading: str) -> NDArray[np.uint8]:
    canvas = Canvas()
    draw(canvas, tableau, scenario, heading)
    return np.array(canvas.image.reduce(FINE))


def draw(canvas: Canvas, tableau: Tableau, scenario: Scenario, heading: str) -> None:
    painter = Painter(canvas, tableau, scenario)
    painter.draw_map()
    canvas.text((MAP[0], 26), heading, 18, INK, room=MAP[2])
    if tableau.wheel:
        painter.draw_wheel()
    painter.draw_roster()


class Painter:
    """A fighter is the same numbered disc on the map, on the wheel and in the roster."""

    def __init__(self, canvas: Canvas, tableau: Tableau, scenario: Scenario) -> None:
        self.canvas, self.tableau, self.figures = canvas, tableau, tableau.figures
        self.names, self.teams = scenario.fighter_names, scenario.teams.tolist()

    def colour(self, who: int) -> str:
        return TEAM_COLOURS[self.teams[who]]

    def draw_token(self, who: int, at: Point, radius: float) -> None:
        active, colour = self.figures[who].active, self.colour(who)
        if who == self.tableau.mover:
            self.canvas.disc(at, radius + 2.5, GOLD)
        self.canvas.disc(at, radius, colour if active else TRACK, PAPER if active else colour)
        size = round(min(1.2 * radius, 28))
        self.canvas.text(at, str(who + 1), size, "white" if active else FAINT, "mm")

    def draw_life(self, who: int, x: float, y: float, width: float, height: float) -> None:
        left, most = self.figures[who].life
        self.canvas.box(x, y, width, height, "#00000022")
        if left:
            self.canvas.box(x, y, width * left / most, height, self.colour(who))

    def draw_map(self) -> None:
        field = self.tableau.field
        spots = self.draw_field(*field) if field else self.draw_ranks()
        for who, ((x, y), radius) in spots.items():
            figure = self.figures[who]
            if figure.active and (figure.life[0] < figure.life[1] or not field):
                self.draw_life(who, x - radius, y + radius + 3, 2 * radius, max(2.5, radius / 8))
            if figure.place and figure.place[2]:
                height = f"{figure.place[2]:.1f} {self.tableau.unit} up"
                self.canvas.text((x, y - radius - 9), height, 10, INK, "mm")

        def layer(who: int) -> tuple[bool, float, bool]:
            """The fallen lie underneath, and the small stand on top of the large."""
            return self.figures[who].active, -spots[who][1], who == self.tableau.mover

        for who in sorted(spots, key=layer):
            self.draw_token(who, *spots[who])
        actor, other = self.tableau.exchange
        if actor in spots and other in spots:
            self.draw_arrow(*spots[actor], *spots[other])

    def draw_field(self, width: float, depth: float) -> dict[int, tuple[Point, float]]:
        """Gives the centre and radius of each fighter on it."""
        canvas, scale = self.canvas, min(MAP[2] / width, MAP[3] / depth)
        left, top = MAP[0] + (MAP[2] - scale * width) / 2, MAP[1] + (MAP[3] - scale * depth) / 2

        def spot(x: float, y: float) -> Point:
            return left + scale * x, top + scale * (depth - y)

        canvas.box(left, top, scale * width, scale * depth, GROUND)
        square = next(side for side in (1, 2, 5, 10, 20, 50, 100) if side * scale >= 36)
        for x in range(square, ceil(width), square):
            canvas.line([spot(x, 0), spot(x, depth)], GRID)
        for y in range(square, ceil(depth), square):
            canvas.line([spot(0, y), spot(width, y)], GRID)
        canvas.text(
            (left, spot(0, 0)[1] + 10), f"Squares are {square} {self.tableau.unit}", 11, FAINT
        )
        for east, north, radius in self.tableau.cover:
            canvas.disc(spot(east, north), min(max(radius * scale, 2), 60), COVER)
        spots = {}
        for who, figure in enumerate(self.figures):
            if figure.place:
                at = spot(*figure.place[:2])
                spots[who] = at, min(max(figure.radius * scale, 8), 36)
                if figure.active and figure.reach * scale < MAP[3] / 4:
                    tint = self.colour(who)
                    canvas.disc(at, figure.reach * scale, f"{tint}14", f"{tint}50")
        return spots

    def draw_ranks(self) -> dict[int, tuple[Point, float]]:
        """With no field, the teams simply face each other."""
        self.canvas.box(*MAP, GROUND)
        spots = {}
        for team in set(self.teams):
            members = [who for who, own in enumerate(self.teams) if own == team]
            rows = min(len(members), 8)
            radius = min(48, MAP[3] / min(max(map(self.teams.count, self.teams)), 8) / 3.2)
            for place, who in enumerate(members):
                rank, row = divmod(place, rows)
                out = (2 * team - 1) * (110 + 2.5 * radius * rank)
                at = MAP[0] + MAP[2] / 2 + out, MAP[1] + MAP[3] * (row + 0.5) / rows
                spots[who] = at, radius
                if rows <= 3:
                    below = at[0], at[1] + radius + 22
                    self.canvas.text(below, self.names[who], 15, INK, "mm", 200)
        return spots

    def draw_arrow(self, start: Point, clear: float, end: Point, short: float) -> None:
        """From the edge of one disc to the edge of another."""
        if dist(start, end) <= clear + short + 10:
            self.canvas.disc(end, short + 2, None, INK, 2)
            return
        angle = atan2(end[1] - start[1], end[0] - start[0])
        tip = towards(end, angle, -short - 4)
        self.canvas.line([towards(start, angle, clear + 4), tip], INK, 1.5)
        barbs = [towards(tip, angle + turn, -8) for turn in (-0.45, 0.45)]
        self.canvas.line([barbs[0], tip, barbs[1]], INK, 1.5)

    def draw_wheel(self) -> None:
        canvas, wheel, mover = self.canvas, self.tableau.wheel, self.tableau.mover
        angles = {turn: 2 * pi * n / len(wheel) - pi / 2 for n, turn in enumerate(wheel)}
        canvas.disc(WHEEL_AT, WHEEL_RADIUS + 2, None, TRACK, 4)
        for turn, angle in angles.items():
            canvas.text(towards(WHEEL_AT, angle, WHEEL_RADIUS - 18), str(turn), 9, FAINT, "mm")
        if mover != NONE and (now := self.figures[mover].turn) is not None:
            canvas.line([WHEEL_AT, towards(WHEEL_AT, angles[now], WHEEL_RADIUS - 27)], GOLD, 3)
            canvas.disc(WHEEL_AT, 4, GOLD)
        sharing = defaultdict(list)
        for who, figure in enumerate(self.figures):
            if figure.turn is not None:
                sharing[figure.turn].append(who)
        for turn, group in sharing.items():
            spacing = min(15, 30 / max(1, len(group) - 1))
            for place, who in reversed(list(enumerate(group))):
                out = WHEEL_RADIUS + spacing * place
                self.draw_token(who, towards(WHEEL_AT, angles[turn], out), 8)

    def draw_roster(self) -> None:
        left, top, width, height = ROSTER
        order = sorted(range(len(self.figures)), key=self.teams.__getitem__)
        roomy = len(order) <= ROOMY
        rows = len(order) if roomy else ceil(len(order) / 2)
        for place, who in enumerate(order):
            column, row = divmod(place, rows)
            x, y = left + column * (width / 2 + 4), top + min(44, height / rows) * (row + 0.5)
            (self.draw_entry if roomy else self.draw_short_entry)(who, x, y)

    def draw_entry(self, who: int, x: float, y: float) -> None:
        canvas, figure = self.canvas, self.figures[who]
        self.draw_token(who, (x + 12, y), 11)
        canvas.text((x + 32, y - 7), self.names[who], 14, INK if figure.active else FAINT, room=130)
        canvas.text((x + ROSTER[2], y - 7), ", ".join(figure.notes), 11, FAINT, "rm", 190)
        self.draw_life(who, x + 32, y + 5, 160, 6)
        canvas.text((x + 198, y + 8), "{} / {}".format(*figure.life), 11, INK, room=72)
        canvas.text((x + 312, y + 8), self.tableau.gauge, 10, FAINT, "rm")
        self.draw_gauge(figure, x + 321, y + 8, 44)

    def draw_short_entry(self, who: int, x: float, y: float) -> None:
        figure = self.figures[who]
        self.draw_token(who, (x + 9, y), 8)
        self.canvas.text((x + 22, y), self.names[who], 11, INK if figure.active else FAINT, room=68)
        if figure.active:
            self.draw_life(who, x + 93, y - 3, 46, 6)
            self.draw_gauge(figure, x + 147, y, 30)
        else:
            self.canvas.text((x + 93, y), ", ".join(figure.notes), 10, FAINT, room=80)

    def draw_gauge(self, figure: Figure, x: float, y: float, width: float) -> None:
        counters, most = figure.gauge
        if most > MOST_PIPS:
            self.canvas.text((x - 4, y), f"{counters} / {most}", 10, INK, room=width)
            return
        for n in range(most):
            spacing = width / max(most, 4)
            self.canvas.disc((x + spacing * n, y), 0.38 * spacing, INK if n < counters else TRACK)
