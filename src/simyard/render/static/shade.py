"""Colours each pixel of the visibility buffer once, a row at a time.

Each run of pixels that show one triangle is lit and placed in its texture. Then the whole row's texels are read in one
pass, where no short run wastes lanes and the waits for memory overlap.
"""

import numpy as np

from simyard.render.arrays import Band, Geometry, Surfaces, Visibility
from simyard.render.jit import inlined, kernel
from simyard.render.simd.intrinsics import bits, item, load, lowest_bit, store
from simyard.render.simd.lanes import LANES
from simyard.render.static.attributes import Run, Workspace, slot_of
from simyard.render.static.lighting import light_plain_run, light_smooth_run, measure_rays
from simyard.render.static.texturing import place_run, texture_row

BACKGROUND = 34 | 40 << 8 | 54 << 16


@kernel
def shade(geometry: Geometry, surfaces: Surfaces, band: Band, workspace: Workspace, rgb: np.ndarray) -> None:
    """Colours the band's pixels into `rgb`. The rows of both are a whole number of lanes long."""
    pixels = workspace.pixels
    width = rgb.shape[1]
    for y in range(band.top, band.bottom):
        _mark_ends(band.seen, y, pixels.ends)
        measure_rays(band.lens, y, width, pixels)
        for x in range(0, width, LANES):
            store(pixels.below, x, 0)
            store(pixels.above, x, 0)
        start = 0
        for word in range(len(pixels.ends)):
            ends = pixels.ends[word]
            while ends:
                stop = 64 * word + lowest_bit(ends) + 1
                ends &= ends - 1
                _shade_run(geometry, surfaces, band, workspace, (y, start, stop))
                start = stop
        texture_row(surfaces, pixels, rgb, y)


@inlined
def _mark_ends(seen: Visibility, y: int, words: np.ndarray) -> None:
    """Sets a bit for each pixel of a row that is the last of a run."""
    width = seen.instances.shape[1]
    for word in range(len(words)):
        ends = 0
        for x in range(64 * word, min(64 * word + 64, width), LANES):
            # The last block steps back by a pixel, so that nothing past the row is read.
            back = int(x == width - LANES)
            pixel = y * width + x - back
            is_same_instance = load(seen.instances, pixel) == load(seen.instances, pixel + 1)
            is_same_triangle = load(seen.triangles, pixel) == load(seen.triangles, pixel + 1)
            ends |= (bits(is_same_instance & is_same_triangle) >> back ^ 255) << (x & 63)
        words[word] = ends


@inlined
def _shade_run(geometry: Geometry, surfaces: Surfaces, band: Band, workspace: Workspace, run: Run) -> None:
    y, start, stop = run
    pixels = workspace.pixels
    pixel = y * band.seen.instances.shape[1] + start
    instance, triangle = item(band.seen.instances, pixel), item(band.seen.triangles, pixel)
    if instance < 0:
        for x in range(start, stop, LANES):
            store(pixels.tints, x, BACKGROUND)
        return
    slot = slot_of(geometry, surfaces, band, instance, triangle, workspace)
    planes = workspace.planes[slot]
    if workspace.is_plain[slot]:
        light_plain_run(planes, run, pixels)
    else:
        light_smooth_run(band.lens, planes, run, pixels)
    texture = item(surfaces.textures, triangle)
    if texture >= 0:
        place_run(surfaces, texture, planes, run, pixels)
