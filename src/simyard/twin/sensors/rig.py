"""The camera and the other sensors that one body carries."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from simyard.embodied.camera import CameraConfig, Frame, Renderer
from simyard.spatial.body import Body
from simyard.spatial.pose import Pose, wrapped
from simyard.twin.sensors.reading import SensorReading, blind_frame, read_sensors

GREY = 128  # all that a blind agent sees
MAX_VIEWS_ROUND = 8  # a camera under 45 degrees wide leaves gaps, rather than fill a request with pictures

Figures = Mapping[int, Pose]  # the other agents and the markers, by their figures' numbers


@dataclass
class SensorRig:
    """Draws one body's views, and withholds what a blind agent may not have."""

    body: Body
    camera: CameraConfig
    renderer: Renderer
    declared: Collection[str] = ()  # of depth, masks and camera
    is_blind: bool = False
    keeps_depth: bool = False  # even when blind
    _last: tuple[Pose, Figures, Frame] | None = field(default=None, init=False)

    def true_view(self, pose: Pose, figures: Figures) -> Frame:
        """Draws the view. The one that checks a goal is kept for the next decision, unless someone moves."""
        if not self._last or self._last[:2] != (pose, figures):
            self._last = pose, figures, self.renderer.render(self.camera, self.body.eye(pose), figures)
        return self._last[2]

    def view(self, pose: Pose, figures: Figures) -> Frame:
        """Returns the view as the agent's mind gets it."""
        if not self.is_blind:
            return self.true_view(pose, figures)
        grey = self._grey()
        return replace(grey, depth=self.true_view(pose, figures).depth) if self.keeps_depth else grey

    def views_round(self, pose: Pose, figures: Figures) -> list[tuple[float, np.ndarray]]:
        """Draws the pictures that complete the circle with the present one, each with the turn that leads to it."""
        count = min(math.ceil(360 / self.camera.view_width_deg), MAX_VIEWS_ROUND)
        views = []
        for number in range(1, count):
            turn_deg = wrapped(round(360 * number / count))
            eye = self.body.eye(replace(pose, yaw=wrapped(pose.yaw + turn_deg)))
            frame = self._grey() if self.is_blind else self.renderer.render(self.camera, eye, figures)
            views.append((turn_deg, frame.rgb))
        return views

    def read(self, frame: Frame, pose: Pose, team: Sequence[str]) -> SensorReading | None:
        """Reads the declared sensors from a view, if there are any. `team` is in the order of the figures."""
        if not self.declared:
            return None
        return read_sensors(self.declared, frame, self.camera, self.body.eye(pose), self.body.space.scene, team)

    def _grey(self) -> Frame:
        return blind_frame(np.full((self.camera.height, self.camera.width, 3), GREY, np.uint8))
