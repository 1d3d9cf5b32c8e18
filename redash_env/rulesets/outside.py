"""Designers' own rulesets. Each is a Python package, which the user registers or installs.

The list of folders is kept in the environment, so that child processes inherit it.
"""

import os
import re
import sys
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from redash_env.documents import plain
from redash_env.engine.ruleset import Ruleset
from redash_env.errors import RedashError
from redash_env.rulesets.freshness import version_of

VARIABLE = "REDASH_RULESETS"
ENTRY_POINTS = "redash.rulesets"


def register_ruleset(folder: str | os.PathLike[str]) -> None:
    """Let scenarios name the ruleset in `folder`, in this process and in those that it starts."""
    path, listed = Path(folder).expanduser().resolve(), os.environ.get(VARIABLE, "")
    if path not in outside_folders().values():
        listed = os.pathsep.join(filter(None, [listed, str(path)]))
        folders_in(listed)
        os.environ[VARIABLE] = listed


def outside_folders() -> dict[str, Path]:
    """Each outside ruleset's name and folder. Finding them runs none of their code."""
    return folders_in(os.environ.get(VARIABLE, ""))


@cache
def folders_in(listed: str) -> dict[str, Path]:
    from redash_env.rulesets import MODULES

    given = [Path(each).expanduser() for each in listed.split(os.pathsep) if each]
    folders: dict[str, Path] = {}
    for folder in map(Path.resolve, [*installed_folders(), *given]):
        name = plain(folder.name).replace("_", "-")
        if not (folder / "__init__.py").is_file():
            raise RedashError(f"{folder} is no ruleset: it has no __init__.py (see {VARIABLE})")
        if not re.fullmatch(r"[\w-]+", folder.name):
            raise RedashError(f"{folder}: name a ruleset's folder with letters, digits, _ and -")
        if name in MODULES or folders.setdefault(name, folder) != folder:
            raise RedashError(f"{folder}: there is already a ruleset called {name}; rename it")
    return folders


def installed_folders() -> list[Path]:
    folders = []
    for entry in entry_points(group=ENTRY_POINTS):
        spec = None if "." in entry.module else find_spec(entry.module)
        if spec is None or not spec.origin or not spec.submodule_search_locations:
            raise RedashError(f"the entry point {entry.name} must name a top-level package")
        folders.append(Path(spec.origin).parent)
    return folders


@cache
def import_ruleset(name: str, folder: Path) -> Ruleset:
    file, package = folder / "__init__.py", folder.name
    # A folder of that name with no code in it, which has no origin, is no obstacle.
    known = find_spec(package)
    if known and known.origin and Path(known.origin).resolve() != file:
        raise RedashError(f"{folder}: Python already has a module called {package}; rename it")
    if not (known and known.origin and package in sys.modules):
        spec: Any = spec_from_file_location(package, file)
        sys.modules[package] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[package])
        except BaseException:  # the designer needs the traceback, and then a fresh import
            del sys.modules[package]
            raise
    ruleset = getattr(sys.modules[package], "RULESET", None)
    if not isinstance(ruleset, Ruleset) or plain(ruleset.name) != plain(name):
        raise RedashError(f'{file} must set RULESET = Ruleset(name="{name}", ...)')
    return replace(ruleset, name=name, sources=version_of(ruleset, folder))
