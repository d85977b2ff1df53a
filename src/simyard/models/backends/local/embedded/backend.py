"""Loads the embedded model once in a process, and asks it."""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.models.backends.local.hub import CHAT_FILES, model_folder, weights_in
from simyard.models.backends.local.in_process import InProcess
from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError
from simyard.models.messages import Reply, Request

if TYPE_CHECKING:
    from simyard.models.backends.local.embedded.chat import OnnxChat

CONTEXT_TOKENS = 3072  # each takes 0.16 MB in the default model

_LOADING = threading.Lock()
_loaded: dict[tuple[object, ...], "OnnxChat"] = {}


class Embedded(InProcess):
    """Chats on ONNX Runtime, and embeds as the `transformers` back end does."""

    def __init__(self, config: ModelConfig) -> None:
        require_extra("embedded")
        super().__init__(config)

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
        return _weights_of(self._config)


def load(config: ModelConfig) -> "OnnxChat":
    """Gives the loaded model, after fetching and converting it if need be. Only the latest one is kept."""
    with _LOADING:
        key = (_weights_of(config), config.precision, config.context_size)
        if key not in _loaded:
            _loaded.clear()
            _loaded[key] = _open(config)
        return _loaded[key]


def graph_of(config: ModelConfig, on_share: Callable[[float], None] = lambda share: None) -> Path:
    """Gives the path of the model's graph. `on_share` hears how much of a conversion is done, up to 1."""
    from simyard.models.backends.local.embedded.checkpoint import Checkpoint
    from simyard.models.backends.local.embedded.conversion import converted

    with _plain_errors(config):
        return converted(Checkpoint(_folder_of(config)), _weights_of(config), config.precision == "auto", on_share)


def _open(config: ModelConfig) -> "OnnxChat":
    from simyard.models.backends.local.embedded.chat import OnnxChat
    from simyard.models.backends.local.embedded.checkpoint import Checkpoint
    from simyard.models.backends.local.embedded.decoder import Decoder
    from simyard.models.backends.local.embedded.vocabulary import Vocabulary

    folder = _folder_of(config)
    with _plain_errors(config):
        checkpoint = Checkpoint(folder)
        vocabulary = Vocabulary(folder, checkpoint.architecture.vocab_size)
    graph = graph_of(config)
    with _plain_errors(config, f"; if its converted copy is damaged, delete {graph.parent}"):
        return OnnxChat(Decoder(checkpoint, graph, config.context_size or CONTEXT_TOKENS), vocabulary)


def _folder_of(config: ModelConfig) -> Path:
    return model_folder(config.model, CHAT_FILES)


def _weights_of(config: ModelConfig) -> str:
    return weights_in(config.model, CHAT_FILES)


@contextmanager
def _plain_errors(config: ModelConfig, advice: str = "") -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the readers of weights, tokenizers and templates each have errors of their own
        raise ModelError(f"cannot load the model {config.model}: {' '.join(str(error).split())}{advice}") from None
