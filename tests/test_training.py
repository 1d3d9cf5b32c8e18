import errno
import json
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from playing import PETE_FIRST, make_vec, rollout

from redash_agents.inputs import describe
from redash_agents.rollouts import TeamBuffer, TrainingEnv
from redash_agents.settings import load_settings
from redash_agents.trainer import Trainer
from redash_env import RedashError, load_policy, load_scenario
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, read_tensors, write_tensors
from redash_experiments import runs
from redash_experiments.arena import play_match
from redash_experiments.cli.npcs import loaded
from redash_experiments.runs import CHECKPOINT, CURVE, LOGS

TINY = {"steps": 96, "layers": [8], "fights": 8, "horizon": 4, "minibatch": 16}
TRAIN = [
    "train",
    "twins",
    "--out",
    "run",
    "--preset",
    "tiny.yaml",
    "--fights",
    "10",
    "--workers",
    "1",
    "--json",
]

# Saves after every update, and is killed in the middle of its third save.
DOOMED = """
import os, signal
from redash_experiments import cli, runs
runs.CHECKPOINT_SECONDS, runs.CURVE_FIGHTS, written = 0, 2, []
def fsync(_):
    written.append(_)
    if len(written) == 6:
        os.kill(os.getpid(), signal.SIGKILL)
os.fsync = fsync
cli.main()
"""

torch.set_num_threads(1)  # the tests run side by side


@pytest.fixture(scope="module")
def description():
    return describe(load_scenario("twins"), {}, 0)


@pytest.fixture
def train(redash, write, monkeypatch, description):
    """`redash train` on a tiny preset, spared the survey of features that starts each run."""
    names = [feature.name for feature in description.features]
    monkeypatch.setattr("redash_agents.inputs.varying_features", lambda _: names)
    monkeypatch.setattr(runs, "CURVE_FIGHTS", 2)
    write(json.dumps(TINY), "tiny.yaml")
    return lambda *arguments: redash(*TRAIN, *arguments)


def trainer_for(description, **changes):
    settings = load_settings().model_copy(update=TINY | changes)
    return Trainer(load_scenario(description.scenario), description, settings)


def files(folder="run"):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


def saved_steps():
    return int(read_tensors(Path("run", CHECKPOINT))[1]["steps"])


def advantages(movers, ends, paid, values, last=(0, 0.0), gae_lambda=1.0):
    """One fight's row of the buffer. `last` is the team that decides next, and its value."""
    batch = SimpleNamespace(team=np.array([last[0]]))
    env, space = SimpleNamespace(episodes=SimpleNamespace(batch=batch)), spaces.Box(0, 1, (1,))
    buffer = TeamBuffer(len(movers), space, spaces.Discrete(2), "cpu", gae_lambda, 1.0, env=env)
    for mover, end, rewards, value in zip(movers, ends, paid, values, strict=True):
        env.movers, env.paid, env.ended = [mover], [rewards], [end]
        buffer.add(0, 0, 0, 0, torch.tensor([value]), torch.zeros(1), action_masks=True)
    buffer.compute_returns_and_advantage(torch.tensor([[last[1]]]), None)
    return buffer.advantages[:, 0].tolist()


def test_credit_follows_whoever_acted_through_extra_and_skipped_turns():
    # A, A, B, B, B, then A wins; in the next fight A, then B wins.
    movers, ends = [0, 0, 1, 1, 1, 0, 0, 1], [0, 0, 0, 0, 0, 1, 0, 1]
    paid = [(0, 0)] * 5 + [(1, -1), (0, 0), (-1, 1)]

    assert advantages(movers, ends, paid, [0] * 8) == [1, 1, -1, -1, -1, 1, -1, 1]


def test_each_team_is_credited_with_its_own_rewards_even_if_both_gain():
    assert advantages([0, 1, 1], [0, 0, 1], [(0, 9), (2, 0), (1, 5)], [0] * 3) == [3, 5, 5]


@pytest.mark.parametrize("gae_lambda", [0, 0.5, 1])
def test_values_that_both_teams_agree_on_cause_no_surprise(gae_lambda):
    values, nothing = [0.5, -0.5, -0.5], [(0, 0)] * 3

    assert advantages([0, 1, 1], [0] * 3, nothing, values, (0, 0.5), gae_lambda) == [0, 0, 0]


def test_the_training_env_says_who_acted_and_what_each_team_was_paid():
    sure_trip = PETE_FIRST | {"Pete.abilities.coordination": 500}
    env, movers = TrainingEnv(1, [0], opponent=None, overrides=sure_trip), []
    env.reset()
    for name in "trip", "pass", "pass", "submit":  # Pete has an extra attack and a second half
        env.step([env.action_names.index(name)])
        movers.append(env.movers[0])

    assert (movers, env.paid.tolist()) == ([0, 0, 0, 1], [[1, -1]])


