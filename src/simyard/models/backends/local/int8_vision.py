"""Runs a vision encoder's matrix products in 8-bit integers, which a CPU with VNNI does four times as fast.

The language model stays in float32: rounding it too moved answers twice as far, and saved little.
"""

from typing import Any

import torch

# The widest step works on this many patches at a time, so that they stay in the CPU's cache.
PATCHES_AT_ONCE = 512
_MIDDLE = 128


def is_supported(model: Any) -> bool:
    """True for the one encoder that int8 has been measured on."""
    config = model.config
    is_known = config.model_type == "idefics3" and config.vision_config.hidden_act == "gelu_pytorch_tanh"
    return is_known and has_vnni()


def has_vnni() -> bool:
    """True if the CPU has AVX-512 VNNI. Without it, the sums of 8-bit products overflow."""
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def quantise(vision_model: Any) -> None:
    """Puts an encoder into int8. It must be laid out as CLIP's and SigLIP's are."""
    layers = vision_model.encoder.layers
    for number, layer in enumerate(layers):
        layers[number] = _Layer(layer)


class _Linear:
    def __init__(self, *parts: Any) -> None:
        weight = torch.cat([part.weight.data for part in parts])
        self._bias = torch.cat([part.bias.data for part in parts])
        self._scales = weight.abs().amax(1).clamp(min=1e-12) / 127
        self._weight = torch.ops.onednn.qlinear_prepack((weight / self._scales[:, None]).round().to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, x: Any, *, gelu: bool = False) -> Any:
        """Overwrites `x`. One scale serves all of it."""
        low, high = min(float(x.min()), 0.0), max(float(x.max()), 0.0)
        scale = max(high - low, 1e-12) / 253
        zero = round(-low / scale) + 1
        return self._product(x.mul_(1 / scale).add_(zero + 0.5), scale, zero, self._bias, gelu)

    def by_rows(self, x: Any) -> Any:
        """Multiplies in int8, with a scale for each patch, since a few are far larger than the rest."""
        scales = torch.maximum(x.amax(-1, keepdim=True), -x.amin(-1, keepdim=True)).clamp_(min=1e-12) / 127
        product = self._product(x.mul_(1 / scales).add_(_MIDDLE + 0.5), 1.0, _MIDDLE, None, False)
        return product.mul_(scales).add_(self._bias)

    def _product(self, levels: Any, scale: float, zero: int, bias: Any, gelu: bool) -> Any:
        inputs = (levels.to(torch.uint8), scale, zero, self._weight, self._scales, self._zeros, bias)
        after: tuple[str, list[float], str] = ("gelu", [], "tanh") if gelu else ("none", [], "")
        return torch.ops.onednn.qlinear_pointwise(*inputs, 1.0, 0, torch.float32, *after)


class _Layer(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, layer: Any) -> None:
        super().__init__()
        attention = layer.self_attn
        self._first_norm, self._second_norm, self._heads = layer.layer_norm1, layer.layer_norm2, attention.num_heads
        # The product can apply only SigLIP's activation itself.
        self._activation = None if layer.mlp.config.hidden_act == "gelu_pytorch_tanh" else layer.mlp.activation_fn
        self._project = _Linear(attention.q_proj, attention.k_proj, attention.v_proj)
        self._merge, self._widen, self._narrow = map(_Linear, (attention.out_proj, layer.mlp.fc1, layer.mlp.fc2))

    def forward(self, patches: Any, attention_mask: Any = None, **_: Any) -> Any:
        pictures, count, width = patches.shape
        projected = self._project(self._first_norm(patches)).view(pictures, count, 3, self._heads, -1)
        attended = torch.nn.functional.scaled_dot_product_attention(*projected.permute(2, 0, 3, 1, 4), attention_mask)
        patches = self._merge(attended.transpose(1, 2).reshape(pictures, count, width)).add_(patches)
        for some in patches.view(-1, width).split(PATCHES_AT_ONCE):
            wide = self._widen(self._second_norm(some), gelu=not self._activation)
            some += self._narrow.by_rows(self._activation(wide) if self._activation else wide)
        return patches
