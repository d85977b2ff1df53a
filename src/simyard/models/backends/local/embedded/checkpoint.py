"""Reads a Llama-family model as the hub keeps it: its config.json and its safetensors."""

from pathlib import Path
from typing import Any, Literal

import ml_dtypes  # noqa: F401  # teaches numpy bfloat16
import numpy as np
from pydantic import AliasChoices, BaseModel, Field, ValidationError
from safetensors import safe_open

EMBEDDINGS = "model.embed_tokens.weight"


class Rope(BaseModel):
    """How positions are encoded. The factors are those of Llama 3's longer context."""

    rope_type: Literal["default", "llama3"] = Field("default", validation_alias=AliasChoices("rope_type", "type"))
    rope_theta: float | None = None
    factor: float = 1
    low_freq_factor: float = 1
    high_freq_factor: float = 4
    original_max_position_embeddings: int = 8192


class Architecture(BaseModel):
    """What the graph needs of config.json. It refuses any design that the graph would compute wrongly."""

    model_type: Literal["llama", "qwen2", "granite", "smollm3"]
    hidden_act: Literal["silu"] = "silu"
    use_sliding_window: Literal[False] = False
    quantization_config: None = None
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int | None = None
    head_dim: int | None = None
    vocab_size: int
    max_position_embeddings: int
    rms_norm_eps: float
    tie_word_embeddings: bool = False
    rope_theta: float = 10_000
    rope: Rope | None = Field(None, validation_alias=AliasChoices("rope_parameters", "rope_scaling"))
    no_rope_layers: list[int] | None = None  # in spite of its name, 1 for each layer that does encode positions
    # Granite scales these four.
    embedding_multiplier: float = 1
    attention_multiplier: float | None = None
    residual_multiplier: float = 1
    logits_scaling: float = 1

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads

    @property
    def key_value_heads(self) -> int:
        return self.num_key_value_heads or self.num_attention_heads

    @property
    def attention_scale(self) -> float:
        return self.attention_multiplier or float(self.head_size**-0.5)

    def encodes_positions(self, layer: int) -> bool:
        return not self.no_rope_layers or bool(self.no_rope_layers[layer])

    def rotation_angles(self, positions: int) -> np.ndarray:
        """Gives the angle by which each pair of a head's channels is turned at each position."""
        rope = self.rope or Rope()
        frequencies = (rope.rope_theta or self.rope_theta) ** -(np.arange(0, self.head_size, 2) / self.head_size)
        if rope.rope_type == "llama3":
            turns = rope.original_max_position_embeddings * frequencies / (2 * np.pi)
            kept = np.clip((turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor), 0, 1)
            frequencies *= kept + (1 - kept) / rope.factor
        return np.outer(np.arange(positions), frequencies)


def read_architecture(folder: Path) -> Architecture:
    """Reads config.json, or raises a ValueError that names the first key that cannot be run."""
    try:
        return Architecture.model_validate_json((folder / "config.json").read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(
            f"config.json: {'.'.join(map(str, first['loc']))}: {first['msg']}; "
            "the embedded back end runs Llama, Qwen2, Granite and SmolLM3 chat models, "
            "and the transformers back end runs others"
        ) from None


class Checkpoint:
    """A model's weights. Each is mapped only while it is read, so that the whole is never in memory."""

    def __init__(self, folder: Path) -> None:
        self.architecture = read_architecture(folder)
        self._files = {name: file for file in sorted(folder.glob("*.safetensors")) for name in _opened(file).keys()}  # noqa: SIM118
        if EMBEDDINGS not in self._files:
            raise ValueError("it has no weights in .safetensors files")

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def tensor(self, name: str) -> np.ndarray:
        """Gives a weight in the type that it was saved in."""
        return np.asarray(_opened(self._files[name]).get_tensor(name))

    def embeddings_of(self, tokens: list[int]) -> np.ndarray:
        table = _opened(self._files[EMBEDDINGS]).get_slice(EMBEDDINGS)
        return np.concatenate([table[token : token + 1] for token in tokens]).astype(np.float32)


def _opened(file: Path) -> Any:
    return safe_open(file, "numpy")
