"""Writes the language network as one ONNX file, with 8-bit weights and its tokenizer."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from tokenizers import Tokenizer

from language.network import Network
from simyard.atomic import in_place_when_whole
from simyard.robot.policies.learned.slots import CLASSES, MOST_PIECES, POINTERS, TOKENIZER_KEY

_OUTPUTS = [*CLASSES, *POINTERS]
_WORTH_SHRINKING = 50_000  # numbers in a matrix


class _OneSentence(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: torch.Tensor) -> tuple[torch.Tensor, ...]:
        logits = self.network(pieces[None])
        return tuple(logits[name][0].softmax(-1) for name in _OUTPUTS)


def export(network: Network, tokenizer: Tokenizer, path: Path) -> None:
    model = torch.onnx.export(
        _OneSentence(network).cpu().eval(),
        (torch.arange(2, 12),),
        input_names=["pieces"],
        output_names=_OUTPUTS,
        dynamic_shapes=[{0: torch.export.Dim("length", min=2, max=MOST_PIECES)}],
        opset_version=20,
        verbose=False,
    ).model_proto
    _shrink(model.graph)
    graph = model.graph
    for part in (model, graph, *graph.node, *graph.initializer, *graph.input, *graph.output, *graph.value_info):
        part.ClearField("metadata_props")  # stack traces, with the paths of the machine that made them
    helper.set_model_props(model, {TOKENIZER_KEY: tokenizer.to_str()})
    with in_place_when_whole(path) as partial:
        onnx.save(model, partial)


def _shrink(graph: onnx.GraphProto) -> None:
    """Stores large matrices as bytes with a scale for each row. They become floats on loading, so any CPU agrees."""
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.ndim != 2 or values.size < _WORTH_SHRINKING:
            continue
        scale = np.abs(values).max(1, keepdims=True).clip(1e-8) / 127
        tensor.CopyFrom(numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.whole", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.whole"], to=onnx.TensorProto.FLOAT))
