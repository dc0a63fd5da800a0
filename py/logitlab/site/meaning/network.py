"""The encoder's twelve BERT layers as an ONNX model, with rounded weights and float arithmetic."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from logitlab.features.meaning.encoders import MAX_PIECES, WIDTH
from logitlab.site.meaning.rounding import Floats, round_rows

LAYERS = 12
HEADS = 12
STEP_SHARES = {
    "attention.self.query": 0.4,
    "attention.self.key": 0.4,
    "attention.self.value": 0.11,
    "attention.output.dense": 0.15,
    "intermediate.dense": 0.14,
    "output.dense": 0.19,
}
"""How coarsely each kind of matrix is rounded: halving a share costs one more bit a weight.
At these shares, a byte more would do about the same good wherever it was spent."""


def network(weight: Callable[[str], Floats]) -> bytes:
    """From `pieces` [B, L, WIDTH] and `mask` [B, L] to `mean` [B, WIDTH], given weights by name."""
    graph = _Graph(weight)
    length = graph.op("Shape", "mask", start=1)
    places = weight("embeddings.position_embeddings.weight")[:MAX_PIECES]
    places = places + weight("embeddings.token_type_embeddings.weight")[0]
    x = graph.op("Add", "pieces", graph.op("Slice", places, _integers(0), length))
    x = graph.normalised(x, "embeddings")

    penalty = graph.op("Mul", graph.op("Sub", "mask", _number(1)), _number(1e9))
    penalty = graph.op("Unsqueeze", penalty, _integers(1, 2))
    for number in range(LAYERS):
        x = _layer(graph, x, penalty, f"encoder.layer.{number}")

    real = graph.op("Mul", x, graph.op("Unsqueeze", "mask", _integers(2)))
    total = graph.op("ReduceSum", real, _integers(1), keepdims=0)
    count = graph.op("ReduceSum", "mask", _integers(1))
    graph.nodes.append(helper.make_node("Div", [total, count], ["mean"]))
    return graph.serialised()


def _layer(graph: "_Graph", x: str, penalty: str, layer: str) -> str:
    size = WIDTH // HEADS
    joined = graph.dense(x, layer, *(f"attention.self.{n}" for n in ("query", "key", "value")))
    heads = graph.op("Reshape", joined, _integers(0, 0, 3 * HEADS, size))
    heads = graph.op("Transpose", heads, perm=[0, 2, 1, 3])
    query, key, value = (
        graph.op("Slice", heads, _integers(first), _integers(first + HEADS), _integers(1))
        for first in (0, HEADS, 2 * HEADS)
    )
    scores = graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 1, 3, 2]))
    scores = graph.op("Add", graph.op("Div", scores, np.sqrt(_number(size))), penalty)
    mixed = graph.op("MatMul", graph.op("Softmax", scores), value)
    mixed = graph.op("Transpose", mixed, perm=[0, 2, 1, 3])
    mixed = graph.op("Reshape", mixed, _integers(0, 0, WIDTH))
    x = graph.op("Add", x, graph.dense(mixed, layer, "attention.output.dense"))
    x = graph.normalised(x, f"{layer}.attention.output")

    hidden = graph.op("Gelu", graph.dense(x, layer, "intermediate.dense"))
    x = graph.op("Add", x, graph.dense(hidden, layer, "output.dense"))
    return graph.normalised(x, f"{layer}.output")


class _Graph:
    def __init__(self, weight: Callable[[str], Floats]) -> None:
        self.weight = weight
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add an operation on earlier results and constants, and give the name of its result."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def dense(self, x: str, layer: str, *kinds: str) -> str:
        """x W + b, for one matrix or several side by side.

        ONNX Runtime never takes a Cast for a reason to round x, as it may a DequantizeLinear.
        It casts once at the start or, with optimisation off, in each run, in a third of the memory.
        """
        rounded = [
            round_rows(self.weight(f"{layer}.{kind}.weight"), STEP_SHARES[kind], 127)
            for kind in kinds
        ]
        whole, steps = (np.concatenate(each) for each in zip(*rounded, strict=True))
        bias = np.concatenate([self.weight(f"{layer}.{kind}.bias") for kind in kinds])
        product = self.op("MatMul", x, self.op("Cast", whole.T, to=TensorProto.FLOAT))
        return self.op("Add", self.op("Mul", product, steps), bias)

    def normalised(self, x: str, name: str) -> str:
        scale, bias = (self.weight(f"{name}.LayerNorm.{kind}") for kind in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=1e-12)

    def serialised(self) -> bytes:
        shapes: dict[str, list[str | int]] = {
            "pieces": ["B", "L", WIDTH],
            "mask": ["B", "L"],
            "mean": ["B", WIDTH],
        }
        *inputs, output = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
            for name, shape in shapes.items()
        )
        # ONNX Runtime works out an operation's inputs last to first. So in this order each matrix
        # is cast just before its use, and not all of them at the start of a run.
        nodes = sorted(self.nodes, key=lambda node: node.op_type != "Cast")
        graph = helper.make_graph(nodes, "encoder", inputs, [output], self.constants)
        # Both versions are stated, or they would be the installed library's newest.
        model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 20)])
        return bytes(model.SerializeToString(deterministic=True))

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name


def _integers(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


def _number(value: float) -> Floats:
    return np.array([value], np.float32)
