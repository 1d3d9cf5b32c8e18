"""The games. Each is imported, and so compiled, only when a scenario names it."""

from importlib import import_module

from redash_env.engine.records import index_of
from redash_env.engine.ruleset import Ruleset

MODULES = {"red-ash": "redash_env.rulesets.red_ash"}


def load_ruleset(name: object) -> Ruleset:
    module = list(MODULES.values())[index_of("ruleset", name, list(MODULES))]
    return import_module(module).RULESET
