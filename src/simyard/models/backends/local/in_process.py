"""The `transformers` back end: models that run inside this process and need no server."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.models.backends.local.detector import loaded
from simyard.models.backends.local.hub import ONNX_FILES, TORCH_FILES, weights_in
from simyard.models.config import EMBEDDED_EMBEDDER, ModelConfig
from simyard.models.messages import Embeddings, Reply, Request

if TYPE_CHECKING:
    from simyard.models.backends.local.onnx_embedder import OnnxEmbedder
    from simyard.models.backends.local.torch_chat import TorchChat

# Sampling uses torch's one global generator, so only one model may generate at a time.
_GENERATING = threading.Lock()


class InProcess:
    """Each half loads on first use, so embeddings need no torch and chat needs no onnxruntime."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._embedding_model = config.embedding_model or EMBEDDED_EMBEDDER

    def prepare(self) -> bool:
        with _GENERATING:
            return _chat_model(self._config)[0].sees

    def stated_weights(self, *, of_embedder: bool = False) -> str:
        if of_embedder:
            return weights_in(self._embedding_model, ONNX_FILES)
        return weights_in(self._config.model, TORCH_FILES)

    def chat(self, request: Request, seed: int) -> Reply:
        with _GENERATING:
            model, weights = _chat_model(self._config)
            return replace(model.chat(request, self._config, seed), weights=weights)

    def embed(self, texts: Sequence[str]) -> Embeddings:
        require_extra("embeddings")
        weights = self.stated_weights(of_embedder=True)
        return replace(_load_embedder(self._embedding_model, weights).embed(texts), weights=weights)


def arithmetic(config: ModelConfig) -> str:
    """Says what `precision` comes to on this machine."""
    if config.backend == "detector":
        return loaded(config)[0].precision
    return _chat_model(config)[0].precision


def _chat_model(config: ModelConfig) -> "tuple[TorchChat, str]":
    """Gives the loaded model, and its weights."""
    require_extra("transformers")
    weights = weights_in(config.model, TORCH_FILES)
    return _load_chat_model(config.model, config.precision, weights), weights


# In both, `weights` is a part of the cache's key, so that a folder that has changed is loaded again.
@functools.lru_cache(maxsize=4)
def _load_chat_model(name: str, precision: str, weights: str) -> "TorchChat":
    from simyard.models.backends.local.torch_chat import TorchChat

    return TorchChat(name, precision)


@functools.lru_cache(maxsize=4)
def _load_embedder(name: str, weights: str) -> "OnnxEmbedder":
    from simyard.models.backends.local.onnx_embedder import OnnxEmbedder

    return OnnxEmbedder(name)
