"""The model of a building: its storeys, rooms, doors, stairs, exits and things."""

import functools
import weakref
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import shapely

from simyard.scenes.building.assemblies import Assembly, assemblies_of
from simyard.scenes.building.doorways import doorway_of
from simyard.scenes.building.outdoors import Enclosures
from simyard.scenes.building.rooms import Room, rooms_of
from simyard.scenes.building.things import (
    NO_INSTANCES,
    ExitSource,
    Thing,
    copies_of,
    corrected,
    narrowed,
    stands_in_a_room,
    things_of,
)
from simyard.scenes.model import FLOOR_SLACK_M, Doorway, Scene, Storey

IN_A_WALL_M = 0.2  # a thing that is set into a wall lies this far outside its room
THICK_WALL_M = 0.6  # how far from a door or a window the rooms on its two sides may begin
NEXT_FLOOR_M = 1.5  # floors that differ by less are one storey's
FLAT_M = 0.1  # what is lower lies on the floor, and is walked over
# A mesh that is wider or longer may hold the floor too, whatever its name says.
MAX_FURNITURE_SIDES_M = (3.5, 5.0)
WALL_CUT_M = 1.2  # above a door's foot; a lower wall round a terrace does not shut it in
_NO_BARRIER = frozenset({"door", "floor", "stair", "ramp", "railing", "roof", "ceiling"})

_buildings: weakref.WeakKeyDictionary[Scene, "Building"] = weakref.WeakKeyDictionary()


def building_of(scene: Scene) -> "Building":
    """Gives the scene's building, which is made once."""
    if scene not in _buildings:
        _buildings[scene] = Building(weakref.proxy(scene))  # or the building would keep its own key alive
    return _buildings[scene]


