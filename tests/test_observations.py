import random

import numpy as np
import pytest
from playing import PETE_FIRST, any_legal, as_lists, make, make_vec, positions

from redash_env import Fight, IllegalActionError, load_scenario

TYPES = "piercing", "slashing", "chopping", "bludgeoning"
OUTS = "no", "unconscious", "collapsed", "submitted"
# Pete is sure to miss by enough to give Steve a counter.
CLUMSY = PETE_FIRST | {"Pete.abilities.coordination": 1}


def random_positions(scenario, fights=4):
    for seed in range(fights):
        yield from positions(Fight(scenario, seed), random.Random(seed))


def flatten(data, prefix):
    if not isinstance(data, dict | list):
        return {prefix: data}
    entries = data.items() if isinstance(data, dict) else enumerate(data, 1)
    return {k: v for key, each in entries for k, v in flatten(each, f"{prefix}.{key}").items()}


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
    blind = 0
    for fight in random_positions(scenario, fights=8):
        if fight.decision.kind == "bonus" and fight.features()["blind"]:
            views = []
            for name in fight.legal_actions():
                twin = fight.clone()
                twin.step(name)
                if twin.events == fight.events:  # stored, and waiting for an answer
                    views.append(as_lists([twin.decision, twin.observe(), twin.action_mask()]))
            assert all(view == views[0] for view in views)
            blind += len(views) > 1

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
    for fight in random_positions(scenario, fights=1):
        for name, legal in zip(fight.action_names, fight.action_mask(), strict=True):
            assert (name in fight.legal_actions()) == legal
            if legal:
                fight.clone().step(name)
            else:
                with pytest.raises(IllegalActionError, match="The legal choices are"):
                    fight.step(name)


def test_an_env_flags_exactly_the_masked_actions(scenario):
    envs = make_vec(256, scenario=scenario, opponent=None, overrides={"rules.allow_submit": False})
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
    envs = make_vec(
        256, scenario=scenario, opponent=opponent, overrides={"rules.allow_submit": False}
    )
    generator, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    for _ in range(300):
        observations, _, over, _, info = envs.step(any_legal(info["action_mask"], generator))
        assert observations in envs.observation_space
        assert (info["action_mask"].sum(axis=1) >= np.where(over, 1, 2)).all()


def common_features(state, own, foe, kind):
    now, rules = state["state"], state["scenario"]["rules"]
    blind = now["bonus"] in ("counter", "opportunity")
    shown = None if blind else now["attack"] or now["defence"]
    actions = state["scenario"]["actions"]
    fighters = state["fighters"]
    ticks = {name: 20 * each["next_round"] - each["next_turn"] for name, each in fighters.items()}
    return {
        **{f"decision.{each}": each == kind for each in ("turn", "defence", "bonus")},
        **{
            f"incoming.{each}": actions.get(shown, {}).get("type") == each
            for each in (*TYPES, "special")
        },
        **{
            f"shown.{name}": name == shown
            for name, row in actions.items()
            if row["kind"] in ("attack", "defence")
        },
        **{key: now[key] for key in ("halves_left", "armour_cut", "round")},
        "blind": blind,
        "own_turn": now["mover"] == own,
        "provoking": now["provoking"] is not None,
        "rounds_left": rules["max_rounds"] - now["round"],
        "lead": ticks[foe] - ticks[own],
    }


def fighter_features(state, name, fresh):
    now, sheet = state["fighters"][name], state["scenario"]["fighters"][name]
    in_use = {slot: sheet[slot] for slot, health in now["item_health"].items() if health}
    if now["disarmed"]:
        del in_use["weapon"]
    fist = dict.fromkeys(TYPES, 0) | {"bludgeoning": state["scenario"]["rules"]["fist_damage"]}
    weapon, shield, armour = (in_use.get(slot, {}) for slot in ("weapon", "shield", "armour"))

    def total(key, *items):
        return sum(item.get(key, 0) for item in items)

    skills = sheet["skills"]
    skill = max(skills["weapon" if weapon else "unarmed"], skills["melee"] // 3)
    skill += total("skill", weapon)
    force = sheet["abilities"]["strength"] // 2 + skill + sheet["damage_bonus"]
    return {
        **now,
        **{key: sheet[key] for key in ("abilities", "skills", "size", "natural_armour")},
        **{f"max_{key}": getattr(fresh, key) for key in ("life_points", "pap", "map")},
        "out": OUTS.index(now["out"]),
        "skill": skill,
        "speed": total("speed", weapon, shield, armour) + sheet["speed_bonus"],
        "agility": total("agility", shield, armour),
        "attack_pap": total("pap", weapon, shield, armour),
        "defence_pap": total("pap", shield, armour),
        "damage": {key: base and base + force for key, base in weapon.get("damage", fist).items()},
        "penetration": total("penetration", weapon),
        "armour": armour.get("reduction", dict.fromkeys(TYPES, 0)),
        "shield": total("reduction", shield),
    }


def assert_features_describe_the_state(scenario):
    fresh = Fight(scenario).fighters
    for fight in random_positions(scenario):
        state, own = fight.to_state(), fight.decision.fighter
        (foe,) = set(fresh) - {own}

        assert fight.features() == {
            **common_features(state, own, foe, fight.decision.kind),
            **flatten(fighter_features(state, own, fresh[own]), "self"),
            **flatten(fighter_features(state, foe, fresh[foe]), "foe1"),
        }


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
