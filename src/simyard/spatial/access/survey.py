"""One building's figures, which an audit reports and which are the truths of questions."""

import functools
from dataclasses import dataclass, replace

import numpy as np
import shapely

from simyard.scenes.building.model import NEXT_FLOOR_M, building_of
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.model import FLOOR_SLACK_M, Doorway
from simyard.spatial.access.cut_off import CutOff, cut_off_in, nearest_on_plan
from simyard.spatial.access.egress import Egress, Walk
from simyard.spatial.access.open_doors import with_doors_open
from simyard.spatial.access.reach import Reach
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.access.signs import sees_a_sign
from simyard.spatial.access.widths import ClearWidths
from simyard.spatial.body import Body, point
from simyard.spatial.body_size import BodySize
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.kernels.stride import LEDGE, NOTHING
from simyard.spatial.nav_graph import SNUG_GAP_M, cell_size

WALKER = BodySize(wall_clearance=0.2, eye_height=1.6, step_height=0.3)
STOOPING = replace(WALKER, eye_height=1.2)
SEATED_EYES_M = 1.3
ROUNDING_M = 0.002  # so that a way or a step that is just at its limit passes
AROUND_THE_ROOMS_M = 5.0
SIGN_CELLS = 3  # of the walker's grid, between the places from which signs are looked for
LIFT_LOBBY_M, LIFT_TRIES = 1.0, 50
ROOF_PROBES = 12  # along each side of a space


@dataclass(frozen=True)
class WayOut:
    """How a room is left. It has no walk if all of it, or a sizeable part, is cut off."""

    walk: Walk | None
    cut_off: CutOff | None = None  # where the rest of the room has a way out


def survey_of(space: CollisionWorld, settings: AuditSettings) -> "AccessSurvey":
    """Gives the scene's survey, which the questions of one checklist share."""
    return space.remembered(("access", settings), lambda: AccessSurvey(space, settings))


