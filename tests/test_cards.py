import pytest
from playing import PETE_FIRST, card_chances, short

from redash_env import Fight, RedashError, load_policy

# Pete is to move in round 3, with 100 life points to Steve's 120, and Steve is prone.
POSITION = {
    "scenario": "twins",
    "state": {"mover": "Pete", "round": 3},
    "fighters": {"Pete": {"life_points": 100}, "Steve": {"life_points": 120, "prone": True}},
}


@pytest.fixture
def chances(write):
    return lambda *rules, fight=None: card_chances(
        write, rules, fight or Fight.from_state(POSITION)
    )


@pytest.mark.parametrize(
    ("feature", "holds", "fails"),
    [
        ("self.life_points", "100", "101"),
        ("self.life_points", '"100"', "99"),
        ("self.life_points", "at most 100", "at most 99"),
        ("self.life_points", "<= 100", "<=99"),
        ("self.life_points", "At  Least 100", "at least 101"),
        ("self.life_points", '">= 100"', '">= 101"'),
        ("self.life_points", "under 101", "under 100"),
        ("self.life_points", "< 101", "< 100"),
        ("self.life_points", "over 99", "over 100"),
        ("self.life_points", '"> 99"', '"> 100"'),
        ("self.life_points", "[under 5, over 99]", "[under 5, over 100]"),
        ("self.life_points", "under foe1.life_points", "over foe1.life_points"),
        ("self.life_points", "at least foe1.life_points - 20", "at least foe1.life_points-19"),
        ("self.life_points", "self.abilities.strength", "self.max_life_points"),
        ("self.life_points", "round + 97", "round + 98"),
        ("self.abilities.health", "100", "over 100"),
        ("self.agility", "-2", "under -2"),
        ("Self.Armor.Piercing", "20", "21"),
        ("round", "[1, 3]", "[2, 4]"),
        ("foe1.prone", "true", "false"),
        ("self.prone", "No", "Yes"),
        ("self.pap", "yes", "no"),
        ("decision", "turn", "defense"),
        ("decision", "[bonus, Turn]", "[bonus, defence]"),
    ],
)
def test_a_condition_holds_up_to_its_boundary(chances, feature, holds, fails):
    assert chances(f"when: {{{feature}: {holds}}}, do: hack") == {"hack": 1}
    assert chances(f"when: {{{feature}: {fails}}}, do: hack") == {"pass": 1}


def test_every_condition_of_a_rule_must_hold(chances):
    rules = [
        "when: {round: [3, 4], foe1.prone: no}, do: hack",
        "when: {foe1.prone: no, round: [3, 4]}, do: chop",
        "when: {round: [2, 3], foe1.prone: yes}, do: slash",
    ]

    assert chances(*rules) == {"slash": 1}


@pytest.mark.parametrize(
    ("condition", "answer"),
    [
        ("shown: hack", "evade"),
        ("shown: [pierce, Hack]", "evade"),
        ("shown.hack: true", "evade"),
        ("incoming: chopping", "evade"),
        ("shown: chop", "brace"),
    ],
)
def test_a_card_reads_a_revealed_attack(chances, condition, answer):
    fight = Fight(overrides=PETE_FIRST)
    fight.step("hack")

    assert chances(f"when: {{{condition}}}, do: evade", fight=fight) == {answer: 1}


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("Knock Down", {"knock_down": 1}),
        ("[trip, hack, chop]", {"hack": 1}),
        ("{hack: 3, chop: 1}", {"hack": 0.75, "chop": 0.25}),
        ('{hack: "0.3", chop: 0.1, trip: 9}', {"hack": 0.75, "chop": 0.25}),
        ("{hack: 0, chop: 1}", {"chop": 1}),
        ("[{hack: 0, trip: 1}, chop]", {"chop": 1}),
        ("doubles", dict.fromkeys(["barrage", "slice", "hack", "pummel"], 0.25)),
        ("{singles: 4, chop: 1}", {"pierce": 0.2, "slash": 0.2, "chop": 0.4, "bludgeon": 0.2}),
        ("[trip, defences]", {"pass": 1}),
    ],
)
def test_a_choice_is_an_action_a_group_weights_or_fallbacks(chances, choice, expected):
    assert chances(f"do: {choice}") == pytest.approx(expected)


