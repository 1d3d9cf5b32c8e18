"""What a policy does in team fights: ganging up, and whatever else its ruleset measures."""

import numpy as np

from redash_env import Fight, Policy, Scenario, load_policy
from redash_env.engine.ruleset import Conduct, Habit
from redash_env.policies.loading import PolicyLike


def focus(conduct: Conduct) -> tuple[float, float]:
    pairs = zip(conduct.attacks, conduct.attacks[1:], strict=False)
    same = [foe == last for (last, _), (foe, left) in pairs if last in left and len(left) > 1]
    return sum(same), len(same)


def habits_in(scenario: Scenario) -> dict[str, Habit]:
    about = "Attacks on the foe that the team last attacked, given a choice"
    return {"focus": Habit(about, ".0%", focus), **scenario.ruleset.habits}


def habits_of(
    scenario: Scenario, policy: PolicyLike, rival: PolicyLike, side: str, fights: int, seed: int = 0
) -> dict[str, float | None]:
    """Each habit, as a mean over the fights; None where it never came up."""
    team, habits = scenario.team(side), habits_in(scenario)
    players = load_policy(policy, scenario), load_policy(rival, scenario)
    sums = np.zeros((len(habits), 2))
    for number in range(fights):
        conduct = watch(Fight(scenario, seed, number=number), team, *players)
        sums += [habit.measure(conduct) for habit in habits.values()]
    return {
        name: amount / chances if chances else None
        for name, (amount, chances) in zip(habits, sums.tolist(), strict=True)
    }


def watch(fight: Fight, team: int, policy: Policy, rival: Policy) -> Conduct:
    scenario, turns, attacks = fight.scenario, {}, []
    foes = np.flatnonzero(scenario.teams != team).tolist()
    while decision := fight.decision:
        ours = decision.team == scenario.team_names[team]
        choice = fight.choose(policy if ours else rival)
        if ours:
            tableau = scenario.ruleset.depict(fight.batch.scene(0))
            who = scenario.fighter_names.index(decision.fighter)
            turn = who, fight.round, tableau.figures[who].turn
            if who == tableau.mover and turn not in turns:
                turns[turn] = fight.features()
            if choice in scenario.tables.groups.get("attacks", ()):
                left = {foe for foe in foes if tableau.figures[foe].active}
                attacks.append((tableau.exchange[1], left))
        fight.step(choice)
    states = list(fight.fighters.items())
    at_end = dict(states[foe] for foe in foes)
    return Conduct(scenario.layout.blocks, list(turns.values()), attacks, fight.events, at_end)
