"""Haymaker: a whole ruleset in one file. Two boxers take turns to jab, wind up, swing or guard."""

from enum import IntEnum

from redash_env.blueprint import BaseRules, BaseSheet
from redash_env.duel_blueprint import DuelBlueprint
from redash_env.engine.dice import roll
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE, Record, flag, name_of, number, spellings
from redash_env.engine.ruleset import Ruleset
from redash_env.engine.scene import note
from redash_env.narration import narrator

Action = IntEnum("Action", "JAB WIND_UP SWING GUARD", start=0)  # the last must be harmless
Decision = IntEnum("Decision", "TURN", start=0)
Event = IntEnum("Event", "ACTION DAMAGE END", start=0)


class Stats(Record):
    might: int = number("Added to damage", high=20, scale=5)


class Sheet(Stats, BaseSheet):
    """What a scenario says of a fighter."""


class Rules(BaseRules):
    swing_bonus: int = number("What a swing adds to damage", 6, high=100)


class Fighter(Record):
    life_points: int = number("Life points left", scale=20)
    wound_up: bool = flag("May swing; a blow of 6 or more spoils it")
    guarding: bool = flag("Takes half damage until its next turn")


class State(Record):
    round: int = number("The round", scale=20)
    turn: int = number("Turns already taken in the round", high=1)
    mover: int = name_of("fighter", "Whose turn it is; null once the fight is over")


@rule
def start(fight):
    for who in range(2):
        fight.fighters[who].life_points = fight.sheets[who].max_life_points
    fight.state.round, fight.state.mover = 1, roll(fight, 2) - 1


@rule
def decision(fight):
    return fight.state.mover, Decision.TURN


@rule
def legal(fight, kind):
    mover = fight.state.mover
    barred = Action.WIND_UP if fight.fighters[mover].wound_up else Action.SWING
    return 0, fight.sheets[mover].allowed & ~(1 << barred)


@rule
def apply(fight, kind, action):
    state, who = fight.state, fight.state.mover
    boxer, foe = fight.fighters[who], fight.fighters[1 - who]
    note(fight, Event.ACTION, who, action, 0)
    if action == Action.JAB or action == Action.SWING:
        damage = roll(fight, 6) + fight.sheets[who].might
        damage += fight.rules.swing_bonus if action == Action.SWING else 0
        damage //= 2 if foe.guarding else 1
        foe.life_points = max(0, foe.life_points - damage)
        foe.wound_up = foe.wound_up and damage < 6
        note(fight, Event.DAMAGE, 1 - who, 0, damage)
    boxer.wound_up = action == Action.WIND_UP or (boxer.wound_up and action != Action.SWING)
    boxer.guarding, foe.guarding = action == Action.GUARD, False
    if foe.life_points == 0 or (state.turn == 1 and state.round >= fight.rules.max_rounds):
        state.mover = NONE
        note(fight, Event.END, NONE, NONE if foe.life_points else who, state.round)
    else:
        state.round, state.turn, state.mover = state.round + state.turn, 1 - state.turn, 1 - who


def square_up(fight, attacker, defender):
    fight.state.mover = attacker


BLUEPRINT = DuelBlueprint(
    sheet=Sheet,
    rules=Rules,
    pages=[spellings(Action)],
    groups={"attacks": ["jab", "swing"]},
    common=[State],
    block=[Fighter, Stats],
)
RULESET = Ruleset(
    name="haymaker",
    state=State,
    fighter=Fighter,
    decisions=Decision,
    events=Event,
    subjects={Event.ACTION: "action", Event.END: "team"},
    start=start,
    decision=decision,
    legal=legal,
    apply=apply,
    observe=BLUEPRINT.observe,
    resolve=BLUEPRINT.resolve,
    narrate=narrator({"action": "{who} chooses {What}.", "damage": " {who} takes {amount}."}),
    square_up=square_up,
)