def test_the_first_rule_with_a_legal_choice_decides(chances):
    assert chances("do: trip", "do: chop", "do: hack") == {"chop": 1}


def test_groups_take_in_a_scenarios_new_actions(chances):
    fight = Fight(overrides={"actions.whirl": {"like": "hack"}})

    assert chances("do: doubles", fight=fight)["whirl"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("rule", "line", "advice"),
    [
        ("do: hak", 3, "did you mean 'hack'"),
        ("do: [chop, {hak: 1}]", 3, "did you mean 'hack'"),
        ("do: {hack: -1}", 3, "the nearest valid value is 0"),
        ("do: {hack: 50%}", 3, "expected a number"),
        ("do: [[hack, chop]]", 3, "expected an action"),
        ("do: {}", 3, "expected an action"),
        ("do: []", 3, "is empty"),
        ("do:", 3, "is empty"),
        ("hack", 3, "expected entries"),
        ("when: {round: 1}", 3, "do: is missing"),
        ("do: hack\n    whn: {round: 1}", 4, "did you mean 'when'"),
        ("do: hack\n    do: chop", 4, "duplicate key"),
        ("do: hack\n    when:\n      foe.prone: yes", 5, "did you mean 'foe1.prone'"),
        ("do: hack\n    when:\n      shown: hak", 5, "did you mean 'hack'"),
        ("do: hack\n    when:\n      round: below 3", 5, "under, over, at least or at most"),
        ("do: hack\n    when:\n      round: under 2.5", 5, "expected a whole number"),
        ("do: hack\n    when:\n      round: under 1.000", 5, "could be 1 or 1000"),
        ("do: hack\n    when:\n      round: under self.papp", 5, "did you mean 'self.pap'"),
        ("do: hack\n    when:\n      round: >5", 5, "in quotes"),
    ],
)
def test_a_mistake_names_the_file_the_line_and_the_remedy(write, rule, line, advice):
    with pytest.raises(RedashError, match=rf"mine\.yaml, line {line}: .*{advice}"):
        load_policy(write(f"rules:\n  - do: stand\n  - {rule}\n"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("about: nothing", "rules: is missing"),
        ("rules: []", "at least 1 item"),
        ("format: 2\nrules: [do: hack]", "reads format 1, not 2"),
        ("ruleset: chess\nrules: [do: hack]", "this card is for chess, not red-ash"),
        (f"rules: [do: [{'hack, ' * 513}]]", "513 lines; the limit is 512"),
    ],
    ids=lambda text: text[:20],
)
def test_a_card_that_cannot_be_used_is_refused(write, text, complaint):
    with pytest.raises(RedashError, match=complaint):
        load_policy(write(text))


def test_a_card_from_windows_reads_the_same(write):
    card = write("Rules:\r\n  - When: {Round: '3'}\r\n    Do: Hack\r\n".encode("utf-8-sig"))

    assert Fight.from_state(POSITION).choose(card) == "hack"


def test_random_takes_any_legal_choice_but_giving_up(scenario):
    fight = Fight(scenario, seed=0)
    row = load_policy("random", scenario).probabilities(fight.observe(), fight.action_mask())
    chosen = {name for name, chance in zip(fight.action_names, row, strict=True) if chance}

    assert chosen == set(fight.legal_actions()) - {"submit", "leave_field", "flee"}


def test_idle_never_attacks(scenario):
    fight, chosen = Fight(short(scenario), seed=0), set()
    while decision := fight.decision:
        idling = decision.team == fight.scenario.team_names[0]
        fight.step(fight.choose("idle" if idling else "brawler"))
        chosen |= {fight.choices[-1]} if idling and decision.kind in ("turn", "bonus") else set()

    assert chosen == {"pass"}
