"""Points and lines in whole units, so that positions stay integers."""

from math import sqrt

from redash_env.engine.jit import rule

Point = tuple[int, int, int]


@rule
def distance(a: Point, b: Point) -> int:
    # Uncompiled, a coordinate may be NumPy's int32, whose square overflows beyond 46,340.
    x, y, z = int(a[0] - b[0]), int(a[1] - b[1]), int(a[2] - b[2])
    return int(sqrt(x * x + y * y + z * z))


@rule
def shifted(start: Point, x: float, y: float, z: float, length: float) -> Point:
    """`length` from `start` in a direction, or along the x axis if there is no direction."""
    norm = sqrt(x * x + y * y + z * z)
    if norm == 0:
        return start[0] + round(length), start[1], start[2]
    scale = length / norm
    return start[0] + round(x * scale), start[1] + round(y * scale), start[2] + round(z * scale)


@rule
def towards(start: Point, end: Point, length: int) -> Point:
    """`length` along the line from `start` through `end`; a negative one goes the other way."""
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    return shifted(start, float(x), float(y), float(z), float(length))


@rule
def level_with(point: Point, other: Point) -> Point:
    """`point`, raised or lowered to the height of `other`."""
    return point[0], point[1], other[2]


@rule
def nearest_on_path(start: Point, end: Point, point: Point) -> Point:
    """The point of a straight path that comes closest to `point`."""
    length = distance(start, end)
    along = 0
    for axis in range(3):
        along += int(end[axis] - start[axis]) * int(point[axis] - start[axis])
    return towards(start, end, min(max(along // max(length, 1), 0), length))
