"""Red Ash, by Chris A Jokinen: a file for each chapter of the rules."""

from pathlib import Path

from redash_env.engine.jit import fingerprint
from redash_env.engine.ruleset import Ruleset
from redash_env.rulesets.red_ash import (
    catalogue,
    choices,
    describe,
    events,
    flow,
    narration,
    observer,
    reveal,
    scenario,
    settle,
    state,
)

RULESET = Ruleset(
    name="red-ash",
    sources=fingerprint(Path(__file__).parent),
    state=state.State,
    fighter=state.Fighter,
    seen_common=observer.SeenCommon,
    seen_fighter=observer.SEEN_FIGHTER,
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
    summarise=describe.summarise,
    gear=catalogue.gear,
)
