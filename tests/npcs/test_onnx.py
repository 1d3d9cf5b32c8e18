import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from playing import TESTS

from redash_env import Fight, load_policy, load_scenario
from redash_experiments.arena import play_match
from redash_experiments.npcs import export
from redash_experiments.npcs.decisions import gather
from redash_experiments.npcs.graph import model_of
from redash_experiments.npcs.tiers import blurred

NEW_DEFENCE = {"actions.duck": {"like": "avoid"}}


def run(model, observations, masks):
    inputs = {"observation": np.float32(observations), "action_mask": np.array(masks, bool)}
    return onnxruntime.InferenceSession(model).run(["probabilities"], inputs)[0]


@pytest.mark.parametrize("sharpness", [1, 0.2, 0])
@pytest.mark.parametrize(
    ("name", "overrides"), [("twins", NEW_DEFENCE), ("ambush", None), ("monster", None)]
)
def test_the_graph_gives_the_npcs_probabilities(name, overrides, sharpness):
    npc = blurred(load_policy("champion", load_scenario(name, overrides)), sharpness)
    seen, masks = gather(npc, load_policy("random", npc.scenario), 48, seed=1)
    if overrides:  # only an action that it never met is legal
        masks[0] = np.array(npc.scenario.action_names) == "duck"
    chances = run(model_of(npc).SerializeToString(), seen, masks)

    assert abs(chances - npc.probabilities(seen, masks)).max() < 1e-5
    assert not chances[~masks].any()


@pytest.mark.parametrize("name", ["twins", pytest.param("ambush", marks=pytest.mark.slow)])
def test_the_contract_is_enough_to_wire_the_file_up(redash, name):
    outcome = redash("export", "champion", "--scenario", name, "--onnx", "npc.onnx", "--json")
    contract, scenario = json.loads(Path("npc.contract.json").read_text()), load_scenario(name)
    metadata = onnxruntime.InferenceSession("npc.onnx").get_modelmeta().custom_metadata_map
    centres, scales, read = (
        np.array([feature[key] for feature in contract["features"]])
        for key in ("centre", "scale", "read")
    )

    assert json.loads(outcome.out)["largest_error"] < 1e-5
    assert json.loads(metadata["feature_names"]) == scenario.layout.names
    assert json.loads(metadata["action_names"]) == scenario.action_names
    assert {"turn", "defence"} <= {each["decision"]["kind"] for each in contract["samples"]}
    for sample in contract["samples"]:
        seen = (sample["features"] - centres) / scales
        restored = Fight.from_state({"scenario": contract["scenario"], **sample["state"]})
        chances = run("npc.onnx", [seen * read], [sample["action_mask"]])[0]

        assert seen == pytest.approx(sample["observation"], abs=1e-5)
        assert restored.observe().tolist() == sample["observation"]
        assert chances == pytest.approx(sample["probabilities"], abs=1e-5)


def test_a_graph_that_differs_from_the_npc_is_never_written(redash, monkeypatch):
    monkeypatch.setattr(export, "model_of", lambda npc: model_of(blurred(npc, 0.99)))

    assert "nothing was written" in redash("export", "champion", "--onnx", "npc.onnx").err
    assert not list(Path().glob("npc*"))


def test_a_missing_extra_is_named(redash, monkeypatch):
    monkeypatch.delitem(sys.modules, export.__name__)
    monkeypatch.setitem(sys.modules, "onnx", None)

    assert "redash-env[onnx]" in redash("export", "champion", "--onnx", "npc.onnx").err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["champion"], "say what to export"),
        (["champion", "--onnx", "mine.yaml"], "already exists"),
        (["champion", "--card", "mine.yaml"], "already exists"),
        (["champion", "--card", "card.html"], "different files"),
        (["champion", "--onnx", "."], "in the way"),
        (["champion", "--onnx", "mine.yaml/npc.onnx"], "in the way"),
        (["champion", "--onnx", "npc.onnx", "--side", "Pete"], "go with --card"),
        (["brawler", "--onnx", "npc.onnx"], "needs a trained NPC"),
    ],
)
def test_a_mistake_is_refused_before_any_work(redash, write, arguments, advice):
    notes = write("my notes")
    outcome = redash("export", *arguments)

    assert outcome.status == 2
    assert advice in outcome.err
    assert notes.read_text() == "my notes"


@pytest.mark.slow
def test_the_example_script_plays_at_the_npcs_strength(redash):
    redash("export", "champion", "--onnx", "npc.onnx")
    command = sys.executable, TESTS.parent / "examples/play_onnx.py", "npc.onnx", "600", "tripper"
    played = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    assert played["score"] == pytest.approx(
        play_match("twins", "champion", "tripper", 4000).score, abs=0.05
    )
