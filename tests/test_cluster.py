"""A real Ray cluster of two nodes, cut off from every network."""

import json
import os
import secrets
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

# Only loopback exists inside, and every process inside dies with the script.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's namespaces")
def test_results_are_the_same_on_one_core_two_and_a_cluster_that_loses_a_worker(tmp_path):
    script = Path(__file__).with_name("ray_cluster.py")
    environment = os.environ | {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }
    with TemporaryDirectory() as short:  # Ray's sockets need a short path
        command = [*ISOLATED, sys.executable, script, short]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=900)
    results = json.loads((tmp_path / "results.json").read_text())

    assert results["one"] == results["two"] == results["ray"] == results["ray, with a death"]
    assert {"ran on head", "ran on second", "killed"} <= {path.name for path in tmp_path.iterdir()}
    assert results["nobody home"].startswith("no Ray cluster answers at 127.0.0.2:6379")
    assert results["mistake"].startswith("<lambda> chose 'fly'")
