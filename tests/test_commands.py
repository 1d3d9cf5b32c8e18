import json
from importlib.metadata import version
from pathlib import Path

import pytest
from playing import PETE_FIRST, write_npc

from redash_env import Fight, load_scenario
from redash_env.scenario import shipped_scenarios

FIGHT = "fight", "twins", "brawler", "random"


def parsed(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)


def test_list_shows_scenarios_gear_and_tactics(redash):
    listing, text = parsed(redash("list", "--json")), redash("list").out
    twins = next(entry for entry in listing["scenarios"] if entry["name"] == "twins")

    assert (twins["ruleset"], twins["fighters"]) == ("red-ash", 2)
    assert [entry["name"] for entry in listing["scenarios"]] == list(shipped_scenarios())
    assert {"random", "idle", "brawler", "tactician"} <= {e["name"] for e in listing["tactics"]}
    assert all(entry["name"] in text for entries in listing.values() for entry in entries)


def test_new_copies_a_scenario_that_check_accepts(redash, scenario):
    redash("new", scenario, "folder/mine.yaml")

    assert parsed(redash("check", "folder/mine.yaml", "--json"))["fighters"] == (
        load_scenario(scenario).summary()
    )


def test_new_copies_a_card_that_check_accepts(redash):
    redash("new", "tactician", "card.yaml")

    assert redash("check", "card.yaml").out.startswith("card.yaml is a valid card for twins.\n")


@pytest.mark.parametrize("command", [("new", "twins"), (*FIGHT, "--save")])
def test_a_users_file_is_never_overwritten(redash, write, command):
    path = write("my notes")

    assert redash(*command, path).status == 2
    assert path.read_text() == "my notes"


def test_check_shows_derived_stats_after_set(redash):
    changes = "--set", "Pete.life_points=77", "--set", "steve.weapon = {like: maul, speed: 5}"
    rows = [line.split() for line in redash("check", "twins", *changes).out.splitlines()]

    assert ["Life", "points", "77", "230"] in rows
    assert ["Speed", "+1", "+5"] in rows


def test_fight_tells_the_fight_that_python_plays(redash, scenario):
    fight, command = Fight(scenario, seed=4), ("fight", scenario, "brawler", "random", "--seed", 4)
    fight.play("brawler", "random")
    result = parsed(redash(*command, "--json"))

    assert (result["winner"], result["rounds"]) == (fight.winner, fight.round)
    assert redash(*command).out.endswith(f"\n\n{fight.narrate()}\n")


def test_fight_says_what_was_drawn(redash):
    draws = {
        "Steve.weapon": {"one_of": ["spear", "club"]},
        "Steve.abilities.strength": {"between": [99, 101]},
    }
    sheet = Fight("twins", seed=4, overrides=draws).sheets["Steve"]
    changes = (f"--set={key}={json.dumps(draw)}" for key, draw in draws.items())
    drawn = f"abilities.strength {sheet['abilities']['strength']}, weapon {sheet['weapon']['name']}"

    assert f"seed 4\n  Steve: {drawn}\n\n" in redash(*FIGHT, "--seed", 4, *changes).out


@pytest.mark.parametrize(
    ("team", "verdict"), [("Pete", "Pete wins"), ("Elves", "Victory for Elves")]
)
def test_the_verdict_reads_well_for_a_team_with_a_plural_name(redash, write, team, verdict):
    quitter = write("rules: [do: submit]")

    assert (
        f"\n{verdict} in round"
        in redash("fight", "twins", "idle", quitter, f"--set=Pete.team={team}").out
    )


def test_the_printed_seed_repeats_an_unseeded_fight(redash):
    first = parsed(redash(*FIGHT, "--json"))

    assert parsed(redash(*FIGHT, "--json", "--seed", first["seed"])) == first


@pytest.mark.parametrize("side", ["Pete", "Steve"])
def test_side_seats_the_first_policy(redash, write, side):
    quitter = write("rules: [do: submit]")
    result = parsed(redash("fight", "twins", "idle", quitter, "--side", side, "--json"))

    assert (result["winner"], result["policies"][side]) == (side, "idle")


def test_replay_tells_a_saved_fight_after_its_scenario_has_gone(redash):
    redash("new", "twins", "mine.yaml")
    told = redash("fight", "mine.yaml", "brawler", "random", "--save", "saved.json").out
    Path("mine.yaml").unlink()

    assert redash("replay", "saved.json").out == told
    assert f"in round {parsed(redash('replay', 'saved.json', '--json'))['rounds']}." in told


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "[]",
        lambda text: text.replace('"format": 1', '"format": 2', 1),
        lambda text: text.replace('"kind": "result"', '"knd": "result"'),
    ],
)
def test_replay_refuses_a_damaged_file(redash, damage):
    redash(*FIGHT, "--save", "saved.json")
    Path("saved.json").write_text(damage(Path("saved.json").read_text()))
    status, out, err = redash("replay", "saved.json")

    assert (status, out, err.count("\n")) == (2, "", 1)


