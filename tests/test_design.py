"""`balance` and `study`: their reasoning on made-up results, then on real training."""

import json
from pathlib import Path

import numpy as np
import pytest

from redash_env import RedashError, load_policy, load_scenario
from redash_env.storage import shipped
from redash_experiments.design import training
from redash_experiments.design.balance import Trial, balance, is_mirror
from redash_experiments.design.noise import estimates
from redash_experiments.design.reports import balance_report
from redash_experiments.design.study import run_study
from redash_experiments.design.study_file import load_study
from redash_experiments.design.training import Effort
from redash_experiments.jobs import Runner

STUDY = """
scenario: twins
sweep: {set: Pete.pap_bonus, values: [0, 40]}
"""


class Oracle:
    """A runner that answers each adjustment from a formula, in place of training."""

    def __init__(self, score, taken=lambda job: {"chop": 1}):
        self.score, self.taken, self.jobs = score, taken, []

    def map(self, function, jobs, about):
        if function is training.self_play:
            return [training.pack(load_policy("champion", job["scenario"])) for job in jobs]
        self.jobs += jobs
        return [self.answer(job) for job in jobs]

    def answer(self, job):
        names = job["scenario"].action_names
        taken = [self.taken(job).get(name, 0) for name in names]
        score = self.score(job)
        return {
            "score": score,
            "won_by": {"killed": score},
            "offered": [10] * len(names),
            "taken": taken,
        }


def verdicts(result):
    return {each.action: each.verdict for each in result.actions}


@pytest.mark.parametrize("runs", [2, 3])
def test_intervals_cover_the_truth_when_noise_differs_between_rows(runs):
    generator = np.random.default_rng(0)
    noise = 0.01 * np.sqrt(4 / generator.chisquare(4, (300, 20, 1)))
    tables = noise * generator.normal(size=(300, 20, runs))

    covered = [each.within_noise for table in tables for each in estimates(table, 10**9)]

    assert 0.94 < np.mean(covered) < 0.99


def test_runs_that_agree_exactly_still_leave_the_dice_in_the_interval():
    (estimate,) = estimates([[0.6] * 30], fights=100)
    assert estimate.high - estimate.mean == pytest.approx(2.045 * 0.05 / 30**0.5, rel=1e-3)


def test_a_survey_names_dominant_useful_replaceable_and_dead_actions():
    def score(job):
        lost = set(job["forbid"])
        return (
            0.5
            - 0.3 * ("trip" in lost)
            - 0.3 * ("stand" in lost)
            - 0.1 * ({"chop", "slash"} <= lost)
        )

    def taken(job):
        usual = {"trip": 6, "stand": 1, "chop": 1, "slash": 1, "block": 3}
        rise = {("chop",): {"slash": 2}, ("slash",): {"chop": 2}}.get(job["forbid"], {})
        return {name: count for name, count in (usual | rise).items() if name not in job["forbid"]}

    result = balance("twins", runner=Oracle(score, taken))

    named = {"trip": "dominant", "stand": "useful", "chop": "replaceable", "slash": "replaceable"}
    assert verdicts(result) == dict.fromkeys(verdicts(result), "dead") | named | {
        "block": "within noise"
    }
    assert {each.restriction: each.worth for each in result.restrictions}[
        "no chop or slash"
    ] == pytest.approx(0.1)


def test_rare_actions_that_are_missed_together_are_then_tried_one_by_one():
    result = balance("twins", runner=Oracle(lambda job: 0.5 - 0.1 * ("feint" in job["forbid"])))

    assert (verdicts(result)["feint"], verdicts(result)["stun"]) == ("useful", "dead")


def test_a_rare_action_whose_loss_is_large_in_only_one_run_is_not_called_dead():
    oracle = Oracle(lambda job: 0.5 - 0.3 * ("stand" in job["forbid"] and job["team"]))

    found = verdicts(balance("twins", runner=oracle))

    assert (found["stand"], found["stun"]) == ("within noise", "dead")


class Unoffered(Oracle):
    """Its NPCs never meet any action but Chop, so that only random play finds the others."""

    def answer(self, job):
        offered = np.isin(job["scenario"].action_names, ["chop"]) * 10
        return super().answer(job) | {"offered": offered}


def test_an_action_that_is_never_legal_is_not_called_dead():
    scenario = load_scenario("twins", {"allowed": ["chop", "trip", "stand", "avoid"]})
    oracle = Unoffered(lambda job: 0.5)

    result = balance(scenario, runner=oracle)

    found, report = verdicts(result), balance_report(result)
    assert (found["stand"], found["hack"]) == ("dead", "never available")
    assert not any("hack" in job["forbid"] for job in oracle.jobs)
    assert report.findings[-1].startswith("Never available")
    assert "hack" in report.findings[-1]
    assert "hack" not in str(report.tables)


