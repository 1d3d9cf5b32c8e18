"""Costs, moves, attacks and items."""

import pytest
from skirmish import HALF, HIT, MISS, legal, lost, now, play, position, totals, turn

from redash_env import load_scenario
from redash_env.rulesets.actor_reactor.levels import levelled_up

BOW, MAGE = {"bow_die": 6}, {"mana": 9}
HURT = {"now": {"life_points": 50}}
FAR = {"at": [50, 10]}


def test_a_turn_holds_two_a_actions():
    assert play("disarm", "disarm", dice=[1, 1]).decision.fighter == "Bob"


def test_after_an_a_action_there_is_no_time_for_a_b():
    assert not legal(play("disarm", dice=[1])) & {"strike", "block", "walk_long", "sneak_long"}


def test_a_second_action_is_a_plain_close_or_ranged_b():
    ann = BOW | MAGE | HURT | {"throws": 1}
    bob = {"now": {"open": 1, "opened_by": "Ann"}}
    fight = play("medium_item", dice=[1], ann=ann, bob=bob)

    assert legal(fight) == {"strike", "charge", "block", "shot", "throw", "pass"}


@pytest.mark.parametrize(("face", "dice"), [(14, []), (15, MISS)])
def test_a_second_action_takes_a_check_and_there_is_no_third(face, dice):
    fight = play("strike", "strike", dice=[*MISS, face, *dice])

    assert (len(totals(fight, "attack")), fight.decision.fighter) == (1 + bool(dice), "Bob")


def test_a_failed_second_action_spends_nothing():
    assert now(play("block", "throw", dice=[1], ann={"throws": 1}), "Ann").throws == 1


def test_a_move_counts_against_the_second_action():
    fight = play("walk_short", "circle", "strike", "block", dice=[11, *MISS, 15])

    assert totals(fight, "failed") == [15 - 3 - 2]


@pytest.mark.parametrize(
    ("gait", "dice", "metres", "halves"),
    [
        ("sneak_short", [], 5, 1),
        ("sneak_long", [], 10, 0),
        ("walk_short", [11], 10, 2),
        ("walk_long", [11], 20, 1),
        ("sprint_short", [11], 20, 1),
        ("sprint_short", [10], 0, 1),
        ("sprint_long", [11], 50, 0),
        ("sprint_long", [10], 0, 0),
        ("walk_short", [10], 10, 0),
    ],
)
def test_each_gait_has_its_length_check_and_cost(gait, dice, metres, halves):
    ann = HURT | {"at": [0, 10]}  # a spare half is only offered if there is a use for it
    fight = play(gait, "close_on", dice=dice, ann=ann, bob={"at": [60, 10]})
    left = turn(fight)["halves_left"] if fight.decision.fighter == "Ann" else 0

    assert (now(fight, "Ann").x, left) == (metres, halves)


def test_there_is_one_move_a_turn_even_if_it_fails():
    fight = play("sprint_short", "circle", dice=[1])

    assert not legal(fight) & set(fight.scenario.tables.groups["moves"])


@pytest.mark.parametrize(
    ("destination", "place"),
    [
        ("close_on", (28, 20)),
        ("keep_at_range", (0, 20)),
        ("back_away", (0, 20)),
        ("centre", (30, 30)),
        ("circle", (30, 10)),
    ],
)
def test_where_each_destination_leads(destination, place):
    cast = {"ann": BOW | {"at": [20, 20]}, "bob": {"at": [30, 20]}}
    ann = now(play("sprint_long", destination, dice=[11], **cast), "Ann")

    assert (ann.x, ann.y) == place


def test_closing_from_any_direction_ends_in_reach():
    for x in range(13, 28):
        fight = play("walk_long", "close_on", dice=[11], bob={"at": [x, 17]})
        assert "disarm" in legal(fight)


@pytest.mark.parametrize(
    ("gait", "dice", "x"),
    [("sneak_short", [10], 10), ("sneak_short", [11], 5), ("walk_short", [10], 10)],
)
def test_leaving_a_foes_reach_takes_a_check_or_the_half_is_wasted(gait, dice, x):
    fight = play(gait, "back_away", dice=dice, ann=HURT)

    assert (now(fight, "Ann").x, turn(fight)["halves_left"]) == (x, 1)


def test_no_check_is_needed_from_beyond_reach():
    assert now(play("sneak_short", "back_away", bob={"at": [13, 10]}), "Ann").x == 5


