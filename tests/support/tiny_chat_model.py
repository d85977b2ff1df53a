"""A Llama-family chat model with random weights, which is made in a moment and writes nonsense."""

import json
import string

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

WIDTH, HEADS, LAYERS, VOCABULARY = 64, 2, 2, 258
CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def write_tiny_chat_model(folder, **design):
    """Writes the model as the hub would keep it. Its tokens are single bytes, and it prefers letters and spaces."""
    folder.mkdir(parents=True)
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({character: number for number, character in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|im_start|>", "<|im_end|>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"eos_token": "<|im_end|>", "chat_template": CHATML}))
    config = {
        "model_type": "llama",
        "hidden_size": WIDTH,
        "intermediate_size": 2 * WIDTH,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "num_key_value_heads": 1,
        "vocab_size": VOCABULARY,
        "max_position_embeddings": 32_768,
        "rms_norm_eps": 1e-5,
    }
    (folder / "config.json").write_text(json.dumps(config | design))
    weights = _weights(has_biases=design.get("model_type") == "qwen2")
    weights["lm_head.weight"][tokenizer.encode(string.ascii_lowercase + " .").ids] *= 4
    save_file({name: array.astype(ml_dtypes.bfloat16) for name, array in weights.items()}, folder / "model.safetensors")
    return folder


def _weights(has_biases):
    shapes = {"model.embed_tokens.weight": (VOCABULARY, WIDTH), "lm_head.weight": (VOCABULARY, WIDTH)}
    gains = ["model.norm.weight"]
    for name in (f"model.layers.{layer}" for layer in range(LAYERS)):
        gains += [f"{name}.input_layernorm.weight", f"{name}.post_attention_layernorm.weight"]
        for part, rows in {"q": WIDTH, "k": WIDTH // HEADS, "v": WIDTH // HEADS, "o": WIDTH}.items():
            shapes[f"{name}.self_attn.{part}_proj.weight"] = (rows, WIDTH)
            if has_biases and part != "o":
                shapes[f"{name}.self_attn.{part}_proj.bias"] = (rows,)
        shapes |= {f"{name}.mlp.{part}_proj.weight": (2 * WIDTH, WIDTH) for part in ("gate", "up")}
        shapes[f"{name}.mlp.down_proj.weight"] = (WIDTH, 2 * WIDTH)
    random = np.random.default_rng(0)
    weights = {name: random.normal(0, WIDTH**-0.5, shape) for name, shape in shapes.items()}
    return weights | {name: random.uniform(0.5, 1.5, WIDTH) for name in gains}
