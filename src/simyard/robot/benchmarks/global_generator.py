"""Lends numpy's global generator to the benchmarks, which draw their starts from it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_global_generator = threading.Lock()


@contextmanager
def borrowed_generator() -> Iterator[None]:
    """Keeps other threads out, and afterwards puts the generator's state back."""
    with _global_generator:
        before = np.random.get_state()
        try:
            yield
        finally:
            np.random.set_state(before)


def seed_for_training(seed: int, init_state: int) -> None:
    """Seeds the generator for one training start. An array gives a stream that no test's whole-number seed gives."""
    np.random.seed(np.random.SeedSequence([seed, init_state]).generate_state(4))
