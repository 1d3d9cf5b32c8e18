"""Turns whatever a user calls a policy into a `Policy`."""

import os
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from itertools import product
from pathlib import Path
from typing import Any, Protocol

from redash_env.documents import Document, plain
from redash_env.errors import RedashError, unknown
from redash_env.policies import search, solution
from redash_env.policies.base import Policy
from redash_env.policies.champion import CHAMPION, Champion
from redash_env.policies.custom import (
    ArrayPolicy,
    BatchedPolicy,
    FunctionPolicy,
    View,
    describe_failure,
)
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, Description, Npc, read_tensors
from redash_env.rulesets import config_of
from redash_env.scenario import Scenario, ScenarioLike, load_scenario, stored_scenario
from redash_env.storage import locate, yaml_files
from redash_env.tactics.cards import Card

POLICY_MODULE = "redash_policy_"  # starts the name of a module that was loaded for `file.py:name`
_policy_folders: set[Path] = set()  # that such modules were loaded from


class GivesProbabilities(Protocol):
    def probabilities(self, observations: Any, masks: Any, /) -> Any: ...


PolicyLike = str | os.PathLike[str] | GivesProbabilities | Callable[[View], Any]


def shipped_cards(scenario: Scenario) -> dict[str, Path]:
    return yaml_files(config_of(scenario.ruleset.name, "tactics"))


def shipped_policies(scenario: Scenario) -> list[str]:
    return [*shipped_cards(scenario), search.NAME, CHAMPION]


def names_python(name: str) -> bool:
    """Loading such a policy runs code, so its name must come from the user, never from a file."""
    return name.rpartition(":")[0].endswith(".py")


def load_policy(source: PolicyLike, scenario: ScenarioLike | None = None) -> Policy:
    """Load a shipped name, a card's path, the folder of an NPC or a solution, or "file.py:name".

    A function of a `View`, or an object with `probabilities`, may be given directly. Without a
    `scenario`, an NPC plays the one that it was trained on, and anything else plays `twins`.
    """
    if isinstance(source, Policy):
        wanted = source.scenario if scenario is None else load_scenario(scenario)
        return source if wanted is source.scenario else source.for_scenario(wanted)
    setting = load_scenario("twins" if scenario is None else scenario)
    if not isinstance(source, str | os.PathLike):
        return wrap(source, getattr(source, "__name__", type(source).__name__), setting)
    name = os.fspath(source)
    if names_python(name):
        file, _, attribute = name.rpartition(":")
        return wrap(import_from(Path(file), attribute), name, setting)
    if name.endswith(".py"):
        raise RedashError(f"say which policy to take from the file, as in {name}:my_policy")
    if isinstance(source, str) and (budget := search.budget_in(source)):
        return search.Search(name, setting, load_policy(search.GUIDE, setting), budget)
    if isinstance(source, str) and plain(source) == CHAMPION:
        return Champion(name, setting)
    known = dict.fromkeys(shipped_policies(setting), Path())  # for the advice on a misspelling
    path = locate("policy", source, known | shipped_cards(setting))
    if path.name in (DESCRIPTION, solution.DESCRIPTION) or path.suffix == ".safetensors":
        raise RedashError(f"{path} is only part of a policy; name its folder, {path.parent}")
    if not path.is_dir():
        return Card(name, setting, Document.read(path))
    if (path / solution.DESCRIPTION).exists():
        return solution.Solution.read(name, path, scenario)
    description = Description.read(path)
    if scenario is None:
        setting = stored_scenario(description.scenario, path / DESCRIPTION)
    return Npc(name, setting, description, read_tensors(path / WEIGHTS)[0])


def wrap(source: Any, name: str, scenario: Scenario) -> Policy:
    if isinstance(source, type):
        try:
            source = source()
        except Exception as error:
            raise RedashError(describe_failure(name, error)) from error
    if isinstance(source, Policy):
        return source.for_scenario(scenario)
    if hasattr(source, "probabilities"):
        return ArrayPolicy(name, scenario, source)
    if callable(source):
        kind = BatchedPolicy if getattr(source, "batched", False) else FunctionPolicy
        return kind(name, scenario, source)
    raise RedashError(
        f"{name} is not a policy: give a name, a path, a function, or an object with "
        "`probabilities`. For an SB3 model, use redash_agents.load_policy(model)"
    )


def import_from(path: Path, name: str) -> Any:
    """Run a user's Python file, as they asked by naming it, and take one thing from it."""
    spec = spec_from_file_location(POLICY_MODULE + path.stem, path.expanduser())
    if spec is None or spec.loader is None or not path.expanduser().is_file():
        raise RedashError(f"cannot find the policy file {path}")
    module = sys.modules[spec.name] = module_from_spec(spec)
    if str(folder := path.expanduser().resolve().parent) not in sys.path:
        sys.path.append(str(folder))  # so that it can import its neighbours, as a script can
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise RedashError(describe_failure(str(path), error)) from error
    check_neighbours(path, folder)
    _policy_folders.add(folder)
    public = [key for key in vars(module) if not key.startswith("__")]
    if name not in public:
        raise RedashError(f"{path}: {unknown('name', name, public)}")
    return getattr(module, name)


def check_neighbours(path: Path, folder: Path) -> None:
    """Python keeps one module of each name, so two versions of a bot would play the same code."""
    tops = {each.stem for each in folder.iterdir()} - {"__main__"}
    stems = [name.replace(".", "/") for name in list(sys.modules) if name.split(".")[0] in tops]
    for other, stem, end in product(_policy_folders - {folder}, stems, (".py", "/__init__.py")):
        own, taken = folder / (stem + end), other / (stem + end)
        if own.is_file() and taken.is_file() and own.read_bytes() != taken.read_bytes():
            raise RedashError(
                f"{path} and another policy would share one module for {own} and {taken}, "
                "which differ. Give the two different names"
            )


def policy_file_in(error: Exception) -> str | None:
    """The name of the user's policy file, if the error came up through one."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").startswith(POLICY_MODULE):
            return Path(frame.f_code.co_filename).name
    return None
