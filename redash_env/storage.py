"""Files the product ships, and files it writes for users."""

import json
import os
from importlib.resources import files
from pathlib import Path
from typing import Any

from redash_env.documents import plain
from redash_env.errors import Mistake, RedashError, unknown

CONFIGS = Path(str(files("redash_configs")))


def yaml_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def shipped(*folder: str) -> dict[str, Path]:
    """The YAML files of one folder of `configs/`, by name."""
    return yaml_files(CONFIGS.joinpath(*folder))


def locate(what: str, name: str | os.PathLike[str], known: dict[str, Path]) -> Path:
    """The file that a shipped name or a user's path stands for. A shipped name comes first."""
    if isinstance(name, str):
        for shipped_name, path in known.items():
            if plain(shipped_name) == plain(name):
                return path
    try:
        path = Path(name).expanduser()
        if path.exists():
            return path
    except (OSError, RuntimeError) as error:  # a name that is too long, or an unknown ~user
        cause = getattr(error, "strerror", error)
        raise RedashError(f"cannot find the {what} {name!s:.60}: {cause}") from None
    if path.suffix or len(path.parts) > 1:
        raise RedashError(f"cannot find the {what} {path}")
    raise RedashError(unknown(what, str(name), known))


def check_format(found: object, current: int) -> None:
    """Refuse a stored file whose format this version does not know."""
    if str(found) != str(current):
        problem = f"this version of redash-env reads format {current}, not {found!r}"
        raise Mistake(problem, ("format",))


def check_replaceable(path: Path, signature: bytes, what: str) -> None:
    """Refuse to write over a file unless its first lines show it to be an earlier `what`."""
    try:
        with path.open("rb") as file:
            head = file.read(512)
    except FileNotFoundError:
        return
    except OSError as error:
        raise RedashError(f"cannot write {path}: {error.strerror}") from None
    if head and signature not in head:
        raise RedashError(f"{path} exists and is not {what}; choose another")


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RedashError(f"cannot write {path}: {error.strerror}") from None


def write_json(path: Path, data: Any) -> None:
    write_atomically(path, json.dumps(data, indent=1).encode() + b"\n")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise RedashError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise RedashError(f"{path} is damaged or is not JSON: {error}") from None
