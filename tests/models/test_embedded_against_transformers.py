"""The embedded back end's graph computes what transformers computes."""

import numpy as np
import pytest
from support.tiny_chat_model import write_tiny_chat_model

from simyard.models import Message, Model, ModelConfig, Request

pytestmark = pytest.mark.slow

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MESSAGES = (
    Message("You are Ada, the baker of Larkmead. Your shop is beside the river, and opens at seven.", role="system"),
    Message("Where is your shop?"),
)
PREFILL = "My shop is"
PLACES = ("beside the river", "on the hill", "in the market")
LLAMA_3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}


def _peer(name):
    """Gives the model in float32 transformers, its tokenizer, and the prompt's text."""
    import torch
    import transformers

    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(name)
    turns = [{"role": message.role, "content": message.text} for message in MESSAGES]
    prompt = tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False) + PREFILL
    return transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32), tokenizer, prompt


def _peers_log_chances(name):
    model, tokenizer, prompt = _peer(name)
    start, totals = len(tokenizer.encode(prompt)), []
    for place in PLACES:
        tokens = tokenizer.encode(f"{prompt} {place}", return_tensors="pt")
        logs = model(tokens).logits[0, start - 1 : -1].log_softmax(-1)
        totals.append(logs.gather(1, tokens[0, start:, None]).sum().item())
    return np.array(totals) - np.logaddexp.reduce(totals)


def _log_chances(name, precision):
    model = Model(ModelConfig(backend="embedded", model=name, precision=precision))
    return np.log(list(model.ask(Request(MESSAGES, options=PLACES, prefill=PREFILL)).scores.values()))


def test_whole_options_get_the_probabilities_that_transformers_gives():
    expected = _peers_log_chances(SMALL_MODEL)
    assert _log_chances(SMALL_MODEL, "float32") == pytest.approx(expected, abs=0.01)
    assert np.exp(_log_chances(SMALL_MODEL, "auto")) == pytest.approx(np.exp(expected), abs=0.1)


def test_a_greedy_reply_is_the_one_that_transformers_writes():
    model, tokenizer, prompt = _peer(SMALL_MODEL)
    tokens = tokenizer.encode(prompt, return_tensors="pt")
    written = model.generate(tokens, max_new_tokens=30, do_sample=False)[0, tokens.shape[1] :]
    ours = Model(ModelConfig(backend="embedded", model=SMALL_MODEL, precision="float32", max_tokens=30))
    expected = PREFILL + tokenizer.decode(written, skip_special_tokens=True)
    assert ours.probe(Request(MESSAGES, prefill=PREFILL)).text == expected.strip()


@pytest.mark.parametrize(
    "design",
    [
        {"model_type": "qwen2"},
        {"rope_scaling": LLAMA_3_ROPE, "rope_theta": 500_000},
        {"model_type": "granite", "embedding_multiplier": 3.0, "attention_multiplier": 0.05},
        {"model_type": "granite", "attention_multiplier": 0.2, "residual_multiplier": 0.3, "logits_scaling": 2.0},
        {
            "model_type": "smollm3",
            "no_rope_layers": [1, 0],
            "rope_theta": 10_000,
            "pad_token_id": None,
            "tie_word_embeddings": False,
        },
    ],
)
def test_each_familys_biases_positions_and_scales_are_computed_alike(tmp_path, monkeypatch, design):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    name = str(write_tiny_chat_model(tmp_path / "tiny", **design))
    assert _log_chances(name, "float32") == pytest.approx(_peers_log_chances(name), abs=0.02)
