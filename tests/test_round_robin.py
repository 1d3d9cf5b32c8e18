"""The arena as a bot author meets it: own policies, their mistakes, and the reports."""

import csv
import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from playing import PETE_FIRST, SUDDEN_DEATH, short

from redash_env import Fight, IllegalActionError, RedashError, batched, load_policy, load_scenario
from redash_experiments.arena import compare, matches, play_match, round_robin
from redash_experiments.arena.card_rules import dead_rules
from redash_experiments.arena.suite import Suite
from redash_experiments.jobs import Runner

ALONE = Runner(1)
EVERY_KIND = pytest.mark.parametrize("scenario", [each.name for each in Suite.read().scenarios()])
WASTEFUL = """
rules:
  - {when: {self.fatigue: over 500}, do: submit}
  - {when: {self.life_points: under 100}, do: [hack, evade]}
  - {when: {self.life_points: under 50, foe1.prone: true}, do: hack}
  - do: walk
  - do: [deflect, brace]
  - do: block
  - {when: {decision: defence}, do: chop}
  - do: trip
"""
FAULTY = """
import numpy as np

def tired(view):
    if view["self.life_points"] < 20:
        return view["self.stamina"]
    return view.legal[-1]

def rash(view):
    return "fly" if view["self.life_points"] < 20 else view.legal[-1]

class Brittle:
    def probabilities(self, observations, masks):
        assert (observations[:, PLACE] > np.float32(LIFE)).all(), "too weak"
        return masks * (np.arange(masks.shape[1]) != masks.shape[1] - 2)
"""


def parsed(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)


def hacker(view):
    if "hack" in view.legal and view["self.life_points"] > 100:
        return {"hack": 2, "pummel": "pummel" in view.legal}
    return view.legal[-1]


@batched
def hackers(view):
    keen = view.legal["hack"] & (view["self.life_points"] > 100)
    return {"hack": 2 * keen, "pummel": keen & view.legal["pummel"]}


def test_a_batched_function_plays_as_the_plain_one_does():
    plain, fast = (play_match("twins", each, "random", 300) for each in (hacker, hackers))

    assert (fast.wins, fast.rounds) == (plain.wins, plain.rounds)
    assert 0 < fast.wins < 300


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (["hack"], "a dictionary of weights, not list"),
        ({"hak": 1}, "did you mean 'hack'"),
        ({"hack": 1}, "cannot choose hack"),
        ({"pass": np.ones(77)}, "raised ValueError"),
    ],
)
def test_a_batched_function_that_misbehaves_is_told_how(answer, complaint):
    with pytest.raises(RedashError, match=complaint):
        play_match("twins", batched(lambda view: answer), "brawler", 10)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("tired", "mine.py:tired raised KeyError at mine.py, line 6: unknown feature 'self.stam"),
        ("rash", "mine.py:rash chose 'fly'"),
        ("Brittle", "mine.py:Brittle raised AssertionError at mine.py, line 14: too weak"),
    ],
)
def test_a_failure_names_the_policy_the_choices_and_a_command_that_repeats_it(
    redash, write, name, complaint
):
    layout = load_scenario("twins").layout
    life = layout.features[place := layout.places["self.life_points"]]
    write(f"{FAULTY}\nPLACE, LIFE = {place}, {(20 - life.centre) / life.scale}", "mine.py")
    failed = redash("arena", "twins", "random", f"mine.py:{name}", "--set", "rules.max_rounds=4")
    problem, _, command = failed.err.partition("\nIt was choosing for")
    again = redash(*shlex.split(command.partition("To repeat it: redash")[2]))

    assert (failed.status, failed.out, again.status) == (2, "", 2)
    assert complaint in problem
    assert "legal choices" in problem
    assert "--number 0 " not in command  # so the row really was traced
    assert again.err.startswith(problem)
    assert "Round 1" in again.out


