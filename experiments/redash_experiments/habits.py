"""What a policy does in Red Ash team fights, measured from their events and observations."""

from collections import Counter

from redash_env import Fight, Scenario, load_policy
from redash_env.policies.loading import PolicyLike

HABITS = {  # each one's meaning and format
    "focus": ("Attacks on the foe that the team last attacked, given a choice", ".0%"),
    "distance": ("Metres from the nearest foe as an archer's turn starts", ".1f"),
    "cornered": ("Archers' turns that start in a foe's strike area", ".0%"),
    "stamina": ("PAP that the foes spend for each that the team spends", ".2f"),
    "tiring": ("Fatigue counters on each foe at the end", ".2f"),
}


def habits_of(
    scenario: Scenario, policy: PolicyLike, rival: PolicyLike, side: str, fights: int, seed: int = 0
) -> dict[str, float | None]:
    """Each of `HABITS`, as a mean over the fights; None where it never came up."""
    own = scenario.team_names[scenario.team(side)]
    players = {True: load_policy(policy, scenario), False: load_policy(rival, scenario)}
    ours = {
        name: team == own
        for name, team in zip(scenario.fighter_names, scenario.tables.teams, strict=True)
    }
    totals: Counter[str] = Counter()
    chances: Counter[str] = Counter()

    def count(habit: str, amount: float, out_of: int = 1) -> None:
        totals[habit] += amount  # type: ignore[assignment]
        chances[habit] += out_of

    for number in range(fights):
        fight, turns = Fight(scenario, seed, number=number), set()
        while decision := fight.decision:
            if decision.team == own and decision.kind in ("target", "turn"):
                seen = fight.features()
                turn = decision.fighter, seen["round"], seen["self.next_turn"]
                if turn not in turns and (foes := foes_of_an_archer(scenario, seen)):
                    count("distance", min(seen[f"{foe}.distance"] for foe in foes) / 100)
                    count("cornered", any(seen[f"{foe}.can_reach"] for foe in foes))
                turns.add(turn)
            fight.step(fight.choose(players[decision.team == own]))

        left, target, last = {name for name in ours if not ours[name]}, None, None
        for event in fight.events:
            kind, who = event["kind"], event["fighter"]
            if kind == "target":
                target = who
            elif kind == "out":
                left.discard(who)
            elif kind == "pap":
                count("stamina", event["amount"] * (not ours[who]), event["amount"] * ours[who])
            elif (
                kind == "action"
                and ours[who]
                and event["what"] in scenario.tables.groups["attacks"]
            ):
                if last in left and len(left) > 1:
                    count("focus", target == last)
                last = target
        for name, fighter in fight.fighters.items():
            count("tiring", fighter.fatigue * (not ours[name]), not ours[name])
    return {habit: totals[habit] / chances[habit] if chances[habit] else None for habit in HABITS}


def foes_of_an_archer(scenario: Scenario, seen: dict[str, int]) -> list[str]:
    """The blocks of the foes on the field, if the viewer can attack from beyond its reach."""
    if seen.get("self.range", 0) <= seen.get("self.strike", 0):
        return []
    return [
        block
        for block in scenario.layout.blocks
        if seen[f"{block}.hostile"] and not seen[f"{block}.out"]
    ]
