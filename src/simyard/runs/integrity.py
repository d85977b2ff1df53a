"""Checks that a run's files are as they were written."""

import hashlib
import io
import itertools
import json
import os
import zlib
from collections.abc import Iterator, Mapping

from PIL import Image

from simyard.runs import format as fmt
from simyard.runs.reader import Run

ENTRIES_GLANCED_AT = 1000
_TAIL_BYTES = 100  # enough for the hash with which a line ends


def alterations(run: Run) -> Iterator[str]:
    """Names each file that was changed, cut or removed, in words."""
    return _alterations(run, thorough=True, with_videos=True)


def damage_to(run: Run, *, thorough: bool = True) -> str | None:
    """Names the first alteration to what a page, a video or a data set is made from, which the run's own videos are
    not.

    Unless `thorough`, it reads only the first entries and the end of each log, and the sizes of the other files.
    """
    return next(_alterations(run, thorough=thorough, with_videos=False), None)


def require_whole(run: Run) -> None:
    """Raises RecordError if the record is damaged. That of a killed run is not."""
    if damage := damage_to(run):
        raise fmt.RecordError(f"{run.path} is damaged: {damage}")


def _alterations(run: Run, *, thorough: bool, with_videos: bool) -> Iterator[str]:
    listed = run.result.files if run.result else {}
    try:
        yield from _altered_documents(run)
        for name, checksum in listed.items():
            if with_videos or not name.startswith(f"{fmt.VIDEOS}/"):
                yield from _altered_file(run, name, checksum, thorough)
        logs = {fmt.EVENTS: run.events(), fmt.CALLS: run.calls()}
        if run.has_tool_calls:
            logs[fmt.TOOLS] = run.tool_calls()
        for name, entries in logs.items():
            _check_end(run, name)
            previous = run.manifest.hash
            for number, entry in enumerate(itertools.islice(entries, None if thorough else ENTRIES_GLANCED_AT), 1):
                if fmt.link(previous, entry) != entry.get("hash"):
                    yield f"{name}: entry {number} was altered, or the one before it is missing"
                elif thorough:
                    yield from _altered_attachments(run, entry, listed)
                previous = str(entry.get("hash"))
        for file in run.path.glob("*.z") if thorough else ():
            if file.name not in listed and not _is_whole_zlib(run.read(file.name)):
                yield f"{file.name} was altered"
    except fmt.RecordError as error:
        yield str(error)


def _altered_documents(run: Run) -> Iterator[str]:
    if not _has_hash(run.read(fmt.MANIFEST), "", run.manifest.hash):
        yield f"{fmt.MANIFEST} was altered"
    if fmt.sha256(run.read(fmt.CONFIG)) != run.manifest.config_sha256:
        yield f"{fmt.CONFIG} was altered"
    if run.result and not _has_hash(run.read(fmt.RESULT), run.manifest.hash, run.result.hash):
        yield f"{fmt.RESULT} was altered"


def _has_hash(document: bytes, previous_hash: str, expected: str) -> bool:
    try:
        return fmt.link(previous_hash, dict(json.loads(document))) == expected
    except (ValueError, TypeError):  # it has changed since the run was opened
        return False


def _altered_file(run: Run, name: str, checksum: fmt.Checksum, thorough: bool) -> Iterator[str]:
    try:
        with run.file(name).open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            if size != checksum.size_bytes:
                yield f"{name} was altered: it has {size:,} bytes, and had {checksum.size_bytes:,}"
            elif thorough and hashlib.file_digest(file, "sha256").hexdigest() != checksum.sha256:
                yield f"{name} was altered"
    except FileNotFoundError:
        yield f"{name} is missing"
    except OSError as error:
        yield f"{name}: {error.strerror}"


def _check_end(run: Run, name: str) -> None:
    """Raises RecordError unless a finished run's log ends with its last entry. Any other may end in half a line."""
    if not run.result or run.status != "finished":
        return
    try:
        with run.file(name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            tail = file.read()
    except OSError as error:
        raise fmt.RecordError(f"{run.path / name}: {error.strerror}") from None
    last_hash = run.result.last_hashes.get(name)
    is_empty = last_hash == run.manifest.hash and not tail.strip()
    if not (is_empty or tail.rstrip().endswith(f'"{last_hash}"}}'.encode())):
        raise fmt.RecordError(fmt.ends_elsewhere(name))


def _altered_attachments(run: Run, entry: Mapping[str, object], listed: Mapping[str, object]) -> Iterator[str]:
    """Checks the files that an entry names. A killed run has no other list of them."""
    for key in ("frame", "file"):
        name = entry.get(key)
        if name and str(name) not in listed and fmt.sha256(run.read(str(name))) != entry.get(f"{key}_sha256"):
            yield f"{name} was altered"
    more = entry.get("more_frames")
    for name in (entry.get("map_frame"), *(more if isinstance(more, list) else ())):
        if name and str(name) not in listed and not _is_whole_png(run.read(str(name))):
            yield f"{name} was altered"


def _is_whole_png(content: bytes) -> bool:
    try:
        Image.open(io.BytesIO(content), formats=["PNG"]).verify()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


def _is_whole_zlib(content: bytes) -> bool:
    """Unpacks a piece at a time, since a small file can hold a great deal."""
    stream = zlib.decompressobj()
    try:
        for start in range(0, len(content), 4096):
            stream.decompress(content[start : start + 4096])
    except zlib.error:
        return False
    return stream.eof and not stream.unused_data
