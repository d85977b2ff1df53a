"""The `detector` back end: open-vocabulary models that find and name things, and write no text of their own.

A request's `options` are names. With a `schema` it asks where they are in the picture, and without, which one it shows.
"""

import functools
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.models.backends.local.hub import TORCH_FILES, weights_in
from simyard.models.config import EMBEDDED_CLASSIFIER, ModelConfig
from simyard.models.errors import ModelError
from simyard.models.messages import Embeddings, Reply, Request

if TYPE_CHECKING:
    from simyard.models.backends.local.zero_shot import ZeroShotClassifier, ZeroShotDetector

_COMPUTING = threading.Lock()


class Detector:
    """`model` is an OWL-ViT checkpoint, and `embedding_model` a SigLIP one."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config

    def prepare(self) -> bool:
        with _COMPUTING:
            loaded(self._config)
        return True

    def stated_weights(self, *, of_embedder: bool = False) -> str:
        return _weights(self._config)

    def chat(self, request: Request, seed: int) -> Reply:
        pictures = request.messages[-1].images
        if not (pictures and request.options):
            raise ModelError(f"{self._config.label} only finds things in pictures; use it with action_mode: navigate")
        with _COMPUTING:
            detector, classifier = loaded(self._config)
            try:
                reply: Reply = (detector.detect if request.schema else classifier.classify)(
                    pictures[0], request.options
                )
            except (RuntimeError, ValueError) as error:
                raise ModelError(f"{self._config.label} failed: {' '.join(str(error).split())}") from None
        return replace(reply, weights=_weights(self._config))

    def embed(self, texts: Sequence[str]) -> Embeddings:
        raise ModelError("a detector makes no embeddings")


def loaded(config: ModelConfig) -> "tuple[ZeroShotDetector, ZeroShotClassifier]":
    require_extra("transformers")
    return _load(*_names(config), config.precision, _weights(config))


def _names(config: ModelConfig) -> tuple[str, str]:
    return config.model, config.embedding_model or EMBEDDED_CLASSIFIER


def _weights(config: ModelConfig) -> str:
    return " and ".join(weights_in(name, TORCH_FILES) for name in _names(config))


@functools.lru_cache(maxsize=1)
def _load(
    detector: str, classifier: str, precision: str, weights: str
) -> "tuple[ZeroShotDetector, ZeroShotClassifier]":
    """Loads the two models.

    `weights` is a part of the cache's key, so that a folder that has changed is loaded again.
    """
    from simyard.models.backends.local.zero_shot import ZeroShotClassifier, ZeroShotDetector

    return ZeroShotDetector(detector, precision), ZeroShotClassifier(classifier, precision)
