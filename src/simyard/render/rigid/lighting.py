"""OpenGL's fixed lighting, which MuJoCo uses, for eight vertices at once."""

from typing import Any

import numpy as np

from simyard.render.arrays import Vector
from simyard.render.jit import inlined
from simyard.render.simd.intrinsics import bits, floats, sqrt, where
from simyard.render.simd.lanes import Floats, maximum, minimum
from simyard.render.vectors import dot, minus, scaled


@inlined
def lit_colour(point: Vector, normal: Vector, material: Any, lights: np.ndarray, eye: Vector) -> Vector:
    """Lights eight vertices, and gives their RGB from 0 to 1. `material` is a MATERIAL, and `lights` are LIGHTs."""
    to_eye = _unit(minus(eye, point))
    rgba = material.rgba
    red = floats(material.emission * rgba[0])
    green = floats(material.emission * rgba[1])
    blue = floats(material.emission * rgba[2])
    for light in lights:
        against = -light.direction[0], -light.direction[1], -light.direction[2]
        to_light = (floats(against[0]), floats(against[1]), floats(against[2]))
        strength = floats(1)
        if light.is_spot:
            offset = minus((light.position[0], light.position[1], light.position[2]), point)
            distance = sqrt(dot(offset, offset))
            fading = light.attenuation
            to_light = scaled(offset, 1 / distance)
            cosine = dot(to_light, against)
            if not bits(cosine >= light.cutoff_cosine):
                continue
            strength = _power(cosine, light.exponent) / (fading[0] + distance * (fading[1] + distance * fading[2]))
            strength = where(cosine >= light.cutoff_cosine, strength, 0)
        facing = maximum(dot(normal, to_light), 0)
        halfway = to_light[0] + to_eye[0], to_light[1] + to_eye[1], to_light[2] + to_eye[2]
        gloss = _power(dot(normal, halfway) / sqrt(dot(halfway, halfway)), material.shininess)
        gloss = where(facing > 0, gloss * material.specular, 0)
        red = red + strength * _channel(light, 0, rgba[0], facing, gloss)
        green = green + strength * _channel(light, 1, rgba[1], facing, gloss)
        blue = blue + strength * _channel(light, 2, rgba[2], facing, gloss)
    return minimum(red, 1), minimum(green, 1), minimum(blue, 1)


@inlined
def _channel(light: Any, channel: int, colour: float, facing: Floats, gloss: Floats) -> Floats:
    return (facing * light.diffuse[channel] + light.ambient[channel]) * colour + gloss * light.specular[channel]


@inlined
def _unit(vector: Vector) -> Vector:
    return scaled(vector, 1 / sqrt(dot(vector, vector)))


@inlined
def _power(cosine: Floats, exponent: float) -> Floats:
    """Approximates `cosine ** exponent`, closely for an exponent that is 0 or at least 4. Lanes have no quick power."""
    cosine = maximum(cosine, 0)
    ratio = (cosine - 1) / (cosine + 1)
    logarithm = ratio * (2 + ratio * ratio * (2 / 3 + ratio * ratio * 0.7))
    power = maximum(1 + logarithm * (exponent * np.float32(1 / 64)), 0)
    for _ in range(6):
        power = power * power
    return power
