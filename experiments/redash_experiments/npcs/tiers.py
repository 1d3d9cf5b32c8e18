"""Difficulty tiers: one NPC, blurred until it scores what is asked against a reference."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from scipy.optimize import brentq

from redash_env.batch import check_seed
from redash_env.policies.base import Policy
from redash_env.policies.npc import Npc
from redash_experiments.arena import Match, play_match

TUNING_SEED = 2**60  # added to the user's seed, so that the reported fights are fresh ones
NEAR_ENOUGH = 0.003  # tuning stops at this distance from a target
MOST_TRIES = 10
TOLERANCE = 0.03


@dataclass(frozen=True)
class Tier:
    name: str
    target: float
    npc: Npc
    match: Match  # on fights that tuning never met
    limit: str | None  # "strongest" or "weakest", if the NPC can go no further towards the target

    @property
    def reached(self) -> bool:
        return abs(self.match.score - self.target) <= TOLERANCE


def blurred(npc: Npc, sharpness: float) -> Npc:
    changes = {"sharpness": sharpness, "scenario": npc.scenario.written}
    return Npc(npc.name, npc.scenario, npc.description.model_copy(update=changes), npc.weights)


def make_tiers(
    npc: Npc,
    reference: Policy,
    targets: Mapping[str, float],
    fights: int,
    seed: int = 0,
    side: str | None = None,
    play: Callable[..., Match] = play_match,
) -> list[Tier]:
    """A tier for each named score. A target out of reach gets the nearest that there is."""

    def match(sharpness: float, seed: int) -> Match:
        return play(npc.scenario, blurred(npc, sharpness), reference, fights, seed, side)

    scores: dict[float, float] = {}  # by sharpness; every target profits by the others' tries

    def miss(sharpness: float, target: float) -> float:
        if sharpness not in scores:
            scores[sharpness] = match(sharpness, check_seed(seed) ^ TUNING_SEED).score
        error = scores[sharpness] - target
        return error if abs(error) > NEAR_ENOUGH else 0

    tiers = []
    for name, target in targets.items():
        limit = None
        if miss(1, target) <= 0:
            sharpness, limit = 1.0, "strongest"
        elif miss(0, target) >= 0:
            sharpness, limit = 0.0, "weakest"
        else:
            low = max(tried for tried in scores if miss(tried, target) <= 0)
            high = min(tried for tried in scores if tried > low)
            brentq(miss, low, high, (target,), maxiter=MOST_TRIES, xtol=1e-4, disp=False)
            sharpness = min(scores, key=lambda tried: abs(scores[tried] - target))
        tiers.append(Tier(name, target, blurred(npc, sharpness), match(sharpness, seed), limit))
    return tiers
