"""Finds a scene's rooms and labelled things by name, and what lies inside them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from simyard.scenes.building.names import prims_under_each_path, same_name, suggest_name, things_named
from simyard.scenes.building.words import in_words, spaced, without_numbering
from simyard.scenes.model import FLOOR_SLACK_M, Region, Scene, SceneError

# A label that is drawn exactly round a thing has the thing's faces on its own boundary.
SURFACE_SLACK_M = 0.01
# A group of prims that is lower or narrower than this is furniture, and is not suggested as a room.
MIN_ROOM_SIDE_M = 1.5


def regions_named(scene: Scene, name: str) -> tuple[Region, ...]:
    """Finds the regions of a name: "office" is every office, and "office 2" is one. Rooms win over things."""
    if name.strip().startswith("/"):
        return ()
    words = spaced(name).removeprefix("the ")
    if words != without_numbering(words):
        named = [region for region in scene.regions if spaced(region.name).replace(" ", "") == words.replace(" ", "")]
    else:
        named = [region for region in scene.regions if same_name(region.name, name)]
    rooms, things = ([region for region in named if region.kind == kind] for kind in ("room", "thing"))
    if rooms and words == without_numbering(words) and all(in_words(room.name) != words for room in rooms):
        # A room called "closet" is not the wardrobe, where the scene has a wardrobe.
        others = [*(thing.name for thing in things), *prims_under_each_path(scene)]
        rooms = [] if any(in_words(other) == words for other in others) else rooms
    return tuple(rooms or things)


def rooms_named(scene: Scene, name: str) -> tuple[Region, ...]:
    """The rooms of that name, or else a box round each group of prims of that name. Raises SceneError for neither."""
    regions = regions_named(scene, name)
    if regions and regions[0].kind == "room":
        return regions
    if paths := things_named(scene, name):
        boxes = group_boxes(scene)
        return tuple(Region.of_box(name, "room", boxes[path]) for path in paths)
    known = [region.name for region in scene.regions if region.kind == "room"]
    known = known or [in_words(path) for path, box in group_boxes(scene).items() if _could_be_a_room(box)]
    raise SceneError(f"the scene has no room {name}; {suggest_name(name, known)}")


def group_boxes(scene: Scene) -> dict[str, np.ndarray]:
    """A (2, 3) box round each drawn prim, and round each of its ancestors."""
    lows, highs = np.full((len(scene.prim_paths), 3), np.inf), np.full((len(scene.prim_paths), 3), -np.inf)
    np.minimum.at(lows, scene.instance_prims, scene.instance_boxes[:, 0])
    np.maximum.at(highs, scene.instance_prims, scene.instance_boxes[:, 1])
    groups = prims_under_each_path(scene)
    return {path: np.array([lows[prims].min(axis=0), highs[prims].max(axis=0)]) for path, prims in groups.items()}


def grown(region: Region, margin_m: float) -> Region:
    """Widens a region by a margin on every side. A negative margin shrinks it, unless that would cut it up."""
    polygon = shapely.Polygon(region.outline).buffer(margin_m, join_style="mitre")
    is_whole = isinstance(polygon, shapely.Polygon) and not polygon.is_empty and not polygon.interiors
    outline = shapely.get_coordinates(polygon)[:-1] if is_whole else region.outline
    return replace(region, outline=outline, heights=(region.heights[0] - margin_m, region.heights[1] + margin_m))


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


def _could_be_a_room(box: np.ndarray) -> bool:
    return bool((box[1] - box[0]).min() >= MIN_ROOM_SIDE_M)
