"""Redraws recorded episodes by running their actions again. A record holds no pictures."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.episode.playback import align, recorded_joints, task_of
from simyard.robot.events import FaultEvent, StateEvent
from simyard.robot.interfaces.viewer.episodes import RecordedEpisode
from simyard.robot.robustness.faults import inject
from simyard.robot.specs.observations import Sensors, side_by_side

IMAGE_SIZE = 256
# In metres or radians: a smaller difference from the record is less than a pixel.
VISIBLE = 0.001


@dataclass(frozen=True)
class Readings:
    """What only a replay can tell of an episode."""

    widths_m: list[float]  # between the fingers, at each step
    strays_at: int | None  # the first step at which the replay is visibly unlike the record


class Redrawer:
    """Draws any step of any run. It keeps only one scene loaded, since each takes hundreds of megabytes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._simulators = SimulatorCache()
        self._shown: object = None
        self._snapshots: list[Callable[[], Sensors]] = []
        self._widths_m: list[float] = []
        self._strays_at: int | None = None

    def picture(self, config: RobotConfig, episode: RecordedEpisode, step: int) -> Image.Image:
        with self._lock:
            self._run_to(config, episode, step)
            return Image.fromarray(side_by_side(self._snapshots[step](), mirrored=False))

    def readings(self, config: RobotConfig, episode: RecordedEpisode) -> Readings:
        with self._lock:
            self._run_to(config, episode, len(episode.actions))
            return Readings(list(self._widths_m), self._strays_at)

    def _run_to(self, config: RobotConfig, episode: RecordedEpisode, step: int) -> None:
        task = task_of(episode.start, config, episode.folder)
        simulator = self._simulators.of(task, config.model_copy(update={"fast_camera": True, "image_size": IMAGE_SIZE}))
        shown = (simulator, episode.folder, episode.start.episode)
        if self._shown != shown:
            self._shown = None
            self._snapshots = []
            self._widths_m = []
            self._strays_at = None
            simulator.reset(episode.start.init_state)
            self._keep(simulator, episode, episode.start)
            self._shown = shown
        for taken in range(len(self._snapshots) - 1, step):
            simulator.step(episode.actions[taken])
            self._keep(simulator, episode, episode.states.get(taken + 1))

    def _keep(self, simulator: Simulator, episode: RecordedEpisode, event: StateEvent | None) -> None:
        if event and event.state != simulator.state_hash():
            joints = recorded_joints(simulator, event)
            looks_alike = joints and np.abs(joints[0] - simulator.physics.joint_state()[0]).max() < VISIBLE
            if self._strays_at is None and not looks_alike:
                self._strays_at = len(self._snapshots)
            align(simulator, event)
        for note in episode.notes:  # before the picture, since the policy saw their effect
            if isinstance(note, FaultEvent) and note.step == len(self._snapshots):
                inject(note, simulator)
        self._snapshots.append(simulator.cameras.snapshot())
        self._widths_m.append(round(float(np.ptp(simulator.observe(images=False)["robot0_gripper_qpos"])), 4))


redrawer = Redrawer()
