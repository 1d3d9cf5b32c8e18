"""Operations that Numba has no spelling for. Each is plain Python too, for running uncompiled."""

from collections.abc import Callable
from operator import getitem
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

BYTE, INTEGER, FLOAT = ir.IntType(8), ir.IntType(32), ir.FloatType()
Generator = Callable[[Any, Any, Any, Any], Any]


def compiled_as(function: Callable[..., Any], result: Any) -> Callable[[Generator], Generator]:
    """Register the LLVM code for a Python function."""
    arity = function.__code__.co_argcount
    typer = [lambda: result, lambda a: result, lambda a, b: result, lambda a, b, c: result][arity]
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


def maker(dtype: np.dtype[Any]) -> Callable[[], Any]:
    """Make a function that gives a zeroed record, which lasts until the calling rule returns."""

    def make() -> Any:
        return np.zeros(1, dtype)[0]

    @compiled_as(make, numba.from_dtype(dtype))
    def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.ArrayType(BYTE, dtype.itemsize))
        cgutils.memset(builder, room, context.get_constant(numba.intp, dtype.itemsize), 0)
        return room

    return make


def compile_join(function: Callable[..., Any], row: Any, *tables: str) -> None:
    """Compile `function(views, index)` as `row(index, views.table[index], ...)`.

    A `rule` would return copies of the records. Numba's own inlining keeps them as views, but
    then drops the caller's writes to their arrays as dead code.
    """

    def typer(views: Any, index: Any) -> Any:
        records = (views[views.fields.index(table)].dtype for table in tables)
        return numba.types.NamedTuple([numba.int64, *records], row)

    type_callable(function)(lambda _: typer)

    @lower_builtin(function, numba.types.Any, numba.types.Integer)
    def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        views = signature.args[0]
        parts = [context.cast(builder, values[1], signature.args[1], numba.int64)]
        for place in map(views.fields.index, tables):
            lookup = context.get_function(getitem, views[place].dtype(views[place], numba.uint64))
            parts.append(lookup(builder, [builder.extract_value(values[0], place), parts[0]]))
        return context.make_tuple(builder, signature.return_type, parts)


def prefetch(array: Any) -> None:
    """Ask the processor to start loading a contiguous array, which will be needed soon."""


@compiled_as(prefetch, numba.void)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    size = builder.mul(array.nitems, array.itemsize)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INTEGER, INTEGER, INTEGER])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    with cgutils.for_range_slice(builder, size.type(0), size, size.type(64)) as (offset, _):
        line = cgutils.pointer_add(builder, array.data, offset, cgutils.voidptr_t)
        builder.call(hint, [line, INTEGER(0), INTEGER(2), INTEGER(1)])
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
    bits = builder.bitcast(builder.trunc(values[2], BYTE), ir.VectorType(ir.IntType(1), 8))
    if signature.args[0].dtype == numba.float32:
        flags = builder.uitofp(bits, ir.VectorType(FLOAT, 8))
    else:
        flags = builder.zext(bits, ir.VectorType(BYTE, 8))
    store_vector(context, builder, signature, values, flags)
    return context.get_dummy_value()


def store_vector(context: Any, builder: Any, signature: Any, values: Any, vector: Any) -> None:
    """Store into the array that is the first argument, from the index that is the second."""
    array = context.make_array(signature.args[0])(context, builder, values[0])
    start = builder.gep(array.data, [values[1]])
    builder.store(vector, builder.bitcast(start, vector.type.as_pointer()), align=1)


def scaler(centres: list[int], scales: list[int], offset: int) -> Callable[[Any, int, Any], int]:
    """Make a function that writes a record's int32 fields, from byte `offset`, as floats.

    Compiled, it is a handful of vector instructions. LLVM does not find them from a loop.
    """
    width = len(centres)
    shifts, factors = np.array(centres, np.float32), 1 / np.array(scales, np.float32)

    def scale(floats: Any, at: int, record: Any) -> int:
        integers = np.frombuffer(record.tobytes(), np.int32, width, offset)
        floats[at : at + width] = (integers.astype(np.float32) - shifts) * factors
        return at + width

    def write(context: Any, builder: Any, signature: Any, values: Any, spare: int) -> None:
        integers, floats = (ir.VectorType(lane, width + spare) for lane in (INTEGER, FLOAT))
        source = cgutils.pointer_add(builder, values[2], offset, integers.as_pointer())
        vector = builder.sitofp(builder.load(source, align=4, typ=integers), floats)
        vector = builder.fsub(vector, floats(shifts.tolist() + [0] * spare))
        vector = builder.fmul(vector, floats(factors.tolist() + [0] * spare))
        store_vector(context, builder, signature, values, vector)

    @compiled_as(scale, numba.int64)
    def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Whole vectors are quicker, so where there is room the last one spills over. The
        # features that follow overwrite the excess.
        spare = -width % 8 if offset + 4 * (width + -width % 8) <= signature.args[2].size else 0
        length = context.make_array(signature.args[0])(context, builder, values[0]).nitems
        end = builder.add(values[1], length.type(width))
        fits = builder.icmp_signed("<=", builder.add(end, end.type(spare)), length)
        with builder.if_else(fits, likely=True) as (roomy, tight):
            with roomy:
                write(context, builder, signature, values, spare)
            with tight:
                write(context, builder, signature, values, 0)
        return end

    return scale
