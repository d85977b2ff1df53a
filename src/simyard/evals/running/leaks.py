"""Notices a worker whose agent keeps memory or files from one trial to the next."""

import sys

import psutil

MAX_GROWTH_BYTES = 512_000_000
MAX_FILES_LEFT_OPEN = 64


class LeakCheck:
    """A fresh worker takes over from one that leaks, so that later trials do not fail for an earlier one's fault."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self.mark()

    def mark(self) -> None:
        """Takes what the worker holds now as what it needs."""
        self._bytes, self._files = self._usage()

    def has_leaked(self) -> bool:
        size, files = self._usage()
        return size - self._bytes > MAX_GROWTH_BYTES or files - self._files > MAX_FILES_LEFT_OPEN

    def _usage(self) -> tuple[int, int]:
        try:
            files = self._process.num_handles() if sys.platform == "win32" else self._process.num_fds()
            # Address space, since that is what `ulimit -v` caps, and untouched pages count in it.
            return self._process.memory_info().vms, files
        except psutil.Error:  # it has died, which its next job will show
            return 0, 0
