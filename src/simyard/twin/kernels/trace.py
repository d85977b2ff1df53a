"""Fills a band of the visibility buffer with one ray for each pixel."""

import numpy as np

from simyard.twin.kernels.arrays import Geometry, Lens, Surfaces, Visibility
from simyard.twin.kernels.jit import kernel
from simyard.twin.kernels.raster import compose, weight_planes
from simyard.twin.kernels.rays import cast
from simyard.twin.kernels.texels import is_cut_out
from simyard.twin.kernels.vectors import dot, placed_triangle, rotated
from simyard.twin.scene.model import SEE_THROUGH


@kernel
def trace(
    geometry: Geometry,
    surfaces: Surfaces,
    lens: Lens,
    seen: Visibility,
    top: int,
    bottom: int,
    stacks: np.ndarray,
    to_screen: np.ndarray,
) -> None:
    for y in range(top, bottom):
        for x in range(seen.nearness.shape[1]):
            pixel, depth = (x + 0.5, y + 0.5, 1.0), lens.near
            while True:
                depth, instance, triangle = cast(geometry, stacks, lens.eye, rotated(lens.rays, pixel), depth, lens.far)
                if instance < 0:
                    break
                texture = surfaces.textures[triangle]
                if texture >= 0 and surfaces.cutoffs[texture] > 0:
                    compose(lens.projection, geometry.to_world[instance], to_screen)
                    a, b, c = placed_triangle(to_screen, geometry.corners[triangle])
                    wa, wb, wc = weight_planes(a, b, c)
                    if is_cut_out(surfaces, triangle, (dot(wa, pixel), dot(wb, pixel), dot(wc, pixel))):
                        continue
                if texture != SEE_THROUGH:
                    seen.nearness[y, x], seen.instances[y, x], seen.triangles[y, x] = 1 / depth, instance, triangle
                    break
