"""Keeps the map up to date, and walks to one frontier after another until none is left."""

import math
from collections.abc import Callable

import numpy as np

from simyard.embodied.language.command import Command
from simyard.embodied.navigation.frontiers import Frontier, find_frontiers
from simyard.embodied.navigation.outdoors import Outdoors
from simyard.embodied.navigation.steering import LOWEST_PITCH_DEG, WALKING_PITCH_DEG, Steering, StepKey, step_key
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.voxel_map import VoxelMap, Walkable
from simyard.spatial.body_size import BodySize
from simyard.spatial.pose import Pose, heading_to, wrapped

LOOK_FROM_M = 1.1  # near enough to see down a flight of stairs
GLANCE_FROM_M = 4.5  # a frontier in plain view this near may need only a turn of the head
GLANCE_DEG = 30.0
DISMISS_M = 0.4
STALLED_SHARE, STALLED_M = 0.5, 0.05  # a move that falls this share short ran into something
STATION_REACH_M, OPEN_M, AT_STATION_M = 4.5, 0.35, 0.3
STATION_SAMPLING, MAX_STATION_DECISIONS = 7, 50
_COMPASS = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
DECISIONS_PER_STRIDE, SPARE_DECISIONS = 2.0, 10  # what a walk is allowed, with its turns
MAX_TRIES = 6  # decisions in which a frontier comes no nearer


