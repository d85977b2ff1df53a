"""Reads Omniverse's stock MDL materials from their inputs. The MDL code itself is not run."""

import numpy as np
from pxr import Sdf

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.usd.shaders import GLASS, ShaderNode, UsdAppearance, uv_matrix
from simyard.scenes.formats.usd.textures import UNTEXTURED, Sampling, UsdTextures
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, TRANSLUCENCY_WARNING

_OMNI_PBR_GREY = (0.2, 0.2, 0.2)
_ALPHA_MODE = 0  # of opacity_mode; the others take a grey level, for which green stands here
# The inputs for colour and texture in OmniPBR, OmniSurface and Omniverse's glTF importer.
_COLOURS = ("diffuse_color_constant", "diffuse_reflection_color", "base_color_factor")
_PICTURES = ("diffuse_texture", "diffuse_reflection_color_image")


def read_mdl(surface: ShaderNode, textures: UsdTextures, builder: SceneBuilder) -> UsdAppearance | None:
    """Reads an MDL material from its inputs. Gives None for one whose colour is only in its .mdl file."""
    source = surface.shader.GetSourceAsset("mdl") or Sdf.AssetPath()
    kind = f"{source.path} {surface.shader.GetSourceAssetSubIdentifier('mdl')}"
    where = surface.shader.GetPath()
    has_opacity = surface.constant("enable_opacity", False)
    mask_file = _file(surface, "opacity_texture") if has_opacity else None
    if not surface.constant("enable_opacity_texture", False):
        mask_file = None
    opacity = float(surface.constant("opacity_constant", 1.0)) if has_opacity and not mask_file else 1.0
    if surface.constant("enable_specular_transmission", False):
        opacity = 1 - float(surface.constant("specular_transmission_weight", 0.0))
    if "OmniGlass" in kind or surface.get("glass_color") is not None:
        opacity = 0.0
    threshold = float(surface.constant("opacity_threshold", 0.0))
    if not threshold and (opacity < 1 or mask_file):
        builder.warn(TRANSLUCENCY_WARNING, where.GetParentPath())
    if opacity < (threshold or HALF_OPAQUE):
        return GLASS

    colours = (surface.constant(name, None) for name in _COLOURS)
    colour = next((value for value in colours if value is not None), None)
    picture_file = next(filter(None, (_file(surface, name) for name in _PICTURES)), None)
    if colour is None and not picture_file and "OmniPBR" not in kind:
        return None
    picture = Sampling(picture_file, where, "rgb") if picture_file else None
    channel = "a" if surface.constant("opacity_mode", 1) == _ALPHA_MODE else "g"
    mask = Sampling(mask_file, where, channel) if mask_file else None
    texture = textures.index_of(picture, mask, ("repeat", "repeat"), threshold or HALF_OPAQUE)
    if picture:
        colour = UNTEXTURED if texture == NO_TEXTURE else np.full(3, surface.constant("albedo_brightness", 1.0))
        if surface.constant("project_uvw", False):
            builder.warn("a material projects its texture, which is drawn by the mesh's UVs", where.GetParentPath())
    tinted = np.multiply(_OMNI_PBR_GREY if colour is None else colour, surface.constant("diffuse_tint", (1, 1, 1)))
    placing = (("texture_rotate", 0.0), ("texture_scale", (1, 1)), ("texture_translate", (0, 0)))
    transform = uv_matrix(*(surface.constant(name, default) for name, default in placing))
    return UsdAppearance(tuple(tinted.reshape(3)), texture=texture, uv_transform=transform)


def _file(surface: ShaderNode, name: str) -> Sdf.AssetPath | None:
    file = surface.constant(name, Sdf.AssetPath())
    return file if file.path else None
