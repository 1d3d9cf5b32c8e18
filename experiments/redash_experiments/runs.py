"""A training run's folder: the NPC, its checkpoint, its log and its learning curve."""

import hashlib
import io
import json
import shutil
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import Json, NonNegativeInt
from torch.utils.tensorboard import SummaryWriter

from redash_agents.inheritance import new_trainer, shaped_like, take_after
from redash_agents.settings import Settings
from redash_agents.trainer import Trainer
from redash_env.documents import Document
from redash_env.engine.records import Model
from redash_env.errors import RedashError, printable
from redash_env.policies import solution
from redash_env.policies.loading import load_policy, names_python, shipped_cards
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, Description, read_tensors, write_tensors
from redash_env.scenario import Scenario, stored_scenario
from redash_env.storage import check_format, write_atomically
from redash_experiments.arena import play_match

FORMAT = 1
CHECKPOINT, CURVE, LOGS = "checkpoint.safetensors", "learning-curve.png", "tensorboard"
CHECKPOINT_SECONDS = 15
CURVE_POINTS = 40
CURVE_FIGHTS = 1000  # for a duel; a fight between teams is longer, so it gets fewer
CURVE_SEED = 2**61  # apart from the seeds that users pick, so that their arena is a fresh test

Point = dict[str, Any]  # {"steps": ..., "scores": {rival: [score, low, high]}}


class Measurement(Model):
    steps: int
    scores: dict[str, tuple[float, float, float]]


class Notes(Model):
    """What a checkpoint holds besides its tensors."""

    format: int = FORMAT
    run: str = ""  # see `mark_of`
    steps: NonNegativeInt = 0
    goal: int | None = None
    history: Json[list[Measurement]] | None = None


def mark_of(description: Description) -> str:
    """Ties a checkpoint to its run. Another run's weights may fit, and yet mean something else."""
    # Without defaults, so that a field added later leaves the mark of an older run as it was.
    return hashlib.sha256(description.model_dump_json(exclude_defaults=True).encode()).hexdigest()


def holds_run(folder: Path) -> bool:
    return (folder / DESCRIPTION).exists()


def is_npc_in(folder: Path, policy: str | None, scenario: Scenario) -> bool:
    if policy is None or policy in shipped_cards(scenario):
        return False
    return Path(policy).expanduser().resolve() == folder.resolve()


