"""Opens a run folder, whether the run finished, failed, was killed or is still going."""

import functools
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from simyard.config.yaml_reader import read_yaml
from simyard.runs import format as fmt
from simyard.runs.calls import RecordedCall

T = TypeVar("T")
DocumentT = TypeVar("DocumentT", bound=BaseModel)
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


@dataclass(frozen=True)
class Run:
    """A run folder. `events`, `calls` and `config` give plain JSON, and the `typed_` methods check it."""

    path: Path
    manifest: fmt.Manifest
    result: fmt.Result | None

    @property
    def status(self) -> str:
        return self.result.status if self.result else "incomplete"

    @property
    def stand_in(self) -> bool:
        """Whether a mock, a baseline or an oracle acted, which some runs know only at their end."""
        return self.manifest.stand_in or bool(self.result and self.result.outcome.get("stand_in"))

    def config(self) -> dict[str, Any]:
        return read_yaml(_inside(self.path, fmt.CONFIG))

    def events(self) -> Iterator[dict[str, Any]]:
        return (entry for entry, _ in self._entries(fmt.EVENTS))

    def events_from(self, offset: int) -> Iterator[tuple[dict[str, Any], int]]:
        """Gives each event with the offset of the next, by which a run that is still going can be followed."""
        return self._entries(fmt.EVENTS, offset)

    def calls(self) -> Iterator[dict[str, Any]]:
        return (entry for entry, _ in self._entries(fmt.CALLS))

    @property
    def has_tool_calls(self) -> bool:
        """True if an agent was given a task's tools, even if it called none."""
        return (self.path / fmt.TOOLS).exists() or bool(self.result and fmt.TOOLS in self.result.last_hashes)

    def tool_calls(self) -> Iterator[dict[str, Any]]:
        """Gives what such an agent was told, and then each of its calls."""
        return (entry for entry, _ in (self._entries(fmt.TOOLS) if self.has_tool_calls else ()))

    def typed_events(self, kind: type[T] | TypeAdapter[T]) -> Iterator[T]:
        """Reads the events as a world's own model, or as the adapter of its union of models."""
        return (self.parse(kind, event, fmt.EVENTS) for event in self.events())

    def typed_calls(self) -> Iterator[RecordedCall]:
        return (self.parse(RecordedCall, call, fmt.CALLS) for call in self.calls())

    def typed_details(self, kind: type[T]) -> T:
        return self.parse(kind, self.manifest.details, fmt.MANIFEST)

    def typed_outcome(self, kind: type[T]) -> T | None:
        """Reads the outcome as a world's own model. It is None until the run has ended."""
        return self.parse(kind, self.result.outcome, fmt.RESULT) if self.result and self.result.outcome else None

    def parse(self, kind: type[T] | TypeAdapter[T], data: object, file: str) -> T:
        """Checks data against a model.

        A record is anyone's file, so a missing or mistyped field is reported as damage.
        """
        try:
            return (kind if isinstance(kind, TypeAdapter) else _adapter(kind)).validate_python(data)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise fmt.RecordError(f"{self.path / file} is damaged: {where}: {first['msg']}") from None

    def file(self, relative: str) -> Path:
        """Gives the path of a file that the record names. One that lies outside the run is refused."""
        return _inside(self.path, relative)

    def read(self, relative: str) -> bytes:
        """Reads the bytes of a file that the record names, such as an event's frame."""
        try:
            return _inside(self.path, relative).read_bytes()
        except (OSError, ValueError) as error:
            raise fmt.RecordError(f"{self.path / relative}: {getattr(error, 'strerror', error)}") from None

    def _entries(self, name: str, offset: int = 0) -> Iterator[tuple[dict[str, Any], int]]:
        """Raises RecordError after the last one, if the run went on past it."""
        last_hash = None if offset else self.manifest.hash
        for entry, next_offset in self._lines(name, offset):
            last_hash = entry.get("hash")
            yield entry, next_offset
        if self.result and last_hash and self.result.last_hashes.get(name, last_hash) != last_hash:
            raise fmt.RecordError(f"{self.path}: {fmt.ends_elsewhere(name)}")

    def _lines(self, name: str, offset: int) -> Iterator[tuple[dict[str, Any], int]]:
        try:
            with _inside(self.path, name).open("rb") as file:
                after = f" after byte {offset}" if offset else ""
                file.seek(offset)
                for number, line in enumerate(file, 1):
                    offset += len(line)
                    if not line.strip():
                        continue
                    try:
                        entry = _json_object(line)
                    except ValueError:
                        if not line.endswith(b"\n"):  # the write that a kill or a full disk cut short
                            return
                        raise fmt.RecordError(f"{self.path / name}, line {number}{after}: not a JSON object") from None
                    yield entry, offset
        except OSError as error:
            raise fmt.RecordError(f"{self.path / name}: {error.strerror}") from None


def _inside(folder: Path, relative: str) -> Path:
    if not Path(os.path.realpath(folder / relative)).is_relative_to(os.path.realpath(folder)):
        raise fmt.RecordError(f"{folder}: {relative} lies outside the run")
    return folder / relative


def open_run(path: str | Path) -> Run:
    """Opens the folder of a run, or raises RecordError."""
    folder = Path(path)
    if not folder.is_dir():
        raise fmt.RecordError(f"{folder}: no such run folder")
    if not (folder / fmt.MANIFEST).is_file():
        inside = sorted(folder.glob(f"*/{fmt.MANIFEST}"))
        hint = f"; the newest run inside it is {inside[-1].parent}" if inside else ""
        raise fmt.RecordError(f"{folder} is not a run: it has no {fmt.MANIFEST}{hint}")
    manifest = _document(folder / fmt.MANIFEST, fmt.Manifest)
    return Run(folder, manifest, _document(folder / fmt.RESULT, fmt.Result) if (folder / fmt.RESULT).exists() else None)


def _document(file: Path, kind: type[DocumentT]) -> DocumentT:
    try:
        data = _json_object(_inside(file.parent, file.name).read_bytes())
        version = data.get("format_version")
        if isinstance(version, int) and version > fmt.FORMAT_VERSION:
            raise fmt.RecordError(
                f"{file}: format version {version} is newer than this Simyard reads ({fmt.FORMAT_VERSION}); upgrade it"
            )
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise fmt.RecordError(f"{file} is damaged: {first['loc'][0]}: {first['msg']}") from None
    except (OSError, ValueError) as error:
        raise fmt.RecordError(f"{file} is damaged: {error}") from None


def _json_object(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(data, dict):
        raise ValueError("not a JSON object")
    return data
