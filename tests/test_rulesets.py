"""What holds for each ruleset as a whole. The `scenario` fixture covers what holds for each fight."""

import json
from pathlib import Path

import numpy as np
import pytest
from playing import any_legal, python

from redash_env import load_scenario
from redash_env.batch import Batch
from redash_env.policies.loading import shipped_cards
from redash_env.rulesets import MODULES

# A duel and a team fight of each.
EXAMPLES = {
    "red-ash": ("twins", "ambush"),
    "actor-reactor": ("actor-reactor-duel", "actor-reactor-3v3"),
    "eprp": ("eprp-duel", "eprp-3v3"),
}
# Scenarios that between them have every action. Uniform play almost never keeps a chain of points
# going for eight turns, so one of Actor/Reactor's earns them faster.
COVERING = {
    "red-ash": [(name, {}) for name in ("ambush", "cavalry", "monster", "coven")],
    "actor-reactor": [("actor-reactor-3v3", {}), ("actor-reactor-3v3", {"rules.points_per_turn": 8})],
    "eprp": [("eprp-3v3", {})],
}
BRIEF = "--set", "rules.max_rounds=4"

each_ruleset = pytest.mark.parametrize("ruleset", MODULES)


@each_ruleset
def test_the_usual_cards_are_shipped(ruleset):
    cards = shipped_cards(load_scenario(EXAMPLES[ruleset][0]))

    assert {"random", "idle", "brawler", "tactician"} <= set(cards)


@each_ruleset
def test_uniform_play_reaches_every_action(ruleset):
    generator, chosen, known = np.random.default_rng(0), set(), set()
    for name, overrides in COVERING[ruleset]:
        batch = Batch(load_scenario(name, overrides), 512)
        batch.seed(batch.rows)
        batch.start()
        picks = np.zeros(batch.masks.shape[1], bool)
        for _ in range(600):
            actions = any_legal(batch.masks, generator)
            picks[actions[~batch.over]] = True
            batch.advance(batch.rows, actions)
        scenario = batch.scenario
        chosen |= set(np.array(scenario.action_names)[picks].tolist())
        known |= {*scenario.action_names, *scenario.tables.dormant} - {*scenario.layout.blocks}

    assert known - chosen == set()


@each_ruleset
def test_using_one_ruleset_neither_imports_nor_compiles_another(ruleset, tmp_path):
    duel = EXAMPLES[ruleset][0]
    code = f"""
import json, sys, gymnasium
from redash_env import batch
from redash_experiments.cli import app
gymnasium.make_vec("redash/Duel-v0", 2, scenario={duel!r}).reset()
for command in "new tactician card.yaml --scenario {duel}", "check card.yaml", "check {duel}":
    app(command.split(), standalone_mode=False)
app("fight {duel} card.yaml brawler".split(), standalone_mode=False)
print(json.dumps([list(sys.modules), list(batch._kernels)]))
"""
    modules, kernels = json.loads(python(code, tmp_path).stdout.splitlines()[-1])

    assert [name for name, module in MODULES.items() if module in modules] == [ruleset]
    assert {name.partition(" rules")[0] for name in kernels if " rules" in name} == {ruleset}


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario", [name for ruleset in MODULES if ruleset != "red-ash" for name in EXAMPLES[ruleset]]
)
def test_every_command_works(redash, write, scenario):
    """Each command has tests of its own on Red Ash."""
    team = load_scenario(scenario).team_names[0]
    tiny = write("{fights: 64, horizon: 16, minibatch: 512, layers: [16]}", "tiny.yaml")
    commands = [
        ("fight", scenario, "tactician", "search:20", "--save", "saved.json", *BRIEF),
        ("replay", "saved.json", "--html", "saved.html"),
        ("arena", scenario, "tactician", "brawler", "--fights", 20, "--html", "arena.html", "--workers", 1),
        ("compare", scenario, "tactician", "idle"),
        ("habits", scenario, "tactician", "--side", team, "--fights", 2),
        ("odds", scenario),
        ("bench", scenario, "--only", "vector-64", "--only", "crowd-4", "--seconds", 0.01),
        ("train", scenario, "--out", "npc", "--steps", 2048, "--preset", tiny, "--workers", 1, *BRIEF),
        ("export", "npc", "--onnx", "npc.onnx"),
        ("export", "npc", "--card", "card.yaml", "--fights", 20),
    ]
    for command in commands:
        outcome = redash(*command, "--json")
        assert outcome.status == 0, (command, outcome.err)
        assert json.loads(outcome.out)
    assert Path("card.yaml").exists()
