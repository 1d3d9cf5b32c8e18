import copy
import json
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest
from playing import PETE_FIRST, SUDDEN_DEATH, positions, short

from redash_env import Fight, IllegalActionError, OutOfDiceError, RedashError
from redash_env.engine.records import spellings

TRIO = {"field": {}, "fighters": {"Al": {"team": "Pair"}, "Bo": {"team": "Pair"}, "Cy": {}}}


def through_read_only_memory(fight):
    buffers = []
    sent = pickle.dumps(fight, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(sent, buffers=[bytes(buffer.raw()) for buffer in buffers])


def through_json(fight):
    return Fight.from_state(json.loads(json.dumps(fight.to_state())))


def written(**state):
    return Fight.from_state({"scenario": "twins", **state})


@pytest.mark.parametrize(
    "duplicate", [Fight.clone, copy.deepcopy, through_read_only_memory, through_json]
)
def test_a_copy_is_independent_and_plays_the_rest_of_the_fight_alike(scenario, duplicate):
    fight = Fight(short(scenario), seed=0)
    for _ in range(3):
        fight.step(fight.choose("random"))
    twin, before = duplicate(fight), fight.to_state()
    twin.play("random", "random")

    assert fight.to_state() == before
    assert fight.play("random", "random") == twin.winner
    assert fight.to_state() == twin.to_state()


def test_the_dice_that_a_fight_rolled_replay_it(scenario):
    fight = Fight(short(scenario), seed=0)
    fight.play("random", "random")
    again = Fight(short(scenario), seed=0, dice=fight.dice_rolled)  # the seed draws the line-up
    for choice in fight.choices:
        again.step(choice)

    assert (again.narrate(), again.dice_left) == (fight.narrate(), [])


def test_a_long_run_of_forced_choices_is_told_whole():
    fight = Fight(overrides={"allowed": [], "rules.max_rounds": 500})

    assert (fight.decision, fight.winner, fight.round) == (None, None, 500)
    assert fight.narrate().count("Pete passes.") == 500


def test_returned_data_is_unchanged_by_later_calls():
    fight = Fight(seed=0)
    returned = fight.observe(), fight.action_mask(), fight.to_state(), fight.fighters, fight.events
    before = pickle.dumps(returned)
    fight.play("brawler", "brawler")

    assert pickle.dumps(returned) == before


def test_editing_a_state_leaves_the_shipped_scenario_alone():
    state = Fight().to_state()
    state["scenario"]["fighters"]["Pete"]["level"] = 9
    state["scenario"]["rules"]["fatigue_reset"][0] = 9
    untouched = Fight().to_state()["scenario"]

    assert untouched["fighters"]["Pete"]["level"] == 1
    assert untouched["rules"]["fatigue_reset"] == [75, 50, 25]


def test_a_snapshot_cannot_be_mistaken_for_the_fighter():
    with pytest.raises(AttributeError, match="from_state"):
        Fight().fighters["Pete"].life_points = 1


@pytest.mark.parametrize("choice", ["knock_down", "Knock-down", "knock down", 13])
def test_a_choice_is_a_name_in_any_spelling_or_an_index(choice):
    fight = Fight()
    fight.step(choice)

    assert fight.choices == ["knock_down"]


@pytest.mark.parametrize(
    ("choice", "advice"),
    [
        ("hak", "did you mean 'hack'"),
        (-1, "unknown action"),
        (99, "unknown action"),
        ("block", "legal"),
    ],
)
def test_a_bad_choice_raises_and_changes_nothing(choice, advice):
    fight = Fight()
    before = fight.to_state()

    with pytest.raises(IllegalActionError, match=advice):
        fight.step(choice)
    assert fight.to_state() == before


def test_a_finished_fight_takes_no_choice():
    fight = Fight(overrides=PETE_FIRST)
    fight.step("submit")

    assert (fight.decision, fight.legal_actions(), fight.winner) == (None, [], "Steve")
    with pytest.raises(IllegalActionError, match="over"):
        fight.step("pass")


def test_the_winner_is_a_teams_name():
    fight = Fight(overrides=SUDDEN_DEATH | PETE_FIRST | {"Pete.team": "Red"})

    assert fight.play("brawler", "brawler") == "Red"


@pytest.mark.parametrize(("dice", "error"), [([5], OutOfDiceError), ([5, 21], RedashError)])
def test_a_missing_or_impossible_die_leaves_the_fight_as_it_was(dice, error):
    fight = Fight(dice=dice, overrides=PETE_FIRST)
    fight.step("pierce")
    before = fight.to_state(), fight.events

    with pytest.raises(error, match="d20"):
        fight.step("brace")
    assert (fight.to_state(), fight.events) == before


def test_going_back_to_a_mark_lists_its_dice_again():
    fight = Fight(dice=[1, 2, 3, 4], overrides=PETE_FIRST)
    recorder = fight.batch.recorder
    before, mark = (fight.dice_left, fight.dice_rolled, fight.events), recorder.mark()
    for choice in "pierce", "brace":
        fight.step(choice)
    assert fight.dice_left != before[0]
    recorder.go_back(mark)

    assert (fight.dice_left, fight.dice_rolled, fight.events) == before


def test_outcomes_have_exact_chances():
    fight = Fight(overrides=PETE_FIRST)
    outcomes = fight.outcomes("disarm")  # an even contest of two d20, and ties hit

    assert sum(chance for chance, _ in outcomes) == 1
    assert [chance for chance, then in outcomes if then.fighters["Steve"].disarmed] == [
        Fraction(210, 400)
    ]


def test_every_kind_of_decision_survives_being_written_and_read(scenario):
    setting, kinds = short(scenario), Counter()
    wanted = set(spellings(setting.ruleset.decisions)) - {"second_target"}  # too rare at random
    wanted -= set() if setting.has_teams else {"target"}
    wanted -= set() if setting.data["field"] else {"destination"}
    for seed in range(100):
        for fight in positions(Fight(setting, seed), random.Random(seed)):
            kinds[fight.decision.kind] += 1
            if kinds[fight.decision.kind] <= 3:
                again = through_json(fight)
                assert (again.to_state(), again.decision) == (fight.to_state(), fight.decision)
                assert again.legal_actions() == fight.legal_actions()
                assert again.features().items() <= fight.features().items()
        if set(kinds) >= wanted:
            break

    assert set(kinds) - {"second_target"} == wanted


def test_a_target_may_be_chosen_by_the_fighters_name():
    fight = written(scenario=TRIO, state={"mover": "Cy"})
    targets = fight.targets()
    fight.step("bo")

    assert (targets, fight.choices) == ({"foe1": "Al", "foe2": "Bo"}, ["foe2"])
    assert fight.to_state()["state"]["defender"] == "Bo"


@pytest.mark.parametrize(
    ("state", "fighters", "complaint"),
    [
        ({"defender": "Al"}, {"Al": {"out": "fled"}}, "defender: cannot be named now"),
        ({"attack": "bludgeon"}, {}, "defender: must name a fighter"),
        ({"defender": "Al", "steering": True}, {}, "needs a move"),
        ({"defender": "Al", "attack": "slam"}, {}, "goes with a charge"),
        ({}, {"Al": {"x": 40_001}}, "is outside the field"),
        ({}, {"Al": {"held_by": "Bo", "grip": "leg"}}, "held_by: must be a foe"),
        ({}, {"Al": {"held_by": "Cy"}}, "grip: goes with"),
        ({}, {"Al": {"mounted": True}}, "has no mount"),
        ({}, {"Al": {"stable": True}}, "is for the unconscious"),
        ({}, {"Al": {"provoked": True}}, "provoking: is needed"),
        ({}, {"Al": {"waiting_for": "Bo"}, "Bo": {"waiting_for": "Al"}}, "in a circle"),
    ],
)
def test_a_bad_state_of_a_team_fight_names_the_key_and_the_fault(state, fighters, complaint):
    with pytest.raises(RedashError, match=complaint):
        written(scenario=TRIO, state={"mover": "Cy"} | state, fighters=fighters)


def test_what_a_written_state_leaves_out_is_as_at_the_start():
    fight = written(fighters={"steve": {"Life Points": "12", "prone": "yes"}})
    pete, steve = fight.fighters.values()

    assert (steve.life_points, steve.prone, steve.pap) == (12, True, 64)
    assert (pete.life_points, pete.prone, fight.round) == (230, False, 1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("state", "asked"),
    [
        ({"mover": "Steve", "round": 7}, ("Steve", "turn")),
        ({"mover": "Steve", "attack": "hack"}, ("Pete", "defence")),
        ({"mover": "Steve", "bonus": "counter"}, ("Pete", "bonus")),
    ],
)
def test_a_written_state_says_who_decides_whatever_the_initiative(state, asked, seed):
    fight = written(state=state, dice={"seed": seed})

    assert (fight.decision[:2], fight.round) == (asked, state.get("round", 1))


def test_written_gear_takes_effect():
    fight = written(state={"mover": "Pete"}, fighters={"Pete": {"disarmed": True}})

    assert "pick_up" in fight.legal_actions()
    assert "pierce" not in fight.legal_actions()


def test_a_written_state_may_be_over():
    fight = written(state={"mover": None}, fighters={"Pete": {"out": "collapsed"}})

    assert (fight.decision, fight.winner) == (None, "Steve")


@pytest.mark.parametrize(
    ("state", "complaint"),
    [
        ({"format": 2}, "reads format 1, not 2"),
        ({"figters": {}}, "did you mean 'fighters'"),
        ({"fighters": {"Pet": {}}}, "did you mean 'Pete'"),
        ({"fighters": {"Pete": 3}}, "fighters.Pete: expected entries"),
        ({"fighters": {"Pete": {"pap": 1}, "pete": {"pap": 2}}}, "Pete is given twice"),
        ({"fighters": {"Pete": {"life": 3}}}, "did you mean 'life_points'"),
        ({"fighters": {"Pete": {"life_points": 0}}}, "life_points: must be above 0"),
        ({"fighters": {"Pete": {"life_points": 231}}}, "life_points: the sheet allows at most 230"),
        ({"fighters": {"Pete": {"pap": 65}}}, "pap: the sheet allows at most 64"),
        ({"fighters": {"Pete": {"fatigue": 5}}}, "the nearest valid value is 4"),
        ({"fighters": {"Pete": {"item_health": {"shield": 61}}}}, "at most 60"),
        ({"fighters": {"Pete": {"out": "collapsed"}}}, "state.mover: a whole team is out"),
        ({"fighters": {"Pete": {"tokens": [1]}}}, "a list of 3 numbers"),
        ({"state": {"round": 101}}, "is past max_rounds"),
        ({"state": {"halves_left": 0}}, "must be 1 or 2"),
        ({"state": {"attack": "block"}}, "must be an attack"),
        ({"state": {"defence": "block"}}, "does not choose first"),
        ({"state": {"provoking": "hack"}}, "needs stand, pick_up or a move"),
        ({"state": {"mover": "Pete", "attacker": "Steve"}}, "must be the mover"),
        ({"state": {"mover": "Pete", "defender": "Pete"}}, "must be a foe"),
        (
            {"scenario": "master-vs-novice", "state": {"mover": "Master", "attack": "hack"}},
            "this defender chooses first",
        ),
        ({"dice": {"streams": ["0", "0", "0"]}}, "dice.streams.1"),
        ({"dice": {"listed": [0]}}, "0 is not the face of a die"),
    ],
)
def test_a_bad_state_names_the_key_and_the_fault(state, complaint):
    with pytest.raises(RedashError, match=complaint):
        written(**state)
