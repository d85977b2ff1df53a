"""Writes a run into a new folder of its own. Files are only ever created or appended to."""

import functools
import importlib.metadata
import json
import platform
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml

from simyard.runs import format as fmt


class RunWriter:
    def __init__(
        self,
        parent: Path,
        *,
        world: str,
        config: dict[str, Any],
        stand_in: bool,
        libraries: Iterable[str],
        details: dict[str, Any],
    ) -> None:
        now = datetime.now(UTC)
        self.path = parent.absolute() / f"{now:%Y%m%d-%H%M%S}-{world}-{secrets.token_hex(3)}"
        self._lock = threading.Lock()
        self._sealed = False
        snapshot = yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()
        manifest = fmt.Manifest(
            format_version=fmt.FORMAT_VERSION,
            world=world,
            created=now.isoformat(timespec="seconds"),
            stand_in=stand_in,
            config_sha256=fmt.sha256(snapshot),
            versions=library_versions(tuple(libraries)),
            details=details,
        )
        with self._writing():
            self.path.mkdir(parents=True)
            (self.path / fmt.FRAMES).mkdir()
            (self.path / fmt.CONFIG).write_bytes(snapshot)
            (self.path / fmt.EVENTS).touch()
            (self.path / fmt.CALLS).touch()
            self._manifest_hash = self._write_document(fmt.MANIFEST, manifest.model_dump(mode="json"), "")
        self._last_hashes = dict.fromkeys((fmt.EVENTS, fmt.CALLS), self._manifest_hash)

    def add_frame(self, name: str, png: bytes) -> dict[str, str]:
        """Returns the fields by which an event refers to the frame."""
        relative = f"{fmt.FRAMES}/{name}.png"
        with self._writing(), (self.path / relative).open("xb") as file:
            file.write(png)
        return {"frame": relative, "frame_sha256": fmt.sha256(png)}

    def add_file(self, name: str, content: bytes) -> dict[str, str]:
        """Returns the fields by which an event refers to the file."""
        with self._writing(), (self.path / name).open("xb") as file:
            file.write(content)
        return {"file": name, "file_sha256": fmt.sha256(content)}

    def add_event(self, event: dict[str, Any]) -> None:
        self._append(fmt.EVENTS, event)

    def add_call(self, call: dict[str, Any]) -> None:
        self._append(fmt.CALLS, call)

    def finish(self, status: fmt.Status, outcome: dict[str, Any], message: str | None = None) -> None:
        with self._lock, self._writing():
            self._sealed = True
            # Read back from disk: Ctrl+C can fall between writing a line and remembering its hash.
            last_hashes = {name: self._last_hash_on_disk(name) for name in self._last_hashes}
            result = fmt.Result(status=status, message=message, outcome=outcome, last_hashes=last_hashes)
            self._write_document(fmt.RESULT, result.model_dump(mode="json"), self._manifest_hash)

    def _append(self, name: str, entry: dict[str, Any]) -> None:
        with self._lock, self._writing():
            if self._sealed:  # a request that was still under way when the run ended
                return
            digest = fmt.link(self._last_hashes[name], entry)
            line = json.dumps({**entry, "hash": digest}, ensure_ascii=False, allow_nan=False)
            with (self.path / name).open("ab") as file:
                file.write(f"{line}\n".encode())
            self._last_hashes[name] = digest

    def _last_hash_on_disk(self, name: str) -> str:
        last = b""
        with (self.path / name).open("rb") as file:
            for line in file:
                last = line if line.endswith(b"\n") else last
        return json.loads(last)["hash"] if last else self._manifest_hash

    def _write_document(self, name: str, document: dict[str, Any], previous_hash: str) -> str:
        digest = fmt.link(previous_hash, document)
        partial = self.path / f"{name}.part"
        partial.write_text(json.dumps({**document, "hash": digest}, indent=2, ensure_ascii=False) + "\n", "utf-8")
        partial.rename(self.path / name)
        return digest

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise fmt.RecordError(f"cannot write the run to {self.path}: {error.strerror}") from None


@functools.cache
def library_versions(libraries: tuple[str, ...]) -> dict[str, str]:
    versions = {"python": platform.python_version(), "platform": f"{platform.system()} {platform.machine()}"}
    for name in ("simyard", *libraries):
        with suppress(importlib.metadata.PackageNotFoundError):
            versions[name] = importlib.metadata.version(name)
    return versions
