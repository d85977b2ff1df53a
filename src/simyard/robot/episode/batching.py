"""Runs several episodes at once, each on a thread, and asks the policy for many of them in one call.

Environments form fixed groups, and a group's batch waits for all of them. So what is in it never depends on timing.
"""

import itertools
import math
import queue
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from numpy.typing import ArrayLike

from simyard.errors import AgentFault, SimyardError
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.log import EpisodeLog
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import EndEvent, RobotEvent
from simyard.robot.policies.base import BatchPolicy, Observation
from simyard.robot.policies.stopping import Stopped, call_until
from simyard.robot.specs.actions import EpisodeError, InvalidAction, crashes_as_faults
from simyard.wording import counted

MAX_ERRORS_IN_A_ROW = 3  # by then the server is down, and more episodes would only wait for it

Ask = Callable[[Observation], ArrayLike]
# Runs one episode in these simulators, into this log, with this way to ask the policy.
Episode = Callable[[SimulatorCache, EpisodeLog, Ask], EndEvent]


@dataclass
class _Progress:
    events: list[RobotEvent] = field(default_factory=list)
    end: Future[EndEvent] = field(default_factory=Future)


@dataclass(frozen=True, eq=False)
class _Question:
    episode: int
    observation: Observation
    answer: Future[ArrayLike] = field(default_factory=Future)


class _Group:
    """Environments that ask together, and the episodes that they share out."""

    def __init__(self, episodes: list[tuple[int, Episode]]) -> None:
        self.waiting = iter(episodes)
        self.running = 0
        self.questions: queue.SimpleQueue[_Question | None] = queue.SimpleQueue()  # None: a thread has ended
        self._batch: list[_Question] = []

    def ask(self, episode: int, observation: Observation) -> ArrayLike:
        question = _Question(episode, observation)
        self.questions.put(question)
        return question.answer.result()

    def gather(self) -> None:
        while len(self._batch) < self.running:
            if question := self.questions.get():
                self._batch.append(question)
            else:
                self.running -= 1

    def answer(self, policy: BatchPolicy) -> None:
        batch = sorted(self._batch, key=lambda question: question.episode)
        if not batch:
            return
        try:
            self._answer_together(policy, batch)
        except SimyardError as error:
            if len(batch) > 1 and isinstance(error, EpisodeError | AgentFault):
                self._answer_one_by_one(policy, batch)
            else:
                self.refuse(error)

    def _answer_one_by_one(self, policy: BatchPolicy, batch: list[_Question]) -> None:
        """Finds the episodes that made a batch raise, so that the others go on."""
        errors_in_a_row = 0
        for question in batch:
            try:
                self._answer_together(policy, [question])
                errors_in_a_row = 0
            except SimyardError as error:
                errors_in_a_row = 0 if isinstance(error, AgentFault) else errors_in_a_row + 1
                if errors_in_a_row == MAX_ERRORS_IN_A_ROW:
                    self.refuse(error)
                    return
                self._batch.remove(question)
                question.answer.set_exception(error)

    def _answer_together(self, policy: BatchPolicy, batch: list[_Question]) -> None:
        with crashes_as_faults():
            chunks = list(policy.act_batch([question.observation for question in batch]))
        if len(chunks) != len(batch):
            raise InvalidAction(f"act_batch got {counted(len(batch), 'observation')}, and gave {len(chunks)} answers")
        for question, chunk in zip(batch, chunks, strict=True):
            self._batch.remove(question)
            question.answer.set_result(chunk)

    def refuse(self, error: BaseException) -> None:
        while self._batch:
            self._batch.pop().answer.set_exception(error)


class BatchLoop:
    """Runs episodes on threads. Only the caller's calls the policy and writes the record, each episode whole."""

    def __init__(self, episodes: Sequence[Episode], policy: BatchPolicy, recorder: RobotRecorder) -> None:
        self._episodes = list(enumerate(episodes))
        self._policy = policy
        self._recorder = recorder
        self._unwritten = {number: _Progress() for number, _ in self._episodes}
        self._stop = threading.Event()
        self._written = 0

    def run(self, envs: int, batch_size: int, simulators: SimulatorCache) -> Generator[EndEvent, None, None]:
        """Yields each episode's end, in order. The first environment uses `simulators`, which the caller closes."""
        caches = [simulators, *(SimulatorCache() for _ in range(min(envs, len(self._episodes)) - 1))]
        count = math.ceil(len(caches) / batch_size)
        groups = [_Group(self._episodes[first::count]) for first in range(count)]
        try:
            for group, cache in zip(itertools.cycle(groups), caches):
                threading.Thread(target=self._work, args=(group, cache), daemon=True).start()
                group.running += 1
            while any(group.running for group in groups):
                for group in groups:
                    group.gather()
                    yield from self._write_finished()
                    group.answer(self._policy)
        finally:
            self._stop_and_keep_the_rest(groups)
            for cache in caches[1:]:
                cache.close()

    def _work(self, group: _Group, simulators: SimulatorCache) -> None:
        while not self._stop.is_set() and (taken := next(group.waiting, None)):
            number, episode = taken
            progress = self._unwritten[number]
            play = partial(episode, simulators, EpisodeLog(number, progress.events.append), partial(group.ask, number))
            try:
                progress.end.set_result(call_until(self._stop, play))
            except BaseException as error:  # raised in the caller's thread, when this episode's turn comes
                progress.end.set_exception(error)
                break
        group.questions.put(None)

    def _write_finished(self) -> Iterator[EndEvent]:
        while (progress := self._unwritten.get(self._written)) and progress.end.done():
            self._write(self._written)
            yield progress.end.result()

    def _write(self, number: int) -> None:
        """Writes one episode's events. If a run stops before an earlier one began, the numbers leave no gap for it."""
        events = self._unwritten.pop(number).events
        for event in events:
            self._recorder.add_event(event.model_copy(update={"episode": self._written}))
        self._written += bool(events)

    def _stop_and_keep_the_rest(self, groups: list[_Group]) -> None:
        self._stop.set()
        for group in groups:
            while group.running:
                group.gather()
                group.refuse(Stopped())
        for number in list(self._unwritten):
            self._write(number)
