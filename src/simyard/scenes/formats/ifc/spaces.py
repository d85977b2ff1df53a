"""Makes rooms and areas of an IFC model's spaces and zones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import ifcopenshell
import ifcopenshell.geom
import numpy as np
import shapely
from ifcopenshell.util import element as elements

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.ifc.element_paths import plain_text, storey_of
from simyard.scenes.formats.ifc.shapes import Entity, PlacedShape
from simyard.scenes.model import Region, Space

MIN_ROOM_M2 = 0.1
OUTLINE_TOLERANCE_M = 0.001
USUAL_HEIGHT_M = 2.5  # of a space that has only a footprint
ADRIFT_M = 1.0  # a space that is this far above or below all its storey's elements is misplaced
SAME_ROOM_SHARE = 0.8


def read_spaces(
    model: ifcopenshell.file,
    spaces: list[Entity],
    shapes: Mapping[Entity, PlacedShape],
    elevations: Mapping[Entity, float],
    world: np.ndarray,
    builder: SceneBuilder,
) -> None:
    """Adds the spaces, less those that an earlier file of the building has too. `shapes` has the elements' as well."""
    regions = {space: _regions(space, shapes.get(space), world) for space in spaces}
    earlier = list(builder.regions)
    tree = shapely.STRtree([region.polygon for region in earlier])
    for space, own in _on_their_storeys(regions, shapes, elevations, builder):
        if own and all(any(_is_same(part, earlier[near]) for near in tree.query(part.polygon)) for part in own):
            continue
        if not own:
            builder.warn("a space has no shape, so nothing is known to be in it", _name(space))
        number = plain_text(space.Name) if space.LongName else ""
        holds_spaces = any(part.is_a("IfcSpace") for part in elements.get_parts(space))
        is_area = holds_spaces or getattr(space, "PredefinedType", None) == "GFA"
        builder.spaces.append(Space(space.GlobalId, _name(space), number or None, is_area))
        builder.regions += own
    for zone in model.by_type("IfcZone"):
        members = [member.GlobalId for group in zone.IsGroupedBy for member in group.RelatedObjects]
        if members and zone.Name:
            builder.spaces.append(Space(zone.GlobalId, plain_text(zone.Name), is_area=True, members=tuple(members)))


def _name(space: Entity) -> str:
    return plain_text(space.LongName) or plain_text(space.Name) or "room"


def _regions(space: Entity, shape: PlacedShape | None, world: np.ndarray) -> list[Region]:
    """Finds a space's shadow on the floor, between its lowest and highest points."""
    if shape and len(shape.shape.triangles):
        points = shape.points
        faces = shapely.polygons(points[shape.shape.triangles, :2])
        faces = faces[shapely.area(faces) > OUTLINE_TOLERANCE_M**2]
        shadow = shapely.union_all(faces, grid_size=OUTLINE_TOLERANCE_M)
    elif len(lines := _footprint(space, world)):
        points = lines.reshape(-1, 3)
        shadow = shapely.build_area(
            shapely.union_all(shapely.linestrings(lines[..., :2]), grid_size=OUTLINE_TOLERANCE_M)
        )
    else:
        return []
    low, high = float(points[:, 2].min()), float(points[:, 2].max())
    heights = (low, high if high - low > OUTLINE_TOLERANCE_M else low + USUAL_HEIGHT_M)
    regions = []
    for part in shapely.get_parts(shadow):
        if part.area >= MIN_ROOM_M2:
            outline, *holes = (
                np.array(ring.coords[:-1]) for ring in shapely.get_rings(part.simplify(OUTLINE_TOLERANCE_M))
            )
            regions.append(Region(_name(space), "room", outline, heights, tuple(holes), space.GlobalId))
    return regions


def _footprint(space: Entity, world: np.ndarray) -> np.ndarray:
    """Gives the lines of a space's footprint, as (lines, 2 ends, 3)."""
    settings = ifcopenshell.geom.settings()
    settings.set("dimensionality", ifcopenshell.ifcopenshell_wrapper.CURVES_SURFACES_AND_SOLIDS)
    settings.set("use-world-coords", True)
    for shape in space.Representation.Representations if space.Representation else ():
        if str(shape.RepresentationIdentifier).lower() == "footprint":
            try:
                built = ifcopenshell.geom.create_shape(settings, space, shape)
            except RuntimeError:
                continue
            points = np.reshape(built.geometry.verts, (-1, 3)) @ world[:3, :3].T
            return np.asarray(points[np.array(built.geometry.edges, int).reshape(-1, 2)])
    return np.zeros((0, 2, 3))


def _on_their_storeys(
    regions: Mapping[Entity, list[Region]],
    shapes: Mapping[Entity, PlacedShape],
    elevations: Mapping[Entity, float],
    builder: SceneBuilder,
) -> Iterator[tuple[Entity, list[Region]]]:
    """Brings spaces back to their storeys. Some exporters add the site's height to the spaces, and to nothing else."""
    heights: dict[Entity | None, list[float]] = defaultdict(list)
    for element, shape in shapes.items():
        if element not in regions and len(shape.shape.points):
            heights[storey_of(element)] += [shape.points[:, 2].min(), shape.points[:, 2].max()]
    spans = {storey: (min(own) - ADRIFT_M, max(own) + ADRIFT_M) for storey, own in heights.items() if storey}
    for space, own in regions.items():
        storey = storey_of(space)
        if storey and storey in spans and own:
            low, high = own[0].heights
            is_adrift = low > spans[storey][1] or high < spans[storey][0]
            if is_adrift and storey in elevations and abs(drop := low - elevations[storey]) > ADRIFT_M:
                builder.warn(f"a space lay {abs(drop):.1f} m from its storey, and is put on it", _name(space))
                yield space, [replace(region, heights=(low - drop, high - drop)) for region in own]
                continue
        yield space, own


def _is_same(a: Region, b: Region) -> bool:
    shapes = shapely.make_valid([a.polygon, b.polygon])
    overlap = shapely.intersection(*shapes).area / max(shapely.union(*shapes).area, MIN_ROOM_M2)
    return bool(overlap >= SAME_ROOM_SHARE and abs(a.heights[0] - b.heights[0]) < ADRIFT_M)
