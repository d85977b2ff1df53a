"""The parts of a house: its bodies and their joints, and the places for things."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import shapely

from simyard.errands.names import PlaceName
from simyard.spatial.body_size import BodySize
from simyard.spatial.pose import Point, Pose

BODY = BodySize(wall_clearance=0.2, eye_height=1.55, step_height=0.1)  # the agent's, and each resident's
SLOT_HEIGHT_M = 0.25  # every thing is lower
AIM_ABOVE_M = 0.04  # every thing has some surface this far above what it stands on


@dataclass(frozen=True)
class Joint:
    """How a leaf opens: round the upright axis through its origin, or along a level axis of its own frame."""

    kind: Literal["hinge", "slide"]
    travel: float  # degrees or metres
    axis: tuple[float, float] = (1, 0)  # of a slide

    def opened(self, shut: Pose) -> Pose:
        """Gives the pose of the leaf at the end of its travel."""
        if self.kind == "hinge":
            return replace(shut, yaw=shut.yaw + self.travel)
        heading = math.radians(shut.yaw) + math.atan2(self.axis[1], self.axis[0])
        return replace(shut, x=shut.x + self.travel * math.cos(heading), y=shut.y + self.travel * math.sin(heading))


@dataclass(frozen=True)
class Leaf:
    """A rigid body on a joint, such as a door or a drawer. `figure` numbers its mesh."""

    figure: int
    shut: Pose
    joint: Joint


@dataclass(frozen=True, eq=False)
class Opener:
    """Whatever opens and closes as one: a door between rooms, a drawer, or a cupboard's two doors."""

    name: str
    leaves: tuple[Leaf, ...]
    front: Point  # on its face, while it is shut
    doorway: shapely.LineString | None = None  # from jamb to jamb, for a door between rooms


@dataclass(frozen=True, eq=False)
class Place:
    """The top or the inside of a piece of furniture."""

    name: PlaceName
    opener: Opener | None  # of an inside
    slots: list["Slot"] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Slot:
    """Room for one thing. In a drawer, `pose` is where the thing is while the drawer is out."""

    place: Place
    pose: Pose
    stands: np.ndarray  # the spots of the house's graph from which it is in easy reach, the nearest first

    @property
    def aim(self) -> Point:
        return self.pose.x, self.pose.y, self.pose.z + AIM_ABOVE_M


@dataclass(frozen=True)
class Fixture:
    """What a part of the house is, to someone who points at it."""

    name: str
    place: Place | None = None
    opener: Opener | None = None
