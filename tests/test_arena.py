import pytest
from playing import PETE_FIRST, SUDDEN_DEATH

from redash_env import Fight, load_scenario
from redash_experiments import tolls
from redash_experiments.arena import matches, play_match, round_robin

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
    one = play_match(scenario, "random", "brawler", fights=100)
    other = play_match(scenario, "brawler", "random", fights=100)

    assert tally(one)[:3] == (other.losses, other.draws, other.wins)


def test_each_seating_is_reported_by_policy_and_pooled_by_team():
    match = play_match(PETE_WINS, "brawler", "idle", fights=6)

    def rows(tolls):
        return [(t.policy, t.team, t.fights, t.wins, t.deaths, t.life_left) for t in tolls]

    assert rows(match.sides) == [
        ("brawler", "Pete", 3, 3, 0, 1),
        ("idle", "Steve", 3, 0, 1, 0),
        ("brawler", "Steve", 3, 3, 0, 1),
        ("idle", "Pete", 3, 0, 1, 0),
    ]
    assert rows(match.teams) == [(None, "Pete", 6, 3, 0.5, 0.5), (None, "Steve", 6, 3, 0.5, 0.5)]


def test_a_mixed_ending_is_split_among_the_beaten_fighters(write):
    quarry = {"team": "Mob", "at": [0, 5], "initiative": 20}
    fighters = {
        "Hero": {"at": [5, 5], "abilities": {"coordination": 500}, "damage_bonus": 5000},
        "Victim": quarry | {"at": [5.5, 5], "allowed": ["brace"]},
        "Runner": quarry | {"allowed": ["run"]},
        "Quitter": quarry | {"allowed": ["submit"], "count": 2},
    }
    fighters["Hero"]["initiative"] = 1
    scenario = {"field": {"width": 10, "depth": 10}, "fighters": fighters}
    cowards = write("rules: [do: [foes, submit, run, leave_field]]")
    hero, mob = play_match(scenario, "brawler", cowards, fights=8, side="Hero").sides

    assert hero.won_by == {"killed": 2, "fled": 2, "submitted": 4, "collapsed": 0}
    assert {fate: n for fate, n in mob.fates.items() if n} == {
        "fallen": 1,
        "submitted": 2,
        "fled": 1,
    }
    assert (mob.deaths, mob.any_death, mob.life_left, hero.any_death) == (1, 1, 0.75, 0)


def test_a_fighter_who_has_been_stabilised_is_no_death():
    fallen = {"Steve": {"out": "unconscious", "life_points": 0, "stable": True}}
    fighters = {"Pete": {}, "Steve": {}}
    state = {"scenario": {"field": {}, "fighters": fighters}, "state": {"mover": None}}
    sums = tolls.tally(Fight.from_state(state | {"fighters": fallen})._batch)[0]
    pete, steve = map(tolls.Toll.of, sums, fighters)

    assert (steve.deaths, steve.fates["stable"], pete.won_by["killed"]) == (0, 1, 1)


def test_the_result_does_not_depend_on_the_size_of_a_batch(monkeypatch):
    whole = play_match("ambush", "brawler", "random", fights=20)
    monkeypatch.setattr(matches, "CHUNK_BYTES", 6 * load_scenario("ambush").layout.low.nbytes)
    in_sixes = play_match("ambush", "brawler", "random", fights=20)

    assert (tally(in_sixes), in_sixes.interval) == (tally(whole), whole.interval)
    assert [side.fates for side in in_sixes.sides] == [side.fates for side in whole.sides]


def test_another_seed_plays_other_fights():
    played = {play_match("twins", "random", "random", 1000, seed, "Pete") for seed in range(5)}

    assert len(played) > 1


def test_a_round_robin_plays_every_pairing_or_only_the_pinned_entrants():
    def pairings(side):
        played = round_robin("twins", ["idle", "random", "brawler"], 2, side=side)
        return [(match.a, match.b) for match in played.matches]

    assert pairings(None) == [("idle", "random"), ("idle", "brawler"), ("random", "brawler")]
    assert pairings("Pete") == pairings(None)[:2]
