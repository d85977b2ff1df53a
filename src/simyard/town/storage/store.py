"""A town's SQLite file. It holds what changed in each tick, not how, so it opens whatever becomes of the rules."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import filelock

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.people.memory import Memory
from simyard.town.state.clock import HOUR, in_words
from simyard.town.state.errand_values import ErrandData
from simyard.town.state.rows import Tables, apply_changes
from simyard.town.state.town_state import TickDelta, TownState
from simyard.town.state.values import TownEvent, TownInput

VERSION = 3  # its tables are those of version 1, and its rows have more fields
APPLICATION_ID = 0x53594454
KEYFRAME_EVERY_S = HOUR  # so that going to any moment reads at most an hour of changes
COMPRESS_ABOVE_BYTES = 400  # less than this barely shrinks
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE scenario (data BLOB, checksum INTEGER);
CREATE TABLE head (time INTEGER, frame INTEGER);
CREATE TABLE frames (frame INTEGER PRIMARY KEY, time INTEGER, data BLOB, checksum INTEGER);
CREATE TABLE keyframes (frame INTEGER PRIMARY KEY, time INTEGER, checksum INTEGER, data BLOB);
CREATE TABLE inputs (frame INTEGER PRIMARY KEY, time INTEGER, key TEXT UNIQUE, input TEXT, result TEXT);
CREATE TABLE events (id INTEGER PRIMARY KEY, frame INTEGER, player TEXT, data TEXT);
CREATE INDEX events_of_player ON events (player) WHERE player IS NOT NULL;
CREATE TABLE memories (id INTEGER PRIMARY KEY, resident TEXT, time INTEGER, kind TEXT, text TEXT, importance INTEGER,
                       about TEXT, sources TEXT, frame INTEGER);
CREATE INDEX memories_of_resident ON memories (resident);
CREATE TABLE errands (id TEXT PRIMARY KEY, frame INTEGER, data TEXT);
CREATE TABLE vectors (key BLOB PRIMARY KEY, vector BLOB);
"""
# Only a town that is given more than the defaults has this table.
_SETUPS = "CREATE TABLE IF NOT EXISTS setups (time INTEGER PRIMARY KEY, data BLOB, checksum INTEGER)"
_dump = json.JSONEncoder(separators=(",", ":")).encode


class StoreError(SimyardError):
    """A town's database cannot be read or written."""


class OutsideTheRecord(StoreError):
    """A moment was asked for that the town has not lived through."""


class Bookmark(NamedTuple):
    """A point in a town's history: the numbers of the last frame, event and memory."""

    frame: int
    event: int
    memory: int


