"""Red Ash, by Chris A Jokinen: a file for each chapter of the rules."""

from pathlib import Path

from redash_env.engine.jit import fingerprint
from redash_env.engine.ruleset import SELECTORS, Ruleset, Selector
from redash_env.rulesets.red_ash import (
    catalogue,
    choices,
    describe,
    events,
    flow,
    habits,
    matchups,
    narration,
    observer,
    planning,
    prices,
    reveal,
    scenario,
    settle,
    state,
    tableau,
)

RULESET = Ruleset(
    name="red-ash",
    sources=fingerprint(Path(__file__).parent),
    state=state.State,
    fighter=state.Fighter,
    decisions=state.Decision,
    events=events.Event,
    subjects=events.SUBJECTS,
    start=flow.start,
    decision=reveal.decision,
    legal=choices.legal,
    apply=flow.apply,
    observe=observer.observe,
    winner=flow.winner,
    expand=catalogue.expand,
    resolve=scenario.resolve,
    settle=settle.settle,
    narrate=narration.narrate,
    status=describe.status,
    depict=tableau.depict,
    summarise=describe.summarise,
    matchup=matchups.matchup,
    census=describe.census,
    selectors=SELECTORS | {"prone": Selector("foes", "distance", only="prone")},
    gear=catalogue.gear,
    rewind=planning.rewind,
    square_up=planning.square_up,
    marks=planning.MARKS,
    price=prices.price,
    habits=habits.HABITS,
)
