"""docs/extending.md: a ruleset from outside the package, and a new effect."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import redash_env
from redash_env import Fight, RedashError, load_scenario, register_ruleset
from redash_env.rulesets import outside
from redash_env.rulesets.freshness import version_of
from redash_experiments.arena import play_match
from redash_experiments.jobs import Runner

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "haymaker"
PAGE = (ROOT / "docs" / "extending.md").read_text("utf-8")
BOUT = "haymaker-bout"


@pytest.fixture(autouse=True)
def nothing_registered(monkeypatch):
    monkeypatch.setenv(outside.VARIABLE, "")
    outside.folders_in.cache_clear()
    yield
    outside.folders_in.cache_clear()


@pytest.fixture
def haymaker():
    register_ruleset(EXAMPLE)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def copy_as(name, parent):
    folder = shutil.copytree(EXAMPLE, parent / name)
    edit(folder / "__init__.py", 'name="haymaker"', f'name="{name}"')
    return folder


def duel_of(ruleset):
    return {"ruleset": ruleset, "fighters": {"Red": {}, "Blue": {}}}


def python(code, folder, **variables):
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_page_quotes_the_example_and_its_test_passes(monkeypatch):
    *quotes, test = blocks("py")
    assert all(quote in (EXAMPLE / "__init__.py").read_text("utf-8") for quote in quotes)
    monkeypatch.chdir(ROOT)
    exec(test, {"redash_env": redash_env})


def test_a_file_cannot_name_code_to_run(tmp_path, monkeypatch):
    folder = copy_as("stranger", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    for name in "stranger", str(folder), "./stranger/__init__.py", ["stranger"]:
        with pytest.raises(RedashError, match="unknown ruleset"):
            load_scenario(duel_of(name))
    assert "stranger" not in sys.modules


def test_an_installed_ruleset_is_imported_only_once_it_is_named(tmp_path, monkeypatch):
    copy_as("installed_game", tmp_path)
    (about := tmp_path / "installed_game-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: installed-game\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[redash.rulesets]\ngame = installed_game\n")
    monkeypatch.syspath_prepend(tmp_path)
    load_scenario("playtest", {"rules.max_rounds": 3})
    assert "installed-game" in outside.outside_folders()
    assert "installed_game" not in sys.modules
    assert load_scenario(duel_of("Installed Game")).action_names[0] == "jab"


@pytest.mark.parametrize(
    ("name", "words"),
    [("eprp", "already a ruleset"), ("json", "already has a module"), ("a.b", "letters, digits")],
)
def test_a_name_that_would_hide_another_is_refused(name, words, tmp_path):
    def use():
        register_ruleset(copy_as(name, tmp_path))
        load_scenario(duel_of(name))

    with pytest.raises(RedashError, match=words):
        use()


def test_mistakes_in_setting_one_up_are_named(tmp_path, haymaker):
    with pytest.raises(RedashError, match=r"no __init__\.py"):
        register_ruleset(tmp_path)
    register_ruleset(shutil.copytree(EXAMPLE, tmp_path / "renamed"))
    with pytest.raises(RedashError, match='name="renamed"'):
        load_scenario(duel_of("renamed"))
    with pytest.raises(RedashError, match="for 2 fighters, not 3"):
        load_scenario(BOUT, {"Red.count": 2})
    with pytest.raises(RedashError, match="did you mean 'might'"):
        load_scenario(BOUT, {"Red.mihgt": 2})


def test_the_version_follows_a_constant_from_anywhere(haymaker, monkeypatch):
    ruleset = load_scenario(BOUT).ruleset
    assert version_of(ruleset, EXAMPLE) == ruleset.sources
    monkeypatch.setattr("redash_env.engine.dice.STEP", 1)  # two calls away, in another package
    assert version_of(ruleset, EXAMPLE) != ruleset.sources


def test_a_worker_refuses_a_ruleset_that_was_edited_meanwhile(haymaker):
    scenario = load_scenario(BOUT)
    sent = pickle.dumps(scenario)
    assert pickle.loads(sent).data == scenario.data
    with pytest.raises(RedashError, match="has changed"):
        pickle.loads(sent.replace(scenario.ruleset.sources.encode(), b"0" * 16))


@pytest.mark.slow
def test_the_new_effect_works_as_printed(tmp_path):
    shutil.copytree(ROOT / "redash_env", tmp_path / "redash_env", ignore=lambda *_: ["__pycache__"])
    for change in blocks("diff")[0].split("--- ")[1:]:
        file, *lines = change.splitlines(True)
        old = "".join(line[1:] for line in lines if line[0] == " ")
        edit(tmp_path / file.strip(), old, "".join(line[1:] for line in lines))
    code = """
