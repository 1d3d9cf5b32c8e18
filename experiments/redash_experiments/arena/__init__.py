"""Policies against each other: matches, round robins, sequential tests and the frozen suite."""

from redash_experiments.arena.intervals import interval
from redash_experiments.arena.matches import MAX_FIGHTS, Match, play_match
from redash_experiments.arena.sequential import Comparison, compare
from redash_experiments.arena.tournament import Tournament, round_robin

__all__ = [
    "MAX_FIGHTS",
    "Comparison",
    "Match",
    "Tournament",
    "compare",
    "interval",
    "play_match",
    "round_robin",
]
