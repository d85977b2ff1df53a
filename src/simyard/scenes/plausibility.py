"""Warns of a scene that seems to be read in the wrong units, to lie on its side or to have stray objects."""

from dataclasses import replace

import numpy as np

from simyard.scenes.model import Scene

# A room in inches, read as metres, is about 100 m high. Few buildings are that large in every direction.
MAX_SHORTEST_SIDE_M = 90.0
MAX_LONGEST_SIDE_M = 5000.0
MIN_LONGEST_SIDE_M = 1.2  # a building of 100 m, read as centimetres, is smaller than this
MIN_STOREY_M = 2.0
# A building has more floor and ceiling than it has wall that faces any one way.
SIDEWAYS_AREA_RATIO = 1.25
FACING_COSINE = 0.9
SAMPLED_INSTANCES, SAMPLED_TRIANGLES = 300, 5000
# A stray is farther from the rest than both of these: a distance, and so many times the size of the rest.
STRAY_M, STRAY_SIZES = 200.0, 10
MAX_STRAY_SHARE, MAX_STRAYS_NAMED = 0.2, 10


def size_warning(scene: Scene) -> str | None:
    """Warns if no building has the scene's size."""
    sides = np.ptp(scene.bounds, axis=0)
    size = " x ".join(f"{side:,.0f}" if side >= 100 else f"{side:.3g}" for side in sides)
    if sides.min() > MAX_SHORTEST_SIDE_M or sides.max() > MAX_LONGEST_SIDE_M:
        examples = "0.001 for millimetres, 0.01 for centimetres or 0.0254 for inches"
        return f"the scene measures {size} m; if its units are wrong, pass --scale (scene.scale): {examples}"
    if sides.max() < MIN_LONGEST_SIDE_M:
        return f"the scene measures only {size} m; if its units are wrong, pass --scale (scene.scale): 1 for metres"
    return None


def axis_warning(scene: Scene) -> str | None:
    """Warns if a file that was taken as Y up seems to lie on its side. Its own Z axis is then the world's Y."""
    if np.ptp(scene.bounds[:, 1]) < MIN_STOREY_M:
        return None
    _, sideways, level = _areas_facing_each_axis(scene)
    if sideways <= SIDEWAYS_AREA_RATIO * level:
        return None
    return "the scene is read with Y up, and seems to lie on its side; if so, pass --up-axis z (scene.up_axis)"


def with_strays_named(scene: Scene) -> Scene:
    """Marks and names the few objects that lie far from all the rest, as one does that fell through a Gazebo floor."""
    boxes = scene.instance_boxes
    middles = boxes.mean(axis=1)
    distances = np.linalg.norm(middles - np.median(middles, axis=0), axis=1)
    core = boxes[distances <= np.quantile(distances, 1 - MAX_STRAY_SHARE, method="lower")]
    low, high = core[:, 0].min(axis=0), core[:, 1].max(axis=0)
    gaps = np.maximum(low - boxes[:, 1], boxes[:, 0] - high).max(axis=1)
    strays = np.flatnonzero(gaps > max(STRAY_M, STRAY_SIZES * (high - low).max()))
    if not len(strays):
        return scene
    declared = {element.path for element in scene.elements}
    named: dict[str, float] = {}
    for stray in strays[:MAX_STRAYS_NAMED].tolist():
        parts = scene.prim_paths[scene.instance_prims[stray]].split("/")
        paths = ["/".join(parts[:end]) for end in range(2, len(parts) + 1)]
        named[next((path for path in reversed(paths) if path in declared), paths[-1])] = gaps[stray]
    where = ", ".join(f"{path} ({gap / 1000:,.3g} km away)" for path, gap in named.items())
    more = " and more" if len(strays) > MAX_STRAYS_NAMED else ""
    warning = f"far from all the rest, and so not counted or measured: {where}{more}"
    return replace(scene, strays=tuple(strays.tolist()), warnings=[*scene.warnings, warning])


def _areas_facing_each_axis(scene: Scene) -> np.ndarray:
    areas = np.zeros(3)
    sizes = np.ptp(scene.instance_boxes, axis=1).max(axis=1)
    for instance in np.argsort(-sizes)[:SAMPLED_INSTANCES]:
        mesh = scene.meshes[scene.instance_meshes[instance]]
        thinning = len(mesh.triangles) // SAMPLED_TRIANGLES + 1
        a, b, c = (mesh.points[mesh.triangles[::thinning]] @ scene.transforms[instance, :, :3].T).swapaxes(0, 1)
        facing = np.abs(np.cross(b - a, c - a))
        is_square_on = facing > FACING_COSINE * np.linalg.norm(facing, axis=1, keepdims=True)
        areas += thinning * (facing * is_square_on).sum(axis=0)
    return areas
