"""Reads the image files that USD materials name."""

import functools
from dataclasses import dataclass

import numpy as np
from PIL import Image
from pxr import Ar, Sdf

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.surfaces import Picture
from simyard.scenes.geometry.shading import to_linear, to_srgb
from simyard.scenes.model import NO_TEXTURE, Texture
from simyard.scenes.textures import PendingTexture, shrunk_size, texture_pixels

UNTEXTURED = (0.6, 0.6, 0.6)
_CHANNELS = {"r": [0], "g": [1], "b": [2], "a": [3], "rgb": [0, 1, 2]}


@dataclass(frozen=True, eq=False)
class Sampling:
    """How a shader takes its values from an image file."""

    file: Sdf.AssetPath
    shader: Sdf.Path
    output: str
    scale: tuple[float, ...] = (1, 1, 1, 1)
    bias: tuple[float, ...] = (0, 0, 0, 0)
    is_raw: bool = False

    @property
    def key(self) -> tuple[object, ...]:
        return (self.file.resolvedPath or self.file.path, self.output, self.scale, self.bias, self.is_raw)


@dataclass(frozen=True, eq=False)
class TextureFile:
    """An image file and how to convert its values. It holds no prim, since it is decoded after the stage is closed."""

    picture: Picture
    levels: dict[int, np.ndarray]  # for each channel that is used, what its 256 values become

    def planes(self, builder: SceneBuilder) -> list[np.ndarray] | None:
        pixels = self.picture.take(texture_pixels, builder)
        if pixels is None:
            return None
        return [levels[pixels[..., channel]] for channel, levels in self.levels.items()]


class UsdTextures:
    """Adds each texture to the scene once."""

    def __init__(self, builder: SceneBuilder) -> None:
        self._builder = builder
        self._indices: dict[tuple[object, ...], int] = {}

    def index_of(self, picture: Sampling | None, mask: Sampling | None, wrap: tuple[str, str], cutoff: float) -> int:
        """Adds a texture once, and returns its index. Gives NO_TEXTURE where there is none, or it cannot be read."""
        if not (picture or mask) or not self._builder.config.load_textures:
            return NO_TEXTURE
        key = (picture and picture.key, mask and mask.key, wrap, cutoff)
        if key not in self._indices:
            pending = self._pending(picture, mask, wrap, cutoff if mask else 0.0)
            self._indices[key] = self._builder.add_texture(pending) if pending else NO_TEXTURE
        return self._indices[key]

    def _pending(
        self, picture: Sampling | None, mask: Sampling | None, wrap: tuple[str, str], cutoff: float
    ) -> PendingTexture | None:
        builder = self._builder
        colour = self._file(picture, is_colour=True) if picture else None
        alpha = self._file(mask, is_colour=False) if mask else None
        if (picture and not colour) or (mask and not alpha):
            return None
        headers = [file.picture.take(shrunk_size, builder) for file in (colour, alpha) if file]
        sizes = [size for size in headers if size]
        if sizes != headers:
            return None

        def decode() -> Texture | None:
            rgba = _merged_rgba(colour, alpha, builder)
            return None if rgba is None else Texture(rgba, wrap, cutoff)

        widths, heights = zip(*sizes, strict=True)
        plain_colour = tuple(to_srgb(np.array(UNTEXTURED))) if picture else None
        return PendingTexture((max(widths), max(heights)), decode, plain_colour)

    def _file(self, sampling: Sampling, *, is_colour: bool) -> TextureFile | None:
        file = sampling.file
        if "<UDIM>" in file.path or not file.resolvedPath:
            problem = "UDIM textures are not supported" if "<UDIM>" in file.path else "a texture file is missing"
            self._builder.warn(problem, file.path or sampling.shader)
            return None
        levels = np.arange(256)[:, None]
        decoded = to_linear(levels) if is_colour and not sampling.is_raw else levels / 255
        linear = decoded * np.array(sampling.scale) + np.array(sampling.bias)
        table = to_srgb(linear) if is_colour else np.round(255 * np.clip(linear, 0, 1)).astype(np.uint8)
        channels = _CHANNELS.get(sampling.output, _CHANNELS["rgb" if is_colour else "a"])
        picture = Picture(file.path, functools.partial(_read_asset, file.resolvedPath))
        return TextureFile(picture, {channel: table[:, channel] for channel in channels})


def _read_asset(resolved_path: str) -> bytes:
    """Reads a file through USD's resolver, which also reaches inside .usdz packages."""
    with Ar.GetResolver().OpenAsset(Ar.ResolvedPath(resolved_path)) as asset:
        return bytes(asset.GetBuffer())


def _merged_rgba(picture: TextureFile | None, mask: TextureFile | None, builder: SceneBuilder) -> np.ndarray | None:
    """The colours of one file with the alpha of another, or None if either is damaged."""
    white = [np.full((1, 1), 255, np.uint8)]
    colour, alpha = (file.planes(builder) if file else white for file in (picture, mask))
    if colour is None or alpha is None:
        return None
    planes = [*(colour if len(colour) == 3 else colour * 3), alpha[0]]
    size = (max(plane.shape[1] for plane in planes), max(plane.shape[0] for plane in planes))
    return np.stack([np.asarray(Image.fromarray(plane).resize(size)) for plane in planes], axis=-1)
