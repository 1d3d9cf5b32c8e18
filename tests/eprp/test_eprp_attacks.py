import pytest
from eprp_table import BOW, count, legal, life, start

WIN, LOSE = [12, 12, 1, 1], [1, 1, 12, 12]
CASTER = {"skills": ["bolt", "rune"], "speed": 12}


@pytest.mark.parametrize(("face", "left"), [(5, 100), (6, 100 - (11 + 4) - 2)])
def test_melee_must_beat_the_defence_and_deals_its_roll_plus_the_weapon(face, left):
    ann, bob = {"ferocity": 4, "melee_bonus": 2}, {"resilience": 3}
    assert life(start("melee", dice=[5, face, 5, 6], ann=ann, bob=bob)) == left


def test_a_fighter_at_zero_is_out():
    assert start("melee", dice=WIN, bob={"life_points": 25}).asked == ("Ann", "turn")
    fight = start("melee", dice=WIN, bob={"life_points": 24}).fight
    assert (fight.winner, fight.fighters["Bob"].out) == ("Ann", "fallen")


def test_the_sources_bow_at_twelve_feet_must_meet_eighteen():
    played = start(apart=12, ann=BOW)
    assert life(played.then("shoot", dice=[9, 9, 1, 1])) == 82
    missed = played.then("shoot", dice=[9, 8])
    assert (missed.subjects("band"), life(missed)) == (["medium"], 100)


@pytest.mark.parametrize(
    ("feet", "needed"),
    [(1, 12), (10, 12), (11, 18), (20, 18), (21, 24), (40, 24), (41, 36), (80, 36)],
)
def test_ranges_are_inclusive(feet, needed):
    assert start("shoot", dice=[1, 1], apart=feet, ann=BOW).amounts("band") == [needed]


def test_no_shot_beyond_twice_long_range_or_without_a_weapon():
    assert "shoot" not in legal(start(apart=81, ann=BOW)) | legal(start(apart=0))


@pytest.mark.parametrize(("face", "left"), [(7, 82), (8, 100)])
def test_ranged_defence_is_bare_and_wins_ties(face, left):
    bob = {"awareness": 5, "resilience": 9}
    played = start("shoot", dice=[6, 6, 6, face], ann=BOW | {"awareness": 2}, bob=bob)
    assert life(played) == left


def test_by_a_house_rule_meeting_the_band_is_enough():
    assert life(start("shoot", dice=[6, 6], ann=BOW, rules={"ranged_defence": False})) == 82


def test_dodge_is_free_once_a_turn_twice_a_fight_and_lasts_until_the_next_turn():
    played = start("dodge", ann={"skills": "dodge", "awareness": 6}, bob=BOW)
    assert (count(played), "dodge" in legal(played)) == (10, False)
    assert played.then("pass", "shoot", dice=WIN).amounts("defence") == [8]
    assert played.then("pass", "melee", dice=WIN).amounts("defence") == [2]
    assert played.then("pass", "pass", "pass", "shoot", dice=WIN).amounts("defence") == [2]
    assert "dodge" not in legal(played.then("pass", "pass", "dodge", "pass", "pass"))


def test_a_skill_is_data_and_costs_five_unless_it_says():
    actions = {"buck": {"effect": "melee", "skill": True, "uses": 1, "bonus": 2, "damage": 3}}
    played = start("buck", dice=[5, 5, 5, 6], ann={"skills": "buck"}, actions=actions)
    assert (life(played), count(played)) == (85, 5)
    assert "buck" not in legal(played) | legal(played.then("pass"))


@pytest.mark.parametrize(("face", "left"), [(4, 100), (5, 82)])
def test_bolt_sets_awareness_against_resilience(face, left):
    ann, bob = CASTER | {"awareness": 4}, {"resilience": 2}
    played = start("bolt", dice=[4, face, 5, 5], apart=30, ann=ann, bob=bob)
    assert (life(played), count(played)) == (left, 6)


def test_magic_and_talk_carry_thirty_feet():
    for apart, expected in (30, {"bolt", "rune", "talk"}), (31, set()):
        played = start("rune", "pass", "pass", apart=apart, ann=CASTER)
        assert legal(played) & {"bolt", "rune", "talk"} == expected


def test_a_rune_costs_six_on_each_of_two_turns_and_needs_no_roll():
    played = start("rune", ann=CASTER)
    assert (count(played), life(played), "rune" in legal(played)) == (6, 100, False)
    played = played.then("pass", "melee", "pass", "rune", dice=WIN)  # being hurt erases nothing
    assert (count(played), life(played)) == (6, 76)
    assert life(played.then("rune")) == 76  # this begins the next


@pytest.mark.parametrize(("turn", "left"), [(3, 76), (6, 76), (7, 100)])
def test_a_rune_begun_on_turn_two_can_be_finished_until_turn_six(turn, left):
    played = start("pass", "pass", "rune", *["pass"] * 2 * (turn - 2), "rune", ann=CASTER)
    assert (played.fight.round, life(played)) == (turn, left)


def test_one_rune_at_a_time_and_its_use_counts_when_it_is_finished():
    actions = {"seal": {"like": "rune", "uses": 1, "damage": 50}}
    played = start(
        "seal", "pass", "pass", ann={"skills": ["rune", "seal"], "speed": 12}, actions=actions
    )
    assert legal(played) & {"rune", "seal"} == {"seal"}
    played = played.then("seal")
    assert (life(played), legal(played) & {"rune", "seal"}) == (50, {"rune"})


@pytest.mark.parametrize(("face", "wins"), [(4, 0), (5, 1)])
def test_talk_sets_awareness_against_resilience(face, wins):
    played = start("talk", dice=[4, face, 5, 5], ann={"awareness": 4}, bob={"resilience": 2})
    assert (played.fight.fighters["Bob"].persuaded, life(played)) == (wins, 100)


def test_six_wins_calm_a_foe_and_damage_undoes_them():
    played = start(*["talk"] * 5, dice=WIN * 5, ann={"speed": 40})
    assert played.then("melee", dice=WIN).fight.fighters["Bob"].persuaded == 0
    fight = played.then("melee", "talk", dice=LOSE + WIN).fight
    assert (fight.fighters["Bob"].out, fight.winner) == ("calmed", "Ann")


def test_a_team_shares_its_wins():
    others = {"Cat": {"team": "Ann", "at": [40, 60]}}
    choices = "Bob", "talk", "Bob", "pass", "Ann", "pass", "Bob", "talk"
    assert (
        start(*choices, dice=WIN * 2, others=others, rules={"talk_wins": 2}).fight.winner == "Ann"
    )


def test_monsters_do_not_listen():
    assert "talk" not in legal(start(bob={"monster": True}))


def test_the_narration_gives_every_number():
    played = start("step_in", "shoot", "melee", dice=[6, 6, 2, 3, *LOSE], apart=10, ann=BOW)
    assert played.fight.narrate().splitlines()[3:9] == [
        "Round 1: Ann",
        "  Ann moves 5 ft towards Bob. Bob is 5 ft away. [10 Count left]",
        "  Ann shoots at Bob. [5 Count left]",
        "  Ann rolls 12. At Short range it must meet 12. Bob defends with 5.",
        "  Bob takes 18 damage, and has 82 life points.",
        "  Ann strikes at Bob. [0 Count left]",
    ]
