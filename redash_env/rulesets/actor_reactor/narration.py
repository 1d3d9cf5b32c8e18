"""Events as a play-by-play."""

from typing import Any

from redash_env.narration import Sentence, narrator
from redash_env.rulesets.actor_reactor.actions import ATTACKS, TARGETING, Action, members

AIMED = members(ATTACKS | TARGETING | 1 << Action.DEFEND)
# What each check is for, and what follows if it passes and if it fails.
CHECKS = {
    "second_action": ("for a second action", "gets it", "the turn ends"),
    "evade": ("to get out of reach", "slips away", "stays where they are"),
    "walk": ("to act after walking", "gains half a turn", "the turn ends"),
    "sprint": ("to sprint", "is off", "stumbles"),
    "defend": ("to defend {target}", "stops the attack", "fails"),
    "block": ("to block", "stops it", "fails"),
    "notice": ("to notice the sneak", "sees it coming", "is surprised"),
    "magic": ("to cast", "the spell forms", "the spell fizzles"),
    "targeting": ("to aim better", "does", "fails"),
    "disarm": ("to disarm {target}", "passes", "fails"),
    "open_cover": ("to open {target}'s cover", "passes", "fails"),
    "charge": ("to charge {target}", "hits", "misses"),
}


def checks(outcome: int) -> dict[str | None, Sentence]:
    return {
        check: f"{{who}} rolls {{amount}} ({{terms}}) {words[0]}, and {words[outcome]}."
        for check, words in CHECKS.items()
    }


def declared(words: dict[str, Any]) -> str:
    who, what = words["who"], words["what"]
    if what == "pass":
        return f"{who} ends the turn." if words["amount"] else f"{who} passes."
    return f"{who} uses {words['What']}" + (f" on {words['target']}." if what in AIMED else ".")


narrate = narrator(
    {
        "order": "{who}, one of the {What}s, rolls {amount} ({terms}) for the order.",
        "turn": "# Round {amount}: {who} ({What})",
        "reaction": "# Round {amount}: {who} ({What}), in a reaction action",
        "delay": "{who} delays until after {target}, and joins the {What}s.",
        "action": declared,
        "answer": {
            "pass": "{who} accepts it, and keeps their turn.",
            "defend": "{who} spends their turn to answer with Defend on {target}.",
            None: "{who} spends their turn to answer with {What}.",
        },
        "passed": checks(1),
        "failed": checks(2),
        "attack": "{who} rolls {amount} ({terms})",
        "defence": " against {who}'s {amount} ({terms})",
        "result": {"miss": " and misses.", "half": " and grazes.", "full": " and hits!"},
        "damage": "{who} takes {amount} damage ({terms})",
        "healed": "{who} heals {amount} ({terms})",
        "life": " and has {amount} life points.",
        "status": {
            "disarmed": "{who} is disarmed!",
            "opened": "{who} is open to a Charge!",
            "floored": "{who} is floored!",
            "lost_turn": "{who} gets up, and loses the turn.",
            "out_of_range": "{who} is now out of range, so it misses.",
            "out": "{who} is out of the fight.",
            "aiming": "{who} has +{amount} on the next roll against {target}.",
            "leapt": "{who} leaps {amount} m high.",
            "points": "{who}'s points rise to {amount}.",
            "chain_broken": "{who}'s chain is broken, and the points are lost.",
        },
        "moved": {
            "close_on": "{who} closes on {target}, moving {amount} m.",
            "keep_at_range": "{who} moves {amount} m to keep {target} at range.",
            "back_away": "{who} backs {amount} m away from {target}.",
            "centre": "{who} moves {amount} m towards the centre.",
            "circle": "{who} circles {target}, moving {amount} m.",
        },
    }
)
