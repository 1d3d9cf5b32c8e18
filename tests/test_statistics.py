"""The arena's statistics, by simulation and on tables with known answers."""

import numpy as np
import pytest

from redash_env import load_policy, load_scenario
from redash_experiments.arena import Match, interval, play_match
from redash_experiments.arena.intervals import average
from redash_experiments.arena.matches import PAIR_SCORES
from redash_experiments.arena.ratings import bradley_terry, cycles, nash_mix
from redash_experiments.arena.sequential import decide
from redash_experiments.arena.tournament import rank

# The chance of each score that a pair of fights can have.
PAIRS = {
    "coin flips": (0.25, 0, 0.5, 0, 0.25),
    "the dice decide": (0.04, 0.01, 0.9, 0.01, 0.04),
    "many draws": (0.1, 0.25, 0.3, 0.25, 0.1),
    "one-sided": (0.005, 0.005, 0.1, 0.01, 0.88),
    "pinned": (0.3, 0, 0, 0, 0.7),
}


def table(*upper):
    """Scores from the entries above the diagonal, row by row."""
    size = round((1 + (1 + 8 * len(upper)) ** 0.5) / 2)
    edges = np.zeros((size, size))
    edges[np.triu_indices(size, 1)] = np.array(upper) - 0.5
    return 0.5 + edges - edges.T


@pytest.mark.parametrize("pairs", [100, 10_000])
@pytest.mark.parametrize("kind", PAIRS)
def test_intervals_cover_the_truth_93_to_97_times_in_100(kind, pairs):
    counts = np.random.default_rng(0).multinomial(pairs, PAIRS[kind], 4000)
    truth = PAIR_SCORES @ PAIRS[kind]
    ends = np.array([interval(PAIR_SCORES, each) for each in counts])

    assert 0.93 <= np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1])) <= 0.97


@pytest.mark.parametrize(
    "chances", [(0.5, 0, 0.5), (0.03, 0, 0.97), (0.2, 0.5, 0.3), (0.02, 0.93, 0.05), (0, 0.1, 0.9)]
)
def test_a_tiny_sample_errs_on_the_side_of_width(chances):
    scores = [0, 0.5, 1]
    samples = np.random.default_rng(0).choice(scores, (2000, 20), p=chances)
    truth = np.dot(scores, chances)

    assert np.mean([low <= truth <= high for low, high in map(interval, samples)]) > 0.92


def test_the_interval_of_an_average_over_scenarios_covers_too():
    random, kinds, covered = np.random.default_rng(0), list(PAIRS.values())[1:4], []
    for _ in range(2000):
        counts = [random.multinomial(500, chances) for chances in kinds]
        intervals = [interval(PAIR_SCORES, each) for each in counts]
        _, (low, high) = average([PAIR_SCORES @ each / 500 for each in counts], intervals)
        covered.append(low <= np.mean(kinds @ PAIR_SCORES) <= high)

    assert 0.93 <= np.mean(covered) <= 0.97


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_equal_scores_never_claim_certainty(score):
    low, high = interval(np.full(100, score))

    assert 0 <= low <= score <= high <= 1
    assert 0 < high - low < 0.05


def sequential_runs(kind, lead, runs=1000, margin=0.04, error=0.05):
    """The verdict and the length of many tests of pairs that average a half plus `lead`."""
    chances = np.array(PAIRS[kind]) + np.array([-lead, 0, 0, 0, lead])
    random = np.random.default_rng(1)
    draws = (random.choice(PAIR_SCORES, 4000, p=chances) for _ in range(runs))
    return np.array([decide(each, 0.5, 0.5 + margin, error) for each in draws], float).T


@pytest.mark.slow
@pytest.mark.parametrize("kind", list(PAIRS)[:3])
@pytest.mark.parametrize(("lead", "wrong"), [(0, True), (0.04, False)])
def test_the_sequential_test_keeps_its_error_rates(kind, lead, wrong):
    verdicts, _ = sequential_runs(kind, lead)

    # Of 1000 runs that each err 5% of the time, over 66 err less than once in 100 tries.
    assert np.sum(verdicts == wrong) <= 66
    assert np.mean(verdicts == (not wrong)) > 0.93