def test_an_action_that_only_the_other_team_has_is_never_available_to_a_pinned_side():
    scenario = load_scenario("twins", {"Steve.allowed": ["chop"]})

    def tried(side):
        return balance(scenario, [Trial(("hack",))], side, runner=Unoffered(lambda job: 0.5))

    assert verdicts(tried("Steve")) == {"hack": "never available"}
    assert verdicts(tried("Pete")) == {"hack": "dead"}


def test_only_a_survey_of_every_action_may_say_that_none_is_dominant():
    oracle, claim = Oracle(lambda job: 0.5), "No action is dominant."

    assert claim in balance("twins", runner=oracle).findings()
    assert claim not in balance("twins", [Trial(("slash",))], runner=oracle).findings()


def test_naming_targets_does_not_hide_a_dominant_attack_in_a_team_fight():
    def taken(job):
        return {"chop": 6, "avoid": 6, "walk": 6, "foe1": 18}

    oracle = Oracle(lambda job: 0.5 - 0.3 * bool(job["forbid"]), taken)

    assert verdicts(balance("ambush", [Trial(("chop",))], runner=oracle)) == {"chop": "dominant"}


def test_a_pinned_side_is_measured_against_its_own_unrestricted_score():
    oracle = Oracle(lambda job: 0.8 - 0.1 * bool(job["forbid"]))
    result = balance("master-vs-novice", [Trial(("Trip",))], "master", runner=oracle)

    assert [(each.action, each.worth) for each in result.actions] == [("trip", pytest.approx(0.1))]
    assert {job["team"] for job in oracle.jobs} == {1}


def test_unequal_sides_are_each_restricted_in_turn():
    oracle = Oracle(lambda job: [0.2, 0.8][job["team"]] - 0.1 * bool(job["always"]))
    result = balance("master-vs-novice", [Trial(always=("chop",))], runner=oracle)

    assert [each.worth for each in result.restrictions] == pytest.approx([0, 0.1])
    assert [is_mirror(load_scenario(name)) for name in ("twins", "master-vs-novice")] == [
        True,
        False,
    ]


def test_a_handicap_changes_only_the_restricted_side():
    oracle = Oracle(lambda job: 0.5)
    balance("twins", [Trial(handicap="Reveal First")], runner=oracle)

    for job in oracle.jobs[-2:]:
        fighters = job["scenario"].data["fighters"].values()
        assert [each["telegraphs"] for each in fighters] == [job["team"] == 0, job["team"] == 1]


def test_a_study_closes_in_on_the_even_value_and_compares_versions(write):
    def score(job):
        bonus = job["scenario"].data["fighters"]["Pete"]["pap_bonus"]
        return 0.4 + bonus / 100 - 0.05 * bool(job["forbid"])

    versions = "versions: [{name: As written}, {name: No trip, forbid: trip}, {name: Same}]"
    result = run_study(load_study(write(STUDY + versions)), Effort(), Oracle(score))

    assert [(even.version, round(even.value)) for even in result.even] == [
        ("As written", 10),
        ("No trip", 15),
        ("Same", 10),
    ]
    assert all(even.interval[0] < even.value < even.interval[1] for even in result.even)
    assert [point.value for point in result.lines["No trip"]] == [0, 15, 40]
    findings = "\n".join(result.findings())
    assert "No trip at Pete.pap_bonus 0 changes Pete's score by -5.0 points" in findings
    assert findings.count("within training noise") == 3


def test_a_study_closes_in_on_a_whole_number_where_the_key_needs_one(write):
    oracle = Oracle(lambda job: 0.4 + job["scenario"].data["fighters"]["Pete"]["pap_bonus"] / 77)
    result = run_study(load_study(write(STUDY.replace("40", "40.0"))), Effort(), oracle)

    assert [point.value for point in result.points] == [0, 8, 40]


def test_each_point_is_what_the_same_overrides_would_give_on_the_command_line(write):
    write("fighters: {Ann: {species: goblin}, Bob: {}}", "duel.yaml")
    text = "scenario: duel.yaml\nset: {Bob.species: goblin}\n"
    text += "sweep: {set: Ann.species, values: [ogre]}"
    study = load_study(path := write(text), {"Bob.species": "wolf"}, side="bob")
    changes = {"Ann.species": "ogre", "Bob.species": "wolf"}

    point = study.at(study.versions[0], "ogre")

    assert point.data == load_scenario(path.with_name("duel.yaml"), changes).data
    assert study.team == 1


def test_a_study_says_when_no_value_is_even(write):
    result = run_study(load_study(write(STUDY)), Effort(), Oracle(lambda job: 0.7))
    assert result.findings() == ["The fight is not even anywhere in the sweep."]