class Explorer:
    """Maps what the agent sees, and walks it to what is still unseen.

    Call `add_view` at each decision, then `explore` or `walk_to`, and set `last_move` to what the body is told.
    """

    def __init__(
        self,
        body: BodySize,
        steering: Steering,
        first: DepthView,
        *,
        may_go_out: bool = False,
        may_change: bool = False,
    ) -> None:
        """`may_change` is for a building whose doors open, and whose people move."""
        self.voxels = VoxelMap(body, first.pose.feet, may_change=may_change)
        self.pose = first.pose
        self.steering = steering
        self._outdoors = None if may_go_out else Outdoors(first)
        self._blocked: set[StepKey] = set()
        self._walkable: Walkable | None = None
        self.frontiers: list[Frontier] = []
        self.path = np.zeros((0, 3))
        self.trail = [first.pose.feet]
        self.last_move = Command()
        self._glances: list[Pose] = []
        self._target: np.ndarray | None = None
        self._nearest_m = math.inf
        self._tries = 0
        self._views, self._turn_deg = steering.circle(first.camera.view_width_deg)
        self._stations = [np.array(first.pose.feet)]  # where it has turned a circle
        self._station: np.ndarray | None = None  # where it will next
        # It first turns a circle to see the room, and another to see the floor at its feet.
        self._circle_pitches = [steering.walking_pitch_deg] * (self._views - 1) + [LOWEST_PITCH_DEG] * self._views

    def begin_search(self) -> None:
        """Forgets where it was going and where it has swept, and keeps its map."""
        self._target = self._station = None
        self._stations = self._stations[:1]

    def add_view(self, view: DepthView) -> None:
        """Adds a view to the map. A move that fell well short ran into something that the map lacks."""
        before = self.pose
        self.pose = view.pose
        wanted = self.last_move.distance
        self.voxels.add_view(view)
        if self._outdoors:
            self._outdoors.add_view(view)
        moved = math.dist(before.feet[:2], view.pose.feet[:2])
        veer = wrapped(heading_to(before.feet, view.pose.feet) - view.pose.yaw) if moved > STALLED_M else 0.0
        shortfall = wanted - moved * math.cos(math.radians(veer))
        self.voxels.add_walk(before.feet if shortfall < STALLED_M else view.pose.feet, view.pose.feet)
        if shortfall > STALLED_SHARE * wanted > 0:
            # A body slides along what stops it, so that lies square to the way it went.
            side_deg = veer - math.copysign(90, veer) if abs(veer) > 20 else 0
            self.voxels.add_bump(view.pose.feet, view.pose.yaw + side_deg)
            self._blocked.add(step_key(view.pose))
        self.trail += [view.pose.feet] if moved else []
        self._glances += [view.pose] if view.pose.pitch > 1.5 * WALKING_PITCH_DEG else []
        self._walkable = None
        self.last_move = Command()

    @property
    def walkable(self) -> Walkable:
        """Where it can walk now."""
        self._walkable = self._walkable or self.voxels.walkable(self.pose.feet)
        return self._walkable

    @property
    def is_sweeping(self) -> bool:
        """True during a circle of its second round, whose views may show a known thing from a better side."""
        return len(self._stations) > 1 and bool(self._circle_pitches)

    def walk_to(self, spot: int) -> Command:
        self.path = self.walkable.path_to(spot)
        return self.steering.walk(self.pose, self.path, self.walkable, self._blocked)

    def spot_at(self, place: np.ndarray) -> int:
        return int(np.linalg.norm(self.walkable.spots - place, axis=1).argmin())

    def has_time_beyond(self, spot: int, decisions_left: int) -> bool:
        """True if it could do something else first, and still walk to the spot."""
        strides = self.walkable.costs_m[spot] / max(self.steering.stride_m, 0.01)
        return bool(decisions_left > DECISIONS_PER_STRIDE * strides + SPARE_DECISIONS)

    def explore(self, promise: Callable[[np.ndarray], float]) -> Command | None:
        """Returns the next move towards a frontier, or None when it has seen all that it can get to."""
        if self._circle_pitches:
            return self._turn()

        def indoors(place: np.ndarray) -> float:
            return 0.0 if self._is_outdoors(place) else promise(place)

        while frontiers := find_frontiers(self.voxels, self.walkable, indoors, self._target):
            self.frontiers = frontiers
            if command := self._toward(frontiers[0]):
                return command
            self.voxels.dismiss(frontiers[0].position, DISMISS_M)
            self._walkable = self._target = None
        self.frontiers = []
        return None

    def sweep(self) -> Command | None:
        """Turns a circle in each part of the floor, once no frontier is left.

        Returns None when it has been to them all.
        """
        if not self._circle_pitches and self._station is None:
            self._station = self._next_station()
            self._tries = 0
        elif not self._circle_pitches and self._station is not None and self._has_arrived(self._station):
            self._stations.append(self._station)
            self._station = None
            self._circle_pitches = [self.steering.walking_pitch_deg] * self._views
        if self._circle_pitches:
            return self._turn()
        if self._station is None:
            return None
        self._tries += 1
        return self.walk_to(self.spot_at(self._station))

    def _has_arrived(self, station: np.ndarray) -> bool:
        return self._tries > MAX_STATION_DECISIONS or self.walkable.costs_m[self.spot_at(station)] < AT_STATION_M

    def _is_outdoors(self, place: np.ndarray) -> bool:
        return bool(self._outdoors and self._outdoors.holds(place))

    def _next_station(self) -> np.ndarray | None:
        """Finds the nearest open floor that no earlier circle had in view."""
        spots = self.walkable.spots
        for spot in np.argsort(self.walkable.costs_m)[::STATION_SAMPLING]:
            if self._is_outdoors(place := spots[spot]):
                continue
            near = (station for station in self._stations if math.dist(station, place) < STATION_REACH_M)
            is_covered = any(self.voxels.is_in_sight(station, place + (0, 0, 1)) for station in near)
            if not is_covered and all(self.walkable.is_straight(place, place + OPEN_M * way) for way in _COMPASS):
                return np.asarray(place)
        return None

    def _turn(self) -> Command:
        return Command(yaw_delta=self._turn_deg, pitch_delta=round(self._circle_pitches.pop(0) - self.pose.pitch, 1))

    def _toward(self, frontier: Frontier) -> Command | None:
        """Returns the next move to a frontier, or None if a close look did not clear it or it cannot be got to."""
        place = frontier.position
        cost_m = self.walkable.costs_m[frontier.spot]
        if self._target is None or np.linalg.norm(place - self._target) > DISMISS_M or cost_m < self._nearest_m - 0.2:
            self._nearest_m = cost_m
            self._tries = 0
        self._target = place
        self._tries += 1
        if self._tries > MAX_TRIES:
            return None
        eye_height = self.voxels.body.eye_height
        distance = math.dist(place[:2], self.pose.feet[:2])
        is_in_view = -1 < place[2] - self.pose.z < 0.8 and self.voxels.is_in_sight(self.pose.feet, place + (0, 0, 0.1))
        heading = heading_to(self.pose.feet, tuple(place))
        if is_in_view and distance <= GLANCE_FROM_M and not self._has_glanced(heading):
            return self.steering.gaze(self.pose, heading)
        if is_in_view and distance <= LOOK_FROM_M + 0.2:
            return self.steering.face(self.pose, eye_height, place)
        if distance < 0.2:
            return None
        command = self.walk_to(frontier.spot)
        if is_in_view and cost_m < distance + 1 and distance - command.distance < LOOK_FROM_M:
            return Command(round(distance - LOOK_FROM_M, 2), 0, command.yaw_delta, command.pitch_delta)
        return command

    def _has_glanced(self, heading: float) -> bool:
        return any(
            math.dist(pose.feet, self.pose.feet) < LOOK_FROM_M and abs(wrapped(pose.yaw - heading)) < GLANCE_DEG
            for pose in self._glances
        )
