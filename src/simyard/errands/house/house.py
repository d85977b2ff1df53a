"""Builds a house from a seed. Many errands share one, and none changes it."""

import functools
from collections.abc import Container, Iterable

import numpy as np
import shapely
from PIL import ImageColor

from simyard.embodied.figure import person
from simyard.embodied.renderer import SoftwareRenderer
from simyard.errands.house.doors import sliding_doors, span_of
from simyard.errands.house.furniture import LeafShape, Refitted, refit
from simyard.errands.house.meshes import SceneParts
from simyard.errands.house.model import AIM_ABOVE_M, BODY, SLOT_HEIGHT_M, Fixture, Leaf, Opener, Place, Slot
from simyard.errands.house.things import model_of
from simyard.errands.names import COLOURS, PAINTS, THINGS, PlaceName
from simyard.scenes.generate.furnishing.arrangements import PlacedThing
from simyard.scenes.generate.generate import generate_building
from simyard.scenes.generate.plan.floor_plan import PlannedRoom
from simyard.scenes.generate.plan.geometry import LocalFrame
from simyard.scenes.generate.shell import Shell
from simyard.scenes.generate.thing_model import ThingModel
from simyard.spatial.body import Body
from simyard.spatial.collision_world import SHORT_OF_THE_END, CollisionWorld
from simyard.spatial.moving_world import MovingWorld
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point, Pose

ROOM_COUNTS = (5, 6)  # the hall, the four usual rooms, and perhaps one more
HOUSES_KEPT = 2
LEFT_OUT = ("microwave", "television")  # each would fill a top, or hide what lies on it
STANDS_BETWEEN_M = (0.5, 1.1)  # from a slot
MIN_STANDS = 4
DOOR_ZONE_M = 0.4  # whoever comes this near to a door means to go through it
CLEAR_HALF_M = 0.08  # a thing needs a level square of this half side


