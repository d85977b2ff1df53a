"""Goals that the world checks: reach, see, or visit in order."""

from collections.abc import Callable

import numpy as np

from simyard.twin.body import Body
from simyard.twin.config import GoalConfig
from simyard.twin.names import in_words
from simyard.twin.pose import Point, Pose
from simyard.twin.render.camera import CameraConfig, Frame
from simyard.twin.targets import find_target


class Goal:
    def __init__(self, config: GoalConfig, body: Body, camera: CameraConfig) -> None:
        self.config = config
        self.targets = [find_target(body.space.scene, reference) for reference in config.targets]
        self._body = body
        self._camera = camera

    def stops_done(self, before: int, pose: Pose, look: Callable[[], Frame]) -> int:
        """How many stops are done at this pose, when `before` were done already. A stop that is done stays done."""
        done = before
        while done < len(self.targets) and self._is_met(done, pose, look):
            done += 1
        return done

    def region(self, stop: int, spots: np.ndarray, view_margin: float = 1.0) -> np.ndarray:
        """Which spots a stop can be done from."""
        target, config = self.targets[stop], self.config
        if not config.see:
            # The hair's margin keeps a spot inside when a command to walk there is rounded to a millimetre.
            return target.is_reached_from(self._body, spots, 0.99 * config.within_m)
        needed = config.min_view_share * view_margin
        return target.view_share_from(self._body, spots, self._camera, needed) >= needed

    def _is_met(self, stop: int, pose: Pose, look: Callable[[], Frame]) -> bool:
        target = self.targets[stop]
        if self.config.see:
            return bool(np.isin(look().prim_ids, target.prims).mean() >= self.config.min_view_share)
        return bool(target.is_reached_from(self._body, np.array([pose.feet]), self.config.within_m)[0])


def goal_prompt(config: GoalConfig) -> str:
    things = [_described(target) for target in config.targets]
    if config.visit:
        return f"Go to {', then to '.join(things)}."
    return f"Find {things[0]} and {'look at it' if config.see else 'get close to it'}."


def _described(target: str | Point) -> str:
    if isinstance(target, str):
        return f"the {in_words(target).removeprefix('the ')}"
    return f"the point ({target[0]:.2f}, {target[1]:.2f}, {target[2]:.2f})"
