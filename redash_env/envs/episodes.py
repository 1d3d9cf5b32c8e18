"""Fights as episodes for a learner: what every environment shares."""

import secrets
from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from redash_env.batch import MAX_SEED, Batch, Rows, check_seed
from redash_env.copies import OwnsArrays
from redash_env.documents import Document
from redash_env.engine.kernel import NEW_FIGHT
from redash_env.engine.recorder import Recorder
from redash_env.engine.scene import TEAMS
from redash_env.envs.recycling import Recycler
from redash_env.envs.rewards import Paymaster, Rewards
from redash_env.errors import IllegalActionError, RedashError
from redash_env.policies.loading import PolicyLike, load_policy
from redash_env.scenario import ScenarioLike, load_scenario

MAX_REDRAWS = 1000


class Episodes(OwnsArrays):
    """A batch in which the caller plays one team against `opponent`, or both if that is None.

    The caller's team is `side`, or is drawn for each fight. A masked action becomes the
    decision's harmless default, unless `on_illegal` is "raise".
    """

    def __init__(
        self,
        size: int,
        scenario: ScenarioLike = "twins",
        opponent: PolicyLike | None = "tactician",
        side: str | int | None = None,
        overrides: Mapping[str, Any] | None = None,
        on_illegal: str = "default",
        max_episode_steps: int | None = None,
        recorder: Recorder | None = None,
        rewards: Mapping[str, float] | None = None,
    ) -> None:
        if on_illegal not in ("default", "raise"):
            raise RedashError(f'on_illegal is "default" or "raise", not {on_illegal!r}')
        if opponent is None and side is not None:
            raise RedashError("with opponent=None you play every side, so leave `side` out")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise RedashError(f"max_episode_steps is None or at least 1, not {max_episode_steps}")
        self.scenario = load_scenario(scenario, overrides)
        self.strict, self.plays_both = on_illegal == "raise", opponent is None
        self.max_steps = max_episode_steps
        players = None, None if opponent is None else load_policy(opponent, self.scenario)
        self.batch = Batch(self.scenario, size, players, self.scenario.team(side), recorder)
        self.batch.seed(secrets.randbits(62) + self.batch.rows)
        # False also if the opponent raised in mid-step: the next action would be taken as its own.
        self.started = False
        self.steps = np.zeros(size, np.int64)  # counted only if there is a cap
        self.redrawn = np.zeros(size, np.int64)  # by the last reset or step

        document = Document.of(rewards or {}, "rewards")
        with document.blame():
            weights = Rewards.check(document.data)
        # The default needs nothing but the result, which the kernel reports.
        self.paymaster = (
            None
            if weights.model_dump() == Rewards().model_dump()
            else Paymaster(self.batch, weights)
        )
        self._owed = np.zeros((size, TEAMS), np.float32)
        self._recycler, self._ones = Recycler(self.batch.observations.shape), np.ones(size, np.int8)

        layout = self.scenario.layout
        self._order, self._action_count = np.zeros(1, np.int64), len(self.scenario.action_names)
        self.observation_space = spaces.Box(layout.low, layout.high, dtype=np.float32)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(self._action_count)

    def seed(self, seeds: int | Sequence[int | None] | None, rows: Rows) -> None:
        """One seed `s` gives row `i` the seed `s + i`. A row with None carries on from its own."""
        if isinstance(seeds, Sequence | np.ndarray):
            if len(seeds) != len(self.batch.rows):
                raise RedashError(f"{len(seeds)} seeds were given for {len(self.batch.rows)} envs")
            rows = np.array([row for row in rows if seeds[row] is not None], np.int64)
            self.batch.seed([check_seed(seeds[row]) for row in rows], rows=rows)
        elif seeds is not None:
            self.batch.seed((check_seed(seeds) + rows) & MAX_SEED, rows=rows)

    def renew_observations(self) -> None:
        """Observe into a new array from now on, so the last may be handed out without a copy."""
        self.batch.observations = self._recycler.empty()

    def begin(self, rows: Rows) -> None:
        """Start each row's next fight."""
        self.started = False
        self.batch.start(rows)
        self.steps[rows] = self.redrawn[rows] = 0
        if self.paymaster:
            self.paymaster.forget(rows)
            self._owed[rows] = 0
        self._redraw(rows)
        self.started = True

    def _redraw(self, rows: Rows) -> None:
        """Replace the fights that ended before the learner had a choice to make."""
        for _ in range(MAX_REDRAWS):
            rows = rows[self.batch.over[rows]]
            if not len(rows):
                return
            self.redrawn[rows] += 1
            if self.batch.recorder:
                self.batch.recorder = Recorder()
            self.batch.start(rows)
        raise RedashError(f"{MAX_REDRAWS} fights in a row ended before the learner had a choice")

    def orders(self, actions: ArrayLike, ignored: NDArray[np.bool_] | None = None) -> Rows:
        """Actions as the kernel takes them, once they are known to be safe."""
        batch, given = self.batch, np.asarray(actions)
        if not self.started:
            raise RedashError("call reset() before step()")
        if given.shape != batch.rows.shape or given.dtype.kind not in "iu":
            wanted = f"{len(batch.rows)} integer actions"
            raise RedashError(f"expected {wanted}, not {given.dtype} of shape {given.shape}")
        orders = given.astype(np.int64)
        unsigned = orders.view(np.uint64)  # negatives wrap to huge
        if unsigned.item(unsigned.argmax()) >= self._action_count:
            orders = orders if ignored is None else np.where(ignored, 0, orders)
            if (strays := orders[orders.view(np.uint64) >= self.action_space.n]).size:
                raise self.out_of_range(strays[0])
        if self.strict:
            wrong = ~batch.masks[batch.rows, orders]
            for row in np.flatnonzero(wrong if ignored is None else wrong & ~ignored)[:1]:
                raise batch.refusal(row, orders[row], f"env {row}")
        return orders

    def out_of_range(self, action: object) -> IllegalActionError:
        return IllegalActionError(f"an action is 0 to {self.action_space.n - 1}, not {action}")

    def step(
        self, actions: ArrayLike, restarting: NDArray[np.bool_] | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Give the acting team's rewards, and which rows ended by rule and by the cap on steps.

        Rows flagged in `restarting` ignore their action and start a new fight.
        """
        # A small batch's time goes on NumPy's calls. Reductions, such as `any` and `max`, and sums
        # with Python's numbers cost several times as much as the calls used here and in `orders`.
        batch = self.batch
        orders = self.orders(actions, restarting)
        movers = batch.team.copy()
        if self.paymaster:
            self.paymaster.note(orders)
        self.redrawn.fill(0)
        self.renew_observations()
        if restarting is not None and self.max_steps:
            orders = np.where(restarting, NEW_FIGHT, orders)  # a capped fight is not over
        self.started = False
        batch.advance(batch.rows, orders)
        if restarting is not None and np.count_nonzero(stillborn := restarting & batch.over):
            self._redraw(np.flatnonzero(stillborn))
        self.started = True

        capped = np.zeros(len(batch.rows), bool)
        if self.max_steps:
            self.steps += 1
            if restarting is not None:
                self.steps[restarting] = 0
            capped = self.steps >= self.max_steps
        if self.paymaster is None:
            signs = self._ones - movers - movers
            return (batch.payoff * signs).astype(np.float32), batch.over.copy(), capped
        self.settle_up(restarting)
        return self._owed[batch.rows, movers], batch.over.copy(), capped

    # For a batch of one, in plain Python numbers: NumPy's calls would cost more than the rules.

    def checked(self, action: Any) -> int:
        try:
            order = index(action)
        except TypeError:
            raise self.out_of_range(repr(action)) from None
        if not 0 <= order < self._action_count:
            raise self.out_of_range(order)
        if self.strict and not self.batch.masks[0, order]:
            raise self.batch.refusal(0, order)
        return order

    def step_one(self, order: int) -> list[int]:
        """Play a checked action. Gives each `Report` from OVER to ILLEGAL."""
        batch = self.batch
        self._order[0] = order
        if self.paymaster:
            self.paymaster.note(self._order)
        batch.advance(batch.rows, self._order)
        if self.paymaster:
            self.settle_up()
        return batch.reports.ravel().tolist()[:4]

    def settle_up(self, restarting: NDArray[np.bool_] | None = None) -> None:
        """Work out the rewards of a step that has just been played."""
        if self.paymaster:
            self._owed = self.paymaster.pay()
            if restarting is not None:  # a reset pays nothing; damage done in it is paid next step
                self._owed[restarting] = 0
                self.paymaster.forget(restarting)

    def team_rewards(self) -> NDArray[np.float32]:
        """Each team's reward for the last step."""
        if self.paymaster:
            return self._owed.copy()
        paid = np.empty(self._owed.shape, np.float32)
        paid[:, 0], paid[:, 1] = self.batch.payoff, -self.batch.payoff
        return paid

    def info(self) -> dict[str, Any]:
        """An array for each key."""
        batch = self.batch
        info = {
            "action_mask": batch.masks.copy(),
            "illegal_action": batch.illegal.copy(),
            "team": batch.team.astype(np.int64),
            "redrawn": self.redrawn.copy(),
        }
        if self.plays_both:
            info["rewards"] = self.team_rewards()
        return info


class Named(OwnsArrays):
    """The names behind an environment's numbers, and its masks."""

    episodes: Episodes

    @property
    def feature_names(self) -> list[str]:
        return list(self.episodes.scenario.layout.names)

    @property
    def action_names(self) -> list[str]:
        return list(self.episodes.scenario.action_names)

    @property
    def team_names(self) -> list[str]:
        return list(self.episodes.scenario.team_names)

    def action_masks(self) -> NDArray[np.bool_]:
        return self.episodes.batch.masks.copy()