@pytest.mark.slow
def test_a_failure_in_a_worker_process_reads_the_same(redash, write):
    write(FAULTY, "mine.py")
    command = "arena", "twins", "mine.py:tired", "brawler", "--fights", 1100, "--workers"
    alone, spread = (redash(*command, workers).err.splitlines() for workers in (1, 2))

    assert spread[0] == alone[0]
    assert spread[-1].startswith("To repeat it: redash fight twins mine.py:tired brawler")


def test_in_python_a_failure_keeps_its_cause_and_its_fight():
    with pytest.raises(RedashError) as raised:
        play_match("twins", "idle", lambda view: 1 / 0, seed=7, side="Steve")
    with pytest.raises(IllegalActionError):
        play_match("twins", "idle", lambda view: "fly")

    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    assert (raised.value.bout.seed, raised.value.bout.side) == (7, "Steve")


def test_two_versions_of_a_bot_never_share_a_neighbour_that_differs(tmp_path):
    for version, choice in ("old", 0), ("copy", 0), ("new", -1):
        (folder := tmp_path / version).mkdir()
        (folder / "arena_tuning.py").write_text(f"CHOICE = {choice}")
        (folder / "bot.py").write_text("import arena_tuning\ndef bot(view): return view.legal[0]")

    for version in "old", "copy":
        load_policy(f"{tmp_path / version}/bot.py:bot")
    with pytest.raises(RedashError, match=r"arena_tuning\.py, which differ"):
        load_policy(f"{tmp_path / 'new'}/bot.py:bot")


def test_a_policy_file_may_import_its_neighbours_and_its_own_error_is_one_message(redash, write):
    write("CHOICE = -1", "arena_neighbour.py")
    write("from arena_neighbour import CHOICE\ndef last(view): return view.legal[CHOICE]", "a.py")
    write("import math\n\nmath.sqrt(-1)", "b.py")

    assert redash("fight", "twins", "a.py:last", "brawler").status == 0
    assert redash("fight", "twins", "b.py:last", "brawler")[::2] == (
        2,
        "redash: b.py raised ValueError at b.py, line 3: math domain error\n",
    )


@EVERY_KIND
def test_choices_and_lengths_are_those_of_the_fights_played_one_by_one(scenario):
    setting, chosen, rounds = load_scenario(short(scenario)), [], []
    policies = [load_policy(name, setting) for name in ("brawler", "random")]
    for number, side in np.ndindex(2, 2):
        fight = Fight(setting, 0, number=number)
        while fight.decision:
            seat = setting.team(fight.decision.team) ^ side
            fight.step(fight.choose(policies[seat]))
            chosen += fight.choices[-1:] if seat == 0 else []
        rounds.append(fight.round)
    played = round_robin(setting, policies, 4, runner=ALONE)
    usage, lengths = played.usage[0], played.matches[0].rounds

    assert {use.action: use.chosen for use in usage.actions if use.chosen} == {
        action: chosen.count(action) for action in chosen
    }
    assert (lengths.mean, lengths.longest) == (np.mean(rounds), max(rounds))
    assert 0 <= usage.undecided < usage.decisions == len(chosen)


def test_watching_changes_no_result():
    watched = round_robin("twins", ["tactician", "random"], 1500, runner=ALONE).matches[0]

    assert watched == play_match("twins", "tactician", "random", 1500)


def test_each_rule_is_counted_and_each_idle_one_explained(write):
    usage = round_robin("twins", [write(WASTEFUL), "brawler"], 100, runner=ALONE).usage[0]
    chosen = {use.action: use.chosen for use in usage.actions}

    assert [rule.remark for rule in usage.rules] == [
        "can never fire: its conditions cannot hold in twins",
        "",
        "can never fire: rule 2 always comes first",
        "can never fire: twins has none of its choices",
        "",
        "an earlier rule always came first",
        "its conditions never held",
        "",
    ]
    assert usage.rules[1].fired == chosen["hack"] + chosen["evade"]
    assert usage.rules[7].fired == chosen["trip"]
    assert usage.undecided == chosen["pass"]


