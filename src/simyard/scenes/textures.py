"""A scene's pictures. They are counted from their headers, and decoded only once the whole scene is known to fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from simyard.scenes.model import NO_TEXTURE, Mesh, Texture

MAX_TEXTURE_SIDE = 2048


@dataclass(frozen=True)
class PendingTexture:
    """A texture whose size is known, and that is not decoded yet."""

    size: tuple[int, int]  # once shrunk
    decode: Callable[[], Texture | None]  # None when the file proves to be damaged
    plain_colour: tuple[int, ...] | None  # sRGB, drawn in its place then; None keeps the mesh's own


def shrunk_size(image: Image.Image) -> tuple[int, int]:
    scale = min(1, MAX_TEXTURE_SIDE / max(image.size))
    return max(int(image.width * scale), 1), max(int(image.height * scale), 1)


def texture_pixels(image: Image.Image) -> np.ndarray:
    """Converts an image to RGBA, shrunk to the limit."""
    if image.mode.startswith("I;16"):  # Pillow would clip these to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    image.thumbnail((MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE))
    return np.array(image)


def decode_all(pending: Sequence[PendingTexture], meshes: Sequence[Mesh]) -> list[Texture]:
    """Decodes the textures. Damaged ones are left out, and the meshes are changed to match."""
    textures: list[Texture] = []
    for waiting in pending:
        if texture := waiting.decode():
            textures.append(texture)
            continue
        for mesh in meshes:
            uses_it = mesh.textures == len(textures)
            if waiting.plain_colour:
                mesh.colours[uses_it] = waiting.plain_colour
            mesh.textures[uses_it] = NO_TEXTURE
            mesh.textures[mesh.textures > len(textures)] -= 1
    return textures
