"""Plays demonstrations, and records them as one run."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.replaying.demonstration import Demonstration
from simyard.robot.dataset.replaying.result import Played, ReplayResult
from simyard.robot.dataset.replaying.sources import ReplayOptions, playable
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.policies.base import Observation, RobotPolicy
from simyard.robot.session import Session

RESULT_FILE = "replay.json"
SAME_START = 1e-5  # in metres or radians; another processor's rounding is far less
OTHER_START = "the settings no longer give the stored start; play it with the release of Simyard that made it"


class RecordedActions(RobotPolicy):
    """Gives a demonstration's actions, whatever it senses."""

    provider_name = "demonstration"
    uses_images = False
    stand_in = True
    horizon = None

    def __init__(self, actions: np.ndarray) -> None:
        self._actions = actions

    def act(self, observation: Observation) -> np.ndarray:
        return self._actions[observation.step : observation.step + 1]


def replay(
    path: str | Path, options: ReplayOptions | None = None, on_played: Callable[[Played], None] = lambda played: None
) -> ReplayResult:
    """Plays the demonstrations of an HDF5 file, a folder of them or a LeRobot data set."""
    path = Path(path).expanduser().absolute()
    source, config = playable(path, options or ReplayOptions())
    assert source.starts
    title = f"the demonstrations of {path.name}, from {source.starts} starts"
    config = config.model_copy(update={"policy": RecordedActions.provider_name, "instruction": title[:2000]})
    by_task = _by_task(source.demonstrations)
    rows: list[Played] = []
    with closing(SimulatorCache()) as simulators:
        simulators.of(next(iter(by_task)), config)  # a scene that cannot load leaves no record
        with RobotRecorder(config, RecordedActions(np.zeros(0))) as recorder:
            for task, demonstrations in by_task.items():
                simulator = simulators.of(task, config)
                for demonstration in demonstrations:
                    if _can_start(demonstration, simulator):
                        rows.append(_play(demonstration, simulator, config, recorder))
                        on_played(rows[-1])
                    else:
                        source.skipped[demonstration.name] = OTHER_START
            if not rows:
                raise SimyardError(f"no demonstration of {path} can be played: {OTHER_START}")
            result = ReplayResult(
                starts=source.starts,
                episodes=len(rows),
                successes=sum(row.outcome == "success" for row in rows),
                demonstrations=rows,
                skipped=source.skipped,
                warnings=source.warnings,
                run_dir=str(recorder.path),
            )
            recorder.add_file(RESULT_FILE, result.model_dump_json(indent=2).encode())
    recorder.raise_unless_finished()
    return result


def _by_task(demonstrations: Sequence[Demonstration]) -> dict[BenchmarkTask, list[Demonstration]]:
    """Groups the demonstrations, so that each scene is loaded once."""
    groups = defaultdict(list)
    for demonstration in demonstrations:
        assert demonstration.start
        groups[demonstration.start.task].append(demonstration)
    return groups


def _play(demonstration: Demonstration, simulator: Simulator, config: RobotConfig, recorder: RobotRecorder) -> Played:
    start = demonstration.start
    path = demonstration.path
    assert start
    actions = demonstration.actions[start.first_action :]
    session = Session(simulator, config.model_copy(update={"max_steps": len(actions)}), start.init_state, recorder)
    gaps: list[float] = []

    def measure_drift(action: np.ndarray) -> None:
        step = start.first_action + session.steps
        if path and step < len(path.rows):
            gaps.append(path.gap(simulator, step))

    session.before_step = measure_drift
    with session.ending_on_error():
        session.follow(RecordedActions(actions), start.task.instruction, len(actions))
    end = session.end()
    return Played(
        name=demonstration.name,
        task=start.task.name,
        episode=end.episode,
        outcome=end.outcome,
        cause=end.cause,
        message=end.message,
        steps=end.step,
        recorded_steps=len(demonstration.actions),
        drift=round(max(gaps), 4) if gaps else None,
        drift_unit=path.unit if path and gaps else None,
    )


def _can_start(demonstration: Demonstration, simulator: Simulator) -> bool:
    """False if the file holds the joints at the start, and a reset gives others."""
    start = demonstration.start
    if not (start and start.qpos):
        return True
    simulator.reset(start.init_state)
    qpos = simulator.physics.joint_state()[0]
    return len(start.qpos) == len(qpos) and np.allclose(start.qpos, qpos, rtol=0, atol=SAME_START)