class House:
    """A home of one storey: what stands still, what opens, where things can lie, and where a body can walk."""

    def __init__(self, seed: int) -> None:
        self.building = generate_building(seed, "home", storeys=1, rooms=ROOM_COUNTS[seed % len(ROOM_COUNTS)])
        self.openers: list[Opener] = []
        self.leaf_fixtures: dict[int, Fixture] = {}  # by figure
        self._parts = SceneParts()
        self._fixtures: dict[str, Fixture] = {}  # by prim path
        self._unchecked: list[tuple[Place, PlannedRoom, Pose]] = []  # where slots might be
        self._ways: dict[int, list[int]] = {}

        shell = Shell(self.building)
        for room in self.building.plan.rooms:
            for item in (*shell.of(room), *self.building.items[room]):
                if item.name not in LEFT_OUT:
                    self._add_item(room, item)
        for doorway, shape in sliding_doors(self.building):
            door = Opener("door", self._leaves([shape], doorway.frame), (*doorway.frame[:2], 1.0), span_of(doorway))
            self._add_opener(Fixture("door", opener=door))
        self.doors = [opener for opener in self.openers if opener.doorway]
        self.thing_figures = {thing: self._parts.add_figure(model_of(thing)) for thing in THINGS}
        self.shirt_figures = {
            colour: self._parts.add_figure(person(ImageColor.getrgb(PAINTS[colour]), 0.25, 1.7)) for colour in COLOURS
        }
        self.space = CollisionWorld(self._parts.scene(), self._parts.figures)

        passable = MovingWorld(self.space)
        passable.arrange(self.leaf_poses(self.doors, self.doors))
        self.graph = NavGraph(Body(passable, BODY), (*self.building.circulation.doors[0][0].frame[:2], 0.0))
        self.spots: list[Point] = [(x, y, z) for x, y, z in self.graph.spots.tolist()]
        self.door_at = self._door_zones()
        self.places = self._checked_places()

    @functools.cached_property
    def renderer(self) -> SoftwareRenderer:
        """Made when the first picture is wanted."""
        return SoftwareRenderer(self.space)

    def leaf_poses(self, openers: Iterable[Opener], opened: Container[Opener]) -> dict[int, Pose]:
        """Gives the pose of each leaf of these openers, by its figure."""
        return {
            leaf.figure: leaf.joint.opened(leaf.shut) if opener in opened else leaf.shut
            for opener in openers
            for leaf in opener.leaves
        }

    def fixture_of(self, instance: int) -> Fixture:
        """Tells what an instance of the scene is a part of."""
        scene = self.space.scene
        return self._fixtures[scene.prim_paths[scene.instance_prims[instance]]]

    def way_to(self, spot: int) -> list[int]:
        """Gives each spot's next on the shortest way to this one, which itself has -1."""
        if spot not in self._ways:
            ends = np.full(len(self.spots), np.inf)
            ends[spot] = 0
            self._ways[spot] = self.graph.distances_to(ends)[1].tolist()
        return self._ways[spot]

    def _add_item(self, room: PlannedRoom, item: PlacedThing) -> None:
        path = f"/House/Part_{len(self._fixtures)}"
        refitted = refit(item)
        self._fixtures[path] = self._add_places(room, item, refitted) if refitted else Fixture(item.name)
        model = ThingModel(refitted.parts) if refitted else item.model
        self._parts.add_fixed(path, model, _pose_in(item.frame, (0, 0, item.z)))

    def _add_places(self, room: PlannedRoom, item: PlacedThing, refitted: Refitted) -> Fixture:
        def pose_of(point: Point) -> Pose:
            return _pose_in(item.frame, (point[0], point[1], item.z + point[2]))

        top = Place(PlaceName("on", item.name, room.type.name), None)
        self._unchecked += [(top, room, pose_of(point)) for point in refitted.on_top]
        if not refitted.leaves:
            return Fixture(item.name, top)
        opener = Opener(item.name, self._leaves(refitted.leaves, item.frame, item.z), pose_of(refitted.front).feet)
        inside = Place(PlaceName("in", item.name, room.type.name), opener)
        self._unchecked += [(inside, room, pose_of(point)) for point in refitted.inside]
        self._add_opener(Fixture(item.name, inside, opener))
        return Fixture(item.name, top if refitted.on_top else inside, opener)

    def _leaves(self, shapes: list[LeafShape], frame: LocalFrame, z: float = 0.0) -> tuple[Leaf, ...]:
        return tuple(
            Leaf(self._parts.add_figure(ThingModel(parts)), _pose_in(frame, (*pivot, z)), joint)
            for parts, pivot, joint in shapes
        )

    def _add_opener(self, fixture: Fixture) -> None:
        assert fixture.opener
        self.openers.append(fixture.opener)
        self.leaf_fixtures |= {leaf.figure: fixture for leaf in fixture.opener.leaves}

    def _door_zones(self) -> list[Opener | None]:
        """Gives, for each spot, the door that it is in or just before."""
        zones: list[Opener | None] = [None] * len(self.spots)
        points = shapely.points(self.graph.spots[:, :2])
        for door in self.doors:
            for spot in np.flatnonzero(shapely.dwithin(door.doorway, points, DOOR_ZONE_M)):
                zones[spot] = door
        return zones

    def _checked_places(self) -> list[Place]:
        """Keeps the slots that have room for a thing, and that a body can see and reach with everything open."""
        opened = MovingWorld(self.space)
        opened.arrange(self.leaf_poses(self.openers, self.openers))
        for place, room, pose in self._unchecked:
            stands = self._stands_for(pose, room, opened)
            if len(stands) >= MIN_STANDS and _has_room(pose, opened):
                place.slots.append(Slot(place, pose, stands))
        return list(dict.fromkeys(place for place, _, _ in self._unchecked if place.slots))

    def _stands_for(self, slot: Pose, room: PlannedRoom, opened: CollisionWorld) -> np.ndarray:
        spots = self.graph.spots
        distances = np.hypot(spots[:, 0] - slot.x, spots[:, 1] - slot.y)
        near = np.flatnonzero((distances >= STANDS_BETWEEN_M[0]) & (distances <= STANDS_BETWEEN_M[1]))
        near = near[shapely.contains_xy(room.outline, spots[near, 0], spots[near, 1])]
        eyes = spots[near] + (0, 0, BODY.eye_height)
        sight = np.add(slot.feet, (0, 0, AIM_ABOVE_M)) - eyes
        near = near[opened.cast(eyes, sight, SHORT_OF_THE_END).instances < 0]
        return np.asarray(near[np.argsort(distances[near], kind="stable")])


@functools.lru_cache(HOUSES_KEPT)
def house_of(seed: int) -> House:
    """Gives the house of a seed. The latest are kept, since the errands that follow each other share one."""
    return House(seed)


def _pose_in(frame: LocalFrame, point: Point) -> Pose:
    return Pose(*frame.point(float(point[0]), float(point[1])), float(point[2]), 90.0 * frame.turns)


def _has_room(slot: Pose, space: CollisionWorld) -> bool:
    offsets = (-CLEAR_HALF_M, 0, CLEAR_HALF_M)
    above = [(slot.x + x, slot.y + y, slot.z + SLOT_HEIGHT_M) for x in offsets for y in offsets]
    return bool(np.abs(space.cast(above, (0, 0, -1)).distances - SLOT_HEIGHT_M).max() < 0.004)
