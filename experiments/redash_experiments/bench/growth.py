"""How CPU time and memory grow with each kind of size. It needs Linux.

python -m redash_experiments.bench.growth [NAME...]
"""

import json
import resource
import sys
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

import gymnasium as gym
from threadpoolctl import threadpool_limits

from redash_env import Fight, load_policy, load_scenario
from redash_experiments.arena import play_match
from redash_experiments.arena.tournament import round_robin
from redash_experiments.bench import interfaces
from redash_experiments.bench.report import figure, markdown
from redash_experiments.bench.timing import in_new_process
from redash_experiments.jobs import Runner
from redash_experiments.pages.replay import write_replay

DECISIONS_A_ROUND = 2  # in `idle_fight`
ATTACKS = "pierce", "slash", "chop", "bludgeon", "hack", "trip", "bash", "pummel"


def written(name: str, data: Any) -> str:
    Path(name).write_text(json.dumps(data, indent=1))  # JSON is YAML too
    return name


def card(rules: int, habit: int = 0) -> str:
    """Its rules never apply, so every one is tried. Then it attacks as `habit` says."""
    listed: list[Any] = [
        {"when": {"self.life_points": 300 + n, "self.pap": "over 0"}, "do": ATTACKS[n % 8]}
        for n in range(rules)
    ]
    weights = {ATTACKS[habit % 8]: 1 + habit // 8, "pierce" if habit % 8 else "slash": 1}
    return written(f"card-{habit}.yaml", {"rules": [*listed, {"do": weights}, {"do": "any"}]})


def stalemate(rounds: int) -> Any:
    return load_scenario("twins", {"rules.max_rounds": rounds})


def idle_fight(rounds: int, dice: list[int] | None = None) -> Fight:
    fight = Fight(stalemate(rounds), 0, dice=dice)
    while fight.decision:
        fight.step("pass")
    return fight


def log(rounds: int) -> None:
    fight = idle_fight(rounds)
    fight.narrate()
    fight.save("fight.json")


def text_frames(rounds: int) -> None:
    env = gym.make("redash/Duel-v0", scenario=stalemate(rounds), opponent=None, render_mode="ansi")
    env.reset(seed=0)
    while not env.step(env.get_wrapper_attr("action_names").index("pass"))[2]:
        env.render()


def many_actions(count: int) -> None:
    more = count - len(load_scenario("twins").action_names)
    added = {f"actions.cut_{n}": {"like": "slash", "pap": 1 + n % 4} for n in range(more)}
    interfaces.vector(load_scenario("twins", added), 16_384)


def roster(fighters: int, **more: Any) -> dict[str, Any]:
    entry = {"weapon": "gladius", "armour": "mail", "shield": "buckler", "skills": {"melee": 1}}
    return {f"F{n}": entry | {"team": "AB"[n % 2]} | more for n in range(fighters)}


def scenario_file(fighters: int) -> None:
    keys = "life_points", "pap_bonus", "map_bonus", "skills.melee", "abilities.strength"
    entries = roster(fighters)
    changes = {f"{name}.{key}": 100 for name in entries for key in keys}
    load_scenario(written("scenario.yaml", {"fighters": entries, "overrides": changes}))


def line_ups(fighters: int) -> None:
    drawn = roster(fighters, life_points={"between": [150, 250]})
    Fight(load_scenario({"fighters": drawn}), 0)


def search(budget: int) -> None:
    fight, planner = Fight("twins", 0), load_policy(f"search:{budget}")
    for _ in range(20):
        fight.choose(planner)


def study(points: int) -> None:
    from redash_experiments.design.study import run_study
    from redash_experiments.design.study_file import load_study
    from redash_experiments.design.training import Effort

    sweep = {"set": "Pete.life_points", "values": [400 + n for n in range(points)]}
    plan = load_study(written("study.yaml", {"scenario": "twins", "sweep": sweep}), {}, None)
    run_study(plan, Effort(steps=1, fights=200, parent="champion"), Runner(1))


class Growth(NamedTuple):
    about: str
    work: Callable[[int], object]
    sizes: tuple[int, int, int]  # to warm up, as usual, and large
    job: Callable[[int], float] = float  # how much there is to do at a size


GROWTHS = {
    "vector": Growth(
        "Fights in `make_vec`",
        lambda size: interfaces.vector(load_scenario("twins"), size),
        (1, 4096, 40_960),
    ),
    "sb3": Growth(
        "Fights in the SB3 VecEnv",
        lambda size: interfaces.sb3(load_scenario("twins"), size),
        (1, 4096, 40_960),
    ),
    "fighters": Growth(
        "Fighters, in 1,024 fights",
        lambda count: interfaces.crowd(load_scenario("twins"), count),
        (4, 4, 32),
    ),
    "actions": Growth("Actions", many_actions, (28, 28, 63)),
    "rounds": Growth(
        "Rounds, in 1,000 fights",
        lambda rounds: play_match(stalemate(rounds), "idle", "idle", 1000),
        (1, 1000, 10_000),
    ),
    "log": Growth("Rounds of a `Fight`, narrated and saved", log, (1, 1000, 10_000)),
    "dice": Growth(
        "Rounds of a `Fight` on listed dice",
        lambda rounds: idle_fight(rounds, [1, 2] * 4 * rounds),
        (1, 500, 5000),
    ),
    "render": Growth("Rounds rendered as text at each step", text_frames, (1, 50, 500)),
    "replay": Growth(
        "Decisions on a replay page",
        lambda count: write_replay(
            Path("page.html"), idle_fight(count // DECISIONS_A_ROUND).record()
        ),
        (8, 200, 2000),
    ),
    "fights": Growth(
        "Fights in a match",
        lambda fights: play_match("twins", "tactician", "brawler", fights),
        (2, 20_000, 200_000),
    ),
    "entrants": Growth(
        "Entrants in the arena",
        lambda count: round_robin(
            "twins", [card(0, n) for n in range(count)], 100, runner=Runner(1)
        ),
        (3, 6, 60),
        lambda count: count * (count - 1) / 2,
    ),
    "card": Growth(
        "Rules on a card, in 5,000 fights",
        lambda rules: play_match("twins", card(rules), "brawler", 5000),
        (1, 20, 200),
    ),
    "file": Growth("Fighters in a file, with five overrides each", scenario_file, (3, 3, 30)),
    "line-ups": Growth("Fighters that are drawn anew", line_ups, (3, 3, 30)),
    "search": Growth("The budget of `search`", search, (10, 1000, 10_000)),
    "study": Growth("Points in a study", study, (1, 2, 20)),
}


def costs(name: str) -> list[tuple[float, float]]:
    """At each size, the seconds of CPU, and the process's peak memory so far in MB."""
    growth, found = GROWTHS[name], []
    with TemporaryDirectory() as folder, chdir(folder), threadpool_limits(1):
        for size in growth.sizes:
            start = process_time()
            growth.work(size)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            found.append((process_time() - start, peak))
    return found


def row(name: str) -> list[str]:
    about, _, (_, usual, large), job = GROWTHS[name]
    (_, floor), (time, memory), (more_time, more_memory) = in_new_process(costs, name)
    return [
        *(about, f"{usual:,} to {large:,}", f"{job(large) / job(usual):.3g}x"),
        *(f"{figure(time)} to {figure(more_time)}", f"{more_time / time:.3g}x"),
        f"{memory - floor:.0f} to {more_memory - floor:.0f}",
    ]


if __name__ == "__main__":
    columns = ["Size", "From and to", "Job", "CPU seconds", "Time", "MB added"]
    print(markdown(columns, [row(name) for name in sys.argv[1:] or GROWTHS], 5))
