"""A mock of LIBERO that needs no MuJoCo, for testing everything around the simulator."""

import copy
import functools
from collections.abc import Callable
from typing import NoReturn

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator, hash_of_joints
from simyard.robot.benchmarks.libero.benchmark import LiberoBenchmark
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.robustness.moved_items import suite_and_variant
from simyard.robot.specs.action_spaces import DELTA_POSE
from simyard.robot.specs.actions import METRES_PER_UNIT, STEPS_PER_SECOND, EpisodeError, checked_action
from simyard.robot.specs.observations import CAMERAS, FRONT, WRIST, Sensors

_NO_OBJECTS = "faults and moved objects need the real simulator, not the mock environment"


class MockBenchmark(LiberoBenchmark):
    """LIBERO's task names and step limits, with a MockSimulator for every task."""

    def select_tasks(self, config: RobotConfig) -> list[LiberoTask]:
        if config.faults or suite_and_variant(config.suite)[1] == "moved":
            raise SimyardError(_NO_OBJECTS)
        return super().select_tasks(config)

    def load(self, task: LiberoTask, config: RobotConfig, image_size: int) -> Simulator:
        return MockSimulator(task, image_size)


class MockSimulator:
    """A dot that the action moves. Every task is done when the dot reaches a square."""

    goal = ["reach the square (stand-in)"]  # noqa: RUF012
    cameras: tuple[str, ...] = CAMERAS
    action_space, steps_per_second, mirrors_pictures = DELTA_POSE, STEPS_PER_SECOND, True
    REACH_M = 0.03

    def __init__(self, task: LiberoTask, image_size: int) -> None:
        self.task, self.image_size = task, image_size
        self.reset(0)

    def reset(self, init_state: int) -> None:
        self._hand, self._fingers = np.zeros(3), 0.04
        angle = np.random.default_rng([self.task.index, init_state]).uniform(0, 2 * np.pi)
        self._target = 0.2 * np.array([np.cos(angle), np.sin(angle), 0])
        self.success, self.predicates = False, [False]

    def step(self, action: object) -> bool:
        numbers = checked_action(action).clip(-1, 1)
        self._hand = (self._hand + METRES_PER_UNIT * numbers[:3]).clip(-0.4, 0.4)
        self._fingers = float(np.clip(self._fingers - 0.005 * np.sign(numbers[6]), 0, 0.04))
        self.success = bool(np.linalg.norm(self._hand - self._target) < self.REACH_M)
        self.predicates = [self.success]
        return self.success

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        return action

    def observe(self, *, images: bool = True, objects: bool = True) -> Sensors:
        """It has no objects. The square's place is part of the mock's task, so every policy gets it."""
        return {
            "robot0_joint_pos": np.resize(self._hand, 7),
            "robot0_joint_vel": np.zeros(7),
            "robot0_eef_pos": self._hand.copy(),
            "robot0_eef_quat": np.array([1.0, 0, 0, 0]),
            "robot0_gripper_qpos": np.array([self._fingers, -self._fingers]),
            "target_pos": self._target.copy(),
        } | (self.pictures() if images else {})

    def pictures(self) -> Sensors:
        return {FRONT: self._view(np.zeros(3)), WRIST: self._view(self._hand)}

    def snapshot(self) -> Callable[[], Sensors]:
        return copy.copy(self).pictures

    def scene_state(self) -> NoReturn:
        raise EpisodeError("the mock environment has no objects for a privileged policy to read; use the policy mock")

    def shift_item(self, name: str, shift: list[float]) -> NoReturn:
        raise SimyardError(_NO_OBJECTS)

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        return self._hand.copy(), np.zeros(3)

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self._hand = qpos

    def save_state(self) -> Callable[[], None]:
        return functools.partial(vars(self).update, dict(vars(self)))

    def state_hash(self) -> str:
        return hash_of_joints(self._hand)

    def close(self) -> None:
        """It holds nothing."""

    def _view(self, centre: np.ndarray) -> np.ndarray:
        size = self.image_size
        pixels = np.full((size, size, 3), 200, np.uint8)
        for point, colour, half in ((self._target, (40, 160, 60), 10), (self._hand, (200, 40, 40), 5)):
            row, column = (size * (0.5 + 0.625 * (point - centre)[:2])).astype(int).clip(half, size - 1 - half)
            pixels[row - half : row + half, column - half : column + half] = colour
        return pixels
