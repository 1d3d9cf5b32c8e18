"""How one fighter fares against another while both are fresh, found by asking the rules."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from redash_env.engine.records import NONE, blank
from redash_env.engine.ruleset import Matchup, Tables
from redash_env.engine.scene import Log, Scene, Stream, combatant
from redash_env.rulesets.red_ash.actions import Effect, Kind, Response
from redash_env.rulesets.red_ash.attack import land
from redash_env.rulesets.red_ash.choices import legal_deeds, legal_defences
from redash_env.rulesets.red_ash.equipment import kit_of, refit
from redash_env.rulesets.red_ash.flow import muster
from redash_env.rulesets.red_ash.scores import attack_score, defence_score
from redash_env.rulesets.red_ash.sheet import Item
from redash_env.rulesets.red_ash.state import HALVES, Decision, Fight, Fighter, Out, State

LOW, HIGH = 1, 20  # the faces of a d20


class Blow(NamedTuple):
    """One attack. Its margins are against the defence that suits it best."""

    worst: int
    even: int  # when both roll the same
    best: int
    damage: int  # of a plain hit
    critical: int


def matchup(tables: Tables, sheets: Any, name: str, foe: str) -> Matchup:
    with np.errstate(over="ignore"):  # the dice's hash wraps on purpose
        blows = [blow for fight in stances(tables, sheets) for blow in blows_in(fight)]
    harmful = [blow for blow in blows if blow.critical]
    landing = [blow for blow in harmful if blow.best >= 0]
    plain = [blow for blow in landing if blow.damage]
    if not blows:
        flaw = f"{name} has no attack that damages {foe}"
    elif not harmful:
        flaw = f"{name} cannot hurt {foe} even on a critical"
    elif not landing:
        flaw = f"{name} hits {foe} on no roll"
    elif not plain:
        flaw = f"{name} hurts {foe} only on a critical"
    else:
        flaw = f"{name} never misses {foe}" * any(blow.worst >= 0 for blow in plain)
    if not plain:
        return Matchup(flaw, flaw)
    blow = max(plain, key=lambda blow: (blow.even, blow.damage))
    hits = -(-int(sheets[1].max_life_points) // blow.damage)
    needs = f"{hits} hit" + "s" * (hits > 1)
    return Matchup(flaw, f"{name} rolls at {blow.even:+} against {foe}, and needs {needs}")


def face_off(tables: Tables, sheets: Any) -> Fight:
    """The first of two sheets, about to attack the second from the same spot."""
    state, fighters = blank(State, 1)[0], blank(Fighter, 2)
    state.round, state.defender, state.defence, state.halves_left = 1, 1, NONE, HALVES
    for fighter, sheet in zip(fighters, sheets, strict=True):
        muster(fighter, sheet)
        fighter.x, fighter.y, fighter.z, fighter.out, fighter.unaware = 0, 0, 0, Out.NO, False
    dice, log = blank(Stream, 1)[0], blank(Log, 1)[0]
    return Scene(state, fighters, sheets, tables.rules[0], dice, log, True, tables.extended)


def stances(tables: Tables, sheets: Any) -> Iterator[Fight]:
    """With each weapon that it carries, at close quarters and from where it could charge."""
    spare, field = sheets[0].spare_health > 0, tables.rules[0].bounds[0] > 0
    for swapped, apart in product(range(1 + int(spare)), range(1 + int(field))):
        fight = face_off(tables, sheets)
        attacker = combatant(fight, 0)
        if swapped:
            attacker.now.swapped = True
            attacker.now.item_health[Item.WEAPON] = attacker.now.spare_health
            refit(attacker.now)
        attacker.now.x = apart * (kit_of(attacker).strike + attacker.sheet.step + 1)
        yield fight


def blows_in(fight: Fight) -> Iterator[Blow]:
    attacker, defender = combatant(fight, 0), combatant(fight, 1)
    defences = members(legal_defences(fight, defender))
    for index in members(legal_deeds(fight, Decision.TURN, attacker, defender)):
        attack = fight.rules.actions[index]
        sunders = Effect.SUNDER_WEAPON <= attack.effect <= Effect.SUNDER_ARMOUR
        wounds = attack.damage + attack.strong_damage > 0 or attack.effect == Effect.SWARM
        if attack.kind != Kind.ATTACK or sunders or not wounds:
            continue
        fight.state.attack = index

        def guard(defence: int, face: int, attack: Any = attack) -> int:
            fight.state.defence = defence
            return int(defence_score(rolling(fight, face), attacker, defender, attack, 0))

        choices = defences if attack.response == Response.CHOSEN else [NONE]
        weak, defence = max((guard(defence, LOW), defence) for defence in choices)
        strong = guard(defence, HIGH)
        low, high = (
            int(attack_score(rolling(fight, face), attacker, defender, attack, 0))
            for face in (LOW, HIGH)
        )
        damage = (life_lost(fight, attack, margin) for margin in (1, fight.rules.critical_at))
        yield Blow(low - strong, low - weak, high - weak, *damage)


def life_lost(fight: Fight, attack: Any, margin: int) -> int:
    """To one hit, with no share taken by a defence. The fighters are left as they were."""
    fighters: Any = fight.fighters
    trial = rolling(fight, LOW)._replace(fighters=fighters.copy())
    trial.state.defence = NONE
    land(trial, combatant(trial, 0), combatant(trial, 1), attack, margin)
    trial.state.armour_cut = 0
    return int(fighters[1].life_points - trial.fighters[1].life_points)


def rolling(fight: Fight, face: int) -> Fight:
    """Make the next two dice, which are as many as a score or a save takes, show `face`."""
    log = fight.log
    log.noted, log.rolled, log.listed, log.faces[:2] = 0, 0, 2, [face, face]
    return fight


def members(actions: int) -> list[int]:
    return [index for index in range(int(actions).bit_length()) if actions >> index & 1]
