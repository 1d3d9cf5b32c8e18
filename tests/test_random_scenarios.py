"""Whatever a game master may write, the fight is sound."""

import json
import random
from itertools import islice

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playing import any_legal, make_vec, positions

from redash_env import Fight, load_scenario
from redash_env.engine.records import Meaning, Record, fields_of, written_keys
from redash_env.rulesets.red_ash.actions import Attack, Defence
from redash_env.rulesets.red_ash.entries import ArmourEntry, FighterEntry, ShieldEntry, WeaponEntry
from redash_env.rulesets.red_ash.house_rules import HouseRules
from redash_experiments.arena import play_match

TWINS = load_scenario("twins")

quick = settings(
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=HealthCheck,
)


def numbers(meaning):
    """The limits as often as the everyday values."""
    low, high = meaning.low, meaning.high
    usual = st.integers(max(low, meaning.centre - 10), min(high, meaning.centre + 20))
    return st.sampled_from([low, high]) | usual


def values(model, name):
    """What the field's own declaration permits, or None if it declares no numbers."""
    meaning = fields_of(model)[name]
    if not isinstance(meaning, Meaning):
        return (
            entries(meaning) if isinstance(meaning, type) and issubclass(meaning, Record) else None
        )
    default = model().model_dump()[name]
    if isinstance(default, dict):
        keys = [key for key in default if key != "none"]
        return st.dictionaries(st.sampled_from(keys), numbers(meaning), max_size=3)
    if isinstance(default, list):
        return st.lists(numbers(meaning), min_size=len(default), max_size=len(default))
    if isinstance(default, str):
        members = range(meaning.high + 1)
        return st.sampled_from(
            [model.model_construct(**{name: n}).model_dump()[name] for n in members]
        )
    return st.booleans() if isinstance(default, bool) else numbers(meaning)


def entries(model, without=(), **required):
    names = [name for name in written_keys(model) if name not in (*without, *required)]
    optional = {name: found for name in names if (found := values(model, name)) is not None}
    return st.fixed_dictionaries(required, optional=optional)


def gear(model, *names, **required):
    return st.sampled_from(["none", *names]) | entries(model, **required)


allowed = st.none() | st.lists(
    st.sampled_from([*TWINS.action_names, "attacks", "defences", "whirl"])
)
fighters = entries(
    FighterEntry,
    weapon=gear(
        WeaponEntry,
        "dagger",
        "maul",
        damage=st.fixed_dictionaries({"slashing": st.sampled_from([1, 10_000])}),
    ),
    shield=gear(ShieldEntry, "round_shield"),
    armour=gear(ArmourEntry, "mail"),
    allowed=allowed,
)
attacks = entries(
    Attack,
    ["kind", "min_size_lead", "max_size_lead"],
    like=st.sampled_from(TWINS.tables.groups["attacks"]),
)
defences = entries(Defence, ["kind"], like=st.sampled_from(["avoid", "block", "brace"]))
scenarios = st.fixed_dictionaries(
    {
        "fighters": st.fixed_dictionaries({"A": fighters, "B": fighters}),
        "rules": entries(HouseRules, max_rounds=st.integers(1, 12)),
        "actions": st.fixed_dictionaries({"whirl": attacks, "lunge": attacks, "duck": defences}),
    }
).map(load_scenario)


@quick
@given(scenarios)
def test_every_fight_ends_in_bounds_and_no_mask_is_empty(scenario):
    if Fight(scenario, seed=0).decision is None:
        return  # nobody ever has a choice, which an env refuses
    envs = make_vec(32, scenario=scenario, opponent=None)
    generator, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    life = [envs.feature_names.index(f"{who}.life_points") for who in ("self", "foe1")]
    ended = np.zeros(32, bool)
    for _ in range(100_000):
        observations, _, over, _, info = envs.step(any_legal(info["action_mask"], generator))
        assert observations in envs.observation_space
        assert observations[:, life].max() <= max(scenario.tables.sheets["max_life_points"]) / 99.9
        assert info["action_mask"].any(axis=1).all()
        ended |= over
        if ended.all():
            break

    assert ended.all()


@quick
@given(scenarios, st.integers(0, 12))
def test_a_state_and_a_clone_reproduce_the_rest_of_the_fight(scenario, choices):
    fight = Fight(scenario, seed=0)
    for _ in islice(positions(fight, random.Random(0)), choices):
        pass
    told = len(fight.events)
    clone, restored = fight.clone(), Fight.from_state(json.loads(json.dumps(fight.to_state())))
    for each in fight, clone, restored:
        for _ in islice(positions(each, random.Random(1)), 60):
            pass

    assert fight.to_state() == clone.to_state() == restored.to_state()
    assert fight.events[told:] == clone.events[told:] == restored.events
    assert fight.narrate() == clone.narrate()


def test_the_largest_blow_is_worked_out_exactly():
    most = {"damage": 1000, "strong_at": 0, "strong_damage": 1000}
    giant = {"abilities": {"coordination": 10_000, "strength": 10_000}, "damage_bonus": 10_000}
    giant |= {"weapon": {"damage": {"piercing": 10_000}}, "skills": {"weapon": 10_000}}
    overrides = {"Pete": giant, "actions.pierce": most, "rules.critical_damage": 1000}
    fight = Fight(overrides=overrides | {"Pete.initiative": 20, "Steve.initiative": 1})
    fight.step("pierce")
    fight.step("brace")

    assert fight.fighters["Steve"].life_points == 230 - (35_000 * 10 * 20 - 24)


def test_a_chain_of_free_bonus_attacks_ends_in_collapse():
    endless = {"pap": 0, "effect": "feint", "damage": 0, "bonus": 1000}
    bare = {"weapon": "none", "shield": "none", "armour": "none"}
    overrides = {"actions.bludgeon": endless, "Pete": bare, "Steve": bare}
    scenario = load_scenario("twins", overrides | {"allowed": ["bludgeon", "brace"]})

    assert play_match(scenario, lambda view: "bludgeon", "idle", fights=2).losses == 2
