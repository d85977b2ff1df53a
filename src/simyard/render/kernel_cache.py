"""Keeps a kernel's machine code in the disk cache. numba's own files would crash a process if they were damaged."""

import pickle
import sys
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from simyard.disk_cache import cache_folder, digest_of, load_arrays, save_arrays


class KernelCache(NullCache):  # type: ignore[misc]
    """Takes the place of what `numba.njit(cache=True)` gives a function. `key` names the function and its source."""

    def __init__(self, key: str) -> None:
        self._key = (key, sys.version, numba.__version__)
        self._folder = cache_folder("kernels")

    def load_overload(self, signature: object, context: Any) -> CompileResult | None:
        context.refresh()
        stored = load_arrays(self._path(signature, context.codegen()))
        return CompileResult._rebuild(context, *pickle.loads(stored[0].data)) if stored else None

    def save_overload(self, signature: object, compiled: CompileResult) -> None:
        if not compiled.library.has_dynamic_globals:  # their addresses hold only in this process
            code = np.frombuffer(serialize.dumps(compiled._reduce()), np.uint8)
            save_arrays(self._path(signature, compiled.codegen), [code])

    def _path(self, signature: object, codegen: Any) -> Path:
        return self._folder / f"{digest_of([*self._key, signature, codegen.magic_tuple()])[:40]}.npz"
