"""Plays one arena in four ways. `test_cluster.py` runs this inside namespaces of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playing import write_npc

from redash_env import RedashError
from redash_experiments.arena import round_robin
from redash_experiments.jobs import Runner

FOLDER = Path.cwd()
ADDRESS = "127.0.0.2:6379"


def witness(view):
    """Notes where it runs, and kills its worker once when told to."""
    if (node := os.environ.get("TEST_NODE")) and view["round"] == 1:
        (FOLDER / f"ran on {node}").touch()
        with suppress(FileNotFoundError):
            (FOLDER / "kill").rename(FOLDER / "killed")
            os.kill(os.getpid(), signal.SIGKILL)
    return view.legal[view["self.life_points"] % len(view.legal) // 2]


def start_node(name, *options):
    command = [Path(sys.executable).with_name("ray"), "start", "--disable-usage-stats", *options]
    limits = ["--num-cpus=1", "--object-store-memory=80000000"]
    environment = os.environ | {"TEST_NODE": name}
    subprocess.run([*command, *limits], env=environment, check=True, stdout=sys.stderr)


def arena(runner):
    entrants = [witness, "tactician", FOLDER / "npc", "random"]
    played = round_robin("twins", entrants, 1100, runner=runner).to_json()
    searched = round_robin("twins", ["search:40", "brawler"], 12, runner=runner).to_json()
    return [played, searched]


def order_a_kill(about, done, total):
    if done == 1 and not (FOLDER / "killed").exists():
        (FOLDER / "kill").touch()


def refusal(action):
    try:
        action()
    except RedashError as error:
        return str(error)


def main():
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    write_npc(FOLDER / "npc")
    results = {"one": arena(Runner(1)), "two": arena(Runner(2))}
    results["nobody home"] = refusal(lambda: arena(Runner(ray=ADDRESS)))

    head = "--head", "--port=6379", "--include-dashboard=false", f"--temp-dir={sys.argv[1]}"
    start_node("head", *head, "--node-ip-address=127.0.0.2")
    start_node("second", f"--address={ADDRESS}", "--node-ip-address=127.0.0.3")
    cluster = Runner(ray=ADDRESS)
    results["ray"] = arena(cluster)
    results["ray, with a death"] = arena(Runner(ray=ADDRESS, progress=order_a_kill))
    results["mistake"] = refusal(
        lambda: round_robin("twins", [lambda view: "fly", "idle"], 2, runner=cluster)
    )
    (FOLDER / "results.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main()
