"""The figures themselves depend on the machine, so these tests use work of a known length."""

import json

import pytest

from redash_env import load_scenario
from redash_env.rulesets import MODULES
from redash_env.storage import shipped
from redash_experiments.bench import timing
from redash_experiments.bench.interfaces import JOBS, Job
from redash_experiments.bench.peers import Peer
from redash_experiments.bench.report import figure
from redash_experiments.bench.timing import Rate


@pytest.fixture
def bench(redash):
    return lambda words: redash("bench", "--seconds", 0, *words.split())


@pytest.fixture
def no_extras(monkeypatch):
    monkeypatch.setattr(timing, "find_spec", lambda _: None)


def test_a_rate_is_the_median_of_three_runs_after_a_warm_up():
    counts = iter([1000, 2, 90, 6])

    assert timing.rate(lambda: (next(counts), 2.0), 0).timed == 3


@pytest.mark.parametrize(
    ("value", "text"),
    [(6_034_000, "6.03M"), (999_700, "1.00M"), (198_200, "198K"), (1.5, "1.50"), (0.25, "0.250")],
)
def test_a_figure_has_three_digits(value, text):
    assert figure(value) == text


def test_it_measures_what_is_asked_on_each_scenario(bench):
    speeds = json.loads(bench("twins pocket --only vector-64 --only Fight --json").out)["speeds"]

    assert [(speed["name"], speed["scenario"]) for speed in speeds] == [
        (name, scenario) for name in ("vector-64", "fight") for scenario in ("twins", "pocket")
    ]
    assert "steps/s" in bench("--only single").out


def test_ratios_compare_like_with_like(bench, monkeypatch):
    monkeypatch.setattr(timing, "find_spec", lambda _: True)
    monkeypatch.setattr(Peer, "title", "rival")
    monkeypatch.setattr(Peer, "run", lambda *_: Rate(2000, 1000))
    monkeypatch.setattr(Job, "run", lambda *_: Rate(8000, 3000))

    assert bench("twins pocket --peers --only vector --markdown").out.splitlines() == [
        "| Name | Unit | twins | pocket |",
        "|---|---|---:|---:|",
        "| vector | steps/s | 8.00K | 8.00K |",
        "",
        "| Name | Peer | Timed | Its steps/s | twins | pocket |",
        "|---|---|---|---:|---:|---:|",
        "| vector | rival | step call | 2.00K | 4.00x | 4.00x |",
        "| vector | rival | whole loop | 1.00K | 3.00x | 3.00x |",
    ]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("--only vectr", "did you mean 'vector'"),
        ("--peers", 'needs pgx: pip install "redash-env[peers]"'),
        ("--only export", 'pip install "redash-env[onnx]"'),
        ("--peers --only arena", "compares only these: vector"),
        ("--markdown --json", "not both"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_timed(bench, no_extras, words, advice):
    status, out, err = bench(words)

    assert (status, out) == (2, "")
    assert advice in err


def test_a_job_that_lacks_its_package_is_skipped_unless_asked_for(bench, no_extras, monkeypatch):
    monkeypatch.setattr(Job, "run", lambda *_: Rate(1, 1))
    _, out, err = bench("")

    assert "Skipping export" in err
    assert "export" not in out
    assert "start-up" in out


def test_each_ruleset_has_an_untuned_duel_and_team_fight():
    scenarios = [load_scenario(path) for path in shipped("bench").values()]

    assert sorted((each.ruleset.name, each.has_teams) for each in scenarios) == sorted(
        (name, teams) for name in MODULES for teams in (False, True)
    )


@pytest.mark.slow
def test_every_kind_of_job_runs(bench):
    names = [name for name in JOBS if not name.endswith(("-1", "-65536", "-8", "-16", "-32"))]
    words = " ".join(f"--only {name}" for name in names)
    speeds = json.loads(bench(f"--set rules.max_rounds=5 {words} --json").out)["speeds"]

    assert [speed["name"] for speed in speeds if speed["value"] > 0] == names


@pytest.mark.slow
def test_a_peer_is_timed_in_its_own_process(bench):
    (ratio,) = json.loads(bench("--peers --only single --json").out)["ratios"]

    assert "CartPole" in ratio["peer"]
    assert ratio["ratio"] == ratio["ours"] / ratio["theirs"]
