"""What `redash habits` measures in Actor/Reactor, besides ganging up."""

from redash_env.engine.ruleset import Conduct, Habit


def reacting(conduct: Conduct) -> tuple[float, float]:
    return sum(seen["self.delayed"] for seen in conduct.turns), len(conduct.turns)


def points(conduct: Conduct) -> tuple[float, float]:
    return sum(seen["self.points"] for seen in conduct.turns), len(conduct.turns)


HABITS = {
    "reacting": Habit("Turns that are reaction actions", ".0%", reacting),
    "points": Habit("Points held as a turn starts", ".2f", points),
}
