"""Draws a thread's share of a frame in one call, since each call from Python holds up the other threads."""

import numpy as np

from simyard.render.arrays import Band, Geometry, Surfaces
from simyard.render.jit import inlined, kernel
from simyard.render.simd.intrinsics import bits, load, store, where
from simyard.render.simd.lanes import LANES
from simyard.render.static.attributes import Workspace
from simyard.render.static.shade import shade
from simyard.render.static.visible import draw_scene


@kernel
def draw_bands(
    geometry: Geometry,
    surfaces: Surfaces,
    figures: np.ndarray,
    prim_of_instance: np.ndarray,
    rgb: np.ndarray,
    first: Band,
    stride: int,
    stacks: np.ndarray,
    workspace: Workspace,
) -> None:
    """Draws `first`, and a band as high every `stride` rows. Leaves depths in `nearness`, and prims in `instances`."""
    lens = first.lens
    seen = first.seen
    height, width = rgb.shape[:2]
    for top in range(first.top, height, stride):
        band = Band(lens, seen, top, min(top + first.bottom - first.top, height), first.to_screen)
        for pixel in range(band.top * width, band.bottom * width, LANES):
            store(seen.nearness, pixel, 1 / lens.far)
            store(seen.instances, pixel, -1)
            store(seen.triangles, pixel, -1)
        draw_scene(geometry, surfaces, band, figures, stacks)
        shade(geometry, surfaces, band, workspace, rgb)
        _finish(band, prim_of_instance)


@inlined
def _finish(band: Band, prim_of_instance: np.ndarray) -> None:
    nearness = band.seen.nearness
    instances = band.seen.instances
    width = band.seen.nearness.shape[1]
    for y in range(band.top, band.bottom):
        for x in range(0, width, LANES):
            pixel = y * width + x
            block = load(instances, y * width + x)
            first = instances[y, x]
            store(nearness, pixel, where(block >= 0, 1 / load(nearness, pixel), np.inf))
            if bits(block == first) == 255:
                store(instances, pixel, prim_of_instance[first])
            else:
                for column in range(x, x + LANES):
                    instances[y, column] = prim_of_instance[instances[y, column]]
