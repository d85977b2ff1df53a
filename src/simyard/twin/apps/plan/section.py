"""Cuts a scene with a level plane."""

from dataclasses import dataclass

import numpy as np
import shapely

from simyard.scenes.model import SEE_THROUGH, Scene

THICKEST_WALL_M = 0.7  # a wider closed shape may be a room, so it is outlined and not filled
SNAP_M = 1e-4  # closes the gaps that rounding leaves between one triangle's cut and the next
MAX_FILLED_SEGMENTS = 200_000  # finding closed shapes among more would take many seconds


@dataclass(frozen=True, eq=False)
class Section:
    """A horizontal cut through a scene. Lines are (segments, 2 ends, 2) arrays."""

    lines: np.ndarray
    glass: np.ndarray
    solids: list[tuple[int, shapely.Polygon]]  # each with its prim


def section(scene: Scene, height: float) -> Section:
    """Finds where the plane meets surfaces, and the walls and other solids that those lines close."""
    lines = [np.zeros((0, 2, 2))]
    glass = [np.zeros((0, 2, 2))]
    solids = []
    low, high = scene.instance_boxes[:, :, 2].T
    segment_count = 0
    for instance in np.flatnonzero((low <= height) & (height < high)).tolist():
        is_cut, segments = _cut(scene.world_triangles(instance), height)
        is_glass = scene.meshes[scene.instance_meshes[instance]].textures[is_cut] == SEE_THROUGH
        lines.append(segments[~is_glass])
        glass.append(segments[is_glass])
        segment_count += len(segments)
        if segment_count <= MAX_FILLED_SEGMENTS:
            solids += [(int(scene.instance_prims[instance]), shape) for shape in _solids(lines[-1])]
    return Section(np.concatenate(lines), np.concatenate(glass), solids)


def _cut(triangles: np.ndarray, height: float) -> tuple[np.ndarray, np.ndarray]:
    """Finds which triangles cross the height, and the segment of each."""
    is_above = triangles[:, :, 2] > height
    is_cut = is_above.any(axis=1) & ~is_above.all(axis=1)
    starts, is_above = triangles[is_cut], is_above[is_cut]
    crosses = is_above != np.roll(is_above, 1, axis=1)  # two edges of each triangle
    a, b = starts[crosses], np.roll(starts, 1, axis=1)[crosses]
    points = a[:, :2] + (b - a)[:, :2] * ((height - a[:, 2]) / (b - a)[:, 2])[:, None]
    return np.asarray(is_cut), points.reshape(-1, 2, 2)


def _solids(segments: np.ndarray) -> list[shapely.Polygon]:
    """Finds the thin shapes that the segments close. The faces of real files do not all point outwards."""
    if len(segments) < 3:
        return []
    noded = shapely.union_all(shapely.linestrings(segments), grid_size=SNAP_M)
    shapes = shapely.get_parts(shapely.polygonize([noded]))
    return list(shapes[shapely.is_empty(shapely.buffer(shapes, -THICKEST_WALL_M / 2, quad_segs=1))])
