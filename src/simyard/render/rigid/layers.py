"""Pictures in the making, and the ways in which one is laid over another."""

from typing import NamedTuple

import numpy as np

from simyard.render.arrays import Band, Lens, Vector, Visibility
from simyard.render.jit import kernel
from simyard.render.rigid.scene import INSTANCE_SHIFT, NOTHING
from simyard.render.simd.intrinsics import bits, lane_numbers, load, store, store_rgb, where
from simyard.render.simd.lanes import LANES


class Layer(NamedTuple):
    """A picture in the making, with depths and ids. Its rows are padded to a whole number of lanes."""

    nearness: np.ndarray  # 1 / depth
    ids: np.ndarray
    colours: np.ndarray  # packed RGB

    @classmethod
    def empty(cls, height: int, width: int) -> "Layer":
        shape = height, width + -width % LANES
        return cls(np.empty(shape, np.float32), np.empty(shape, np.int32), np.empty(shape, np.int32))

    def clear(self, far: float) -> None:
        self.nearness.fill(1 / far)
        self.ids.fill(NOTHING)
        self.colours.fill(0)

    def copy_from(self, other: "Layer") -> None:
        for own, others in zip(self, other, strict=True):
            np.copyto(own, others)

    def band(self, lens: Lens, top: int = 0, bottom: int | None = None) -> Band:
        seen = Visibility(self.nearness, self.ids, self.ids)
        return Band(lens, seen, top, len(self.ids) if bottom is None else bottom, np.empty((3, 4)))

    def rgb(self, width: int) -> np.ndarray:
        rgb = np.empty((*self.ids.shape, 3), np.uint8)
        _unpack(self.colours, rgb)
        return np.ascontiguousarray(rgb[:, :width])


@kernel
def _unpack(colours: np.ndarray, rgb: np.ndarray) -> None:
    for pixel in range(0, colours.size, LANES):
        store_rgb(rgb, 3 * pixel, load(colours, pixel))


@kernel
def open_mirror(picture: Layer, instance: int, face: Vector, far: float, reflection: Layer) -> tuple[int, int]:
    """Leaves room in `reflection` only where the instance shows the plane `face`. Returns the rows that have any."""
    height, width = picture.ids.shape
    top, bottom = height, 0
    for y in range(height):
        found = 0
        for x in range(0, width, LANES):
            found |= bits(load(picture.ids, y * width + x) == instance << INSTANCE_SHIFT)
        if found:
            top, bottom = min(top, y), y + 1
    for y in range(top, bottom):
        for x in range(0, width, LANES):
            pixel = y * width + x
            nearness = (lane_numbers() + (x + 0.5)) * face[0] + (face[1] * (y + 0.5) + face[2])
            is_mirror = load(picture.ids, pixel) == instance << INSTANCE_SHIFT
            is_mirror = is_mirror & (load(picture.nearness, pixel) > nearness * 0.9995)
            store(reflection.nearness, pixel, where(is_mirror, nearness * 0 + 1 / far, np.inf))
            store(reflection.ids, pixel, NOTHING)
    return top, bottom


@kernel
def overlay(picture: Layer, over: Layer, weights: np.ndarray, top: int, bottom: int) -> None:
    """Blends `over` into the picture where it shows an instance, whose row of `weights` has the two layers' shares."""
    width = picture.ids.shape[1]
    for y in range(top, bottom):
        for first in range(0, width, LANES):
            if not bits(load(over.ids, y * width + first) >= 0):
                continue
            for x in range(first, first + LANES):
                instance = over.ids[y, x] >> INSTANCE_SHIFT
                mixed = 0
                if instance >= 0:
                    for shift in (0, 8, 16):
                        below = picture.colours[y, x] >> shift & 255
                        above = over.colours[y, x] >> shift & 255
                        mixed |= (
                            min(int(below * weights[instance, 0] + above * weights[instance, 1] + 0.5), 255) << shift
                        )
                    picture.colours[y, x] = mixed
