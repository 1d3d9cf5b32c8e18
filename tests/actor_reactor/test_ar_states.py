"""Scenarios and positions that users write."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from playing import any_legal, make_vec, positions
from skirmish import MISS, archer, legal, marksman, now, play, position, turn

from redash_env import Fight, RedashError, load_scenario
from redash_env.engine.records import MOST_DERIVED, load

BRAWL = {"rules.points_per_turn": 8, "rules.max_rounds": 6, "rules.bow_range": 60}
DELAYED = {"now": {"delayed": True}}
ANSWER = {"decision": "answer", "action": "strike", "answerer": "Bob"}


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"ann": {"now": {"life_points": 101}}}, "Ann.life_points: can be at most 100"),
        ({"ann": {"now": {"life_points": 0}}}, "a whole team is out"),
        ({"ann": {"now": {"points": 1}}}, "Ann.points: can be at most 0"),
        ({"ann": {"now": {"x": 61}}}, "Ann.x: can be at most 60"),
        ({"ann": {"now": {"slot": 2}}}, "Bob.slot: each fighter has its own, from 1 to 2"),
        ({"ann": {"now": {"slot": 0}}}, "Ann.slot: each fighter has its own, from 1 to 2"),
        ({"ann": {"now": {"floored": True}}}, "has lost this turn"),
        ({"ann": {"now": {"guarding": "Bob"}}}, "must be an ally"),
        ({"bob": {"now": {"open": 1}}}, "opened_by: goes with `open`"),
        ({"bob": {"now": {"aim": 1, "aiming_at": "Bob"}}}, "must be a foe"),
        ({"state": {"round": 51}}, "must be 1 to 50"),
        ({"state": {"actions_taken": 11}}, "add up to at most 12"),
        ({"state": ANSWER, "ann": DELAYED, "bob": DELAYED}, "has no turn to spend"),
        ({"ann": {"points": 2}}, "Ann.points: needs a `profession`"),
        ({"ann": {"points": 9, "profession": "rage"}}, "Ann.points: can be at most 8"),
        ({"state": {"target": None}}, "never `target` in a duel"),
        ({"state": {"target": "Ann"}}, "must be another fighter"),
        ({"state": {"action": "strike"}}, "must be null until"),
        ({"state": {"decision": "destination"}}, "must be one of: sneak_short"),
        ({"state": {"decision": "destination", "action": "circle"}}, "must be one of"),
        ({"state": {"decision": "answer", "action": "strike"}}, "a delayed one"),
        ({"state": {"decision": "answer", "action": "strike"}, "ann": DELAYED}, "must be a foe"),
        ({"state": {"answering": True}}, "goes with an answer"),
        (
            {"state": {"decision": "second_target", "action": "multi_shot"}, "ann": marksman()},
            "needs another foe in range",
        ),
        ({"ann": {"strenght": 1}}, "Ann.strenght: .*did you mean 'strength'"),
        ({"ann": {"reaction_speed": 1}}, "did you mean 'reaction_"),
        ({"ann": {"profession": "ranger"}}, "did you mean 'rage'"),
        ({"ann": {"at": [61, 0]}}, "outside the field, which is 60 by 60"),
        ({"ann": {"allowed": ["strik"]}}, "did you mean 'strike'"),
        ({"rules": {"point_costs": {"leap": 1}}}, "unknown key 'leap'"),
    ],
    ids=str,
)
def test_a_mistake_says_the_remedy(setting, advice):
    with pytest.raises(RedashError, match=advice):
        position(**setting)


def test_what_a_position_leaves_out_is_filled_in():
    fighters = {"East Archer": {"slot": 1}, "West Rager": {"x": 38, "y": 26}}
    fight = Fight.from_state({"scenario": "actor-reactor-3v3", "fighters": fighters})

    assert fight.decision[:2] == ("East Archer", "target")
    assert sorted(each.slot for each in fight.fighters.values()) == [1, 2, 3, 4, 5, 6]
    assert fight.features()["foe1.distance"] == 2


def test_a_written_answer_has_spent_the_answerers_turn():
    sneak = ANSWER | {"decision": "destination", "answering": True}
    fight = play("circle", "pass", dice=MISS, state=sneak, ann=DELAYED)

    assert (fight.decision.fighter, fight.round) == ("Ann", 2)


def test_the_longest_turn_can_be_read_back():
    rules = {"max_points": 16, "point_costs": {"shot_and_run": 0}}
    choices = "shot_and_run", "shot", "walk_short", "circle", *["adrenalin_boost"] * 8
    fight = play(*choices, dice=[*MISS, 20, *MISS, 11], ann=archer(16), rules=rules)
    again = turn(Fight.from_state(fight.to_state()))

    assert (again["halves_left"], again["actions_taken"]) == (9, 3)


def test_the_uses_of_a_skill_stop_at_their_limit():
    worn = {"reaction_uses": MOST_DERIVED, "throwing_uses": MOST_DERIVED}
    cast = {"ann": {"throws": 1, "now": worn}, "bob": {"now": worn | {"delayed": True}}}
    fight = play("throw", "strike", "disarm", "pass", dice=[*MISS, 1, 1], **cast)

    for name in "Ann", "Bob":
        assert vars(now(fight, name)).items() >= worn.items()


def test_allowed_takes_actions_and_groups_and_always_leaves_pass():
    ann = {"bow_die": 6, "allowed": ["ranged", "block"]}

    assert legal(position(ann=ann)) == {"shot", "quick_shot", "block", "pass"}
    assert legal(play("strike", ann=DELAYED, bob={"allowed": "block"})) == {"block", "pass"}


def test_every_position_of_random_play_is_read_back_byte_for_byte():
    scenario, seen = load_scenario("actor-reactor-3v3", BRAWL), Counter()
    for seed in range(40):
        for fight in positions(Fight(scenario, seed), random.Random(seed)):
            state = load(scenario.ruleset.state, fight.batch.states[0], scenario.names)
            kind = state["decision"], state["answering"], state["answerer"] is None
            seen[kind] += 1
            if seen[kind] <= 4:
                again = Fight.from_state(json.loads(json.dumps(fight.to_state())))
                assert again.batch.states.tobytes() == fight.batch.states.tobytes()
                assert again.batch.fighters.tobytes() == fight.batch.fighters.tobytes()

    assert {("second_target", False, True), ("destination", True, False)} <= set(seen)


@pytest.mark.slow
def test_a_written_position_is_refused_or_plays_to_its_end():
    """Fields are swapped in from other positions, so each is plausible but the whole may not be."""
    scenario, generator = load_scenario("actor-reactor-3v3", BRAWL), random.Random(0)
    states = [fight.to_state() for fight in positions(Fight(scenario, 1), generator)]
    played = 0
    for _ in range(60):
        data, donor = json.loads(json.dumps(generator.sample(states, 2)))
        for key in generator.sample(list(data["state"]), 2):
            data["state"][key] = donor["state"][key]
        name = generator.choice(list(data["fighters"]))
        data["fighters"][name] = donor["fighters"][name] | {"slot": data["fighters"][name]["slot"]}
        try:
            fight = Fight.from_state(data)
        except RedashError:
            continue
        fight.play("brawler", "brawler")
        played += fight.narrate().endswith(f"in round {fight.round}.")

    assert 20 < played < 60


@pytest.mark.parametrize(("side", "stat", "count"), [(2, 100, 5), (1000, -100, 1), (9, 0, 1)])
def test_extreme_scenarios_end_and_stay_in_bounds(side, stat, count):
    usual = dict.fromkeys(("strength", "agility", "subtlety", "wisdom", "magic"), stat)
    usual |= {"bow_die": 100, "mana": 50, "throws": 9, "count": count, "life_points": 300}
    fighters = {
        f"{team} {job}": usual | {"team": team, "profession": job}
        for team in ("Us", "Them")
        for job in ("rage", "archer", "true_marksman")
    }
    rules = {"max_rounds": 3, "points_per_turn": 16, "max_points": 16, "points_per_roll": 1}
    field = {"width": side, "depth": side}
    data = {"ruleset": "actor-reactor", "field": field, "rules": rules, "fighters": fighters}
    envs = make_vec(16, scenario=data, opponent="random")
    generator, (_, info), ended = np.random.default_rng(0), envs.reset(seed=0), np.zeros(16, bool)
    for _ in range(500):
        seen, _, over, _, info = envs.step(any_legal(info["action_mask"], generator))
        ended |= over
        assert seen in envs.observation_space

    assert ended.all()
