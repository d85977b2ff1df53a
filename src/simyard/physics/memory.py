"""The simulator's memory: a clear error under a cluster's limit, and nothing kept that loading has freed."""

import ctypes
import mmap
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import mujoco
import numpy as np

from simyard.errors import SimyardError

OUT_OF_MEMORY = "the simulator ran out of memory; it uses 1 GB, and reserves several times that (see `ulimit -v`)"


@contextmanager
def explaining_lack_of_memory() -> Iterator[None]:
    try:
        yield
    except (mujoco.FatalError, ValueError) as error:
        if "Could not allocate memory" not in str(error):
            raise
        raise SimyardError(OUT_OF_MEMORY) from None


def new_data(model: mujoco.MjModel) -> mujoco.MjData:
    with explaining_lack_of_memory():
        return mujoco.MjData(model)


def require_address_space(size_bytes: int) -> None:
    """Raises unless so much can be reserved. Some libraries, such as Mesa, abort the process when they run out."""
    try:
        mmap.mmap(-1, size_bytes).close()
    except OSError:
        raise SimyardError(OUT_OF_MEMORY) from None


def release_free_memory() -> None:
    """Returns freed memory to the system. glibc would keep the hundreds of megabytes that loading needed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def discard(array: np.ndarray) -> None:
    """Gives the system back the pages of an array that cannot be freed, and that nothing will read."""
    start = -(-array.ctypes.data // mmap.PAGESIZE) * mmap.PAGESIZE
    length = (array.ctypes.data + array.nbytes - start) // mmap.PAGESIZE * mmap.PAGESIZE
    if length > 0 and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(length), mmap.MADV_DONTNEED)
