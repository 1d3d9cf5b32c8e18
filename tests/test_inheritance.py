"""Training from an existing NPC, and under restrictions."""

import numpy as np
import pytest

from redash_agents.inheritance import as_parent, inherit
from redash_agents.inputs import SEAT, random_play
from redash_agents.restrictions import Restricted, Restriction, members
from redash_agents.rollouts import TrainingEnv
from redash_agents.settings import load_settings
from redash_agents.trainer import Trainer
from redash_env import RedashError, load_policy, load_scenario
from redash_env.policies.npc import Input, Npc
from redash_experiments.arena.matches import play_match, watch_match
from redash_experiments.design.training import learn

TINY = load_settings().model_copy(update={"fights": 16, "horizon": 4, "minibatch": 64, "steps": 64})


def states(scenario):
    *_, batch = random_play(scenario, 200, 12)
    return batch.observations[~batch.over], batch.masks[~batch.over]


def child_of(parent, softening=1, **changes):
    description = parent.description.model_copy(update=changes)
    return Npc("child", parent.scenario, description, inherit(parent, description, softening))


def masks_of(scenario, *rows):
    return np.array([np.isin(scenario.action_names, row) for row in rows])


@pytest.mark.parametrize("name", ["twins", "ambush"])
def test_a_child_that_reads_other_features_in_other_units_plays_as_its_parent(name):
    parent = load_policy("champion", name)
    layout = parent.scenario.layout
    features = [
        Input(name=each.name, centre=each.centre, scale=each.scale) for each in layout.features
    ]
    kept = {each.name for each in parent.description.features} | {"own_turn", "blind"}
    rescaled = [
        each.model_copy(update={"centre": each.centre + 3, "scale": 2 * each.scale})
        for each in reversed(features)
        if each.name in kept
    ]
    seen = states(parent.scenario)

    child = child_of(parent, features=rescaled)

    assert child.probabilities(*seen) == pytest.approx(parent.probabilities(*seen), abs=1e-3)


def test_softening_divides_the_logits():
    parent = load_policy("champion", "twins")
    seen = states(parent.scenario)
    roots = np.sqrt(parent.probabilities(*seen))

    softened = child_of(parent, softening=2).probabilities(*seen)

    assert softened == pytest.approx(roots / roots.sum(axis=1, keepdims=True), abs=1e-4)


def test_an_action_that_the_parent_never_met_starts_with_a_fair_chance():
    scenario = load_scenario("twins", {"actions.whirl": {"like": "hack"}})
    parent, whirl = load_policy("champion", scenario), scenario.action_names.index("whirl")
    observations, masks = states(scenario)
    seen = observations[masks[:, whirl]], masks[masks[:, whirl]]

    chances = child_of(parent, actions=scenario.action_names).probabilities(*seen)[:, whirl]

    assert not parent.probabilities(*seen)[:, whirl].any()
    assert 0.5 < np.median(chances * seen[1].sum(axis=1)) < 2


def test_a_card_cannot_be_a_parent():
    with pytest.raises(RedashError, match="brawler is not a trained NPC"):
        as_parent(load_policy("brawler"))


def test_train_from_starts_strong_and_resumes_only_with_the_same_parent(redash, write, monkeypatch):
    monkeypatch.setattr("redash_experiments.runs.CURVE_FIGHTS", 2)
    write("{fights: 16, horizon: 4, minibatch: 64, softening: 1, learning_rate: 1e-6}", "p.yaml")
    train = "train", "twins", "--out", "run", "--steps", 64, "--fights", 2, "--preset", "p.yaml"

    assert redash(*train, "--from", "champion").status == 0
    assert play_match("twins", "run", "brawler", 200).interval[0] > 0.8
    assert "another --from" in redash(*train, "--resume", "--from", "other").err
    assert "is the run in" in redash(*train, "--overwrite", "--from", "run").err


def test_a_restriction_forbids_and_forces_but_never_empties_a_mask():
    twins = load_scenario("twins")
    restriction = Restriction(twins, forbid=["Doubles", "avoid", "brace"], always=["trip"])
    before = ["hack", "chop", "pass"], ["chop", "trip", "pass"], ["avoid", "brace"]

    narrowed = restriction.narrow(masks_of(twins, *before))

    assert (narrowed == masks_of(twins, ["chop", "pass"], ["trip"], ["brace"])).all()


def test_a_misspelt_action_names_the_nearest():
    with pytest.raises(RedashError, match="did you mean 'trip'"):
        members(load_scenario("twins"), ["tripp"])


def test_only_the_restricted_team_loses_the_action_and_the_seat_says_which_it_is():
    twins = load_scenario("twins")
    env = TrainingEnv(64, [0], True, {1: Restriction(twins, ["trip"])}, opponent=None)
    env.seed(0)
    seats, trips = env.reset()[:, 0], env.action_masks()[:, twins.action_names.index("trip")]

    assert (seats == 1 - 2 * env.episodes.batch.team).all()
    assert (trips == (seats == 1)).all()
    assert 0 < trips.sum() < 64


def test_a_restricted_policy_obeys_and_its_choices_are_counted():
    twins = load_scenario("twins")
    bound = Restricted(load_policy("champion", twins), Restriction(twins, ["trip"], ["chop"]))
    _, counts = watch_match(twins, bound, load_policy("brawler", twins), 20, 0, None)
    legal, chosen = (
        dict(zip(twins.action_names, counts[key], strict=True)) for key in ("legal", "chosen")
    )

    assert chosen["trip"] == 0 < legal["trip"]
    assert chosen["chop"] == legal["chop"] != 0


def test_each_seats_npc_plays_as_the_seated_network_does():
    twins = load_scenario("twins")
    trainer = learn(twins, TINY, 0, load_policy("champion", twins), seated=True)
    weights = trainer.weights()
    weights["trunk.0.weight"][:, 0] = np.linspace(-1, 1, len(weights["trunk.0.weight"]))
    trainer = Trainer(twins, trainer.description, trainer.settings)
    trainer.restore(weights)
    observations, _ = states(twins)
    whole = Npc("seated", twins, trainer.description, weights)

    assert trainer.description.features[0] == SEAT
    for team, seat in enumerate([1, -1]):
        inputs, npc = whole.inputs(observations), trainer.npc(team)
        inputs[:, 0] = seat
        logits = npc.network.logits(npc.inputs(observations))
        assert logits == pytest.approx(whole.network.logits(inputs), abs=1e-3)
