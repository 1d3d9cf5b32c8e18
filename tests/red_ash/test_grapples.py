"""The four holds, and keeping them."""

import pytest

from field import MAIL, PIKE, SHIELD, TEETH, at, by, play

HOLDS = {"grapple_leg", "grapple_head", "grapple_weapon", "grapple_shield"}
UPKEEP = {"pin", "wrest", "choke"}
ANN, BOB = at(10), at(10.9, shield=SHIELD)


def held(part, ann=ANN, bob=BOB, **others):
    """Ann has seized Bob, whose turn it now is."""
    return play(f"grapple_{part}", "avoid", dice=by(0), ann=ann, bob=bob, **others)


@pytest.mark.parametrize("part", ["leg", "head", "weapon", "shield"])
def test_a_grapple_is_a_whole_turn_that_takes_hold_on_a_tie_and_does_no_damage(part):
    fight = held(part)
    assert (fight.bob.held_by, fight.bob.grip, fight.bob.life_points) == ("Ann", part, 230)
    assert (fight.ann.pap, fight.asked) == (37, ("Bob", "turn"))
    assert f"Bob's {part} is seized!" in fight.lines
    assert play(f"grapple_{part}", "avoid", dice=by(-1), ann=ANN, bob=BOB).bob.held_by is None


@pytest.mark.parametrize(("size", "legal"), [(-2, False), (-1, True), (1, True), (2, False)])
def test_a_grapple_needs_sizes_within_one(size, legal):
    assert play(ann=at(10, size=size), bob=BOB).legal & (HOLDS | UPKEEP) == (
        HOLDS if legal else set()
    )


def test_only_what_can_be_taken_away_can_be_held():
    assert play(ann=ANN, bob=at(10.9, weapon=TEETH)).legal & HOLDS == {
        "grapple_leg",
        "grapple_head",
    }


def test_a_prone_fighter_cannot_take_hold():
    assert not play(ann=ANN, bob=BOB, now={"Ann": {"prone": True}}).legal & HOLDS


def test_a_foe_can_be_held_by_only_one_fighter():
    now = {"Bob": {"held_by": "Amy", "grip": "leg"}}
    assert not play("Bob", ann=ANN, bob=BOB, amy=at(11.5), now=now).legal & (HOLDS | UPKEEP)


@pytest.mark.parametrize(
    ("skills", "bonus"), [({"weapon": 5}, 0), ({"unarmed": 4}, 4), ({"shield": 3}, 3)]
)
def test_a_grapple_rolls_unarmed_or_shield(skills, bonus):
    fight = play("grapple_leg", "avoid", dice=[1, 1], ann=at(10, skills=skills), bob=BOB)
    assert fight.scores[0] == 101 + bonus


@pytest.mark.parametrize(
    ("part", "speed", "moved"), [("leg", 6, 540), ("head", 2, 900), ("head", 6, 1800)]
)
def test_a_hold_slows_its_victim_and_keeps_it_in_the_holders_reach(part, speed, moved):
    fight = held(part, ann=at(10, weapon=PIKE, step=200), bob=at(10.9, land_speed=speed))
    fight = fight.then("walk")
    assert "leave_field" not in fight.legal
    assert fight.then("back_away").bob.x == 10_900 + moved


def test_a_head_hold_allows_one_half_attack_a_turn():
    fight = held("head")
    assert fight.legal & {"chop", "hack"} == {"chop"}
    assert "chop" not in fight.then("chop", "avoid", dice=by(-1)).legal


def test_a_held_weapon_leaves_only_fists():
    assert held("weapon").legal & {"chop", "bludgeon"} == {"bludgeon"}


@pytest.mark.parametrize(("part", "damage"), [("leg", 56), ("shield", 60)])
def test_a_held_shield_stops_nothing(part, damage):
    now = {"Bob": {"held_by": "Amy", "grip": part}}
    fight = play("Bob", "chop", "avoid", dice=by(5), ann=ANN, bob=BOB, amy=at(11.5), now=now)
    assert fight.amounts("damage") == [damage]


def test_upkeep_rolls_unarmed_against_escape_artist():
    ann = at(10, skills={"unarmed": 2, "shield": 2})
    bob = at(10.9, skills={"escape_artist": 7}, armour=MAIL | {"skills": -2, "agility": -1})
    fight = held("leg", ann, bob).then("pass", "choke", dice=[9, 1])
    assert (fight.scores, fight.ann.pap) == ([111, 105], 34)


@pytest.mark.parametrize("upkeep", sorted(UPKEEP))
def test_failed_upkeep_frees_the_victim(upkeep):
    assert held("leg").then("pass", upkeep, dice=by(-1)).bob.held_by is None


@pytest.mark.parametrize("choices", [["pass"], ["reserve"], ["walk", "step_back"]])
def test_doing_anything_else_frees_the_victim(choices):
    assert held("leg").then("pass", *choices).bob.held_by is None


def test_a_counter_does_not_cost_the_hold():
    fight = held("leg").then("chop", "avoid", "chop", "avoid", dice=by(-10) + by(5))
    assert (fight.bob.life_points, fight.bob.held_by) == (174, "Ann")


@pytest.mark.parametrize("choices", [["trip"], ["knock_back", "avoid"]])
def test_flooring_or_pushing_the_holder_frees_the_victim(choices):
    assert held("leg").then(*choices, dice=by(1)).bob.held_by is None


def test_a_pin_floors_stops_everything_and_adds_20_to_the_next_upkeep():
    fight = held("leg").then("pass", "pin", dice=by(0))
    assert (fight.bob.prone, fight.legal) == (True, {"observe", "pass", "submit"})
    fight = fight.then("pass", "choke", dice=[1, 1])
    assert (fight.scores, fight.bob.pinned) == ([121, 97], False)


@pytest.mark.parametrize(
    ("before", "after", "out"), [(0, 1, "no"), (3, 4, "no"), (4, 4, "collapsed")]
)
def test_a_choke_gives_a_fatigue_counter_as_the_victims_turn_starts(before, after, out):
    now = {"Bob": {"held_by": "Ann", "grip": "head", "fatigue": before}}
    fight = play("choke", dice=by(0), ann=ANN, bob=BOB, now=now)
    assert (fight.bob.fatigue, fight.bob.out) == (after, out)


@pytest.mark.parametrize(
    ("part", "weapon", "shield", "holder"),
    [("leg", True, False, "Ann"), ("weapon", True, False, None), ("shield", False, True, None)],
)
def test_wrest_takes_what_is_held_or_else_the_weapon(part, weapon, shield, holder):
    fight = held(part).then("pass", "wrest", dice=by(0))
    assert (fight.bob.disarmed, fight.bob.shield_dropped) == (weapon, shield)
    assert fight.bob.held_by == holder
    fight = fight.then("pick_up", "pass")
    assert (fight.bob.disarmed, fight.bob.shield_dropped) == (False, False)


@pytest.mark.parametrize(("margin", "grip"), [(-5, "head"), (-6, "none")])
def test_changing_the_hold_adds_5_and_loses_it_on_a_miss(margin, grip):
    assert held("leg").then("pass", "grapple_head", "avoid", dice=by(margin)).bob.grip == grip
