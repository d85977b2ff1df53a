"""Fine-tunes MiniLM on invented instructions."""

from pathlib import Path
from random import Random

import torch
from descent import mixed_precision
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy

from language import vocabulary
from language.export import export
from language.network import Network
from language.targets import IGNORED, Batch, batches
from simyard.atomic import in_place_when_whole
from simyard.robot.policies.learned.slots import CLASSES, POINTERS

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
ROUNDS = 96  # each of about a thousand new sentences
_ENCODER_RATE, _HEAD_RATE = 3e-4, 2e-3
_WARM_UP = 0.03
_ROUNDS_PER_CHECKPOINT = 10
_LOSS_WEIGHTS = {"part": 3.0, "verb": 2.0}


def train_language(folder: Path, share: float, device: torch.device) -> None:
    """Writes `folder`/language.onnx, carrying on from a checkpoint there. `share` scales the length of training."""
    torch.manual_seed(0)
    weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    pieces = Path(hf_hub_download(PRETRAINED, "vocab.txt")).read_text(encoding="utf-8").removesuffix("\n").split("\n")
    kept, stray_words = vocabulary.choose(pieces, weights["embeddings.word_embeddings.weight"])
    tokenizer = vocabulary.make_tokenizer([pieces[index] for index in kept])
    network = Network(weights, kept).to(device)
    heads = [parameter for name, parameter in network.named_parameters() if not name.startswith("layers.")]
    optimiser = torch.optim.AdamW(
        [{"params": network.layers.parameters()}, {"params": heads}], betas=(0.9, 0.98), fused=True
    )
    rounds, done = max(1, round(ROUNDS * share)), 0
    checkpoint = folder / f"language-{rounds}.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    while done < rounds:
        work, losses = batches(Random(done), tokenizer, stray_words), []
        for index, batch in enumerate(work):
            progress = (done + (index + 0.5) / len(work)) / rounds
            for group, rate in zip(optimiser.param_groups, (_ENCODER_RATE, _HEAD_RATE), strict=True):
                group["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
            losses.append(_learn(network, optimiser, batch, device))
        done += 1
        print(f"language: round {done} of {rounds}, loss {sum(losses) / len(losses):.3f}", flush=True)
        if done % _ROUNDS_PER_CHECKPOINT == 0 or done == rounds:
            with in_place_when_whole(checkpoint) as partial:
                torch.save(
                    {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": done}, partial
                )
    export(network, tokenizer, folder / "language.onnx")


def _learn(network: Network, optimiser: torch.optim.Optimizer, batch: Batch, device: torch.device) -> float:
    with mixed_precision(device):
        logits = network(batch.ids.to(device))
    targets = {name: target.to(device) for name, target in batch.targets.items()}
    starts = batch.phrase_starts.to(device)
    loss = 0
    for name in CLASSES:
        wrong = cross_entropy(logits[name].flatten(0, 1), targets[name].flatten(), reduction="sum")
        loss += _LOSS_WEIGHTS.get(name, 1.0) * wrong
    for name in POINTERS:  # any piece of the right phrase will do
        labelled = targets[name] != IGNORED
        right = (starts[:, None] == targets[name][..., None])[labelled]
        loss -= logits[name][labelled].log_softmax(-1).masked_fill(~right, -1e4).logsumexp(-1).sum()
    loss = loss / batch.ids.numel()
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    optimiser.step()
    return loss.item()
