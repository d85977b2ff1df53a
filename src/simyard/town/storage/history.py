"""A run's history: what changed in each tick, from which its page is drawn.

It is the run's own database, or else the excerpts that its checkpoints name. Neither needs the rules. Only a record
that has neither, or that goes on past its last checkpoint, is replayed.
"""

import functools
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from simyard.runs import RecordError, Run
from simyard.town.events import DATABASE_FILE, EVENTS, CheckpointEvent, RecordEvent
from simyard.town.replay import has_current_rules, replay, world_at_start
from simyard.town.state.rows import RULES
from simyard.town.state.town_state import TownState
from simyard.town.storage.store import Bookmark, StoreError, TownStore


def excerpt_of(store: TownStore, start: Bookmark) -> bytes:
    """Returns what the store has gained since the bookmark, as a compressed SQLite file."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, DATABASE_FILE)
        store.write_excerpt(start, path)
        return zlib.compress(path.read_bytes(), 1)


@contextmanager
def open_history(run: Run) -> Iterator[TownStore]:
    """Opens the run's history. A database that --database named is never read: it may have moved, or lived on."""
    if own := _own_database(run):
        with closing(own):
            yield own
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, DATABASE_FILE)
        _rebuild(run, path)
        with closing(TownStore(path, read_only=True)) as store:
            yield store


def _own_database(run: Run) -> TownStore | None:
    if not (run.path / DATABASE_FILE).is_symlink():
        with suppress(StoreError), ExitStack() as if_damaged:
            store = TownStore(run.path / DATABASE_FILE, read_only=True)
            if_damaged.callback(store.close)
            store.state_at()
            if_damaged.pop_all()
            return store
    return None


def _rebuild(run: Run, path: Path) -> None:
    """Writes the history to a new database. That of a damaged record goes up to the damage."""
    world = world_at_start(run)
    events: list[RecordEvent] = []
    can_replay = False
    with suppress(RecordError):
        events.extend(run.typed_events(EVENTS))
    with suppress(RecordError):
        can_replay = has_current_rules(run)
    excerpts = [event for event in events if isinstance(event, CheckpointEvent) and event.file]
    if not excerpts and not can_replay and world.meta.rules < RULES:
        _convert(run, path)
        return
    with closing(TownStore(path)) as store, suppress(RecordError):
        store.begin_town(world)
        if excerpts and (excerpts[-1] is events[-1] or not can_replay):
            _add_excerpts(run, excerpts, store, world, path.with_name("excerpt"))
        else:
            list(replay(run, world, functools.partial(store.save, world)))


def _add_excerpts(run: Run, excerpts: list[CheckpointEvent], store: TownStore, world: TownState, scratch: Path) -> None:
    for checkpoint in excerpts:
        try:
            scratch.write_bytes(zlib.decompress(run.read(checkpoint.file or "")))
            store.add_excerpt(scratch, world, checkpoint.time)
        except (zlib.error, sqlite3.Error, StoreError) as error:
            raise RecordError(f"{run.path}: {checkpoint.file} is damaged: {error}") from None


def _convert(run: Run, path: Path) -> None:
    """Runs the converter in a process of its own, since it replaces rules that other threads may be using."""
    converter = Path(__file__).with_name("first_records.py")
    done = subprocess.run([sys.executable, "-P", converter, run.path, path], capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise RecordError(f"{run.path}: cannot read this record of earlier rules: {cause}")
