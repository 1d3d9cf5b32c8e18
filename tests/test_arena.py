import numpy as np
import pytest
from playing import PETE_FIRST, SUDDEN_DEATH

from redash_env import load_scenario
from redash_experiments.arena import Match, interval, play_match, ratings, round_robin

PETE_WINS = load_scenario("twins", SUDDEN_DEATH | PETE_FIRST)


def tally(match):
    return match.wins, match.draws, match.losses, match.score


@pytest.mark.parametrize(
    ("side", "expected"), [(None, (5, 0, 5, 0.5)), ("Pete", (9, 0, 0, 1)), ("steve", (0, 0, 9, 0))]
)
def test_seats_are_swapped_in_whole_pairs_unless_a_side_is_pinned(side, expected):
    assert tally(play_match(PETE_WINS, "brawler", "brawler", fights=9, side=side)) == expected


def test_a_draw_scores_a_half():
    assert tally(play_match("twins", "idle", "idle", fights=4)) == (0, 4, 0, 0.5)


def test_a_pair_shares_its_dice_so_swapping_the_policies_mirrors_the_result(scenario):
    one = play_match(scenario, "random", "brawler", fights=500)
    other = play_match(scenario, "brawler", "random", fights=500)

    assert tally(one)[:3] == (other.losses, other.draws, other.wins)


def test_another_seed_plays_other_fights():
    matches = {play_match("twins", "random", "random", 1000, seed, "Pete") for seed in range(5)}

    assert len(matches) > 1


@pytest.mark.parametrize("count", [20, 500])
@pytest.mark.parametrize(
    "chances", [(0.5, 0, 0.5), (0.03, 0, 0.97), (0.2, 0.5, 0.3), (0.02, 0.93, 0.05), (0, 0.1, 0.9)]
)
def test_the_interval_covers_the_truth_about_95_times_in_100(chances, count):
    scores = [0, 0.5, 1]
    samples = np.random.default_rng(0).choice(scores, (2000, count), p=chances)
    truth = np.dot(scores, chances)
    covered = np.mean([low <= truth <= high for low, high in map(interval, samples)])

    assert 0.92 < covered <= (1 if count == 20 else 0.98)


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_equal_scores_never_claim_certainty(score):
    low, high = interval(np.full(100, score))

    assert 0 <= low <= score <= high <= 1
    assert 0 < high - low < 0.05


def test_a_round_robin_plays_every_pairing_or_only_the_pinned_entrants():
    def pairings(side):
        matches = round_robin("twins", ["idle", "random", "brawler"], 2, side=side)
        return [(match.a, match.b) for match in matches]

    assert pairings(None) == [("idle", "random"), ("idle", "brawler"), ("random", "brawler")]
    assert pairings("Pete") == pairings(None)[:2]


def test_ratings_recover_known_strengths():
    table = [("a", "b", 10_000, 100_000), ("a", "c", 1000, 100_000), ("b", "c", 10_000, 100_000)]
    found = ratings([Match(a, b, wins, 0, losses, 0, (0, 0)) for a, b, wins, losses in table])

    assert list(found) == ["c", "b", "a"]
    assert found == pytest.approx({"a": -400, "b": 0, "c": 400}, abs=1)


def test_a_policy_that_never_loses_has_a_finite_rating():
    assert 0 < ratings([Match("a", "b", 100, 0, 0, 1, (1, 1))])["a"] < 1000
