"""`champion`: the trained NPCs that ship, each in a folder named for its scenario."""

from functools import cache
from pathlib import Path

from redash_env.errors import RedashError
from redash_env.policies.base import Policy
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, Description, Npc, read_tensors
from redash_env.rulesets import config_of
from redash_env.scenario import Scenario

CHAMPION = "champion"


@cache
def champions(ruleset: str) -> dict[Path, Description]:
    found = sorted(config_of(ruleset, "npcs").glob(f"*/{DESCRIPTION}"))
    return {path.parent: Description.read(path.parent) for path in found}


class Champion(Npc):
    """The shipped NPC that knows most of a scenario's choices, and the fewest others."""

    def __init__(self, name: str, scenario: Scenario) -> None:
        shipped, wanted = champions(scenario.ruleset.name), set(scenario.action_names)
        if not shipped:
            raise RedashError(
                f"no {CHAMPION} ships for {scenario.ruleset.name}; `redash train` makes an NPC"
            )

        def misfit(folder: Path) -> tuple[int, int, bool]:
            known = set(shipped[folder].outputs(scenario))
            return len(wanted - known), len(known - wanted), folder.name != scenario.name

        folder = min(shipped, key=misfit)
        super().__init__(name, scenario, shipped[folder], read_tensors(folder / WEIGHTS)[0])

    def for_scenario(self, scenario: Scenario) -> Policy:
        return Champion(self.name, scenario)
