import random

import pytest
from eprp_table import BOW, scenario, start

from redash_env import Fight, RedashError, load_scenario


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"Ranger.skills": ["doge"]}, "did you mean 'dodge'"),
        ({"Ranger.ranges": [20, 10, 40]}, "ranges: must be in order"),
        ({"Ranger.ranges": [0, 0, 0]}, "needs `ranges`"),
        ({"Ranger.ranged_damage": 0}, "needs `ranged_damage`"),
        ({"Ranger.joins": 51}, "after the last round"),
        ({"actions.blot.damage": 3}, "did you mean 'bolt'"),
        ({"actions.melee.range": 10}, "range: has no part in a melee action"),
        ({"actions.melee.cost": 0}, "write `instant: true`"),
        ({"actions.step_in.feet": 7}, "multiple of 5"),
        ({"actions.retreat.until": "short"}, "is for a move `towards`"),
        ({"actions.pass": {"effect": "talk"}}, "for `pass` alone"),
        ({"actions.foe1": {"like": "melee"}}, "cannot be the name"),
        ({f"actions.{name}.uses": 1 for name in ("melee", "shoot", "talk", "flee")}, "at most 4"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(changes, words):
    with pytest.raises(RedashError, match=words):
        load_scenario("eprp-duel", changes)


def test_a_changed_row_keeps_its_other_columns_and_survives_being_spelt_out():
    changed = load_scenario("eprp-duel", {"actions.dodge.uses": 3, "actions.zap": {"like": "bolt"}})
    again = load_scenario(changed.data)
    assert again.data == changed.data
    assert again.data["actions"]["dodge"]["instant"]
    assert again.data["actions"]["zap"] == again.data["actions"]["bolt"]


def written(state=None, **fighters):
    setting = scenario(ann=BOW | {"skills": ["dodge", "rune"]})
    position = {"scenario": setting, "state": {"mover": "Ann", **(state or {})}}
    return Fight.from_state(position | {"fighters": fighters})


def test_a_short_state_is_filled_in():
    fight = written(
        {"round": 3, "feet": 15}, Ann={"rune": "rune", "uses_left": [0, 0, 0, 0]}, Bob={"x": 50}
    )
    seen = fight.features()
    assert (seen["count"], seen["acted"], seen["foe1.distance"]) == (8, 1, 20)
    assert {"rune", "dodge"} & set(fight.legal_actions()) == {"rune"}


@pytest.mark.parametrize(
    ("state", "ann", "words"),
    [
        ({"round": 51}, {}, "round: must be 1 to 50"),
        ({"count": 11}, {}, "count: .* at most 10"),
        ({"feet": 60}, {}, "more than its Count could buy"),
        ({"count": 5, "acted": False}, {}, "acted: goes with"),
        ({"target": "Ann"}, {}, "must be another fighter"),
        ({"instants_used": 2}, {}, "no Instant"),
        ({}, {"life_points": 101}, "at most 100"),
        ({}, {"life_points": 0}, "a whole team is out"),
        ({}, {"x": 121}, "120 feet wide"),
        ({}, {"rune": "bolt"}, "one of its runes"),
        ({}, {"rune": "rune", "rune_turns": 6}, "must be 1 to 5"),
        ({}, {"uses_left": [3, 0, 0, 0]}, "uses_left: the sheet allows"),
        ({}, {"persuaded": 6}, "under 6"),
        ({}, {"place": 3}, "from 1 to 2"),
        ({}, {"double_ones": True}, "cannot take a turn"),
        ({}, {"out": "not_yet_here"}, "joins in round 1"),
    ],
)
def test_a_state_that_no_fight_reaches_is_refused(state, ann, words):
    with pytest.raises(RedashError, match=words):
        written(state, Ann=ann)


def test_a_fight_won_in_the_turn_that_began_a_rune_can_be_read_back():
    ann, bob = {"skills": "rune", "speed": 11}, {"life_points": 1}
    fight = start("rune", "melee", dice=[12, 12, 1, 1], ann=ann, bob=bob).fight
    assert Fight.from_state(fight.to_state()).winner == "Ann"


def test_a_written_order_does_not_depend_on_the_initiative_that_was_rolled():
    setting = scenario(ann={"skills": "rune"})
    seed = next(n for n in range(1000) if Fight(setting, n).fighters["Ann"].double_ones)
    ann = {"place": 1, "rune": "rune", "rune_turns": 5}
    position = {"scenario": setting, "dice": {"seed": seed}, "fighters": {"Ann": ann}}
    assert Fight.from_state(position).decision.fighter == "Ann"


def test_every_position_of_an_odd_fight_can_be_written_and_read_back():
    changes = {
        "field": {"width": 91, "depth": 76},
        "West Bruiser.speed": 0,
        "East Caster.joins": 2,
        "rules.talk_wins": 1,
        "actions.bolt.instant": True,
    }
    setting, chooser = load_scenario("eprp-3v3", changes), random.Random(0)
    fight = Fight(setting, seed=0)
    while fight.decision:
        fight.step(chooser.choice(fight.legal_actions()))
        twin = Fight.from_state(fight.to_state() | {"scenario": setting})
        assert twin._batch.states.tobytes() == fight._batch.states.tobytes()
        assert twin._batch.fighters.tobytes() == fight._batch.fighters.tobytes()
