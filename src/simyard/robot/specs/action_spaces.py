"""What the numbers of an action mean. The last is always the gripper: -1 opens, and 1 closes."""

import math
from dataclasses import dataclass

import numpy as np

_XYZ = ("x", "y", "z")
_GRIPPER = {"Gripper": ("close",)}
_UNIT = (-1.0, 1.0)
_PANDA_JOINTS = (
    *((-2.8973, 2.8973), (-1.7628, 1.7628), (-2.8973, 2.8973), (-3.0718, -0.0698)),
    *((-2.8973, 2.8973), (-0.0175, 3.7525), (-2.8973, 2.8973)),
)
JOINT_NAMES = tuple(f"joint_{number}" for number in range(1, 8))
AXIS_ANGLE_NAMES = ("axis_angle_x", "axis_angle_y", "axis_angle_z")


@dataclass(frozen=True, eq=False)
class ActionSpace:
    """One way to command the arm."""

    name: str
    names: tuple[str, ...]  # of the numbers, in order
    parts: dict[str, tuple[str, ...]]  # their short names, grouped as they are plotted
    bounds: tuple[float, ...]  # each number is useful from minus this to this
    limits: tuple[tuple[float, float], ...]  # each number's lowest and highest value
    range_in_words: str = "-1 to 1"
    clips_the_arm: bool = True  # False if the arm heads for a goal that is past the limits

    @property
    def size(self) -> int:
        return len(self.bounds)

    def excess(self, action: np.ndarray) -> np.ndarray:
        """Measures how far each number is past its limits, as a share of the span between them."""
        low, high = np.transpose(self.limits)
        return np.asarray(np.abs(action - action.clip(low, high)) / (high - low))

    def as_acted(self, action: np.ndarray) -> np.ndarray:
        """Gives the action after the clipping that the simulator does."""
        clipped = action.clip(*np.transpose(self.limits))
        return clipped if self.clips_the_arm else np.append(action[:-1], clipped[-1])


DELTA_POSE = ActionSpace(
    "delta_pose",
    names=(*_XYZ, "roll", "pitch", "yaw", "gripper"),
    parts={"Move": _XYZ, "Turn": ("roll", "pitch", "yaw"), **_GRIPPER},
    bounds=(1,) * 7,
    limits=(_UNIT,) * 7,
)
_POSE_BOUNDS = (2, 2, 2, *[2 * math.pi] * 3, 1)
ABSOLUTE_POSE = ActionSpace(
    "absolute_pose",
    names=(*_XYZ, *AXIS_ANGLE_NAMES, "gripper"),
    parts={"Position": _XYZ, "Axis-angle": _XYZ, **_GRIPPER},
    bounds=_POSE_BOUNDS,
    limits=tuple((-bound, bound) for bound in _POSE_BOUNDS),
    range_in_words="their range (2 m, a whole turn, and -1 to 1 for the gripper)",
    clips_the_arm=False,
)
JOINT_POSITIONS = ActionSpace(
    "joint_positions",
    names=(*JOINT_NAMES, "gripper"),
    parts={"Shoulder": ("1", "2"), "Elbow": ("3", "4"), "Wrist": ("5", "6", "7"), **_GRIPPER},
    bounds=(*[4] * 7, 1),
    limits=(*_PANDA_JOINTS, _UNIT),
    range_in_words="their range (the joints' own, and -1 to 1 for the gripper)",
)
# Meta-World's hand never turns.
DELTA_POSITION = ActionSpace(
    "delta_position", names=(*_XYZ, "gripper"), parts={"Move": _XYZ, **_GRIPPER}, bounds=(1,) * 4, limits=(_UNIT,) * 4
)

ACTION_SPACES = {space.name: space for space in (DELTA_POSE, ABSOLUTE_POSE, JOINT_POSITIONS, DELTA_POSITION)}
