"""Decides how an agent moves and where it starts, and warns when that is not what was asked for."""

from collections.abc import Callable

import numpy as np

from simyard.scenes.building.lookup import regions_to_stand_in
from simyard.scenes.model import SceneError
from simyard.spatial import placement
from simyard.spatial.body import Body, point
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Point, Pose
from simyard.twin.config import AgentConfig
from simyard.twin.sim.body import AgentBody

Warn = Callable[[str], None]


def ignore(*_: object) -> None:
    """Does nothing. It is the default for a callback."""


class StartFinder:
    """Finds free spots for one agent's body."""

    def __init__(self, space: CollisionWorld, agent: AgentConfig, warn: Warn) -> None:
        self._agent = agent
        self._walker = Body(space, agent.body_size)
        self._low, self._high = space.scene.bounds
        self._best_floor = placement.best_floor_spot(self._walker)
        self.movement = agent.movement
        if self.movement == "auto":
            self.movement = "walk" if self._best_floor or self._stands_where_asked() else "fly"
            if self.movement == "fly":
                warn("the scene has no floor with room for this body, so it flies (agents.movement)")
        self.body = AgentBody(space, agent.model_copy(update={"movement": self.movement}))

    def usual(self) -> Pose:
        """Finds where an agent starts when nothing says where."""
        if self.movement == "bounds":
            centre = (self._low + self._high) / 2
            return Pose(float(centre[0]), float(centre[1]), self._floor_height())
        if self._best_floor:
            return Pose(*self._best_floor, yaw=placement.longest_view_deg(self.body, self._best_floor))
        if self.movement == "walk":
            return Pose(*point((self._low + self._high) / 2)[:2], float(self._low[2]))
        return placement.outside_view(self.body)

    def near(self, x: float, y: float, z: float | None, others: np.ndarray) -> Point:
        if self.movement == "walk":
            spot = placement.nearest_floor_spot(self.body, x, y, z, others)
        else:
            spot = placement.nearest_open_spot(self.body, (x, y, self._floor_height() if z is None else z), others)
        if spot is None:
            where = ", ".join(f"{metres:.10g}" for metres in (x, y, z) if metres is not None)
            advice = "check the scene's size with `simyard twin inspect`, or set agents.movement: fly"
            raise SceneError(f"found no free spot for {self._agent.name} near ({where}); {advice}")
        return spot

    def in_room(self, name: str, z: float | None, others: np.ndarray) -> Pose:
        """Finds a start in a room. Of several of that name, it takes the lowest with space, or the nearest to `z`."""
        try:
            rooms = regions_to_stand_in(self.body.space.scene, name)
        except SceneError as error:
            raise SceneError(f"agents.start: {error}") from None
        floor = self._low[2] if z is None else z
        for room in sorted(rooms, key=lambda room: round(abs(room.heights[0] - floor), 1)):
            spot = placement.floor_spot_in(self._walker, room, others)
            if self.movement != "walk":
                spot = (spot and self.body.settled(spot, others)) or placement.open_spot_in(self.body, room, others)
            if spot:
                return Pose(*spot, yaw=placement.longest_view_deg(self.body, spot))
        raise SceneError(f"agents.start: {name} has no open floor with room for {self._agent.name}")

    def is_outside(self, x: float, y: float) -> bool:
        # A flyer may look at a small scene from beside it.
        margin = float(np.max(self._high - self._low)) + 1 if self.movement == "fly" else 0.0
        return bool(((x, y) < self._low[:2] - margin).any() or ((x, y) > self._high[:2] + margin).any())

    def _floor_height(self) -> float:
        if self._best_floor:
            return self._best_floor[2]
        return float(self._low[2]) if self.movement == "bounds" else placement.outside_view(self.body).z

    def _stands_where_asked(self) -> bool:
        agent = self._agent
        if agent.start_x is None or agent.start_y is None:
            return False
        spot = placement.nearest_floor_spot(self._walker, agent.start_x, agent.start_y, agent.start_z)
        if spot is None or spot[:2] != (agent.start_x, agent.start_y):
            return False
        is_on_the_ground = spot[2] < self._low[2] + self._walker.hull.step_height
        return bool(is_on_the_ground or placement.is_sheltered(self._walker, np.array([spot]))[0])