def test_arena_gives_every_match_and_a_ranking(redash, tmp_path):
    command = "arena", "twins", "idle", "brawler", write_npc(tmp_path / "npc"), "--fights", 50
    result = parsed(redash(*command, "--json"))
    first = result["matches"][0]

    assert len(result["matches"]) == len(result["ranking"]) == 3
    assert first.keys() >= {"a", "b", "wins", "draws", "losses", "score", "interval", "sides"}
    assert first["wins"] + first["draws"] + first["losses"] == 50
    assert list(result["ranking"][0])[:2] == ["policy", "rating"]
    assert f"{first['score']:.1%}" in redash(*command, "--workers", 2).out


def test_arena_takes_set_and_side_and_tells_copies_apart(redash):
    changes = PETE_FIRST | {"Pete.abilities.coordination": 500, "Pete.damage_bonus": 5000}
    sets = [f"--set={key}={value}" for key, value in changes.items()]
    command = "arena", "twins", "brawler", "brawler", "--side", "Pete", "--fights", 10, "--json"
    (match,) = parsed(redash(*command, *sets))["matches"]
    rows = [line.split() for line in redash(*command[:-1], *sets).out.splitlines()]

    assert (match["b"], match["wins"]) == ("brawler #2", 10)
    assert [side["deaths"] for side in match["sides"]] == [0, 1]
    assert ["brawler", "Pete", "killed", "100%", "100.0%", "0.00", "100%"] in rows


@pytest.mark.parametrize("command", [("fight",), ("arena", "--fights", 2)])
def test_a_policy_that_prints_does_not_spoil_the_json(redash, write, command):
    file = write("def chatty(view):\n    print('hm')\n    return view.legal[-1]\n", "mine.py")
    status, out, err = redash(*command, "twins", f"{file}:chatty", "idle", "--json")

    assert (status, type(json.loads(out))) == (0, dict)
    assert "hm" in err


def test_markup_and_control_codes_in_a_file_are_printed_as_text(redash, write):
    path = write('about: "\\e[2J"\nfighters: {"[bold]Al": {}, ":smile:": {}}')
    out = redash("check", path).out

    assert "\x1b" not in out
    assert all(text in out for text in (r"\x1b[2J", "[bold]Al", ":smile:"))


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("check twin", "did you mean 'twins'"),
        ("check gone.yaml", "cannot find"),
        ("check twins --set Pete.level", "--set takes KEY=VALUE"),
        ("check twins --set Pete.level=[", "as a YAML value"),
        ("check twins --set Pete.level=2024-13-45", "expected a whole number"),
        ("check twins --set Pete.level=1 --set Pete.level=2", "twice"),
        ("check twins --set Pete.levl=1", "did you mean 'level'"),
        ("fight twins brawlr idle", "did you mean 'brawler'"),
        ("fight twins idle idle --side Pet", "did you mean 'Pete'"),
        ("fight twins idle idle --seed -1", "a seed is a whole number"),
        ("replay gone.json", "cannot read gone.json"),
        ("arena twins idle", "at least two policies"),
        ("arena twins idle idle --fights 0", "1 to 100,000,000 fights"),
    ],
)
def test_a_mistake_is_one_message_on_standard_error_and_status_2(redash, command, advice):
    status, out, err = redash(*command.split(), "--json")

    assert (status, out, err.count("\n")) == (2, "", 1)
    assert advice in err


@pytest.mark.parametrize("command", ["figt", "fight twins", "arena twins a b --fights many"])
def test_a_malformed_command_shows_its_usage_and_status_2(redash, command):
    status, out, err = redash(*command.split())

    assert (status, out) == (2, "")
    assert err.startswith("Usage: redash")


def test_the_help_cuts_no_summary_short(redash, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    summaries = redash("--help").out.partition("Commands:")[2]

    assert "balance" in summaries
    assert "..." not in summaries


@pytest.mark.parametrize(
    "words",
    [
        "train twins --steps 1 --out champion",
        "solve pocket --out ./Search",
        "exploit pocket random --out brawler",
        "new tactician tactician",
        "new twins twins",
    ],
)
def test_nothing_is_written_where_a_shipped_name_would_hide_it(redash, tmp_path, words):
    status, _, err = redash(*words.split())

    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "is a shipped name" in err


def test_the_version_is_printed(redash):
    assert redash("--version")[:2] == (0, f"redash-env {version('redash-env')}\n")


def test_an_option_for_cards_is_not_ignored_in_another_export(redash):
    assert "go with --card" in redash("export", "champion", "--onnx", "x.onnx", "--rules", 5).err
