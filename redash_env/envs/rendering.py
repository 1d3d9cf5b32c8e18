"""`render()` for the environments that hold one fight."""

from typing import Any

from redash_env.batch import Batch
from redash_env.engine.recorder import Recorder
from redash_env.engine.records import NONE, spellings
from redash_env.errors import RedashError
from redash_env.narration import Teller, told

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4


class Screen:
    """Neither mode shows a choice that is still secret."""

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise RedashError(f'render_mode is None, "ansi" or "rgb_array", not {mode!r}')
        self.mode = mode
        self.new_recorder()

    def __getstate__(self) -> dict[str, Any]:
        """A teller may not pickle, so a copy tells the fight again from its start."""
        return vars(self) | {"_teller": None, "_chunks_told": 0}

    def new_recorder(self) -> Recorder | None:
        """For a new fight. Only text needs the events, and keeping them costs time."""
        self._teller: Teller | None = None
        self._chunks_told = self._lines_shown = 0
        return Recorder() if self.mode == "ansi" else None

    def show(self, batch: Batch) -> Any:
        if self.mode is None:
            return None
        if batch.slots[0].decider == NONE and not batch.over[0]:
            raise RedashError("call reset() before render()")
        if self.mode == "ansi":
            return self._text(batch)
        from redash_env.envs.picture import paint  # Pillow is slow to import

        return paint(batch.scenario.ruleset.depict(batch.scene(0)), batch.scenario, heading(batch))

    def _text(self, batch: Batch) -> str:
        """What has happened since the last frame, how the fighters stand, and the choices."""
        assert batch.recorder is not None
        scenario, ruleset = batch.scenario, batch.scenario.ruleset
        self._teller = self._teller or ruleset.narrate.begin()
        news = batch.recorder.events(ruleset, scenario.names, self._chunks_told)
        story, self._chunks_told = told(self._teller, news), len(batch.recorder.chunks)
        lines, self._lines_shown = [*story[self._lines_shown :], ""], len(story)
        states = batch.fighter_states(0).items()
        for (name, now), team in zip(states, scenario.tables.teams, strict=True):
            lines.append(f"{name}{'' if team == name else f' ({team})'}: {ruleset.status(now)}")
        if not batch.over[0]:
            lines.append(question(batch))
        return "\n".join(lines) + "\n"


def decision_kind(batch: Batch) -> str:
    return spellings(batch.scenario.ruleset.decisions)[batch.slots[0].kind]


def heading(batch: Batch) -> str:
    scenario, now = batch.scenario, f"Round {batch.states['round'][0]}"
    if not batch.over[0]:
        decider = scenario.fighter_names[batch.slots[0].decider]
        return f"{now}: {decider} to choose ({decision_kind(batch)})"
    if not batch.payoff[0]:
        return f"{now}: a draw"
    return f"{now}: victory for {scenario.team_names[int(batch.payoff[0] < 0)]}"


def asking(batch: Batch) -> str:
    """Who is to choose, and what it has been shown, as the subject of "chooses"."""
    scenario, decider = batch.scenario, batch.slots[0].decider
    names = scenario.fighter_names
    seen = zip(scenario.layout.names, batch.observations[0], strict=True)
    shown = [name.removeprefix("shown.") for name, on in seen if on and name.startswith("shown.")]
    tableau = scenario.ruleset.depict(batch.scene(0))
    others = [names[who] for who in tableau.exchange if who not in (decider, NONE)]
    pending = decision_kind(batch)
    if shown and pending == "destination":  # its own move
        pending += f" of {shown.pop()}"
    pending = ", facing ".join([pending, *others])
    staged = len(scenario.tables.pages) > 1
    chooser = f"{names[decider]} ({pending})" if staged else names[decider]
    return f"{chooser} sees {shown[0]} and" if shown else chooser


def question(batch: Batch) -> str:
    targets = batch.targets(0)
    choices = (f"{n} ({targets[n]})" if n in targets else n for n in batch.legal_actions(0))
    return f"{asking(batch)} chooses from: {', '.join(choices)}"
