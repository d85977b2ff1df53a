"""Writes a run into a new folder of its own. Files are only ever created or appended to."""

import functools
import hashlib
import importlib.metadata
import json
import os
import platform
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from simyard.config.yaml_writer import as_yaml
from simyard.runs import format as fmt


class RunWriter:
    def __init__(
        self,
        parent: Path,
        world: str,
        config: BaseModel,
        details: BaseModel,
        stand_ins: Iterable[fmt.StandIn | None],
        libraries: Iterable[str],
    ) -> None:
        now = datetime.now(UTC)
        self.path = parent.absolute() / f"{now:%Y%m%d-%H%M%S}-{world}-{secrets.token_hex(3)}"
        self._lock = threading.Lock()
        self._sealed = False
        self._files: dict[str, fmt.Checksum] = {}
        snapshot = as_yaml(config.model_dump(mode="json")).encode()
        manifest = fmt.Manifest(
            format_version=fmt.FORMAT_VERSION,
            world=world,
            created=now.isoformat(timespec="seconds"),
            stand_in=bool(kinds := tuple(dict.fromkeys(filter(None, stand_ins)))),
            stand_in_kinds=kinds,
            config_sha256=fmt.sha256(snapshot),
            versions=library_versions(tuple(libraries)),
            details=details.model_dump(mode="json"),
        )
        with self._writing():
            self.path.mkdir(parents=True)
            (self.path / fmt.FRAMES).mkdir()
            (self.path / fmt.CONFIG).write_bytes(snapshot)
            (self.path / fmt.EVENTS).touch()
            (self.path / fmt.CALLS).touch()
            self._manifest_hash = self._write_document(fmt.MANIFEST, manifest, "")
        self._last_hashes = dict.fromkeys((fmt.EVENTS, fmt.CALLS), self._manifest_hash)

    def add_file(self, relative: str, content: bytes) -> str:
        """Returns its SHA-256. A file that is already there is kept, so that several entries can share it."""
        checksum = fmt.Checksum(size_bytes=len(content), sha256=fmt.sha256(content))
        with self._lock, self._writing():
            if relative not in self._files:
                self._write_whole(relative, content)
                self._files[relative] = checksum
        return checksum.sha256

    def finish(self, status: fmt.Status, outcome: BaseModel, message: str | None) -> None:
        with self._lock, self._writing():
            self._sealed = True
            # Read back from disk: Ctrl+C can fall between writing a line and remembering its hash.
            last_hashes = {name: self._last_hash_on_disk(name) for name in self._last_hashes}
            result = fmt.Result(
                status=status,
                message=message,
                outcome=outcome.model_dump(mode="json"),
                last_hashes=last_hashes,
                files=self._files | dict(self._videos()),
            )
            self._write_document(fmt.RESULT, result, self._manifest_hash)

    def append(self, name: str, line_model: BaseModel) -> None:
        entry = line_model.model_dump(mode="json")
        with self._lock, self._writing():
            if self._sealed:  # a request that was still under way when the run ended
                return
            if name not in self._last_hashes:
                (self.path / name).touch()
                self._last_hashes[name] = self._manifest_hash
            digest = fmt.link(self._last_hashes[name], entry)
            line = json.dumps({**entry, "hash": digest}, ensure_ascii=False, allow_nan=False)
            _append_whole(self.path / name, f"{line}\n".encode())
            self._last_hashes[name] = digest

    def _videos(self) -> Iterator[tuple[str, fmt.Checksum]]:
        """Gives the checksums of the videos, which an encoder writes itself."""
        for video in sorted((self.path / fmt.VIDEOS).rglob("*.mp4")):
            with video.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            yield video.relative_to(self.path).as_posix(), fmt.Checksum(size_bytes=video.stat().st_size, sha256=digest)

    def _last_hash_on_disk(self, name: str) -> str:
        last = b""
        with (self.path / name).open("rb") as file:
            for line in file:
                last = line if line.endswith(b"\n") else last
        return str(json.loads(last)["hash"]) if last else self._manifest_hash

    def _write_document(self, name: str, model: BaseModel, previous_hash: str) -> str:
        digest = fmt.link(previous_hash, document := model.model_dump(mode="json"))
        text = json.dumps({**document, "hash": digest}, indent=2, ensure_ascii=False)
        self._write_whole(name, f"{text}\n".encode())
        return digest

    def _write_whole(self, relative: str, content: bytes) -> None:
        partial = self.path / f"{relative}.part"
        try:
            partial.write_bytes(content)
            partial.replace(self.path / relative)
        finally:
            partial.unlink(missing_ok=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise fmt.RecordError(f"cannot write the run to {self.path}: {error.strerror}") from None


def _append_whole(log: Path, line: bytes) -> None:
    """Takes back a line that did not fit on the disk, which would otherwise spoil the next."""
    size = log.stat().st_size
    try:
        with log.open("ab") as file:
            file.write(line)
    except OSError:
        os.truncate(log, size)
        raise


@functools.cache
def library_versions(libraries: tuple[str, ...]) -> dict[str, str]:
    versions = {"python": platform.python_version(), "platform": f"{platform.system()} {platform.machine()}"}
    for name in ("simyard", *libraries):
        with suppress(importlib.metadata.PackageNotFoundError):
            versions[name] = importlib.metadata.version(name)
    return versions
