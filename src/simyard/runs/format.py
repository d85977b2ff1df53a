"""The names, documents and checksums that make up a run folder. docs/formats.md describes them."""

import hashlib
import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from simyard.errors import SimyardError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CONFIG = "config.snapshot.yaml"
EVENTS = "run.jsonl"
CALLS = "calls.jsonl"
RESULT = "result.json"
FRAMES = "frames"

Status = Literal["finished", "budget", "error", "interrupted"]


class RecordError(SimyardError):
    """A run folder cannot be read or written."""


class Manifest(BaseModel):
    """What is known before the first step."""

    model_config = ConfigDict(frozen=True)

    format_version: int
    world: str
    created: str
    stand_in: bool
    config_sha256: str
    versions: dict[str, str]
    details: dict[str, Any]
    hash: str = ""


class Result(BaseModel):
    """How the run ended. A killed run has none."""

    model_config = ConfigDict(frozen=True)

    status: Status
    message: str | None
    outcome: dict[str, Any]
    last_hashes: dict[str, str]
    hash: str = ""


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def link(previous_hash: str, entry: dict[str, Any]) -> str:
    """Each entry's hash covers the one before, so an edit, a gap or a swap shows."""
    content = json.dumps({key: value for key, value in entry.items() if key != "hash"}, sort_keys=True)
    return sha256((previous_hash + content).encode())[:32]
