"""How plain Python becomes the compiled core, and how compiled code is kept fresh."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import cgutils, event
from numba.extending import intrinsic, overload, register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# The core never allocates, so it needs no reference counts, and never divides by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def rule(function: F) -> F:
    """Let kernels call `function`. Called from Python, it stays an ordinary function."""
    register_jitable(**OPTIONS)(function)
    return function


def fingerprint(*folders: Path) -> str:
    """A hash of the Python sources in some folders."""
    digest = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode())
    for folder in folders:
        for path in sorted(folder.glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


# Taken at import, so that it describes the code in memory even if a file is edited later.
ENGINE_SOURCES = fingerprint(Path(__file__).parent, Path(__file__).parent.parent / "tactics")


class Announcer(event.Listener):
    """Explains the wait, once, if Numba turns out to have nothing cached."""

    def __init__(self, subject: str) -> None:
        self.subject = subject

    def on_start(self, _: object) -> None:
        if self.subject:
            message = f"Compiling {self.subject}. This takes under a minute and happens once."
            print(message, file=sys.stderr, flush=True)
        self.subject = ""

    def on_end(self, _: object) -> None:
        pass


def compile_kernel(function: F, example: tuple[Any, ...], sources: str = "", about: str = "") -> F:
    """Compile `function` for arguments typed like `example`, or load it from the cache.

    The result skips Numba's type dispatch, which would cost more than a step of a fight.
    Callers must therefore pass exactly the example's dtypes, dimensions and layouts.
    """
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # the dice's hash wraps on purpose
    # Numba notices edits to the kernel's own file only. It names cache files after the function,
    # so a name that includes every source keeps stale rules from ever being loaded.
    function.__qualname__ = f"{function.__name__}_{ENGINE_SOURCES}{sources}"
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # with nowhere to write, run uncached
        dispatcher.enable_caching()
    with event.install_listener("numba:compile", Announcer(about)):
        return dispatcher.compile(tuple(numba.typeof(argument) for argument in example))


def copy_fields(target: Any, source: Any) -> None:
    """Fill the record `target` from a record of its own class or of a subclass."""
    for name in target.dtype.names:
        target[name] = source[name]


def wipe(record: Any) -> None:
    """Zero every field of a record."""
    copy_fields(record, np.zeros((), record.dtype))


@intrinsic
def _zero_bytes(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, pointers: Any) -> None:
        cgutils.memset(builder, pointers[0], context.get_constant(numba.intp, record.size), 0)

    return numba.void(record), generate


@intrinsic
def _copy_bytes(_: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, pointers: Any) -> None:
        size = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, pointers[0], pointers[1], size, 1)

    return numba.void(target, source), generate


@overload(copy_fields, jit_options=OPTIONS, strict=False)
def _compile_copy_fields(target: Any, source: Any) -> Any:
    # A subclass's record starts with its base's fields, so one block copy does it.
    if target.members == source.members[: len(target.members)]:
        return lambda target, source: _copy_bytes(target, source)
    return None


@overload(wipe, jit_options=OPTIONS, strict=False)
def _compile_wipe(record: Any) -> Any:
    return lambda record: _zero_bytes(record)
