"""The names, documents and checksums that make up a run folder. docs/formats.md describes them."""

import hashlib
import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from simyard.errors import SimyardError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CONFIG = "config.snapshot.yaml"
EVENTS = "run.jsonl"
CALLS = "calls.jsonl"
TOOLS = "tools.jsonl"  # only where an agent calls a task's tools
RESULT = "result.json"
FRAMES = "frames"
VIDEOS = "rollouts"

Status = Literal["finished", "budget", "error", "interrupted"]


class RecordError(SimyardError):
    """A run folder cannot be read or written."""


class RecordModel(BaseModel):
    """The base of every typed event, outcome and page resource. Fields from a later release are ignored."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True)


def optional(default: Any = None) -> Any:
    """Declares a field that is written only when it differs from its default."""
    return Field(default, exclude_if=lambda value: value == default)


class StandIn(StrEnum):
    """What acts in place of a real model, policy or world. Its results say nothing about a real one."""

    MOCK = "mock"
    RANDOM = "random baseline"
    RULES = "rule-based baseline"
    ORACLE = "privileged oracle"


class Manifest(BaseModel):
    """What is known before the first step."""

    model_config = ConfigDict(frozen=True)

    format_version: int
    world: str
    created: str
    stand_in: bool
    stand_in_kinds: tuple[StandIn, ...] = ()
    config_sha256: str
    versions: dict[str, str]
    details: dict[str, Any]
    hash: str = ""


class Checksum(RecordModel):
    size_bytes: int
    sha256: str


class Result(BaseModel):
    """How the run ended. A killed run has none."""

    model_config = ConfigDict(frozen=True)

    status: Status
    message: str | None
    outcome: dict[str, Any]
    last_hashes: dict[str, str]
    files: dict[str, Checksum] = {}  # the run's other files, by their paths within it
    hash: str = ""


def ends_elsewhere(log: str) -> str:
    return f"{log} does not end where the run ended: it was cut, or added to"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def link(previous_hash: str, entry: Mapping[str, object]) -> str:
    """Hashes an entry. Each entry's hash covers the one before, so an edit, a gap or a swap shows."""
    content = json.dumps({key: value for key, value in entry.items() if key != "hash"}, sort_keys=True)
    return sha256((previous_hash + content).encode())[:32]
