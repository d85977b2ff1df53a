"""Runs a record's actions through the simulator again, with no policy or model."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from simyard.config.settings import check
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.bddl import problem as bddl
from simyard.robot.benchmarks.libero.bddl.syntax import BddlError
from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.task import BenchmarkTask, WordedTask, find_among
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import BENCHMARKS, SimulatorCache, benchmark_of
from simyard.robot.events import EVENTS, FaultEvent, RecordedTask, RobotEvent, StartEvent, StateEvent
from simyard.robot.robustness.faults import inject
from simyard.robot.specs.benchmarks import spec_of
from simyard.runs import RecordError, Run, open_run


def recorded_config(run: Run, assets: str | Path | None) -> RobotConfig:
    """Reads the run's config, with `assets` in place of its own. Its own folder is used only if this machine has it."""
    config = check(RobotConfig, run.config(), str(run.path))
    if not assets and config.assets and Path(config.assets).is_dir():
        return config
    return config.model_copy(update={"assets": str(assets) if assets else None})


def task_of(start: StartEvent, config: RobotConfig, folder: Path) -> BenchmarkTask:
    """Gives the task to load for a recorded episode. A benchmark's own is found by its name."""
    if start.file or config.mock_environment:
        return recorded_task(start, folder)
    tasks: list[BenchmarkTask] = benchmark_of(config).list_tasks(start.suite)
    return find_among(tasks, start.name)


def recorded_task(start: StartEvent, folder: Path) -> BenchmarkTask:
    """Gives a task as the record has it, whether or not its benchmark does. `folder` is the run's."""
    if start.instruction:
        return WordedTask(start.suite, start.task, start.name, start.instruction)
    if not start.file:
        task_type: type[BenchmarkTask] = BENCHMARKS[spec_of(start.suite)].task_type
        return task_type(start.suite, start.task, start.name)
    try:
        return own_task(start, RecordedTask.model_validate_json(open_run(folder).read(start.file)))
    except (ValidationError, BddlError):
        raise RecordError(f"{folder / start.file} is damaged, or from a newer Simyard") from None


def own_task(start: StartEvent, recorded: RecordedTask) -> OwnTask:
    # Parsed again, since a record may be someone else's and LIBERO would run Python that the text holds.
    text = bddl.parse(recorded.bddl).as_text()
    return OwnTask(start.suite, start.task, start.name, text, recorded.init_states, recorded.fixtures)


def played_back(
    run: Run, assets: str | Path | None = None, episodes: set[int] | None = None
) -> Iterator[tuple[RobotEvent, Simulator]]:
    """Yields each event, with resets and faults applied to the simulator. The caller takes the steps."""
    config = recorded_config(run, assets)
    simulator = None
    with closing(SimulatorCache()) as simulators:
        for event in run.typed_events(EVENTS):
            if episodes is not None and event.episode not in episodes:
                continue
            if isinstance(event, StartEvent):
                simulator = simulators.of(task_of(event, config, run.path), config)
                simulator.reset(event.init_state)
            elif not simulator:
                raise RecordError(f"{run.path} is damaged: episode {event.episode} has no start")
            elif isinstance(event, FaultEvent):
                inject(event, simulator)
            yield event, simulator
            if isinstance(event, StateEvent):
                align(simulator, event)


def recorded_joints(simulator: Simulator, event: StateEvent) -> tuple[np.ndarray, np.ndarray] | None:
    """Gives an event's positions and velocities, or None if it holds only their hash."""
    if event.qpos is None:
        return None
    qpos = np.array(event.qpos)
    qvel = np.array(event.qvel)
    if [qpos.shape, qvel.shape] != [array.shape for array in simulator.physics.joint_state()]:
        raise RecordError(f"the joints recorded in episode {event.episode} are not those of its scene")
    return qpos, qvel


def align(simulator: Simulator, event: StateEvent) -> None:
    """Puts the simulator in the recorded state. Another processor rounds differently, and contacts magnify that."""
    joints = recorded_joints(simulator, event)
    if joints and event.state != simulator.state_hash():
        simulator.physics.set_joint_state(*joints)