class AccessSurvey:
    """Measures a building with its doors open. Each kind of figure is worked out when it is first asked for."""

    def __init__(self, space: CollisionWorld, settings: AuditSettings) -> None:
        self.building = building_of(space.scene)
        self._space = space
        self._settings = settings
        self._scene = with_doors_open(space.scene)
        self.widths = ClearWidths(self.building, self._scene)
        self._ways_out: dict[Room, WayOut] = {}
        self._wheelchair_cut_offs: dict[Room, CutOff | None] = {}

    @functools.cached_property
    def exits(self) -> dict[Thing, Doorway]:
        return {door: self.widths.passage(door) for door in self.building.exits if self.building.doorway_of(door)}

    @functools.cached_property
    def egress(self) -> Egress:
        return Egress(Reach(Body(self._open_space, WALKER), self._bounds), self.exits, self._doorways)

    def way_out_of(self, room: Room) -> WayOut:
        """Finds a room's longest walk to an exit. Where nobody gets out upright, one who stoops may."""
        if room not in self._ways_out:
            self._ways_out[room] = self._way_out_of(room) if room.regions else WayOut(None)
        return self._ways_out[room]

    def _way_out_of(self, room: Room) -> WayOut:
        reach = self.egress.reach
        spots = self.egress.spots_in(room)
        upright = self.egress.longest_from(room, spots)
        beyond = cut_off_in(room, reach, reach.spots[spots], self._stairs_at(room)) if upright else None
        if upright and not beyond:
            return WayOut(upright)
        spots = self._stooping.spots_in(room)
        if not len(spots):
            return WayOut(None, beyond)
        reached = self._stooping.reach.spots[spots]
        if cut_off := cut_off_in(room, reach, reached, self._stairs_at(room)):
            return WayOut(None, cut_off)
        if beyond:
            spots = spots[nearest_on_plan(beyond.places, reached) >= 0]
        stooped = self._stooping.longest_from(room, spots)
        if not stooped:
            return WayOut(upright)
        longest = upright if upright and upright.length_m > stooped.length_m else stooped
        return WayOut(replace(longest, stoops=True))

    @functools.cached_property
    def _stooping(self) -> Egress:
        return Egress(Reach(Body(self._open_space, STOOPING), self._bounds), self.exits, self._doorways)

    def _stairs_at(self, room: Room) -> shapely.Geometry:
        """Gives the plan of the stairs that begin or end at a room's floor, or pass it."""
        z = room.heights[0]
        level = [plan for (low, high), plan in self._stairs if low - FLOOR_SLACK_M <= z <= high + FLOOR_SLACK_M]
        return shapely.union_all([plan for plan in level if plan.intersects(room.shape)])

    @functools.cached_property
    def _stairs(self) -> list[tuple[np.ndarray, shapely.Geometry]]:
        """Each stair's lowest and highest z, and its plan."""
        stairs = [stair for stair in self.building.of_category("stair") if len(stair.instances)]
        corners = (self._scene.triangles_of(stair.instances).reshape(-1, 3)[:, :2] for stair in stairs)
        plans = (shapely.multipoints(own).convex_hull for own in corners)
        return [(stair.box[:, 2], plan) for stair, plan in zip(stairs, plans, strict=True)]

    def is_roof_space(self, room: Room) -> bool:
        """True for a space that no door or walk leads to, and that lies on a roof or too close under one to stand."""
        roofs = [roof.instances for roof in self.building.of_category("roof")]
        if not (roofs and room.regions) or len(self.egress.spots_in(room)):
            return False
        if any(room in self.building.rooms_of(door) for door in self.building.doors):
            return False
        low, high = np.reshape(room.shape.bounds, (2, 2))
        x, y = np.meshgrid(*np.linspace(low, high, ROOF_PROBES + 2)[1:-1].T)
        heads = np.stack([x, y, np.full(x.shape, room.heights[0] + WALKER.height)], axis=-1)
        heads = heads[shapely.contains_xy(room.shape, x, y)]
        below = self._open_space.cast(heads, (0, 0, -1), WALKER.height + FLOOR_SLACK_M).instances
        return bool(np.isin(below, np.concatenate(roofs)).sum() > len(heads) / 2)

    def is_step_free(self, room: Room) -> bool:
        """True if a wheelchair gets from an exit to all of the room that it fits in, but for nooks."""
        return bool(len(self._rolled_on_in(room))) and not self.cut_off_for_a_wheelchair(room)

    def cut_off_for_a_wheelchair(self, room: Room) -> CutOff | None:
        """Finds what a wheelchair does not get to, in a room that it does get into."""
        if room not in self._wheelchair_cut_offs:
            reached = self._rolled_on_in(room)
            floor = self.egress.reach.spots[self.egress.spots_in(room)]
            found = cut_off_in(room, self.wheelchair, reached, self._stairs_at(room), floor) if len(reached) else None
            self._wheelchair_cut_offs[room] = found
        return self._wheelchair_cut_offs[room]

    def _rolled_on_in(self, room: Room) -> np.ndarray:
        spots = self.wheelchair.spots_in(room)
        return np.asarray(self.wheelchair.spots[spots[self.is_rolled_on[spots]]])

    @functools.cached_property
    def is_rolled_on(self) -> np.ndarray:
        """Marks the wheelchair's spots that have floor under its middle. At the others it only overhangs a step."""
        reach, hull = self.wheelchair, self.wheelchair.body.hull
        drops, _, normals = self._open_space.cast(reach.spots + (0, 0, hull.step_height), (0, 0, -1), 1.0)
        slopes = np.hypot(*normals[:, :2].T) / np.maximum(np.abs(normals[:, 2]), hull.min_floor_normal_z)
        return np.asarray(drops <= 2 * hull.step_height + hull.radius * slopes)

    @functools.cached_property
    def wheelchair(self) -> Reach:
        settings = self._settings
        radius = settings.wheelchair_width_m / 2 - SNUG_GAP_M - ROUNDING_M
        size = BodySize(radius, SEATED_EYES_M, settings.max_step_m + ROUNDING_M, settings.max_ramp_slope + ROUNDING_M)
        reach = Reach(Body(self._open_space, size), self._bounds)
        for door, doorway in self.exits.items():
            if self.widths.of_door(door) >= settings.wheelchair_width_m - ROUNDING_M:
                for feet in reach.places_at(doorway):
                    # A threshold that is too high stops it on its way to the sill.
                    if reach.body.move(feet, point((doorway.middle - feet) * (1, 1, 0)))[1] in (NOTHING, LEDGE):
                        reach.spread_from(feet)
        waiting = [lift for lift in self.building.of_category("lift") if lift.has_shape]
        while lift := next((lift for lift in waiting if _is_beside(lift, reach.spots).any()), None):
            waiting.remove(lift)
            self._ride(lift, reach.spots[_is_beside(lift, reach.spots)], reach)
        return reach

    @functools.cached_property
    def signs(self) -> list[Thing]:
        return [sign for sign in self.building.of_category("exit sign") if sign.has_shape]

    def sign_share(self, room: Room) -> float | None:
        """Measures the share of a room's floor from which an exit sign shows. None if nobody stands in it."""
        sees = self.sign_views(room)[1]
        return round(float(sees.mean()), 2) if len(sees) else None

    def sign_views(self, room: Room) -> tuple[np.ndarray, np.ndarray]:
        """Gives places all over a room's floor, and whether an exit sign shows from each."""
        spots = self.egress.reach.spots_in(room)
        tried = spots[self._sign_views[spots] >= 0]
        if len(spots) and not len(tried):  # it is too small to have a place on the coarser grid
            return self.egress.reach.spots[spots], self._sees_a_sign(spots)
        return self.egress.reach.spots[tried], self._sign_views[tried] > 0

    @functools.cached_property
    def _sign_views(self) -> np.ndarray:
        """For each spot, 1 if a sign shows, 0 if none does, and -1 if it is not tried."""
        reach = self.egress.reach
        cells = [np.round((own.spots - own.spots[0])[:, :2] / cell_size(reach.body)) for own in reach.graphs]
        tried = np.flatnonzero((np.concatenate([np.zeros((0, 2)), *cells]) % SIGN_CELLS == 0).all(axis=1))
        views = np.full(len(reach.spots), -1, np.int8)
        views[tried] = self._sees_a_sign(tried)
        return views

    def _sees_a_sign(self, spots: np.ndarray) -> np.ndarray:
        eyes = self.egress.reach.spots[spots] + (0, 0, WALKER.eye_height)
        return sees_a_sign(self._open_space, eyes, self.signs, self._doorways, self._settings.sign_distance_m)

    @functools.cached_property
    def _doorways(self) -> list[Doorway]:
        return [doorway for door in self.building.doors if (doorway := self.building.doorway_of(door))]

    @functools.cached_property
    def _open_space(self) -> CollisionWorld:
        return self._space if self._scene is self._space.scene else CollisionWorld(self._scene)

    @functools.cached_property
    def _bounds(self) -> np.ndarray:
        """The box round the rooms and the doors, so that a wide site is not walked."""
        rooms = [room for room in self.building.rooms if room.regions]
        boxes = [np.c_[np.reshape(room.shape.bounds, (2, 2)), room.heights] for room in rooms]
        corners = np.concatenate([*boxes, *(door.box for door in self.building.doors)] or [self._scene.bounds])
        return np.array([corners.min(axis=0) - AROUND_THE_ROOMS_M, corners.max(axis=0) + AROUND_THE_ROOMS_M])

    def _ride(self, lift: Thing, boarded: np.ndarray, reach: Reach) -> None:
        """Takes the wheelchair to the same place on each storey that the lift's shaft passes."""
        middle = lift.box.mean(axis=0)
        nearest = boarded[np.linalg.norm((boarded - middle)[:, :2], axis=1).argsort()[:LIFT_TRIES]]
        for storey in self.building.storeys:
            if lift.box[0, 2] - FLOOR_SLACK_M <= storey.elevation <= lift.box[1, 2] - NEXT_FLOOR_M:
                places = (reach.standing_near(np.append(spot[:2], storey.elevation)) for spot in nearest)
                for feet in filter(None, places):
                    reach.spread_from(feet)


def _is_beside(lift: Thing, spots: np.ndarray) -> np.ndarray:
    low, high = lift.box + np.outer((-1, 1), (LIFT_LOBBY_M, LIFT_LOBBY_M, FLOOR_SLACK_M))
    return np.asarray(((low <= spots) & (spots <= high)).all(axis=1))
