"""Varied line-ups: any value of a fighter may be `{between: [low, high]}` or `{one_of: [...]}`."""

import re
from difflib import get_close_matches
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redash_env.documents import DRAWS, Document, is_draw, under
from redash_env.engine.records import MOST_DERIVED, whole
from redash_env.engine.ruleset import Data
from redash_env.errors import KeyPath, Mistake, unknown

# Sheets are worked out beforehand, so that a reset only has to pick a row.
VERSIONS = 128  # of each fighter
SHEETS = 4096  # in all the line-ups, which mix those versions
FIXED_KEYS = ("count", "like", "team")


def has_draws(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return is_draw(value) or any(map(has_draws, inner))


def refuse_misspelt_draws(section: Data) -> None:
    for key, value in section.items():
        with under(key):
            if isinstance(value, dict):
                refuse_misspelt_draws(value)
            elif (
                isinstance(value, list)
                and key not in DRAWS
                and get_close_matches(key, DRAWS, 1, 0.8)
            ):
                raise Mistake(unknown("key", key, DRAWS))


def versions_of(fighters: Data) -> list[Data]:
    """Concrete copies of the fighters, in which every choice and both ends of a range occur."""
    with under("fighters"):
        refuse_misspelt_draws(fighters)
    if not has_draws(fighters):
        return [fighters]
    # Copies made by `like` count against the limit on values, as each is copied for every version.
    Document("").adopt(fighters, ("fighters",), "")
    orders: dict[KeyPath, list[int]] = {}

    def drawn(value: Any, path: KeyPath, version: int) -> Any:
        if is_draw(value):
            if path not in orders:
                shuffler = Random(len(orders))
                orders[path] = sorted(range(VERSIONS), key=lambda _: shuffler.random())
            with under("fighters", *(step for step in path if step != "one_of")):
                if len(path) == 1 or (len(path) == 2 and path[1] in FIXED_KEYS):
                    raise Mistake("cannot be drawn; it must be the same in every fight")
                value = pick(value, orders[path][version])
            return drawn(value, (*path, "one_of"), version)
        if isinstance(value, dict):
            return {key: drawn(inner, (*path, key), version) for key, inner in value.items()}
        if isinstance(value, list):
            return [drawn(inner, (*path, n), version) for n, inner in enumerate(value)]
        return value

    return [drawn(fighters, (), version) for version in range(VERSIONS)]


def pick(draw: Data, rank: int) -> Any:
    """The choice that lies `rank` of the way through a draw."""
    kind = "between" if "between" in draw else "one_of"
    given = draw[kind]
    if len(draw) > 1:
        raise Mistake(f"`{kind}` stands alone, in place of a value")
    if kind == "one_of":
        if not isinstance(given, list) or not 1 <= len(given) <= VERSIONS:
            raise Mistake(f"`one_of` takes a list of 1 to {VERSIONS} choices")
        return given[rank * len(given) // VERSIONS]
    if not isinstance(given, list) or len(given) != 2:
        raise Mistake("`between` takes the lowest and highest whole number, such as [95, 105]")
    low, high = sorted(whole(end, -MOST_DERIVED, MOST_DERIVED) for end in given)
    if high - low >= VERSIONS:
        return low + rank * (high - low) // (VERSIONS - 1)
    return low + rank * (high - low + 1) // VERSIONS


def mixtures(versions: int, fighters: int) -> NDArray[np.int64]:
    """For each line-up, which version of each fighter it has. Each version is as common."""
    if versions == 1:
        return np.zeros((1, fighters), np.int64)
    count, shuffler = SHEETS // fighters // versions * versions, Random(-1)
    columns = [sorted(range(count), key=lambda _: shuffler.random()) for _ in range(fighters)]
    return np.array(columns).T % versions


def drawn_in(own: Data, versions: list[Data], prefix: str = "") -> dict[str, Any]:
    """The values of one version that another differs in. A named item stands for its figures."""
    found: dict[str, Any] = {}
    for key, value in own.items():
        others = [version.get(key) for version in versions]
        if all(other == value for other in others):
            continue
        if not isinstance(value, dict):
            found[prefix + key] = value
        elif all(other and other.get("name") == value.get("name") for other in others):
            found |= drawn_in(value, [other or {} for other in others], f"{prefix}{key}.")
        else:
            found[prefix + key] = value.get("name")
    return found


def span(versions: list[str]) -> str:
    """A stat over a fighter's versions: "8/7" and "9/7" are "8..9/7", and "-" is no figure."""
    texts = list(dict.fromkeys(versions))
    if len(texts) == 1:
        return texts[0]
    for slash in " / ", "/":
        if all(slash in text for text in texts):
            columns = zip(*(text.split(slash) for text in texts), strict=True)
            return slash.join(span(list(column)) for column in columns)
    found = [re.fullmatch(r"([-+]?[\d.]+)(.*)", "0" if text == "-" else text) for text in texts]
    figures = sorted((float(each[1]), each[1], each[2]) for each in found if each)
    if len(figures) < len(texts):
        return "varies"
    return f"{figures[0][1]}..{figures[-1][1]}{figures[-1][2]}"
