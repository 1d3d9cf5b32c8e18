"""Runs jobs on a Ray cluster that is already up."""

import logging
import socket
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redash_env.errors import RedashError
from redash_experiments.job_store import sources

T = TypeVar("T")

RETRIES = 5  # of a job whose worker or node dies
QUEUED_PER_CORE = 4


def run_on_ray(address: str, task: Callable[[bytes], T], parcels: Iterable[bytes]) -> Iterator[T]:
    """Results come as they finish. The connection is left open for later calls."""
    try:
        import ray
    except ImportError:
        raise RedashError('a Ray cluster needs the `ray` extra: pip install ".[ray]"') from None
    if not ray.is_initialized():
        check_address(address)
        try:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ray.exceptions.RayError) as error:
            raise RedashError(f"cannot join the Ray cluster at {address}: {error}") from None
    remote = ray.remote(num_cpus=1, max_retries=RETRIES)(run_if_same)
    queue = QUEUED_PER_CORE * max(1, int(ray.cluster_resources().get("CPU", 1)))
    waiting = iter(parcels)
    running: list[Any] = []
    try:
        while running := running + [
            remote.remote(sources(), task, parcel)
            for parcel in islice(waiting, queue - len(running))
        ]:
            (finished,), running = ray.wait(running)
            yield ray.get(finished)
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, RedashError):
            raise error.cause from None
        raise
    except ray.exceptions.RayError as error:
        raise RedashError(f"the Ray cluster at {address} failed: {error}") from None
    finally:
        for each in running:
            ray.cancel(each, force=True)


def check_address(address: str) -> None:
    """Ray itself retries a wrong address for minutes."""
    try:
        parts = urlsplit(address if "//" in address else f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise RedashError(f"a Ray address is HOST:PORT, not {address!r}")
    try:
        socket.create_connection((host, port), timeout=10).close()
    except OSError as error:
        raise RedashError(f"no Ray cluster answers at {address}: {error}") from None


def run_if_same(expected: str, task: Callable[[bytes], T], parcel: bytes) -> T:
    if sources() != expected:
        node = socket.gethostname()
        raise RedashError(f"the node {node} has another version of redash-env; install this one")
    return task(parcel)
