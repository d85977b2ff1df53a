"""Sentence embeddings from an ONNX model."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from simyard.models.backends.hub import model_folder
from simyard.models.errors import ModelError
from simyard.models.messages import Embeddings

MAX_TOKENS = 256
BATCH = 32
_FILES = ["tokenizer.json", "onnx/model.onnx"]


class OnnxEmbedder:
    def __init__(self, name: str) -> None:
        folder = model_folder(name, _FILES)
        if missing := [file for file in _FILES if not (folder / file).is_file()]:
            raise ModelError(f"the embedding model {name} has no {' or '.join(missing)}")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.enable_padding()
        self._session = onnxruntime.InferenceSession(folder / "onnx/model.onnx", providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> Embeddings:
        vectors, tokens = [], 0
        for start in range(0, len(texts), BATCH):
            encodings = self._tokenizer.encode_batch(list(texts[start : start + BATCH]))
            ids = np.array([encoding.ids for encoding in encodings], np.int64)
            mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            hidden = self._session.run(None, {slot.name: inputs[slot.name] for slot in self._session.get_inputs()})[0]
            pooled = (hidden * mask[..., None]).sum(axis=1)
            vectors += (pooled / np.linalg.norm(pooled, axis=1, keepdims=True)).tolist()
            tokens += int(mask.sum())
        return Embeddings(vectors, tokens)
