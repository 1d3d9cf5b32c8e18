"""One seed gives the same fights through every interface."""

import numpy as np
import pytest
from playing import Sampled, make, make_vec, short, write_npc

from redash_agents import make_vec_env
from redash_env import Fight, load_policy, load_scenario
from redash_env.policies.loading import shipped_cards
from redash_experiments.arena.matches import CHUNK, payoffs, play_match, play_out

SEED = 12
FIGHTS = 3


def learner(observations, masks):
    """A varied choice that depends only on what is seen."""
    masks = np.atleast_2d(masks)
    keys = [sum(row.tobytes()) for row in np.atleast_2d(observations)]
    return np.array(
        [np.flatnonzero(mask)[key % mask.sum()] for key, mask in zip(keys, masks, strict=True)]
    )


def through_fight(scenario, side, number):
    """What the learner sees at each of its decisions, then its reward."""
    fight, opponent, seen = (
        Fight(scenario, SEED, number=number),
        load_policy("random", scenario),
        [],
    )
    team = fight.scenario.team_names[side]
    while fight.decision:
        if fight.decision.team == team:
            seen.append(fight.observe().tolist())
            fight.step(learner(fight.observe(), fight.action_mask())[0])
        else:
            fight.step(fight.choose(opponent))
    return [*seen, {team: 1, None: 0}.get(fight.winner, -1)]


def through_single_env(scenario, side):
    env, seen = make(scenario=scenario, side=side), []
    for number in range(FIGHTS):
        (observation, info), over = env.reset(seed=None if number else SEED), False
        while not over:
            seen.append(observation.tolist())
            action = learner(observation, info["action_mask"])[0]
            observation, reward, over, _, info = env.step(action)
        seen.append(reward)
    return seen


def through_last_row(envs, observations):
    seen, fights = [], 0
    while fights < FIGHTS:
        seen.append(observations[-1].tolist())
        observations, rewards, over, *_ = envs.step(learner(observations, envs.action_masks()))
        if over[-1]:
            seen.append(rewards[-1])
            fights += 1
    return seen


@pytest.mark.parametrize("side", [0, 1])
def test_fight_and_every_env_play_the_same_fights(scenario, side):
    scenario = short(scenario)
    expected = [each for n in range(FIGHTS) for each in through_fight(scenario, side, n)]

    assert through_single_env(scenario, side) == expected
    for size in 1, 5:
        first = SEED - size + 1
        vector = make_vec(size, scenario=scenario, side=side, autoreset_mode="SameStep")
        sb3 = make_vec_env(scenario, size, first, opponent="random", side=side)
        assert through_last_row(vector, vector.reset(seed=first)[0]) == expected
        assert through_last_row(sb3, sb3.reset()) == expected


def test_the_arena_plays_the_fights_that_fight_does_with_seats_swapped(scenario):
    setting = load_scenario(scenario)
    a, b = load_policy("random", setting), load_policy("brawler", setting)
    expected = []
    for number in range(4):
        for team, seats in zip(setting.team_names, [(a, b), (b, a)], strict=True):
            winner = Fight(setting, SEED, number=number).play(*seats)
            expected.append({team: 1, None: 0}.get(winner, -1))
    match = play_match(setting, a, b, fights=8, seed=SEED)

    assert (
        payoffs(play_out(setting, (a, b), SEED, *np.divmod(np.arange(8), 2))).tolist() == expected
    )
    assert [match.wins, match.draws, match.losses] == [expected.count(n) for n in (1, 0, -1)]


def test_the_arenas_result_does_not_depend_on_workers(tmp_path):
    for policy in "random", write_npc(tmp_path):
        matches = {play_match("twins", policy, "random", 2 * CHUNK + 2, workers=n) for n in (1, 3)}

        assert len(matches) == 1


def test_workers_never_share_a_policy_that_keeps_state():
    class Counting:
        calls = 0

        def probabilities(self, observations, masks):
            self.calls += 1
            return masks * (1 + (np.arange(masks.shape[1]) + self.calls) % 7)

    matches = {play_match("twins", Counting(), "random", 3 * CHUNK, workers=n) for n in (1, 3)}

    assert len(matches) == 1


def test_a_card_in_the_kernel_equals_the_same_card_sampled_from_python(scenario):
    setting, numbers = load_scenario(scenario), np.arange(30)
    rival = load_policy("random", setting)
    for name in shipped_cards(setting):
        card = load_policy(name, setting)
        sampled = load_policy(Sampled(card), setting)
        compiled, python = (
            play_out(setting, (policy, rival), SEED, numbers, numbers % 2).fighters
            for policy in (card, sampled)
        )

        assert compiled.tobytes() == python.tobytes(), name


@pytest.mark.parametrize("card", ["random", "brawler", "tactician"])
@pytest.mark.parametrize("mirror", ["twins", "playtest"])
def test_a_mirror_match_scores_half_from_one_seat(mirror, card):
    fights = 40_000
    match = play_match(mirror, card, card, fights, side="Pete")

    assert match.score == pytest.approx(0.5, abs=4 * 0.5 / fights**0.5)
