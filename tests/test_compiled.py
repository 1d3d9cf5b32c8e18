"""What only a new process can show: compiling, caching and importing."""

import errno
import shutil
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
from playing import any_legal, as_lists, make_vec, positions, python, stubborn, write_npc

import redash_env
from redash_env import Fight, load_scenario
from redash_env.engine.jit import compile_kernel
from redash_env.scenario import shipped_scenarios

EXTREME = {
    "Pete": {"damage_bonus": 10_000, "abilities": {"strength": 10_000}, "life_points": 10**8},
    "Steve": {"like": "Pete", "size": 1},
    "actions.pierce": {"damage": 1000, "swings": 6},
    "rules": {"critical_at": 1, "critical_damage": 1000, "max_rounds": 20},
}

LIFE = """
from redash_env import Fight, __file__
print(__file__, Fight(seed=0).fighters["Pete"].life_points)
"""


def transcripts():
    """Lines that hold all that seeded random play returns, from both kernels."""
    for name, overrides in [*((name, {}) for name in shipped_scenarios()), ("twins", EXTREME)]:
        scenario = load_scenario(name, overrides | stubborn(name))
        for opponent in None, "tactician":
            envs = make_vec(3, scenario=scenario, opponent=opponent)
            generator, result = np.random.default_rng(0), envs.reset(seed=0)
            for step in range(100 if len(scenario.teams) == 2 else 25):
                yield f"{name} {opponent} {step} {as_lists(result)}"
                result = envs.step(any_legal(result[-1]["action_mask"], generator))
        fight = Fight(scenario, seed=0)
        for _ in islice(positions(fight, Random(0)), 100):
            pass
        yield from [*fight.narrate().splitlines(), str(fight.to_state())]


def copy_package(folder):
    shutil.copytree(
        Path(redash_env.__file__).parent,
        folder / "redash_env",
        ignore=shutil.ignore_patterns("*.pyc"),
    )
    return folder / "redash_env"


@pytest.mark.slow
def test_compiled_and_interpreted_rules_play_the_same_fights():
    code = "import test_compiled; print(*test_compiled.transcripts(), sep='\\n')"
    interpreted = python(code, NUMBA_DISABLE_JIT="1").stdout.splitlines()

    for ours, theirs in zip(transcripts(), interpreted, strict=True):
        assert ours == theirs


def test_the_authors_playtest_replays_with_the_jit_off():
    code = "import pytest; raise SystemExit(pytest.main(['-q', 'red_ash/test_playtest.py']))"

    assert " passed" in python(code, NUMBA_DISABLE_JIT="1").stdout


def test_editing_a_rule_never_runs_stale_compiled_code(tmp_path):
    Fight()  # so that the copy starts with a warm cache
    package = copy_package(tmp_path)
    settings = {"NUMBA_DISABLE_JIT": "0", "NUMBA_CACHE_DIR": ""}
    before, again = (python(LIFE, tmp_path, **settings) for _ in range(2))
    rule = package / "rulesets" / "red_ash" / "flow.py"
    rule.write_text(rule.read_text().replace("= sheet.max_life_points", "= 7"))
    after = python(LIFE, tmp_path, **settings)

    assert (before.stdout, again.stderr) == (f"{package / '__init__.py'} 230\n", "")
    assert after.stdout.endswith(" 7\n")
    assert after.stderr.startswith("Compiling the red-ash rules")


def test_with_nowhere_to_cache_kernels_still_compile_and_run(tmp_path):
    # Files in place of the folders stop even root from writing. A card's kernel compiles fastest.
    package, blocked = copy_package(tmp_path), tmp_path / "blocked"
    for path in (
        blocked,
        *(source.parent / "__pycache__" for source in package.rglob("__init__.py")),
    ):
        shutil.rmtree(path, ignore_errors=True)
        path.touch()
    code = """
import redash_env
card = redash_env.load_policy("idle")
seen, legal = card.scenario.layout.low, [True] * len(card.scenario.action_names)
print(redash_env.__file__, card.scenario.action_names[card.probabilities(seen, legal).argmax()])
"""
    nowhere = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"], str(blocked))
    done = python(code, tmp_path, NUMBA_DISABLE_JIT="0", **nowhere)

    assert done.stdout == f"{package / '__init__.py'} pass\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_playing_an_npc_never_imports_torch(tmp_path):
    code = f"""
import sys, gymnasium, redash_agents
from redash_experiments.cli import app
npc = {str(write_npc(tmp_path))!r}
gymnasium.make("redash/Duel-v0", opponent=redash_agents.load_policy(npc)).reset()
app(["fight", "twins", npc, "tactician"], standalone_mode=False)
print("torch" in sys.modules)
"""

    assert python(code).stdout.endswith(".\nFalse\n")


def test_a_kernel_that_cannot_be_cached_for_a_full_disk_still_runs(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def double(number):
        return 2 * number

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", full)

    assert compile_kernel(double, (1,))(21) == 42
