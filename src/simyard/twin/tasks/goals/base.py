"""Goals that the world checks: reach, see, or visit in order."""

import math
from collections.abc import Callable
from typing import cast

import numpy as np

from simyard.scenes.building.names import in_words
from simyard.scenes.building.regions import grown, is_in_any, regions_named
from simyard.scenes.building.words import spaced, without_numbering
from simyard.scenes.model import Scene
from simyard.spatial.body import Body, point
from simyard.spatial.nav_graph import Lattice
from simyard.spatial.pose import Point, Pose
from simyard.spatial.route import Route
from simyard.twin.agents.given import point_in_words
from simyard.twin.config import MARKER_COLOURS, GoalConfig
from simyard.twin.sensors.camera import CameraConfig, Frame, Renderer
from simyard.twin.tasks.nearest_viewpoint import ESTIMATE_SLACK, nearest_viewpoint
from simyard.twin.tasks.targets import find_target
from simyard.twin.tasks.view_estimates import part_near, view_shares

# Keeps a spot in a room when a command to walk there is rounded to a millimetre.
ROOM_MARGIN_M = 0.015


class Goal:
    """Checks one agent's goal, and finds the way to it for scores and the oracle."""

    def __init__(
        self, config: GoalConfig, body: Body, camera: CameraConfig, renderer: Renderer, view_spacing_m: float = 0.0
    ) -> None:
        """With a `view_spacing_m`, the way to a see goal is found sooner, and may be about that much too long."""
        self.config = config
        self.targets = [find_target(body.space.scene, reference) for reference in config.targets]
        self._body, self._camera, self._renderer, self._view_spacing_m = body, camera, renderer, view_spacing_m

    def stops_done(self, before: int, pose: Pose, look: Callable[[], Frame]) -> int:
        """How many stops are done at this pose, when `before` were done already. A stop that is done stays done."""
        done = before
        while done < len(self.targets) and self._is_met(done, pose, look):
            done += 1
        return done

    def route(self, lattice: Lattice, feet: Point, untried: np.ndarray | None = None) -> Route:
        """The shortest way from `feet` to the goal. It ends each leg on one of the `untried` spots."""
        untried = np.ones(len(lattice.spots), bool) if untried is None else untried
        if not self.config.see:
            return Route(lattice, [self.region(stop, lattice) & untried for stop in range(len(self.targets))])

        def measure(spot: int) -> float:
            gaze = self.best_gaze(point(lattice.spots[spot]))
            return self._view(self._renderer.render(self._camera, self._body.eye(gaze)), gaze)

        end = nearest_viewpoint(lattice, feet, self._estimated_views(lattice, ESTIMATE_SLACK), measure, untried)
        return Route(lattice, [np.arange(len(lattice.spots)) == end])

    def region(self, stop: int, lattice: Lattice, view_margin: float = 1.0) -> np.ndarray:
        """Which spots a stop can be done from. For a see goal, it is an estimate."""
        target, spots = self.targets[stop], lattice.spots
        if self.config.see:
            return self._estimated_views(lattice, view_margin) >= view_margin
        if target.is_room:
            return is_in_any([grown(room, -ROOM_MARGIN_M) for room in target.regions], spots)
        # The hair's margin keeps a spot inside when a command to walk there is rounded to a millimetre.
        within_m = 0.99 * self.config.within_m
        question = ("reach", *target.identity, within_m, self._body.settings.eye_height)
        return lattice.remembered(question, lambda: [target.is_reached_from(self._body, spots, within_m)])[0]

    def best_gaze(self, feet: Point) -> Pose:
        """The pose on this spot that faces most of the target."""
        target = part_near(self.targets[0], np.add(feet, (0, 0, self._body.settings.eye_height / 2)))
        x, y, z = target.direction_from(self._body, feet, self._camera)
        lowest, highest = self._body.pitch_range
        pitch = min(max(math.degrees(math.atan2(z, math.hypot(x, y))), lowest), highest)
        return Pose(*feet, round(math.degrees(math.atan2(y, x)), 1), round(pitch, 1))

    def _estimated_views(self, lattice: Lattice, at_least: float) -> np.ndarray:
        (target,), needed, spacing_m = self.targets, self.config.min_view_share, self._view_spacing_m

        def shares() -> list[np.ndarray]:
            return [view_shares(target, self._body, lattice.spots, self._camera, needed * at_least, spacing_m)]

        question = ("see", *target.identity, needed * at_least, spacing_m, self._body.settings.eye_height, self._camera)
        return np.asarray(lattice.remembered(question, shares)[0] / needed)

    def _view(self, frame: Frame, pose: Pose) -> float:
        """How much of the picture the target fills, where 1 is just enough."""
        pixels = self.targets[0].pixels_in(frame, self._body.space.scene, self._camera, self._body.eye(pose))
        return float(pixels.mean()) / self.config.min_view_share

    def _is_met(self, stop: int, pose: Pose, look: Callable[[], Frame]) -> bool:
        if self.config.see:
            return self._view(look(), pose) >= 1
        return bool(self.targets[stop].is_reached_from(self._body, np.array([pose.feet]), self.config.within_m)[0])


def target_name(config: GoalConfig, stop: int) -> str | None:
    """What a stop is called. A point with no marker has no name."""
    if config.markers:
        return f"{list(MARKER_COLOURS)[stop]} ball"
    target = config.targets[stop]
    return in_words(target) if isinstance(target, str) else None


def goal_prompt(config: GoalConfig, scene: Scene | None = None) -> str:
    """The goal as an instruction to the agent. Only with the scene can it tell a room from a thing."""
    things, last = [_described(config, stop, scene) for stop in range(len(config.targets))], config.targets[-1]
    regions = regions_named(scene, last) if scene and isinstance(last, str) else ()
    is_room = any(region.kind == "room" for region in regions)
    if config.see:
        order, arrived = f"Find {things[0]} and look at it.", "are looking at it"
    elif config.visit:
        order = f"Go to {', then to '.join(things)}." + (" Touch each one." if config.markers else "")
        arrived = "are in the last one" if is_room else f"are within {config.within_m:g} m of the last one"
    elif is_room:
        order, arrived = f"Find {things[0]} and go into it.", "are in it"
    else:
        order = f"Find {things[0]} and {'touch' if config.markers else 'get close to'} it."
        arrived = f"are within {config.within_m:g} m of it"
    return f'{order} Say "done" when you {arrived}, and not before.' if config.needs_done else order


def _described(config: GoalConfig, stop: int, scene: Scene | None) -> str:
    target = config.targets[stop]
    if scene and isinstance(target, str) and (regions := regions_named(scene, target)):
        words = spaced(target).removeprefix("the ")
        # "Office 12" keeps its number, which may be on its door.
        return f"the {words}" if words == without_numbering(words) else regions[0].name
    if (name := target_name(config, stop)) is not None:
        return f"the {name.removeprefix('the ')}"
    return point_in_words(cast(Point, target))
