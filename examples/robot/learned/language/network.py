"""The lower layers of MiniLM, with heads that label each word piece and point from one piece to another.

Labelling the words themselves needs far fewer examples than filling slots does, and it carries over to combinations
that training never showed.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm

from simyard.robot.policies.learned.slots import CLASSES, MOST_PIECES, POINTERS

LAYERS, WIDTH, HEADS = 5, 384, 12
_POINTER_WIDTH = 64
_REACH = 16  # pieces further apart than this all count as far
_SEEN_FROM = {"whereabouts": "landmark", "relation": "place"}  # a relation depends on both of its ends


class _Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], prefix: str) -> None:
        super().__init__()

        def load(module: nn.Module, *names: str) -> nn.Module:
            parts = {
                kind: torch.cat([weights[f"{prefix}{name}.{kind}"] for name in names]) for kind in ("weight", "bias")
            }
            module.load_state_dict(parts)
            return module

        self.qkv = load(nn.Linear(WIDTH, 3 * WIDTH), *(f"attention.self.{name}" for name in ("query", "key", "value")))
        self.mix = load(nn.Linear(WIDTH, WIDTH), "attention.output.dense")
        self.first_norm = load(nn.LayerNorm(WIDTH, 1e-12), "attention.output.LayerNorm")
        self.up = load(nn.Linear(WIDTH, 4 * WIDTH), "intermediate.dense")
        self.down = load(nn.Linear(4 * WIDTH, WIDTH), "output.dense")
        self.second_norm = load(nn.LayerNorm(WIDTH, 1e-12), "output.LayerNorm")

    def forward(self, pieces: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.qkv(pieces).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast(pieces.device.type, enabled=False):  # matrices this small are slower in bfloat16
            attention = (query.float() @ key.float().mT * (WIDTH // HEADS) ** -0.5 + bias).softmax(-1)
            gathered = (attention @ value.float()).transpose(1, 2).flatten(2)
        pieces = self.first_norm(pieces + self.mix(gathered))
        return self.second_norm(pieces + self.down(gelu(self.up(pieces))))


class Network(nn.Module):
    def __init__(self, weights: dict[str, Tensor], kept: list[int]) -> None:
        super().__init__()
        # Frozen, so that a synonym which training never saw stays near the words that it did see.
        self.register_buffer("words", weights["embeddings.word_embeddings.weight"][kept])
        positions = weights["embeddings.position_embeddings.weight"][:MOST_PIECES]
        self.register_buffer("positions", positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.register_buffer("gain", weights["embeddings.LayerNorm.weight"])
        self.register_buffer("shift", weights["embeddings.LayerNorm.bias"])
        self.layers = nn.ModuleList(_Layer(weights, f"encoder.layer.{index}.") for index in range(LAYERS))
        self.by_distance = nn.Parameter(torch.zeros(2 * _REACH + 1, HEADS))
        self.labels = nn.ModuleDict({name: nn.Linear(WIDTH, len(classes)) for name, classes in CLASSES.items()})
        self.far_ends = nn.ModuleDict({name: nn.Linear(WIDTH, len(CLASSES[name])) for name in _SEEN_FROM})
        size = 2 * _POINTER_WIDTH + 2 * _REACH + 1
        self.pointers = nn.ModuleDict({name: nn.Linear(WIDTH, size) for name in POINTERS})

    def forward(self, ids: Tensor) -> dict[str, Tensor]:
        """Gives logits for a batch of piece numbers, in which 0 is padding."""
        places = torch.arange(ids.shape[1], device=ids.device)
        distance = (places - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        padding = (ids == 0)[:, None] * -1e4
        pieces = layer_norm(self.words[ids] + self.positions[places], (WIDTH,), self.gain, self.shift, 1e-12)
        bias = 10 * self.by_distance[distance].permute(2, 0, 1) + padding[:, None]
        for layer in self.layers:
            pieces = layer(pieces, bias)
        with torch.autocast(ids.device.type, enabled=False):
            logits = {name: head(pieces) for name, head in self.labels.items()}
            for name, head in self.pointers.items():
                query, key, near = head(pieces).split([_POINTER_WIDTH, _POINTER_WIDTH, 2 * _REACH + 1], -1)
                near = near.gather(2, distance.expand(ids.shape[0], -1, -1))
                logits[name] = query @ key.mT * _POINTER_WIDTH**-0.5 + near + padding
            for name, pointer in _SEEN_FROM.items():
                logits[name] = logits[name] + logits[pointer].softmax(-1).detach() @ self.far_ends[name](pieces)
        return logits
