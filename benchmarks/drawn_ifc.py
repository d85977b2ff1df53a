"""Draws IFC buildings out of boxes, so that their true distances and widths are known."""

import math
from itertools import pairwise
from pathlib import Path

import ifcopenshell
import numpy as np
from ifcopenshell import guid

WALL_M, STOREY_M, DOOR_HEIGHT_M = 0.2, 3.0, 2.1
Box = tuple[float, float, float, float]  # west, south, east, north


class DrawnIfc:
    """An IFC4 model in metres. The whole of it can be turned about its origin, and moved."""

    def __init__(self, turn_deg: float = 0, origin: tuple[float, float, float] = (0, 0, 0), storeys: int = 1) -> None:
        self.file = file = ifcopenshell.file(schema="IFC4")
        east = (math.cos(math.radians(turn_deg)), math.sin(math.radians(turn_deg)), 0.0)
        self._up = file.createIfcDirection((0.0, 0.0, 1.0))
        self._context = file.createIfcGeometricRepresentationContext(None, "Model", 3, 1e-5, self._axes((0, 0, 0)))
        units = file.createIfcUnitAssignment([file.createIfcSIUnit(None, "LENGTHUNIT", None, "METRE")])
        project = self._new("IfcProject", Name="Drawn", RepresentationContexts=[self._context], UnitsInContext=units)
        self._site = file.createIfcLocalPlacement(None, self._axes(origin, file.createIfcDirection(east)))
        self._contents: dict[ifcopenshell.entity_instance, list[ifcopenshell.entity_instance]] = {}
        for number in range(storeys):
            z = number * STOREY_M
            place = file.createIfcLocalPlacement(self._site, self._axes((0, 0, z)))
            self._contents[
                self._new("IfcBuildingStorey", Name=f"Level {number}", Elevation=z, ObjectPlacement=place)
            ] = []
        self._new("IfcRelAggregates", RelatingObject=project, RelatedObjects=list(self._contents))

    def add(
        self, kind: str, name: str, *boxes: tuple[Box, float, float], **attributes: object
    ) -> ifcopenshell.entity_instance:
        """Adds a product of some boxes, each with its lowest and highest z."""
        file = self.file
        solids = []
        for (west, south, east, north), low, high in boxes:
            profile = file.createIfcRectangleProfileDef("AREA", None, None, float(east - west), float(north - south))
            middle = self._axes(((west + east) / 2, (south + north) / 2, low))
            solids.append(file.createIfcExtrudedAreaSolid(profile, middle, self._up, float(high - low)))
        shape = file.createIfcShapeRepresentation(self._context, "Body", "SweptSolid", solids)
        body = file.createIfcProductDefinitionShape(None, None, [shape]) if solids else None
        product = self._new(kind, Name=name, ObjectPlacement=self._site, Representation=body, **attributes)
        lowest = min((low for _, low, _ in boxes), default=0)
        storeys = list(self._contents)
        self._contents[storeys[min(max(int((lowest + 0.5) // STOREY_M), 0), len(storeys) - 1)]].append(product)
        return product

    def slab(self, box: Box, z: float = 0) -> None:
        self.add("IfcSlab", "Slab", (box, z - 0.2, z))

    def room(self, number: str, name: str, box: Box, z: float = 0) -> ifcopenshell.entity_instance:
        return self.add("IfcSpace", number, (box, z, z + STOREY_M - 0.2), LongName=name)

    def wall(
        self,
        box: Box,
        doors: tuple[tuple[float, float], ...] = (),
        z: float = 0,
        *,
        frame_m: float = 0.05,
        is_external: bool = False,
    ) -> list[ifcopenshell.entity_instance]:
        """Adds a wall with doors, each given by its middle along the wall and its clear width. Returns the doors."""
        axis = int(box[3] - box[1] > box[2] - box[0])

        def part(start: float, end: float, thinner: float = 0) -> Box:
            corners = np.array(box, float) + np.array([1, 1, -1, -1]) * thinner
            corners[[axis, axis + 2]] = start, end
            return corners[0], corners[1], corners[2], corners[3]

        gaps = [(middle - width / 2 - frame_m, middle + width / 2 + frame_m) for middle, width in sorted(doors)]
        edges = [box[axis], *(edge for gap in gaps for edge in gap), box[axis + 2]]
        head, top = z + DOOR_HEIGHT_M, z + STOREY_M - 0.2
        pieces = [(part(*span), head if number % 2 else z, top) for number, span in enumerate(pairwise(edges))]
        self.add("IfcWall", "Wall", *pieces)
        added = []
        for start, end in gaps:
            leaf = (part(start + frame_m, end - frame_m, 0.08), z + 0.01, head)
            jambs = [(part(start, start + frame_m), z, head), (part(end - frame_m, end), z, head)] if frame_m else []
            added.append(door := self.add("IfcDoor", "Flush", leaf, *jambs))
            stated = self.file.createIfcPropertySingleValue("IsExternal", None, self.file.createIfcBoolean(is_external))
            properties = self._new("IfcPropertySet", Name="Pset_DoorCommon", HasProperties=[stated])
            self._new("IfcRelDefinesByProperties", RelatedObjects=[door], RelatingPropertyDefinition=properties)
        return added

    def outer_walls(self, inside: Box, west_doors: tuple[tuple[float, float], ...] = (), z: float = 0) -> None:
        west, south, east, north = inside
        self.wall((west - WALL_M, south, west, north), west_doors, z, is_external=True)
        self.wall((east, south, east + WALL_M, north), (), z)
        self.wall((west - WALL_M, south - WALL_M, east + WALL_M, south), (), z)
        self.wall((west - WALL_M, north, east + WALL_M, north + WALL_M), (), z)

    def write(self, path: str | Path) -> str:
        for storey, contents in self._contents.items():
            if spaces := [product for product in contents if product.is_a("IfcSpace")]:
                self._new("IfcRelAggregates", RelatingObject=storey, RelatedObjects=spaces)
            if others := [product for product in contents if not product.is_a("IfcSpace")]:
                self._new("IfcRelContainedInSpatialStructure", RelatingStructure=storey, RelatedElements=others)
        self.file.write(str(path))
        return str(path)

    def _new(self, kind: str, **attributes: object) -> ifcopenshell.entity_instance:
        return self.file.create_entity(kind, GlobalId=guid.new(), **attributes)

    def _axes(self, at: tuple[float, float, float], east: object = None) -> ifcopenshell.entity_instance:
        point = self.file.createIfcCartesianPoint([float(metres) for metres in at])
        return self.file.createIfcAxis2Placement3D(point, self._up if east else None, east)


def offices(rooms: int, turn_deg: float = 0) -> DrawnIfc:
    """A corridor 2 m wide, with an exit at its west end, and offices of 4 x 5 m along both sides. It is a room too."""
    drawn = DrawnIfc(turn_deg)
    bays = rooms // 2
    length = 4.2 * bays - WALL_M
    drawn.slab((-WALL_M, -6.4, length + WALL_M, 6.4))
    drawn.outer_walls((0, -6.2, length, 6.2), ((0, 1.2),))
    drawn.room("C", "Corridor", (0, -1, length, 1))
    for side, (near, far) in enumerate(((1, 6.2), (-1, -6.2))):
        south, north = sorted((1.2 * near, far))
        drawn.wall(
            (0, min(near, 1.2 * near), length, max(near, 1.2 * near)),
            tuple((4.2 * bay + 1, 0.9) for bay in range(bays)),
        )
        for bay in range(bays):
            west = 4.2 * bay
            if side * bays + bay < rooms - 1:
                drawn.room(f"{side + 1}{bay + 1:02}", "Office", (west, south, west + 4, north))
            drawn.add("IfcFurniture", "Desk", ((west + 0.1, south + 2, west + 0.7, south + 3.4), 0, 0.75))
            if bay:
                drawn.wall((west - WALL_M, south, west, north))
    for west in np.arange(0, length, 20):
        drawn.add("IfcLightFixture", "Exit sign", ((west + 0.05, -0.2, west + 0.1, 0.2), 2.3, 2.5))
    return drawn


def true_walk_m(bay: int) -> float:
    """The longest walk from an office of `offices`: from its far corner, round the west jamb's corner, to the exit."""
    west = 4.2 * bay
    corner, inner, outer, exit_at = (west + 4, 6.2), (west + 1.45, 1.2), (west + 0.55, 1.0), (-WALL_M / 2, 0)
    # The line from the corner to the outer jamb passes inside the other jamb, so it bends only once.
    assert (outer[0] - corner[0]) * (inner[1] - corner[1]) / (outer[1] - corner[1]) + corner[0] < inner[0]
    return math.dist(corner, outer) + math.dist(outer, exit_at)
