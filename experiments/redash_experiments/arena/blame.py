"""Says which policy failed, in which fight, and how to see that fight again."""

from collections.abc import Sequence
from dataclasses import dataclass

from redash_env.batch import Batch, Rows
from redash_env.engine.kernel import Report
from redash_env.errors import IllegalActionError, RedashError
from redash_env.policies.base import Policy
from redash_env.policies.custom import FAILED_ROW, describe_failure, is_users_python


@dataclass(frozen=True)
class Bout:
    """One fight of a match. `side` is `a`'s team."""

    scenario: str
    a: str
    b: str
    seed: int
    number: int
    side: str

    def options(self) -> Sequence[str]:
        """For `redash fight`."""
        return "--seed", str(self.seed), "--number", str(self.number), "--side", self.side


class BlamingBatch(Batch):
    """Whatever a user's policy raises becomes a `RedashError` that has the fight as its `bout`."""

    def choose(self, policy: Policy, rows: Rows) -> Rows:
        try:
            return super().choose(policy, rows)
        except Exception as error:
            if not is_users_python(policy):
                raise
            raise self.report(policy, *self.culprit(policy, rows, error)) from error

    def culprit(self, policy: Policy, rows: Rows, error: Exception) -> tuple[int, Exception]:
        """A batched policy does not say which row it failed on, so each is put to it alone."""
        if hasattr(error, FAILED_ROW):
            return rows[getattr(error, FAILED_ROW)], error
        for place, row in enumerate(rows):
            try:
                super().choose(policy, rows[place : place + 1])
            except Exception as alone:
                return row, alone
        return rows[0], error

    def report(self, policy: Policy, row: int, error: Exception) -> RedashError:
        scenario, slot = self.scenario, self.slots[row]
        a, b = (getattr(player, "name", "") for player in self.players)
        side = scenario.team_names[slot.side]
        bout = Bout(scenario.name, a, b, int(slot.seed), int(slot.number), side)
        rival = a if self.reports[Report.WAITING, row] else b
        kind = IllegalActionError if isinstance(error, IllegalActionError) else RedashError
        failure = kind(
            f"{describe_failure(policy.name, error, self.legal_actions(row))}\n"
            f"It was choosing for {scenario.fighter_names[slot.decider]} against {rival}, "
            f"in fight {bout.number} of seed {bout.seed} on {scenario.name}."
        )
        vars(failure)["bout"] = bout
        return failure
