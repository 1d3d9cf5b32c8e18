import json
from pathlib import Path

import numpy as np
import pytest
from playing import python

from redash_env import Fight, RedashError, load_policy, load_scenario
from redash_env.policies.champion import champions
from redash_experiments.arena import play_match
from redash_experiments.npcs.decisions import gather
from redash_experiments.npcs.tiers import blurred


def test_the_champion_plays_every_scenario_of_a_ruleset_that_has_one(scenario):
    setting = load_scenario(scenario)
    if champions(setting.ruleset.name):
        fight = Fight(setting, seed=0)
        assert fight.choose("champion") in fight.legal_actions()
    else:
        with pytest.raises(RedashError, match="no champion ships"):
            load_policy("champion", setting)


def test_the_champion_is_picked_again_for_another_scenario():
    duel = load_policy("Champion")

    assert duel.description.network == "flat"
    assert load_policy(duel, "ambush").description.network == "shared"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["twins", "ambush"])
def test_the_champion_beats_the_best_card(name):
    assert play_match(name, "champion", "tactician", 2000).interval[0] > 0.5


@pytest.mark.slow
def test_an_npc_plays_without_torch():
    python(
        "import sys, redash_env; redash_env.Fight(seed=0).play('champion', 'champion');"
        "assert 'torch' not in sys.modules"
    )


@pytest.mark.parametrize("name", ["twins", "ambush"])
@pytest.mark.parametrize("sharpness", [0, 0.3])
def test_a_tier_errs_in_its_attacks_but_waits_and_gives_up_as_the_npc_does(name, sharpness):
    npc = load_policy("champion", name)
    seen, masks = gather(npc, npc, 40, seed=0)
    own, weak = (each.probabilities(seen, masks) for each in (npc, blurred(npc, sharpness)))
    groups, names = npc.scenario.tables.groups, npc.scenario.action_names
    kinds = [np.isin(names, groups[group]) for group in ("attacks", "defences", "foes")]
    rest = ~np.any(kinds, axis=0)

    assert {"pass", "submit", "observe"} <= set(np.array(names)[rest])
    assert weak[:, rest] == pytest.approx(own[:, rest], abs=1e-6)
    for kind in kinds:
        assert weak[:, kind].sum(axis=1) == pytest.approx(own[:, kind].sum(axis=1), abs=1e-5)
    assert weak.max(axis=1).mean() < own.max(axis=1).mean() - 0.1
    assert not weak[~masks].any()


@pytest.mark.parametrize(
    ("name", "side", "fights"),
    [("twins", None, 3000), pytest.param("ambush", "Band", 3000, marks=pytest.mark.slow)],
)
def test_a_tier_is_an_npc_that_meets_its_target_on_fresh_dice(redash, name, side, fights):
    options = "--scenario", name, "--fights", fights, *(["--side", side] if side else [])
    outcome = redash("tiers", "champion", "--target", "mild=25%", *options, "--json")
    (tier,) = json.loads(outcome.out)["tiers"]
    fresh = play_match(name, tier["path"], "tactician", fights, seed=77, side=side)

    assert (tier["name"], tier["target"], tier["reached"]) == ("mild", 0.25, True)
    assert fresh.score == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    ("against", "target", "limit"), [("tactician", "0.9", "strongest"), ("idle", "0.1", "weakest")]
)
def test_a_target_out_of_reach_is_reported(redash, against, target, limit):
    command = "tiers", "champion", "--against", against, "--target", target, "--fights", 100

    assert f"out of reach, so that tier is champion at its {limit}" in redash(*command).out
    assert not json.loads(redash(*command, "--json", "--overwrite").out)["tiers"][0]["reached"]
    assert "already exists" in redash(*command).err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["champion", "--target", "30"], "between 0 and 1"),
        (["champion", "--target", "../up=0.3"], "between 0 and 1"),
        (["champion", "--target", "a=0.3", "--target", "A=0.4"], "twice"),
        (["champion", "--side", "Nobody"], "unknown team"),
        (["champion", "--out", ".", "--overwrite"], "holds other files"),
        (["tactician"], "needs a trained NPC"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_written(redash, arguments, advice):
    Path("easy").mkdir()
    Path("easy/checkpoint.safetensors").touch()
    outcome = redash("tiers", *arguments)

    assert (outcome.status, outcome.out) == (2, "")
    assert advice in outcome.err
    assert not list(Path().rglob("npc.*"))
