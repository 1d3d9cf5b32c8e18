import json

import pytest

from redash_agents.settings import load_settings
from redash_env import load_policy, load_scenario
from redash_env.envs.rewards import pay_by_choice
from redash_experiments.arena import play_match
from redash_experiments.npcs.decisions import gather


def pay(preset, scenario):
    setting = load_scenario(scenario)
    amounts = pay_by_choice(load_settings(preset).rewards.choices, setting)
    return dict(zip(setting.action_names, amounts.round(3).tolist(), strict=True))


@pytest.mark.parametrize("scenario", ["twins", "ambush", "monster"])
def test_each_preset_pays_most_for_what_is_in_character(scenario):
    berserker, duellist = pay("berserker", scenario), pay("duellist", scenario)

    assert berserker["hack"] > berserker["chop"] > berserker["feint"] > berserker["submit"]
    assert duellist["feint"] > duellist["chop"] > duellist["hack"] > duellist["submit"]
    assert berserker["brace"] == duellist["deflect"] == 0
    assert max(berserker["deflect"], duellist["brace"]) < 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "habits"),
    [
        ("berserker", ["knock_down", "pummel", "hack"]),
        ("duellist", ["feint", "disarm", "bludgeon"]),
    ],
)
def test_brief_training_gives_the_champion_a_personality(redash, preset, habits):
    options = "--preset", preset, "--steps", 500_000, "--fights", 2, "--workers", 1
    assert redash("train", "twins", "--from", "champion", "--out", "npc", *options).status == 0

    def share(policy):
        command = "arena", "twins", policy, "tactician", "--fights", 200, "--workers", 1, "--json"
        usage = json.loads(redash(*command).out)["usage"][0]
        chosen = sum(each["chosen"] for each in usage["actions"] if each["action"] in habits)
        return chosen / usage["decisions"]

    assert share("npc") > 2 * share("champion")


@pytest.mark.slow
def test_the_coward_gives_up_fights_that_it_is_losing_and_only_those(redash):
    options = "--preset", "coward", "--steps", 1_500_000, "--fights", 2, "--workers", 1
    assert redash("train", "twins", "--from", "champion", "--out", "npc", *options).status == 0

    npc, champion, tactician = (
        load_policy(name, "twins") for name in ("npc", "champion", "tactician")
    )
    twins, submit = npc.scenario, npc.scenario.action_names.index("submit")
    seen, masks = gather(champion, tactician, 4000, seed=0)
    features = dict(zip(twins.layout.names, twins.layout.integers(seen).T, strict=True))
    lead = features["self.life_points"] - features["foe1.life_points"]
    # With a whole turn in hand, it does better to strike once more and then give up.
    last_half = masks[:, submit] & (features["halves_left"] == 1)

    def giving_up(policy, when):
        return policy.probabilities(seen, masks)[last_half & when, submit].mean()

    def submitted(policy):
        return play_match(twins, policy, tactician, 1000, side="Pete").sides[0].fates["submitted"]

    assert giving_up(npc, lead < -100) > 0.3 > 0.01 > giving_up(champion, lead < -100)
    assert giving_up(npc, lead > 100) < 0.01
    assert submitted(npc) > 0.2 > 0.01 > submitted(champion)
