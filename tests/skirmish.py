"""Actor/Reactor fights from a written position, with listed dice."""

from redash_env import Fight

HALF, MISS, HIT = [10, 1], [1, 20], [20, 1]  # an attack's d20, and the defender's
OURS = ("Ann", "Amy", "Ada")
ORDER = [*OURS, "Bob", "Ben", "Bea", "Bix"]


def position(dice=None, state=None, rules=None, **fighters):
    """Ann and Bob stand 2 m apart with no modifiers, and it is Ann's turn.

    Names that start with A are on Ann's team. Everyone goes in `ORDER`, and `now` holds what a
    fighter's state differs in.
    """
    fighters = {"ann": {}, "bob": {}} | fighters
    given = {name: dict(fighters[name.lower()]) for name in ORDER if name.lower() in fighters}
    sheets, states = {}, {}
    for slot, (name, keys) in enumerate(given.items(), 1):
        ours = name in OURS
        states[name] = {"slot": slot, "party": "actor" if ours else "reactor"} | keys.pop("now", {})
        usual = {"team": "Us" if ours else "Them", "at": [10 if ours else 12, 10]}
        sheets[name] = usual | {"life_points": 100} | keys
    scenario = {"ruleset": "actor-reactor", "fighters": sheets, "rules": rules or {}}
    data = {"scenario": scenario, "state": {"mover": "Ann"} | (state or {}), "fighters": states}
    return Fight.from_state(data, dice)


def play(*choices, dice=(), **setting):
    """Make the choices. Every listed die must be rolled, and no other."""
    fight = position(list(dice), **setting)
    for choice in choices:
        fight.step(choice)
    assert fight.dice_left == []
    return fight


def now(fight, name):
    return fight.fighters[name]


def lost(fight, name="Bob"):
    return fight.sheets[name]["life_points"] - now(fight, name).life_points


def turn(fight):
    return fight.to_state()["state"]


def totals(fight, *kinds):
    return [event["amount"] for event in fight.events if event["kind"] in kinds]


def legal(fight):
    return set(fight.legal_actions())


def rager(points=0, **keys):
    return {"profession": "rage", "now": {"points": points}} | keys


def archer(points=0, **keys):
    return {"profession": "archer", "bow_die": 6, "now": {"points": points}} | keys


def marksman(points=0, **keys):
    return {"profession": "true_marksman", "bow_die": 6, "now": {"points": points}} | keys