@pytest.mark.parametrize(
    ("gait", "dice", "subtlety", "key", "amount"),
    [
        ("sneak_short", [], 3, "sneaking", 4),
        ("sneak_long", [], 3, "sneaking", 2),
        ("sneak_short", [], -4, "sneaking", 0),
        ("sprint_short", [11], 3, "exposed", 2),
        ("sprint_long", [11], 2, "exposed", 1),
        ("sprint_long", [11], 5, "exposed", 0),
    ],
)
def test_subtlety_helps_a_sneak_and_covers_a_sprint(gait, dice, subtlety, key, amount):
    fight = play(gait, "circle", dice=dice, ann={"subtlety": subtlety})

    assert getattr(now(fight, "Ann"), key) == amount


@pytest.mark.parametrize(("face", "bonus"), [(12, 3), (13, 0)])
def test_a_sneak_helps_one_attack_unless_it_is_noticed(face, bonus):
    cast = {"ann": {"now": {"sneaking": 3}}, "bob": {"wisdom": 1}}
    fight = play("strike", "strike", dice=[face, *MISS, 20, *MISS], **cast)

    assert totals(fight, "attack") == [1 + bonus, 1]


def test_another_move_ends_a_sneak():
    fight = play("walk_short", "circle", dice=[11], ann={"now": {"sneaking": 3}})

    assert now(fight, "Ann").sneaking == 0


def test_a_sprinter_is_easier_to_hit_until_its_next_turn():
    fight = play("sprint_long", "circle", "strike", "pass", dice=[11, *MISS])

    assert (totals(fight, "attack"), now(fight, "Ann").exposed) == ([1 + 3], 0)


@pytest.mark.parametrize(
    ("dice", "damage"),
    [([11, 11], 0), ([11, 10, 5], 5), ([10, 9, 5], 2), ([10, 9, 1], 0), ([10, 10], 0)],
)
def test_a_tie_misses_and_a_win_under_11_does_half(dice, damage):
    assert lost(play("strike", dice=dice)) == damage


@pytest.mark.parametrize(
    ("attack", "metres"),
    [("strike", 2), ("disarm", 2), ("shot", 30), ("quick_shot", 30), ("throw", 10), ("cast", 20)],
)
def test_each_attack_has_its_range(attack, metres):
    ann = BOW | MAGE | {"throws": 1}
    near, far = (position(ann=ann, bob={"at": [10 + metres + n, 10]}) for n in (0, 1))

    assert (attack in legal(near), attack in legal(far)) == (True, False)


def test_distances_round_down():
    assert position(bob={"at": [12, 12]}).features()["foe1.distance"] == 2


def test_a_throw_adds_the_skill_faces_the_whole_reaction_speed_and_runs_out():
    cast = {"ann": {"throws": 1, "agility": 1, "throwing_level": 3}, "bob": {"agility": 3}}
    fight = play("throw", dice=[9, 7, 6], rules={"throw_accuracy": 1}, **cast)

    assert (totals(fight, "attack", "defence"), lost(fight)) == ([12, 10], 6)
    assert "throw" not in legal(fight)


@pytest.mark.parametrize(
    ("spell", "dice", "mana", "damage"),
    [
        ("cast", [10], 5, 0),
        ("cast", [11, *HALF, 8, 7], 5, 7),
        ("quick_cast", [11, *HIT, 8, 7], 4, 15),
    ],
)
def test_a_spell_is_paid_for_even_if_it_fails(spell, dice, mana, damage):
    fight = play(spell, dice=dice, ann=MAGE)

    assert (now(fight, "Ann").mana, lost(fight)) == (mana, damage)


@pytest.mark.parametrize(("mana", "spells"), [(3, 0), (4, 1), (5, 2)])
def test_a_spell_needs_its_mana(mana, spells):
    assert len(legal(position(ann={"mana": mana})) & {"cast", "quick_cast"}) == spells


def test_the_disarmed_roll_a_d4_and_cannot_shoot_until_they_spend_a_half():
    ann = BOW | {"melee_die": 8, "now": {"disarmed": True}}
    rearmed = play("rearm", ann=ann)

    assert not legal(position(ann=ann)) & {"shot", "quick_shot"}
    assert max(lost(after) for _, after in position(ann=ann).outcomes("strike")) == 4
    assert ("quick_shot" in legal(rearmed), turn(rearmed)["halves_left"]) == (True, 1)


