"""Gathers everything that a user's loaded code depends on, so that an edit to any of it shows."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from simyard.user_code import reads
from simyard.user_code.loading import load, own_imports
from simyard.user_code.sources import files_named_in, modules_of, variables_named_in


@dataclass(frozen=True)
class CodeInputs:
    files: dict[Path, str]  # each with its digest
    calls_a_server: bool  # or another program, whose weights nothing here can tell


def fingerprint(reference: str) -> str:
    """Hashes the code, the user's modules that it imports, and the files and variables that they name.

    It loads the code. No path is part of it, so a folder can be moved.
    """
    load(reference)
    modules = _modules(reference)
    files = sorted((path.name, digest) for path, digest in inputs_of(reference).files.items())
    parts = [reference.rpartition(":")[2], files, variables_named_in(modules)]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[: reads.DIGITS]


def inputs_of(reference: str) -> CodeInputs:
    """Gives what the loaded code has read so far in this process, and what it names."""
    modules = _modules(reference)
    files = dict[Path, str]()
    waiting = list(modules)
    while waiting:
        for path, digest in list(reads.opened.get(waiting.pop(), {}).items()):
            if path not in files:
                files[path] = digest
                waiting.append(path)  # if it is a module that was imported by a computed name, it reads too
    for path in (*modules, *files_named_in(modules)):
        files.setdefault(path, reads.digest_of(path))
    read_only = {path: digest for path, digest in files.items() if path not in reads.written}
    return CodeInputs(read_only, not reads.callers.isdisjoint(files))


def _modules(reference: str) -> list[Path]:
    with own_imports(reference):
        return modules_of(reference)
