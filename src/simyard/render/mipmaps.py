"""A repeating texture at every size, and its sampling for eight pixels at once."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from simyard.render.jit import inlined
from simyard.render.simd.intrinsics import float_bits, floor, gather_pairs, multiply_halves, truncated
from simyard.render.simd.lanes import Floats, Ints, maximum, minimum

MAX_SIDE = 1280  # a larger texture is halved until it fits
LEVELS = MAX_SIDE.bit_length()
TWO_BYTES = 0x00FF00FF


@dataclass(frozen=True, eq=False)
class Mipmaps:
    """A texture at every level of size.

    Each level has one more row and column, copied from the far edge, so that a sample never has to wrap.
    """

    texels: list[np.ndarray]  # for each level, (height + 1, width + 1, 4) bytes
    levels: np.ndarray  # (LEVELS, 3): address, width, height

    @classmethod
    def of(cls, rgb: np.ndarray) -> "Mipmaps":
        """Builds the levels of a picture whose row 0 is at v = 0."""
        image = Image.fromarray(rgb)
        texels = list[np.ndarray]()
        while len(texels) < LEVELS:
            if max(image.size) <= MAX_SIDE:
                texels.append(np.pad(np.asarray(image.convert("RGBA")), ((0, 1), (0, 1), (0, 0)), "wrap"))
            image = _halved(image)
        return cls(texels, np.array([(level.ctypes.data, level.shape[1] - 1, level.shape[0] - 1) for level in texels]))


def _halved(image: Image.Image) -> Image.Image:
    if image.width % 2 or image.height % 2:
        return image.resize((max(image.width // 2, 1), max(image.height // 2, 1)), Image.Resampling.BOX)
    return image.reduce(2)


@inlined
def level_for(texels_squared: Floats, levels: int) -> Ints:
    """The level nearest to a pixel's footprint, from the exponent of its square."""
    return minimum((float_bits(maximum(texels_squared * 2, 1)) - (127 << 23)) >> 24, levels - 1)


@inlined
def sample_repeating(level: np.ndarray, u: Floats, v: Floats) -> tuple[Ints, Ints]:
    """Samples a repeating texture bilinearly.

    Returns red with blue, and green with alpha, a channel in each half lane.
    """
    address, width, height = level[0], level[1], level[2]
    return bilinear(address, width + 1, _position(u, width), _position(v, height), TWO_BYTES)


@inlined
def bilinear(address: int, stride: int, x: Ints, y: Ints, rounding: int) -> tuple[Ints, Ints]:
    """Blends the four texels round each position.

    `x` and `y` count 256ths of a texel from the first one's centre. `rounding` is added before the last division.
    """
    indices = (y >> 8) * stride + (x >> 8)
    below, above = gather_pairs(address, indices), gather_pairs(address + 4 * stride, indices)
    return blended(below, above, x & 255, y & 255, rounding)


@inlined
def blended(below: tuple[Ints, Ints], above: tuple[Ints, Ints], x: Ints, y: Ints, rounding: int) -> tuple[Ints, Ints]:
    """Blends two pairs of texels. `x` and `y` are the shares of the second in each pair and of `above`, out of 256."""
    across = both_halves(x)
    up = both_halves(y)
    a, b = below
    c, d = above
    red_blue = _mix(_mix(a, b, across, 0), _mix(c, d, across, 0), up, rounding)
    return red_blue, _mix(_mix(a >> 8, b >> 8, across, 0), _mix(c >> 8, d >> 8, across, 0), up, rounding)


@inlined
def both_halves(value: Ints) -> Ints:
    return value | value << 16


@inlined
def tinted(texel: tuple[Ints, Ints], red: Ints, green: Ints, blue: Ints, rounding: int) -> Ints:
    """Multiplies texels by tints from 0 to 256, and packs them as RGB."""
    red_blue = (multiply_halves(texel[0], red | blue << 16) + rounding) >> 8 & TWO_BYTES
    return red_blue | (multiply_halves(texel[1], green) + rounding) & 0xFF00


@inlined
def _position(coordinate: Floats, size: int) -> Ints:
    shifted = coordinate - np.float32(0.5) / np.float32(size)
    return truncated(minimum(maximum((shifted - floor(shifted)) * (256 * size), 0), 256 * size - 1))


@inlined
def _mix(a: Ints, b: Ints, share: Ints, rounding: int) -> Ints:
    blend = multiply_halves(a & TWO_BYTES, 0x01000100 - share) + multiply_halves(b & TWO_BYTES, share)
    return (blend + rounding) >> 8 & TWO_BYTES
