"""A cross-encoder, which reads a query together with each passage and scores how well the passage answers it."""

import threading
from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from simyard.models.backends.local.hub import model_folder
from simyard.models.errors import ModelError

WINDOW_TOKENS, BATCH = 192, 10


class Reranker:
    def __init__(self, name: str) -> None:
        folder, self._lock = model_folder(name, ["*.json", "*.txt", "model.safetensors"]), threading.Lock()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            self._model = AutoModelForSequenceClassification.from_pretrained(folder).eval()
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot load the reranker {name}: {' '.join(str(error).split())[:300]}") from None

    def scores(self, query: str, passages: Sequence[str]) -> list[float]:
        """Scores each passage for the query.

        A pair that is too long to read at once gets the score of its best window.
        """
        # Passages of like length go together, so that little of a batch is padding.
        ordered, found = sorted(set(passages), key=lambda passage: (len(passage), passage)), dict[str, float]()
        with self._lock, torch.inference_mode():
            for batch in (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)):
                tokens = self._tokenizer(
                    [query] * len(batch),
                    batch,
                    padding=True,
                    truncation=True,
                    max_length=WINDOW_TOKENS,
                    return_overflowing_tokens=True,
                    return_tensors="pt",
                )
                owners = tokens.pop("overflow_to_sample_mapping").tolist()
                for owner, score in zip(owners, self._model(**tokens).logits[:, -1].tolist(), strict=True):
                    found[batch[owner]] = max(score, found.get(batch[owner], score))
        return [found[passage] for passage in passages]