@pytest.mark.parametrize("name", shipped("studies"))
def test_every_point_of_a_shipped_study_is_valid(name):
    assert load_study(name).entry.about.endswith("?")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STUDY + "run: 3", "line 4: run: unknown key 'run'; did you mean 'runs'"),
        (STUDY + "runs: 1", "1 is outside 2 to 100"),
        (STUDY + "side: Pat", "unknown team 'Pat'"),
        (STUDY.replace("40", "-1"), "line 3: sweep.values.2: .*-1 is outside"),
        (STUDY.replace("40", "0"), "0 is given twice"),
        (STUDY.replace("pap_bonus", "pap_bonsu"), "did you mean 'pap_bonus'"),
        (STUDY.replace("twins", "twin"), "line 2: scenario: unknown scenario"),
        (STUDY + "versions: [{name: A, forbid: tripp}]", "did you mean 'trip'"),
        (STUDY + "versions: [{name: A}, {name: A}]", "'A' is given twice"),
        (STUDY + "versions: [{name: A, set: {field: {width: 9, depth: 9}}}]", "add a field"),
        (STUDY + "versions: [{name: A, set: {pete.PAP bonus: 3}}]", "line 4: .* sweep sets this"),
        (STUDY + "versions: [{name: A, forbid: 'trip, hack'}]", r"write them as \[one, two\]"),
        (STUDY.replace("0, 40", "500, 1,000"), "line 3: write a thousand as 1000"),
        (STUDY.replace("40", "1.000"), "line 3: 1.000 could be 1 or 1000"),
        (STUDY + "start: bot.py:play", "cannot name Python code"),
        (STUDY.replace("0, 40", ", ".join(map(str, range(201)))), "at most 200 points"),
    ],
)
def test_a_mistake_in_a_study_is_found_before_any_training(write, text, message):
    with pytest.raises(RedashError, match=message):
        load_study(write(text))


def test_a_study_as_people_save_it_is_the_clean_one(write):
    messy = '\ufeffScenario: Twins\r\nSweep: {Set: pete.PAP bonus, values: ["0", "40"]}\r\n'
    clean, study = load_study(write(STUDY)), load_study(write(messy, "messy.yaml"))

    assert study.values == clean.values
    assert study.at(study.versions[0], 40).data == clean.at(clean.versions[0], 40).data


def test_a_fraction_in_quotes_is_a_number(write):
    text = STUDY.replace("pap_bonus", "weapon.reach").replace("0, 40", "'.5', '2.'")

    assert load_study(write(text)).values == [0.5, 2]


def test_a_study_finds_its_scenario_beside_it(write, redash, monkeypatch):
    redash("new", "playtest", "mine.yaml")
    path = write(STUDY.replace("twins", "mine.yaml"), "study.yaml")
    monkeypatch.chdir(path.parent.parent)

    assert load_study(path).scenario.data["rules"] == load_scenario("playtest").data["rules"]


def test_a_run_beside_a_study_does_not_hide_the_scenario_that_it_is_named_for(write):
    path = write(STUDY + "start: twins")
    path.with_name("twins").mkdir()

    study = load_study(path)

    assert (study.scenario.name, study.start) == ("twins", str(path.with_name("twins")))


def test_the_commands_train_and_report_with_names_kept_as_text(redash, write):
    quick = "--from", "champion", "--steps", 1, "--fights", 20, "--workers", 1
    write('{scenario: twins, about: "<b>$x$", versions: [{name: "<i>A"}]}', "study.yaml")

    study = redash("study", "study.yaml", *quick, "--html", "s.html", "--plot", "s.png")
    tried = redash("balance", "twins", *quick, "--forbid", "trip", "--json", "--html", "b.html")

    assert "<i>A" in study.out
    assert "&lt;i&gt;A" in Path("s.html").read_text()
    assert Path("s.png").read_bytes().startswith(b"\x89PNG")
    (action,) = json.loads(tried.out)["actions"]
    assert action["interval"][0] < action["worth"] < action["interval"][1]
    assert "is not a page" in redash("balance", "twins", "--html", "study.yaml").err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "expected"),
    [
        ({"doom": {"like": "chop", "pap": 0, "bonus": 15, "damage": 300}}, {"doom": "dominant"}),
        (
            {
                name: {"like": "chop", "pap": 0, "bonus": 15, "damage": 300}
                for name in ("doom", "gloom")
            },
            {"doom": "replaceable", "gloom": "replaceable"},
        ),
    ],
)
def test_planted_faults_are_found_from_an_npc_that_never_met_them(planted, expected):
    useless = {"flail": {"like": "hack", "pap": 30, "damage": 0}}
    changes = {f"actions.{name}": row for name, row in (planted | useless).items()}
    scenario = load_scenario("twins", changes | {"allowed": [*planted, "flail", "chop", "avoid"]})

    result = balance(scenario, effort=Effort(2, 150_000, 1000, parent="champion"), runner=Runner(1))

    assert verdicts(result).items() >= (expected | {"flail": "dead"}).items()
