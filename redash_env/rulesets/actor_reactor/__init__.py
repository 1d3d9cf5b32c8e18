"""Actor/Reactor: two parties take turns, and anyone may delay into the other's phase."""

from pathlib import Path

from redash_env.engine.jit import fingerprint
from redash_env.engine.ruleset import SELECTORS, Ruleset, Selector
from redash_env.rulesets.actor_reactor import (
    choices,
    describe,
    events,
    flow,
    habits,
    narration,
    observer,
    planning,
    scenario,
    settle,
    state,
)

RULESET = Ruleset(
    name="actor-reactor",
    sources=fingerprint(Path(__file__).parent),
    state=state.State,
    fighter=state.Fighter,
    decisions=state.Decision,
    events=events.Event,
    subjects=events.SUBJECTS,
    start=flow.start,
    decision=choices.decision,
    legal=choices.legal,
    apply=flow.apply,
    observe=observer.observe,
    resolve=scenario.resolve,
    settle=settle.settle,
    narrate=narration.narrate,
    status=describe.status,
    depict=describe.depict,
    summarise=describe.summarise,
    matchup=describe.matchup,
    selectors=SELECTORS | {"opened": Selector("foes", "distance", only="open")},
    square_up=planning.square_up,
    marks=planning.MARKS,
    price=describe.price,
    habits=habits.HABITS,
)
