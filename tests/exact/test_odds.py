"""Exact odds, against sums over two d20 that are worked out here."""

import json
from collections import Counter
from itertools import product

import pytest

from duel import VERSUS
from redash_env import Fight, load_scenario
from redash_experiments.exact.odds import exact_odds

QUICK = ["singles", "trip"]


def chance(lead, holds):
    """That the attacker's margin passes a test, when it adds `lead` more than the defender."""
    return sum(holds(a + lead - d) for a, d in product(range(1, 21), repeat=2)) / 400


@pytest.fixture(scope="module")
def odds():
    return exact_odds("twins", attacks=[*QUICK, "hack"])


def exchange(odds, attack, defence):
    (found,) = (each for each in odds.exchanges if (each.attack, each.defence) == (attack, defence))
    return found


@pytest.mark.parametrize("attack", ["pierce", "slash", "chop", "bludgeon"])
def test_hits_criticals_and_counters(odds, attack):
    counters_at = {"avoid": 10, "block": 12, "deflect": 12, "evade": 10, "brace": 100}
    for defence, margin in counters_at.items():
        lead = 2 - VERSUS[defence].get(attack, 0) - 4 * (defence == "deflect")

        assert exchange(odds, attack, defence).chances == pytest.approx(
            {
                "hit": chance(lead, lambda by: by >= 0),
                "critical": chance(lead, lambda by: by >= 20),
                "counter": chance(lead, lambda by, margin=margin: by <= -margin),
            }
        )


def test_damage_counts_ties_grazes_and_criticals(odds):
    def damage(margin):  # 57 against 24 of armour; Evade spares a tenth of a graze
        full = 57 * (2 if margin >= 20 else 1 if margin else 0.5) // 1 - 24
        return 0 if margin < 0 else full - (full // 10 if margin <= 2 else 0)

    counts = Counter(damage(a + 4 - d) for a, d in product(range(1, 21), repeat=2))
    found = exchange(odds, "slash", "evade")

    assert found.damage == pytest.approx({amount: n / 400 for amount, n in counts.items()})
    assert found.mean_damage == pytest.approx(sum(counts.elements()) / 400)


def test_a_double_hits_if_either_swing_does(odds):
    misses = sum((max(0, 20 - (face + 4)) / 20) ** 2 for face in range(1, 21)) / 20

    assert exchange(odds, "hack", "brace").chances["hit"] == pytest.approx(1 - misses)


def test_it_agrees_with_a_fight_that_counts_its_own_dice(odds):
    fight = Fight("twins", dice=[20, 19])
    fight.step("pierce")

    lost = sum(p * (230 - end.fighters["Steve"].life_points) for p, end in fight.outcomes("brace"))

    assert exchange(odds, "pierce", "brace").mean_damage == pytest.approx(float(lost))


def test_an_attack_with_a_forced_response_has_no_defence(odds):
    assert exchange(odds, "trip", None).chances["hit"] == chance(2, lambda by: by >= 0)
    assert "trip" not in odds.best_defences()


def test_the_order_of_choosing_does_not_change_the_odds():
    def singles(reader):
        scenario = load_scenario("twins", {f"{reader}.telegraphs": True})
        return exact_odds(scenario, attacks=["singles"]).exchanges

    assert singles("Pete") == singles("Steve")


def test_best_replies_and_the_blind_mix():
    odds = exact_odds("pocket")
    mix = odds.blind()

    assert odds.best_defences() == {"slash": ["avoid"], "chop": ["evade"]}
    assert odds.best_attacks() == {"avoid": ["chop"], "evade": ["slash"]}
    for one, other in ("avoid", "evade"), ("evade", "avoid"):  # no choice gains on the mix
        column = [exchange(odds, attack, one).mean_damage * p for attack, p in mix.attacks.items()]
        assert sum(column) == pytest.approx(mix.mean_damage)
        assert 0 < mix.defences[other] < 1


def test_the_command_gives_tables_or_json(redash):
    found = json.loads(redash("odds", "pocket", "--json").out)
    table = redash("odds", "pocket", "--defender", "pete").out

    first = found["exchanges"][0]
    assert [first[key] for key in ("attack", "defence", "hit")] == ["slash", "avoid", 0.525]
    assert first["mean_damage"] == 0.525 * 33
    assert table.startswith("Steve attacks Pete")
    assert "52.5%  17.3" in table


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--attacker", "Pet"], "did you mean 'Pete'"),
        (["--attacker", "Pete", "--defender", "Pete"], "one team"),
        (["--attack", "avoid"], "not an attack"),
        (["--attack", "hack"], "none of those attacks"),
        (["--set", "actions.slash.swings=6"], "slash rolls too many dice"),
    ],
)
def test_mistakes(redash, arguments, complaint):
    status, out, err = redash("odds", "pocket", *arguments)

    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.slow
def test_every_scenario_has_odds(scenario):
    odds = exact_odds(scenario)

    assert all(sum(each.damage.values()) == pytest.approx(1) for each in odds.exchanges)
    assert any(each.chances["hit"] and each.mean_damage for each in odds.exchanges)
