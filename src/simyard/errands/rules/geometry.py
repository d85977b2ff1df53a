"""Answers the rules' questions about space: what a pixel shows, what is in sight, and where a stride ends."""

import math
from dataclasses import dataclass, replace

import numpy as np

from simyard.embodied.camera import CameraConfig, view_axes
from simyard.errands.house.house import House
from simyard.errands.house.model import AIM_ABOVE_M, BODY, Fixture
from simyard.errands.names import AGENT, Thing
from simyard.errands.rules.state import Location, Resident, State
from simyard.spatial.body import Body, as_obstacles
from simyard.spatial.collision_world import SHORT_OF_THE_END
from simyard.spatial.kernels.stride import NOTHING, OTHER_BODY
from simyard.spatial.moving_world import MovingWorld
from simyard.spatial.pose import Point, Pose

REACH_M = 1.5  # on the plan, from the body's axis, as in ALFRED
SIGHT_M = 6.0  # a small thing that is further off goes unnoticed
HAND_AHEAD_M, HAND_HEIGHT_M, HAND_STACK_M = 0.28, 0.9, 0.24


@dataclass(frozen=True)
class Pointed:
    """What a pixel shows. A thing has the fixture that it lies on, or the resident who holds it."""

    point: Point
    fixture: Fixture
    thing: Thing | None = None
    resident: Resident | None = None


class Geometry:
    """The house as a state arranges it. It is arranged anew for each question, so it holds no truth of its own."""

    def __init__(self, house: House, camera: CameraConfig) -> None:
        self.house = house
        self.camera = camera
        self._everything = MovingWorld(house.space)
        self._screens = MovingWorld(house.space)  # the leaves, which hide things
        self._barriers = MovingWorld(house.space)  # the doors between rooms, which stop bodies
        self._body = Body(self._barriers, BODY)
        self._things = {figure: thing for thing, figure in house.thing_figures.items()}

    def figures(self, state: State) -> dict[int, Pose]:
        """Gives the pose of each figure that the agent could see."""
        house = self.house
        poses = house.leaf_poses(house.openers, state.opened)
        poses |= {house.shirt_figures[resident.shirt]: resident.pose for resident in state.residents}
        for thing, location in state.locations.items():
            if location != AGENT and not state.is_shut_away(location):
                poses[house.thing_figures[thing]] = pose_of_thing(state, thing)
        return poses

    def point_at(self, state: State, pixel: tuple[int, int]) -> Pointed | None:
        """Finds what a pixel of the agent's view shows, without drawing it."""
        camera = self.camera
        across = (pixel[0] + 0.5 - camera.width / 2) / camera.focal_px
        down = (pixel[1] + 0.5 - camera.height / 2) / camera.focal_px
        ray = np.array([across, down, 1]) @ view_axes(state.pose.yaw, state.pose.pitch)
        self._everything.arrange(self.figures(state))
        hit = self._everything.cast(eye_of(state.pose), ray)
        if (instance := int(hit.instances)) < 0:
            return None
        x, y, z = (eye_of(state.pose) + hit.distances * ray).tolist()
        if (figure := instance - self._everything.first_figure) < 0:
            return Pointed((x, y, z), self.house.fixture_of(instance))
        return self._figure_at(state, figure, (x, y, z))

    def pixel_of(self, pose: Pose, point: Point) -> tuple[int, int] | None:
        """Finds where a point lies in the view from a pose, if it does."""
        camera = self.camera
        across, down, ahead = (view_axes(pose.yaw, pose.pitch) @ np.subtract(point, eye_of(pose))).tolist()
        if ahead < camera.near:
            return None
        x = math.floor(camera.width / 2 + camera.focal_px * across / ahead)
        y = math.floor(camera.height / 2 + camera.focal_px * down / ahead)
        return (x, y) if 0 <= x < camera.width and 0 <= y < camera.height else None

    def in_sight(self, state: State, pose: Pose, points: list[Point], within_m: float = SIGHT_M) -> list[bool]:
        """Tells which points someone who looks all round can see. Walls, furniture and leaves hide them."""
        eye = eye_of(pose)
        is_near = [math.dist(eye[:2], point[:2]) <= within_m for point in points]
        if not any(is_near):
            return is_near
        self._screens.arrange(self.house.leaf_poses(self.house.openers, state.opened))
        hits = self._screens.cast(eye, np.subtract(points, eye), SHORT_OF_THE_END)
        return [near and instance < 0 for near, instance in zip(is_near, hits.instances.tolist(), strict=True)]

    def stride(self, state: State, shift: Point) -> tuple[Point, str | None]:
        """Finds where the agent's feet end up, and names what they first run into."""
        self._barriers.arrange(self.house.leaf_poses(self.house.doors, state.opened))
        people = as_obstacles([(self._body, resident.pose.feet) for resident in state.residents])
        feet, obstacle = self._body.move(state.pose.feet, shift, people)
        if obstacle == NOTHING:
            return feet, None
        return feet, "someone" if obstacle <= OTHER_BODY else "something"

    def _figure_at(self, state: State, figure: int, point: Point) -> Pointed:
        if fixture := self.house.leaf_fixtures.get(figure):
            return Pointed(point, fixture)
        if thing := self._things.get(figure):
            location = state.locations[thing]
            if isinstance(location, str):
                return Pointed(point, Fixture(location), thing, state.resident(location))
            place = location.place
            return Pointed(point, Fixture(place.name.furniture, place, place.opener), thing)
        resident = next(resident for resident in state.residents if self.house.shirt_figures[resident.shirt] == figure)
        return Pointed(point, Fixture(resident.name), resident=resident)


def eye_of(pose: Pose) -> Point:
    return pose.x, pose.y, pose.z + BODY.eye_height


def is_in_reach(pose: Pose, point: Point) -> bool:
    return math.dist(pose.feet[:2], point[:2]) <= REACH_M


def pose_of_thing(state: State, thing: Thing) -> Pose:
    """Gives where a thing stands, in its slot or in someone's hand."""
    location = state.locations[thing]
    if not isinstance(location, str):
        return location.pose
    holder = state.pose_of(location)
    heading = math.radians(holder.yaw)
    height = HAND_HEIGHT_M + HAND_STACK_M * state.held_by(location).index(thing)
    x, y = holder.x + HAND_AHEAD_M * math.cos(heading), holder.y + HAND_AHEAD_M * math.sin(heading)
    return replace(holder, x=x, y=y, z=holder.z + height, pitch=0)


def point_of(state: State, location: Location) -> Point:
    """Gives the point that must be in sight for what is at a location to be seen."""
    if not isinstance(location, str):
        return location.aim
    holder = state.pose_of(location)
    return holder.x, holder.y, holder.z + HAND_HEIGHT_M + AIM_ABOVE_M
