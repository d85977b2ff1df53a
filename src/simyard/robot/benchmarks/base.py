"""What a benchmark gives a session: a simulator, which is physics, a goal and cameras."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.task import BenchmarkTask, TaskT
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import ActionSpace
from simyard.robot.specs.actions import checked_action
from simyard.robot.specs.benchmarks import BenchmarkSpec
from simyard.robot.specs.observations import CAMERAS, Sensors, WorldPose

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.items import SceneItems
    from simyard.robot.benchmarks.libero.layout import SceneState

StateT = TypeVar("StateT")


class Physics(Protocol[StateT]):
    """Moves the arm and the things around it. It knows no goal and draws nothing."""

    action_space: ActionSpace

    @property
    def controller_pose(self) -> WorldPose | None:
        """The hand's pose as the arm's controller last saw it, if the benchmark has such a controller."""

    def reset(self, init_state: int) -> None: ...

    def step(self, action: np.ndarray, space: ActionSpace) -> None:
        """Runs one control step with an action that has been checked."""

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        """Converts a change of pose to the action of `action_space` that does the same."""

    def readings(self, *, objects: bool) -> Sensors:
        """Reads the arm's sensors under LIBERO's names. `objects` adds the privileged ones."""

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        """Copies every joint's position and velocity."""

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None: ...

    def get_state(self) -> StateT: ...

    def set_state(self, state: StateT) -> None: ...


@dataclass(frozen=True)
class TaskGoal:
    """Judges the scene: it is the part of a task that says when the task is done."""

    predicates: list[str]
    check: Callable[[], list[bool]]  # says which of them hold now


class Cameras(Protocol):
    """Draws the scene, bottom row first. Nothing is drawn until it is asked for."""

    size: int
    names: tuple[str, ...]  # those that a policy gets
    available: list[str]
    mask_names: list[str]

    def pictures(self, names: Sequence[str] = CAMERAS) -> Sensors:
        """Draws this moment in colour."""

    def readings(self, names: Sequence[str]) -> Sensors:
        """Draws this moment, with whichever of depth, masks and calibration the config asks for."""

    def geometry(self, names: Sequence[str]) -> Sensors:
        """Gives the readings less the colour, which can be slow to draw."""

    def snapshot(self) -> Callable[[], Sensors]:
        """Returns a function that draws this moment, at any time before the cameras are closed."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class SimulatorState:
    """One moment of an episode. LIBERO's can be pickled, and set in any simulator of the same task."""

    task: BenchmarkTask
    physics: object
    holding: tuple[bool, ...]


@dataclass(eq=False, repr=False)
class Simulator:
    """Puts one task's physics, goal and cameras together. It is loaded once and run many times."""

    spec: BenchmarkSpec
    task: BenchmarkTask
    physics: Physics[Any]
    goal: TaskGoal
    cameras: Cameras
    items: "SceneItems | None" = None  # only if the spec `has_items`
    holding: list[bool] = field(default_factory=list)  # for each of the goal's predicates, as of the last step

    @property
    def success(self) -> bool:
        return all(self.holding)

    def reset(self, init_state: int) -> None:
        self.physics.reset(init_state)
        self._judge()

    def step(self, action: object, space: ActionSpace | None = None) -> bool:
        """Runs one control step, and says whether the goal holds. By default, the space is the physics' own."""
        space = space or self.physics.action_space
        self.physics.step(checked_action(action, space), space)
        self._judge()
        return self.success

    def observe(self, *, images: bool = True, objects: bool = True) -> Sensors:
        """Reads the sensors. Pictures take most of the time, so they are drawn only here."""
        readings = self.physics.readings(objects=objects)
        return readings | self.cameras.readings(self.cameras.names) if images else readings

    def scene_state(self) -> "SceneState | None":
        """Gives every shape and pose, for a privileged policy. Without items, its sensors hold all that it gets."""
        return self.items.state() if self.items else None

    def require_items(self) -> "SceneItems":
        """Gives the scene's items, and refuses a benchmark that has none."""
        if not self.items:
            raise SimyardError("faults and moved objects need one of LIBERO's scenes")
        return self.items

    def get_state(self) -> SimulatorState:
        return SimulatorState(self.task, self.physics.get_state(), tuple(self.holding))

    def set_state(self, state: SimulatorState) -> None:
        """Restores a moment. The same actions then give the same steps and observations, to the last bit."""
        if state.task != self.task:
            raise SimyardError(f"this state was saved in the task {state.task.name}, not in {self.task.name}")
        self.physics.set_state(state.physics)
        self.holding = list(state.holding)

    def state_hash(self) -> str:
        return hash_of_joints(self.physics.joint_state()[0])

    def close(self) -> None:
        """Frees the scene, even while a session still refers to this simulator. Only `task` is left."""
        if hasattr(self, "cameras"):
            self.cameras.close()
        task = self.task
        vars(self).clear()
        self.task = task

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _judge(self) -> None:
        self.holding = self.goal.check()


class Benchmark(Protocol[TaskT]):
    """Lists a family of tasks and loads their simulators. Its BenchmarkSpec says what it supports."""

    task_type: type[TaskT]

    def list_tasks(self, suite: str) -> list[TaskT]: ...

    def select_tasks(self, config: RobotConfig) -> list[TaskT]:
        """Gives the tasks that a config names, and refuses a config that cannot run."""

    def load(self, task: TaskT, config: RobotConfig) -> Simulator: ...


def hash_of_joints(qpos: np.ndarray) -> str:
    return hashlib.sha256(qpos.tobytes()).hexdigest()[:16]
