"""Gives starts to a data set that has none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.dataset.replaying.demonstration import Demonstration, Source, Start
from simyard.robot.specs.action_spaces import ActionSpace
from simyard.robot.specs.suites import INIT_STATES

STILL = 1e-4  # OpenVLA's copy of LIBERO, from which most others come, drops steps that move less


def matched(source: Source, originals: Source, space: ActionSpace) -> Source:
    """Gives each episode the start of the one original that makes the very same moves."""
    by_moves: dict[bytes, list[Demonstration]] = defaultdict(list)
    for original in originals.demonstrations:
        by_moves[_moves(original.actions, space)].append(original)

    def start_of(demonstration: Demonstration) -> Start:
        same = by_moves[_moves(demonstration.actions, space)]
        if not same:
            raise SimyardError("nothing in --starts-from makes the same moves")
        if len(same) > 1:
            raise SimyardError(f"both {same[0].name} and {same[1].name} in --starts-from make the same moves")
        assert same[0].start
        return same[0].start

    warnings = [*source.warnings, *originals.warnings]
    return replace(_with_starts(source, start_of), starts="matched", warnings=warnings)


def assumed(source: Source, tasks_of: Callable[[str], Sequence[BenchmarkTask]]) -> Source:
    """Starts a task's k-th episode at its k-th standard initial state. `tasks_of` gives an instruction's tasks."""
    counts = Counter[BenchmarkTask]()

    def start_of(demonstration: Demonstration) -> Start:
        tasks = tasks_of(demonstration.instruction)
        if len(tasks) != 1:
            raise SimyardError(
                f"{len(tasks) or 'no'} tasks have the instruction {demonstration.instruction[:200]!r}; "
                "name its suite with --suite, or its task with --suite and --task"
            )
        (task,) = tasks
        counts[task] += 1
        if counts[task] > INIT_STATES:
            raise SimyardError(f"its task has only {INIT_STATES} standard starts, and earlier episodes took them")
        return Start(task, counts[task] - 1)

    return replace(_with_starts(source, start_of), starts="assumed")


def _with_starts(source: Source, start_of: Callable[[Demonstration], Start]) -> Source:
    placed = replace(source, demonstrations=[], skipped=dict(source.skipped))
    for demonstration in source.demonstrations:
        try:
            placed.demonstrations.append(replace(demonstration, start=start_of(demonstration)))
        except SimyardError as error:
            placed.skipped[demonstration.name] = str(error)
    return placed


def _moves(actions: np.ndarray, space: ActionSpace) -> bytes:
    """Keeps what converters leave alone. They clip, round to float32, drop still steps and recode the gripper."""
    if actions.shape[1] == space.size:
        actions = actions.clip(*np.transpose(space.limits))
    moves = actions[:, :-1].astype(np.float32) + 0.0  # which turns -0.0 into 0.0
    return np.compress(np.linalg.norm(moves, axis=1) >= STILL, moves, axis=0).tobytes()