class TownStore:
    """Reads and writes a town's database.

    With no path, the town is in memory. Only one process may write to a file; any number may read it.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path and path.expanduser().resolve()
        self._guard = threading.RLock()
        self._lock = filelock.FileLock(f"{self.path}.lock", thread_local=False)
        if self.path and (self.path.is_dir() or (read_only and not self.path.exists())):
            raise StoreError(f"{path}: no such town database")
        with self._explained():
            if self.path and not read_only:
                self._lock.acquire(blocking=False)
            target = f"{self.path.as_uri()}?mode={'ro' if read_only else 'rwc'}" if self.path else ":memory:"
            self._db = sqlite3.connect(target, uri=True, isolation_level=None, check_same_thread=False)
        try:
            self._inspect(read_only)
        except StoreError:
            self.close()
            raise

    def begin_town(self, world: TownState) -> None:
        with self._transaction():
            for statement in _SCHEMA.split(";"):
                self._db.execute(statement)
            self._db.execute("INSERT INTO scenario VALUES (?, ?)", _sealed(0, 0, world.setting.scenario.as_data()))
            self._db.execute("INSERT INTO head VALUES (?, 0)", (world.now,))
            self._add_history(0, world.take_delta())
            self._add_keyframe(0, world)
        self.is_empty = False
        self.frame = 0
        self._log_ahead()

    def save(
        self,
        world: TownState,
        delta: TickDelta,
        entry: TownInput | None = None,
        key: str | None = None,
        result: object = None,
    ) -> None:
        """Saves a tick or, with `entry`, a command or decision, in one transaction."""
        frame = self.frame + bool(delta.changes or entry)
        with self._transaction(reaches_the_disk=key is not None):
            self._db.execute("UPDATE head SET time = ?, frame = ?", (world.now, frame))
            if frame > self.frame:
                sealed = _sealed(frame, world.now, delta.changes)
                self._db.execute("INSERT INTO frames VALUES (?, ?, ?, ?)", (frame, world.now, *sealed))
                self._add_history(frame, delta)
            if entry:
                row = (frame, world.now, key, _dump(entry), _dump(result))
                self._db.execute("INSERT INTO inputs VALUES (?, ?, ?, ?, ?)", row)
            elif world.now % KEYFRAME_EVERY_S == 0:
                self._add_keyframe(frame, world)
        self.frame = frame

    def raise_version(self) -> None:
        self._rows(f"PRAGMA user_version = {VERSION}")

    def scenario_data(self) -> Any:
        return self._unsealed(0, 0, *self._rows("SELECT data, checksum FROM scenario")[0])

    def setup_data(self) -> object:
        """The latest setup that was saved, or None."""
        rows = self._rows("SELECT * FROM setups ORDER BY time DESC LIMIT 1") if self._has_setups else []
        return self._unsealed(0, *rows[0]) if rows else None

    def keep_setup(self, time: int, data: object) -> None:
        """Saves what the town is run with from this time on."""
        with self._transaction():
            self._db.execute(_SETUPS)
            self._db.execute("INSERT OR REPLACE INTO setups VALUES (?, ?, ?)", (time, *_sealed(0, time, data)))

    def span(self) -> tuple[int, int]:
        """The first and the last recorded time."""
        return self._head()[:2]

    def state_at(self, time: int | None = None) -> tuple[int, int, Tables]:
        """The time, frame and state at a recorded moment; by default, the last."""
        with self._guard:
            first, last, newest = self._head()
            time = last if time is None else time
            if not first <= time <= last:
                span = f"from {in_words(first)} ({first}) to {in_words(last)} ({last})"
                raise OutsideTheRecord(f"the record runs {span}, so {time} is outside it")
            query = (
                "SELECT frame, time, data, checksum FROM keyframes WHERE time <= ? AND frame <= ? "
                "ORDER BY frame DESC LIMIT 1"
            )
            keyframe = self._rows(query, time, newest)[0]
            frame = keyframe[0]
            tables = self._unsealed(*keyframe)
            query = "SELECT * FROM frames WHERE frame > ? AND frame <= ? ORDER BY frame"
            with self._explained(), closing(self._db.execute(query, (frame, newest))) as rows:
                for row in rows:
                    if row[0] != frame + 1:
                        break
                    changes = self._unsealed(*row)
                    if row[1] > time:
                        return time, frame, tables
                    apply_changes(tables, changes)
                    frame += 1
        if frame != newest:
            raise StoreError(f"{self.path} is damaged: frame {frame + 1} is missing")
        return time, frame, tables

    def frames_after(self, frame: int, until: int) -> Iterator[tuple[int, Tables]]:
        while rows := self._rows("SELECT * FROM frames WHERE frame > ? ORDER BY frame LIMIT 200", frame):
            for row in rows:
                if row[1] > until:
                    return
                yield row[1], self._unsealed(*row)
            frame = rows[-1][0]

    def copy_until(self, time: int | None, path: Path) -> None:
        time, frame, _ = self.state_at(time)
        with new_database(path) as partial, closing(sqlite3.connect(partial)) as copy:
            with self._guard:
                self._db.backup(copy)
            with copy:
                for table in ("frames", "keyframes", "inputs", "events", "memories", "errands"):
                    copy.execute(f"DELETE FROM {table} WHERE frame > ?", (frame,))
                if self._has_setups:
                    copy.execute("DELETE FROM setups WHERE time > ?", (time,))
                copy.execute("UPDATE head SET time = ?, frame = ?", (time, frame))

    def write_excerpt(self, start: Bookmark, path: Path) -> None:
        """Writes the frames, events and memories that follow the bookmark to a new SQLite file."""
        marks = {"frames": start.frame, "keyframes": start.frame, "events": start.event, "memories": start.memory}
        with self._guard, self._explained():
            self._db.execute("ATTACH ? AS excerpt", (str(path),))
            try:
                self._db.execute("PRAGMA excerpt.journal_mode = OFF")
                self._db.execute("PRAGMA excerpt.synchronous = OFF")
                for table, mark in marks.items():
                    query = f"CREATE TABLE excerpt.{table} AS SELECT * FROM main.{table} WHERE rowid > ?"
                    self._db.execute(query, (mark,))
            finally:
                self._db.execute("DETACH excerpt")

    def add_excerpt(self, path: Path, world: TownState, time: int) -> None:
        """Appends an excerpt that ends at `time`. `world` is the state with which this store began."""
        with closing(sqlite3.connect(path)) as excerpt, self._transaction():
            first, last = excerpt.execute("SELECT min(frame), max(frame) FROM frames").fetchone()
            if first and not self.frame:  # a resumed town's frames do not start at 1
                self._add_keyframe(first - 1, world)
            for table in ("frames", "keyframes", "events", "memories"):
                rows = excerpt.execute(f"SELECT * FROM {table}")
                self._db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
            self._db.execute("UPDATE head SET time = ?, frame = ?", (time, last or self.frame))
        self.frame = last or self.frame

    def receipt(self, key: str) -> tuple[TownInput, dict[str, str]] | None:
        rows = self._rows("SELECT input, result FROM inputs WHERE key = ?", key)
        return (json.loads(rows[0][0]), json.loads(rows[0][1])) if rows else None

    def memories(self, resident: str, *, before: int = 2**62, limit: int = 100) -> list[Memory]:
        """Returns a resident's newest memories before an id, oldest first."""
        query = "SELECT * FROM memories WHERE resident = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return list(map(_memory, reversed(self._rows(query, resident, before, limit))))

    def lasting_memories(self, resident: str, limit: int) -> list[Memory]:
        query = "SELECT * FROM memories WHERE resident = ? AND importance >= 5 ORDER BY id DESC LIMIT ?"
        return list(map(_memory, reversed(self._rows(query, resident, limit))))

    def memories_numbered(self, resident: str, ids: Sequence[int]) -> list[Memory]:
        query = "SELECT * FROM memories WHERE id = ? AND resident = ?"
        return [_memory(row) for number in ids for row in self._rows(query, number, resident)]

    def events(self, *, after: int = 0, limit: int = 100, player: str | None = None) -> list[TownEvent]:
        """Returns the events that follow an id; or, for a player, the newest of what they said and were told."""
        if player:
            query = "SELECT data FROM events WHERE player = ? AND id > ? ORDER BY id DESC LIMIT ?"
            rows = self._rows(query, player, after, limit)[::-1]
        else:
            rows = self._rows("SELECT data FROM events WHERE id > ? ORDER BY id LIMIT ?", after, limit)
        return [json.loads(data) for (data,) in rows]

    def conversation(self, player: str, resident: str, before: int, limit: int) -> list[TownEvent]:
        """Returns the newest of what a player and a resident said to each other before an event, oldest first."""
        members = ", ".join(f"json_extract(data, '$.{field}')" for field in ("actor", "to", "person"))
        query = f"SELECT data FROM events WHERE player = ? AND id < ? AND ? IN ({members}) ORDER BY id DESC LIMIT ?"
        return [json.loads(data) for (data,) in reversed(self._rows(query, player, before, resident, limit))]

    def ended_errand(self, key: str) -> ErrandData | None:
        return next((json.loads(data) for (data,) in self._rows("SELECT data FROM errands WHERE id = ?", key)), None)

    def vector(self, key: bytes) -> bytes | None:
        return next((vector for (vector,) in self._rows("SELECT vector FROM vectors WHERE key = ?", key)), None)

    def keep_vectors(self, vectors: dict[bytes, bytes]) -> None:
        with self._transaction():
            self._db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def size_bytes(self) -> int:
        return int(self._rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0])

    def close(self) -> None:
        with self._guard:
            self._db.close()
            self._lock.release()

    @property
    def _has_setups(self) -> bool:
        return bool(self._rows("SELECT 1 FROM sqlite_master WHERE name = 'setups'"))

    def _head(self) -> tuple[int, int, int]:
        first, last, frame = self._rows("SELECT (SELECT time FROM keyframes WHERE frame = 0), time, frame FROM head")[0]
        return first, last, frame

    def _inspect(self, read_only: bool) -> None:
        self.is_empty = not self._rows("SELECT 1 FROM sqlite_master LIMIT 1")
        ((application,),) = self._rows("PRAGMA application_id")
        ((version,),) = self._rows("PRAGMA user_version")
        if application != APPLICATION_ID and (read_only or not self.is_empty):
            raise StoreError(f"{self.path} is not a Simyard town; name a new file, and it will be left as it is")
        if self.is_empty and self.size_bytes():
            raise StoreError(
                f"{self.path} is a database with no town in it, perhaps a copy that was cut short; "
                "delete it, or name another file"
            )
        if version > VERSION:
            raise StoreError(
                f"{self.path}: format version {version} is newer than this Simyard reads ({VERSION}); upgrade it"
            )
        # This writes to the file, and a new one must stay at 0 bytes until its whole town is in it.
        if not (read_only or self.is_empty):
            self._log_ahead()
        self.frame = 0 if self.is_empty else self._rows("SELECT frame FROM head")[0][0]

    def _log_ahead(self) -> None:
        self._rows("PRAGMA journal_mode = WAL")
        self._rows("PRAGMA synchronous = NORMAL")

    def _add_history(self, frame: int, delta: TickDelta) -> None:
        if delta.events:
            events = [(event["id"], frame, event.get("player"), _dump(event)) for event in delta.events]
            self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
        if delta.memories:
            rows = [
                (*memory[:-1], _dump(memory.sources) if memory.sources else None, frame) for memory in delta.memories
            ]
            self._db.executemany("INSERT INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        for errand in delta.ended_errands:
            self._db.execute("INSERT INTO errands VALUES (?, ?, ?)", (errand["id"], frame, _dump(errand)))

    def _add_keyframe(self, frame: int, world: TownState) -> None:
        query = "INSERT OR IGNORE INTO keyframes (frame, time, data, checksum) VALUES (?, ?, ?, ?)"
        self._db.execute(query, (frame, world.now, *_sealed(frame, world.now, world.tables())))

    def _unsealed(self, frame: int, time: int, data: bytes, checksum: int) -> Any:
        if not isinstance(data, bytes) or _checksum(frame, time, data) != checksum:
            raise StoreError(f"{self.path} is damaged: frame {frame} does not match its checksum")
        return json.loads(data if data.startswith(b"{") else zlib.decompress(data))

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guard, self._explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self, *, reaches_the_disk: bool = False) -> Iterator[None]:
        """Runs the block as one transaction.

        Any commit outlives a killed process. A command's also outlives a power cut.
        """
        with self._guard, self._explained():
            if reaches_the_disk:
                self._db.execute("PRAGMA synchronous = FULL")
            try:
                with self._db:
                    self._db.execute("BEGIN")
                    yield
            finally:
                if reaches_the_disk:
                    self._db.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except filelock.Timeout:
            raise StoreError(
                f"{self.path} is in use by another Simyard; stop that one, or name another database"
            ) from None
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def new_database(path: Path) -> Iterator[Path]:
    """Yields a temporary path for a database that appears at `path` only once it is whole.

    Close it before the block ends.
    """
    with in_place_when_whole(path, overwrite=False) as partial:
        try:
            yield partial
        except sqlite3.Error as error:
            raise StoreError(f"cannot write {path}: {error}") from None
        if not path.exists():
            # SQLite would take the log of a deleted town of the same name for this one's.
            for suffix in ("-wal", "-shm", "-journal"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)


def _sealed(frame: int, time: int, document: object) -> tuple[bytes, int]:
    data = _dump(document).encode()
    data = zlib.compress(data, 1) if len(data) > COMPRESS_ABOVE_BYTES else data
    return data, _checksum(frame, time, data)


def _checksum(frame: int, time: int, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(f"{frame}/{time}".encode()))


def _memory(row: Any) -> Memory:
    return Memory._make([*row[:7], json.loads(row[7] or "[]")])
