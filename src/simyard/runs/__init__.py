"""The run record: what happened, kept so that it can be read and replayed."""

from simyard.runs.format import RecordError
from simyard.runs.reader import Run, open_run

__all__ = ["RecordError", "Run", "open_run"]
