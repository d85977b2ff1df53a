"""Opens a run for showing: one of ours, or a folder that another tool wrote and some world can read."""

import itertools
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from simyard.runs import RecordError, Run, open_run
from simyard.runs import format as fmt
from simyard.runs.integrity import ENTRIES_GLANCED_AT, damage_to
from simyard.worlds.registry import get_world, world_names


def is_run_folder(names: set[str]) -> bool:
    return bool(names & {fmt.MANIFEST, fmt.EVENTS})


def open_record(folder: Path) -> Run:
    for name in () if (folder / fmt.MANIFEST).exists() else world_names():
        with damage_explained(folder):
            if run := get_world(name).open_foreign_run(folder):
                return run
    return open_run(folder)


def damage_of(run: Run, *, thorough: bool = True) -> str | None:
    """Says what was altered, if anything. Another tool's folder has no checksums, so only its lines can be checked."""
    if run.manifest.hash or (run.path / fmt.MANIFEST).exists():
        return damage_to(run, thorough=thorough)
    try:
        deque(itertools.islice(run.events(), None if thorough else ENTRIES_GLANCED_AT), maxlen=0)
    except RecordError as error:
        return str(error)
    return None


@contextmanager
def damage_explained(folder: Path) -> Iterator[None]:
    """Reports a missing or mistyped field as damage, since a record is anyone's file."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise RecordError(f"{folder} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except (LookupError, TypeError, AttributeError, zlib.error) as error:
        raise RecordError(f"{folder} is damaged: a field is missing or of the wrong kind ({error!r})") from None
