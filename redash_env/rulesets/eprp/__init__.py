"""EPRP: a file for each chapter of its rules of combat."""

from pathlib import Path

from redash_env.engine.jit import fingerprint
from redash_env.engine.ruleset import Ruleset
from redash_env.rulesets.eprp import (
    choices,
    describe,
    events,
    flow,
    narration,
    observer,
    scenario,
    settle,
    state,
)

RULESET = Ruleset(
    name="eprp",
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
    winner=flow.winner,
    expand=scenario.expand,
    resolve=scenario.resolve,
    settle=settle.settle,
    narrate=narration.narrate,
    status=describe.status,
    depict=describe.depict,
    summarise=describe.summarise,
    matchup=describe.matchup,
    census=describe.census,
    square_up=describe.square_up,
    price=describe.price,
)
