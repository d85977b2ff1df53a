"""Applies a run's `conventions` to observations and actions. The session calls it, so it holds for every policy."""

import warnings
from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.specs.conventions import STATE_SETTINGS, Conventions
from simyard.robot.specs.observations import (
    CAMERAS,
    FRONT_NAMES,
    STATE_KEYS,
    WRIST_NAMES,
    Sensors,
    axis_angle,
    from_state_vector,
    is_picture,
)

BASE = "robot0_base"
# From the frame of the Panda's hand, which `robot0_eef_quat` gives, to that of the site that the controller steers.
HAND_TO_SITE = np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 1]])
_POSITION, _QUATERNION, _FINGERS = STATE_KEYS[2:]
_FLIPPED_AXES = {"as_is": set(), "flip_vertical": {0}, "flip_horizontal": {1}, "rotate_180": {0, 1}}
_CAMERA_READINGS = ("image", "depth", "mask", "intrinsics", "extrinsics")
# From a policy's gripper commands to the benchmark's.
GRIPPERS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "as_is": lambda command: command,
    "inverted": lambda command: -command,
    "zero_closes": lambda command: 1 - 2 * command,
    "zero_opens": lambda command: 2 * command - 1,
}


def adapt_sensors(sensors: Sensors, conventions: Conventions, simulator: Simulator) -> Sensors:
    """Gives the sensors as the policy expects them."""
    changed = conventions.changed
    if not changed:
        return sensors
    sensors = _with_pictures_changed(_swapped(sensors) if conventions.cameras == "swapped" else sensors, conventions)
    return sensors | _state(sensors, conventions, simulator) if STATE_SETTINGS & changed.keys() else sensors


def adapt_action(action: np.ndarray, conventions: Conventions) -> np.ndarray:
    """Gives one of the policy's actions as the benchmark expects it."""
    move = action[:3] * conventions.action_scale * conventions.move_scale
    turn = action[3:-1] * conventions.action_scale * conventions.turn_scale
    if conventions.action_rotation == "inverted":
        turn = -turn
    elif conventions.action_rotation == "yaw_first":
        turn = turn[::-1]
    return np.array([*move, *turn, GRIPPERS[conventions.gripper](action[-1])])


def shortest(quaternion: np.ndarray) -> np.ndarray:
    """Gives the same rotation as one of at most half a turn."""
    return -quaternion if quaternion[3] < 0 else quaternion


def _swapped(sensors: Sensors) -> Sensors:
    swapped = dict(sensors)
    for reading in _CAMERA_READINGS:
        front, wrist = (f"{camera}_{reading}" for camera in CAMERAS)
        if front in sensors:
            swapped |= {front: sensors[wrist], wrist: sensors[front]}
    return swapped


def _with_pictures_changed(sensors: Sensors, conventions: Conventions) -> Sensors:
    own_flips = dict(zip(CAMERAS, (conventions.front_image, conventions.wrist_image), strict=True))
    changed = dict(sensors)
    for name in filter(is_picture, sensors):
        camera, _, reading = name.rpartition("_")
        axes = _FLIPPED_AXES[conventions.image] ^ _FLIPPED_AXES[own_flips.get(camera, "as_is")]
        if reading == "image" and (matrix := f"{camera}_intrinsics") in sensors:
            changed[matrix] = _flipped_intrinsics(sensors[matrix], axes, sensors[name].shape)
        if reading == "image" and conventions.channels == "bgr":
            axes = axes | {2}
        changed[name] = np.ascontiguousarray(np.flip(sensors[name], tuple(axes)))
    return changed | {alias: changed[name] for alias, name in (FRONT_NAMES[:2], WRIST_NAMES[:2]) if name in changed}


def _flipped_intrinsics(matrix: np.ndarray, axes: set[int], shape: tuple[int, ...]) -> np.ndarray:
    flipped = matrix.copy()
    for axis in axes:
        row = 1 - axis  # the matrix gives a pixel's column first
        flipped[row] = (shape[axis] - 1) * matrix[2] - matrix[row]
    return flipped


def _state(sensors: Sensors, conventions: Conventions, simulator: Simulator) -> Sensors:
    position = sensors[_POSITION]
    if conventions.state_origin != "world":
        base = simulator.require_items().data.body(BASE).xpos
        position = position - base if conventions.state_origin == "base" else position + base
    quaternion = sensors[_QUATERNION]
    if conventions.state != "readings":
        turn = Rotation.from_matrix(HAND_TO_SITE if conventions.state == "controller" else HAND_TO_SITE.T)
        quaternion = (Rotation.from_quat(quaternion) * turn).as_quat()
    quaternion = _QUATERNION_LAYOUTS[conventions.quaternion](_ROTATION_FORMS[conventions.state_rotation](quaternion))
    fingers = -sensors[_FINGERS] if conventions.state_fingers == "negated" else sensors[_FINGERS]
    return {_POSITION: position, _QUATERNION: quaternion, _FINGERS: fingers}


def _carrying_euler_angles(quaternion: np.ndarray) -> np.ndarray:
    """Gives the quaternion whose axis-angle is this one's roll, pitch and yaw, which every client then sends."""
    with warnings.catch_warnings(action="ignore"):  # in gimbal lock, any of the equal answers will do
        angles = Rotation.from_quat(quaternion).as_euler("xyz")
    return from_state_vector(np.concatenate([np.zeros(3), angles]))[_QUATERNION]


_ROTATION_FORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "axis_angle": lambda quaternion: quaternion,
    "shortest": shortest,
    "negated": np.negative,
    "euler": _carrying_euler_angles,
    "undo_euler": lambda quaternion: Rotation.from_euler("xyz", axis_angle(quaternion)).as_quat(),
}
_QUATERNION_LAYOUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "xyzw": lambda quaternion: quaternion,
    "wxyz": lambda quaternion: np.roll(quaternion, 1),
    "undo_wxyz": lambda quaternion: np.roll(quaternion, -1),
    "conjugate": lambda quaternion: quaternion * [-1, -1, -1, 1],
}