def test_the_sequential_test_needs_fewer_fights_than_a_fixed_one_and_fewer_still_for_a_clear_gain():
    fixed = (2 * 1.645 / 0.04) ** 2 * 0.125  # pairs, for the same error rates

    assert sequential_runs("coin flips", 0.04, 200)[1].mean() < 0.7 * fixed
    assert sequential_runs("coin flips", 0.2, 200)[1].mean() < 0.1 * fixed


def test_ratings_recover_known_strengths():
    scores = table(1 / 11, 1 / 101, 1 / 11)

    assert bradley_terry(scores, 1e5 * (1 - np.eye(3))) == pytest.approx([-400, 0, 400], abs=1)


def test_a_policy_that_never_loses_has_a_finite_rating():
    assert 0 < bradley_terry(table(1), 100 * (1 - np.eye(2)))[0] < 1000


@pytest.mark.parametrize(
    ("scores", "mix"),
    [
        (table(0.6, 0.9, 0.7), [1, 0, 0]),
        (table(0.8, 0.3, 0.6), [1 / 6, 2 / 6, 3 / 6]),  # each as the margin between the others
        (table(0.5, 0.9, 0.7), [0.5, 0.5, 0]),  # any mix of two would do, so the most even
        (table(0.5, 0.6, 0.2), [0.75, 0.25, 0]),  # as even as the third allows
    ],
)
def test_the_nash_mix_of_small_games(scores, mix):
    assert nash_mix(scores) == pytest.approx(mix, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_beats_the_nash_mix_and_a_copy_leaves_nash_averages_unchanged(seed):
    random = np.random.default_rng(seed)
    scores = table(*random.random(10).round(1 if seed % 2 else 6))  # rounding makes ties
    order = [*range(5), *random.integers(5, size=3)]
    copied = scores[np.ix_(order, order)]
    averages = scores @ nash_mix(scores)

    assert averages.max() == pytest.approx(0.5, abs=1e-6)
    assert copied @ nash_mix(copied) == pytest.approx(averages[order], abs=1e-9)


def test_cycles_are_the_shortest_rings():
    assert cycles(table(0.9, 0.9, 0.9) > 0.5) == []
    assert cycles(table(0.9, 0.1, 0.9, 0.9, 0.9, 0.9) > 0.5) == [[0, 1, 2]]
    assert cycles(table(0.9, 0.5, 0.1, 0.9, 0.5, 0.9) > 0.5) == [[0, 1, 2, 3]]


@pytest.mark.parametrize(("low", "rings"), [(0.51, [["a", "b", "c"]]), (0.49, [])])
def test_a_cycle_is_reported_only_beyond_chance(low, rings):
    matches = [Match(a, b, 60, 0, 40, 0.6, (0.55, 0.7)) for a, b in ("ab", "bc")]

    assert rank([*matches, Match("c", "a", 60, 0, 40, 0.6, (low, 0.7))])[2] == rings


def coverage_in_real_fights(a, b, side, matches=2000, fights=400):
    """The truth is taken to be the score of all the matches together."""
    setting = load_scenario("twins")
    players = load_policy(a, setting), load_policy(b, setting)
    played = [play_match(setting, *players, fights, seed, side) for seed in range(matches)]
    truth = np.mean([match.score for match in played])
    return np.mean([match.interval[0] <= truth <= match.interval[1] for match in played])


@pytest.mark.slow
@pytest.mark.parametrize(
    "match",
    [("tripper", "brawler", None), ("brawler", "tactician", None), ("random", "random", "Pete")],
)
def test_intervals_cover_the_truth_in_real_fights(match):
    assert 0.93 <= coverage_in_real_fights(*match) <= 0.97
