"""What a Gymnasium environment observes: a policy's sensors, and short names for those that trainers use most."""

from typing import Any

import numpy as np
from gymnasium import spaces

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.config import RobotConfig
from simyard.robot.specs.action_spaces import JOINT_POSITIONS
from simyard.robot.specs.observations import CAMERAS, FRONT_NAMES, WRIST_NAMES, Sensors, training_state
from simyard.worlds.spaces import picture

LARGEST_READING = 1e4
LARGEST_STATE = 7  # over a whole turn
_PREFIXES = dict(zip(CAMERAS, ("", "wrist_"), strict=True))


class Observer:
    """Has the observation space, and puts a policy's sensors into it. A second name is for the same array."""

    def __init__(self, simulator: Simulator, config: RobotConfig, *, images: bool) -> None:
        readings = simulator.physics.readings(objects=False)
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-LARGEST_READING, LARGEST_READING, values.shape, np.float64)
            for name, values in readings.items()
        }
        self._sources = {name: name for name in parts}
        for camera in config.cameras if images else ():
            for kind, space in _camera_spaces(config, len(simulator.cameras.mask_names)).items():
                source = f"{camera}_{kind}"
                aliases = [alias for alias, own, *_ in (FRONT_NAMES, WRIST_NAMES) if own == source]
                for name in (source, f"{_PREFIXES.get(camera, f'{camera}_')}{kind}", *aliases):
                    parts[name] = space
                    self._sources[name] = source
        if simulator.physics.action_space is JOINT_POSITIONS:
            bounds = np.array(JOINT_POSITIONS.bounds[:-1], np.float32)
            parts["joints"] = spaces.Box(-bounds, bounds)
            self._sources["joints"] = "robot0_joint_pos"
        state = spaces.Box(-LARGEST_STATE, LARGEST_STATE, training_state(readings).shape, np.float32)
        self.space = spaces.Dict({"state": state, **parts})

    def observation(self, sensors: Sensors) -> Sensors:
        own = {
            name: sensors[source].astype(self.space[name].dtype, copy=False) for name, source in self._sources.items()
        }
        return {"state": training_state(sensors).astype(np.float32), **own}


def _camera_spaces(config: RobotConfig, labels: int) -> dict[str, spaces.Box]:
    size = config.picture_size
    found = {"image": picture(size, size)}
    if config.depth:
        found["depth"] = spaces.Box(0, np.inf, (size, size), np.float32)
    if config.masks:
        found["mask"] = spaces.Box(0, labels - 1, (size, size), np.uint8)
    if config.calibration:
        found["intrinsics"] = spaces.Box(-np.inf, np.inf, (3, 3), np.float32)
        found["extrinsics"] = spaces.Box(-np.inf, np.inf, (4, 4), np.float32)
    return found
