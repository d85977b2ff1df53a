"""What a session needs of a benchmark and of its simulator."""

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import numpy as np

from simyard.robot.benchmarks.task import Task, TaskT
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import ActionSpace
from simyard.robot.specs.observations import Sensors

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.layout import SceneState


class Simulator(Protocol):
    """One task, loaded once and run many times. LiberoSimulator describes each method."""

    image_size: int
    cameras: tuple[str, ...]
    action_space: ActionSpace
    steps_per_second: int
    mirrors_pictures: bool  # on their way to a policy
    success: bool
    predicates: list[bool]

    @property
    def task(self) -> Task: ...
    @property
    def goal(self) -> list[str]: ...
    def reset(self, init_state: int) -> None: ...
    def step(self, action: object) -> bool: ...
    def from_delta_pose(self, action: np.ndarray) -> np.ndarray: ...
    def observe(self, *, images: bool = True, objects: bool = True) -> Sensors: ...
    def pictures(self) -> Sensors: ...
    def snapshot(self) -> Callable[[], Sensors]: ...
    def scene_state(self) -> "SceneState | None": ...
    def shift_item(self, name: str, shift: list[float]) -> None: ...
    def joint_state(self) -> tuple[np.ndarray, np.ndarray]: ...
    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None: ...
    def save_state(self) -> Callable[[], None]: ...
    def state_hash(self) -> str: ...
    def close(self) -> None: ...


class Benchmark(Protocol[TaskT]):
    """A family of tasks, as a config asks for them."""

    def select_tasks(self, config: RobotConfig) -> list[TaskT]:
        """Also refuses a config that cannot run."""

    def step_limit(self, config: RobotConfig) -> int:
        """By the preset, whatever `max_steps` says."""

    def load(self, task: TaskT, config: RobotConfig, image_size: int) -> Simulator: ...


def hash_of_joints(qpos: np.ndarray) -> str:
    return hashlib.sha256(qpos.tobytes()).hexdigest()[:16]
