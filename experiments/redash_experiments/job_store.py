"""Finished jobs on disk, each under a key that covers all that could change its result."""

import base64
import hashlib
import inspect
import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from pydantic import BaseModel

import redash_agents
import redash_env
from redash_env.documents import Document
from redash_env.errors import RedashError
from redash_env.scenario import Scenario
from redash_env.storage import CONFIGS, write_atomically

FORMAT = 1
PACKAGES = ("redash_env", "redash_agents", "redash_experiments")
LIBRARIES = ("numba", "numpy", "sb3-contrib", "scipy", "stable-baselines3", "torch")
DAYS_KEPT = 30
BYTES = "$bytes"


class OpaqueError(Exception):
    """A job holds something that its key cannot cover, such as a user's function."""


def default_folder() -> Path:
    return Path(os.environ.get("REDASH_JOBS") or "~/.cache/redash-env/jobs").expanduser()


@cache
def sources() -> str:
    """A hash of the whole product: rules, policies, trainer and shipped files."""
    digest = hashlib.sha256()
    for folder in (
        *map(Path, (*redash_env.__path__, *redash_agents.__path__)),
        Path(__file__).parent,
    ):
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    for path in sorted(CONFIGS.rglob("*")):
        if path.suffix in (".yaml", ".json", ".safetensors"):
            digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def encode(result: Any) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, bytes):
            return {BYTES: base64.b64encode(value).decode()}
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        raise TypeError(f"a job's result is JSON data or bytes, not {type(value).__name__}")

    return json.dumps(result, default=plain)


def decode(text: str) -> Any:
    return json.loads(text, object_hook=lambda d: base64.b64decode(d[BYTES]) if BYTES in d else d)


def sha(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Keys:
    """Names the jobs of one function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.seen: dict[int, tuple[object, str]] = {}  # jobs share their scenarios and policies
        self.stem = [
            sources(),
            *map(version, LIBRARIES),
            function.__module__,
            function.__qualname__,
        ]
        if not is_ours(function):
            self.stem.append(inspect.getsource(sys.modules[function.__module__]))

    def of(self, job: Mapping[str, Any]) -> str | None:
        """None if the job's result must not be kept."""
        try:
            return sha(repr([self.stem, self.contents(job)]).encode())
        except OpaqueError:
            return None

    def contents(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float | np.generic):
            return value
        if isinstance(value, Mapping):
            return "mapping", [self.contents(item) for item in value.items()]
        if isinstance(value, list | tuple):
            return [self.contents(each) for each in value]
        if id(value) not in self.seen:
            self.seen[id(value)] = value, sha(repr(self.inside(value)).encode())
        return self.seen[id(value)][1]

    def inside(self, value: Any) -> Any:
        if isinstance(value, bytes):
            return sha(value)
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return str(value.dtype), value.shape, sha(value.tobytes())
        if isinstance(value, PurePath):
            files = sorted(Path(value).rglob("*")) if Path(value).is_dir() else [Path(value)]
            return [(str(file), sha(file.read_bytes())) for file in files if file.is_file()]
        if not is_ours(type(value)):
            raise OpaqueError
        if isinstance(value, Scenario):  # its ruleset may be a user's own
            tables = value.tables
            return self.contents([value.data, value.ruleset.sources, tables.rules, tables.sheets])
        if isinstance(value, Document):
            return self.contents(value.data)
        state = value.model_dump() if isinstance(value, BaseModel) else value.__getstate__()
        return type(value).__qualname__, self.contents(state)


def is_ours(thing: Any) -> bool:
    return thing.__module__.partition(".")[0] in PACKAGES


class Store:
    """A damaged file counts as a job not done, and a full disk does not stop the run."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.writable = folder, True
        for path in folder.glob("*.job"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > DAYS_KEPT * 86_400:
                    path.unlink()

    def read(self, key: str) -> str | None:
        with suppress(OSError, ValueError):
            heading, text = (self.folder / f"{key}.job").read_text().split("\n", 1)
            if heading == self.heading(key, text):
                return text
        return None

    def write(self, key: str, text: str) -> None:
        if not self.writable:
            return
        try:
            content = f"{self.heading(key, text)}\n{text}"
            write_atomically(self.folder / f"{key}.job", content.encode())
        except RedashError as error:
            self.writable = False
            print(f"Finished jobs are not being kept: {error}", file=sys.stderr)

    @staticmethod
    def heading(key: str, text: str) -> str:
        return json.dumps({"format": FORMAT, "checksum": sha((key + text).encode())})
