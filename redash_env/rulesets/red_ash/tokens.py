"""Observe: study the foe now for a bonus later."""

from redash_env.engine.dice import roll
from redash_env.engine.jit import rule
from redash_env.rulesets.red_ash.equipment import skill_of
from redash_env.rulesets.red_ash.events import Status, report_status
from redash_env.rulesets.red_ash.scores import save
from redash_env.rulesets.red_ash.sheet import Ability
from redash_env.rulesets.red_ash.state import TOKENS, Fight, Fighter


@rule
def study(fight: Fight, who: int, foe: int) -> None:
    insight = save(fight, who, Ability.FOCUS, skill_of(fight, who))
    if insight < save(fight, foe, Ability.AWARENESS, skill_of(fight, foe)):
        report_status(fight, foe, Status.RESISTED, 0)
        return
    token = roll(fight, fight.rules.token_die)
    report_status(fight, who, Status.TOKEN, token)
    tokens = fight.fighters[who].tokens
    for place in range(TOKENS):  # only the best few are kept, so that they cannot be hoarded
        if token > tokens[place]:
            tokens[place], token = token, tokens[place]


@rule
def spend_token(fighter: Fighter) -> int:
    """Use up the best token; 0 if there is none."""
    tokens = fighter.tokens
    best = tokens[0]
    for place in range(TOKENS - 1):
        tokens[place] = tokens[place + 1]
    tokens[TOKENS - 1] = 0
    return best
