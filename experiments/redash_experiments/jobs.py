"""Runs a function over many jobs, on local cores or a Ray cluster, and keeps what is finished."""

import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from redash_env.errors import RedashError
from redash_env.policies.loading import POLICY_MODULE
from redash_experiments.job_store import Keys, Store, decode, encode, sources

MAX_WORKERS = 256

Job = Mapping[str, Any]
# Each job's place and its encoded result, in any order.
Finished = Generator[tuple[int, str], None, None]
Progress = Callable[[str, int, int], None]  # what is being done, the jobs finished, and in all

sources()  # taken now, so that it describes the code in memory even if a file is edited later


@dataclass(frozen=True)
class Runner:
    """Where jobs run. Their results do not depend on it."""

    workers: int | None = None  # local cores; None for all of them
    ray: str | None = None  # a running cluster's address, to use in their place
    keep: Path | None = None  # a folder for finished jobs, so that a run can resume
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise RedashError(f"workers is 1 to {MAX_WORKERS}, not {self.workers!r}")

    def map(
        self,
        function: Callable[..., Any],
        jobs: Sequence[Job],
        about: str = "Jobs",
        threads: bool = False,
    ) -> list[Any]:
        """`function(**job)` for each job, in order. Results are JSON data, and may hold bytes.

        A job holds JSON data, bytes, arrays, and loaded scenarios and policies. Its key covers
        their contents, and those of any `Path`, but not a file that is named by a string. A job
        that holds a user's Python is never kept, because that may depend on anything.

        `threads` says that the jobs release the interpreter's lock and share nothing that changes,
        which saves starting processes.
        """
        store = None if self.keep is None else Store(Path(self.keep))
        keys = list(map(Keys(function).of, jobs)) if store else [None] * len(jobs)
        texts = [store.read(key) if store and key else None for key in keys]
        left = {place: jobs[place] for place, text in enumerate(texts) if text is None}
        report = self.progress or (lambda *_: None)
        done = len(jobs) - len(left)
        report(about, done, len(jobs))
        if left:
            with closing(self._run(function, left, threads)) as finished:
                for place, text in finished:
                    texts[place], done = text, done + 1
                    if store and (key := keys[place]):
                        store.write(key, text)
                    report(about, done, len(jobs))
        return [decode(text or "") for text in texts]

    def _run(self, function: Callable[..., Any], jobs: dict[int, Job], threads: bool) -> Finished:
        if self.ray is not None:
            from redash_experiments.cluster import run_on_ray

            yield from run_on_ray(self.ray, unpack_and_run, parcels(function, jobs))
            return
        from threadpoolctl import threadpool_limits

        # One thread a job everywhere, because a sum's rounding depends on how it is shared out.
        with threadpool_limits(1):
            if self.workers == 1 or len(jobs) == 1:
                yield from (run(function, place, job) for place, job in jobs.items())
            else:
                yield from self._run_on_cores(function, jobs, threads)

    def _run_on_cores(
        self, function: Callable[..., Any], jobs: dict[int, Job], threads: bool
    ) -> Finished:
        from concurrent.futures.process import BrokenProcessPool

        from joblib import Parallel, cpu_count, delayed, parallel_config

        workers = min(self.workers or cpu_count(), len(jobs))
        settings: dict[str, Any]
        if threads or workers == 1:
            settings = {"backend": "threading"}
            calls = (delayed(run)(function, place, job) for place, job in jobs.items())
        else:
            watch = {"initializer": die_with, "initargs": (os.getpid(),)}
            settings = {"backend": "loky", "inner_max_num_threads": 1, **watch}
            calls = (delayed(unpack_and_run)(parcel) for parcel in parcels(function, jobs))
        try:
            with parallel_config(**settings):
                finished = Parallel(workers, return_as="generator_unordered", batch_size=1)(calls)
            yield from finished
        except BrokenProcessPool:
            problem = "a worker was killed, perhaps for lack of memory"
            raise RedashError(f"{problem}; try again with fewer workers") from None


def run(function: Callable[..., Any], place: int, job: Job) -> tuple[int, str]:
    return place, encode(function(**job))


def parcels(function: Callable[..., Any], jobs: dict[int, Job]) -> Iterable[bytes]:
    """Each job as it travels to another process. It is never stored in this form."""
    import cloudpickle

    for name, module in list(sys.modules.items()):
        if name.startswith(POLICY_MODULE):  # which no worker can import
            cloudpickle.register_pickle_by_value(module)
    for place, job in jobs.items():
        try:
            yield cloudpickle.dumps((function, place, job))
        except (TypeError, cloudpickle.pickle.PicklingError) as error:
            problem = f"a policy cannot be sent to another process ({error})"
            raise RedashError(f"{problem}; use one worker") from None


def unpack_and_run(parcel: bytes) -> tuple[int, str]:
    import cloudpickle

    with redirect_stdout(sys.stderr):  # standard output is for the command's results
        return run(*cloudpickle.loads(parcel))


def die_with(parent: int) -> None:
    """A killed run cannot stop its workers, so they watch for it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
