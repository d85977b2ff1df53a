"""Gathers everything that a user's loaded code depends on, so that an edit to any of it shows."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from simyard.config.user_code import loading, reads
from simyard.config.user_code.sources import variables_named_in
from simyard.file_digests import ABSENT, DIGITS, digest_of


@dataclass(frozen=True)
class CodeInputs:
    files: dict[Path, str]  # each with its digest
    rewritten: dict[Path, str]  # those that it read and then wrote, such as a cache
    calls_a_server: bool  # or another program, whose weights nothing here can tell


def fingerprint(reference: str) -> str:
    """Hashes the code, the user's modules that it imports, and the files and variables that they name.

    It loads the code. No path is part of it, so a folder can be moved.
    """
    loading.load(reference)
    named = loading.in_use[reference]
    files = sorted((path.name, content) for path, content in _inputs(named).files.items())
    variables = variables_named_in([path for path in named if path.suffix == ".py"])
    return hashlib.sha256(json.dumps([reference.rpartition(":")[2], files, variables]).encode()).hexdigest()[:DIGITS]


def begin_trial() -> None:
    """Has a worker note what the code reads as it runs, and keep it as first loaded if its file is edited."""
    reads.watch_always()
    loading.keep_loaded()
    loading.in_use.clear()


def inputs_in_use(options: Iterable[str] = ()) -> CodeInputs:
    """Gives what the code that this trial loaded has read so far. An option that names a file counts as read."""
    named = {path: content for files in list(loading.in_use.values()) for path, content in files.items()}
    paths = [Path(option).absolute() for option in options if named and os.path.isfile(option)]  # noqa: PTH113
    return _inputs({path: digest_of(path) for path in paths} | named, [reads.ANY_CODE] if named else [])


def _inputs(named: dict[Path, str], other_readers: Sequence[Path] = ()) -> CodeInputs:
    opened, waiting = dict[Path, str](), [*named, *other_readers]
    while waiting:
        for path, content in list(reads.opened.get(waiting.pop(), {}).items()):
            if path not in opened:
                opened[path] = content
                waiting.append(path)  # a module that was imported by a computed name reads files too
    files = {path: content for path, content in (named | opened).items() if path not in reads.written}
    rewritten = {path: content for path, content in opened.items() if path in reads.written and content != ABSENT}
    return CodeInputs(files, rewritten, not reads.callers.isdisjoint([*files, *other_readers]))
