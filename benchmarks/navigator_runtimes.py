"""One picture through each of the navigator's two vision encoders, on each runtime that could run them.

It needs `uv run --with onnx --with openvino`. With --avx2, torch and OpenVINO are kept to AVX2; ONNX Runtime has no
such switch, so it is left out. llama.cpp can load neither encoder.
"""
# ruff: noqa: E402

import os
import sys

if "--avx2" in sys.argv:  # read when the libraries load
    os.environ |= {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
# Otherwise importing openvino also imports its converter, which reports its use to Intel.
sys.modules["openvino.tools.ovc"] = None

import copy
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import openvino
import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from PIL import Image
from reporting import parser, report

from simyard.models.backends.local import int8_vision
from simyard.models.config import EMBEDDED_CLASSIFIER, EMBEDDED_DETECTOR

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "twin.jpg"
SIZES = {EMBEDDED_DETECTOR: (512, 384), EMBEDDED_CLASSIFIER: (224, 224)}
PLAIN = "torch float32"

Runtime = Callable[[np.ndarray], np.ndarray]


class Encoder(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.vision_model = transformers.AutoModel.from_pretrained(name).vision_model
        self._is_resized = name == EMBEDDED_DETECTOR

    def forward(self, pixels: Any) -> Any:
        return self.vision_model(pixels, interpolate_pos_encoding=self._is_resized).last_hidden_state


def on_torch(encoder: Encoder) -> Runtime:
    return torch.inference_mode()(lambda pixels: encoder(torch.from_numpy(pixels)).numpy())


def on_onnx_runtime(file: Path, threads: int) -> Runtime:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(file, options)
    return lambda pixels: session.run(None, {"pixels": pixels})[0]


def on_openvino(file: Path, threads: int, precision: str) -> Runtime:
    settings = {"INFERENCE_NUM_THREADS": threads, "INFERENCE_PRECISION_HINT": precision}
    model = openvino.Core().compile_model(file, "CPU", settings)
    return lambda pixels: model(pixels)[0]


def runtimes(name: str, pixels: np.ndarray, folder: Path, avx2: bool, threads: int) -> dict[str, Runtime]:
    encoder, exported, rounded = Encoder(name).eval(), folder / "float32.onnx", folder / "int8.onnx"
    torch.onnx.export(encoder, (torch.from_numpy(pixels),), exported, input_names=["pixels"], dynamo=False)
    found = {PLAIN: on_torch(encoder), "OpenVINO float32": on_openvino(exported, threads, "f32")}
    if avx2:
        return found
    quantize_dynamic(exported, rounded, ["MatMul"], per_channel=True, weight_type=QuantType.QInt8)
    found["ONNX Runtime float32"] = on_onnx_runtime(exported, threads)
    found["ONNX Runtime int8"] = on_onnx_runtime(rounded, threads)
    if "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
        found["OpenVINO bfloat16"] = on_openvino(exported, threads, "bf16")
    if int8_vision.has_vnni():
        ours = copy.deepcopy(encoder)
        int8_vision.quantise(ours.vision_model)
        found["torch int8"] = on_torch(ours)
    return found


def compare(name: str, avx2: bool, threads: int, rounds: int) -> dict[str, dict[str, float]]:
    """`cosine` is the mean likeness of each patch's features to those of torch in float32."""
    picture = Image.open(PICTURE).convert("RGB").resize(SIZES[name])
    pixels = (np.asarray(picture, np.float32) / 127.5 - 1).transpose(2, 0, 1)[None].copy()
    with tempfile.TemporaryDirectory() as folder:
        found = runtimes(name, pixels, Path(folder), avx2, threads)
    features = {label: torch.tensor(run(pixels)) for label, run in found.items()}
    seconds: dict[str, list[float]] = {label: [] for label in found}
    for _ in range(rounds):
        for label, run in found.items():
            started = time.perf_counter()
            run(pixels)
            seconds[label].append(time.perf_counter() - started)
    return {
        label: {
            "ms": round(1000 * statistics.median(seconds[label])),
            "times_as_fast": round(statistics.median(seconds[PLAIN]) / statistics.median(seconds[label]), 2),
            "cosine": round(float(torch.cosine_similarity(features[label], features[PLAIN], dim=-1).mean()), 4),
        }
        for label in found
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--avx2", action="store_true")
    arguments.add_argument("--threads", type=int, default=1)
    arguments.add_argument("--rounds", type=int, default=9)
    options = arguments.parse_args()
    torch.set_num_threads(options.threads)
    report({name: compare(name, options.avx2, options.threads, options.rounds) for name in SIZES}, options.json)


if __name__ == "__main__":
    main()
