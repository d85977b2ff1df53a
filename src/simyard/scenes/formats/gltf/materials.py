"""Reads the colour, texture and opacity of glTF materials."""

import functools
import math
from dataclasses import dataclass, field

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.gltf.accessors import Accessors
from simyard.scenes.formats.gltf.container import PICTURE_EXTENSIONS, item
from simyard.scenes.formats.gltf.document import GltfMaterial, Sampler, TextureTransform, TextureUse
from simyard.scenes.formats.surfaces import PLAIN_GREY, Picture, add_picture
from simyard.scenes.geometry.shading import to_linear
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, SEE_THROUGH, TRANSLUCENCY_WARNING

_WRAP_MODES = {33071: "clamp", 33648: "mirror"}
_TOP_DOWN_TO_BOTTOM_UP = np.array([[1, 0, 0], [0, -1, 1]])  # glTF's V grows down the picture, and the renderer's up


@dataclass(frozen=True, eq=False)
class GltfAppearance:
    """The part of a material that the renderer draws."""

    colour: np.ndarray  # linear
    texture: int = NO_TEXTURE
    tex_coord: int = 0
    uv_transform: np.ndarray = field(default_factory=lambda: np.eye(2, 3))


UNTEXTURED = GltfAppearance(to_linear(np.array(PLAIN_GREY)))


class GltfMaterials:
    """Reads each material and each texture once."""

    def __init__(self, accessors: Accessors, builder: SceneBuilder) -> None:
        self._accessors = accessors
        self._document = accessors.document
        self._builder = builder
        self._appearances: dict[int, GltfAppearance] = {}
        self._textures: dict[tuple[object, ...], int] = {}

    def appearance(self, index: int) -> GltfAppearance:
        if index not in self._appearances:
            material = item(self._document.materials, index, "material")
            self._appearances[index] = self._read(material, material.name or f"material {index}")
        return self._appearances[index]

    def _read(self, material: GltfMaterial, name: str) -> GltfAppearance:
        base = material.extensions.diffuse or material.pbr_metallic_roughness
        colour = np.array(base.factor[:3])
        alpha = base.factor[3]
        use = base.texture
        cutoff = {"OPAQUE": 0.0, "MASK": material.alpha_cutoff, "BLEND": HALF_OPAQUE}[material.alpha_mode]
        glass = material.extensions.transmission
        if material.alpha_mode == "BLEND" or glass.transmission_factor:
            self._builder.warn(TRANSLUCENCY_WARNING, name)
        if glass.transmission_texture:
            self._builder.warn("a transmission texture is ignored, so its material is opaque", name)
        elif glass.transmission_factor > HALF_OPAQUE:
            return GltfAppearance(colour, SEE_THROUGH)
        if cutoff > 0 and alpha < cutoff:
            return GltfAppearance(colour, SEE_THROUGH)
        if material.emissive_texture and not colour.any():  # how scans keep their light baked in
            colour = np.array(material.emissive_factor)
            use = material.emissive_texture
        elif not (use or material.emissive_texture):
            colour = colour + material.emissive_factor
        if use is None:
            return GltfAppearance(colour)
        texture = self._texture(use, cutoff / alpha if cutoff > 0 else 0.0, name)
        if texture == NO_TEXTURE:
            return GltfAppearance(colour * UNTEXTURED.colour)
        transform = use.extensions.transform
        tex_coord = use.tex_coord if transform.tex_coord is None else transform.tex_coord
        return GltfAppearance(colour, texture, tex_coord, _TOP_DOWN_TO_BOTTOM_UP @ _matrix(transform))

    def _texture(self, use: TextureUse, cutoff: float, material: str) -> int:
        texture = item(self._document.textures, use.index, "texture")
        offered = [texture, *(texture.extensions[name] for name in PICTURE_EXTENSIONS if name in texture.extensions)]
        source = next((offer.source for offer in offered if offer.source is not None), None)
        if source is None:
            kind = "KTX2 (KHR_texture_basisu)" if "KHR_texture_basisu" in texture.extensions else "an unknown format"
            self._builder.warn(f"a texture in {kind} is not read, so it is drawn grey", material)
            return NO_TEXTURE
        sampler = Sampler() if texture.sampler is None else item(self._document.samplers, texture.sampler, "sampler")
        wrap = (_WRAP_MODES.get(sampler.wrap_s, "repeat"), _WRAP_MODES.get(sampler.wrap_t, "repeat"))
        key = (source, wrap, cutoff)
        if key not in self._textures:
            image = item(self._document.images, source, "image")
            is_file = image.uri and not image.uri.startswith("data:")
            name = str(image.uri if is_file else image.name or f"image {source}")
            picture = Picture(name, functools.partial(self._accessors.content, image))
            self._textures[key] = add_picture(picture, self._builder, wrap, cutoff)
        return self._textures[key]


def _matrix(transform: TextureTransform) -> np.ndarray:
    """The matrix of a UV transform. The rotation is anticlockwise as the picture shows it, where V points down."""
    cos, sin = math.cos(transform.rotation), math.sin(transform.rotation)
    (su, sv), (tu, tv) = transform.scale, transform.offset
    return np.array([[su * cos, sv * sin, tu], [-su * sin, sv * cos, tv], [0, 0, 1]])
