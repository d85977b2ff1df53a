"""Compiles kernels once and keeps the machine code in the user's cache folder."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
from numba.extending import register_jitable

from simyard.disk_cache import source_digest
from simyard.render.kernel_cache import KernelCache

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


@functools.cache
def _digest(package: Path) -> str:
    """A digest of the source that a package's kernels are compiled from: its own, and the whole rasteriser.

    So a kernel may call only those in its own folder and the rasteriser's.
    """
    return source_digest({*package.glob("*.py"), *Path(__file__).parent.rglob("*.py")})


def _compile(function: FunctionT, **options: bool) -> FunctionT:
    source = _digest(Path(inspect.getfile(function)).parent)
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    compiled._cache = KernelCache(f"{function.__module__}.{function.__qualname__} {source}")
    return cast(FunctionT, compiled)


def kernel(function: FunctionT) -> FunctionT:
    """Compiles a function that creates no arrays. It does no reference counting, which threads would fight over."""
    return _compile(function, _nrt=False, forceinline=True)


def allocating_kernel(function: FunctionT) -> FunctionT:
    return _compile(function)


def inlined(function: FunctionT) -> FunctionT:
    """Marks a part of a kernel that Python never calls, and which is therefore quicker to compile."""
    return cast(FunctionT, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function))
