"""What the readers share: a mesh of one material, and the pictures that it wears."""

import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from simyard.scenes.builder import MAX_COORDINATE_M, MAX_FILE_BYTES, SceneBuilder
from simyard.scenes.geometry.shading import estimated_normals, packed_normals
from simyard.scenes.model import NO_TEXTURE, Mesh, SceneError, Texture, Undrawable
from simyard.scenes.textures import PendingTexture, shrunk_size, texture_pixels

PLAIN_GREY = (188, 188, 188)
MAX_PATH_PARTS = 100
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Surface:
    """Triangles of one material. Colours, UVs and normals broadcast to (triangles, 3 corners, width)."""

    points: np.ndarray  # float64, and may hold points that no triangle uses
    triangles: np.ndarray
    colours: np.ndarray  # sRGB
    texture: int = NO_TEXTURE
    uvs: np.ndarray | None = None
    normals: np.ndarray | None = None  # flat if there are none, since smoothing blotches a wall round its openings


def check_triangles(points: np.ndarray, indices: np.ndarray) -> None:
    """Raises Undrawable for faces that cannot be built from these points."""
    if not indices.size:
        raise Undrawable("it has no faces")
    if indices.min() < 0 or indices.max() >= len(points):
        raise Undrawable("a face uses a point that does not exist")
    if not (np.abs(points[indices]) < MAX_COORDINATE_M).all():
        raise Undrawable("a point is not finite")


def add_surface(surface: Surface, builder: SceneBuilder) -> int:
    """Adds a surface to the scene as a mesh, and returns its index, for `builder.place`."""
    used, inverse = np.unique(surface.triangles, return_inverse=True)
    points, origin = builder.recentred(surface.points[used])
    triangles = inverse.reshape(-1, 3)
    count = len(triangles)
    normals = estimated_normals(points, triangles, smooth=False) if surface.normals is None else surface.normals
    uvs = np.zeros((count, 3, 2), np.float32)
    colours = np.empty((count, 3, 3), np.uint8)
    colours[:] = surface.colours
    if surface.uvs is not None:
        uvs[:] = np.nan_to_num(surface.uvs, posinf=0, neginf=0)
    mesh = Mesh.of(points, triangles, packed_normals(normals), uvs, colours, np.full(count, surface.texture))
    return builder.add_mesh(mesh, origin)


def find_beside(scene: Path, name: str) -> Path | None:
    """Finds a file that a scene names. One that was named on another machine is looked for in the scene's folder."""
    relative = Path(name.replace("\\", "/"))
    places = (in_any_case(scene.parent / relative), in_any_case(scene.parent / relative.name))
    return next((path for path in places if path and path.is_file()), None)


def in_any_case(path: Path) -> Path | None:
    """Finds a file or a folder whose name may differ in letter case, as it may where the scene was made."""
    # Path.exists raises for a name that is too long.
    if os.path.exists(path):  # noqa: PTH110
        return path
    folder = in_any_case(path.parent) if path.parent != path and len(path.parts) < MAX_PATH_PARTS else None
    if folder is None or not folder.is_dir():
        return None
    if path.name == "..":
        return folder / ".."
    return next((own for own in sorted(folder.iterdir()) if own.name.casefold() == path.name.casefold()), None)


def read_beside(scene: Path, name: str) -> bytes:
    """Reads a file that a scene names."""
    path = find_beside(scene, name)
    if path is None:
        raise FileNotFoundError(name)
    if path.stat().st_size > MAX_FILE_BYTES:
        raise SceneError(f"too large: {name} passes the limit of {MAX_FILE_BYTES:,} bytes")
    return path.read_bytes()


@dataclass(frozen=True)
class Picture:
    """An image file, or an image inside a scene file."""

    name: str
    read: Callable[[], bytes]

    def take(self, part: Callable[[Image.Image], T], builder: SceneBuilder) -> T | None:
        """Opens the picture and applies `part` to it. Gives None, with a warning, where it cannot be read."""
        try:
            return part(Image.open(io.BytesIO(self.read())))
        except FileNotFoundError:
            builder.warn("a file that the scene refers to is missing", self.name)
        except (OSError, ValueError, TypeError, SyntaxError, NotImplementedError, Image.DecompressionBombError):
            builder.warn("a texture file is damaged, too large or in an unsupported format", self.name)
        return None


def add_picture(
    picture: Picture, builder: SceneBuilder, wrap: tuple[str, str], cutoff: float, mask: Picture | None = None
) -> int:
    """Adds a picture as a texture, and returns its index or NO_TEXTURE. `mask` replaces the picture's own alpha."""
    size = picture.take(shrunk_size, builder) if builder.config.load_textures else None
    if size is None:
        return NO_TEXTURE

    def decode() -> Texture | None:
        rgba = picture.take(texture_pixels, builder)
        if rgba is None:
            return None
        alpha = mask.take(_opacity, builder) if mask else None
        if alpha:
            rgba[..., 3] = alpha.resize((rgba.shape[1], rgba.shape[0]))
        return Texture(rgba, wrap, cutoff)

    return builder.add_texture(PendingTexture(size, decode, PLAIN_GREY))


def _opacity(image: Image.Image) -> Image.Image:
    return image.convert("RGBA").getchannel("A") if image.has_transparency_data else image.convert("L")
