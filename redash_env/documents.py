"""Users' YAML: read it, tidy its spelling, and trace each mistake back to its line."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from redash_env.errors import KeyPath, Mistake, RedashError
from redash_env.yaml_reader import MAX_BYTES, MAX_DEPTH, MAX_VALUES, parse_yaml

MAX_MESSAGE = 1000  # characters of a complaint, which may quote a long value
DRAWS = ("between", "one_of")


def plain(name: object) -> str:
    """The one spelling of a key or a choice: `Great Axe` is `great_axe`, `armor` is `armour`."""
    text = unicodedata.normalize("NFC", str(name))  # an accent can be stored in two ways
    words = re.sub(r"[\s_-]+", "_", text.strip().lower())
    return words.replace("armor", "armour").replace("defense", "defence")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise RedashError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > limit:
        raise RedashError(f"{path} is larger than the limit of {limit:,} bytes")
    return content


def dotted(path: KeyPath) -> str:
    return ".".join(str(step + 1 if isinstance(step, int) else step) for step in path)


@dataclass
class Document:
    """Plain data, and where each part of it was written."""

    source: str
    data: dict[str, Any] = field(default_factory=dict)
    places: dict[KeyPath, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.of(parse_yaml(read_bytes(path, MAX_BYTES), str(path)), str(path))

    @classmethod
    def of(cls, data: object, source: str) -> "Document":
        if not isinstance(data, Mapping):
            raise RedashError(f"{source}: expected lines of the form `key: value`")
        document = cls(source)
        with document.blame():
            document.data = document.adopt(data, (), source)
        return document

    def adopt(self, value: Any, path: KeyPath, place: str) -> Any:
        """Copy `value` as plain data with tidy keys, noting where each part came from."""
        self.places[path] = place
        if len(path) > MAX_DEPTH:
            raise Mistake(f"nests deeper than {MAX_DEPTH} levels", path)
        if len(self.places) > MAX_VALUES:
            raise Mistake(f"the document holds more than {MAX_VALUES:,} values", path)
        lines = getattr(getattr(value, "lc", None), "data", None) or {}

        def place_of(key: object) -> str:
            return f"{self.source}, line {lines[key][0] + 1}" if key in lines else place

        if isinstance(value, Mapping):
            tidy: dict[str, Any] = {}
            for key, inner in value.items():
                # A fighter's name is the user's own text; every other key is one of ours.
                name = str(key).strip() if path[-1:] == ("fighters",) else plain(key)
                inner = self.adopt(inner, (*path, name), place_of(key))
                if name in tidy:
                    raise Mistake(f"{key!r} is given twice", (*path, name))
                tidy[name] = inner
            return tidy
        if isinstance(value, list | tuple):
            return [self.adopt(inner, (*path, n), place_of(n)) for n, inner in enumerate(value)]
        return value

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Turn a `Mistake` raised inside into an error that names the file and the line."""
        try:
            yield
        except Mistake as mistake:
            written = mistake.path
            while written and written not in self.places:
                written = written[:-1]
            parts = self.places.get(written, self.source), dotted(mistake.path), str(mistake)
            raise RedashError(": ".join(part[:MAX_MESSAGE] for part in parts if part)) from None


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Treat the paths of mistakes raised inside as relative to `path`."""
    try:
        yield
    except Mistake as mistake:
        mistake.path = (*path, *mistake.path)
        raise


def mapping(value: object) -> dict[str, Any]:
    """A section of a document. One left empty counts as having no entries."""
    if value is not None and not isinstance(value, dict):
        raise Mistake(f"expected entries of the form `key: value`, not {value!r}")
    return value or {}


def is_draw(value: object) -> bool:
    """Whether this stands for a value that is drawn anew for each fight."""
    return isinstance(value, dict) and bool(value.keys() & DRAWS)


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A deep copy of `base` with `changes` laid over it."""
    merged: dict[str, Any] = {}
    for key, value in {**base, **changes}.items():
        if isinstance(value, dict):
            below = base.get(key)
            blends = isinstance(below, dict) and not is_draw(below) and not is_draw(value)
            value = merge(below if blends else {}, value)  # type: ignore[arg-type]
        merged[key] = value[:] if isinstance(value, list) else value
    return merged


def parse_value(text: str, key: str = "value") -> Any:
    """A value typed on the command line, read as it would be under that key in a file."""
    return parse_yaml(text, f"cannot read {text[:60]!r} as a YAML value", key)
