"""Gradient descent that goes on after a stop, and the export of what it made."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import onnx_ir
import torch
from torch import Tensor, nn

from simyard.atomic import in_place_when_whole

SAVE_EVERY_S = 90
Losses = Mapping[str, Tensor]  # `loss` is minimised, and all are printed


def descend(network: nn.Module, steps: int, rate: float, losses_at: Callable[[int], Losses], file: Path) -> None:
    """Trains with Muon for the hidden layers and AdamW for the rest. Each step is seeded by its number."""
    hidden = [each for each in network.parameters() if each.ndim > 1 and min(len(each), each[0].numel()) >= 48]
    rest = [each for each in network.parameters() if not any(each is other for other in hidden)]
    # Muon takes matrices. These share their numbers with the kernels.
    matrices = [_as_matrix(each.detach()) for each in hidden]
    optimisers = [
        torch.optim.Muon(matrices, rate, weight_decay=0.02, adjust_lr_fn="match_rms_adamw", ns_steps=4),
        torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0, fused=True),
    ]
    kept, first = [network, *optimisers], 0
    if file.exists():
        first, *states = torch.load(file, map_location=rest[0].device)
        for each, state in zip(kept, states, strict=True):
            each.load_state_dict(state)
    network.train()
    history, saved = [], time.monotonic()
    for step in range(first, steps):
        torch.manual_seed(step)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1, (steps - step) / (0.7 * steps))
        network.zero_grad()
        losses = losses_at(step)
        losses["loss"].backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for matrix, each in zip(matrices, hidden, strict=True):
            matrix.grad = _as_matrix(each.grad)
        for optimiser in optimisers:
            optimiser.step()
        history.append([value.item() for value in losses.values()])
        if time.monotonic() - saved > SAVE_EVERY_S or step == steps - 1:
            with in_place_when_whole(file) as partial:
                torch.save([step + 1, *(each.state_dict() for each in kept)], partial)
            means = " ".join(f"{name} {mean:.4f}" for name, mean in zip(losses, np.mean(history, 0), strict=True))
            print(f"{file.stem}: step {step + 1} of {steps}: {means}", flush=True)
            history, saved = [], time.monotonic()
    network.eval()


def _as_matrix(weights: Tensor) -> Tensor:
    """Views a kernel, whose channels are last in memory, as one row for each output."""
    return weights.permute(0, 2, 3, 1).view(len(weights), -1) if weights.ndim == 4 else weights


def mixed_precision(device: torch.device) -> torch.autocast:
    if device.type == "cuda":
        is_quick = torch.cuda.is_bf16_supported(including_emulation=False)  # older GPUs only emulate it
    else:
        is_quick = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_quick)


def export(network: nn.Module, example: Mapping[str, Tensor], outputs: list[str], file: Path) -> None:
    """Writes an ONNX file whose large weights are stored in half precision. It computes in single."""
    program = torch.onnx.export(
        network.cpu().eval(), tuple(example.values()), input_names=list(example), output_names=outputs, verbose=False
    )
    graph = program.model.graph
    for value in list(graph.initializers.values()):
        if value.dtype == onnx_ir.DataType.FLOAT and value.const_value.size > 4096:
            halves = onnx_ir.tensor(value.const_value.numpy().astype(np.float16))
            stored = onnx_ir.val(f"{value.name}.half", const_value=halves)
            cast = onnx_ir.node("Cast", [stored], {"to": onnx_ir.DataType.FLOAT})
            graph.register_initializer(stored)
            graph.insert_before(graph[0], cast)
            value.replace_all_uses_with(cast.outputs[0])
            del graph.initializers[value.name]
    for node in graph:
        node.metadata_props.clear()  # stack traces, with the paths of the machine that trained it
    with in_place_when_whole(file) as partial:
        partial.write_bytes(onnx_ir.to_proto(program.model).SerializeToString())
