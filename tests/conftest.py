import os
import sys
from typing import NamedTuple

import pytest

from redash_env.batch import Batch
from redash_env.engine.recorder import Recorder
from redash_env.scenario import load_scenario, shipped_scenarios
from redash_experiments.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


# These differ from a sister scenario only in their numbers.
VARIANTS = (
    "actor-reactor-brawl",
    "dagger-vs-greataxe",
    "gauntlet-held-out",
    "master-vs-novice",
    "playtest",
    "pocket",
)


@pytest.fixture(
    params=[
        pytest.param(name, marks=[pytest.mark.slow] * (name in VARIANTS))
        for name in shipped_scenarios()
    ]
)
def scenario(request):
    """Each shipped scenario's name, so that a new one meets every contract."""
    return request.param


# A scenario for each compiled kernel, and whether it keeps a log. The most used come first.
KERNELS = [
    ("twins", True),
    ("twins", False),
    ("ambush", False),
    ("ambush", True),
    ("eprp-duel", True),
    ("actor-reactor-duel", False),
    ("eprp-duel", False),
    ("actor-reactor-duel", True),
]


@pytest.fixture(scope="session", autouse=True)
def compiled_in_shares():
    """Under xdist each worker compiles its share, rather than every worker compiling them all."""
    if workers := int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 0)):
        worker = int(os.environ["PYTEST_XDIST_WORKER"].removeprefix("gw"))
        for name, recorded in KERNELS[worker::workers]:
            Batch(load_scenario(name), 1, recorder=Recorder() if recorded else None)


@pytest.fixture(autouse=True)
def kept_jobs(monkeypatch, tmp_path_factory, request):
    """No test reuses another's finished jobs, or leaves any in the user's cache."""
    folder = tmp_path_factory.getbasetemp() / "jobs" / str(id(request.node))
    monkeypatch.setenv("REDASH_JOBS", str(folder))
    return folder


@pytest.fixture
def write(tmp_path):
    """Save text or bytes as a user's file, and give its path."""

    def save(content, name="mine.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def redash(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["redash", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        lines = [line for line in err.splitlines(True) if not line.startswith("Compiling ")]
        return Outcome(ended.value.code, out, "".join(lines))

    return run
