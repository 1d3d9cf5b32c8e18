"""Operations that Numba has no spelling for. Each is plain Python too, for running uncompiled."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

Generator = Callable[[Any, Any, Any, Any], Any]


def compiled_as(function: Callable[..., Any], result: Any) -> Callable[[Generator], Generator]:
    """Register the LLVM code for a Python function."""
    arity = function.__code__.co_argcount
    typer = [lambda a: result, lambda a, b: result, lambda a, b, c: result][arity - 1]
    type_callable(function)(lambda _: typer)
    return lower_builtin(function, *[numba.types.Any] * arity)


def wipe(record: Any) -> None:
    """Zero every field of a record."""
    for name in record.dtype.names:
        record[name] = 0


@compiled_as(wipe, numba.void)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.memset(builder, values[0], context.get_constant(numba.intp, signature.args[0].size), 0)
    return context.get_dummy_value()


def highest_bit(bits: int) -> int:
    """The place of the highest bit that is set; -1 if none is."""
    return int(bits).bit_length() - 1


@compiled_as(highest_bit, numba.int64)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits = context.cast(builder, values[0], signature.args[0], numba.int64)
    return builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))


def fold_product(left: np.uint64, right: np.uint64) -> np.uint64:
    """The two halves of a 128-bit product, XORed together."""
    high, low = divmod(int(left) * int(right), 1 << 64)
    return np.uint64(high ^ low)


@compiled_as(fold_product, numba.uint64)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(*(builder.zext(value, wide) for value in values))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), values[0].type)


def spread_byte(flags: Any, at: int, bits: int) -> None:
    """Set `flags[at : at + 8]` from the lowest eight bits."""
    flags[at : at + 8] = [bits >> place & 1 for place in range(8)]


@compiled_as(spread_byte, numba.void)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits = builder.bitcast(builder.trunc(values[2], ir.IntType(8)), ir.VectorType(ir.IntType(1), 8))
    store_vector(
        context, builder, signature, values, builder.zext(bits, ir.VectorType(ir.IntType(8), 8))
    )
    return context.get_dummy_value()


def store_vector(context: Any, builder: Any, signature: Any, values: Any, vector: Any) -> None:
    """Store into the array that is the first argument, from the index that is the second."""
    array = context.make_array(signature.args[0])(context, builder, values[0])
    start = builder.gep(array.data, [values[1]])
    builder.store(vector, builder.bitcast(start, vector.type.as_pointer()), align=1)


def scaler(centres: list[int], scales: list[int]) -> Callable[[Any, int, Any], int]:
    """Make a function that writes a record's first few int32 fields into an array of floats.

    Compiled, it is a handful of vector instructions. LLVM does not find them from a loop.
    """
    width = len(centres)
    shifts, factors = np.array(centres, np.float32), 1 / np.array(scales, np.float32)

    def scale(floats: Any, at: int, record: Any) -> int:
        integers = np.frombuffer(record.tobytes(), np.int32, width)
        floats[at : at + width] = (integers.astype(np.float32) - shifts) * factors
        return at + width

    @compiled_as(scale, numba.int64)
    def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        integers, floats = (ir.VectorType(kind, width) for kind in (ir.IntType(32), ir.FloatType()))
        source = builder.bitcast(values[2], integers.as_pointer())
        vector = builder.sitofp(builder.load(source, align=4, typ=integers), floats)
        vector = builder.fmul(
            builder.fsub(vector, floats(shifts.tolist())), floats(factors.tolist())
        )
        store_vector(context, builder, signature, values, vector)
        return builder.add(values[1], values[1].type(width))

    return scale
