"""Plays episodes on several threads, and writes each to the record whole and in its own place."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent import futures
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial

from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.log import EpisodeLog
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import EndEvent, RobotEvent, StartEvent
from simyard.robot.policies.stopping import POLL_S, call_until

NewLog = Callable[[], EpisodeLog]
# Plays one episode in these simulators. It takes a new log each time that it begins.
Episode = Callable[[SimulatorCache, NewLog], EndEvent]


@dataclass
class _Progress:
    events: list[RobotEvent] = field(default_factory=list)
    end: futures.Future[EndEvent] = field(default_factory=futures.Future)


class OrderedEpisodes:
    """Any thread may play. Only the one that made it writes."""

    def __init__(self, count: int, recorder: RobotRecorder) -> None:
        self.stop = threading.Event()
        self._recorder = recorder
        self._unwritten = {place: _Progress() for place in range(count)}
        self._written = 0  # a start that a server cut short is an episode of the record too

    @property
    def next_end(self) -> futures.Future[EndEvent] | None:
        """The end that the record waits for."""
        return next((progress.end for progress in self._unwritten.values()), None)

    def play(self, episodes: Iterator[tuple[int, Episode]], simulators: SimulatorCache) -> None:
        """Plays episodes, each given with its place, until there are none, one raises or the run stops."""
        while not self.stop.is_set() and (taken := next(episodes, None)):
            place, episode = taken
            progress = self._unwritten[place]
            new_log = partial(EpisodeLog, place, progress.events.append)
            try:
                progress.end.set_result(call_until(self.stop, partial(episode, simulators, new_log)))
            except BaseException as error:  # raised in the writer's thread, when this episode's turn comes
                progress.end.set_exception(error)
                return

    def write_finished(self) -> Iterator[EndEvent]:
        while (end := self.next_end) and end.done():
            self._write_next()
            yield end.result().model_copy(update={"episode": self._written - 1})

    def write_the_rest(self) -> None:
        """Keeps what a run that stops early has begun. The numbers leave no gap for what it has not."""
        while self._unwritten:
            self._write_next()

    def _write_next(self) -> None:
        for event in self._unwritten.pop(next(iter(self._unwritten))).events:
            self._written += isinstance(event, StartEvent)
            self._recorder.add_event(event.model_copy(update={"episode": self._written - 1}))


@contextmanager
def environments(count: int, first: SimulatorCache) -> Iterator[list[SimulatorCache]]:
    """Gives each environment a place for its simulator. The caller closes `first`."""
    with ExitStack() as others:
        yield [first, *(others.enter_context(closing(SimulatorCache())) for _ in range(count - 1))]


def run_on_threads(
    episodes: Sequence[Episode], envs: int, simulators: SimulatorCache, recorder: RobotRecorder
) -> Generator[EndEvent, None, None]:
    """Plays `envs` episodes at once, none of which waits for another, and yields their ends in order."""
    record = OrderedEpisodes(len(episodes), recorder)
    waiting = iter(list(enumerate(episodes)))
    with environments(min(envs, len(episodes)), simulators) as caches:
        threads = [threading.Thread(target=record.play, args=(waiting, cache), daemon=True) for cache in caches]
        try:
            for thread in threads:
                thread.start()
            while end := record.next_end:
                futures.wait([end], POLL_S)
                yield from record.write_finished()
        finally:
            record.stop.set()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            record.write_the_rest()
