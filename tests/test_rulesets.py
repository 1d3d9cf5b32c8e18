"""What holds for each ruleset as a whole. The `scenario` fixture covers each scenario."""

import json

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
# going for eight turns, so Actor/Reactor's is the one that starts with them.
COVERING = {
    "red-ash": ["ambush", "cavalry", "monster", "coven"],
    "actor-reactor": ["actor-reactor-brawl"],
    "eprp": ["eprp-3v3"],
}
BRIEF = "--set rules.max_rounds=4"

each_ruleset = pytest.mark.parametrize("ruleset", MODULES)


@each_ruleset
def test_the_usual_cards_are_shipped(ruleset):
    cards = shipped_cards(load_scenario(EXAMPLES[ruleset][0]))

    assert {"random", "idle", "brawler", "tactician"} <= set(cards)


@each_ruleset
def test_uniform_play_reaches_every_action(ruleset):
    generator, chosen, known = np.random.default_rng(0), set(), set()
    for name in COVERING[ruleset]:
        batch = Batch(load_scenario(name), 512)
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
    """Each has its own tests on Red Ash. Those of `odds`, `play` and `serve` take any scenario."""
    setting = load_scenario(scenario)
    write("{fights: 64, horizon: 16, minibatch: 512, layers: [16]}", "tiny.yaml")
    write(
        f"{{scenario: {scenario}, sweep: {{set: rules.max_rounds, values: [2, 3]}}}}", "study.yaml"
    )
    small = "--steps 1 --fights 20 --workers 1"
    commands = [
        f"fight {scenario} tactician search:20 --save saved.json {BRIEF}",
        "replay saved.json --html saved.html",
        f"arena {scenario} tactician brawler --fights 20 --html arena.html --workers 1",
        f"compare {scenario} idle tactician --workers 1",
        f"habits {scenario} tactician --side {setting.team_names[0]} --fights 2",
        f"bench {scenario} --only vector-64 --only crowd-4 --seconds 0.05",
        f"train {scenario} --out npc --preset tiny.yaml {small} {BRIEF}",
        "export npc --onnx npc.onnx --card card.yaml --fights 20",
        "check card.yaml" + f" --scenario {scenario}" * setting.has_teams,
    ]
    if not setting.has_teams:  # these differ for teams only in the network that they train
        commands += [
            "tiers npc --against random --target even=0.4 --fights 20",
            f"exploit {scenario} brawler --trained {small} {BRIEF}",
            f"balance {scenario} --forbid attacks --from npc {small} {BRIEF}",
            f"study study.yaml --from npc {small}",
        ]
    for command in commands:
        outcome = redash(*command.split(), "--json")
        assert outcome.status == 0, (command, outcome.err)
        assert json.loads(outcome.out)
