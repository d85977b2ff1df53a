"""A robot record's episodes, read one at a time so that a whole suite need not fit in memory."""

import functools
import threading
from dataclasses import dataclass, field, replace
from pathlib import Path

from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.episode.playback import recorded_task
from simyard.robot.events import (
    EVENTS,
    Action,
    EndEvent,
    FaultEvent,
    InstructionEvent,
    StartEvent,
    StepsEvent,
    Verdict,
    cause_in_words,
)
from simyard.runs import RecordError, Run, rates
from simyard.runs import format as fmt
from simyard.worlds.views import NotFound


@dataclass(frozen=True)
class EpisodeRow:
    """An episode in the page's list."""

    suite: str
    task: int
    init_state: int
    instruction: str
    outcome: Verdict | None
    cause: str | None = None  # in words
    departures: str = ""  # the episode's own, such as an undo, in words


@dataclass
class RecordedEpisode:
    """An episode's events, gathered."""

    folder: Path
    start: StartEvent
    end: EndEvent | None = None
    actions: list[Action] = field(default_factory=list)
    predicates: list[str] = field(default_factory=list)
    notes: list[InstructionEvent | FaultEvent] = field(default_factory=list)
    states: dict[int, StepsEvent] = field(default_factory=dict)  # by the number of steps taken

    @functools.cached_property
    def task(self) -> BenchmarkTask:
        return recorded_task(self.start, self.folder)


class EpisodeIndex:
    """Where each episode is in the record. It follows a run that is still going."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._lock = threading.Lock()
        self._rows: list[EpisodeRow] = []
        self._starts: list[tuple[StartEvent, int]] = []  # with the offset of the next event
        self._read = 0
        self.damage: str | None = None

    def rows(self) -> list[EpisodeRow]:
        with self._lock:
            try:
                for line, offset in self._run.events_from(self._read):
                    event = self._run.parse(EVENTS, line, fmt.EVENTS)
                    if isinstance(event, StartEvent):
                        instruction = RecordedEpisode(self._run.path, event).task.instruction
                        self._rows.append(EpisodeRow(event.suite, event.task, event.init_state, instruction, None))
                        self._starts.append((event, offset))
                    elif not self._rows:
                        raise RecordError(f"{self._run.path} is damaged: episode {event.episode} has no start")
                    elif isinstance(event, EndEvent):
                        cause = event.cause and cause_in_words(event.cause)
                        aids = rates.protocol_in_words(None, event.departures)
                        self._rows[-1] = replace(self._rows[-1], outcome=event.outcome, cause=cause, departures=aids)
                    self._read = offset
            except RecordError as error:
                self.damage = str(error)
            return list(self._rows)

    def episode(self, number: int) -> RecordedEpisode:
        if not 0 <= number < len(self.rows()):
            raise NotFound(f"there is no episode {number}; the run has {len(self._rows)}, numbered from 0")
        start, offset = self._starts[number]
        episode = RecordedEpisode(self._run.path, start)
        lines = self._run.events_from(offset)
        while offset < self._read and not episode.end:
            line, offset = next(lines)
            event = self._run.parse(EVENTS, line, fmt.EVENTS)
            match event:
                case StepsEvent():
                    episode.actions += event.actions
                    episode.predicates += event.predicates
                    episode.states[len(episode.actions)] = event
                case EndEvent():
                    episode.end = event
                case StartEvent():
                    break
                case _:
                    episode.notes.append(event)
        return episode
