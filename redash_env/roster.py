"""The fighters of any scenario: `like`, `count`, `team`, and where they stand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from redash_env.documents import Document, is_draw, mapping, merge, plain, under
from redash_env.engine.records import Model, index_of, number
from redash_env.engine.scene import MAX_FIGHTERS
from redash_env.errors import KeyPath, Mistake, require

Data = dict[str, Any]
ActionNames = Annotated[
    list[str] | None, BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]
OWN_KEYS = ("team", "count", "at")
MAX_ENTRIES = 200  # keeps `like` quick; the real limit on actions is checked later


class Member(Model):
    """What any ruleset's entry for a fighter starts from."""

    team: str | None = Field(
        default=None, description="The name of its side; by default its own name"
    )
    count: int = number("How many there are of it", 1, low=1, high=MAX_FIGHTERS - 1)


M = TypeVar("M", bound=Member)


def choices_in(value: Any) -> list[Any] | None:
    """The choices of a well-formed `one_of`."""
    alone = isinstance(value, dict) and list(value) == ["one_of"]
    return value["one_of"] if alone and isinstance(value["one_of"], list) else None


def expand_fighters(scenario: Data, prepare: Callable[[Data], Data] = dict) -> Data:
    with under("fighters"):
        entries = mapping(scenario.get("fighters"))
        if len(entries) > MAX_FIGHTERS:
            raise wrong_count(len(entries))
        fighters = follow_likes("fighter", entries, prepare)
    return {**scenario, "fighters": fighters}


def follow_likes(what: str, entries: Data, prepare: Callable[[Data], Data] = dict) -> Data:
    """Lay each entry over the one that it is `like`."""
    if len(entries) > MAX_ENTRIES:
        raise Mistake(f"{len(entries):,} {what}s are far more than a scenario can hold")
    done: Data = {}

    def follow(name: str, trail: tuple[str, ...]) -> Data:
        if name not in done:
            with under(name):
                entry = prepare(mapping(entries[name]))
                with under("like"):
                    model = model_of(entry.pop("like", None), trail)
            base = follow(model, (*trail, model)) if model else {}
            # A copy is on its own team, and is one fighter, unless it says otherwise.
            done[name] = laid_over({key: base[key] for key in base if key not in OWN_KEYS}, entry)
        return done[name]

    def model_of(like: object, trail: tuple[str, ...]) -> str | None:
        if like is None:
            return None
        model = list(entries)[index_of(what, like, list(entries))]
        if model in trail:
            raise Mistake(f"`like` goes round in a circle: {' -> '.join((*trail, model))}")
        return model

    return {name: follow(name, (name,)) for name in entries}


def laid_over(base: Data, entry: Data) -> Data:
    return merge(base | {key: changed(base.get(key), new) for key, new in entry.items()}, {})


def changed(old: Any, new: Any) -> Any:
    """Named gear replaces the old. Nameless changes are laid over it, or over each choice of it."""
    if not isinstance(old, dict) or not isinstance(new, dict) or "name" in new:
        return new
    if is_draw(new):
        choices = None if is_draw(old) else choices_in(new)
        return {"one_of": [changed(old, each) for each in choices]} if choices else new
    if choices := choices_in(old):
        return {"one_of": [each if each is None else changed(each, new) for each in choices]}
    return laid_over(old, new)


@contextmanager
def blame_models(document: Document) -> Iterator[None]:
    """Trace a mistake in a copied value to the entry where it is written."""
    try:
        yield
    except Mistake as mistake:
        mistake.path = origin_of(mistake.path, document)
        raise


def origin_of(path: KeyPath, document: Document) -> KeyPath:
    entries = document.data.get(str(path[0])) if len(path) > 2 else None
    if not isinstance(entries, dict) or path[2] in OWN_KEYS:
        return path
    spelt, name = {plain(each): each for each in entries}, path[1]
    for _ in entries:
        if (path[0], name, *path[2:]) in document.places:
            return path[0], name, *path[2:]
        entry = entries.get(name)
        name = spelt.get(plain(entry.get("like")), "") if isinstance(entry, dict) else ""
    return path


def check_count(fighters: Mapping[str, Member]) -> None:
    count = sum(fighter.count for fighter in fighters.values())
    if not 2 <= count <= MAX_FIGHTERS:
        raise wrong_count(count)


def wrong_count(count: int) -> Mistake:
    return Mistake(f"a fight has 2 to {MAX_FIGHTERS} fighters, not {count}")


def line_up(
    fighters: Mapping[str, M], field: Any, spacing: float, digits: int | None = None
) -> dict[str, M]:
    """One entry for each fighter, with its team and, on a field, its place `at`.

    Those that share a place stand `spacing` apart. Places are rounded to `digits`.
    """

    def in_row(centre: list[float], place: int, count: int) -> list[float]:
        """A place in a row that runs south to north, shifted and squeezed to fit the field."""
        gap = min(spacing, field.depth / count)
        half = gap * (count - 1) / 2
        middle = min(max(centre[1], half), field.depth - half)
        north = min(max(round(middle - half + gap * place, digits), 0), field.depth)
        return [round(centre[0], digits), north, *centre[2:]]

    roster: dict[str, Any] = {}
    teams: dict[str, str] = {}  # a team keeps its first spelling
    for name, fighter in fighters.items():
        team = teams.setdefault(plain(fighter.team or name), fighter.team or name)
        centre = field and getattr(fighter, "at", None)
        for copy in range(fighter.count):
            own_name = f"{name} {copy + 1}" if fighter.count > 1 else name
            if own_name in roster or (own_name != name and own_name in fighters):
                raise Mistake(f"there are two fighters called {own_name}", (name,))
            at = in_row(centre, copy, fighter.count) if centre else None
            roster[own_name] = fighter.model_copy(update={"team": team, "count": 1, "at": at})
    # Those with no place of their own face each other across the middle of the field.
    for side, team in enumerate(teams.values() if field else ()):
        rank = [fighter for fighter in roster.values() if fighter.team == team and not fighter.at]
        centre = [field.width * (0.75 if side else 0.25), field.depth / 2]
        for place, fighter in enumerate(rank):
            fighter.at = in_row(centre, place, len(rank))
    return roster


def settle_order(fighters: Sequence[Any], written: Mapping[str, Data], key: str) -> None:
    """Finish a written position's order of turns, which each fighter's `key` holds, from 1.

    Those for whom none is written take the places left, in the order that they rolled.
    """
    free, unplaced = list(range(1, len(fighters) + 1)), []
    for fighter, (name, keys) in zip(fighters, written.items(), strict=True):
        if key in keys:
            problem = f"each fighter has its own, from 1 to {len(fighters)}"
            require(fighter[key] in free, problem, "fighters", name, key)
            free.remove(fighter[key])
        else:
            unplaced.append(fighter)
    for fighter, place in zip(sorted(unplaced, key=lambda each: each[key]), free, strict=True):
        fighter[key] = place
