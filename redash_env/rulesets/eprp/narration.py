"""Events as a play-by-play. It reads nothing else, so a saved fight outlives a change of rules."""

from redash_env.narration import narrator

narrate = narrator(
    {
        "initiative": "{who} rolls {amount} for initiative.",
        "reroll": "{who} is tied with a foe, rerolls the lower die, and has {amount}.",
        "double_ones": " Double ones: {who} misses round 1.",
        "joins": "#{who} joins the fight in round {amount}.",
        "turn": {
            "normal": "#Round {amount}: {who}",
            "gallop": "#Round {amount}: {who}, at a gallop",
            "full_throttle": "#Round {amount}: {who}, at full throttle",
        },
        "moved": {
            "towards": "{who} moves {amount} ft towards {target}.",
            "away": "{who} moves {amount} ft away from {target}.",
            "edge": "{who} moves {amount} ft towards the edge of the field.",
            None: "{who} moves {amount} ft to the {what}.",
        },
        "distance": " {target} is {amount} ft away.",
        "action": {
            "melee": "{who} strikes at {target}.",
            "shoot": "{who} shoots at {target}.",
            "talk": "{who} tries to talk {target} down.",
            None: "{who} uses {What} on {target}.",
        },
        "skill": {"flee": "{who} runs for it.", None: "{who} uses {What}."},
        "count": " [{amount} Count left]",
        "roll": "{who} rolls {amount}.",
        "band": " At {What} range it must meet {amount}.",
        "defence": " {who} defends with {amount}.",
        "failed": " It fails.",
        "damage": "{who} takes {amount} damage,",
        "life_left": " and has {amount} life points.",
        "persuaded": lambda words: (
            "{who} wavers. Wins still needed: {amount}.".format(**words) if words["amount"] else ""
        ),
        "dodging": "{who} has +{amount} against shots until their next turn.",
        "galloping": "{who} breaks into a gallop.",
        "rune_begun": "{who} begins to write {What}, and has {amount} more turns to finish.",
        "rune_lost": "{who}'s unfinished {What} fades.",
        "out": {
            "fallen": "{who} falls!",
            "fled": "{who} has fled!",
            "calmed": "{who} is talked down, and withdraws!",
        },
    }
)
