"""Gives back the memory that a mapped file takes, on Linux."""

import ctypes
import mmap
import sys
from pathlib import Path


def release_pages_of(file: Path) -> None:
    """Drops the file's pages from this process, which must not have written to them. They are read again if used."""
    if sys.platform != "linux":
        return
    madvise = ctypes.CDLL(None).madvise
    name = bytes(file.resolve())
    for mapping in Path("/proc/self/maps").read_bytes().splitlines():
        if mapping.endswith(name):
            start, end = (int(address, 16) for address in mapping.split()[0].split(b"-"))
            madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
