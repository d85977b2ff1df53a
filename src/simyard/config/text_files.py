"""Reads a user's text file, however their editor saved it."""

import io
import math
from pathlib import Path

from simyard.errors import SimyardError

# In order of preference. The library's own ranking takes some short UTF-8 texts for Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """Reads the file's content. Raises SimyardError if it cannot be read or is too large."""
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise SimyardError(f"{path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise SimyardError(f"{path}: larger than the limit of {max_bytes:,} bytes")
    return content


def read_text(path: Path, max_bytes: int) -> str:
    """Reads a file in UTF-8, UTF-16 or Windows-1252, with no byte order mark and a line feed for each line end."""
    content = read_bytes(path, max_bytes)
    try:
        return io.StringIO(decode_text(content), newline=None).read()
    except SimyardError as error:
        raise SimyardError(f"{path}: {error}") from None


def decode_text(content: bytes) -> str:
    """Decodes UTF-8, UTF-16 or Windows-1252. Raises SimyardError for anything else."""
    from charset_normalizer import from_bytes

    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    for encoding in ENCODINGS:
        for reading in readings:
            if encoding in reading.could_be_from_charset:
                return str(reading)
    raise SimyardError("not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8")
