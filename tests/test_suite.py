"""The benchmark stays frozen."""

import json
import shutil
from pathlib import Path

import pytest

from redash_env import load_scenario
from redash_env.rulesets import MODULES
from redash_experiments.arena import play_match, publish, suite
from redash_experiments.arena.baselines import stock_results
from redash_experiments.arena.suite import Suite
from redash_experiments.jobs import Runner

SUITE = Suite.read()
PAGE = Path(__file__).parent.parent / "docs" / "benchmark.md"
ADVICE = "results could move; to make a new version: python -m redash_experiments.arena.publish"


@pytest.mark.parametrize("setting", SUITE.scenarios(), ids=lambda each: each.name)
def test_the_suite_plays_the_fights_that_were_frozen(setting):
    assert SUITE.checksum(setting) == SUITE.frozen(setting), ADVICE


def test_the_published_tables_are_for_this_version():
    page = PAGE.read_text("utf-8")
    published = [each for each in SUITE.scenarios() if f"### {each.name}\n" in page]

    assert published == SUITE.scenarios()
    assert all(publish.heading(SUITE, each) in page for each in published), ADVICE
    assert f"for version {SUITE.version}." in page


def test_the_suite_covers_every_shipped_ruleset():
    assert {each.ruleset.name for each in SUITE.scenarios()} == set(MODULES)


@pytest.mark.parametrize("change", [{"actions.sunder_shield.pap": 9}, {"rules.max_rounds": 49}])
def test_a_small_change_of_rules_moves_the_checksum(change):
    cards = SUITE.model_copy(update={"duel_opponents": []})

    assert cards.checksum(load_scenario("twins", change)) != cards.checksum(load_scenario("twins"))


@pytest.fixture
def small(monkeypatch, tmp_path):
    """A suite of one scenario and few fights, not yet frozen."""
    text = suite.FILE.read_text().partition("fights:")[0]
    text += "fights: 20\nsearch_fights: 2\nopponents: [random, brawler]\nduel_opponents: []\n"
    text += "training_opponent: random\ntraining_steps: 1\ntraining_seeds: 2\n"
    text += "checksums: {twins: none}\n"
    (tmp_path / "suite.yaml").write_text(text)
    for module in suite, publish:
        monkeypatch.setattr(module, "FILE", tmp_path / "suite.yaml")


@pytest.mark.usefixtures("small")
def test_a_suite_whose_fights_moved_is_refused_until_it_has_a_new_version(redash):
    refused = redash("suite", "tactician")
    versions = [publish.freeze(same_version=False).version for _ in range(2)]
    result = json.loads(redash("suite", "tactician", "--json").out)

    assert (refused.status, "fights differ on twins" in refused.err) == (2, True)
    assert versions == [SUITE.version + 1] * 2 == [result["version"]] * 2
    assert [(each["opponent"], each["score"]) for each in result["results"]] == [
        (name, play_match("twins", "tactician", name, 20, SUITE.seed).score)
        for name in ("random", "brawler")
    ]


def test_a_policy_is_left_out_where_it_cannot_play(tmp_path):
    shutil.copy(suite.CONFIGS / "tactics" / "red-ash" / "brawler.yaml", tmp_path / "twins.yaml")
    scenarios = SUITE.scenarios(["twins", "ambush"])
    loaded, reasons = suite.entries(tmp_path / "{scenario}.yaml", scenarios)

    assert [policy.scenario.name for policy in loaded] == ["twins"]
    assert [reason.partition(":")[0] for reason in reasons] == ["Left out on ambush"]


@pytest.mark.slow
@pytest.mark.usefixtures("small")
def test_the_stock_baselines_pool_their_seeds():
    small = Suite.read()
    results = stock_results(small, small.scenarios(), Runner(1))

    assert [(each.policy, each.opponent, each.fights) for each in results] == [
        (name, rival, 40) for name in ("PPO", "MaskablePPO") for rival in small.opponents
    ]
    assert all(each.interval[0] <= each.score <= each.interval[1] for each in results)
    assert all(each.interval[0] < each.interval[1] for each in results)
