"""Finds what a resident remembers about something. Nobody else's memories are ever candidates."""

import functools
import hashlib
import threading
import time
from collections import OrderedDict

import numpy as np

from simyard.errors import SimyardError, require_extra
from simyard.models import Model
from simyard.people.memory import Memory, MemoryStore
from simyard.people.ranking import MemoryIndex, Rerank

# The candidates are the newest memories, and the newest important ones, so an old town is no slower to ask.
RECENT, LASTING = 2000, 1000
INDEXES_KEPT = 64  # residents whose indexes stay in memory
PAUSE_S = 30.0  # how long requests pause after one has failed


@functools.cache
def _open_reranker(name: str) -> Rerank:
    require_extra("transformers")
    from simyard.models.backends.local.reranker import Reranker

    return Reranker(name).scores


def _key(model: str, text: str) -> bytes:
    return hashlib.sha256(f"{model}\n{text}".encode()).digest()[:16]


class Recall:
    """Searches by words, and also by meaning where it has an embedding model."""

    def __init__(
        self,
        store: MemoryStore,
        embedder: Model | None = None,
        *,
        embeds_live: bool = False,
        keeps_vectors: bool = True,
        may_fall_back: bool = True,
        reranker: str | None = None,
    ) -> None:
        self._rerank = _open_reranker(reranker) if reranker else None
        self._store = store
        self.embedder = embedder
        self._embeds_live = embeds_live
        self._keeps_vectors = keeps_vectors
        self._indexes: OrderedDict[str, MemoryIndex] = OrderedDict()
        self._lock = threading.Lock()
        self._paused_until = 0.0
        self.mode = "lexical"
        self.error = ""
        self._may_fall_back = may_fall_back
        self._weights: str | None = None  # the embedder's, once it has been asked; empty if nothing tells them

    def about(self, resident: str, query: str, now: int, count: int, *, may_embed: bool = True) -> list[Memory]:
        with self._lock:
            index = self._index(resident)
            texts = [memory.text for memory in index.memories]
        vectors = self._vectors([query, *texts], may_embed) if self.embedder and texts else None
        with self._lock:
            similarities = None
            if vectors is not None and len(texts) == len(index.memories):
                similarities = vectors[1:] @ vectors[0]
            self.mode = "lexical" if similarities is None else "semantic"
            return index.best(query, now, count, similarities, self._rerank)

    def _fall_back_on_words(self, error: SimyardError) -> None:
        self.error = str(error)
        if not self._may_fall_back:
            raise error

    def _index(self, resident: str) -> MemoryIndex:
        # What is a candidate follows from the memories alone, and not from when this cache was filled.
        wanted = self._store.memories(resident, limit=RECENT)
        if len(wanted) == RECENT:
            lasting = self._store.lasting_memories(resident, LASTING)
            wanted = [memory for memory in lasting if memory.id < wanted[0].id] + wanted
        index = self._indexes.pop(resident, None) or MemoryIndex()
        if index.memories != wanted[: len(index.memories)]:
            index = MemoryIndex()
        index.extend(wanted[len(index.memories) :])
        self._indexes[resident] = index
        if len(self._indexes) > INDEXES_KEPT:
            self._indexes.popitem(last=False)
        return index

    def _embedder_name(self, embedder: Model, may_ask: bool) -> str:
        """The name that vectors are kept under. It holds the weights, since two models' vectors cannot be compared."""
        name = f"{embedder.config.backend}:{embedder.config.embedding_model}"
        last_weights = _key("weights of", name)
        if may_ask and self._weights is None:
            self._weights = embedder.stated_weights(of_embedder=True) or ""
            if self._weights and self._keeps_vectors:
                self._store.keep_vectors({last_weights: self._weights.encode()})
        weights = self._weights or (self._store.vector(last_weights) or b"").decode()
        return f"{name} {weights}" if weights else name

    def _vectors(self, texts: list[str], may_embed: bool) -> np.ndarray | None:
        assert self.embedder
        may_ask = may_embed and self._embeds_live and time.monotonic() >= self._paused_until
        try:
            model = self._embedder_name(self.embedder, may_ask)
            keys = {text: _key(model, text) for text in texts}
            known = {text: self._store.vector(key) for text, key in keys.items()}
            if missing := [text for text, vector in known.items() if vector is None]:
                if not may_ask:
                    return None
                fresh = np.array(self.embedder.embed(missing), np.float32)
                fresh /= np.linalg.norm(fresh, axis=1, keepdims=True).clip(1e-9)
                known |= {text: vector.tobytes() for text, vector in zip(missing, fresh, strict=True)}
        except (SimyardError, ValueError) as error:
            self._paused_until = time.monotonic() + PAUSE_S
            self._fall_back_on_words(error if isinstance(error, SimyardError) else SimyardError(str(error)))
            return None
        if missing and self._keeps_vectors:
            self._store.keep_vectors({keys[text]: known[text] or b"" for text in missing})
        if len({len(vector or b"") for vector in known.values()}) > 1:
            self._fall_back_on_words(SimyardError("the embedding model's vectors have changed in length"))
            return None
        return np.array([np.frombuffer(known[text] or b"", np.float32) for text in texts])
