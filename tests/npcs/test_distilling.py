import json
from pathlib import Path

import numpy as np
import pytest

from redash_env import load_policy, load_scenario
from redash_env.documents import Document
from redash_env.tactics.conditions import operands_of
from redash_experiments.arena import play_match
from redash_experiments.npcs import distil, questions
from redash_experiments.npcs.card_files import lines_of, write_card, write_sheet
from redash_experiments.npcs.decisions import gather

DUEL_CARD = """
rules:
  - {when: {self.fatigue: 0}, do: {block: 3, evade: 1}}
  - {do: [deflect, brace]}
  - {when: {target.exposed: false, self.fatigue: under 2}, do: [hack, chop]}
  - {do: pierce}
"""
TEAM_CARD = """
rules:
  - {when: {target.in_reach: true}, do: weakest}
  - {do: most life_points}
  - {do: [brace, close_on]}
  - {do: [barrage, pierce, run]}
"""


def drafted(policy, most=20, count=3000):
    seen, masks = gather(policy, policy, count, seed=0)
    return distil.draft(policy, seen, masks, most, [], seed=0)


def agreement(policy, card):
    seen, masks = gather(policy, policy, 1000, seed=1)
    chances = [each.probabilities(seen, masks) for each in (policy, card)]
    return np.minimum(*chances).sum(axis=1).mean()


def test_a_known_card_is_found_again_with_its_mix_as_d20_ranges(write, tmp_path):
    policy = load_policy(write(DUEL_CARD))
    draft = drafted(policy)
    write_card(draft, tmp_path / "card.yaml", "no: #1")
    write_sheet(draft, tmp_path / "card.html", "<b>", "<i>", [])
    card, page = load_policy(tmp_path / "card.yaml"), (tmp_path / "card.html").read_text()

    assert agreement(policy, card) > 0.97
    assert card.about == "no: #1"
    assert len(draft.entries) <= 6
    assert "Roll d20 (1-15 Block, 16-20 Evade)" in page
    assert "<b>" not in page
    assert "<i>" not in page


def test_rules_for_targets_are_found_again(write):
    policy = load_policy(write(TEAM_CARD), "ambush")
    draft = drafted(policy)

    assert agreement(policy, draft.card()) > 0.97
    assert lines_of(draft)[0].heading == "Target"


@pytest.mark.slow
def test_the_limits_hold_and_every_sort_of_decision_gets_a_rule():
    draft = drafted(load_policy("champion", "ambush"), most=4, count=1500)

    assert [entry.heading for entry in draft.entries] == [
        *("Target", "Turn or bonus", "Defence", "Destination")
    ]
    assert max(len(entry.questions) for entry in draft.entries) <= 3


def test_a_ruleset_with_no_phrases_is_asked_about_by_its_features_names(write, monkeypatch):
    monkeypatch.setattr(questions, "config_of", lambda *_: Path("nowhere.yaml"))
    policy = load_policy(write(TEAM_CARD), "ambush")

    assert agreement(policy, drafted(policy, 8, 1500).card()) > 0.85


def test_every_phrase_is_about_a_real_feature(scenario):
    setting = load_scenario(scenario)
    phrases, known = questions.phrases_of(setting), operands_of(setting.layout)
    names = [*phrases.flags, *phrases.amounts, *(each.feature for each in phrases.comparisons)]

    assert [name for name in names if "*" not in name and name not in known] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fights", "rival"), [("twins", 6000, "tactician"), ("ambush", 500, "brawler")]
)
def test_the_champions_card_keeps_most_of_its_strength(redash, name, fights, rival):
    command = "export", "champion", "--scenario", name, "--card", "card.yaml", "--fights", fights
    report = json.loads(redash(*command, "--json").out)
    rules = Document.read(Path("card.yaml")).data["rules"]
    own = report["matches"][0]

    assert report["rules"] == len(rules) <= 20
    assert max(len(rule.get("when", {})) for rule in rules) <= 3
    assert own["lost"] == pytest.approx(own["npc"]["score"] - own["card"]["score"])
    assert play_match(name, "card.yaml", rival, fights, seed=77).interval[0] > 0.5
    if name == "twins":
        assert play_match(name, "card.yaml", "champion", fights, seed=77).score >= 0.45


@pytest.mark.slow
@pytest.mark.parametrize("name", ["eprp-3v3", "actor-reactor-duel"])
def test_another_rulesets_best_card_is_found_again(name):
    policy = load_policy("tactician", name)

    assert agreement(policy, drafted(policy).card()) > 0.9
