"""SmolLM2 on a real Ollama answers surveys, with a seed for each request and no prompt cut. `-s` shows the figures."""

import csv
from collections import Counter
from pathlib import Path

import pytest
import yaml
from support.command_line import simyard_json
from support.real_ollama import needs_ollama, serving_smol
from tokenizers import Tokenizer

from simyard.models import Model, ModelConfig
from simyard.models.backends.local.hub import model_folder
from simyard.models.errors import PromptTooLong
from simyard.runs import open_run

pytestmark = [pytest.mark.slow, needs_ollama]

INTERVIEWS = Path(__file__).parents[1] / "town" / "inputs" / "long_interviews.csv"
DEFAULT_CONTEXT, MODELS_CONTEXT = 4096, 8192


@pytest.fixture(scope="module")
def address():
    with serving_smol() as url:
        yield url


def _survey(address, question, choices, **design):
    """The rows of the answers, and the recorded calls that gave them."""
    survey = {"id": "s", "at": "08:00", "question": question, "choices": choices}
    design |= {"hours": 0.01, "arms": {"control": []}, "surveys": [survey], "mind": {"plans": False}}
    Path("survey.yaml").write_text(yaml.safe_dump(design))
    model = ["--provider", "ollama", "--model", "smol", "--base-url", address, "--model-option", "timeout_s=3600"]
    result = simyard_json("town", "experiment", "survey.yaml", *model)
    with Path(result["tables"]["answers"]).open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table))
    runs = [open_run(file.parent) for file in Path().rglob("calls.jsonl")]
    return rows, [call for run in runs for call in run.typed_calls() if call.purpose == "survey"]


def test_residents_draw_their_own_answers(address):
    rows, calls = _survey(address, "Tea or coffee?", ["tea", "coffee"], residents=12, seeds=3)
    tea = Counter({seed: sum(row["answer"] == "tea" for row in rows if row["seed"] == seed) for seed in "012"})
    print(f"tea, of 12, by seed: {dict(tea)}; by: {Counter(row['by'] for row in rows)}")
    assert len({call.reply.sent["options"]["seed"] for call in calls}) == len(calls) == len(rows) == 36
    assert {row["by"] for row in rows} == {"ollama:smol"}
    assert sum(0 < count < 12 for count in tea.values()) >= 2


def test_a_prompt_longer_than_the_default_context_is_read_whole(address):
    heading, *people = INTERVIEWS.read_text(encoding="utf-8").splitlines()
    Path("people.csv").write_text(f"{heading}\n{max(people, key=len)}\n{min(people, key=len)}\n", encoding="utf-8")
    _, calls = _survey(address, "Do you own a car?", ["yes", "no"], people="people.csv", seeds=1)
    folder = model_folder("HuggingFaceTB/SmolLM2-135M-Instruct", ["*.json", "*.safetensors", "*.txt"])
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    call = max(calls, key=lambda call: len(call.prompt))
    written = len(tokenizer.encode(f"<|im_start|>user\n{call.prompt}<|im_end|>\n<|im_start|>assistant\n").ids)
    print(f"written: {written} tokens; read: {call.reply.input_tokens}; sent: {call.reply.sent}")
    assert "owns_car: yes" in call.prompt and written > DEFAULT_CONTEXT
    assert call.reply.input_tokens == pytest.approx(written, abs=10)  # the two tokenizers differ on a few words


@pytest.mark.parametrize("backend", ["ollama", "openai_compatible"])
def test_a_prompt_longer_than_the_models_context_is_refused(address, backend):
    model = Model(ModelConfig(backend=backend, model="smol", base_url=address, timeout_s=3600))
    with pytest.raises(PromptTooLong, match=f"context holds {MODELS_CONTEXT:,} tokens"):
        model.ask("1 2 3 4 " * 1200)  # more tokens than its length suggests, so Ollama has to say so
