"""The games. Each is imported, and so compiled, only when a scenario names it."""

from importlib import import_module
from pathlib import Path

from redash_env.engine.records import index_of
from redash_env.engine.ruleset import Ruleset
from redash_env.rulesets.outside import import_ruleset, outside_folders
from redash_env.storage import CONFIGS

MODULES = {
    "red-ash": "redash_env.rulesets.red_ash",
    "actor-reactor": "redash_env.rulesets.actor_reactor",
    "eprp": "redash_env.rulesets.eprp",
}


def load_ruleset(name: object) -> Ruleset:
    """A name only picks among the rulesets that are shipped, registered or installed."""
    outside = {} if name in list(MODULES) else outside_folders()
    names = [*MODULES, *outside]
    name = names[index_of("ruleset", name, names)]
    if name in MODULES:
        return import_module(MODULES[name]).RULESET
    return import_ruleset(name, outside[name])


def config_of(ruleset: str, kind: str, suffix: str = "") -> Path:
    """Where a ruleset keeps its "tactics", say, or its "training" ".yaml". It may not exist."""
    if ruleset in MODULES:
        return CONFIGS / kind / f"{ruleset}{suffix}"
    return outside_folders()[ruleset] / f"{kind}{suffix}"
