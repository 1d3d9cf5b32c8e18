"""What `redash habits` measures in Red Ash, besides ganging up."""

from redash_env.engine.ruleset import Conduct, Habit


def archers_foes(conduct: Conduct) -> list[list[tuple[int, int]]]:
    """For each turn of a fighter that can attack from afar: each foe's distance, and its reach."""
    turns = [
        [
            (seen[f"{block}.distance"], seen[f"{block}.can_reach"])
            for block in conduct.blocks
            if seen[f"{block}.hostile"] and not seen[f"{block}.out"]
        ]
        for seen in conduct.turns
        if seen.get("self.range", 0) > seen.get("self.strike", 0)
    ]
    return [foes for foes in turns if foes]


def distance(conduct: Conduct) -> tuple[float, float]:
    turns = archers_foes(conduct)
    return sum(min(foes)[0] for foes in turns) / 100, len(turns)


def cornered(conduct: Conduct) -> tuple[float, float]:
    turns = archers_foes(conduct)
    return sum(any(reaches for _, reaches in foes) for foes in turns), len(turns)


def stamina(conduct: Conduct) -> tuple[float, float]:
    spent = [event for event in conduct.events if event["kind"] == "pap"]
    theirs = sum(event["amount"] for event in spent if event["fighter"] in conduct.foes)
    return theirs, sum(event["amount"] for event in spent) - theirs


def tiring(conduct: Conduct) -> tuple[float, float]:
    return sum(foe.fatigue for foe in conduct.foes.values()), len(conduct.foes)


HABITS = {
    "distance": Habit("Metres from the nearest foe as an archer's turn starts", ".1f", distance),
    "cornered": Habit("Archers' turns that start in a foe's strike area", ".0%", cornered),
    "stamina": Habit("PAP that the foes spend for each that the team spends", ".2f", stamina),
    "tiring": Habit("Fatigue counters on each foe at the end", ".2f", tiring),
}
