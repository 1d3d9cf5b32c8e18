"""An NPC as an ONNX graph: `Npc.weigh` and its network, step for step, for one scenario.

Torch's exporter would not save this repetition, since torch never sees the binding by name or a
tier's blur. `export` compares the graph with the NPC before it writes anything.
"""

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from redash_env.policies.networks import ROLE_FLAGS, ROLES, FlatNetwork, Layer, SharedNetwork
from redash_env.policies.npc import TINY, Npc

OPSET, IR_VERSION = 13, 7  # from 2020, so that engines' older runtimes read it
OBSERVATION, MASK, PROBABILITIES = "observation", "action_mask", "probabilities"
BARRED = -1e9  # a logit with no chance


class Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node and give its output's name. An input that is not a name is a constant."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        output = f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype({"f": np.float32, "i": np.int64, "b": np.bool_}[array.dtype.kind])
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def layer(self, layer: Layer, signal: str) -> str:
        return self("Add", self("MatMul", signal, layer.matrix), layer.bias)

    def part(self, signal: str, axis: int, start: int, end: int) -> str:
        return self("Slice", signal, [start], [end], [axis])

    def total(self, signal: str, axis: int) -> str:
        return self("ReduceSum", signal, [axis])


def summarise(graph: Graph, network: FlatNetwork, signal: str) -> str:
    for layer in network.trunk:
        signal = graph("Relu", graph.layer(layer, signal))
    return signal


def shared_logits(graph: Graph, network: SharedNetwork, inputs: str, blocks: int) -> str:
    fighters = graph.part(inputs, 1, network.common, network.common + blocks * network.width)
    fighters = graph("Reshape", fighters, [-1, blocks, network.width])
    codes = graph("Relu", graph.layer(network.encoder, fighters))
    members = graph("MatMul", graph.part(fighters, 2, 0, len(ROLE_FLAGS)), np.array(ROLES).T)
    kept, added = np.ones((len(ROLES), blocks)), np.zeros((len(ROLES), blocks))
    kept[[0, -1], 0], added[0, 0] = 0, 1  # the first block is `self`, and no ally
    members = graph("Add", graph("Mul", graph("Transpose", members, perm=[0, 2, 1]), kept), added)
    shares = graph("Div", members, graph("Max", graph.total(members, 2), 1.0))
    averages = graph("Flatten", graph("MatMul", shares, codes))
    common = graph.part(inputs, 1, 0, network.common)
    summary = summarise(graph, network, graph("Concat", common, averages, axis=1))
    query = graph("Unsqueeze", graph.layer(network.query, summary), [2])
    targets = graph("Flatten", graph("MatMul", graph.part(codes, 1, 1, blocks), query))
    return graph("Concat", graph.layer(network.actor, summary), targets, axis=1)


def model_of(npc: Npc) -> ModelProto:
    graph, network, scenario = Graph(), npc.network, npc.scenario
    inputs = graph("Gather", OBSERVATION, npc.columns, axis=1)
    inputs = graph("Add", graph("Mul", inputs, npc.gains), npc.shifts)
    if isinstance(network, SharedNetwork):
        logits = shared_logits(graph, network, inputs, len(scenario.layout.blocks))
    else:
        logits = graph.layer(network.actor, summarise(graph, network, inputs))
    logits = graph("Gather", logits, npc.outputs, axis=1)
    # An action that it never met ranks below all that it has, but above those that are masked.
    logits = graph("Where", npc.known, logits, BARRED / 2)
    chances = graph("Softmax", graph("Where", MASK, logits, BARRED), axis=1)
    if (sharpness := npc.description.sharpness) < 1:
        softened = graph("Where", npc.known, graph("Mul", logits, float(sharpness)), BARRED / 2)
        blurred = graph("Softmax", graph("Where", MASK, softened, BARRED), axis=1)
        shares = graph("Div", blurred, graph("Max", graph("MatMul", blurred, npc.kin), TINY))
        graph("Mul", graph("MatMul", chances, npc.kin), shares)
    graph.nodes[-1].output[0] = PROBABILITIES

    features, actions = len(scenario.layout.names), len(scenario.action_names)
    port = helper.make_tensor_value_info
    body = helper.make_graph(
        graph.nodes,
        "npc",
        [
            port(OBSERVATION, TensorProto.FLOAT, ["batch", features]),
            port(MASK, TensorProto.BOOL, ["batch", actions]),
        ],
        [port(PROBABILITIES, TensorProto.FLOAT, ["batch", actions])],
        graph.constants,
    )
    opsets = [helper.make_opsetid("", OPSET)]
    return helper.make_model(
        body, opset_imports=opsets, ir_version=IR_VERSION, producer_name="redash-env"
    )