def test_brief_self_play_beats_random_from_both_seats():
    scenario = load_scenario("twins")
    sizes = {"steps": 200_000, "layers": [32], "fights": 512, "horizon": 16, "minibatch": 1024}
    trainer = trainer_for(describe(scenario, {}, 0), **sizes)
    while trainer.progress < 1:
        trainer.update()

    for side in scenario.team_names:
        assert play_match(scenario, trainer.npc(), "random", 1000, side=side).interval[0] > 0.6


def test_the_npc_plays_in_numpy_as_the_network_does_in_torch(description):
    trainer = trainer_for(description, learning_rate=0.1)
    trainer.update()
    observations, *_, info = rollout(make_vec(32, opponent=None), seed=0, steps=6)[-1]
    columns = [trainer.scenario.layout.names.index(each.name) for each in description.features]
    seen, masks = torch.from_numpy(observations[:, columns]), info["action_mask"]
    actions, _, log_chances = trainer.crew.models[0].policy(seen, action_masks=masks)
    chances = trainer.npc().probabilities(observations, masks)[np.arange(32), actions.numpy()]

    assert chances == pytest.approx(log_chances.exp().detach().numpy(), rel=1e-3)


def test_a_checkpoint_restores_the_weights_and_the_optimiser(description):
    first, second = trainer_for(description), trainer_for(description)
    first.update()
    second.restore(first.checkpoint())

    assert any(name.startswith("adam/") for name in first.checkpoint())
    np.testing.assert_equal(second.checkpoint(), first.checkpoint())


def test_a_checkpoint_whose_optimiser_is_cut_short_is_refused(description):
    trainer = trainer_for(description)
    trainer.update()

    with pytest.raises(RedashError, match="does not fit"):
        trainer.restore(trainer.checkpoint() | {"adam/exp_avg": np.zeros(3, np.float32)})


def test_a_minibatch_that_leaves_one_decision_over_does_no_harm(description):
    trainer = trainer_for(description, minibatch=31)
    trainer.update()

    assert all(np.isfinite(weights).all() for weights in trainer.weights().values())


@pytest.mark.parametrize("line", ["learning_rate: true", "layers: [true]", "barrier: .nan"])
def test_a_preset_takes_only_numbers_for_numbers(write, line):
    with pytest.raises(RedashError, match=f"line 1: {line.partition(':')[0]}"):
        load_settings(write(line))


def test_features_that_never_change_are_left_out_of_the_network(description):
    names = {feature.name for feature in description.features}

    assert {"self.life_points", "foe1.fatigue", "shown.hack"} <= names
    assert "self.abilities.strength" not in names


def test_train_leaves_an_npc_a_checkpoint_a_log_and_a_curve(train):
    status, out, _ = train()
    result = json.loads(out)

    assert (status, result["steps"]) == (0, 96)
    assert "steps_per_s" in result
    assert {"random", "idle", "brawler", "tactician"} <= {each["b"] for each in result["matches"]}
    assert Path("run", CURVE).read_bytes().startswith(b"\x89PNG")
    assert any(Path("run", LOGS).iterdir())
    assert load_policy("run").scenario.name == "twins"


def test_set_changes_a_species_in_the_scenario_that_an_npc_stores(train):
    train()
    npc = loaded("run", None, ["Pete.species=ogre"])

    assert npc.scenario.data == load_scenario("twins", {"Pete.species": "ogre"}).data
    assert npc.scenario.data["fighters"]["Pete"]["size"] == 1


def test_train_points_out_a_foregone_fight_and_goes_on(train):
    status, out, err = train("--set", "Pete.abilities.coordination=70")

    assert (status, json.loads(out)["steps"]) == (0, 96)
    assert "This fight is foregone" in err
    assert "Pete hits Steve on no roll" in err


def test_a_run_is_replaced_only_on_request_and_a_seed_fixes_the_npc(train):
    train()
    Path("run/notes.txt").write_text("mine")
    before, weights = files(), Path("run", WEIGHTS)
    status, _, err = train("--seed", 1)

    assert (status, files()) == (2, before)
    assert "--overwrite" in err
    assert (train("--overwrite", "--opponent", "nobody").status, files()) == (2, before)
    assert train("--overwrite", "--seed", 1).status == 0
    assert weights.read_bytes() != before[weights]
    assert train("--overwrite").status == 0
    assert weights.read_bytes() == before[weights]
    assert Path("run/notes.txt").read_text() == "mine"


def test_a_run_cannot_replace_its_own_opponent(train):
    train()
    before = files()

    assert (train("--overwrite", "--opponent", "./run").status, files()) == (2, before)


