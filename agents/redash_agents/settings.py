"""Every setting of the trainer. The defaults are in `configs/training/`."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from redash_agents import MAX_STEPS
from redash_env.documents import Document, merge
from redash_env.engine.records import Model, decimal, number, whole
from redash_env.envs.rewards import Rewards
from redash_env.rulesets import config_of
from redash_env.storage import locate, shipped


class Settings(Model):
    steps: int = number("Decisions to learn from", ..., low=1, high=MAX_STEPS)
    layers: list[Annotated[int, BeforeValidator(lambda width: whole(width, 1, 4096))]] = Field(
        description="The width of each hidden layer", min_length=1, max_length=8
    )
    code: int = number(
        "For teams: the width of the code made of each fighter", ..., low=1, high=1024
    )
    fights: int = number("Fights played side by side", ..., low=2, high=65_536)
    horizon: int = number("Decisions from each fight between updates", ..., low=1, high=1024)
    minibatch: int = number("Decisions in each gradient step", ..., low=2, high=1 << 20)
    epochs: int = number("Passes over each set of decisions", ..., low=1, high=100)
    learning_rate: float = decimal("At the start; it falls to 0", ..., low=1e-9, high=1)
    entropy: float = decimal("The reward for keeping choices open", ..., high=10)
    final_entropy: float = decimal("What that falls to by the end", ..., high=10)
    barrier: float = decimal(
        "The early reward for giving up no action, as a share of `entropy`", ..., high=100
    )
    gae_lambda: float = decimal("How far back a surprise is credited", ..., high=1)
    softening: float = decimal(
        "With `--from`: divides the first NPC's logits, to try more", ..., low=1, high=100
    )
    rewards: Rewards = Field(description="What a team is paid for; see `rewards` of the envs")


def load_settings(
    preset: str | os.PathLike[str] | None = None, teams: bool = False, ruleset: str = ""
) -> Settings:
    """The defaults for a duel or for teams, changed by the ruleset's own and then by a preset."""
    presets: dict[str, Path] = shipped("training")
    defaults = Document.read(presets["duel"]).data
    if teams:
        defaults = merge(defaults, Document.read(presets["teams"]).data)
    if ruleset and (own := config_of(ruleset, "training", ".yaml")).exists():
        with (changes := Document.read(own)).blame():
            Settings.check(defaults := merge(defaults, changes.data))
    document = Document.read(locate("training preset", preset, presets)) if preset else Document("")
    with document.blame():
        return Settings.check(merge(defaults, document.data))
