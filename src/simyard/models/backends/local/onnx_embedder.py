"""Sentence embeddings from an ONNX model."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from tokenizers import Encoding, Tokenizer

from simyard.models.backends.local.hub import ONNX_FILES, model_folder
from simyard.models.errors import ModelError
from simyard.models.messages import Embeddings

WINDOW_TOKENS = 256
BATCH = 32


class OnnxEmbedder:
    def __init__(self, name: str) -> None:
        folder = model_folder(name, ONNX_FILES)
        if missing := [file for file in ONNX_FILES if not (folder / file).is_file()]:
            raise ModelError(f"the embedding model {name} has no {' or '.join(missing)}")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(WINDOW_TOKENS)  # the rest of a text is kept as `overflowing`
        self._tokenizer.enable_padding()
        self._session = onnxruntime.InferenceSession(folder / "onnx/model.onnx", providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> Embeddings:
        """Embeds the texts.

        Each vector is the mean over all of a text's tokens. A long text is read a window at a time.
        """
        vectors, tokens = [], 0
        for start in range(0, len(texts), BATCH):
            encodings = self._tokenizer.encode_batch(list(texts[start : start + BATCH]))
            pooled = self._summed(encodings)
            for row, encoding in enumerate(encodings):
                for window in encoding.overflowing:
                    pooled[row] += self._summed([window])[0]
                tokens += sum(sum(window.attention_mask) for window in (encoding, *encoding.overflowing))
            vectors += (pooled / np.linalg.norm(pooled, axis=1, keepdims=True)).tolist()
        return Embeddings(vectors, tokens)

    def _summed(self, encodings: Sequence[Encoding]) -> np.ndarray:
        ids = np.array([encoding.ids for encoding in encodings], np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        hidden = self._session.run(None, {slot.name: inputs[slot.name] for slot in self._session.get_inputs()})[0]
        return np.asarray((hidden * mask[..., None]).sum(axis=1))
