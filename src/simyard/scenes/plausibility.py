"""Warns of a scene that seems to be read in the wrong units, to lie on its side or to lack its floors."""

import numpy as np
import shapely

from simyard.scenes.model import FLOOR_SLACK_M, Scene

# A room in inches, read as metres, is about 100 m high. Few buildings are that large in every direction.
MAX_SHORTEST_SIDE_M = 90.0
MAX_LONGEST_SIDE_M = 5000.0
MIN_LONGEST_SIDE_M = 1.2  # a building of 100 m, read as centimetres, is smaller than this
MIN_STOREY_M = 2.0
# A building has more floor and ceiling than it has wall that faces any one way.
SIDEWAYS_AREA_RATIO = 1.25
FACING_COSINE = 0.9
SAMPLED_INSTANCES, SAMPLED_TRIANGLES = 300, 5000
SAMPLED_ROOMS = 20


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


def floor_warning(scene: Scene) -> str | None:
    """Warns if most rooms have no floor, as in a model whose slabs were left to the structural engineer's file."""
    rooms = scene.regions[:: len(scene.regions) // SAMPLED_ROOMS + 1]
    lows, highs = scene.instance_boxes.swapaxes(0, 1)
    slack = (0, 0, FLOOR_SLACK_M)
    floorless = 0
    for room in rooms:
        middle = np.array([*shapely.Polygon(room.outline).representative_point().coords[0], room.heights[0]])
        floorless += not ((lows <= middle + slack) & (middle - slack <= highs)).all(axis=1).any()
    if 2 * floorless <= len(rooms):
        return None
    return "most rooms have no floor to walk on; export the model with its slabs, or set agents.movement: fly"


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
