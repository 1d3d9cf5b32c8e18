"""The shortest way to a ruleset: two fighters, who observe its records as they stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from redash_env.blueprint import Blueprint
from redash_env.engine.blocks import block_shower
from redash_env.engine.features import Floats, shower
from redash_env.engine.jit import rule
from redash_env.engine.ruleset import Data, Tables
from redash_env.engine.scene import TEAMS, AnyScene
from redash_env.errors import require


@dataclass(frozen=True)
class DuelBlueprint(Blueprint):
    """`common` is the state's record, and `block` is the fighter's and then a part of the sheet.

    To keep a field secret, put it in a subclass of the first two, and give that to the `Ruleset`.
    """

    def resolve(self, data: Data, versions: Sequence[Data]) -> tuple[Data, Tables]:
        resolved, tables = super().resolve(data, versions)
        count = len(tables.fighters)
        require(count == TEAMS, f"this ruleset is for {TEAMS} fighters, not {count}", "fighters")
        return resolved, tables

    @cached_property
    def observe(self) -> Callable[[AnyScene, int, int, Floats, int], None]:
        (state,), (fighter, stats) = self.common, self.block
        show_state, show_now, show_stats = shower(state), shower(fighter), shower(stats, self.sheet)

        @rule
        def show(fight: AnyScene, viewer: int, who: int, observation: Floats, start: int) -> bool:
            end = show_now(observation, start, fight.fighters[who])
            show_stats(observation, end, fight.sheets[who])
            return True

        show_blocks = block_shower(self.block, show)

        @rule
        def observe(fight: AnyScene, viewer: int, kind: int, floats: Floats, reads: int) -> None:
            end = show_state(floats, 0, fight.state)
            show_blocks(fight, viewer, 1 - viewer, floats, end, reads)

        return observe
