"""Turns a model's surface into the few meshes that the generator writes."""

import numpy as np
from PIL import Image

from simyard.scenes.furniture.surface import Surface
from simyard.scenes.generate.solids import Part
from simyard.scenes.generate.thing_model import KEY_LIGHT
from simyard.scenes.geometry.shading import to_linear
from simyard.scenes.model import NO_TEXTURE, Texture

MAX_PICTURE_SIDE = 512


def meshes_of(surface: Surface) -> list[tuple[Part, np.ndarray | None]]:
    """Makes a mesh for each picture, and one for all plain paint, with soft light painted on."""
    meshes: list[tuple[Part, np.ndarray | None]] = []
    for texture_id in np.unique(surface.texture_ids).tolist():
        own = surface.only(surface.texture_ids == texture_id)
        is_plain = texture_id == NO_TEXTURE
        paint = own.colours if is_plain else own.uvs
        corners = np.concatenate([own.corners.round(4), own.normals.round(2), paint.round(4)], axis=2)
        shared, triangles = np.unique(corners.reshape(own.triangles.size, -1) + 0.0, axis=0, return_inverse=True)
        points, normals, values = np.split(shared, [3, 6], axis=1)
        part = Part(points, normals, triangles.reshape(-1, 3), "white")
        if is_plain:
            # The same from both sides, since normals may point inwards, and the two faces of a cloth may cross.
            light = np.minimum(0.74 + 0.32 * np.abs(normals @ KEY_LIGHT), 1)
            meshes.append((part, to_linear(values * light[:, None])))
        else:
            picture = _picture(surface.textures[texture_id], np.median(own.colours, axis=(0, 1)))
            meshes.append((part._replace(paint=picture, uvs=values), None))
    return meshes


def _picture(texture: Texture, tint: np.ndarray) -> Image.Image:
    is_solid = texture.rgba[:, :, 3] >= 255 * texture.alpha_cutoff
    image = Image.fromarray(texture.rgba[:, :, :3])
    if not is_solid.all():
        image.putalpha(Image.fromarray(is_solid).convert("L"))
    image.thumbnail((MAX_PICTURE_SIDE, MAX_PICTURE_SIDE))
    pixels = np.array(image)
    pixels[:, :, :3] = pixels[:, :, :3] * (tint / 255)
    return Image.fromarray(pixels)
