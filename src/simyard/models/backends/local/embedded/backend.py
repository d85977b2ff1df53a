"""Loads the embedded model once in a process, and asks it."""

import functools
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from simyard.errors import SimyardError, require_extra
from simyard.models.backends.local.hub import CHAT_FILES, model_folder, weights_in
from simyard.models.backends.local.in_process import InProcess
from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError
from simyard.models.messages import Reply, Request

if TYPE_CHECKING:
    from simyard.models.backends.local.embedded.chat import OnnxChat

CONTEXT_TOKENS = 2048  # each takes 0.4 MB in the default model

_LOADING = threading.Lock()
_loaded: dict[tuple[object, ...], "OnnxChat"] = {}


class Embedded(InProcess):
    """Chats on ONNX Runtime, and embeds as the `transformers` back end does."""

    def prepare(self) -> bool:
        load(self._config)
        return False

    def stated_weights(self, *, of_embedder: bool = False) -> str:
        return super().stated_weights(of_embedder=True) if of_embedder else self._weights

    def chat(self, request: Request, seed: int) -> Reply:
        return replace(self._model.chat(request, self._config, seed), weights=self._weights)

    @functools.cached_property
    def _model(self) -> "OnnxChat":
        return load(self._config)

    @functools.cached_property
    def _weights(self) -> str:
        return weights_in(self._config.model, CHAT_FILES)


def load(config: ModelConfig, on_converted: Callable[[float], None] = lambda share: None) -> "OnnxChat":
    """Gives the loaded model, after fetching and converting it if need be. Only the latest one is kept."""
    require_extra("embedded")
    with _LOADING:
        weights = weights_in(config.model, CHAT_FILES)
        key = (weights, config.precision, config.context_size)
        if key not in _loaded:
            _loaded.clear()
            try:
                _loaded[key] = _open(config, weights, on_converted)
            except SimyardError:
                raise
            except Exception as error:  # the readers of weights, tokenizers and templates each have errors of their own
                raise ModelError(f"cannot load the model {config.model}: {' '.join(str(error).split())}") from None
        return _loaded[key]


def _open(config: ModelConfig, weights: str, on_converted: Callable[[float], None]) -> "OnnxChat":
    from simyard.models.backends.local.embedded.chat import OnnxChat
    from simyard.models.backends.local.embedded.checkpoint import Checkpoint
    from simyard.models.backends.local.embedded.conversion import converted
    from simyard.models.backends.local.embedded.decoder import Decoder
    from simyard.models.backends.local.embedded.vocabulary import Vocabulary

    folder = model_folder(config.model, CHAT_FILES)
    checkpoint = Checkpoint(folder)
    vocabulary = Vocabulary(folder, checkpoint.architecture.vocab_size)
    graph = converted(checkpoint, weights, config.precision == "auto", on_converted)
    return OnnxChat(Decoder(checkpoint, graph, config.context_size or CONTEXT_TOKENS), vocabulary)
