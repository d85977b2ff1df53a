"""Lays floors under the spaces of a model that has no slabs, as an architect's file may have none."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.ifc.shapes import PlacedShape
from simyard.scenes.formats.surfaces import PLAIN_GREY, Surface, add_surface
from simyard.scenes.model import FLOOR_SLACK_M, Element, Region

MIN_FLOORED_SHARE = 0.25  # of a level's rooms. Above it, a room with no floor is a void or a shaft.
MIN_SLAB_SHARE, SLAB_PROBES = 0.25, 8  # of a room that has an opening in its middle; along each of its sides
UNDER_THE_WALLS_M = 0.25  # so that the floors of two rooms meet in their doorway
DEEPEST_SLAB_M = 0.5
STAIR_HEADROOM_M = 2.1


def lay_floors(solids: Sequence[PlacedShape], stairs: Sequence[PlacedShape], builder: SceneBuilder) -> None:
    """Adds a floor to each level whose rooms have none, with a well for each stair that comes up to it."""
    levels: dict[float, list[Region]] = defaultdict(list)
    areas = {space.id for space in builder.spaces if space.is_area}
    for room in builder.regions:
        if room.id not in areas:
            levels[next((z for z in levels if abs(z - room.heights[0]) < FLOOR_SLACK_M), room.heights[0])].append(room)
    spans = [(points[:, 2].min(), points[:, 2].max()) for points in (solid.points for solid in solids)]
    bare = {}
    for z, rooms in levels.items():
        low, high = z - DEEPEST_SLAB_M, z + FLOOR_SLACK_M
        near = [solid for solid, (bottom, top) in zip(solids, spans, strict=True) if bottom <= high and top >= low]
        if _floored(rooms, near, z).mean() < MIN_FLOORED_SHARE:
            bare[z] = rooms
    # A level of a few voids among floored ones, such as the top of a shaft, is left as it is.
    most = max(map(len, levels.values()), default=0)
    laid = {z: rooms for z, rooms in bare.items() if len(rooms) >= MIN_FLOORED_SHARE * most or len(bare) == len(levels)}
    for number, (z, rooms) in enumerate(sorted(laid.items()), 1):
        path = f"/Floors_from_spaces/Floor_{number}"
        if not builder.excludes_any_part(path):
            _add_floor(path, z, rooms, stairs, builder)
            builder.warn("the model has no slab under these spaces, so a floor is laid under them", f"at {z:.2f} m")


def _floored(rooms: list[Region], near: Sequence[PlacedShape], z: float) -> np.ndarray:
    """Marks the rooms that have a floor under their middle, or a slab under much of the rest."""
    low, high = z - DEEPEST_SLAB_M, z + FLOOR_SLACK_M
    outlines = shapely.make_valid([room.polygon for room in rooms])
    is_floored = np.zeros(len(rooms), bool)
    faces = shapely.STRtree(_faces_between(near, low, high))
    is_floored[faces.query(shapely.point_on_surface(outlines), "intersects")[0]] = True
    # Furniture, which stands higher than a slab, may cover as much of a room.
    slabs = shapely.STRtree(_faces_between([own for own in near if own.points[:, 2].max() <= high], low, high))
    for number in np.flatnonzero(~is_floored).tolist():
        outline = rooms[number].outline
        x, y = np.meshgrid(*np.linspace(outline.min(axis=0), outline.max(axis=0), 2 * SLAB_PROBES + 1)[1::2].T)
        probes = shapely.points(x, y)[shapely.contains_xy(outlines[number], x, y)]
        is_floored[number] = len(np.unique(slabs.query(probes, "intersects")[0])) > MIN_SLAB_SHARE * len(probes)
    return is_floored


def _add_floor(path: str, z: float, rooms: list[Region], stairs: Sequence[PlacedShape], builder: SceneBuilder) -> None:
    outlines = shapely.make_valid([room.polygon for room in rooms])
    floor = shapely.union_all(shapely.buffer(outlines, UNDER_THE_WALLS_M, join_style="mitre"))
    rising = [stair for stair in stairs if stair.points[:, 2].min() < z - DEEPEST_SLAB_M]
    well = shapely.union_all(_faces_between(rising, z - STAIR_HEADROOM_M - FLOOR_SLACK_M, z - 0.01), grid_size=0.001)
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(floor.difference(well)))
    corners = shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    if len(corners):
        points = np.c_[corners, np.full(len(corners), z)]
        mesh = add_surface(Surface(points, np.arange(len(points)).reshape(-1, 3), np.array(PLAIN_GREY)), builder)
        builder.place(mesh, path, np.eye(4)[None])
        builder.elements.append(Element(path, path, "floor", "floor", "class"))


def _faces_between(solids: Sequence[PlacedShape], low: float, high: float) -> np.ndarray:
    """Gives the plan of each triangle that lies between two heights, and is not upright."""
    corners = np.concatenate([np.zeros((0, 3, 3)), *(solid.points[solid.shape.triangles] for solid in solids)])
    corners = corners[((low <= corners[..., 2]) & (corners[..., 2] <= high)).all(axis=1)]
    faces = shapely.polygons(corners[..., :2]) if len(corners) else np.zeros(0, object)
    return np.asarray(faces[shapely.area(faces) > 1e-6])