@pytest.mark.parametrize(
    ("first", "second", "dead"),
    [
        ("do: attacks", "do: hack", True),
        ("do: hack", "do: attacks", False),
        ("{when: {self.pap: under 5}, do: hack}", "{when: {self.pap: at most 4}, do: hack}", True),
        ("{when: {self.pap: under 5}, do: hack}", "{when: {self.pap: at most 5}, do: hack}", False),
        ("{when: {self.pap: [1, 2]}, do: hack}", "{when: {self.pap: 2}, do: hack}", True),
        ("{when: {self.pap: 2}, do: hack}", "{when: {self.pap: [1, 2]}, do: hack}", False),
        ("{when: {self.pap: 2}, do: hack}", "{when: {foe1.pap: 2}, do: hack}", False),
        ("{when: {self.fatigue: at least 0}, do: hack}", "do: hack", True),
        ("do: pass", "{when: {self.pap: over foe1.pap}, do: hack}", False),
        ("do: pass", "{when: {self.prone: 2}, do: hack}", True),
    ],
)
def test_a_rule_is_called_dead_only_if_it_surely_is(write, first, second, dead):
    card = load_policy(write(f"rules:\n  - {first}\n  - {second}"))

    assert list(dead_rules(card)) == [2] * dead


@EVERY_KIND
def test_no_rule_that_fires_is_called_dead(scenario):
    played = round_robin(scenario, ["tactician", "brawler"], 20, runner=ALONE)
    rules = [rule for usage in played.usage for rule in usage.rules]

    assert any(rule.fired for rule in rules)
    assert not any(rule.fired and rule.never for rule in rules)


def test_check_names_the_rules_that_never_can_fire(redash, write):
    assert "Rule 3 can never fire: rule 2" in redash("check", write(WASTEFUL)).out


def test_a_copied_entrant_moves_ratings_but_no_nash_average():
    entrants = ["brawler", "tripper", "exhauster"]
    before, after = (
        {rank.policy: rank for rank in round_robin("twins", each, 200, runner=ALONE).ranking}
        for each in (entrants, [*entrants, "brawler"])
    )

    for name in entrants:
        assert after[name].nash_average == pytest.approx(before[name].nash_average, abs=1e-9)
        assert after[name].rating != pytest.approx(before[name].rating, abs=1)
    assert after["brawler #2"].nash_average == pytest.approx(before["brawler"].nash_average)


def test_rock_paper_and_scissors_are_reported_as_a_cycle(redash, write):
    styles = {
        "rock": ("pierce", "avoid", "slashing"),
        "paper": ("chop", "deflect", "piercing"),
        "scissors": ("slash", "evade", "chopping"),
    }
    command = ["arena", "twins", "--fights", 400, "idle"]
    for name, (attack, defence, stops) in styles.items():
        write(f"rules: [do: [{defence}, {attack}]]", name)
        command += [name, f"--set=actions.{defence}.versus.{stops}=15"]
    result = parsed(redash(*command, "--json"))
    ranks = {rank["policy"]: rank for rank in result["ranking"]}

    assert result["cycles"] == [["rock", "scissors", "paper"]]
    assert "rock beats scissors beats paper beats rock" in redash(*command).out
    assert [ranks[name]["worst"]["b"] for name in styles] == ["paper", "scissors", "rock"]
    assert [ranks[name]["nash_average"] for name in styles] == pytest.approx([0.5] * 3)
    assert (ranks["idle"]["nash_weight"], ranks["idle"]["nash_average"] < 0.5) == (0, True)


def test_examples_are_the_fights_that_they_claim_to_be():
    played = round_robin("twins", ["random", "brawler"], 1100, seed=3, runner=ALONE)
    (match,) = played.matches
    win, loss, longest = (played.replay(bout) for bout in match.examples.values())

    assert win.winner == match.examples["quickest_win"].side
    assert loss.winner not in (None, match.examples["quickest_loss"].side)
    assert max(win.round, loss.round) < match.rounds.median < longest.round == match.rounds.longest


