"""Exact solutions of real duels, checked against arithmetic and against play."""

import json
import pickle

import gymnasium as gym
import numpy as np
import pytest

from redash_env import Fight, RedashError, load_policy, load_scenario
from redash_env.engine.records import NONE
from redash_env.policies.npc import read_tensors, write_tensors
from redash_experiments.arena import play_match
from redash_experiments.exact import graph as graphs
from redash_experiments.exact import outcomes
from redash_experiments.exact.graph import build_graph
from redash_experiments.exact.outcomes import TooLargeError
from redash_experiments.exact.solver import best_response, exact_match, solve

# Pete goes first, and one hit fells him, but it takes two to fell Steve.
SHORT = {"rules.max_rounds": 1, "Pete.initiative": 12, "Pete.life_points": 30}
SHORT |= {"Pete.pap": 8, "Steve.pap": 8}
# Pete has two swings to land one hit, and Steve cannot strike back.
TARGET_PRACTICE = {
    "rules.max_rounds": 1,
    "Pete.initiative": 1,
    "Pete.pap": 100,
    "Pete.allowed": ["slash", "chop"],
    "Steve.pap": 100,
    "Steve.life_points": 1,
    "Steve.allowed": ["avoid", "evade"],
}
SETS = [f"--set={key}={json.dumps(value)}" for key, value in TARGET_PRACTICE.items()]


@pytest.fixture(scope="module")
def graph():
    return build_graph(load_scenario("pocket", SHORT))


@pytest.fixture(scope="module")
def solution(graph):
    return solve(graph)


def assert_as_played(seat, match):
    fights = match.wins + match.draws + match.losses
    for chance, count in (seat.wins, match.wins), (seat.draws, match.draws):
        assert abs(count / fights - chance) <= 4 * (chance * (1 - chance) / fights) ** 0.5


def test_a_duel_that_can_be_worked_out_by_hand():
    graph = build_graph(load_scenario("pocket", TARGET_PRACTICE))

    def score(misses):  # of 400 pairs of d20
        return 1 - (misses / 400) ** 2 / 2

    # The right defence makes the rolls even. Evade leaves a Slash at +4, and Avoid a Chop at +2.
    assert solve(graph).value == pytest.approx(score(190))
    assert solve(graph, {"Steve": ["evade"]}).value == pytest.approx(score(153))
    assert solve(graph, {"Pete": ["attacks"]}).value == 0.5
    avoider = best_response(graph, lambda view: "avoid" if "avoid" in view.legal else "pass")
    assert avoider.seats[0].score == pytest.approx(score(153))
    assert avoider.seats[0].uses["chop"] == pytest.approx(1 + 153 / 400)


def test_every_choice_leads_somewhere_for_certain(graph):
    assert graph.game.chances.sum(axis=1) == pytest.approx(1, abs=1e-12)
    assert graph.game.opening.sum() == pytest.approx(1)


def test_no_response_gains_on_the_solution(graph, solution):
    response = best_response(graph, solution.policy)

    for seat, reply in zip(solution.seats, response.seats, strict=True):
        assert reply.score == pytest.approx(seat.score, abs=1e-9)


def test_the_solution_mixes_its_blind_defences(graph, solution):
    blind = (graph.game.origins != NONE)[graph.game.owners]

    assert ((solution.strategy[blind] > 0.2) & (solution.strategy[blind] < 0.4)).any()


def test_played_fights_match_the_solution(graph, solution):
    match = play_match(graph.scenario, solution.policy, solution.policy, 20_000, 1, side="Pete")

    assert abs(solution.value - 0.5) > 0.05  # so that symmetry alone cannot pass this
    assert_as_played(solution.seats[0], match)


@pytest.mark.parametrize("side", [0, 1])
def test_played_fights_match_a_best_response(graph, solution, side):
    response = best_response(graph, "random")
    team = graph.scenario.team_names[side]

    match = play_match(graph.scenario, response.policy, "random", 20_000, 2, side=team)

    assert_as_played(response.seats[side], match)
    assert exact_match(graph, response.policy, "random")[side] == response.seats[side]
    assert response.seats[side].score > exact_match(graph, solution.policy, "random")[side].score


def test_restricted_play_obeys_the_restriction_and_cannot_gain_by_it(graph, solution):
    restricted = solve(graph, {"Pete": ["chop", "evade"]})

    pete = exact_match(graph, restricted.policy, "random")[0]
    assert pete.uses["chop"] == pete.uses["evade"] == 0 < pete.uses["slash"]
    assert restricted.value < solution.value
    assert best_response(graph, restricted.policy).seats[1].score == pytest.approx(
        1 - restricted.value
    )


