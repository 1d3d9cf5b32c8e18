"""Skills rise between fights, by the uses that a fight has counted."""

from typing import TYPE_CHECKING

from redash_env.rulesets.actor_reactor.sheet import MOST_LEVEL

if TYPE_CHECKING:
    from redash_env import Fight


def levelled_up(fight: "Fight") -> dict[str, object]:
    """The fight's scenario with each fighter's new levels and left-over uses, for the next one."""
    scenario = fight.to_state()["scenario"]
    per_level, fighters = scenario["rules"]["uses_per_level"], fight.sheets
    for name, now in fight.fighters.items():
        for skill in "reaction", "throwing":
            levels, uses = divmod(getattr(now, f"{skill}_uses"), per_level)
            level = min(fighters[name][f"{skill}_level"] + levels, MOST_LEVEL)
            fighters[name] |= {f"{skill}_level": level, f"{skill}_uses": uses}
    return scenario | {"fighters": fighters}
