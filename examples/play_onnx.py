"""Play an exported NPC with onnxruntime alone.

    python play_onnx.py FILE.onnx [FIGHTS] [RIVAL] [SCENARIO]

`Fight` stands in for your engine. It supplies the observation and the mask, and plays the rival.
"""

import json
import sys
import time

import numpy as np
import onnxruntime

from redash_env import Fight, load_policy, load_scenario


def main(file, fights="1000", rival="tactician", scenario=None):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # one decision is too little work to share out
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    metadata = session.get_modelmeta().custom_metadata_map
    actions = json.loads(metadata["action_names"])
    scenario = load_scenario(scenario or metadata["scenario_name"])
    if (scenario.layout.names, scenario.action_names) != (
        json.loads(metadata["feature_names"]),
        actions,
    ):
        sys.exit(f"{file} was exported for other features or actions than {scenario.name} has")

    rival, generator = load_policy(rival, scenario), np.random.default_rng(0)
    points, times = 0.0, []
    for index in range(int(fights)):
        fight, team = Fight(scenario, seed=0, number=index // 2), scenario.team_names[index % 2]
        while decision := fight.decision:
            if decision.team != team:
                fight.step(fight.choose(rival))
                continue
            inputs = {
                "observation": fight.observe()[None],
                "action_mask": fight.action_mask()[None],
            }
            start = time.perf_counter()
            totals = session.run(["probabilities"], inputs)[0][0].cumsum(dtype=float)
            # Sample. Always taking the likeliest action would make the NPC easy to read.
            choice = actions[totals.searchsorted(generator.random() * totals[-1], side="right")]
            times.append(time.perf_counter() - start)
            fight.step(choice)
        points += 0.5 if fight.winner is None else fight.winner == team
    result = {"score": points / int(fights), "microseconds": round(1e6 * np.median(times), 1)}
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
