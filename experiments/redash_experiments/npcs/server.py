"""Answers a game engine, a line of JSON at a time: a fight's state in, a choice out."""

import json
import random
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np

from redash_env import RedashError, load_policy, load_scenario, positions
from redash_env.batch import Batch, check_seed
from redash_env.documents import mapping, plain
from redash_env.engine.records import NONE, index_of, spellings
from redash_env.engine.ruleset import Data
from redash_env.policies.base import Planner, Policy
from redash_env.scenario import shipped_scenarios
from redash_env.storage import unique_keys
from redash_env.tactics.interpreter import is_forced

MAX_LINE = 1 << 20  # bytes
MAX_MESSAGE = 500  # characters of an error, which may quote the request
SCENARIOS_KEPT = 64


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. One that is too long is cut short, so that it never fills the memory."""
    while line := stream.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        yield line


class Server:
    """It remembers nothing of a fight, so one server can play any number at once."""

    def __init__(self, policy: Policy, seed: int | None = None) -> None:
        self.policy = policy
        self._seeds = random.Random(None if seed is None else check_seed(seed))
        self._bound = lru_cache(SCENARIOS_KEPT)(self._bind)

    def reply(self, line: bytes) -> Data:
        """An answer or an error, whatever the line holds."""
        label: Data = {}
        try:
            request = parse(line)
            if "id" in request:
                if not isinstance(request["id"], str | int):
                    raise RedashError("an id is a string or a whole number")
                label = {"id": request.pop("id")}
            return label | self.answer(request)
        except RedashError as error:
            message = str(error)
        except RecursionError:
            message = "the line nests too deeply"
        except Exception as error:  # the game that waits for this answer must get one
            message = f"cannot answer this state: {error!r}"
        return label | {"error": message[:MAX_MESSAGE]}

    def answer(self, request: Data) -> Data:
        # Every spelling of the key is taken out: `positions` would open a path that one named.
        named = [request.pop(key) for key in list(request) if plain(key) == "scenario"]
        if len(named) > 1:
            raise RedashError("the scenario is given twice")
        policy = self._bound(json.dumps(named[0] if named else None))
        dice = {"seed": self._seeds.getrandbits(62)} | mapping(request.get("dice"))
        batch = positions.lay_out(request | {"scenario": policy.scenario, "dice": dice})
        return choose(policy, batch)

    def _bind(self, text: str) -> Policy:
        given, own = json.loads(text), self.policy.scenario
        if given is None or given == own.name:
            scenario = own
        elif isinstance(given, dict):
            scenario = load_scenario(given)
        else:
            names = list(shipped_scenarios())
            scenario = load_scenario(names[index_of("shipped scenario", given, names)])
        if len(scenario.versions) > 1:
            raise RedashError(
                f"{scenario.name} draws its fighters anew for each fight, so the state's "
                "`scenario` must spell out those in this one, as Fight.to_state() does"
            )
        return load_policy(self.policy, scenario)


def parse(line: bytes) -> Data:
    if len(line) > MAX_LINE:
        raise RedashError(f"the line is longer than the limit of {MAX_LINE:,} bytes")
    try:
        request: Any = json.loads(line.decode("utf-8-sig"), object_pairs_hook=unique_keys)
    except (UnicodeError, json.JSONDecodeError) as error:
        raise RedashError(f"the line is not JSON in UTF-8: {error}") from None
    if not isinstance(request, dict):
        raise RedashError('a request is a JSON object, such as {"state": {"round": 2}}')
    return request


def choose(policy: Policy, batch: Batch) -> Data:
    """For the decision as written, even one that `Fight` would not ask because it is forced."""
    scenario, scene = batch.scenario, batch.scene(0)
    who, kind = scenario.ruleset.decision(scene)
    if who == NONE:
        raise RedashError("the fight is over")
    first, legal = map(int, scenario.ruleset.legal(scene, kind))
    chances = np.zeros(len(scenario.action_names))
    if is_forced(legal):
        action = first + legal.bit_length() - 1
        batch.deciders[0], batch.over[0] = who, False
        batch.masks[0] = np.arange(len(chances)) == action
    else:
        batch.refresh()
        action = batch.choose(policy, batch.rows)[0]
    if is_forced(legal) or isinstance(policy, Planner):
        chances[action] = 1
    else:
        chances = policy.probabilities(batch.observations[0], batch.masks[0])
    choice = scenario.action_names[action]
    return {
        "fighter": scenario.fighter_names[who],
        "kind": spellings(scenario.ruleset.decisions)[kind],
        "choice": choice,
        "target": batch.targets(0).get(choice),
        "probabilities": dict(
            zip(batch.legal_actions(0), chances[batch.masks[0]].tolist(), strict=True)
        ),
    }
