"""Cards in fights with more than one foe."""

import numpy as np
import pytest
from playing import Sampled, card_chances, short

from redash_env import Fight, RedashError, load_policy
from redash_experiments.arena.matches import play_out

MELEE = {
    "field": {"width": 30, "depth": 30},
    "fighters": {
        "Me": {"team": "Us", "at": [10, 10], "life_points": 100},
        "Far friend": {"team": "Us", "at": [2, 10], "life_points": 10},
        "Near friend": {"team": "Us", "at": [9.6, 10]},
        "Fallen": {"team": "Them", "at": [14, 10], "life_points": 150},
        "Near": {"team": "Them", "at": [10.5, 10], "life_points": 200},
        "Weak": {"team": "Them", "at": [20, 10], "life_points": 50},
    },
}


def position(named=None, **fighters):
    state = {"mover": "Me", "defender": named}
    fighters = {"Fallen": {"prone": True}} | fighters
    return Fight.from_state({"scenario": MELEE, "state": state, "fighters": fighters})


@pytest.fixture
def chosen(write):
    """The chance that a card with these rules gives each fighter or action."""

    def ask(*rules, fight=None):
        fight = fight or position()
        chances = card_chances(write, rules, fight)
        return {fight.targets().get(name, name): chance for name, chance in chances.items()}

    return ask


@pytest.mark.parametrize(
    ("choice", "fighters"),
    [
        ("nearest", ["Near"]),
        ("weakest", ["Weak"]),
        ("prone", ["Fallen"]),
        ("nearest_ally", ["Near friend"]),
        ("Weakest Ally", ["Far friend"]),
        ("most life_points", ["Near"]),
        ("most distance", ["Weak"]),
        ("least max_life_points", ["Weak"]),
        ("least fatigue", ["Fallen", "Near", "Weak"]),
        ("foes", ["Fallen", "Near", "Weak"]),
        ("allies", ["Far friend", "Near friend"]),
        ("foe2", ["Near"]),
    ],
)
def test_a_card_picks_a_target_and_ties_are_shared(chosen, choice, fighters):
    assert chosen(f"do: {choice}") == pytest.approx(dict.fromkeys(fighters, 1 / len(fighters)))


def test_with_no_foe_prone_the_next_choice_decides(chosen):
    assert chosen("do: [prone, weakest]", fight=position(Fallen={})) == {"Weak": 1}


def test_a_card_with_no_rule_for_targets_names_the_nearest_foe(chosen):
    assert chosen("do: hack") == {"Near": 1}


def test_a_foe_who_is_out_is_never_picked(chosen):
    assert chosen("do: nearest", fight=position(Near={"out": "collapsed"})) == {"Fallen": 1}


@pytest.mark.parametrize(
    ("condition", "fighter"),
    [
        ("target.distance: at most 400", "Fallen"),
        ("target.distance: under 400", "Near"),
        ("target.in_reach: true", "Near"),
        ("target.life_points: over self.life_points + 49", "Fallen"),
        ("self.life_points: under target.life_points - 50", "Near"),
        ("target.prone: false, target.life_points: over 50", "Near"),
        ("foe1.prone: true", "Weak"),
        ("target.life_points: under 50", "Near friend"),
    ],
)
def test_a_condition_on_the_target_is_asked_of_each_candidate(chosen, condition, fighter):
    assert chosen(f"when: {{{condition}}}, do: weakest", "do: nearest_ally") == {fighter: 1}


@pytest.mark.parametrize(("named", "choice"), [("Fallen", "run"), ("Weak", "walk")])
def test_afterwards_the_target_is_the_fighter_named(chosen, named, choice):
    rules = "do: nearest", "when: {target.prone: true}, do: run", "do: walk"

    assert chosen(*rules, fight=position(named)) == {choice: 1}


def test_a_duel_skips_the_actions_and_assumes_the_features_that_it_leaves_out(chosen):
    rules = (
        "do: [nearest, least distance, allies, walk, close_on, swallow]",
        "when: {target.in_reach: false}, do: chop",
        "when: {shown: cleave}, do: chop",
        "when: {foes: 1, target.distance: 0, target.life_points: 230}, do: {hack: 1, dive: 9}",
    )

    assert chosen(*rules, fight=Fight("twins")) == {"hack": 1}


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("do: least distanse", "did you mean 'target.distance'"),
        ("do: neerest", "did you mean 'nearest'"),
        ("do: {nearest: 2}", "cannot be given a weight"),
        ("when: {target.pron: true}, do: foes", "did you mean 'target.prone'"),
    ],
)
def test_a_mistake_says_the_remedy(chosen, rule, advice):
    with pytest.raises(RedashError, match=advice):
        chosen(rule)


def test_in_the_kernel_a_card_chooses_by_its_probabilities(scenario, write):
    text = """
rules:
  - {when: {target.life_points: under self.life_points, target.hostile: true}, do: weakest}
  - {when: {round: 2}, do: most distance}
  - {when: {foe1.life_points: over self.life_points}, do: nearest_ally}
  - do: foes
  - {when: {target.life_points: at least self.life_points}, do: attacks}
  - {when: {target.in_reach: false}, do: moves}
  - do: any
"""
    setting, numbers = short(scenario), np.arange(30)
    card = load_policy(write(text), setting)
    compiled, python = (
        play_out(setting, (policy, policy), 0, numbers, numbers % 2).fighters.tobytes()
        for policy in (card, load_policy(Sampled(card), setting))
    )

    assert compiled == python
