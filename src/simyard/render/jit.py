"""Compiles kernels once and keeps the machine code in the user's cache folder."""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

from simyard.render.kernel_cache import KernelCache

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


@functools.cache
def _cache_folder(package: Path) -> str:
    """The folder for a package's compiled kernels, named by a digest of that package and the whole rasteriser.

    numba notices edits to a kernel's own file, but not to kernels that it calls. So a kernel may call only those in its
    own folder and the rasteriser's.
    """
    files = sorted({*package.glob("*.py"), *Path(__file__).parent.rglob("*.py")})
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return str(platformdirs.user_cache_path("simyard") / "kernels" / digest[:16])


def _compile(function: FunctionT, **options: bool) -> FunctionT:
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
    try:
        compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
        compiled._cache = KernelCache(function)
        return cast(FunctionT, compiled)
    finally:
        numba.config.CACHE_DIR = previous


def kernel(function: FunctionT) -> FunctionT:
    """Compiles a function that creates no arrays. It does no reference counting, which threads would fight over."""
    return _compile(function, _nrt=False, forceinline=True)


def allocating_kernel(function: FunctionT) -> FunctionT:
    return _compile(function)


def inlined(function: FunctionT) -> FunctionT:
    """Marks a part of a kernel that Python never calls, and which is therefore quicker to compile."""
    return cast(FunctionT, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function))
