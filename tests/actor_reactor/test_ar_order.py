"""The order, delays, reaction actions and answers."""

import pytest
from skirmish import HIT, MISS, archer, legal, lost, marksman, now, play, rager, totals, turn

from redash_env import Fight

DELAYED = {"now": {"delayed": True}}


def order(fight):
    return sorted(fight.fighters, key=lambda name: now(fight, name).slot)


@pytest.mark.parametrize(("coin", "teams"), [(1, ("West", "East")), (2, ("East", "West"))])
def test_actors_come_first_each_party_by_subtlety_with_ties_to_the_first_listed(coin, teams):
    fight = Fight("actor-reactor-3v3", dice=[coin, *[10, 8, 10] * 2])  # 10, 10 and 11
    ranks = "Marksman", "Rager", "Archer"

    assert order(fight) == [f"{team} {rank}" for team in teams for rank in ranks]
    assert [now(fight, name).party for name in order(fight)] == ["actor"] * 3 + ["reactor"] * 3
    assert {each.points for each in fight.fighters.values()} == {0}


@pytest.mark.parametrize(("actors", "first"), [("first_team", "Rager"), ("second_team", "Archer")])
def test_a_scenario_may_say_who_the_actors_are(actors, first):
    fight = Fight("actor-reactor-duel", dice=[1, 20], overrides={"rules.actors": actors})

    assert (fight.decision.fighter, fight.dice_left) == (first, [])


def test_a_delay_past_a_foe_that_has_acted_waits_for_the_next_round():
    fight = play("Ann", "delay", amy={}, ben={}, state={"mover": "Bob"})

    assert (order(fight), now(fight, "Bob").party) == (["Ann", "Bob", "Amy", "Ben"], "actor")
    assert (fight.decision.fighter, fight.round) == ("Ben", 1)


def test_the_slot_holds_when_the_foe_delays_too_and_neither_can_delay_again():
    fight = play("delay", "delay")

    assert (order(fight), fight.decision.fighter, fight.round) == (["Ann", "Bob"], "Ann", 1)
    assert "delay" not in legal(fight)


def test_the_slot_holds_when_the_foe_falls():
    cast = {"amy": {}, "bob": {"life_points": 1}, "ben": {}}
    fight = play("Bob", "delay", "Bob", "strike", "pass", dice=[*HIT, 1], **cast)

    assert (fight.decision.fighter, now(fight, "Ann").delayed) == ("Ann", True)


@pytest.mark.parametrize(
    ("first", "dice"), [("disarm", [1]), ("evasion", []), ("adrenalin_boost", [])]
)
def test_nobody_may_delay_after_acting(first, dice):
    assert "delay" not in legal(play(first, dice=dice, ann=archer(2)))


def test_a_delay_keeps_the_chain():
    assert now(play("delay", "pass", ann=rager(3)), "Ann").points == 3


def test_a_reaction_action_adds_reaction_speed_to_checks_and_attacks_but_not_to_defence():
    ann = DELAYED | {"agility": 2}
    fight = play("strike", "pass", "strike", "strike", dice=[*MISS, 11, *MISS, *MISS], ann=ann)

    assert totals(fight, "attack") == [1 + 2, 1 + 2, 1]
    assert totals(fight, "passed") == [11 + 2 - 4 + 2]
    assert totals(fight, "defence")[-1] == 20 + 2
    assert not now(fight, "Ann").delayed


def test_only_the_first_attack_of_a_reaction_action_may_be_answered():
    hurt = {"now": {"delayed": True, "life_points": 50}}
    assert play("small_item", dice=[1], ann=hurt).decision.kind == "turn"
    assert play("small_item", "disarm", dice=[1], ann=hurt).decision.kind == "answer"
    assert play("disarm", "pass", "disarm", dice=[1, 1], ann=DELAYED).decision.kind == "turn"


