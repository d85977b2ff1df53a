"""One Meta-World task, loaded once and run many times."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

import metaworld
import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.cameras.rig import CameraRig, CameraSettings
from simyard.physics.mjcf import compiling
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.state import PhysicsState
from simyard.robot.benchmarks.base import hash_of_joints
from simyard.robot.benchmarks.libero.resets import borrowed_generator
from simyard.robot.benchmarks.metaworld.tasks import STEPS_PER_SECOND, MetaWorldTask
from simyard.robot.policies.expert import STATE
from simyard.robot.specs.action_spaces import DELTA_POSITION
from simyard.robot.specs.actions import UnstablePhysics, checked_action
from simyard.robot.specs.observations import CAMERAS, Sensors, is_picture

ARM_JOINTS = 7
FULL_OPENING_M = 0.1  # Meta-World gives the fingers' distance as a share of this
_ALIASES = dict(zip(CAMERAS, ("corner2", "gripperPOV"), strict=True))
_UPSIDE_DOWN = ("corner", "corner2", "corner3")
_SET_BY_A_RESET = ("body_pos", "site_pos")


@dataclass(frozen=True, eq=False)
class _Texture:
    pixels: np.ndarray

    def texels(self) -> np.ndarray:
        return self.pixels


class MetaWorldSimulator:
    """Steps Meta-World's own environment. Initial state k is `MT1(name, seed).train_tasks[k]`."""

    action_space, mirrors_pictures = DELTA_POSITION, False
    steps_per_second = STEPS_PER_SECOND

    def __init__(self, task: MetaWorldTask, seed: int, sensing: CameraSettings, image_size: int) -> None:
        self.task, self.cameras, self.image_size = task, sensing.cameras, image_size
        with borrowed_generator(), compiling:
            benchmark = metaworld.MT1(task.name, seed=seed)
            self._starts, self._env = benchmark.train_tasks, benchmark.train_classes[task.name]()
        self._env.max_path_length = np.inf  # the session ends the episode
        self.model, self.data = self._env.model, self._env.data
        self.goal = [f"{task.instruction} succeeds"]
        self._textures = [_Texture(self.model.tex(each).data) for each in range(self.model.ntex)]
        _prepare_for_drawing(self.model)
        self._rig = CameraRig(self.model, lambda: self.model, sensing, image_size, _things(self.model), _ALIASES)
        self._note(np.zeros(0), success=False)
        self._as_loaded = self.save_state()
        self.reset(0)

    def reset(self, init_state: int) -> None:
        """As in a new environment: some of Meta-World's tasks would keep things from the episode before."""
        if not 0 <= init_state < len(self._starts):
            raise SimyardError(f"there is no initial state {init_state}; they are 0 to {len(self._starts) - 1}")
        self._as_loaded()
        self._env.set_task(self._starts[init_state])
        self._note(self._env.reset()[0], success=False)

    def step(self, action: object) -> bool:
        numbers = checked_action(action, self.action_space).clip(-1, 1).astype(np.float32)
        state, *_, info = self._env.step(numbers)
        if self.data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number:
            raise UnstablePhysics("the physics became unstable, and MuJoCo reset the scene")
        self._note(state, success=bool(info["success"]))
        return self.success

    def from_delta_pose(self, action: np.ndarray) -> np.ndarray:
        """Less the turn, and in Meta-World's own units."""
        return np.append(action[:3], action[6])

    def observe(self, *, images: bool = True, objects: bool = True) -> Sensors:
        """Under LIBERO's names, with `agent_pos` as LeRobot has it. Meta-World's own 39 numbers are privileged."""
        arrays, half_opening = self._snapshot.arrays, self._state[3] * FULL_OPENING_M / 2
        readings = {
            "agent_pos": self._state[:4].copy(),
            "robot0_joint_pos": arrays["qpos"][:ARM_JOINTS].copy(),
            "robot0_joint_vel": arrays["qvel"][:ARM_JOINTS].copy(),
            "robot0_eef_pos": self._state[:3].copy(),
            "robot0_eef_quat": arrays["xquat"][self.model.body("hand").id, [1, 2, 3, 0]],
            "robot0_gripper_qpos": np.array([half_opening, -half_opening]),
        }
        if images:
            seen = self.pictures(self.cameras) | self._rig.geometry(self._snapshot, self._textures, self.cameras)
            readings |= {name: _mirrored(name, values) for name, values in seen.items()}
        return readings | ({STATE: self._state.copy()} if objects else {})

    def pictures(self, cameras: Sequence[str] = CAMERAS) -> Sensors:
        return self._rig.colour(self._snapshot, self._textures, cameras)

    def snapshot(self) -> Callable[[], Sensors]:
        return partial(self._rig.colour, self._snapshot, self._textures, CAMERAS)

    def scene_state(self) -> None:
        """A privileged policy gets Meta-World's own state among its sensors."""

    def shift_item(self, name: str, shift: list[float]) -> NoReturn:
        raise SimyardError("faults are for LIBERO's suites, not Meta-World's")

    def joint_state(self) -> tuple[np.ndarray, np.ndarray]:
        return self.data.qpos.copy(), self.data.qvel.copy()

    def set_joint_state(self, qpos: np.ndarray, qvel: np.ndarray) -> None:
        self.data.qpos[:], self.data.qvel[:] = qpos, qvel

    def save_state(self) -> Callable[[], None]:
        physics = PhysicsState.of(self.model, self.data, _SET_BY_A_RESET)
        attributes, state, success = _copies(vars(self._env)), self._state, self.success

        def restore() -> None:
            physics.restore(self.model, self.data)
            self._env.__dict__ = _copies(attributes)
            self._note(state, success=success)

        return restore

    def state_hash(self) -> str:
        return hash_of_joints(self.data.qpos)

    def close(self) -> None:
        self._rig.close()

    def _note(self, state: np.ndarray, *, success: bool) -> None:
        self._state, self.success, self.predicates = state, success, [success]
        self._snapshot = SensorSnapshot.of(self.model, self.data)


def _copies(attributes: dict[str, object]) -> dict[str, object]:
    """Meta-World keeps views of MuJoCo's arrays among its own, and those must stay views."""
    return {
        name: copy.copy(value) if isinstance(value, np.ndarray) and value.base is None else value
        for name, value in attributes.items()
    }


def _prepare_for_drawing(model: mujoco.MjModel) -> None:
    """Neither changes any motion. The cameras draw groups 1 and 2, and Meta-World also shows group 0."""
    model.geom_group[model.geom_group == 0] = 1
    for name in _UPSIDE_DOWN:
        turn = model.camera(name).quat
        mujoco.mju_mulQuat(turn, turn.copy(), np.array([0.0, 0, 0, 1]))


def _things(model: mujoco.MjModel) -> dict[str, int]:
    roots = dict.fromkeys(model.body_rootid[model.geom_bodyid].tolist())
    robot = int(model.body("hand").rootid[0])
    return {"robot": robot} | {
        model.body(root).name or f"body_{root}": root for root in roots if root not in (0, robot)
    }


def _mirrored(name: str, values: np.ndarray) -> np.ndarray:
    """Undoes beforehand the mirroring that is part of LIBERO's protocol, and no part of Meta-World's."""
    if is_picture(name):
        return values[:, ::-1]
    return np.abs(values) if name.endswith("_intrinsics") else values
