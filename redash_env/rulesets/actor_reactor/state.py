"""What changes during a fight."""

from enum import IntEnum

import numpy as np

from redash_env.blueprint import MOST_LENGTH
from redash_env.engine import scene
from redash_env.engine.records import MOST_DERIVED, Record, flag, name_of, number, one_of, raw
from redash_env.rulesets.actor_reactor.house_rules import MOST_POINTS, Rules
from redash_env.rulesets.actor_reactor.sheet import Sheet


class Decision(IntEnum):
    TURN = 0
    ANSWER = 1  # to a reaction action
    DESTINATION = 2
    TARGET = 3
    SECOND_TARGET = 4  # of a Multi Shot


class Party(IntEnum):
    ACTOR = 0
    REACTOR = 1


class Condition(Record):
    life_points: int = number("Life points left; at 0 it is out", scale=20)
    points: int = number("Points for special moves", high=MOST_POINTS, scale=4)
    mana: int = number("Mana left", scale=10)
    throws: int = number("Throws left", scale=2)
    small_items: int = number("Small items left")
    medium_items: int = number("Medium items left")
    big_items: int = number("Big items left")
    slot: int = number("Its place in the order, from 1", high=scene.MAX_FIGHTERS, scale=4)
    delayed: bool = flag("Its turn, now or next, is a reaction action")
    floored: bool = flag("Rammed: it loses its next turn")
    disarmed: bool = flag("Disarmed, until it rearms")
    blocking: bool = flag("Blocking, until its next turn")
    open: int = number("Its cover is open until this many of the opener's turns have ended")
    sneaking: int = number("Its next attack's bonus, unless it is noticed", scale=3)
    exposed: int = number("Attackers' bonus after its sprint, until its next turn", scale=3)
    aim: int = number("Its bonus from Targeting", scale=3)


class Fighter(Condition):
    x: int = number("Metres from the field's west edge", high=MOST_LENGTH)
    y: int = number("Metres from its south edge", high=MOST_LENGTH)
    height: int = number("Metres leapt, until its next turn", high=MOST_POINTS)
    party: int = one_of(Party, "It changes with each delay")
    spent: bool = flag("It has spent its next turn on an answer")
    opened_by: int = name_of("fighter", "Who opened its cover")
    aiming_at: int = name_of("fighter", "Whom its Targeting is against")
    guarding: int = name_of("fighter", "The ally that it defends, until its next turn")
    reaction_uses: int = number("Rolls that have added Reaction Speed", high=MOST_DERIVED)
    throwing_uses: int = number("Rolls that have added Throwing Accuracy", high=MOST_DERIVED)
    # Metres along the ground to each fighter. `put_at` keeps them, as square roots are slow.
    apart: list[int] = raw(np.int16, scene.MAX_FIGHTERS)


class Turn(Record):
    round: int = number("The round", scale=20)
    halves_left: int = number("Halves left in the turn in progress", scale=2)
    actions_taken: int = number("Actions and moves so far in that turn", scale=2)
    second_action: bool = flag("The mover has taken a B action, and may roll for a second")
    moved: bool = flag("The mover has had its move")
    free_move: bool = flag("The mover is owed the move of a Shot and Run")
    evasion: int = number("The mover's bonus on movement checks", scale=2)
    chained: bool = flag("The mover has kept its chain going")


class State(Turn):
    mover: int = name_of("fighter", "Whose turn it is; null once the fight is over")
    decision: int = one_of(Decision, "What is to be decided")
    target: int = name_of("fighter", "The foe or ally that the mover has named")
    second_target: int = name_of("fighter", "The other foe in a Multi Shot")
    action: int = name_of("action", "The mover's action, declared and paid for but not yet done")
    answerer: int = name_of("fighter", "Who is answering this reaction action, or has answered")
    answering: bool = flag("It is the answerer who must decide")
    attacked: bool = flag("The mover has declared an attack, so it is too late to answer")
    tried_second: bool = flag("The mover has had its roll for a second action")
    means: int = raw(np.int64)  # `within_means`, while the mover is still to choose an action


Fight = scene.Scene[State, Fighter, Sheet, Rules]
Combatant = scene.Combatant[Fighter, Sheet]
