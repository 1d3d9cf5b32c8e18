"""Stored files: nothing of a user's is lost, and nothing is misread or run."""

import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from playing import write_npc

from redash_env import Fight, RedashError, load_policy, load_scenario, storage
from redash_env.batch import Batch
from redash_env.policies.npc import DESCRIPTION, WEIGHTS, read_tensors, write_tensors
from redash_experiments.npcs.server import Server
from redash_experiments.pages import label


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_writing_goes_through_a_link(write, tmp_path):
    real, link = write("old"), tmp_path / "link"
    link.symlink_to(real)
    storage.write_atomically(link, b"new")

    assert (link.is_symlink(), real.read_text()) == (True, "new")


def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(RedashError, match="a device or a pipe"):
        storage.check_replaceable(pipe, b"", "a page")
    with pytest.raises(RedashError, match="a device or a pipe"):
        storage.write_atomically(pipe, b"new")

    assert pipe.is_fifo()


def test_on_a_full_disk_the_arena_still_prints_its_results(redash, monkeypatch):
    monkeypatch.setattr(os, "fsync", no_space)
    status, out, err = redash("arena", "twins", "brawler", "idle", "--fights", 10, "--csv", "a.csv")

    assert (status, "Rating" in out, list(Path().iterdir())) == (2, True, [])
    assert "cannot write a.csv: No space left" in err


def test_any_other_failure_of_the_disk_is_one_message(redash, monkeypatch):
    monkeypatch.setattr("redash_experiments.cli.scenarios.say", no_space)

    assert redash("new", "twins", "a") == (2, "", "redash: [Errno 28] No space left on device\n")


def test_json_with_a_repeated_key_or_past_the_limit_is_refused(write, monkeypatch):
    twice = b'{"state": {"round": 2, "round": 3}}'
    assert Server(load_policy("idle")).reply(twice) == {"error": "the key 'round' is given twice"}
    with pytest.raises(RedashError, match="'round' is given twice"):
        storage.read_json(write(twice))
    monkeypatch.setattr(storage, "MAX_JSON_BYTES", 10)
    with pytest.raises(RedashError, match="larger than the limit of 10 bytes"):
        storage.read_json(write(twice))


def test_a_state_may_give_every_whole_number_with_a_point():
    state = Fight("twins", seed=0).to_state()

    assert Fight.from_state(json.loads(json.dumps(state), parse_int=float)).to_state() == state


def test_an_npc_with_weights_that_are_not_numbers_is_refused(tmp_path):
    weights = read_tensors(write_npc(tmp_path) / WEIGHTS)[0]
    write_tensors(tmp_path / WEIGHTS, weights | {"actor.bias": weights["actor.bias"] * np.nan})

    with pytest.raises(RedashError, match=rf"{WEIGHTS} is damaged: actor\.bias"):
        load_policy(tmp_path)


def test_an_npc_of_an_unknown_ruleset_is_named(tmp_path):
    path = write_npc(tmp_path) / DESCRIPTION
    path.write_text(path.read_text().replace("red-ash", "chess"))

    with pytest.raises(RedashError, match=f"{DESCRIPTION}: ruleset: unknown ruleset 'chess'"):
        load_policy(tmp_path)


@pytest.mark.parametrize("name", [DESCRIPTION, WEIGHTS])
def test_one_of_an_npcs_files_is_not_taken_for_a_card(tmp_path, name):
    with pytest.raises(RedashError, match="only part of a policy; name its folder"):
        load_policy(write_npc(tmp_path) / name)


def test_a_csv_holds_no_formula_and_no_control_code(redash, write):
    scenario = write('name: "=1\\e[2J"\nfighters: {Ann: {}, Bob: {}}')
    redash("arena", scenario, "brawler", "idle", "--fights", 2, "--csv", "a.csv")

    assert "\n'=1\\x1b[2J,brawler" in Path("a.csv").read_text()


def test_what_like_copies_counts_against_the_limit_before_any_draw():
    model = {"level": {"between": [1, 2]}, "allowed": ["hack"] * 2000}
    fighters = {"Ann": model} | {f"Copy {n}": {"like": "Ann"} for n in range(30)}

    with pytest.raises(RedashError, match="more than 50,000 values"):
        load_scenario({"fighters": fighters})
    with pytest.raises(RedashError, match="at most 500 overrides"):
        load_scenario("twins", {f"actions.a{n}.like": "hack" for n in range(501)})


def test_a_card_that_says_not_equal_is_not_read_as_equal(write):
    with pytest.raises(RedashError, match="line 3: a value cannot start with !"):
        load_policy(write("rules:\n  - when:\n      round: != 3\n    do: hack"))


def test_a_batch_that_would_fill_the_memory_is_refused():
    crowd = load_scenario("twins", {"Pete.count": 16, "Steve.count": 16})

    with pytest.raises(RedashError, match=r"a batch holds 1 to \d{3},\d{3} fights"):
        Batch(crowd, 1 << 20)


def test_a_plots_label_holds_no_control_code():
    assert label("\x1b[2J$x$") == r"\x1b[2J\$x\$"
