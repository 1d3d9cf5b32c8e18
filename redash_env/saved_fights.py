"""A saved fight holds its own events, so it reads the same after a rule changes."""

from pathlib import Path
from typing import Any

from redash_env.engine.records import Model
from redash_env.errors import RedashError
from redash_env.rulesets import load_ruleset
from redash_env.storage import check_stored, read_json, write_json

FORMAT = 1


class SavedFight(Model):
    format: int = FORMAT
    scenario: dict[str, Any]
    seed: int
    number: int
    choices: list[str]
    dice: list[int]
    events: list[dict[str, Any]]
    winner: str | None
    rounds: int
    drawn: dict[str, dict[str, Any]]  # each fighter's values that differ from fight to fight
    policies: dict[str, str]  # by team

    @property
    def title(self) -> str:
        against = " against ".join(f"{team} ({policy})" for team, policy in self.policies.items())
        fight = f"seed {self.seed}" + (f", fight {self.number}" if self.number else "")
        return f"{self.scenario.get('name')}: {against + ', ' if against else ''}{fight}"

    def draws(self) -> list[str]:
        return [
            f"{name}: "
            + ", ".join(f"{key} {'none' if each is None else each}" for key, each in own.items())
            for name, own in self.drawn.items()
        ]

    def tell(self) -> str:
        return "\n".join([self.title, *(f"  {line}" for line in self.draws()), "", self.narrate()])

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())

    @classmethod
    def read(cls, path: Path) -> "SavedFight":
        data = read_json(path)
        if not isinstance(data, dict) or "events" not in data:
            raise RedashError(f"{path} is not a saved fight")
        return check_stored(cls, data, path)

    def narrate(self) -> str:
        try:
            return "\n".join(load_ruleset(self.scenario["ruleset"]).narrate(self.events))
        except (LookupError, TypeError, AttributeError) as error:
            raise RedashError(f"the saved fight is damaged: {error!r}") from None