def test_resume_carries_on_to_more_steps_but_only_as_the_run_began(train):
    train("--opponent", "brawler", "--side", "Steve", "--resume")
    before = files()
    for change in "--seed=1", "--set=Pete.level=2", "--opponent=idle", "--side=Pete":
        status, _, err = train("--resume", change)
        assert (status, files()) == (2, before)
        assert "began with another" in err

    assert json.loads(train("--resume", "--steps", 128).out)["steps"] == 128


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_and_resume_carries_on(train, monkeypatch, stop):
    update, updates = Trainer.update, []

    def interrupted(trainer):
        updates.append(trainer.steps)
        if len(updates) == 1:
            signal.raise_signal(stop)
        return update(trainer)

    monkeypatch.setattr(Trainer, "update", interrupted)
    status, out, err = train()

    assert (status, out, saved_steps()) == (130, "", 32)
    assert "--resume carries on" in err
    assert (train("--resume").status, updates) == (0, [0, 32, 64])


@pytest.mark.slow
def test_a_kill_during_a_save_leaves_the_last_checkpoint_to_resume_from(train):
    killed = subprocess.run([sys.executable, "-c", DOOMED, *TRAIN], capture_output=True)

    assert (killed.returncode, saved_steps()) == (-signal.SIGKILL, 32), killed.stderr
    assert load_policy("run").name == "run"
    assert json.loads(train("--resume").out)["steps"] == 96


def test_a_truncated_file_stops_a_resume_and_nothing_is_lost(train):
    train()
    for name in CHECKPOINT, DESCRIPTION:
        Path("run", name).write_bytes(Path("run", name).read_bytes()[:-100])
        before = files()
        status, _, err = train("--resume")

        assert (status, files()) == (2, before)
        assert f"{name} is" in err


def test_a_checkpoint_copied_from_another_run_of_the_same_shape_is_refused(train):
    train("--seed", 1)
    stray = Path("run", CHECKPOINT).read_bytes()
    train("--overwrite")
    Path("run", CHECKPOINT).write_bytes(stray)
    before = files()
    status, _, err = train("--resume", "--steps", 128)

    assert (status, files()) == (2, before)
    assert f"{CHECKPOINT} belongs to another run" in err


@pytest.mark.parametrize("notes", [{"steps": "many"}, {"history": "[{"}, {"history": "[{}]"}])
def test_a_checkpoint_with_damaged_notes_is_named(train, notes):
    train()
    tensors, written = read_tensors(Path("run", CHECKPOINT))
    write_tensors(Path("run", CHECKPOINT), tensors, written | notes)
    status, _, err = train("--resume")

    assert (status, f"{CHECKPOINT}: {next(iter(notes))}" in err) == (2, True)


def test_resume_runs_no_python_that_only_the_folder_names(train, write):
    write("open('ran', 'w').close()\ndef bot(view): return view.legal[-1]", "foe.py")
    train("--opponent", "foe.py:bot")
    Path("ran").unlink()
    status, _, err = train("--resume")

    assert (status, Path("ran").exists()) == (2, False)
    assert "name it again with --opponent" in err
    assert train("--resume", "--opponent", "foe.py:bot").status == 0


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize(
    "writer", ["os.fsync", "tensorboard.summary.writer.record_writer.RecordWriter.write"]
)
def test_a_full_disk_is_one_message_and_leaves_the_checkpoint(train, monkeypatch, writer):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    train()
    saved = Path("run", CHECKPOINT).read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(writer, full)
        status, _, err = train("--resume", "--steps", 128)

    assert (status, Path("run", CHECKPOINT).read_bytes()) == (2, saved)
    assert "No space left on device" in err
    assert json.loads(train("--resume", "--steps", 128).out)["steps"] == 128


def test_a_rollout_that_would_fill_the_memory_is_refused(description):
    with pytest.raises(RedashError, match="`fights` times `horizon` is at most"):
        trainer_for(description, fights=65_536, horizon=1024)


def test_two_runs_cannot_share_a_folder(train):
    with runs.sole_user(Path("run")):
        assert "another process is training in run" in train().err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--resume --overwrite", "either --resume or --overwrite"),
        ("--side Pete", "--side needs --opponent"),
        ("--opponent brawlr", "did you mean 'brawler'"),
        ("--seed -1", "a seed is a whole number"),
        ("--device abacus", "cannot train on 'abacus'"),
        ("--out tiny.yaml", "cannot write in tiny.yaml"),
        (
            "--preset bad.yaml",
            "bad.yaml, line 2: layer: unknown key 'layer'; did you mean 'layers'",
        ),
    ],
)
def test_a_mistake_is_one_message_and_starts_no_run(train, write, arguments, advice):
    write("learning_rate: 1e-3\nlayer: [8]", "bad.yaml")
    status, out, err = train(*arguments.split())

    assert (status, out, err.count("\n"), files()) == (2, "", 1, {})
    assert advice in err
