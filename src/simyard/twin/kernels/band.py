"""Draws some rows of a frame in one call, since each call from Python holds up the other threads."""

import numpy as np

from simyard.twin.kernels.arrays import Geometry, Lens, Surfaces, Visibility
from simyard.twin.kernels.jit import kernel
from simyard.twin.kernels.shade import shade
from simyard.twin.kernels.visible import draw_scene


@kernel
def draw_band(
    geometry: Geometry,
    surfaces: Surfaces,
    lens: Lens,
    figures: np.ndarray,
    prim_of_instance: np.ndarray,
    seen: Visibility,
    rgb: np.ndarray,
    top: int,
    bottom: int,
    stacks: np.ndarray,
    to_screen: np.ndarray,
) -> None:
    """Leaves depths in `seen.nearness`, and prim ids in `seen.instances`."""
    farthest = np.float32(1 / lens.far)
    for y in range(top, bottom):
        nearness, instances, triangles = seen.nearness[y], seen.instances[y], seen.triangles[y]
        for x in range(len(instances)):
            nearness[x], instances[x], triangles[x] = farthest, -1, -1
    draw_scene(geometry, surfaces, lens, figures, seen, top, bottom, stacks, to_screen)
    shade(geometry, surfaces, lens, seen, top, bottom, to_screen, rgb)
    for y in range(top, bottom):
        nearness, instances = seen.nearness[y], seen.instances[y]
        for x in range(len(instances)):
            nearness[x] = np.float32(1) / nearness[x] if instances[x] >= 0 else np.float32(np.inf)
        for x in range(len(instances)):
            instances[x] = prim_of_instance[instances[x]]
