"""The observation that policies get, and the parts of it that they send on."""

import io
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image

from simyard.robot.specs.actions import EpisodeError

Sensors = dict[str, np.ndarray]  # readings and pictures, under LIBERO's names

CAMERAS = ("agentview", "robot0_eye_in_hand")
MASK_NAMES = "mask_names"
FRONT = "agentview_image"
WRIST = "robot0_eye_in_hand_image"
STATE_KEYS = ["robot0_joint_pos", "robot0_joint_vel", "robot0_eef_pos", "robot0_eef_quat", "robot0_gripper_qpos"]
FRONT_NAMES = ("front_camera", FRONT, "front", "webcam", "main")
WRIST_NAMES = ("wrist_camera", WRIST, "wrist", "hand", "end_effector")


class WorldPose(NamedTuple):
    """A place and an orientation in the world's frame."""

    position: np.ndarray
    rotation: np.ndarray  # 3 x 3


def for_policies(raw: Sensors) -> Sensors:
    """Gives LIBERO's observation, with its pictures turned by 180 degrees as the standard protocol turns them."""
    pictures = (name for name in raw if is_picture(name))
    turned = {name: _turned(raw[name]) for name in pictures}
    aliases = {alias: turned[name] for alias, name in (FRONT_NAMES[:2], WRIST_NAMES[:2]) if name in turned}
    return raw | turned | aliases


def _turned(picture: np.ndarray) -> np.ndarray:
    """Turns a picture by 180 degrees, a channel at a time: NumPy copies those several times as fast as pixels."""
    turned = np.empty(picture.shape, picture.dtype)
    for channel in np.ndindex(picture.shape[2:]):
        turned[(..., *channel)] = picture[(..., *channel)][::-1, ::-1]
    return turned


def is_picture(name: str) -> bool:
    return name.endswith(("_image", "_depth", "_mask"))


def grey_pictures(size: int, cameras: Iterable[str] = CAMERAS) -> Sensors:
    return {f"{name}_image": np.full((size, size, 3), 128, np.uint8) for name in cameras}


def side_by_side(pictures: Sensors, *, mirrored: bool) -> np.ndarray:
    """Joins both raw pictures, upright. The protocol's turn also mirrors them, which swaps a task's left and right."""
    return np.hstack([pictures[name][::-1, :: -1 if mirrored else 1] for name in (FRONT, WRIST)])


def png(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def camera(observation: Sensors, names: tuple[str, ...]) -> np.ndarray:
    name = next((name for name in names if observation.get(name) is not None), None)
    if name is None:
        raise EpisodeError(f"a camera is missing: the observation has none of {', '.join(names)}")
    pixels = np.asarray(observation[name])
    pixels = pixels[0] if pixels.ndim == 4 and len(pixels) == 1 else pixels
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise EpisodeError(f"the camera {name} should be height x width x 3 bytes, not {pixels.dtype} {pixels.shape}")
    return pixels


def state_vector(observation: Sensors) -> np.ndarray:
    """Joins the hand's position, its rotation as an axis-angle of up to a whole turn, and the two finger positions."""
    position, quaternion, fingers = (reading(observation, key) for key in STATE_KEYS[2:])
    if (len(position), len(quaternion)) != (3, 4):
        raise EpisodeError("robot0_eef_pos should be 3 numbers, and robot0_eef_quat 4")
    return np.concatenate([position, axis_angle(quaternion), fingers])


def axis_angle(quaternion: np.ndarray) -> np.ndarray:
    """Turns x, y, z and w into a rotation vector of up to a whole turn, as robosuite does."""
    cosine = float(np.clip(quaternion[3], -1, 1))
    sine = math.sqrt(1 - cosine**2)
    return quaternion[:3] * 2 * math.acos(cosine) / sine if sine else np.zeros(3)


def training_state(observation: Sensors) -> np.ndarray:
    """Gives the state as our data sets hold it: Meta-World's own four numbers, or LIBERO's eight."""
    return reading(observation, "agent_pos") if "agent_pos" in observation else state_vector(observation)


def from_state_vector(state: np.ndarray) -> Sensors:
    angle = float(np.linalg.norm(state[3:6]))
    quaternion = np.append(state[3:6] * (math.sin(angle / 2) / angle if angle else 0), math.cos(angle / 2))
    return dict(zip(STATE_KEYS[2:], (state[:3], quaternion, state[6:]), strict=True))


def reading(observation: Sensors, key: str) -> np.ndarray:
    if observation.get(key) is None:
        raise EpisodeError(f"the observation has no {key}")
    return np.asarray(observation[key], np.float64).ravel()
