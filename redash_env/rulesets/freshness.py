"""A hash that changes whenever an outside ruleset would play differently.

Numba freezes every global that a rule reads, and a designer's rule may read one from another
package or from a data file. Hashing the ruleset's own files is therefore not enough.
"""

import hashlib
from collections.abc import Iterator
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from redash_env.engine.ruleset import Ruleset

COMPILED = ("start", "decision", "legal", "apply", "observe", "winner", "rewind")


def version_of(ruleset: Ruleset, folder: Path) -> str:
    digest, seen = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode()), set[object]()
    for path in sorted(folder.rglob("*.py")):
        digest.update(path.read_bytes())
    for hook in COMPILED:
        for part in contents(getattr(ruleset, hook), (), seen):
            digest.update(repr(part).encode())
    return digest.hexdigest()[:16]


def contents(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """The code and constants that `value` leads to, in a function that mentions `names`."""
    value = getattr(value, "py_func", value) if callable(value) else value  # a plain `njit`
    if isinstance(value, FunctionType):
        if value not in seen:
            seen.add(value)
            names = tuple(names_in(value.__code__))
            found = [value.__globals__.get(name) for name in names]
            closed = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from contents((value.__code__, value.__defaults__, *closed, *found), names, seen)
    elif isinstance(value, ModuleType):
        if (value, names) not in seen:
            seen.add((value, names))
            yield from contents(tuple(map(vars(value).get, names)), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from contents(value.co_consts, names, seen)
    elif isinstance(value, tuple | list):
        yield len(value), getattr(value, "_fields", ())
        for inner in value:
            yield from contents(inner, names, seen)
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, EnumType):
        yield dict(value.__members__)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype):
        yield value
    else:
        yield getattr(value, "__name__", None), getattr(value, "_fields", ())


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)
