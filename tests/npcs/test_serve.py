import io
import json
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from playing import TESTS, positions

from redash_env import Fight, load_policy, load_scenario
from redash_env.documents import Document
from redash_env.scenario import shipped_scenarios
from redash_experiments.npcs.server import MAX_LINE, Server

PRONE = {"state": {"mover": "Steve"}, "fighters": {"Steve": {"prone": True}}}
# Some line-ups have no archer and no polearm, and so fewer actions than the scenario.
DRAWN = {
    f"{name}.weapon": {"one_of": ["gladius", "pike", "flat_bow"]}
    for name in ("Pikeman", "Ranger", "Poacher")
} | {"Poacher.count": 1}


def ask(server, request):
    return server.reply(json.dumps(request).encode())


@pytest.fixture
def serve(redash, monkeypatch):
    def run(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
        outcome = redash("serve", "champion", *arguments)
        assert (outcome.status, outcome.err) == (0, "")
        return [json.loads(line) for line in outcome.out.splitlines()]

    return run


def check_answers(server, policy, fight, count):
    for now in islice(positions(fight, np.random.default_rng(0)), 0, 3 * count, 3):
        reply, own = ask(server, now.to_state()), load_policy(policy, now.scenario)
        row = own.probabilities(now.observe(), now.action_mask())
        chances = dict(zip(now.legal_actions(), row[now.action_mask()], strict=True))

        assert reply["probabilities"] == pytest.approx(chances, abs=1e-5)
        assert reply["choice"] == now.clone().choose(own)
        assert (reply["fighter"], reply["kind"]) == now.decision[:2]
        assert reply["target"] == now.targets().get(reply["choice"])


def test_a_state_of_any_scenario_gets_the_choice_that_python_makes(scenario):
    policy = load_policy("random", scenario)

    check_answers(Server(policy), policy, Fight(scenario, seed=0), 3)


@pytest.mark.parametrize(
    ("name", "overrides"),
    [("gauntlet", None), pytest.param("ambush", DRAWN, marks=pytest.mark.slow)],
)
def test_an_npc_binds_to_the_one_line_up_in_a_state(name, overrides):
    npc = load_policy("champion", load_scenario(name, overrides))
    server = Server(npc)
    for number in range(4):
        check_answers(server, npc, Fight(npc.scenario, seed=0, number=number), 6)

    assert "must spell out" in ask(server, {})["error"]


def test_a_bad_line_gets_an_error_and_the_server_goes_on(serve):
    bad = {
        b"": "not JSON",
        b'{"state": ': "not JSON",
        b"\xff\xfe": "not JSON",
        b"[1]": "a JSON object",
        b"[" * 100_000: "nests too deeply",
        b'{"state": ' + b'{"a": ' * 50 + b"1" + b"}" * 51: "nests deeper",
        b'"' + b"x" * 3 * MAX_LINE + b'"': "longer than the limit",
        b'{"id": NaN}': "an id is",
        b'{"stat": {}}': "did you mean 'state'",
        b'{"dice": 3}': "key: value",
        b'{"fighters": {"Pete": {"life_points": 1e400}}}': "whole number",
        b'{"state": {"mover": null}}': "the fight is over",
        b'{"scenario": "' + b"x" * 9999 + b'"}': "unknown shipped scenario",
    }
    good = b"\xef\xbb\xbf" + json.dumps({"id": 7, **PRONE}).encode() + b"\r"
    replies = serve([line for each in bad for line in (each, good)])

    assert len(replies) == 2 * len(bad)
    for advice, error, answer in zip(bad.values(), replies[::2], replies[1::2], strict=True):
        assert list(error) == ["error"]
        assert advice in error["error"]
        assert len(error["error"]) <= 500
        assert (answer["id"], answer["fighter"], answer["kind"]) == (7, "Steve", "turn")
        assert "stand" in answer["probabilities"]


def test_a_request_never_makes_it_open_a_path(write, monkeypatch):
    server, opened = Server(load_policy("champion")), []
    path = str(write(shipped_scenarios()["twins"].read_bytes()))
    monkeypatch.setattr(Document, "read", opened.append)
    requests = [
        {"scenario": path},
        {" Scenario": path},
        {"scenario": "twins", "SCENARIO": path},
        {"scenario": [path]},
        {"scenario": {"ruleset": path}},
    ]

    assert all("error" in ask(server, request) for request in requests)
    assert not opened


def test_a_forced_decision_is_answered_rather_than_played_past():
    stunned = {"state": {"mover": "Pete", "attack": "hack"}, "fighters": {"Steve": {"stunned": 1}}}
    reply = ask(Server(load_policy("champion")), stunned)

    assert (reply["fighter"], reply["choice"]) == ("Steve", "brace")
    assert reply["probabilities"] == {"brace": 1}


def test_a_seed_fixes_the_choices_but_each_line_draws_anew():
    servers = (Server(load_policy("random"), seed=5) for _ in range(2))
    first, again = ([ask(server, PRONE)["choice"] for _ in range(12)] for server in servers)

    assert first == again
    assert len(set(first)) > 3


@pytest.mark.slow
def test_the_node_client_gets_the_choices_that_python_does(write):
    npc, states, expected = load_policy("champion", "ambush"), [], []
    for number in range(3):
        fight = Fight("ambush", seed=0, number=number)
        while fight.decision:
            states.append(json.dumps(fight.to_state()))
            choice = fight.choose(npc)
            expected.append(f"{fight.decision.fighter}: {fight.targets().get(choice, choice)}")
            fight.step(choice)
    client = "node", TESTS.parent / "examples/client.mjs", write("\n".join(states), "states.jsonl")
    server = sys.executable, "-m", "redash_experiments", "serve", "champion"
    done = subprocess.run([*client, *server], capture_output=True, text=True, check=True)

    assert done.stdout.splitlines() == expected
