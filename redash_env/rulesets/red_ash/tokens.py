"""Observe: study the foe now for a bonus later."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import rule
from redash_env.engine.records import NONE
from redash_env.rulesets.red_ash.equipment import kit_of
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.scores import save
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import TOKENS, Combatant, Fight, Fighter


@rule
def study(fight: Fight, fighter: Combatant, foe: Combatant) -> None:
    insight = save(fight, fighter, Ability.FOCUS, kit_of(fighter).skill)
    if insight < save(fight, foe, Ability.AWARENESS, kit_of(foe).skill):
        report_status(fight, foe.who, Status.RESISTED, 0)
        return
    token = roll(fight, fight.rules.token_die)
    report_status(fight, fighter.who, Status.TOKEN, token)
    tokens = fighter.now.tokens
    if fighter.now.studied != foe.who:  # it studies one foe at a time
        tokens[0] = tokens[1] = tokens[2] = 0
    fighter.now.studied = foe.who
    for place in range(TOKENS):  # only the best few are kept, so that they cannot be hoarded
        if token > tokens[place]:
            tokens[place], token = token, tokens[place]


@rule
def spend_token(fighter: Fighter, foe: int, may_spend: bool) -> int:
    """Use up the best token against a foe; 0 if there is none."""
    tokens = fighter.tokens
    best = tokens[0] * may_spend
    if not best or fighter.studied != foe:
        return 0
    tokens[0], tokens[1], tokens[2] = tokens[1], tokens[2], 0
    if not tokens[0]:
        fighter.studied = NONE
    return best
