import json
from itertools import chain, repeat
from pathlib import Path

import pytest
from playing import PETE_FIRST

from redash_env import Fight, load_policy, load_scenario
from redash_experiments.npcs.game import Choice, Game, exactly

DUEL = "twins", "--seed", 1, *(f"--set={key}={value}" for key, value in PETE_FIRST.items())


@pytest.fixture
def play(redash, monkeypatch):
    """Type each line, and then end the input. An exception in the list is raised instead."""

    def run(typed, *arguments):
        lines = chain(typed, [EOFError])

        def read(prompt):
            if not isinstance(line := next(lines), str):
                raise line
            print(prompt + line)
            return line

        monkeypatch.setattr("builtins.input", read)
        return redash("play", *arguments)

    return run


def saved(name="fights/fight-1.json"):
    return json.loads(Path(name).read_text())


def test_any_scenario_can_be_played_against_the_default_opponent(play, scenario):
    outcome = play(["hint", "1", "look", "1"], scenario, "--seed", 0, "--save", "mine.json")

    assert (outcome.status, outcome.err) == (0, "")
    assert "would choose" in outcome.out
    assert saved("mine.json")["choices"]


@pytest.mark.parametrize("typed", ["knock_down", "Knock Down", " kno ", "14"])
def test_a_choice_is_made_by_name_start_or_number(play, typed):
    play([typed], *DUEL)

    assert saved()["choices"][0] == "knock_down"


def test_a_target_is_named_by_its_letter_and_can_be_taken_back(play):
    typed = "d", "back", "e", "observe", "back"
    outcome = play(typed, "ambush", "--seed", 0, "--set", "Knight.initiative=20")

    assert "E Bandit 2" in outcome.out
    assert saved()["choices"][:2] == ["foe2", "observe"]
    assert outcome.out.count("nothing that can still") == 1


def test_in_a_crowd_a_small_letter_is_not_its_capital():
    choices = [Choice("foe1", "Ann", "A", ""), Choice("foe27", "Zed", "a", "")]

    assert [exactly(typed, choices) for typed in "Aa"] == ["foe1", "foe27"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("hakc", "did you mean 'hack'"),
        ("s", "which one"),
        ("20", "to submit, type it in full"),
        ("back", "nothing that can still be taken back"),
        ("0", "numbered 1 to"),
        ("deflect", "not allowed now"),
        ("", "Type a choice's number"),
        ("\x1b[2J", "unknown choice"),
        ("save .", "cannot read"),
    ],
)
def test_a_typo_is_never_played(play, typed, answer):
    assert answer in play([typed], *DUEL).out
    assert saved()["choices"] == []


def test_the_menus_prices_are_what_the_rules_charge():
    for action in Fight("twins", 1, overrides=PETE_FIRST).legal_actions():
        fight = Fight("twins", 1, overrides=PETE_FIRST)
        price = fight.scenario.ruleset.price(
            fight.batch.scene(0), 0, fight.action_names.index(action)
        )
        fight.step(action)
        if fight.decision and fight.decision.kind == "defence":
            fight.step("brace")
        spent = [each for each in fight.events if each["kind"] in ("pap", "map")]
        mine = [each for each in spent if each["fighter"] == "Pete"][:2]
        charged = [f"{each['amount']} {each['kind'].upper()}" for each in mine if each["amount"]]

        assert [part for part in price.split(", ") if part.endswith("AP")] == charged


def test_the_screen_and_the_hint_do_not_depend_on_a_secret_choice(capsys):
    screens = []
    for attack in "pierce", "chop":
        state = {"mover": "Steve", "bonus": "counter", "attack": attack}
        fight = Fight.from_state({"scenario": "twins", "state": state, "dice": {"seed": 0}})
        npc = load_policy("champion")
        game = Game(fight, 1, npc, npc, Path())
        game.tell()
        screens.append((game.hint(game.show()), capsys.readouterr().out))

    assert screens[0] == screens[1]
    assert "deflect" in screens[0][1]


@pytest.mark.parametrize(
    ("leaving", "status"), [("quit", 0), (EOFError, 0), (KeyboardInterrupt, 130)]
)
def test_a_fight_that_is_left_carries_on_as_if_it_never_was(play, leaving, status):
    setting = *DUEL, "--side", "Steve", "--against", "random", "--set=rules.max_rounds=4"
    play(repeat("1"), *setting, "--save", "whole.json")
    left = play(["1", "hint", "1", "1", leaving], *setting)
    ended = play(repeat("1"), "--resume", "fights/fight-1.json", "--against", "random")

    assert left.status == status
    assert "redash play --resume fights/fight-1.json --against random" in left.out
    assert "Steve (you)" in ended.out
    assert saved() == saved("whole.json")
    assert "is over" in play([], "--resume", "whole.json").err


def test_resuming_does_not_change_the_opponent_unasked(play):
    play(["1"], *DUEL, "--against", "random")
    before = saved()

    assert "was against random" in play(["1"], "--resume", "fights/fight-1.json").err
    assert saved() == before


def test_no_other_file_or_fight_is_replaced(play, write):
    Path("fights").mkdir()
    notes = write("my notes", "fights/fight-1.json")
    play(["1"], *DUEL)
    first = saved("fights/fight-2.json")

    assert "another fight" in play([], "twins", "--seed", 2, "--save", "fights/fight-2.json").err
    assert "another fight" in play([], *DUEL, "--save", "fights/fight-2.json").err
    assert play([], "--save", notes).status == 2
    assert (notes.read_text(), saved("fights/fight-2.json")) == ("my notes", first)


def test_a_fight_that_the_rules_no_longer_give_is_not_resumed(play):
    play(["1"], *DUEL)
    changed = saved() | {"scenario": load_scenario("playtest").data}
    Path("fights/fight-1.json").write_text(json.dumps(changed))

    assert "no longer" in play([], "--resume", "fights/fight-1.json").err
