"""Records: one class gives a NumPy layout, a checked file format, types for mypy, and features.

Declare each field with `number`, `flag`, `one_of`, `each`, `row_of` or `name_of`. An *instance*
of the class is checked data from a user; `store` copies it into the NumPy record that the rules
work on, and `load` reads one back.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from redash_env.documents import mapping, plain, under
from redash_env.errors import Mistake, unknown

NONE = -1  # in a field that holds the index of a fighter, a team or an action
MOST = 10_000  # the limit on a number in a scenario, unless its field sets another
MOST_DERIVED = 100_000_000  # above anything the rules can make of such numbers, and within int32

Names = Mapping[str, Sequence[str]]  # {"fighter": [...], "action": [...]}

_INTEGER, _FLOAT, _BOOLEAN = TypeAdapter(int), TypeAdapter(float), TypeAdapter(bool)


class Model(BaseModel):
    """Checked data from a user."""

    model_config: ClassVar = ConfigDict(defer_build=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        for key in mapping(data):
            if key not in written_keys(cls):
                raise Mistake(unknown("key", key, written_keys(cls)), (key,))
        return data or {}

    @classmethod
    def check(cls, data: object, names: Names | None = None) -> Self:
        """Build one from plain data, or raise the first `Mistake`."""
        try:
            return cls.model_validate(mapping(data), context=names)
        except ValidationError as problems:
            problem = problems.errors()[0]
            cause = problem.get("ctx", {}).get("error")
            if isinstance(cause, Mistake):
                raise Mistake(str(cause), (*problem["loc"], *cause.path)) from None
            message = "is missing" if problem["type"] == "missing" else problem["msg"]
            raise Mistake(message[0].lower() + message[1:], problem["loc"]) from None


@cache
def written_keys(model: type[Model]) -> list[str]:
    return [name for name, info in model.model_fields.items() if not info.exclude]


class Record(Model):
    """A model whose fields all have a place in the compiled core."""


@dataclass(frozen=True)
class Meaning:
    """How a field is stored and scaled. A network sees (value - centre) / scale."""

    low: int
    high: int
    scale: int = 1
    centre: int = 0
    labels: tuple[str, ...] = ()  # for an array, the name of each entry
    dtype: Any = np.int32
    accepts: str = ""  # in words, for the docs


@cache
def spellings(choices: type[IntEnum]) -> tuple[str, ...]:
    return tuple(choice.name.lower() for choice in choices)


def whole(value: object, low: int, high: int) -> int:
    """`value` as an integer within bounds."""
    try:
        integer = _INTEGER.validate_python(None if isinstance(value, bool) else value)
    except ValidationError:
        raise Mistake(f"expected a whole number, not {value!r}") from None
    if not low <= integer <= high:
        nearest = min(max(integer, low), high)
        raise Mistake(f"{integer} is outside {low} to {high}; the nearest valid value is {nearest}")
    return integer


def truth(value: object) -> bool:
    try:
        return _BOOLEAN.validate_python(value)
    except ValidationError:
        raise Mistake(f"expected true or false, not {value!r}") from None


def index_of(what: str, name: object, choices: Sequence[str]) -> int:
    """The place of a name among the choices, however it is capitalised or spaced."""
    for index, choice in enumerate(choices):
        if plain(choice) == plain(name):
            return index
    raise Mistake(unknown(what, name, choices))


def _field(
    about: str,
    default: Any,
    meaning: Meaning,
    parse: Callable[[Any, Any], Any],
    show: Callable[[Any, Any], Any],
) -> Any:
    info: Any = Field(default, description=about)
    info.metadata += [
        meaning,
        BeforeValidator(lambda value, info: parse(value, info.context)),
        PlainSerializer(lambda value, info: show(value, info.context)),
    ]
    return info


def number(
    about: str, default: Any = 0, *, low: int = 0, high: int = MOST, scale: int = 1, centre: int = 0
) -> Any:
    """An integer. With a default of None, it may be left out or null."""

    def parse(value: object, _: Names) -> int | None:
        return None if value is None and default is None else whole(value, low, high)

    meaning = Meaning(low, high, scale, centre, accepts=f"{low:,} to {high:,}")
    return _field(about, default, meaning, parse, lambda value, _: value)


def real(value: object, low: float, high: float) -> float:
    try:
        amount = _FLOAT.validate_python(None if isinstance(value, bool) else value)
    except ValidationError:
        raise Mistake(f"expected a number, not {value!r}") from None
    if not low <= amount <= high:
        nearest = high if amount > high else low
        raise Mistake(f"{value} is outside {low} to {high}; the nearest valid value is {nearest}")
    return amount


def decimal(about: str, default: Any, *, low: float = 0, high: float) -> Any:
    """A number that may have a fraction. The core has none, so it is for files alone."""
    meaning = Meaning(0, 0, accepts=f"{low:,} to {high:,}")
    return _field(about, default, meaning, lambda v, _: real(v, low, high), lambda v, _: v)


def flag(about: str, default: bool = False) -> Any:
    return _field(about, default, Meaning(0, 1), lambda v, _: truth(v), lambda v, _: bool(v))


def one_of(choices: type[IntEnum], about: str, default: int = 0) -> Any:
    """A member of an enum numbered from 0, written by name. Unsigned, as that indexes faster."""
    words = spellings(choices)
    meaning = Meaning(0, len(words) - 1, dtype=np.uint32, accepts=", ".join(words))
    return _field(
        about, default, meaning, lambda v, _: index_of("choice", v, words), lambda v, _: words[v]
    )


def name_of(what: str, about: str) -> Any:
    """The index of a "fighter" or an "action", written by name; `NONE` is written as null."""

    def parse(value: object, names: Names) -> int:
        return NONE if value is None else index_of(what, value, names[what])

    def show(value: int, names: Names) -> str | None:
        return None if value == NONE else names[what][value]

    return _field(about, NONE, Meaning(NONE, MOST), parse, show)


def each(keys: type[IntEnum], entry: Any) -> Any:
    """A `number` for each member of an enum, written as a mapping."""
    labels, meaning = spellings(keys), entry.metadata[0]

    def parse(given: object, _: Names) -> list[int]:
        values = [entry.default] * len(labels)
        for key, value in mapping(given).items():
            with under(key):
                values[index_of("key", key, labels)] = whole(value, meaning.low, meaning.high)
        return values

    def show(values: list[int], _: Names) -> dict[str, int]:
        return dict(zip(labels, values, strict=True))

    default = [entry.default] * len(labels)
    array = replace(meaning, labels=labels, accepts=f"{meaning.accepts} for {', '.join(labels)}")
    return _field(entry.description, default, array, parse, show)


def row_of(default: list[int], entry: Any) -> Any:
    """A list of `number`s as long as the default."""
    meaning = replace(entry.metadata[0], labels=tuple(str(n + 1) for n in range(len(default))))

    def parse(given: object, _: Names) -> list[int]:
        if not isinstance(given, list) or len(given) != len(default):
            raise Mistake(f"expected a list of {len(default)} numbers, such as {default}")
        return [whole(value, meaning.low, meaning.high) for value in given]

    return _field(entry.description, default, meaning, parse, lambda values, _: values)


def derived(field: Any) -> Any:
    """A feature that the rules keep up to date, and so users never write."""
    field.exclude = field._attributes_set["exclude"] = True
    return field


def raw(dtype: Any, *shape: int) -> Any:
    """A field that users never write: a NumPy type or a record class, or an array of either."""
    inner = dtype_of(dtype) if issubclass(dtype, Record) else dtype
    info: Any = Field(None, exclude=True)
    info.metadata.append(Meaning(0, 0, dtype=(inner, shape) if shape else inner))
    return info


class Row(np.record):  # type: ignore[misc]
    """A NumPy record whose fields come before NumPy's own attributes, as in compiled code."""

    def __getattribute__(self, name: str) -> Any:
        if name not in np.void.__getattribute__(self, "dtype").fields:
            return np.void.__getattribute__(self, name)
        value = self[name]
        return int(value) if isinstance(value, np.signedinteger | np.uint32) else value