@pytest.mark.parametrize(("face", "opened"), [(9, False), (10, True)])
def test_open_cover_is_agility_against_persistence(face, opened):
    fight = play("open_cover", dice=[face], ann={"agility": 3}, bob={"persistence": 2})

    assert bool(now(fight, "Bob").open) == opened


def test_cover_stays_open_until_the_openers_next_turn_ends():
    opening = "open_cover", "pass", "pass"

    assert "charge" not in legal(position())
    assert "charge" in legal(play(*opening, dice=[11]))
    assert "charge" not in legal(play(*opening, "pass", "pass", dice=[11]))


def test_cover_closes_when_a_fallen_openers_turn_would_have_ended():
    cast = {"amy": {}, "ann": {"life_points": 1}}
    felled = "Bob", "open_cover", "Bob", "pass", "Bob", "pass", "Ann", "strike"
    dice = [11, *HIT, 1]

    assert now(play(*felled, dice=dice, **cast), "Bob").open == 1
    assert "charge" not in legal(play(*felled, "pass", dice=dice, **cast))


@pytest.mark.parametrize(("dice", "damage"), [([10], 0), ([11, 2], 8)])
def test_any_teammate_may_charge_once_with_no_defence(dice, damage):
    choices = "Bob", "open_cover", "Bob", "pass", "Bob", "charge"
    fight = play(*choices, dice=[11, *dice], amy={})

    assert (lost(fight), now(fight, "Bob").open) == (damage, 0)


@pytest.mark.parametrize(("face", "opened"), [(10, True), (11, False)])
def test_a_block_may_undo_a_trick(face, opened):
    fight = play("open_cover", dice=[11, face], bob={"now": {"blocking": True}})

    assert bool(now(fight, "Bob").open) == opened


def test_a_block_hinders_strikes_but_not_shots_until_the_next_turn():
    fight = play("block", "pass", "strike", "shot", dice=[*MISS, 20, *MISS], bob=BOW)

    assert (totals(fight, "attack"), now(fight, "Ann").blocking) == ([1 - 2, 1], False)


@pytest.mark.parametrize(("dice", "damage"), [([10], 0), ([9, *HIT, 3], 3)])
def test_a_guard_has_one_check_against_the_first_attack_on_its_ally(dice, damage):
    cast = {"ann": {"persistence": 1}, "ben": {"strength": 2, "now": {"guarding": "Bob"}}}
    fight = play("Bob", "strike", "Bob", "strike", dice=[*dice, 20, *MISS], **cast)

    assert (lost(fight), now(fight, "Ben").guarding) == (damage, None)


def test_only_an_ally_in_reach_can_be_defended():
    assert now(play("Amy", "defend", amy={"at": [8, 10]}), "Ann").guarding == "Amy"
    assert "defend" not in legal(play("Amy", amy={"at": [7, 10]}))
    assert "defend" not in legal(play("Bob", amy={}))
    assert lost(play("Bob", "strike", dice=[*HIT, 3], ben=FAR | {"now": {"guarding": "Bob"}})) == 3


@pytest.mark.parametrize(
    ("item", "dice", "halves"), [("small", [4], 1), ("medium", [8], 0), ("big", [8, 8], 0)]
)
def test_an_item_heals_once(item, dice, halves):
    fight = play(f"{item}_item", dice=dice, ann={"now": {"life_points": 50, "delayed": True}})
    mover = turn(fight)["mover"]

    assert now(fight, "Ann").life_points == 50 + sum(dice)
    assert getattr(now(fight, "Ann"), f"{item}_items") == 0
    assert (turn(fight)["halves_left"] if mover == "Ann" else 0) == halves
    assert (mover == "Bob") == (item == "big")  # a C action allows no second one


def test_a_big_item_needs_a_delay_and_healing_stops_at_full_life():
    assert "big_item" not in legal(position(ann=HURT))
    assert lost(play("medium_item", dice=[8], ann={"now": {"life_points": 99}}), "Ann") == 0


def test_every_five_uses_raise_a_skill_between_fights():
    cast = {
        "ann": {"throws": 2, "throwing_uses": 4},
        "bob": {"reaction_level": 2, "reaction_uses": 3},
    }
    fight = play("throw", "throw", dice=[*MISS, 20, *MISS], **cast)
    ann, bob = load_scenario(levelled_up(fight)).data["fighters"].values()

    assert totals(fight, "defence") == [20, 20]
    assert (ann["throwing_level"], ann["throwing_uses"], ann["reaction_uses"]) == (2, 1, 1)
    assert (bob["reaction_level"], bob["reaction_uses"]) == (3, 0)
