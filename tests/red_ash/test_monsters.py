"""Trample, Swallow, Swarm and natural weapons."""

import pytest

from field import DAGGER, HORSE, MAIL, TEETH, at, by, play

WORM = at(10, size=3, weapon=TEETH)
BITTEN = {"Ann": {"bit": "Bob"}}


@pytest.mark.parametrize(
    ("size", "prone", "legal"),
    [(2, False, True), (1, False, False), (1, True, True), (0, True, False)],
)
def test_trample_needs_two_sizes_more_or_one_against_the_prone(size, prone, legal):
    fight = play(ann=at(10, size=size), bob=at(10.9), now={"Bob": {"prone": prone}})
    assert ("trample" in fight.legal) == legal


@pytest.mark.parametrize(("weight", "damage"), [(399, 51 + 19 - 14), (400, 51 + 20 - 14)])
def test_trample_bludgeons_with_1_more_for_each_20_kg_and_is_no_bite(weight, damage):
    bob = at(10.9, armour=MAIL)
    fight = play("trample", "avoid", dice=by(5), ann=WORM | {"weight": weight}, bob=bob)
    assert (fight.amounts("damage"), fight.ann.pap, fight.ann.bit) == ([damage], 38, None)


def test_a_rider_tramples_with_ride_and_the_mounts_size_and_weight():
    ann = at(10, mount=HORSE, skills={"ride": 4})
    fight = play("trample", "avoid", dice=[1, 1], ann=ann, bob=at(10.9, size=-1))
    assert (fight.scores, fight.amounts("damage")) == ([105, 101], [60 + 583 // 20])


def test_a_natural_weapon_cannot_be_taken_broken_or_used_to_block():
    fight = play(ann=at(10), bob=at(10.9, weapon=TEETH))
    assert not fight.legal & {"disarm", "sunder_weapon", "grapple_weapon"}
    assert fight.then("chop").legal == {"avoid", "evade", "brace"}


@pytest.mark.parametrize(("size", "margin", "legal"), [(3, 0, True), (3, -1, False), (2, 0, False)])
def test_swallow_needs_a_bite_and_three_sizes_more(size, margin, legal):
    choices = "pierce", "evade", "pass", "pass"
    fight = play(*choices, dice=by(margin), ann=WORM | {"size": size}, bob=at(10.9))
    assert ("swallow" in fight.legal) == legal


@pytest.mark.parametrize(("maw", "score"), [(False, 103), (True, 133)])
def test_swallow_rolls_bare_strength_against_escape_artist(maw, score):
    ann = WORM | {"gaping_maw": maw, "abilities": {"strength": 102}, "skills": {"weapon": 5}}
    bob = at(10.9, skills={"escape_artist": 3})
    fight = play("swallow", dice=[1, 1], ann=ann, bob=bob, now=BITTEN)
    assert (fight.scores, fight.bob.inside, fight.ann.pap) == (
        [score, 104],
        "Ann" if maw else None,
        39,
    )


def swallowed(**bob):
    return play("swallow", dice=by(0), ann=WORM, bob=at(10.9, **bob), now=BITTEN)


def test_acid_and_suffocation_begin_on_the_next_round_and_ignore_worn_armour():
    fight = swallowed(armour=MAIL, natural_armour=3)
    assert (fight.bob.life_points, fight.bob.fatigue, fight.bob.x) == (230, 0, 10_000)
    fight = fight.then("pass", "pass")
    assert (fight.bob.life_points, fight.bob.fatigue) == (223, 1)


def test_only_a_small_weapon_is_any_use_inside():
    assert swallowed().legal == {"pass", "submit"}
    assert swallowed(spare=DAGGER).then("draw").legal == {
        "pierce",
        "lunge",
        "draw",
        "pass",
        "submit",
    }


def test_a_swallowed_fighter_has_speed_0():
    fight = swallowed(weapon=DAGGER).then("pierce", "evade", "pass", dice=by(-10))
    assert (fight.bob.inside, fight.bob.next_round, fight.bob.next_turn) == ("Ann", 2, 19)


def test_cutting_free_leaves_the_swallower_bleeding_4_a_turn():
    fight = swallowed(weapon=DAGGER).then("pierce", "evade", dice=by(5))
    assert (fight.bob.inside, fight.ann.life_points) == (None, 176)
    assert fight.then("pass").ann.life_points == 172


@pytest.mark.parametrize(("hide", "inside"), [(53, None), (54, "Bob")])
def test_cutting_free_must_draw_blood(hide, inside):
    sheets = {"ann": at(10, weapon=DAGGER), "bob": WORM | {"natural_armour": hide}}
    fight = play("pierce", "evade", dice=by(5), now={"Ann": {"inside": "Bob"}}, **sheets)
    assert fight.ann.inside == inside


def test_the_swallowers_fall_frees_its_victim():
    sheets = {"ann": at(10), "amy": at(10.5), "bob": at(10.5, size=3, life_points=1), "cal": at(50)}
    fight = play("Bob", "chop", "avoid", dice=by(5), now={"Amy": {"inside": "Bob"}}, **sheets)
    assert fight.amy.inside is None


@pytest.mark.parametrize("now", [{}, {"out": "unconscious", "life_points": 0}])
def test_a_swallower_that_flees_carries_its_victim_off(now):
    sheets = {"ann": at(2, size=3), "amy": at(50), "bob": at(2), "cal": at(80)}
    fight = play(now={"Bob": {"inside": "Ann"} | now}, **sheets)
    assert fight.targets == {"Amy", "Cal"}
    assert fight.then("Cal", "walk", "leave_field").bob.out == "carried_off"


@pytest.mark.parametrize(("size", "legal"), [(-2, False), (-3, True)])
def test_swarm_needs_three_sizes_less(size, legal):
    assert ("swarm" in play(ann=at(10, size=size), bob=at(10.9)).legal) == legal


def test_each_member_of_a_swarm_does_a_quarter_of_strength_and_1_for_each_member_once_a_round():
    rat = at(10, size=-3, abilities={"strength": 43})
    bob = at(10.9, armour=MAIL, natural_armour=2)
    choices = "Bob", "swarm", "avoid"
    fight = play(*choices, *choices, dice=by(0) * 2, ann=rat, amy=rat, bob=bob)
    assert (fight.amounts("damage"), fight.ann.x) == ([9, 10], 10_900)
    fight = fight.then("Ann", "pass", "Bob")
    assert (fight.amounts("damage"), "swarm" in fight.legal) == ([10], False)
    assert fight.then("hold").amounts("damage") == [10]  # Amy's; Ann has done hers this round


def swarmed(members, *choices, dice):
    names = [f"Bob {number + 1}" for number in range(members)]
    now = {name: {"swarming": "Ann", "x": 10_000, "y": 50_000, "stung_in": 1} for name in names}
    for place, name in enumerate(names):
        now[name]["next_turn"] = 19 - place
    return play(*choices, dice=dice, ann=at(10), bob=at(10, size=-3, count=members), now=now)


@pytest.mark.parametrize(("dice", "damage"), [([7, 1, 6, 1], [60]), ([6, 1], [])])
def test_attacking_a_member_needs_a_win_against_agility_and_3_for_each_member(dice, damage):
    fight = swarmed(2, "Bob 1", "chop", "avoid", dice=dice)
    assert (fight.amounts("damage"), fight.ann.pap) == (damage, 38)


@pytest.mark.parametrize(("members", "die", "crushed"), [(5, 15, 0), (5, 16, 1), (6, 19, 2)])
def test_drop_and_roll_is_one_contest_that_crushes_a_fifth_of_the_swarm(members, die, crushed):
    fight = swarmed(members, "Bob 1", "drop_and_roll", dice=[die, 1])
    assert (fight.amounts("damage"), fight.ann.prone) == ([60] * crushed, True)
