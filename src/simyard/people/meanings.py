"""Uses an embedding model to say which notes are closest to a line, and which words are abstract."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

import numpy as np

from simyard.people.memory import Memory

Embed = Callable[[Sequence[str]], list[list[float]]]
VECTORS_KEPT = 4096
LEAST_COSINE = 0.2  # below it, a text has nothing to do with the line
# For each point of a memory's importance. Notes are many and alike, so one of them often comes closer by chance.
MEMORY_BONUS = 0.02
# A word is abstract if it lies nearer to the mean of the first of these than to that of the second.
_ABSTRACT = "idea beauty moment purpose effort habit advice style progress amount mood trouble charm elegance view"
_CONCRETE = "cake soup coffee hammer jacket bicycle horse tulips church harbour doctor uncle sister cousin guitar"


class Meanings:
    """Keeps its vectors in memory only, since notes change with the time of day."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._vectors: OrderedDict[str, np.ndarray] = OrderedDict()
        self._lock = threading.Lock()

    def closest(self, query: str, notes: Sequence[str], memories: Sequence[Memory], count: int) -> list[str]:
        """Gives up to `count` of the texts, the closest first."""
        texts = [*(memory.text for memory in memories), *notes]
        vectors = self._vectors_of([query, *texts])
        scores = vectors[1:] @ vectors[0]
        scores[: len(memories)] += MEMORY_BONUS * np.array([memory.importance for memory in memories])
        return [texts[index] for index in np.argsort(-scores, kind="stable")[:count] if scores[index] >= LEAST_COSINE]

    def is_abstract(self, word: str) -> bool:
        """True for a word such as "tranquility", which names no person, place or thing."""
        abstract, concrete = (self._vectors_of(words.split()).mean(0) for words in (_ABSTRACT, _CONCRETE))
        return bool(self._vectors_of([word])[0] @ (abstract - concrete) > 0)

    def _vectors_of(self, texts: list[str]) -> np.ndarray:
        with self._lock:
            missing = [text for text in dict.fromkeys(texts) if text not in self._vectors]
            for text, vector in zip(missing, np.array(self._embed(missing), np.float32), strict=True):
                self._vectors[text] = vector / np.linalg.norm(vector).clip(1e-9)
            found = np.array([self._vectors[text] for text in texts])
            while len(self._vectors) > VECTORS_KEPT:
                self._vectors.popitem(last=False)
            return found
