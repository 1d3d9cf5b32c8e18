import random
from itertools import islice

import numpy as np
import pytest
from features import expected_features
from playing import PETE_FIRST, any_legal, as_lists, make, make_vec, positions, short

from redash_env import Fight, IllegalActionError, load_scenario

# Pete is sure to miss by enough to give Steve a counter.
CLUMSY = PETE_FIRST | {"Pete.abilities.coordination": 1}

BITE = {"damage": {"piercing": 5}, "natural": True, "bite": True}
MENAGERIE = {
    "field": {"width": 12, "depth": 10, "cover": [[3, 3]]},
    "fighters": {
        "Knight": {"team": "A", "weapon": "pike", "shield": "round_shield", "armour": "mail"}
        | {"mount": {"move": 9, "size": 1}, "spare": "dagger", "ego": 2},
        "Mage": {"team": "A", "power": {"damage": 7, "range": 6}, "unaware": True, "at": [3, 3]},
        "Sprite": {"team": "A", "size": -2, "air_speed": 8, "reach": 30, "at": [8, 5, 1]},
        "Squire": {"team": "A", "weapon": "dagger", "life_points": 20, "skills": {"melee": 4}},
        "Worm": {"team": "B", "size": 3, "reach": 200, "weight": 900, "weapon": BITE},
        "Archer": {"team": "B", "weapon": "flat_bow", "spare": "pike", "joins": 2}
        | {"skills": {"ballistics": 6}},
    },
}


def random_positions(scenario, fights=4):
    for seed in range(fights):
        yield from positions(Fight(short(scenario), seed), random.Random(seed))


def seen_after(choices, overrides):
    """Everything that an env gives the fighter who must choose next."""
    env = make(opponent=None, overrides=overrides, render_mode="ansi").unwrapped
    env.reset(seed=0)
    for name in choices:
        result = env.step(env.action_names.index(name))
        assert not result[4]["illegal_action"]
    return as_lists([result, env.action_masks(), env.render()])


@pytest.mark.parametrize("other", ["slash", "bludgeon", "cripple", "sunder_shield", "stun"])
@pytest.mark.parametrize(
    ("petes_melee", "lead_up"),
    [
        (0, "pierce avoid"),
        (0, "pass trip pass stand"),
        (1, "avoid pierce"),  # the weaker Steve shows a defence before each of Pete's turns
        (1, "avoid pass trip pass avoid stand"),
    ],
)
def test_a_counter_or_opportunity_attack_stays_secret(petes_melee, lead_up, other):
    sure_trip = {"Steve.abilities.coordination": 200, "actions.trip.strong_at": 1000}
    setup, choices = CLUMSY | sure_trip | {"Pete.skills.melee": petes_melee}, lead_up.split()

    assert seen_after([*choices, "pierce"], setup) == seen_after([*choices, other], setup)


def test_no_blind_choice_shows_in_random_play(scenario):
    if "blind" not in short(scenario).layout.places:
        pytest.skip("this ruleset has no secrets")
    blind = 0
    for fight in random_positions(scenario, fights=100):
        if fight.decision.kind == "bonus" and fight.features()["blind"]:
            views = []
            for name in fight.legal_actions():
                twin = fight.clone()
                twin.step(name)
                if twin.events == fight.events:  # stored, and waiting for an answer
                    views.append(as_lists([twin.decision, twin.observe(), twin.action_mask()]))
            assert all(view == views[0] for view in views)
            blind += len(views) > 1
        if blind == 8:
            break

    assert blind


def test_the_better_fighter_sees_the_defence_and_the_weaker_sees_nothing():
    fight = Fight(seed=0, overrides=PETE_FIRST | {"Pete.skills.melee": 1})

    def shown():
        return [name for name, on in fight.features().items() if on and name.startswith("shown.")]

    assert (fight.decision.fighter, shown()) == ("Steve", [])
    fight.step("evade")
    assert (fight.decision.fighter, shown()) == ("Pete", ["shown.evade"])


def test_a_revealed_attack_shows_in_the_observation_and_the_frame():
    (pierced, *_), _, pierce_frame = seen_after(["pierce"], PETE_FIRST)
    (chopped, *_), _, chop_frame = seen_after(["chop"], PETE_FIRST)
    names = np.array(Fight().feature_names)[np.not_equal(pierced, chopped)]

    assert set(names) == {"incoming.piercing", "incoming.chopping", "shown.pierce", "shown.chop"}
    assert pierce_frame == chop_frame.replace("sees chop", "sees pierce") != chop_frame


