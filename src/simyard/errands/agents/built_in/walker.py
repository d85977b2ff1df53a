"""The built-in agent's eyes and legs: the navigator's map, and the moves that bring a point within reach."""

import math
from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.command import Command
from simyard.embodied.navigation.explorer import Explorer
from simyard.embodied.navigation.steering import Steering
from simyard.embodied.navigation.view import DepthView
from simyard.errands.agents.built_in.patches import STRIDE_PX, Patch, patches_in
from simyard.errands.agents.observation import Observation
from simyard.errands.events import Action
from simyard.spatial.body_size import BodySize

T = TypeVar("T")
Steps = Generator[Action, None, T]  # yields actions, and after each goes on with the new view

PERSON_RADIUS_M = 0.5
HANDLES_FROM_M, HANDLES_WITHIN_M = 0.85, 1.35
ARRIVED_M = 0.2
MAX_WALK_STEPS = 40
SPOTS_TRIED = 60
STAYING_BONUS_M = 0.35


class Walker:
    """Holds the present view, and the map of all views. People are left out of the map, since they move on."""

    def __init__(self, body: BodySize, camera: CameraConfig, stride_m: float, first: Observation) -> None:
        self._body = body
        self._camera = camera
        self.explorer = Explorer(body, Steering(stride_m), self._view_of(first), may_go_out=True, may_change=True)

    def take_in(self, seen: Observation) -> None:
        self.seen = seen
        self.view = view = self._view_of(seen)
        self.points = view.points(stride=STRIDE_PX)
        self.patches = patches_in(view, self.points)
        self.shirts = [patch for patch in self.patches if patch.may_be_a_shirt]
        if seen.result.endswith("ran into someone."):
            self.explorer.last_move = Command()  # or the map would keep an obstacle there
        self.explorer.add_view(self._without(self.shirts))

    def move(self, command: Command) -> Action:
        self.explorer.last_move = command
        return Action("move", command.as_written())

    def face(self, point: np.ndarray) -> Steps[None]:
        if command := self.explorer.steering.face(self.view.pose, self._body.eye_height, point):
            yield self.move(command)

    def tilt_to(self, pitch_deg: float) -> Action:
        return self.move(Command(pitch_delta=pitch_deg - self.view.pose.pitch))

    def pixel_near(self, point: np.ndarray) -> tuple[int, int]:
        """Finds the pixel that shows the surface nearest to a point."""
        distances = np.nan_to_num(np.linalg.norm(self.points - point, axis=2), nan=np.inf)
        row, column = np.unravel_index(distances.argmin(), distances.shape)
        return STRIDE_PX * int(column), STRIDE_PX * int(row)

    def come_to(self, point: np.ndarray, seen_from: np.ndarray) -> Steps[bool]:
        """Walks to where a point is in reach, from its open side, and faces it. False if no way is known."""
        for _ in range(MAX_WALK_STEPS):
            if (spot := self._spot_before(point, seen_from)) is None:
                return False
            if self.explorer.walkable.costs_m[spot] <= ARRIVED_M or self.distance_m(self._at(spot)) <= ARRIVED_M:
                yield from self.face(point)
                return True
            yield self.move(self.explorer.walk_to(spot))
        return False

    def walk_m(self, place: np.ndarray) -> float:
        """Estimates the walk to a place on the floor."""
        spot = self.explorer.spot_at(place)
        return float(self.explorer.walkable.costs_m[spot]) + math.dist(self._at(spot), place)

    def distance_m(self, point: np.ndarray) -> float:
        return math.dist(self.view.pose.feet[:2], point[:2])

    def _at(self, spot: int) -> np.ndarray:
        return np.asarray(self.explorer.walkable.spots[spot])

    def _spot_before(self, point: np.ndarray, seen_from: np.ndarray) -> int | None:
        """Chooses where to stand: towards the middle of the floor from which the point is in reach and in sight."""
        spots, voxels = self.explorer.walkable.spots, self.explorer.voxels
        offsets = spots[:, :2] - point[:2]
        distances = np.linalg.norm(offsets, axis=1)
        near = np.flatnonzero((distances <= HANDLES_WITHIN_M) & (offsets @ (seen_from - point)[:2] > 0))
        sampled = near[:: max(len(near) // SPOTS_TRIED, 1)]
        in_sight = np.array([spot for spot in sampled if voxels.is_in_sight(spots[spot], point)], int)
        if not len(in_sight):
            return None
        side = offsets[in_sight].mean(axis=0)
        wanted = HANDLES_FROM_M * side / max(float(np.linalg.norm(side)), 1e-6)
        misses = np.linalg.norm(offsets[in_sight] - wanted, axis=1)
        misses[in_sight == 0] -= STAYING_BONUS_M  # the first spot is where it stands
        return int(in_sight[misses.argmin()])

    def _view_of(self, seen: Observation) -> DepthView:
        return DepthView(seen.rgb, seen.depth, seen.pose, self._body.eye_height, self._camera)

    def _without(self, people: list[Patch]) -> DepthView:
        depth = self.view.depth.copy()
        for shirt in people:
            is_theirs = np.linalg.norm(self.points[..., :2] - shirt.point[:2], axis=2) < PERSON_RADIUS_M
            is_theirs &= self.points[..., 2] > self.view.pose.z + self._body.step_height / 2
            depth[is_theirs.repeat(STRIDE_PX, 0).repeat(STRIDE_PX, 1)[: depth.shape[0], : depth.shape[1]]] = np.nan
        return replace(self.view, depth=depth)
