"""An evaluation's folder: each trial's outcome by its key, and its record."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from simyard.errors import SimyardError
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Trial

FORMAT_VERSION = 1
DATABASE = "trials.sqlite3"
RECORDS = "records"


def record_folder(trial: Trial) -> str:
    return f"{RECORDS}/{trial.key}"


class TrialStore:
    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.folder = folder
        self._lock = filelock.FileLock(folder / f"{DATABASE}.lock", timeout=0)
        with self._explained():
            if not read_only:
                folder.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
            is_absent = read_only and not (folder / DATABASE).exists()
            self._database = sqlite3.connect(":memory:" if is_absent else folder / DATABASE, isolation_level=None)
            (version,) = self._database.execute("pragma user_version").fetchone()
            if version > FORMAT_VERSION:
                raise SimyardError(f"{folder}: format version {version} is newer than this Simyard reads; upgrade it")
            self._database.executescript(
                f"""pragma journal_mode = wal; pragma synchronous = normal; pragma user_version = {FORMAT_VERSION};
                create table if not exists trials (key text primary key, status text, outcome text) without rowid"""
            )

    def outcomes_of(self, trial_key: str) -> dict[str, Outcome]:
        """Gives a trial's rows by their keys. It has one for each version of what it read."""
        query = "select key, outcome from trials where key >= ? and key < ?"
        with self._explained():
            rows = self._database.execute(query, (trial_key, f"{trial_key}.")).fetchall()
            return {key: Outcome.model_validate_json(outcome) for key, outcome in rows}

    def outcome(self, key: str) -> Outcome | None:
        with self._explained():
            row = self._database.execute("select outcome from trials where key = ?", (key,)).fetchone()
            return Outcome.model_validate_json(row[0]) if row else None

    def save(self, key: str, outcome: Outcome) -> None:
        with self._explained():
            self._database.execute(
                "insert or replace into trials values (?, ?, ?)", (key, outcome.status, outcome.model_dump_json())
            )

    def close(self) -> None:
        self._database.close()
        self._lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except filelock.Timeout:
            raise SimyardError(f"another evaluation is writing to {self.folder}; wait, or use --output-dir") from None
        except (OSError, sqlite3.Error, ValueError) as error:
            raise SimyardError(f"cannot use {self.folder / DATABASE}: {getattr(error, 'strerror', error)}") from None
