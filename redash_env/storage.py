"""Files the product ships, and files it writes for users."""

import json
import os
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from redash_env.documents import Document, plain, read_bytes
from redash_env.engine.records import Model
from redash_env.errors import Mistake, RedashError, unknown

CONFIGS = Path(str(files("redash_configs")))
MAX_JSON_BYTES = 200_000_000

M = TypeVar("M", bound=Model)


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
    if str(found).removesuffix(".0") != str(current):  # some game engines write 1 as 1.0
        problem = f"this version of redash-env reads format {current}, not {found!r}"
        raise Mistake(problem, ("format",))


def check_stored(model: type[M], data: object, path: Path) -> M:
    """What a file that the product wrote holds, if it is in the model's format."""
    with Document(str(path)).blame():
        found = data.get("format") if isinstance(data, dict) else None
        check_format(found, model.model_fields["format"].default)
        return model.check(data)


def check_ordinary(path: Path) -> None:
    """Writing replaces a file, which must never happen to a device or a pipe."""
    if path.exists() and not path.is_file():
        raise RedashError(f"cannot write {path}: it is a folder, a device or a pipe")


def check_replaceable(path: Path, signature: bytes, what: str) -> None:
    """Refuse to write over a file unless its first lines show it to be an earlier `what`."""
    try:
        check_ordinary(path)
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
    try:
        check_ordinary(path)
        target = Path(os.path.realpath(path))  # so that a link stays a link
        partial = target.with_name(f".{target.name}.partial")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RedashError(f"cannot write {path}: {error.strerror}") from None


def write_json(path: Path, data: Any) -> None:
    write_atomically(path, json.dumps(data, indent=1).encode() + b"\n")


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """For `json.loads`, which would keep the last of two equal keys without a word."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RedashError(f"the key {twice!r} is given twice")
    return found


def read_json(path: Path) -> Any:
    content = read_bytes(path, MAX_JSON_BYTES)
    try:
        return json.loads(content, object_pairs_hook=unique_keys)
    except (ValueError, RecursionError) as error:
        raise RedashError(f"{path} is damaged or is not JSON: {error}") from None
