"""Two ways to put a graph's weights in eight bits. One scale a tensor ruins DeBERTa, and ties a score to its batch."""

from collections.abc import Iterator

import numpy as np
import onnx
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer

_LARGEST_WEIGHT = 63  # any more could overflow on processors without VNNI
_CONSTANTS = {"last": np.array([-1]), "step": np.float32(1 / 127), "zero": np.uint8(128), "tiny": np.float32(1e-12)}


def by_block(model: onnx.ModelProto) -> onnx.ModelProto:
    """A scale for every 128 numbers: close to exact, and the quicker way for a few tokens at a time."""
    config = DefaultWeightOnlyQuantConfig(block_size=128, is_symmetric=True, accuracy_level=4, bits=8)
    quantiser = MatMulNBitsQuantizer(model, algo_config=config)
    quantiser.process()
    quantised: onnx.ModelProto = quantiser.model.model
    return quantised


def by_token(model: onnx.ModelProto) -> onnx.ModelProto:
    """A scale for each token: coarser, and much quicker on batches. Layers that narrow have outliers, and are left."""
    graph, nodes = model.graph, []
    weights = {each.name: each for each in graph.initializer if len(each.dims) == 2 and each.dims[0] <= each.dims[1]}
    graph.initializer.extend(from_array(np.asarray(value), name) for name, value in _CONSTANTS.items())
    quantised = set()
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in weights:
            nodes.append(node)
            continue
        (states, name), (output,) = node.input, node.output
        if states not in quantised:
            quantised.add(states)
            nodes += _quantise_tokens(states)
        values = to_array(weights[name])
        scales = np.abs(values).max(0) / _LARGEST_WEIGHT
        weights[name].CopyFrom(from_array(np.round(values / scales).astype(np.int8), name))
        graph.initializer.append(from_array(scales, f"{name}.scales"))
        inputs = [f"{states}.bytes", name, "step", f"{name}.scales", "zero"]
        nodes.append(make_node("MatMulIntegerToFloat", inputs, [f"{output}.unit"], domain="com.microsoft"))
        nodes.append(make_node("Mul", [f"{output}.unit", f"{states}.size"], [output]))
    graph.ClearField("node")
    graph.node.extend(nodes)
    model.opset_import.append(make_opsetid("com.microsoft", 1))
    return model


def _quantise_tokens(states: str) -> Iterator[onnx.NodeProto]:
    yield make_node("Abs", [states], [f"{states}.abs"])
    yield make_node("ReduceMax", [f"{states}.abs", "last"], [f"{states}.max"])
    yield make_node("Max", [f"{states}.max", "tiny"], [f"{states}.size"])
    yield make_node("Div", [states, f"{states}.size"], [f"{states}.scaled"])
    yield make_node("QuantizeLinear", [f"{states}.scaled", "step", "zero"], [f"{states}.bytes"])
