"""A saved fight as a page that steps through its decisions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from redash_env.batch import Batch
from redash_env.engine.recorder import Recorder
from redash_env.engine.ruleset import Data
from redash_env.envs import picture
from redash_env.envs.picture import Point
from redash_env.envs.rendering import decision_kind, heading
from redash_env.errors import RedashError
from redash_env.narration import told
from redash_env.saved_fights import SavedFight
from redash_env.scenario import load_scenario
from redash_experiments.pages import write_page

MAX_STEPS = 2000
ANCHORS = {"l": "start", "m": "middle", "r": "end"}

Shape = tuple[Any, ...]  # a template of SVG, and then its values


class Drawing(picture.Canvas):
    """The picture's canvas, as SVG. A shape that several steps share is stored once."""

    def __init__(self, shapes: dict[Shape, int]) -> None:
        self.shapes, self.drawn = shapes, list[int]()

    def add(self, template: str, *values: object) -> None:
        tidy = (round(float(n), 1) if isinstance(n, float | np.number) else n for n in values)
        self.drawn.append(self.shapes.setdefault((template, *tidy), len(self.shapes)))

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.add(
            '<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>', x, y, width, height, colour
        )

    def disc(
        self, at: Point, radius: float, fill: str | None, rim: str | None = None, width: int = 1
    ) -> None:
        circle = '<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="{}" stroke-width="{}"/>'
        self.add(circle, *at, radius, fill or "none", rim or "none", width)

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.add(
            '<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>', path, colour, width
        )

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: str,
        anchor: str = "lm",
        room: float = picture.WIDTH,
    ) -> None:
        label = '<text x="{}" y="{}" font-size="{}" fill="{}" text-anchor="{}">{}</text>'
        self.add(label, *at, size, colour, ANCHORS[anchor[0]], picture.fitted(text, size, room))


def write_replay(path: Path, saved: SavedFight) -> None:
    if len(saved.choices) > MAX_STEPS:
        problem = f"this fight has {len(saved.choices):,} decisions"
        raise RedashError(f"{problem}, and a page holds at most {MAX_STEPS:,}")
    story = saved.narrate().splitlines()
    try:
        replay = step_through(saved) | {"story": story}
    except RedashError:
        replay = None
    size = picture.WIDTH, picture.HEIGHT
    write_page(path, "replay.html", title=saved.title, saved=saved, replay=replay, size=size)


def step_through(saved: SavedFight) -> Data:
    """Play the choices again on the saved dice. Raises if today's rules go another way."""
    scenario, recorder = load_scenario(saved.scenario), Recorder(saved.dice)
    ruleset, layout = scenario.ruleset, scenario.layout
    batch = Batch(scenario, 1, recorder=recorder)
    batch.seed(0)
    batch.start()
    shapes: dict[Shape, int] = {}
    steps, known = [], np.zeros((len(scenario.teams), len(layout.names)), np.int32)
    teller, chunks_told = ruleset.narrate.begin(), 0
    for choice in [*saved.choices, None]:
        drawing = Drawing(shapes)
        picture.draw(drawing, ruleset.depict(batch.scene(0)), scenario, heading(batch))
        story = told(teller, recorder.events(ruleset, scenario.names, chunks_told))
        chunks_told = len(recorder.chunks)
        step: Data = {
            "shapes": drawing.drawn,
            "round": int(batch.states["round"][0]),
            "told": [len(story), story[-1] if story else ""],
            "pools": [ruleset.status(now) for now in batch.fighter_states(0).values()],
        }
        steps.append(step)
        if choice is None:
            break
        if choice not in batch.legal_actions(0):
            raise RedashError(f"{choice} is no longer legal")
        who, seen = int(batch.deciders[0]), layout.integers(batch.observations[0])
        changed, targets = np.flatnonzero(seen != known[who]), batch.targets(0)
        known[who] = seen
        step |= {
            "who": who,
            "kind": decision_kind(batch),
            "legal": [targets.get(name, name) for name in batch.legal_actions(0)],
            "choice": targets.get(choice, choice),
            "learned": np.column_stack([changed, seen[changed]]).tolist(),
            "blind": bool(batch.outlook(batch.rows).blind[0]),
        }
        batch.advance(batch.rows, np.array([scenario.action_names.index(choice)], np.int64))
    if recorder.events(ruleset, scenario.names) != saved.events:
        raise RedashError("the events differ")
    return {
        "steps": steps,
        "shapes": [Markup(template).format(*values) for template, *values in shapes],
        "fighters": scenario.fighter_names,
        "features": layout.names,
        "blocks": layout.blocks,
        "blockFeatures": layout.block_names,
    }
