"""An NPC for a game engine: an ONNX file, and the contract that says how to wire it up."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from redash_env import Fight, RedashError
from redash_env.engine.ruleset import Data
from redash_env.policies.npc import Npc
from redash_env.storage import write_atomically, write_json
from redash_experiments.npcs.decisions import gather
from redash_experiments.npcs.graph import MASK, OBSERVATION, model_of

FORMAT = 1
CHECKED_DECISIONS = 2000
TOLERANCE = 1e-5
SAMPLE_FIGHTS, SAMPLES_OF_A_KIND = 4, 2


def export_onnx(npc: Npc, path: Path, contract_path: Path, seed: int = 0) -> float:
    """Write both files. Gives the graph's largest error in a probability, over real decisions."""
    contract, model = contract_of(npc, seed), model_of(npc)
    onnx.helper.set_model_props(
        model,
        {
            key: value if isinstance(value, str) else json.dumps(value)
            for key, value in contract.items()
            if key not in ("scenario", "samples")
        },
    )
    onnx.checker.check_model(model, full_check=True)
    content = model.SerializeToString()

    observations, masks = gather(npc, npc, CHECKED_DECISIONS, seed)
    session = onnxruntime.InferenceSession(content, providers=["CPUExecutionProvider"])
    (chances,) = session.run(None, {OBSERVATION: observations, MASK: masks})
    error = float(np.abs(chances - npc.probabilities(observations, masks)).max())
    if not error <= TOLERANCE:
        raise RedashError(
            f"the graph differs from {npc.name} by {error:.1e}, so nothing was written"
        )
    write_atomically(path, content)
    write_json(contract_path, contract)
    return error


def contract_of(npc: Npc, seed: int) -> Data:
    scenario, read = npc.scenario, set(npc.columns[npc.gains != 0].tolist())
    return {
        "format": FORMAT,
        "ruleset": scenario.ruleset.name,
        "scenario_name": scenario.name,
        "feature_names": scenario.layout.names,
        "action_names": scenario.action_names,
        "features": [
            {
                "name": feature.name,
                "meaning": feature.about,
                "centre": feature.centre,
                "scale": feature.scale,
                "read": index in read,
            }
            for index, feature in enumerate(scenario.layout.features)
        ],
        "scenario": scenario.data,
        "samples": list(samples(npc, seed)),
    }


def samples(npc: Npc, seed: int) -> Iterator[Data]:
    """A few decisions of each kind, each from a different fight."""
    taken: Counter[str] = Counter()
    for number in range(SAMPLE_FIGHTS):
        fight, met = Fight(npc.scenario, seed, number=number), set()
        while decision := fight.decision:
            wanted = decision.kind not in met and taken[decision.kind] < SAMPLES_OF_A_KIND
            if wanted and fight.round > number:
                met.add(decision.kind)
                taken[decision.kind] += 1
                state, observation, mask = fight.to_state(), fight.observe(), fight.action_mask()
                if len(npc.scenario.versions) == 1:  # with draws, each fight has its own
                    del state["scenario"]
                yield {
                    "decision": decision._asdict(),
                    "state": state,
                    "features": list(fight.features().values()),
                    "observation": observation.tolist(),
                    "action_mask": mask.tolist(),
                    "probabilities": npc.probabilities(observation, mask).tolist(),
                }
            fight.step(fight.choose(npc))
