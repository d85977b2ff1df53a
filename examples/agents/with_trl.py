"""Trains SmolLM2-135M on the town's errands with TRL's GRPO, for a few steps on a CPU. It needs `pip install trl`.

So small a model has never called a tool, and GRPO learns nothing while every rollout fails. So it first imitates the
town's privileged oracle on a few other training tasks. A model that can call tools needs only `reinforce`.
"""

import itertools
import json
from collections.abc import Iterator

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import add_response_schema, qwen2_5_chat_template

from simyard.tools import trl_environment

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SUITE = "town_errands"
DEMONSTRATIONS = 128
STEPS = 5
TRAINED_LAYERS = 12  # of 30, which halves the time
ON_A_CPU = {"use_cpu": True, "gradient_checkpointing": False, "report_to": "none", "save_strategy": "no"}


class Errands(trl_environment(SUITE, max_calls=2)):
    def reset(self, episode: int, **row) -> str:
        return request_in(super().reset(episode))


def request_in(briefing: str) -> str:
    """Keeps the first line. The model learns the town's names by imitation, and a CPU is slow at long prompts."""
    return briefing.splitlines()[0]


def reinforce(model, tokenizer, episodes: list[int]) -> GRPOTrainer:
    config = GRPOConfig(
        "runs/trl",
        max_steps=STEPS,
        num_generations=4,
        per_device_train_batch_size=2,
        gradient_accumulation_steps=2,
        max_completion_length=96,
        learning_rate=1e-5,
        logging_steps=1,
        **ON_A_CPU,
    )
    trainer = GRPOTrainer(
        model,
        args=config,
        processing_class=tokenizer,
        train_dataset=Dataset.from_dict({"episode": episodes}),
        environment_factory=Errands,
    )
    trainer.train()
    return trainer


def imitate(model, tokenizer, demonstrations: list[dict]) -> None:
    config = SFTConfig("runs/trl", num_train_epochs=1, per_device_train_batch_size=2, learning_rate=5e-4, **ON_A_CPU)
    SFTTrainer(model, args=config, processing_class=tokenizer, train_dataset=Dataset.from_list(demonstrations)).train()


def easy_episodes(tokenizer) -> Iterator[tuple[int, dict]]:
    """Gives the training episodes whose errand has one step, each with the oracle's calls as text."""
    town = trl_environment(SUITE, allow=["oracle"])()
    for episode in itertools.count():
        asked = [{"role": "user", "content": request_in(town.reset(episode))}]
        steps = json.loads(town.town_oracle())
        if len(steps) > 1:
            continue
        calls = [
            {"name": "town_give_errand", "arguments": {"steps": steps}},
            {"name": "town_wait", "arguments": {"minutes": 240}},
        ]
        prompt = tokenizer.apply_chat_template(asked, tokenize=False, add_generation_prompt=True)
        whole = tokenizer.apply_chat_template([*asked, {"role": "assistant", "tool_calls": calls}], tokenize=False)
        yield episode, {"prompt": prompt, "completion": whole.removeprefix(prompt).rstrip()}


def load():
    """Loads the model, with a chat template that has tool calls and that TRL can parse."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokenizer.chat_template = qwen2_5_chat_template
    add_response_schema(tokenizer)
    # It learns its two tools by imitation too, so their schemas would only make each prompt longer.
    tokenizer.chat_template = "{%- set tools = none %}" + qwen2_5_chat_template
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32).requires_grad_(False)
    model.model.layers[-TRAINED_LAYERS:].requires_grad_(True)
    return model, tokenizer


def main() -> None:
    model, tokenizer = load()
    easy = list(itertools.islice(easy_episodes(tokenizer), DEMONSTRATIONS + STEPS))
    imitate(model, tokenizer, [demonstration for _, demonstration in easy[:DEMONSTRATIONS]])
    weights = model.model.layers[-1].mlp.down_proj.weight
    before = weights.detach().clone()
    trainer = reinforce(model, tokenizer, [episode for episode, _ in easy[DEMONSTRATIONS:]])
    change = (weights - before).abs().max().item()
    figures = ("reward", "reward_std", "grad_norm")
    steps = [{name: log[name] for name in figures} for log in trainer.state.log_history if "reward" in log]
    print(json.dumps({"steps": steps, "largest_weight_change": change}))


if __name__ == "__main__":
    main()
