"""Keeps the end of what an outside program prints, with its trial's record."""

import asyncio
import mmap
import os
from typing import IO, Any

from simyard.redaction import without_secrets
from simyard.runs import Recorder

OUTPUT_FILE = "program_output.txt"
MAX_OUTPUT_BYTES = 20_000
MAX_LINE_CHARS = 500
COPY_EVERY_S = 1.0


class ProgramOutput:
    """Reads the file that a program writes to. No secret leaves it."""

    def __init__(self, file: IO[bytes], recorder: Recorder[Any]) -> None:
        self._file = file
        self._recorder = recorder

    async def keep_copying(self) -> None:
        """Copies it now and then, since a trial that passes its time limit is killed with no warning."""
        while True:
            await asyncio.sleep(COPY_EVERY_S)
            if text := self._end():
                (self._recorder.path / OUTPUT_FILE).write_bytes(text.encode())

    def save(self) -> None:
        if text := self._end():
            self._recorder.add_file(OUTPUT_FILE, text.encode())

    def last_words(self) -> str:
        """Gives the last line that has a letter, without the frame that Python draws round a group of exceptions."""
        lines = [line for line in self._end().splitlines() if any(map(str.isalpha, line))]
        return lines[-1].lstrip(" |")[:MAX_LINE_CHARS] if lines else ""

    def _end(self) -> str:
        if not os.fstat(self._file.fileno()).st_size:
            return ""
        # Mapped, since a seek would also move the place where the program writes.
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            more = content[-2 * MAX_OUTPUT_BYTES :]
        text = without_secrets(more.decode(errors="replace"))  # before the cut, which may fall inside a key
        return text.encode()[-MAX_OUTPUT_BYTES:].decode(errors="ignore")
