"""Packs colours and mipmapped textures for the kernels."""

import numpy as np
from PIL import Image

from simyard.render.arrays import Surfaces
from simyard.scenes.model import WRAP_MODES, Texture
from simyard.scenes.textures import MAX_TEXTURE_SIDE
from simyard.spatial.collision_world import CollisionWorld

LEVELS = MAX_TEXTURE_SIDE.bit_length()


def pack_surfaces(space: CollisionWorld) -> Surfaces:
    """Packs a scene's colours and textures for the renderer."""
    textures = space.scene.textures
    texels = [np.zeros(0, np.uint32)]
    levels = np.zeros((len(textures), LEVELS, 3), np.int64)
    offset = 0
    for number, texture in enumerate(textures):
        # Bottom row first, as UVs count. CMYK stops Pillow from weighting colours by alpha when it shrinks them.
        image = Image.frombytes("CMYK", texture.rgba.shape[1::-1], texture.rgba[::-1].tobytes())
        for level in range(LEVELS):
            levels[number, level] = offset, *image.size
            texels.append(np.frombuffer(image.tobytes(), "<u4"))
            offset += len(texels[-1])
            image = image.resize((max(image.width // 2, 1), max(image.height // 2, 1)), Image.Resampling.BOX)

    def in_tree_order(field: str) -> np.ndarray:
        pairs = zip(space.meshes, space.triangle_orders, strict=True)
        return np.concatenate([getattr(mesh, field)[order] for mesh, order in pairs])

    return Surfaces(
        normals=in_tree_order("normals"),
        uvs=in_tree_order("uvs"),
        colours=in_tree_order("colours"),
        textures=in_tree_order("textures"),
        texels=np.concatenate(texels),
        levels=levels,
        wraps=np.array([[WRAP_MODES.index(mode) for mode in t.wrap] for t in textures], np.int64).reshape(-1, 2),
        cutoffs=np.array([_cutoff(texture) for texture in textures], float),
    )


def _cutoff(texture: Texture) -> float:
    """The alpha below which a texture has holes, or 0 if it has none: looking for holes is slow."""
    cutoff = 255.0 * texture.alpha_cutoff
    may_have_holes = cutoff and ("black" in texture.wrap or texture.rgba[..., 3].min() < cutoff)
    return cutoff if may_have_holes else 0.0