from redash_env import Fight, load_scenario
setting = load_scenario("eprp-duel", {"actions.second_wind": {"effect": "heal", "uses": 1}})
state = {"state": {"mover": "Ranger"}, "fighters": {"Ranger": {"life_points": 50}}}
fight = Fight.from_state({"scenario": setting, **state}, dice=[3, 4])
fight.step("second_wind")
print(fight.fighters["Ranger"].life_points, "second_wind" in fight.legal_actions())
"""
    assert python(code, tmp_path, NUMBA_DISABLE_JIT="1").stdout == "57 False\n"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environments_take_it(haymaker):
    check_env(gym.make("redash/Duel-v0", scenario=BOUT, opponent="brawler").unwrapped)
    api_test(redash_env.aec_env(BOUT), num_cycles=50)
    envs = gym.make_vec("redash/Duel-v0", num_envs=8, scenario=BOUT, opponent="tactician")
    envs.reset(seed=0)
    rewards = {reward for _ in range(100) for reward in envs.step([0] * 8)[1]}
    assert rewards == {-1, 0, 1}
    fight = Fight(BOUT, seed=0)
    fight.step("wind_up")
    assert Fight.from_state(fight.to_state()).features() == fight.features()


def score_and_process(scenario, seed):
    return play_match(scenario, "tactician", "brawler", 200, seed).score, os.getpid()


@pytest.mark.slow
def test_workers_that_started_before_it_was_registered_play_it():
    runner = Runner(workers=2)
    runner.map(dict, [{}, {}])
    register_ruleset(EXAMPLE)
    jobs = [{"scenario": load_scenario(BOUT), "seed": seed} for seed in range(2)]
    scores, processes = zip(*runner.map(score_and_process, jobs), strict=True)
    assert os.getpid() not in processes
    assert list(scores) == [score_and_process(**job)[0] for job in jobs]


@pytest.mark.slow
def test_the_commands_take_it_and_training_learns_it(haymaker, redash):
    def run(*arguments):
        outcome = redash(*arguments, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    assert BOUT in [entry["name"] for entry in run("list")["scenarios"]]
    assert not run("check", BOUT)["foregone"]
    winner = run("fight", BOUT, "search", "random", "--seed", 0, "--save", "bout.json")["winner"]
    assert f"{winner} wins" in redash("replay", "bout.json").out
    assert run("odds", BOUT)["exchanges"][0]["mean_damage"] == pytest.approx(3.5)
    assert run("solve", BOUT, "--set", "rules.max_rounds=2")["value"] == pytest.approx(0.5)
    run("train", BOUT, "--steps", 300_000, "--out", "npc", "--workers", 1, "--fights", 100)
    match = run("arena", BOUT, "npc", "brawler", "--workers", 2, "--seed", 1)["matches"][0]
    assert match["interval"][0] > 0.5


@pytest.mark.slow
def test_an_edit_never_runs_stale_code(tmp_path):
    folder = copy_as("edited", tmp_path)
    read = 'from pathlib import Path\nBASE = int(Path("base.txt").read_text())\nAction = '
    edit(folder / "__init__.py", "Action = ", read)
    edit(folder / "__init__.py", "roll(fight, 6)", "BASE + roll(fight, 6)")
    code = f"""
from redash_env import Fight
fight = Fight({duel_of("edited")}, dice=[1, 4])
fight.step("jab")
print(20 - fight.fighters["Blue"].life_points)
"""

    def damage_and_compiled(base):
        (tmp_path / "base.txt").write_text(str(base))
        done = python(code, tmp_path, REDASH_RULESETS=str(folder), NUMBA_CACHE_DIR=str(tmp_path))
        return int(done.stdout), "Compiling" in done.stderr

    assert [damage_and_compiled(base) for base in (0, 0, 1)] == [(4, True), (4, False), (5, True)]
    edit(folder / "__init__.py", "BASE + roll", "BASE * roll")
    assert damage_and_compiled(1) == (4, True)
