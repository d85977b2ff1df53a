"""Writes a Llama-family model as an ONNX graph, a weight at a time.

The graph reads some tokens' embeddings, adds their keys and values to a cache that the caller owns, and gives the
logits at the `wanted` positions.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from simyard.models.backends.local.embedded.checkpoint import EMBEDDINGS, Checkpoint
from simyard.models.backends.local.embedded.quantise import BLOCK, quantise

GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "weights.bin"
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
ALIGNMENT = 4096
INT8_ARITHMETIC = 4  # MatMulNBits' accuracy_level


def write_graph(checkpoint: Checkpoint, folder: Path, rounded: bool, on_share: Callable[[float], None]) -> None:
    """Writes the graph and its weights into `folder`. `on_share` hears how much of the work is done, up to 1."""
    design = checkpoint.architecture
    layers = design.num_hidden_layers
    with (folder / WEIGHTS_FILE).open("wb") as weights:
        graph = _Graph(checkpoint, weights, rounded)
        hidden = graph.scaled("embeddings", design.embedding_multiplier)
        for layer in range(layers):
            on_share(layer / (layers + 1))
            for block in (graph.attention, graph.feed_forward):
                hidden = graph.node("Add", hidden, graph.scaled(block(hidden, layer), design.residual_multiplier))
        on_share(layers / (layers + 1))
        graph.logits(hidden)
    onnx.save(graph.model(), folder / GRAPH_FILE)


class _Graph:
    """A graph under construction. Its methods take and give the names of values."""

    def __init__(self, checkpoint: Checkpoint, weights: BinaryIO, rounded: bool) -> None:
        self._checkpoint = checkpoint
        self._design = checkpoint.architecture
        self._weights = weights
        self._rounded = rounded
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, also_gives: tuple[str, ...] = (), **attributes: Any) -> str:
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output, *also_gives], **attributes))
        return output

    def scaled(self, hidden: str, factor: float) -> str:
        return hidden if factor == 1 else self.node("Mul", hidden, self._constant(np.array([factor], np.float32)))

    def attention(self, hidden: str, layer: int) -> str:
        name = f"model.layers.{layer}"
        normed = self._norm(hidden, f"{name}.input_layernorm")
        attended = self.node(
            "GroupQueryAttention",
            *(self._linear(normed, f"{name}.self_attn.{part}_proj") for part in "qkv"),
            *(f"past.{2 * layer}", f"past.{2 * layer + 1}", "last_position", "length", "cos", "sin"),
            also_gives=(f"present.{2 * layer}", f"present.{2 * layer + 1}"),
            domain=RUNTIME,
            num_heads=self._design.num_attention_heads,
            kv_num_heads=self._design.key_value_heads,
            do_rotary=int(self._design.encodes_positions(layer)),
            scale=self._design.attention_scale,
        )
        return self._linear(attended, f"{name}.self_attn.o_proj")

    def feed_forward(self, hidden: str, layer: int) -> str:
        name = f"model.layers.{layer}"
        normed = self._norm(hidden, f"{name}.post_attention_layernorm")
        gate = self._linear(normed, f"{name}.mlp.gate_proj")
        opening = self.node("Mul", gate, self.node("Sigmoid", gate))
        gated = self.node("Mul", opening, self._linear(normed, f"{name}.mlp.up_proj"))
        return self._linear(gated, f"{name}.mlp.down_proj")

    def logits(self, hidden: str) -> None:
        wanted = self.node("Gather", self._norm(hidden, "model.norm"), "wanted", axis=1)
        matrix = self._checkpoint.tensor(EMBEDDINGS if self._design.tie_word_embeddings else "lm_head.weight")
        # An error here goes straight into the choice of token, so this matrix keeps 8 bits.
        logits = self.scaled(self._product(wanted, matrix, bits=8), 1 / self._design.logits_scaling)
        self._nodes.append(helper.make_node("Identity", [logits], ["logits"]))

    def model(self) -> onnx.ModelProto:
        design, value = self._design, helper.make_tensor_value_info
        cache_shape: list[int | str] = [1, design.key_value_heads, "context", design.head_size]
        caches = range(2 * design.num_hidden_layers)
        inputs = [
            value("embeddings", TensorProto.FLOAT, [1, "tokens", design.hidden_size]),
            value("wanted", TensorProto.INT64, ["wanted_count"]),
            value("last_position", TensorProto.INT32, [1]),
            value("length", TensorProto.INT32, [1]),
            *(value(name, TensorProto.FLOAT, ["context", design.head_size // 2]) for name in ("cos", "sin")),
            *(value(f"past.{index}", TensorProto.FLOAT, cache_shape) for index in caches),
        ]
        outputs = [
            value("logits", TensorProto.FLOAT, [1, "wanted_count", design.vocab_size]),
            *(value(f"present.{index}", TensorProto.FLOAT, cache_shape) for index in caches),
        ]
        graph = helper.make_graph(self._nodes, "decoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10)

    def _norm(self, hidden: str, name: str) -> str:
        gain = self._constant(self._checkpoint.tensor(f"{name}.weight").astype(np.float32))
        return self.node("SimplifiedLayerNormalization", hidden, gain, axis=-1, epsilon=self._design.rms_norm_eps)

    def _linear(self, hidden: str, name: str) -> str:
        product = self._product(hidden, self._checkpoint.tensor(f"{name}.weight"), bits=4)
        if f"{name}.bias" not in self._checkpoint:
            return product
        return self.node("Add", product, self._constant(self._checkpoint.tensor(f"{name}.bias").astype(np.float32)))

    def _product(self, hidden: str, matrix: np.ndarray, bits: int) -> str:
        if not self._rounded:
            return self.node("MatMul", hidden, self._constant(matrix.astype(np.float32).T))
        return self.node(
            "MatMulNBits",
            hidden,
            *map(self._constant, quantise(matrix, bits)),
            domain=RUNTIME,
            N=matrix.shape[0],
            K=matrix.shape[1],
            bits=bits,
            block_size=BLOCK,
            accuracy_level=INT8_ARITHMETIC,
        )

    def _constant(self, array: np.ndarray) -> str:
        name = f"weight_{len(self._constants)}"
        if array.ndim == 1:
            # In the mapped file, each of these would keep a megabyte or two of its neighbours in memory.
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % ALIGNMENT))
        tensor = TensorProto(
            name=name,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            dims=array.shape,
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return name
