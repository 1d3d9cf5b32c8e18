"""A saved fight holds its own events, so it reads the same after a rule changes."""

from pathlib import Path
from typing import Any

from redash_env.documents import Document
from redash_env.engine.records import Model
from redash_env.errors import RedashError
from redash_env.rulesets import load_ruleset
from redash_env.storage import check_format, read_json, write_json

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

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())

    @classmethod
    def read(cls, path: Path) -> "SavedFight":
        data = read_json(path)
        if not isinstance(data, dict) or "events" not in data:
            raise RedashError(f"{path} is not a saved fight")
        with Document(str(path)).blame():
            check_format(data.get("format"), FORMAT)
            return cls.check(data)

    def narrate(self) -> str:
        try:
            return "\n".join(load_ruleset(self.scenario["ruleset"]).narrate(self.events))
        except (LookupError, TypeError, AttributeError) as error:
            raise RedashError(f"the saved fight is damaged: {error!r}") from None
