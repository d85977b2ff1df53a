"""Meta-World's physics: its own environment, stepped as it is."""

import copy
from dataclasses import dataclass

import metaworld
import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.mjcf import compiling
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.state import PhysicsState
from simyard.robot.benchmarks.global_generator import borrowed_generator, seed_for_training
from simyard.robot.benchmarks.metaworld.tasks import STATE
from simyard.robot.specs.action_spaces import DELTA_POSITION, ActionSpace
from simyard.robot.specs.actions import UnstablePhysics
from simyard.robot.specs.observations import Sensors
from simyard.worlds.splits import is_training

ARM_JOINTS = 7
FULL_OPENING_M = 0.1  # Meta-World gives the fingers' distance as a share of this
_SET_BY_A_RESET = ("body_pos", "site_pos")


@dataclass(frozen=True)
class MetaWorldState:
    """All that MetaWorldPhysics needs in order to go on from one moment."""

    mujoco: PhysicsState
    attributes: dict[str, object]  # the environment's
    observation: np.ndarray
    has_succeeded: bool


class MetaWorldPhysics:
    """Steps one task's environment. Initial state k is `MT1(name, seed).train_tasks[k]`."""

    action_space = DELTA_POSITION
    controller_pose = None

    def __init__(self, name: str, seed: int) -> None:
        with borrowed_generator(), compiling:
            benchmark = metaworld.MT1(name, seed=seed)
            self._env = benchmark.train_classes[name]()
        self._seed = seed
        self._starts = benchmark.train_tasks
        self._env.max_path_length = np.inf  # the session ends the episode
        self.model = self._env.model
        self.data = self._env.data
        self._capture(np.zeros(0), has_succeeded=False)
        self._as_loaded = self.get_state()

    def reset(self, init_state: int) -> None:
        """Starts as a new environment would: some of Meta-World's tasks keep things from the episode before."""
        if not (0 <= init_state < len(self._starts) or is_training(init_state)):
            raise SimyardError(f"there is no initial state {init_state}; they are 0 to {len(self._starts) - 1}")
        self.set_state(self._as_loaded)
        self._env.set_task(self._starts[0 if is_training(init_state) else init_state])
        with borrowed_generator():
            if is_training(init_state):  # drawn as Meta-World drew its own fifty
                self._env._freeze_rand_vec = False
                seed_for_training(self._seed, init_state)
            self._capture(self._env.reset()[0], has_succeeded=False)

    def step(self, action: np.ndarray, space: ActionSpace) -> None:
        observation, *_, info = self._env.step(action.clip(-1, 1).astype(np.float32))
        if self.data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number:
            raise UnstablePhysics("the physics became unstable, and MuJoCo reset the scene")
        self._capture(observation, has_succeeded=bool(info["success"]))

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        """Drops the turn, and reads the move in Meta-World's own units."""
        return np.append(action[:3], action[6])

    def readings(self, *, objects: bool) -> Sensors:
        """Reads the sensors, with `agent_pos` as LeRobot has it. Meta-World's own 39 numbers are privileged."""
        arrays = self.snapshot.arrays
        half_opening = self._observation[3] * FULL_OPENING_M / 2
        readings = {
            "agent_pos": self._observation[:4].copy(),
            "robot0_joint_pos": arrays["qpos"][:ARM_JOINTS].copy(),
            "robot0_joint_vel": arrays["qvel"][:ARM_JOINTS].copy(),
            "robot0_eef_pos": self._observation[:3].copy(),
            "robot0_eef_quat": arrays["xquat"][self.model.body("hand").id, [1, 2, 3, 0]],
            "robot0_gripper_qpos": np.array([half_opening, -half_opening]),
        }
        return readings | ({STATE: self._observation.copy()} if objects else {})

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        return self.data.qpos.copy(), self.data.qvel.copy()

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self.data.qpos[:] = qpos
        self.data.qvel[:] = qvel

    def get_state(self) -> MetaWorldState:
        state = PhysicsState.of(self.model, self.data, _SET_BY_A_RESET)
        return MetaWorldState(state, _copies(vars(self._env)), self._observation, self.has_succeeded)

    def set_state(self, state: MetaWorldState) -> None:
        state.mujoco.restore(self.model, self.data)
        self._env.__dict__ = _copies(state.attributes)
        self._capture(state.observation, has_succeeded=state.has_succeeded)

    def _capture(self, observation: np.ndarray, *, has_succeeded: bool) -> None:
        self._observation = observation
        self.has_succeeded = has_succeeded
        self.snapshot = SensorSnapshot.of(self.model, self.data)


def _copies(attributes: dict[str, object]) -> dict[str, object]:
    """Copies an environment's arrays, less its views of MuJoCo's, which must stay views."""
    return {
        name: copy.copy(value) if isinstance(value, np.ndarray) and value.base is None else value
        for name, value in attributes.items()
    }
