"""A mock of LIBERO that needs no MuJoCo, for testing everything around the simulator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator, TaskGoal
from simyard.robot.benchmarks.libero.benchmark import LiberoBenchmark
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import DELTA_POSE, ActionSpace
from simyard.robot.specs.actions import METRES_PER_UNIT, EpisodeError
from simyard.robot.specs.benchmarks import MOCK_SPEC
from simyard.robot.specs.observations import CAMERAS, FRONT, WRIST, Sensors
from simyard.robot.specs.suites import suite_and_variant

REACH_M = 0.03


class MockBenchmark(LiberoBenchmark):
    """Offers LIBERO's task names and step limits, with a MockSimulator for every task."""

    def select_tasks(self, config: RobotConfig) -> list[LiberoTask]:
        if config.faults or suite_and_variant(config.suite)[1] == "moved":
            raise SimyardError("faults and moved objects need the real simulator, not the mock environment")
        return super().select_tasks(config)

    def load(self, task: LiberoTask, config: RobotConfig) -> Simulator:
        return MockSimulator(task, config.picture_size)


@dataclass(frozen=True)
class MockState:
    """Where the dot and the square are, and how far the fingers are open."""

    hand: np.ndarray
    fingers: float
    target: np.ndarray

    @property
    def has_reached(self) -> bool:
        return bool(np.linalg.norm(self.hand - self.target) < REACH_M)


class MockPhysics:
    """A dot that the action moves."""

    action_space = DELTA_POSE
    controller_pose = None

    def __init__(self, task_index: int) -> None:
        self._task_index = task_index

    def reset(self, init_state: int) -> None:
        angle = np.random.default_rng([self._task_index, init_state]).uniform(0, 2 * np.pi)
        self._state = MockState(np.zeros(3), 0.04, 0.2 * np.array([np.cos(angle), np.sin(angle), 0]))

    def step(self, action: np.ndarray, space: ActionSpace) -> None:
        action = action.clip(-1, 1)
        hand = (self._state.hand + METRES_PER_UNIT * action[:3]).clip(-0.4, 0.4)
        fingers = float(np.clip(self._state.fingers - 0.005 * np.sign(action[6]), 0, 0.04))
        self._state = MockState(hand, fingers, self._state.target)

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        return action

    def readings(self, *, objects: bool) -> Sensors:
        """Reads the dot's place. The square's is part of the mock's task, so every policy gets it."""
        state = self._state
        return {
            "robot0_joint_pos": np.resize(state.hand, 7),
            "robot0_joint_vel": np.zeros(7),
            "robot0_eef_pos": state.hand.copy(),
            "robot0_eef_quat": np.array([1.0, 0, 0, 0]),
            "robot0_gripper_qpos": np.array([state.fingers, -state.fingers]),
            "target_pos": state.target.copy(),
        }

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        return self._state.hand.copy(), np.zeros(3)

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self._state = replace(self._state, hand=qpos)

    def get_state(self) -> MockState:
        return self._state

    def set_state(self, state: MockState) -> None:
        self._state = state


class MockCameras:
    """Draws the dot and the square, from above the table and from above the dot."""

    def __init__(self, physics: MockPhysics, size: int) -> None:
        self.size = size
        self.names: tuple[str, ...] = CAMERAS
        self.available = list(CAMERAS)
        self.mask_names: list[str] = []
        self._physics = physics

    def pictures(self, names: Sequence[str] = CAMERAS) -> Sensors:
        return self.snapshot()()

    def readings(self, names: Sequence[str]) -> Sensors:
        return self.pictures()

    def geometry(self, names: Sequence[str]) -> Sensors:
        return {}

    def snapshot(self) -> Callable[[], Sensors]:
        state = self._physics.get_state()
        return lambda: {FRONT: self._view(state, np.zeros(3)), WRIST: self._view(state, state.hand)}

    def close(self) -> None:
        """Does nothing, since nothing is held."""

    def _view(self, state: MockState, centre: np.ndarray) -> np.ndarray:
        size = self.size
        pixels = np.full((size, size, 3), 200, np.uint8)
        for point, colour, half in ((state.target, (40, 160, 60), 10), (state.hand, (200, 40, 40), 5)):
            row, column = (size * (0.5 + 0.625 * (point - centre)[:2])).astype(int).clip(half, size - 1 - half)
            pixels[row - half : row + half, column - half : column + half] = colour
        return pixels


class MockSimulator(Simulator):
    """Stands in for any task's simulator."""

    def __init__(self, task: LiberoTask, image_size: int) -> None:
        physics = MockPhysics(task.index)
        goal = TaskGoal(["reach the square (stand-in)"], lambda: [physics.get_state().has_reached])
        super().__init__(MOCK_SPEC, task, physics, goal, MockCameras(physics, image_size))
        self.reset(0)

    def scene_state(self) -> NoReturn:
        raise EpisodeError("the mock environment has no objects for a privileged policy to read; use the policy mock")
