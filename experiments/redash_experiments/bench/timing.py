"""How anything is timed, whether it is ours or another library's.

A step is one decision, drawn uniformly from the legal ones short of giving up, with the next
observation and mask produced. Dice, resets and the opponent's choices take time but are not
counted. Each figure is the median of three timed runs, after a warm-up.
"""

import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from multiprocessing import get_context
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

RUNS = 3
WARM_STEPS = 32  # a new batch's games are all at their start, and so unusually alike
NOISE_ROWS = 4096

T = TypeVar("T")
Work = Callable[[], tuple[int, float]]  # does a little; gives the count and the seconds it took


class Rate(NamedTuple):
    timed: float  # counting only the seconds that the work reports
    whole: float  # counting its whole loop


@dataclass(frozen=True)
class Extra:
    """Optional packages."""

    name: str
    modules: tuple[str, ...]

    def lack(self) -> str:
        """What is missing and how to get it, or nothing."""
        missing = " and ".join(module for module in self.modules if find_spec(module) is None)
        return missing and f'needs {missing}: pip install "redash-env[{self.name}]"'


def rate(work: Work, seconds: float) -> Rate:
    runs = []
    for length in seconds / 2, *[seconds] * RUNS:
        count, spent, start = 0, 0.0, perf_counter()
        while not count or perf_counter() - start < length:
            more, longer = work()
            count, spent = count + more, spent + longer
        runs.append((count / spent, count / (perf_counter() - start)))
    return Rate(*map(median, zip(*runs[1:], strict=True)))


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call it where nothing that ran before has warmed or cluttered the heap."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def timed(job: Callable[[], int]) -> Work:
    def work() -> tuple[int, float]:
        start = perf_counter()
        return job(), perf_counter() - start

    return work


def warmed(step: Work) -> Work:
    for _ in range(WARM_STEPS):
        step()
    return step


def sampler(size: int, playable: NDArray[np.bool_]) -> Callable[[Any], Any]:
    """Make a function that picks an action from each row of a batch's masks."""
    shape = size + NOISE_ROWS, len(playable)
    noise = np.random.default_rng(0).integers(1, 2**31, shape, np.int32) * playable

    def sample(masks: Any) -> Any:
        first = random.randrange(NOISE_ROWS)
        return (noise[first : first + size] * masks).argmax(axis=1)

    return sample


def gymnasium_episodes(env: Any, choose: Callable[[dict[str, Any]], Any]) -> Work:
    """`choose` is given each step's info."""
    env.reset(seed=0)

    def episode() -> int:
        (_, info), steps, terminated, truncated = env.reset(), 0, False, False
        while not (terminated or truncated):
            _, _, terminated, truncated, info = env.step(choose(info))
            steps += 1
        return steps

    return timed(episode)


def pettingzoo_episodes(env: Any, choose: Callable[[Any], Any]) -> Work:
    """`choose` is given each step's mask."""
    env.reset(seed=0)

    def episode() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(choose(seen["action_mask"]))
            steps += 1
        return steps

    return timed(episode)


def any_of(mask: Any) -> int:
    return int(random.choice(mask.nonzero()[0]))
