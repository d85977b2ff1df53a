"""Gives each request a seed of its own, which depends on no other request."""

import hashlib
import json
import threading
from collections import Counter

from simyard.models.messages import Request


def derived_seed(*parts: object) -> int:
    """Mixes the parts into a seed. It has 31 bits, since some servers read a seed as a signed 32-bit number."""
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).digest()
    return int.from_bytes(digest[:4], "big") >> 1


class Seeds:
    """The seeds of one run's requests."""

    def __init__(self, run_seed: int) -> None:
        self._run_seed = run_seed
        self._times_asked = Counter[bytes]()
        self._lock = threading.Lock()

    def take(self, request: Request) -> int:
        """Gives a seed from the request's purpose and labels. The prompt is left out, so that two arms stay paired.

        A request with no labels goes by its words, and by how often those have been asked.
        """
        if request.labels:
            return derived_seed(self._run_seed, request.purpose, request.labels)
        words = json.dumps([request.purpose, *(message.text for message in request.messages)])
        digest = hashlib.sha256(words.encode()).digest()
        with self._lock:
            self._times_asked[digest] += 1
            return derived_seed(self._run_seed, digest.hex(), self._times_asked[digest])
