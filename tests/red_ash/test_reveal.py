"""Who chooses first, and what the other gets to see."""

import pytest

from duel import DEFENCES, play, strike

MASTER = {"skills.melee": 1}  # enough to read a twin, too little to add to a roll


@pytest.mark.parametrize(
    "setup",
    [{}, {"steve": MASTER}, {"pete": {"skills.weapon": 9}}],
    ids=["equal", "better defender", "child skills do not count"],
)
def test_a_defender_with_equal_or_higher_melee_sees_the_attack(setup):
    duel = play("chop", **setup)
    assert (duel.asked, duel.shown) == (("Steve", "defence"), {"chop"})


def test_a_defender_chooses_among_the_five_defences_and_cannot_pass():
    assert play("chop").legal == DEFENCES


def test_an_attacker_with_higher_melee_sees_the_defence():
    duel = play(pete=MASTER)
    assert (duel.asked, duel.shown, duel.legal) == (("Steve", "defence"), set(), DEFENCES)
    duel = duel.then("evade")
    assert (duel.asked, duel.shown) == (("Pete", "turn"), {"evade"})
    assert duel.then("slash", dice=[10, 10]).scores == [110, 106]


def test_a_master_who_telegraphs_shows_first_and_keeps_its_skill():
    duel = play("evade", steve={"skills.melee": 3, "telegraphs": True})
    assert (duel.asked, duel.shown) == (("Pete", "turn"), {"evade"})
    assert duel.then("slash", dice=[10, 10]).scores == [110, 107]


def test_the_weaker_fighter_shows_first_on_its_own_turn_too():
    duel = play("evade", "pass", "chop", pete=MASTER)
    assert (duel.asked, duel.shown) == (("Pete", "defence"), {"chop"})


def test_the_weaker_defender_chooses_afresh_before_each_half():
    duel = play("brace", "chop", dice=[1, 10], pete=MASTER)
    assert duel.asked == ("Steve", "defence")
    assert duel.then("block").shown == {"block"}


@pytest.mark.parametrize(("choice", "dice"), [("pass", []), ("observe", [1, 20])])
def test_an_unused_defence_lapses_for_nothing(choice, dice):
    duel = play("deflect", choice, dice=dice, pete=MASTER, steve_now={"tokens": [3, 0, 0]})
    assert (duel.steve.pap, duel.steve.tokens) == (64, [3, 0, 0])


def test_a_forced_response_replaces_the_defence_that_was_shown():
    duel = play("deflect", "trip", dice=[1, 10], pete=MASTER)
    assert (duel.scores, duel.steve.pap) == ([101, 108], 64 - 4)


@pytest.mark.parametrize(("attack", "response"), [("trip", "balance"), ("disarm", "focus")])
def test_a_forced_response_is_never_asked_for(attack, response):
    assert play(attack, dice=[1, 5]).subjects("response", "Steve") == [response]


def counter(**setup):
    """Steve has earned a counter."""
    order = ("avoid", "chop") if "pete" in setup else ("chop", "avoid")
    return play(*order, dice=[1, 20], **setup)


def opportunity(**setup):
    """Pete is standing up."""
    first = ["avoid"] if "pete" in setup else []
    return play(*first, "stand", pete_now={"prone": True}, **setup)


@pytest.mark.parametrize("earn", [counter, opportunity])
@pytest.mark.parametrize("setup", [{}, {"pete": MASTER}, {"steve": MASTER}])
def test_counters_and_opportunity_attacks_are_blind_whatever_the_melee_levels(earn, setup):
    duel = earn(**setup)
    assert (duel.asked, duel.shown) == (("Steve", "bonus"), set())
    pierce, stun = duel.then("pierce"), duel.then("stun")
    assert (pierce.asked, pierce.shown) == (("Pete", "defence"), set())
    assert pierce.fight.features() == stun.fight.features()
    assert pierce.legal == stun.legal


def test_the_play_by_play_keeps_a_blind_choice_secret():
    pierce, slash = (play("chop", "avoid", choice, dice=[1, 20]) for choice in ("pierce", "slash"))
    assert pierce.fight.events == slash.fight.events
    assert pierce.fight.narrate() == slash.fight.narrate()


def test_a_blind_attack_that_forces_a_response_asks_the_defender_nothing():
    assert counter().then("trip", dice=[10, 10]).pete.prone


@pytest.mark.parametrize(
    ("attack", "defence", "margin"), [("trip", None, 14), ("feint", "avoid", 4)]
)
def test_an_extra_attack_or_a_follow_up_is_read_like_any_other(attack, defence, margin):
    duel = strike(attack, defence, margin).then("chop")
    assert (duel.asked, duel.shown) == (("Steve", "defence"), {"chop"})


@pytest.mark.parametrize("attack", ["trip", "feint"])
def test_the_weaker_defender_shows_first_before_an_extra_attack_or_a_follow_up(attack):
    duel = play("avoid", attack, dice=[15, 1], pete=MASTER)
    assert duel.asked == ("Steve", "defence")
    duel = duel.then("brace")
    assert (duel.asked, duel.shown) == (("Pete", "bonus"), {"brace"})
