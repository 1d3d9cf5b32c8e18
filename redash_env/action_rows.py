"""For a ruleset whose actions are data: a scenario's `actions`, laid over the standard ones."""

from functools import cache

from redash_env.documents import Document, mapping, merge, plain, under
from redash_env.errors import Mistake, unknown
from redash_env.roster import Data, follow_likes
from redash_env.rulesets import config_of


@cache
def standard_actions(ruleset: str) -> Data:
    return follow_likes("action", Document.read(config_of(ruleset, "actions", ".yaml")).data)


def expand_actions(scenario: Data, ruleset: str, kind: str) -> Data:
    """A row that names another `kind`, or is `like` another row, replaces the standard one.

    Expanding twice changes nothing, so this can follow every override.
    """
    actions = merge(standard_actions(ruleset), {})
    with under("actions"):
        for name, row in mapping(scenario.get("actions")).items():
            with under(name):
                row = mapping(row)
                if name not in actions and not {"like", kind} & row.keys():
                    advice = "a new action needs `like:` and the name of an old one"
                    raise Mistake(f"{unknown('action', name, actions)} ({advice})")
            old = actions.get(name, {})
            adjusts = "like" not in row and plain(row.get(kind, old.get(kind))) == old.get(kind)
            actions[name] = merge(old, row) if adjusts else row
        actions = follow_likes("action", actions)
    # Being like nothing keeps a finished row from being laid over the standard one next time.
    return {**scenario, "actions": {name: row | {"like": None} for name, row in actions.items()}}
