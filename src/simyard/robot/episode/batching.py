"""Runs several episodes at once, each on a thread, and asks the policy for many of them in one call.

Environments form fixed groups, and a group's batch waits for all of them. So what is in it never depends on timing.
"""

import itertools
import math
import queue
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from numpy.typing import ArrayLike

from simyard.errors import AgentFault, SimyardError
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.episode.threads import NewLog, OrderedEpisodes, environments
from simyard.robot.events import EndEvent
from simyard.robot.policies.base import BatchPolicy, Observation, chunks_for
from simyard.robot.policies.stopping import Stopped
from simyard.robot.specs.actions import EpisodeError

MAX_ERRORS_IN_A_ROW = 3  # by then the server is down, and more episodes would only wait for it

Ask = Callable[[Observation], ArrayLike]
# An Episode that is first given its way to ask the policy.
BatchedEpisode = Callable[[Ask, SimulatorCache, NewLog], EndEvent]


@dataclass(frozen=True, eq=False)
class _Question:
    episode: int
    observation: Observation
    answer: Future[ArrayLike] = field(default_factory=Future)


class _Group:
    """Environments that ask together, and the episodes that they share out."""

    def __init__(self, episodes: list[tuple[int, BatchedEpisode]]) -> None:
        self._waiting = iter([(place, partial(episode, partial(self.ask, place))) for place, episode in episodes])
        self.running = 0
        self.questions: queue.SimpleQueue[_Question | None] = queue.SimpleQueue()  # None: a thread has ended
        self._batch: list[_Question] = []

    def work(self, record: OrderedEpisodes, simulators: SimulatorCache) -> None:
        """Is one environment's thread."""
        record.play(self._waiting, simulators)
        self.questions.put(None)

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
        chunks = chunks_for(policy, [question.observation for question in batch])
        for question, chunk in zip(batch, chunks, strict=True):
            self._batch.remove(question)
            question.answer.set_result(chunk)

    def refuse(self, error: BaseException) -> None:
        while self._batch:
            self._batch.pop().answer.set_exception(error)


def run_in_batches(
    episodes: Sequence[BatchedEpisode],
    policy: BatchPolicy,
    envs: int,
    batch_size: int,
    simulators: SimulatorCache,
    recorder: RobotRecorder,
) -> Generator[EndEvent, None, None]:
    """Yields each episode's end, in order. Only the caller's thread calls the policy."""
    record = OrderedEpisodes(len(episodes), recorder)
    with environments(min(envs, len(episodes)), simulators) as caches:
        count = math.ceil(len(caches) / batch_size)
        groups = [_Group(list(enumerate(episodes))[first::count]) for first in range(count)]
        try:
            for group, cache in zip(itertools.cycle(groups), caches):
                threading.Thread(target=group.work, args=(record, cache), daemon=True).start()
                group.running += 1
            while any(group.running for group in groups):
                for group in groups:
                    group.gather()
                    yield from record.write_finished()
                    group.answer(policy)
        finally:
            record.stop.set()
            for group in groups:
                while group.running:
                    group.gather()
                    group.refuse(Stopped())
            record.write_the_rest()