@cache
def fields_of(record: type[Record]) -> dict[str, Meaning | type[Record]]:
    """Each field's meaning or, for a record nested in this one, its class."""
    fields: dict[str, Any] = {}
    for name, info in record.model_fields.items():
        meanings = [entry for entry in info.metadata if isinstance(entry, Meaning)]
        fields[name] = meanings[0] if meanings else info.annotation
    return fields


@cache
def dtype_of(record: type[Record]) -> np.dtype[Any]:
    layout: list[Any] = []
    for name, meaning in fields_of(record).items():
        if not isinstance(meaning, Meaning):
            layout.append((name, dtype_of(meaning)))
        elif meaning.labels:
            layout.append((name, meaning.dtype, (len(meaning.labels),)))
        else:
            layout.append((name, meaning.dtype))
    return np.dtype((Row, layout))  # packed, so that no padding can make equal records differ


def blank(record: type[Record], *shape: int) -> Any:
    """An array of zeroed records."""
    return np.zeros(shape, dtype_of(record))


def store(target: Any, source: Model, only: Collection[str] | None = None) -> None:
    """Copy into a NumPy record the fields that it shares with checked data."""
    for name, value in source:
        if name not in (only or target.dtype.names) or value is None:
            continue
        if isinstance(value, Model):
            store(target[name], value)
        else:
            target[name] = value


def load(record: type[Record], source: Any, names: Names | None = None) -> dict[str, Any]:
    """A flat NumPy record as the plain data that `record.check` accepts."""
    values = {name: source[name].tolist() for name in record.model_fields}
    return record.model_construct(**values).model_dump(context=names, warnings=False)