def test_a_saved_solution_plays_the_same_fights(graph, solution, tmp_path):
    solution.policy.save(tmp_path)

    def fight(policy, seed):
        played = Fight(graph.scenario, seed)
        played.play(policy, "random")
        return played.choices

    loaded = pickle.loads(pickle.dumps(load_policy(tmp_path)))
    assert all(fight(loaded, seed) == fight(solution.policy, seed) for seed in range(5))
    envs = gym.make_vec("redash/Duel-v0", 8, scenario=graph.scenario, opponent=tmp_path)
    masks, ended = envs.reset(seed=0)[1]["action_mask"], 0
    for _ in range(10):
        _, _, over, _, info = envs.step(masks.argmax(axis=1))
        masks, ended = info["action_mask"], ended + over.sum()
    assert ended


def test_a_solution_refuses_what_it_was_not_solved_for(graph, solution):
    with pytest.raises(RedashError, match="differs"):
        load_policy(solution.policy, load_scenario(graph.scenario, {"Steve.pap": 9}))
    state = Fight(graph.scenario, 0).to_state()
    state["fighters"]["Pete"]["life_points"] = 29
    fight = Fight.from_state(state)
    with pytest.raises(RedashError, match="does not cover this position"):
        fight.choose(solution.policy)
    with pytest.raises(RedashError, match="plans from whole positions"):
        solution.policy.probabilities(fight.observe(), fight.action_mask())


def test_damaged_files_are_refused(solution, tmp_path):
    solution.policy.save(tmp_path)
    path, description = tmp_path / "solution.safetensors", tmp_path / "solution.json"
    table = read_tensors(path)[0]
    for wrong in {"chances": table["chances"] / 2}, {"keys": table["keys"].astype(np.int64)}:
        write_tensors(path, table | wrong)
        with pytest.raises(RedashError, match="damaged"):
            load_policy(tmp_path)
    description.write_text(description.read_text().replace('"format": 1', '"format": 2', 1))
    with pytest.raises(RedashError, match="reads format 1"):
        load_policy(tmp_path)


def test_search_has_no_exact_best_response(graph):
    with pytest.raises(RedashError, match="sampling"):
        best_response(graph, "search")


def test_the_limits_hold_even_if_sampling_misses_the_size(graph, monkeypatch):
    monkeypatch.setattr(graphs, "estimate_states", lambda *_: 0)
    with pytest.raises(TooLargeError, match="over 100 states"):
        build_graph(graph.scenario, max_states=100)
    monkeypatch.setattr(graphs, "SEQUENCES_PER_STATE", 0)
    with pytest.raises(TooLargeError, match="sequences of dice"):
        build_graph(graph.scenario)


def test_a_scenario_one_state_past_the_limit_is_refused_long_before_it_is_explored(
    graph, solution, monkeypatch
):
    monkeypatch.setattr(graphs, "estimate_states", lambda *_: 0)
    monkeypatch.setattr(graphs, "CHUNK", 64)
    explored = []

    with pytest.raises(TooLargeError, match="states"):
        build_graph(graph.scenario, graph.states - 1, lambda done, _: explored.append(done))
    scouted = build_graph(graph.scenario, graph.states)

    assert max(explored) < graph.states / 5
    assert sorted(scouted.keys) == sorted(graph.keys)
    assert solve(scouted).value == pytest.approx(solution.value, abs=1e-12)


def test_a_choice_with_too_many_dice_is_refused():
    endless = load_scenario("pocket", {**TARGET_PRACTICE, "Steve.life_points": 60})
    endless = load_scenario(endless, {"actions.slash.swings": 6})

    with pytest.raises(TooLargeError, match=f"{outcomes.MAX_SEQUENCES:,} sequences of dice"):
        build_graph(endless)


def test_solve_saves_a_policy_and_keeps_what_is_there(redash, tmp_path):
    found = json.loads(redash("solve", "pocket", *SETS, "--out", "best", "--json").out)

    assert found["value"] == pytest.approx(1 - 0.475**2 / 2)
    assert found["states"] > 0
    assert found["exploitability"] < 1e-9
    assert redash("fight", "pocket", "best", "brawler", *SETS).status == 0
    assert "already exists" in redash("solve", "pocket", *SETS, "--out", "best").err
    assert "88.719%" in redash("solve", "pocket", *SETS, "--out", "best", "--overwrite").out
    assert "other files" in redash("solve", "pocket", *SETS, "--out", tmp_path, "--overwrite").err
    assert "cannot write" in redash("solve", "pocket", "--out", "best/solution.json/x").err


@pytest.mark.parametrize(("name", "advice"), [("twins", "max_rounds"), ("gauntlet", "fixed sheet")])
def test_solve_says_why_it_refuses(redash, name, advice):
    status, out, err = redash("solve", name, "--json")

    assert (status, out) == (2, "")
    assert advice in err


@pytest.mark.slow
def test_pocket_is_worth_solving():
    graph = build_graph("pocket")
    solution = solve(graph)

    assert best_response(graph, solution.policy).score - 0.5 < 1e-6
    assert best_response(graph, "brawler").score >= 0.55
    for action in "slash", "chop", "trip", "stand", "avoid", "evade":
        assert solve(graph, {"Pete": [action]}).value < 0.499
    match = play_match("pocket", solution.policy, solution.policy, 100_000, 1, side="Pete")
    assert_as_played(solution.seats[0], match)
