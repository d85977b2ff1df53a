"""Finds out which weights are behind a model's name now."""

from collections.abc import Callable

from simyard.models.backends import BACKENDS
from simyard.models.config import ModelConfig
from simyard.models.messages import Call, Message, Request
from simyard.models.model import Model

IDENTIFY = "identify"  # the purpose of a request that is made only to learn the weights


def weights_of(config: ModelConfig, on_call: Callable[[Call], None] = lambda call: None) -> str | None:
    """Gives the `weights` that a chat reply would have now, or None where nothing tells them.

    `on_call` hears of the one short request that this takes where a server names its model only in a reply.
    """
    if not BACKENDS[config.backend].has_weights:
        return None
    model = Model(config, on_call=on_call)
    if weights := model.stated_weights():
        return weights
    if not BACKENDS[config.backend].names_weights_in_replies:
        return None
    return model.probe(Request((Message("Say OK."),), purpose=IDENTIFY)).weights


def embedding_weights_of(config: ModelConfig, on_call: Callable[[Call], None] = lambda call: None) -> str | None:
    """Does the same as `weights_of`, for the model that makes embeddings."""
    if not BACKENDS[config.backend].has_weights:
        return None
    calls: list[Call] = []
    model = Model(config, on_call=calls.append)
    if weights := model.stated_weights(of_embedder=True):
        return weights
    if not BACKENDS[config.backend].names_weights_in_replies:
        return None
    try:
        model.embed(["OK"])
    finally:
        for call in calls:
            on_call(call)
    reply = calls[-1].reply
    return reply.weights if reply else None