@contextmanager
def sole_user(folder: Path) -> Iterator[None]:
    """Keep two processes from training into one folder. The lock goes when its process does."""
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise RedashError(f"another process is training in {folder}") from None
    except OSError as error:
        raise RedashError(f"cannot write in {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def log_in(folder: Path, steps: int) -> Iterator[SummaryWriter]:
    """TensorBoard writes in a thread, which prints a traceback before it hands an error over."""
    hook = threading.excepthook
    threading.excepthook = lambda failure: issubclass(failure.exc_type, OSError) or hook(failure)
    try:
        # `purge_step` hides what an interrupted run logged after its last checkpoint.
        with SummaryWriter(str(folder / LOGS), purge_step=steps + 1) as log:
            yield log
    except OSError as error:
        advice = "--resume carries on from the last checkpoint"
        raise RedashError(f"cannot write in {folder}: {error.strerror}. {advice}") from None
    finally:
        threading.excepthook = hook


def clear(folder: Path) -> None:
    """Remove a run's own files and nothing else. The description goes last, as it marks a run."""
    shutil.rmtree(folder / LOGS, ignore_errors=True)
    for name in CHECKPOINT, WEIGHTS, CURVE, DESCRIPTION:
        (folder / name).unlink(missing_ok=True)


@dataclass
class Run:
    folder: Path
    trainer: Trainer
    opponent: str | None
    side: str | None
    history: list[Point] = field(default_factory=list)

    @classmethod
    def start(
        cls,
        folder: Path,
        scenario: Scenario,
        settings: Settings,
        seed: int = 0,
        opponent: str | None = None,
        side: str | None = None,
        overwrite: bool = False,
        parent: str | None = None,
        **hardware: Any,
    ) -> "Run":
        """`hardware` is the `Trainer`'s `device` and `workers`."""
        if holds_run(folder) and not overwrite:
            raise RedashError(
                f"{folder} already holds a run. Carry it on with --resume, replace it with "
                "--overwrite, or choose another --out"
            )
        if not holds_run(folder):
            for name in CHECKPOINT, WEIGHTS, CURVE, LOGS, solution.DESCRIPTION:
                if (folder / name).exists():
                    raise RedashError(f"{folder / name} is in the way; choose another --out")
        if side is not None and opponent is None:
            raise RedashError("self-play learns both sides, so --side needs --opponent")
        for option, policy in ("the opponent", opponent), ("--from", parent):
            if is_npc_in(folder, policy, scenario):
                raise RedashError(f"{option} is the run in {folder}; choose another --out")
        start = None if parent is None else load_policy(parent, scenario)
        notes = {"opponent": opponent, "side": side, "parent": parent}
        trainer = new_trainer(
            scenario, settings, seed, start, notes, opponent=opponent, side=side, **hardware
        )
        run = cls(folder, trainer, opponent, side)
        if holds_run(folder):  # only now that the new run is known to work
            clear(folder)
        trainer.description.write(folder)
        run.save()
        return run

    @classmethod
    def resume(
        cls,
        folder: Path,
        steps: int | None = None,
        named: Collection[str | None] = (),
        **hardware: Any,
    ) -> "Run":
        """Carry on from the checkpoint, to the run's own number of steps or to a new one.

        A folder may be a stranger's, so Python that it names runs only if the user `named` it too.
        """
        description = Description.read(folder)
        recipe = dict(description.settings)
        opponent, side = recipe.pop("opponent", None), recipe.pop("side", None)
        parent = recipe.pop("parent", None)
        for option, policy in ("--opponent", opponent), ("--from", parent):
            if names_python(str(policy)) and policy not in named:
                raise RedashError(
                    f"the run in {folder} began with the Python in {policy}. "
                    f"If you trust it, name it again with {option}"
                )
        # A kill in the first moments can leave a description with no checkpoint yet.
        begun = (folder / CHECKPOINT).exists() or (folder / WEIGHTS).exists()
        tensors, written = read_tensors(folder / CHECKPOINT) if begun else ({}, {"format": "1"})
        with Document(str(folder / CHECKPOINT)).blame():
            check_format(written.get("format"), FORMAT)
            notes = Notes.check(written)
        with Document(str(folder / DESCRIPTION)).blame():
            goal = steps or notes.goal or recipe.get("steps")
            settings = Settings.check({**recipe, "steps": goal})
        scenario, done = stored_scenario(description.scenario, folder / DESCRIPTION), notes.steps
        if begun and notes.run != mark_of(description):
            raise RedashError(
                f"{folder / CHECKPOINT} belongs to another run, or {DESCRIPTION} has been edited. "
                "Put the run's own files back, or start afresh with another --out"
            )
        trainer = Trainer(scenario, description, settings, opponent, side, steps=done, **hardware)
        if begun:
            trainer.restore(tensors)
        elif parent:
            take_after(trainer, load_policy(parent, scenario))
        return cls(folder, trainer, opponent, side, [dict(each) for each in notes.history or []])

    def check_same(
        self,
        scenario: Scenario,
        settings: Settings | None,
        seed: int | None,
        opponent: str | None,
        side: str | None,
        parent: str | None,
    ) -> None:
        """Refuse to resume with anything but what the run began with. None means not given."""
        trainer, unnamed = self.trainer, {"name": "", "about": ""}
        recipe = settings and settings.model_copy(update={"steps": trainer.settings.steps})
        if recipe and trainer.description.settings.get("parent"):
            recipe = shaped_like(recipe, trainer.npc())
        pairs = {
            "scenario or --set": (scenario.data | unnamed, trainer.scenario.data | unnamed),
            "--preset": (recipe, trainer.settings),
            "--seed": (seed, trainer.description.seed),
            "--opponent": (opponent, self.opponent),
            "--side": (side, self.side),
            "--from": (parent, trainer.description.settings.get("parent")),
        }
        for name, (given, began) in pairs.items():
            if given is not None and given != began:
                raise RedashError(
                    f"the run in {self.folder} began with another {name}. Resume it as it "
                    "began, or start afresh with another --out"
                )

    def train(self, report: Callable[[int, Point], None], stop: Callable[[], bool]) -> None:
        """Train until the steps are done or `stop()` is true, saving as it goes."""
        trainer = self.trainer
        names = dict.fromkeys([self.opponent or "tactician", "brawler"])
        rivals = [load_policy(name, trainer.scenario) for name in names]
        spacing = trainer.settings.steps / CURVE_POINTS
        saved_at = time.monotonic()
        with log_in(self.folder, trainer.steps) as log:
            if not self.history:
                self._measure(rivals, log)
            while trainer.progress < 1 and not stop():
                report(trainer.steps, self.history[-1])
                for name, value in trainer.update().items():
                    log.add_scalar(name, value, trainer.steps)
                if trainer.steps - self.history[-1]["steps"] >= spacing or trainer.progress == 1:
                    self._measure(rivals, log)
                if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    self.save()
                    log.flush()
                    saved_at = time.monotonic()
        self.save()
        report(trainer.steps, self.history[-1])
        draw_curve(self.history, trainer.scenario.name, self.folder / CURVE)

    def _measure(self, rivals: list[Any], log: SummaryWriter) -> None:
        trainer, scores = self.trainer, {}
        fights = max(2, CURVE_FIGHTS * 2 // len(trainer.scenario.fighter_names))
        for rival in rivals:
            match = play_match(
                trainer.scenario, trainer.npc(), rival, fights, CURVE_SEED, self.side
            )
            scores[rival.name] = [match.score, *match.interval]
            log.add_scalar(f"score/{rival.name}", match.score, trainer.steps)
        self.history.append({"steps": trainer.steps, "scores": scores})

    def save(self) -> None:
        trainer = self.trainer
        notes = {"format": FORMAT, "steps": trainer.steps, "goal": trainer.settings.steps}
        metadata = {
            key: json.dumps(value) for key, value in {**notes, "history": self.history}.items()
        }
        metadata["run"] = mark_of(trainer.description)
        write_tensors(self.folder / CHECKPOINT, trainer.checkpoint(), metadata)
        write_tensors(self.folder / WEIGHTS, trainer.weights(), {"steps": metadata["steps"]})


def draw_curve(history: list[Point], title: str, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False}):  # a name with dollar signs stays text
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots()
        millions = [point["steps"] / 1e6 for point in history]
        for rival in history[0]["scores"]:
            scores = ([100 * value for value in point["scores"][rival]] for point in history)
            score, low, high = zip(*scores, strict=True)
            axes.plot(millions, score, label=printable(f"against {rival}"))
            axes.fill_between(millions, low, high, alpha=0.2)
        axes.axhline(50, color="grey", linewidth=0.8, linestyle=":")
        axes.set(xlabel="Decisions learned from (millions)", ylabel="Score, % (95% interval)")
        axes.set(title=printable(f"Learning {title}"), ylim=(0, 100))
        axes.legend(loc="lower right", frameon=False)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=120)
    write_atomically(path, picture.getvalue())
