"""The cameras of a benchmark that runs in MuJoCo."""

from collections.abc import Callable, Sequence

import numpy as np

from simyard.physics.cameras.rig import CameraRig, CameraSettings
from simyard.physics.snapshot import SensorSnapshot
from simyard.robot.config import RobotConfig
from simyard.robot.specs.observations import CAMERAS, MASK_NAMES, Sensors


def camera_settings(config: RobotConfig) -> CameraSettings:
    return CameraSettings(
        config.cameras, config.picture_size, config.fast_camera, config.depth, config.masks, config.calibration
    )


class MujocoCameras:
    """Draws whatever moment the physics last captured, and each camera once for that moment."""

    def __init__(self, rig: CameraRig, latest: Callable[[], SensorSnapshot]) -> None:
        self.size = rig.settings.size
        self.names = rig.settings.cameras
        self.available = rig.camera_names
        self.mask_names = rig.mask_names
        # Gives what is done to this moment's colour pictures, such as adding noise.
        self.effect_now: Callable[[], Callable[[Sensors], Sensors]] = lambda: dict
        self._rig = rig
        self._latest = latest
        self._drawn_moment: SensorSnapshot | None = None
        self._drawn: Sensors = {}

    def pictures(self, names: Sequence[str] = CAMERAS) -> Sensors:
        moment = self._latest()
        if moment is not self._drawn_moment:
            self._drawn_moment = moment
            self._drawn = {}
        if missing := [name for name in names if f"{name}_image" not in self._drawn]:
            self._drawn |= self._rig.colour(moment, missing)
        return self.effect_now()({f"{name}_image": self._drawn[f"{name}_image"].copy() for name in names})

    def readings(self, names: Sequence[str]) -> Sensors:
        return self.pictures(names) | self.geometry(names)

    def geometry(self, names: Sequence[str]) -> Sensors:
        readings = self._rig.geometry(self._latest(), names)
        if self._rig.settings.masks:
            readings[MASK_NAMES] = np.array(self.mask_names)
        return readings

    def snapshot(self) -> Callable[[], Sensors]:
        moment = self._latest()
        effect = self.effect_now()
        return lambda: effect(self._rig.colour(moment, CAMERAS))

    def close(self) -> None:
        self._rig.close()
