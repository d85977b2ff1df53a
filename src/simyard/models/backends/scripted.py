"""A stand-in that repeats prepared replies and looks at nothing."""

import itertools
import re
import zlib
from collections.abc import Sequence

from simyard.models.config import ModelConfig
from simyard.models.errors import ModelError
from simyard.models.messages import Embeddings, Reply, Request, ToolCall

DIMENSIONS = 64


class Scripted:
    def __init__(self, config: ModelConfig) -> None:
        self._replies = itertools.cycle(config.replies)

    def prepare(self) -> bool:
        return True

    def chat(self, request: Request, seed: int) -> Reply:
        text = next(self._replies, None)
        if text is None:
            raise ModelError("the scripted back end needs a list of `replies`")
        name, _, arguments = text.partition(" ")
        if any(tool.name == name for tool in request.tools):  # as in `twin_move {"move": "turn left"}`
            return Reply("", tool_calls=(ToolCall(name, arguments),))
        return Reply(text)

    def embed(self, texts: Sequence[str]) -> Embeddings:
        """Gives hashed word counts, so that texts which share words are near each other."""
        vectors = [[0.0] * DIMENSIONS for _ in texts]
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w+", text.casefold()):
                vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
        return Embeddings(vectors)