class Building:
    """What is in a scene. Each part of it is worked out when it is first asked for."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.rooms, self.areas = rooms_of(scene)
        self._shaped = [room for room in self.rooms if room.regions]
        self._tree = shapely.STRtree([room.shape for room in self._shaped])
        self._doorways: dict[Thing, Doorway | None] = {}

    @functools.cached_property
    def assemblies(self) -> list[Assembly]:
        found = assemblies_of(self._scene)
        return [replace(own, element=corrected(narrowed(own.element), self._scene.corrections)) for own in found]

    @functools.cached_property
    def things(self) -> list[Thing]:
        things = things_of(self._scene, self.assemblies)
        sources = {thing: source for thing in things if (source := self._exit_source(thing))}
        for door in self._shut_in(list(sources), things):
            del sources[door]
        return [
            replace(own, element=replace(own.element, category="exit"), exit_source=sources[own])
            if own in sources
            else own
            for own in things
        ]

    @functools.cached_property
    def doors(self) -> list[Thing]:
        return self.of_category("door")

    @functools.cached_property
    def exits(self) -> list[Thing]:
        return self.of_category("exit")

    @functools.cached_property
    def furniture(self) -> np.ndarray:
        """Marks the instances that a body walks round, however low they are."""
        scene = self._scene
        marks = np.zeros(len(scene.transforms), bool)
        standing = [assembly for assembly in self.assemblies if stands_in_a_room(assembly.element)]
        for _, copies in copies_of(scene, standing):
            sides = np.ptp(scene.instance_boxes[copies[0]].reshape(-1, 3), axis=0) if copies.size else np.zeros(3)
            marks[copies] = sides[2] > FLAT_M and (np.sort(sides[:2]) < MAX_FURNITURE_SIDES_M).all()
        return marks

    @functools.cached_property
    def storeys(self) -> list[Storey]:
        """The levels that have rooms, from the lowest. A file's levels for its footings and its roof are left out."""
        floors = sorted(room.heights[0] for room in self._shaped if room.category != "roof")
        if self._scene.storeys:
            levels = list(self._scene.storeys)
            used = {_level_of(levels, z) for z in floors or [door.box[0, 2] for door in self.doors]}
            return [level for level in levels if level in used]
        heights = [z for z, below in zip(floors, [-np.inf, *floors], strict=False) if z - below > NEXT_FLOOR_M]
        return [Storey(f"Storey {number}", z) for number, z in enumerate(heights, 1)]

    def of_category(self, category: str) -> list[Thing]:
        return [thing for thing in self.things if category in thing.categories]

    def counts(self) -> dict[str, int]:
        """Counts the things of each category. A coffee table counts as a table too."""
        return dict(sorted(Counter(category for thing in self.things for category in thing.categories).items()))

    def storey_at(self, z: float) -> Storey | None:
        return _level_of(self.storeys, z) if self.storeys else None

    def storey_of(self, thing: Thing) -> Storey | None:
        rooms = self.rooms_of(thing)
        is_hung = rooms and "stair" not in thing.categories  # under the ceiling, it is nearer to the floor above
        return self.storey_of_room(rooms[0]) if is_hung else self.storey_at(float(thing.box[0, 2]))

    def storey_of_room(self, room: Room) -> Storey | None:
        """Finds a room's storey. A roof above the top storey is on none."""
        floor = room.heights[0]
        storey = self.storey_at(floor)
        is_above = storey is not None and room.category == "roof" and floor - storey.elevation > NEXT_FLOOR_M
        return None if is_above else storey

    def doorway_of(self, thing: Thing) -> Doorway | None:
        """Finds where a door stands. Gives None for a thing that is not tall and thin."""
        if thing not in self._doorways:
            points = self._scene.triangles_of(thing.instances).reshape(-1, 3)
            if thing.region and not len(points):
                points = np.array([(x, y, z) for x, y in thing.region.outline for z in thing.region.heights])
            self._doorways[thing] = thing.element.doorway or doorway_of(points)
        return self._doorways[thing]

    def rooms_of(self, thing: Thing) -> list[Room]:
        """Finds the room that holds a thing's middle. A door or a window belongs to the rooms on both its sides."""
        element = thing.element
        bounded = [room for room in self.rooms if room.id in element.rooms] if element.rooms else []
        if len(bounded) == 2 or (len(bounded) == 1 and element.is_external):
            return bounded
        sides = self._sides_of(thing) if {"door", "window"}.intersection(thing.categories) else []
        # An exporter may give a door the rooms that only touch its corner.
        if found := list(dict.fromkeys([*(bounded if len(bounded) == 1 else ()), *filter(None, sides)])) or bounded:
            return found
        room = self.room_at(thing.box.mean(axis=0), IN_A_WALL_M)
        return [room] if room else []

    def is_outer(self, thing: Thing) -> bool | None:
        """Says whether a door or a window is in an outer wall. Gives None where the model does not show it."""
        stated = thing.element.is_external
        if stated or len(self.rooms_of(thing)) == 2:
            return bool(stated)
        if "door" not in thing.categories:
            return stated
        if stated is None:
            return True if self._leads_outdoors(thing) else None
        # A balcony's door is marked as not external, so that it is no exit.
        ground = min((door.box[0, 2] for door in self.exits), default=thing.box[0, 2])
        return None if thing.box[0, 2] - ground > NEXT_FLOOR_M else False

    def room_at(self, point: np.ndarray, within_m: float = 0.0) -> Room | None:
        """Finds the nearest room. Of one inside another, such as a pantry in a kitchen, it takes the smaller."""
        spot = shapely.Point(point[:2])
        near = (self._shaped[number] for number in self._tree.query(spot, "dwithin", within_m))
        level = [room for room in near if room.spans(point[2])]
        return min(
            level,
            key=lambda room: (point[2] < room.heights[0] - 1e-3, room.shape.distance(spot), room.shape.area),
            default=None,
        )

    def _sides_of(self, thing: Thing) -> list[Room | None]:
        """Finds the room before a door or a window, and the one behind it. Empty for one that lies flat."""
        doorway = self.doorway_of(thing)
        if doorway is None:  # a low window is as thin as a door
            points = self._scene.triangles_of(thing.instances).reshape(-1, 3)
            doorway = doorway_of(points * (1, 1, 100))
        if doorway is None:
            return []
        middle = np.append(
            doorway.middle[:2], doorway.middle[2] + 1 if thing.element.doorway else thing.box[:, 2].mean()
        )
        steps = np.linspace(IN_A_WALL_M / 2, THICK_WALL_M, 6)
        ways = (middle + np.outer(sign * steps, doorway.through) for sign in (1, -1))
        return [next(filter(None, map(self.room_at, way)), None) for way in ways]

    def _exit_source(self, thing: Thing) -> ExitSource | None:
        """Says why a door would be an exit. None is one that the user says is only a door."""
        element = thing.element
        if element.category != "door" or (element.source == "label" and not thing.region):
            return None
        if element.is_external is None:
            return "position" if self._leads_outdoors(thing) else None
        return "property" if element.is_external else None

    def _shut_in(self, outer: list[Thing], things: list[Thing]) -> list[Thing]:
        """Finds the doors that have the open outside on neither side, such as one to a courtyard."""
        levels: dict[float, dict[Thing, Doorway]] = defaultdict(dict)
        for door in outer:
            if doorway := self.doorway_of(door):
                z = float(doorway.middle[2]) + WALL_CUT_M
                levels[next((own for own in levels if abs(own - z) < FLOOR_SLACK_M), z)][door] = doorway
        found = []
        for z, doors in levels.items():
            cut = [thing for thing in things if thing.box[0, 2] < z < thing.box[1, 2]]
            walls = [own.instances for own in cut if own.is_fabric and _NO_BARRIER.isdisjoint(own.categories)]
            # A door of no room, such as a garden's gate or a porch's, is left open.
            shut = [self.doorway_of(own) for own in things if self._is_a_rooms_door(own, z)]
            triangles = self._scene.triangles_of(np.concatenate([NO_INSTANCES, *walls]))
            plan = Enclosures(triangles, list(filter(None, shut)), z)
            stairs = [own for own in cut if not {"stair", "ramp"}.isdisjoint(own.categories)]
            for door, doorway in doors.items():
                # A light well is left by its stair, which is in no room.
                wells = (own.box.mean(axis=0) for own in stairs if door.element.is_external)
                leads_out = {plan.outside, *(plan.part_at(at) for at in wells if not self.room_at(at))}
                sides = plan.parts_beside(doorway)
                if all(sides) and leads_out.isdisjoint(sides):
                    found.append(door)
        return found

    def _is_a_rooms_door(self, thing: Thing, z: float) -> bool:
        doorway = self.doorway_of(thing) if "door" in thing.categories else None
        return bool(doorway and 0 < z - doorway.middle[2] < doorway.height and any(self._sides_of(thing)))

    def _leads_outdoors(self, door: Thing) -> bool:
        """True for a door on the ground floor with a room on one side, and none anywhere beyond the other."""
        doorway = self.doorway_of(door) if self._shaped else None
        sides = self._sides_of(door) if doorway else []
        if doorway is None or sides.count(None) != 1:
            return False
        ground = min((room.heights[0] for room in self._shaped), key=abs)
        outwards = doorway.through * (1 if sides[0] is None else -1)
        reach = float(np.ptp(self._scene.bounds, axis=0).sum())
        beyond = shapely.LineString((doorway.middle + np.outer([THICK_WALL_M, reach], outwards))[:, :2])
        is_open = not any(self._shaped[n].spans(doorway.middle[2] + 1) for n in self._tree.query(beyond, "intersects"))
        return is_open and abs(doorway.middle[2] - ground) < NEXT_FLOOR_M


def _level_of(levels: list[Storey], z: float) -> Storey:
    return next((level for level in reversed(levels) if level.elevation <= z + FLOOR_SLACK_M), levels[0])