def test_several_scenarios_count_equally(redash):
    command = "arena", "twins", "brawler", "random", "--fights", 100, "--json"
    both = parsed(redash(*command, "--also", "master-vs-novice", "--also", "twins"))
    scores = {match["scenario"]: match["score"] for match in both["matches"]}

    assert list(scores) == ["twins", "master-vs-novice", "twins #2"]
    assert scores["twins #2"] == parsed(redash(*command, "--seed", 2))["matches"][0]["score"]
    assert both["payoffs"][0]["score"] == pytest.approx(np.mean(list(scores.values())))


def test_a_pinned_entrant_gets_no_nash_average():
    ranking = round_robin("twins", ["brawler", "idle"], 2, side="Pete", runner=ALONE).ranking

    assert [rank.nash_average for rank in ranking] == [None, None]


def test_finished_jobs_are_reused_until_the_card_changes(redash, write, monkeypatch):
    played, play_out = [], matches.play_out
    monkeypatch.setattr(matches, "play_out", lambda *given: played.append(1) or play_out(*given))

    def run(card, *options):
        played.clear()
        outcome = redash("arena", "twins", write(card), "idle", "--fights", 10, "--json", *options)
        return len(played), parsed(outcome)

    first = run("rules: [do: hack]")

    assert run("rules: [do: hack]") == (0, first[1])
    assert run("rules: [do: hack]", "--fresh") == first
    assert run("rules: [do: chop]")[0] == first[0] == 1


def test_csv_keeps_names_as_text_and_replaces_only_its_own_kind(redash, write):
    write("rules: [do: hack]", "=cmd.yaml")
    command = "arena", "twins", "=cmd.yaml", "idle", "--fights", 10, "--json", "--csv"
    parsed(redash(*command, "out.csv"))
    (match,) = parsed(redash(*command, "out.csv"))["matches"]
    (row,) = csv.DictReader(Path("out.csv").read_text().splitlines())

    assert (row["a"], float(row["score"]), row["fights"]) == ("'=cmd.yaml", match["score"], "10")
    assert redash(*command, "=cmd.yaml").status == 2
    assert redash(*command[:-1], "--html", "out.csv").status == 2


@pytest.mark.parametrize(
    ("old", "new", "options", "status", "words"),
    [
        ("brawler", "tactician", ["--require", "better"], 0, "tactician is better than brawler."),
        ("tactician", "brawler", [], 0, "is not better than tactician by 2 points"),
        ("brawler", "brawler", ["--require", "better"], 1, "is not better"),
        ("brawler", "brawler", ["--require", "no-worse"], 0, "is not worse"),
        ("tactician", "brawler", ["--require", "no-worse"], 1, "is worse than"),
        ("idle", "brawler", ["--against", "random", "--side", "Pete"], 0, "than idle against"),
        ("brawler", "tactician", ["--max-fights", 2, "--require", "better"], 1, "Undecided"),
        ("brawler", "tactician", ["--side", "Pete"], 2, "--against"),
        ("brawler", "tactician", ["--margin", 2], 2, "such as 0.02"),
    ],
)
def test_compare_answers_and_can_fail_a_build(redash, old, new, options, status, words):
    outcome = redash("compare", "twins", old, new, *options)

    assert outcome.status == status
    assert words in outcome.out + outcome.err


def test_compare_counts_the_gain_in_points_of_score():
    certain = load_scenario("twins", SUDDEN_DEATH | PETE_FIRST)
    duel = compare(certain, "idle", "brawler", runner=ALONE)
    beside = compare(certain, "idle", "brawler", "idle", side="Pete", runner=ALONE)

    assert (duel.passed, duel.gain, beside.passed, beside.gain) == (True, 0.5, True, 0.5)
    assert duel.fights < 30
