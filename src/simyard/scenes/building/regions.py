"""Finds what lies inside a region."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from simyard.scenes.model import FLOOR_SLACK_M, Region, Scene

# A label that is drawn exactly round a thing has the thing's faces on its own boundary.
SURFACE_SLACK_M = 0.01


def grown(region: Region, margin_m: float) -> Region:
    """Widens a region by a margin on every side. A negative margin shrinks it, unless that would cut it up."""
    region = replace(region, heights=(region.heights[0] - margin_m, region.heights[1] + margin_m))
    polygon = region.polygon.buffer(margin_m, join_style="mitre")
    if not isinstance(polygon, shapely.Polygon) or polygon.is_empty:
        return region
    outline, *holes = (shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygon))
    return replace(region, outline=outline, holes=tuple(holes))


def shell_of(region: Region) -> Region:
    """Turns a region into the surfaces in it, which for a room are its floor, walls and furniture."""
    return grown(replace(region, kind="thing"), SURFACE_SLACK_M)


def is_in_any(regions: Sequence[Region], points: np.ndarray) -> np.ndarray:
    """True for each of (..., 3) points that lies in one of the regions."""
    inside = np.zeros(points.shape[:-1], bool)
    for region in regions:
        low, high = _box(region)
        near = (low[0] <= points[..., 0]) & (points[..., 0] <= high[0])
        near[near] = ((low <= points[near]) & (points[near] <= high)).all(axis=-1)
        inside[near] |= region.contains(points[near])
    return inside


def triangles_around(scene: Scene, region: Region) -> np.ndarray:
    """Cuts the scene's surfaces to the smallest upright box that holds the region. Returns (triangles, 3, 3)."""
    from trimesh.intersections import slice_faces_plane

    low, high = _box(region)
    boxes = scene.instance_boxes
    pieces = [np.zeros((0, 3, 3))]
    for instance in np.flatnonzero(((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1)).tolist():
        corners = scene.world_triangles(instance)
        pieces.append(corners[((corners.min(axis=1) <= high) & (corners.max(axis=1) >= low)).all(axis=1)])
    # From the region's own corner, since a survey's coordinates would use up the digits.
    points = np.concatenate(pieces).reshape(-1, 3) - low
    faces = np.arange(len(points)).reshape(-1, 3)
    rectangle = shapely.oriented_envelope(shapely.Polygon(region.outline - low[:2]))
    ring = np.c_[shapely.get_coordinates(rectangle), np.zeros(5)]
    # Each side of a rectangle points inwards from the side before it.
    planes = [(ring[side], ring[side + 1] - ring[side]) for side in range(4)]
    planes += [((0, 0, region.heights[0] - low[2]), (0, 0, 1)), ((0, 0, region.heights[1] - low[2]), (0, 0, -1))]
    for origin, inwards in planes:
        points, faces, _ = slice_faces_plane(points, faces, np.array(inwards, float), np.array(origin, float))
    return np.asarray(points[faces] + low)


def _box(region: Region) -> tuple[np.ndarray, np.ndarray]:
    floor = region.heights[0] - (FLOOR_SLACK_M if region.kind == "room" else 0)
    return np.append(region.outline.min(axis=0), floor), np.append(region.outline.max(axis=0), region.heights[1])