def test_dice_to_come_do_not_show():
    fights = [Fight(seed=seed, overrides=PETE_FIRST) for seed in range(3)]

    assert len({fight.observe().tobytes() for fight in fights}) == 1


def test_every_unmasked_action_is_accepted_and_every_masked_one_refused(scenario):
    for fight in islice(random_positions(scenario), 30):
        for name, legal in zip(fight.action_names, fight.action_mask(), strict=True):
            assert (name in fight.legal_actions()) == legal
            if legal:
                fight.clone().step(name)
            else:
                with pytest.raises(IllegalActionError, match="The legal choices are"):
                    fight.step(name)


def test_an_env_flags_exactly_the_masked_actions(scenario):
    envs = make_vec(256, scenario=short(scenario), opponent=None)
    envs.action_space.seed(0)
    masks, restarting = envs.reset(seed=0)[1]["action_mask"], np.zeros(256, bool)
    for _ in range(100):
        actions = envs.action_space.sample()
        expected = ~masks[np.arange(256), actions] & ~restarting
        _, _, restarting, _, info = envs.step(actions)
        masks = info["action_mask"]
        assert info["illegal_action"].tolist() == expected.tolist()


@pytest.mark.parametrize("opponent", ["brawler", None])
def test_observations_stay_in_bounds_and_every_decision_has_a_choice(scenario, opponent):
    envs = make_vec(32, scenario=short(scenario), opponent=opponent)
    generator, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    for _ in range(300):
        observations, _, over, _, info = envs.step(any_legal(info["action_mask"], generator))
        assert observations in envs.observation_space
        assert (info["action_mask"].sum(axis=1) >= np.where(over, 1, 2)).all()


def assert_features_describe_the_state(scenario, fights=4):
    """Gives the features that were ever above 0, whatever their block."""
    seen = set()
    for seed in range(fights):
        fight = Fight(scenario, seed)
        fresh = fight.fighters
        for _ in islice(positions(fight, random.Random(seed)), 150):
            features = fight.features()
            assert features == expected_features(fight, fresh)
            seen |= {name.rpartition(".")[2] for name, value in features.items() if value > 0}
    return seen


@pytest.mark.parametrize("name", ["twins", "dagger-vs-greataxe", "master-vs-novice"])
def test_every_feature_equals_the_state_that_it_names(name):
    assert_features_describe_the_state(name)


def test_no_two_parts_of_a_sheet_are_confused():
    abilities = load_scenario("twins").data["fighters"]["Pete"]["abilities"]
    unusual = {
        "abilities": {name: 96 + place for place, name in enumerate(abilities)},
        "skills": {"melee": 9, "weapon": 2, "unarmed": 4, "bluff": 5, "balance": 6},
        "size": -1,
        "natural_armour": 7,
        "weapon": "dagger",
        "armour": "leather",
    }

    assert_features_describe_the_state(load_scenario("twins", {"Steve": unusual}))


def test_every_feature_of_an_encounter_equals_the_state_that_it_names():
    assert {"hostile", "destination", "target"} <= assert_features_describe_the_state("ambush", 1)


def test_every_feature_of_a_strange_encounter_equals_the_state_that_it_names():
    seen = assert_features_describe_the_state(load_scenario(MENAGERIE))

    assert {"mounted", "unaware", "flying", "in_cover", "power", "spare_health", "out"} <= seen


@pytest.mark.parametrize("viewer", ["Knight", "Mage", "Worm"])
def test_so_does_every_feature_of_a_rare_plight(viewer):
    plights = {
        "Knight": {"lunged": 2, "reserve": 1234, "shield_dropped": True, "studied": "Worm"},
        "Mage": {"inside": "Worm", "bleeding": True},
        "Sprite": {"swarming": "Worm", "dived": 7},
        "Squire": {"out": "unconscious", "life_points": -3},
        "Worm": {"bit": "Knight"},
        "Archer": {"out": "no", "held_by": "Knight", "grip": "weapon", "choked": True},
    }
    plights["Archer"] |= {"pinned": True, "item_health": {"weapon": 9}}
    plights["Archer"] |= {"swapped": True, "spare_health": 8}
    state = {"mover": viewer, "round": 3, "ego": True, "walked": True}
    fight = Fight.from_state({"scenario": MENAGERIE, "state": state, "fighters": plights})

    assert fight.features() == expected_features(fight, Fight(MENAGERIE).fighters)