def test_the_answers_are_block_a_short_sneak_and_defending_the_ally_attacked():
    usual = {"block", "sneak_short", "pass"}

    assert legal(play("strike", ann=DELAYED)) == usual
    assert legal(play("Ben", "strike", ann=DELAYED, ben={})) == usual | {"defend"}
    assert legal(play("Ben", "strike", ann=DELAYED, ben={}, bob={"at": [15, 10]})) == usual


@pytest.mark.parametrize(
    "setting",
    [
        {"bob": {"now": {"floored": True}}},
        {"bob": DELAYED},
        {"rules": {"answers": False}},
        {"amy": {"at": [50, 50]}},  # the next in the order is an ally
    ],
    ids=str,
)
def test_some_reaction_actions_cannot_be_answered(setting):
    naming = ["Bob"] * ("amy" in setting)

    assert play(*naming, "strike", dice=MISS, ann=DELAYED, **setting).decision.fighter == "Ann"


def test_the_next_in_order_skips_the_fallen_and_may_be_in_the_next_round():
    cast = {"ann": {"now": {"life_points": 0}}, "amy": {}, "bob": DELAYED}

    assert play("strike", state={"mover": "Bob"}, **cast).decision[:2] == ("Amy", "answer")


@pytest.mark.parametrize(("answer", "following"), [("pass", "Bob"), ("block", "Ann")])
def test_an_answer_spends_the_turn_and_accepting_keeps_it(answer, following):
    fight = play("strike", answer, "pass", dice=MISS, ann=DELAYED)

    assert fight.decision.fighter == following
    assert now(fight, "Bob").blocking == (answer == "block")


@pytest.mark.parametrize(("speed", "total"), [(1, 10 - 2), (3, 10), (5, 10)])
def test_the_answer_is_at_the_reactions_lead_in_speed_and_never_gains(speed, total):
    cast = {"ann": DELAYED | {"agility": 3}, "bob": {"agility": speed}}

    assert totals(play("disarm", "block", dice=[20, 10], **cast), "failed") == [total]


def test_the_penalty_ends_with_the_reaction_action():
    ann = DELAYED | {"agility": 3}
    fight = play("strike", "block", "pass", "disarm", dice=[*MISS, 20, 10], ann=ann)

    assert totals(fight, "failed") == [10]


@pytest.mark.parametrize(("evade", "dice", "damage"), [(11, [], 0), (10, [*HIT, 4], 4)])
def test_an_attack_left_out_of_range_misses(evade, dice, damage):
    fight = play("strike", "sneak_short", "back_away", dice=[evade, *dice], ann=DELAYED)

    assert (lost(fight), turn(fight)["halves_left"]) == (damage, 0)


@pytest.mark.parametrize(("answer", "points"), [(["block"], 0), (["sneak_short", "circle"], 4)])
def test_an_answer_counts_as_a_turn_for_the_chain(answer, points):
    fight = play("strike", *answer, dice=MISS, ann=DELAYED, bob=archer(3))

    assert now(fight, "Bob").points == points


def test_a_multi_shot_names_both_foes_before_it_is_answered():
    ann = marksman() | {"now": {"points": 8, "delayed": True}}
    fight = play("Bob", "multi_shot", "Bea", ann=ann, ben={}, bea={})
    seen = fight.features()

    assert fight.decision[:2] == ("Bob", "answer")
    assert [seen[f"{block}.under_attack"] for block in ("self", "ally1", "ally2")] == [1, 0, 1]


def test_the_fight_is_a_draw_after_the_last_round():
    assert play("pass", state={"round": 50}).decision.fighter == "Bob"
    fight = play("pass", "pass", state={"round": 50})

    assert (fight.decision, fight.winner, fight.round) == (None, None, 50)


def test_the_last_team_in_wins():
    fight = play("strike", dice=[*HIT, 6], bob={"life_points": 5})

    assert (fight.decision, fight.winner, now(fight, "Bob").life_points) == (None, "Us", 0)
