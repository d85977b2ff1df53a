"""The observation that vla-eval's LIBERO benchmark sends, to the same precision."""

import math

import numpy as np
from pydantic import BaseModel, ConfigDict
from scipy.spatial.transform import Rotation

from simyard.robot.policies.adapter import HAND_TO_SITE, shortest
from simyard.robot.policies.base import Observation
from simyard.robot.specs import observations
from simyard.robot.specs.observations import Sensors, WorldPose


class BenchmarkParams(BaseModel):
    """The arguments of vla-eval's LIBERO benchmark, which a server may set in its greeting. It drops any others."""

    model_config = ConfigDict(frozen=True)

    send_wrist_image: bool = False
    send_state: bool = False
    quat_no_antipodal: bool = False
    absolute_action: bool = False
    suite: str | None = None
    seed: int | None = None
    env_seed: int | None = None
    max_steps: int | None = None
    num_steps_wait: int | None = None


def request_for(observation: Observation, params: BenchmarkParams, controller: WorldPose | None) -> dict[str, object]:
    """Builds a request with only what was asked for, since some servers take every picture that they are sent."""
    sensors = observation.sensors
    images = {"agentview": observations.camera(sensors, observations.FRONT_NAMES)}
    if params.send_wrist_image:
        images["wrist"] = observations.camera(sensors, observations.WRIST_NAMES)
    request: dict[str, object] = {"images": images, "task_description": observation.instruction}
    if params.send_state:
        position, turn, fingers = (observations.reading(sensors, key) for key in observations.STATE_KEYS[2:])
        rotation = _axis_angle(turn if params.quat_no_antipodal else shortest(turn))
        request["states"] = np.concatenate([position, rotation, fingers])
        request["controller_states"] = _controller_state(controller or _pose_from_readings(sensors), fingers)
    return request


def _controller_state(pose: WorldPose, fingers: np.ndarray) -> np.ndarray:
    rotation = _axis_angle(shortest(_quaternion(pose.rotation.astype(np.float32).astype(np.float64))))
    return np.concatenate([pose.position, rotation, fingers]).astype(np.float32)


def _pose_from_readings(sensors: Sensors) -> WorldPose:
    """Works out where the controller has the hand, for a caller that has readings and no LIBERO simulator."""
    hand = Rotation.from_quat(observations.reading(sensors, "robot0_eef_quat")).as_matrix()
    return WorldPose(observations.reading(sensors, "robot0_eef_pos"), hand @ HAND_TO_SITE)


def _axis_angle(quaternion: np.ndarray) -> np.ndarray:
    return observations.axis_angle(quaternion).astype(np.float32)


def _quaternion(matrix: np.ndarray) -> np.ndarray:
    """Gives x, y, z and w by Shepperd's method. SciPy and MuJoCo normalise theirs, which changes the last digits."""
    trace = matrix.trace()
    skew = (matrix - matrix.T)[[2, 0, 1], [1, 2, 0]]
    # Four times the product of each two of the quaternion's numbers. Any row is a multiple of the quaternion.
    products = np.block([[matrix + matrix.T + (1 - trace) * np.eye(3), skew[:, None]], [skew, 1 + trace]])
    largest = 3 if trace > 0 else int(matrix.diagonal().argmax())
    return np.asarray(products[largest] / (2 * math.sqrt(products[largest, largest])))
