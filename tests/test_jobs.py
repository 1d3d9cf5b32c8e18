import os
import subprocess
import sys
import time

import numpy as np
import pytest

from redash_env import RedashError, load_policy, load_scenario
from redash_experiments import job_store
from redash_experiments.job_store import Keys
from redash_experiments.jobs import Runner

CALLS = []


def square(number, fail=False):
    CALLS.append(number)
    if number == 3 and os.environ.get("INTERRUPT"):
        raise KeyboardInterrupt
    if fail:
        raise RedashError(f"no square of {number}")
    return {"square": np.int64(number**2), "blob": bytes([number]), "pair": (number, 0.1)}


def squares(count):
    return [{"square": n**2, "blob": bytes([n]), "pair": [n, 0.1]} for n in range(count)]


def numbers(count):
    CALLS.clear()
    return [{"number": number} for number in range(count)]


def key(**job):
    return Keys(square).of(job)


@pytest.mark.parametrize("threads", [False, True])
def test_results_come_in_order_as_json_and_bytes(threads):
    seen = []
    runner = Runner(1 + threads, progress=lambda *report: seen.append(report))

    assert runner.map(square, numbers(5), "Squares", threads) == squares(5)
    assert seen == [("Squares", done, 5) for done in range(6)]


def test_an_interrupted_run_resumes(tmp_path, monkeypatch):
    runner = Runner(1, keep=tmp_path)
    monkeypatch.setenv("INTERRUPT", "1")
    with pytest.raises(KeyboardInterrupt):
        runner.map(square, numbers(5))
    monkeypatch.delenv("INTERRUPT")

    assert runner.map(square, numbers(5)) == squares(5)
    assert CALLS == [3, 4]


@pytest.mark.parametrize("damage", [lambda b: b[:-5], lambda b: b.replace(b": 0,", b": 7,")])
def test_a_damaged_result_is_worked_out_again(tmp_path, damage):
    runner = Runner(1, keep=tmp_path)
    runner.map(square, numbers(1))
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))

    assert (runner.map(square, numbers(1)), CALLS) == (squares(1), [0])


def test_a_folder_that_cannot_be_written_costs_one_warning(write, capsys):
    assert Runner(1, keep=write("a file") / "jobs").map(square, numbers(3)) == squares(3)
    assert capsys.readouterr().err.count("not being kept") == 1


def test_old_results_are_cleared_away_and_other_files_are_not(tmp_path, write):
    for path in write("", "old.job"), write("", "mine.txt"):
        os.utime(path, (0, 0))
    Runner(1, keep=tmp_path).map(square, [])

    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_the_key_covers_the_contents_of_cards_scenarios_and_paths(write):
    def keys(text, overrides):
        path = write(text)
        scenario = load_scenario("twins", overrides)
        return key(policy=load_policy(path)), key(scenario=scenario), key(path=path)

    first = keys("rules: [do: hack]", {"Pete.skills.melee": 1})

    assert keys("rules: [do: hack]", {"Pete.skills.melee": 1}) == first
    assert {*keys("rules: [do: chop]", {"Pete.skills.melee": 2})}.isdisjoint({*first, None})
    assert key(number=1) != key(number=True)


def test_the_key_covers_the_products_sources(monkeypatch):
    before = key(number=1)
    monkeypatch.setattr(job_store, "sources", lambda: "edited")

    assert key(number=1) != before


def test_a_users_python_is_never_kept():
    assert key(policy=load_policy(lambda view: view.legal[-1])) is None


def test_a_mistake_in_a_worker_process_arrives_as_it_was_raised():
    assert Runner(2).map(square, numbers(4)) == squares(4)
    assert CALLS == []
    with pytest.raises(RedashError, match=r"^no square of 2$"):
        Runner(2).map(square, [{"number": 1}, {"number": 2, "fail": True}])


def test_a_ray_address_must_name_a_port():
    with pytest.raises(RedashError, match="HOST:PORT"):
        Runner(ray="nowhere").map(square, numbers(1))


KILLED = """
import os, time
from pathlib import Path
from redash_experiments.jobs import Runner

def work(number):
    Path(f"started {number} {os.getpid()}").touch()
    time.sleep(60 if number > 1 and Path("slow").exists() else 0)
    return number

print(Runner(2, keep=Path("kept")).map(work, [{"number": n} for n in range(4)]))
"""


@pytest.mark.slow
def test_a_killed_run_leaves_no_workers_and_resumes(write, tmp_path):
    def until(condition):
        for _ in range(600):
            if condition():
                return
            time.sleep(0.1)
        raise AssertionError("it never happened")

    command, slow = [sys.executable, write(KILLED, "killed.py")], write("", "slow")
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as run:
        until(lambda: len([*tmp_path.glob("kept/*.job"), *tmp_path.glob("started*")]) == 6)
        run.kill()
        assert run.communicate(timeout=30)[0] == b""  # the workers hold the pipe until they exit
    for path in slow, *tmp_path.glob("started*"):
        path.unlink()

    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "[0, 1, 2, 3]\n"
    assert sorted(path.name.split()[1] for path in tmp_path.glob("started*")) == ["2", "3"]
