"""How plain Python becomes the compiled core, and how compiled code is kept fresh."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.typing import templates

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# The core never allocates, so it needs no reference counts, and never divides by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.BaseAnonymousTuple):
        return numba.types.Tuple([widened(part) for part in kind])
    whole = isinstance(kind, numba.types.Integer | numba.types.IntEnumMember)
    return numba.int64 if whole and kind != numba.uint64 else numba.types.unliteral(kind)


def register(function: Callable[..., Any], choose: Callable[..., Any], inline: bool) -> None:
    """Numba's `overload`, but every whole number arrives as an int64.

    Otherwise a rule is compiled again for each mix of field widths and enums that it is given.
    """
    options = {**OPTIONS, "forceinline": inline, "no_cpython_wrapper": True}
    base = templates.make_overload_template(function, choose, options, False, "never")

    def generic(self: Any, arguments: Any, keywords: Any) -> Any:
        return base.generic(self, tuple(map(widened, arguments)), keywords)

    template = templates.infer(type(base)(base.__name__, (base,), {"generic": generic}))
    templates.infer_global(function, numba.types.Function(template))


def rule(function: F) -> F:
    """Let kernels call `function`. Called from Python, it stays an ordinary function."""
    register(function, lambda *_: function, inline=True)  # inlining doubles the speed
    return function


def extra(otherwise: object = None, hot: bool = False) -> Callable[[F], F]:
    """A rule that only extended fights need. Its first argument is the fight.

    In any other fight it gives `otherwise`, and is not even compiled, so a plain duel keeps its
    speed and its short compile. A `hot` one runs at most decisions, and so is inlined.
    """

    def decorate(function: F) -> F:
        @wraps(function)
        def guarded(fight: Any, *arguments: Any) -> Any:
            return function(fight, *arguments) if fight.extended else otherwise

        def choose(*types: Any) -> Any:
            plain = hasattr(types[0].instance_class, "plain")
            return (lambda *_: otherwise) if plain else function

        register(guarded, choose, inline=hot)
        return cast(F, guarded)

    return decorate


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
            message = f"Compiling {self.subject}. This takes about half a minute, and happens once."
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
    types = tuple(numba.typeof(argument) for argument in example)
    # On a full disk, Numba raises only after it has compiled, and the second call finds that code.
    with event.install_listener("numba:compile", Announcer(about)), suppress(OSError):
        dispatcher.compile(types)
    return dispatcher.compile(types)


@rule
def at(table: Sequence[T], index: int) -> T:
    """`table[index]` for an index that is never negative, which saves Numba checking it."""
    unsigned: Any = np.uint64(index)
    return table[unsigned]
