"""Finds the twin runs among the folders that a user names."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from simyard.errors import SimyardError
from simyard.runs import Run, open_run
from simyard.runs.format import MANIFEST


def find_runs(paths: Sequence[Path]) -> list[Run]:
    """Lists each run once, in the order given. In a folder of runs, those of other worlds are passed over."""
    runs: dict[str, Run] = {}
    for path in paths:
        if not path.is_dir():
            raise SimyardError(f"{path}: {'this is a file, not a run folder' if path.exists() else 'no such folder'}")
        found = [run for run in map(open_run, _run_folders(path)) if run.manifest.world == "twin"]
        if not found:
            raise SimyardError(f"{path} holds no run of the twin")
        for run in found:
            # A copy of a run is the same run.
            runs.setdefault(f"{run.path.resolve().name}/{run.manifest.hash}", run)
    return list(runs.values())


def _run_folders(path: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(path):
        inner.sort()
        if MANIFEST in files:
            inner.clear()
            yield Path(folder)
        elif "results.json" in files and "records" in inner:
            # The records also hold runs that were cut short, and those of an agent before it was edited.
            inner.remove("records")
            reported = _reported_runs(Path(folder, "results.json"))
            yield from (run for run in _run_folders(Path(folder, "records")) if run in reported)


def _reported_runs(results: Path) -> set[Path]:
    """Gives the run folders that an evaluation's, a checklist's or a comparison's results name."""
    named = set[Path]()

    def note(row: dict[str, object]) -> None:
        if isinstance(record := row.get("record"), str):
            named.add(results.parent / record)

    try:
        json.loads(results.read_bytes(), object_hook=note)
    except (ValueError, RecursionError) as error:
        raise SimyardError(f"{results} is damaged: {error}; to take every run, name its records folder") from None
    return named
