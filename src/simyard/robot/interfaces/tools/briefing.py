"""What an outside agent is told and shown of the arm and its cameras."""

import numpy as np

from simyard.robot.skills import poses
from simyard.robot.specs.action_spaces import ABSOLUTE_POSE, DELTA_POSE, JOINT_POSITIONS, ActionSpace
from simyard.robot.specs.observations import MASK_NAMES, Sensors, png

# A picture of depth is black only where nothing is seen.
DARKEST = 32

_AXES = """\
Positions are metres in the world: +x is away from the robot's base and towards the camera agentview, +y is to the \
right in its picture, and +z is up. The hand's position is the point between its fingertips. Its orientation \
is roll, pitch and yaw in degrees, about the world's x, y and z in that order. At 0, 0, 0 it points straight down, and \
its fingers open along y, to 0.08 m. A step is a twentieth of a second."""
_ACTIONS = {
    DELTA_POSE: "x, y, z, roll, pitch and yaw from -1 to 1, where 1 moves about 0.01 m or turns about 6 degrees a step",
    ABSOLUTE_POSE: "x, y and z in metres and an axis-angle in radians, where 2.22, 2.22, 0 points straight down",
    JOINT_POSITIONS: "the seven joints in radians",
}
_MASK_COLOURS = {
    **{"black": (0, 0, 0), "grey": (128, 128, 128), "red": (230, 25, 25), "green": (0, 160, 0), "blue": (0, 60, 255)},
    **{"yellow": (255, 235, 0), "cyan": (0, 255, 255), "magenta": (255, 0, 255), "orange": (255, 140, 0)},
    **{"white": (255, 255, 255), "brown": (120, 70, 20), "pink": (255, 180, 200), "purple": (100, 0, 150)},
}


def introduction(space: ActionSpace, cameras: list[str]) -> str:
    return "\n".join(
        [
            _AXES,
            f"An action for robot_move is {_ACTIONS[space]}, and then the gripper: -1 opens and 1 closes.",
            f"The cameras are {', '.join(cameras)}.",
        ]
    )


def arm_in_words(sensors: Sensors) -> str:
    """Describes the arm by its own readings."""
    position = rounded(sensors["robot0_eef_pos"], 3)
    orientation = rounded(poses.in_degrees(poses.of_the_hand(sensors)), 0)
    joints = rounded(sensors["robot0_joint_pos"], 3)
    return (
        f"The hand is at {position}, with roll, pitch and yaw {orientation}. Its joints are {joints}.\n"
        f"The fingers are {np.ptp(sensors['robot0_gripper_qpos']):.3f} m apart."
    )


def shown(readings: Sensors, cameras: tuple[str, ...]) -> tuple[str, list[bytes]]:
    """Gives a legend and the pictures, upright and not mirrored: one row each for colour, depth and masks."""

    def row(kind: str) -> np.ndarray:
        return np.hstack([readings[f"{camera}_{kind}"][::-1] for camera in cameras])

    lines = [f"The picture shows {', then '.join(cameras)}."]
    rows = [row("image")]
    if f"{cameras[0]}_depth" in readings:
        legend, shades = _depth_picture(row("depth"))
        rows.append(shades)
        lines.append(legend)
    if MASK_NAMES in readings:
        names, colours = zip(*_MASK_COLOURS.items(), strict=True)
        rows.append(np.array(colours, np.uint8)[row("mask") % len(colours)])
        colouring = (f"{thing} is {names[label % len(names)]}" for label, thing in enumerate(readings[MASK_NAMES]))
        lines.append(f"The next has masks: {', '.join(colouring)}.")
    for camera in cameras if f"{cameras[0]}_intrinsics" in readings else ():
        intrinsics = np.abs(readings[f"{camera}_intrinsics"])
        to_world = readings[f"{camera}_extrinsics"]
        lines.append(f"{camera}, in OpenCV's terms: K {rounded(intrinsics, 1)}, to the world {rounded(to_world, 3)}.")
    return "\n".join(lines), [png(pixels) for pixels in rows]


def _depth_picture(depth: np.ndarray) -> tuple[str, np.ndarray]:
    """Gives a legend, and the depth as grey levels that span what the cameras see."""
    is_seen = depth > 0
    nearest_m = np.floor(100 * depth.min(where=is_seen, initial=depth.max())) / 100
    farthest_m = np.floor(100 * depth.max() + 1) / 100
    shades = np.where(is_seen, np.interp(depth, (nearest_m, farthest_m), (255, DARKEST)), 0)
    scale = f"from 255 at {nearest_m:.2f} m to {DARKEST} at {farthest_m:.2f} m"
    legend = f"The next has depth, in grey levels that fall evenly {scale}. Black is where nothing is seen."
    return legend, np.rint(shades).astype(np.uint8)


def rounded(values: np.ndarray, places: int) -> object:
    return (values.round(places) + 0.0).tolist()  # the sum turns -0.0 into 0.0
