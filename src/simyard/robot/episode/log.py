"""Turns one episode into events."""

from collections.abc import Callable

import numpy as np

from simyard.robot.benchmarks.base import Simulator, hash_of_joints
from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.events import RecordedTask, RobotEvent, StartEvent, StepsEvent
from simyard.runs.format import sha256

STEPS_IN_AN_EVENT = 20  # a second's worth, which is all that a killed run can lose


def task_file(task: BenchmarkTask) -> tuple[str, bytes] | None:
    """Gives the name and content of a record's copy of a user's task, by which it replays after the files change."""
    if not isinstance(task, OwnTask):
        return None
    copy = RecordedTask(
        version=2 if task.fixtures else 1, bddl=task.text, init_states=task.states, fixtures=task.fixtures
    )
    return f"task_{task.index}.json", copy.model_dump_json().encode()


class EpisodeLog:
    """Gathers steps into events, and hands each event to `write`."""

    def __init__(self, number: int, write: Callable[[RobotEvent], object]) -> None:
        self.number = number
        self._write = write
        self._steps = 0
        self._pending: list[tuple[list[float], str, np.ndarray, np.ndarray]] = []

    def begin(self, simulator: Simulator, init_state: int, max_steps: int) -> None:
        task = simulator.task
        qpos, qvel = simulator.physics.joint_state()
        file = task_file(task)
        start = StartEvent(
            episode=self.number,
            step=0,
            state=hash_of_joints(qpos),
            qpos=qpos.tolist(),
            qvel=qvel.tolist(),
            suite=task.suite,
            task=task.index,
            name=task.name,
            init_state=init_state,
            max_steps=max_steps,
            goal=simulator.goal.predicates,
            instruction=task.recorded_words,
            file=file[0] if file else None,
            file_sha256=sha256(file[1]) if file else None,
        )
        self._write(start)

    def add_step(self, simulator: Simulator, action: np.ndarray) -> None:
        predicates = "".join(str(int(holds)) for holds in simulator.holding)
        self._pending.append((action.tolist(), predicates, *simulator.physics.joint_state()))
        if len(self._pending) == STEPS_IN_AN_EVENT:
            self.flush()

    def add_after_steps(self, event: RobotEvent) -> None:
        """Writes the steps so far, and then the event."""
        self.flush()
        self._write(event)

    def flush(self) -> None:
        if pending := self._pending:
            self._pending = []
            actions, predicates, positions, velocities = zip(*pending, strict=True)
            steps = StepsEvent(
                episode=self.number,
                step=self._steps,
                state=hash_of_joints(positions[-1]),
                qpos=positions[-1].tolist(),
                qvel=velocities[-1].tolist(),
                actions=list(actions),
                predicates=list(predicates),
            )
            self._steps += len(pending)
            self._write(steps)
