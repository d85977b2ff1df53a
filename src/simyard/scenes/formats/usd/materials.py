"""Finds the material that is bound to a prim, and reads UsdPreviewSurface's colour, texture and opacity."""

import numpy as np
from pxr import Sdf, Usd, UsdShade

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.usd.mdl import read_mdl
from simyard.scenes.formats.usd.shaders import GLASS, NO_MATERIAL, ShaderNode, UsdAppearance, uv_matrix
from simyard.scenes.formats.usd.textures import UNTEXTURED, Sampling, UsdTextures
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, TRANSLUCENCY_WARNING, WRAP_MODES

MAX_SHADER_CHAIN = 16


class UsdMaterials:
    """Reads each material once."""

    def __init__(self, builder: SceneBuilder, time: Usd.TimeCode) -> None:
        self._builder = builder
        self._time = time
        self._appearances: dict[Sdf.Path, UsdAppearance] = {}
        self._textures = UsdTextures(builder)

    def bound_to(self, prim: Usd.Prim) -> UsdAppearance:
        """Reads the material that is bound for previews or for all purposes, or else that for full renders."""
        bindings = UsdShade.MaterialBindingAPI(prim)
        material = bindings.ComputeBoundMaterial(UsdShade.Tokens.preview)[0]
        if not material and not self._builder.legacy:
            material = bindings.ComputeBoundMaterial(UsdShade.Tokens.full)[0]
        if not material:
            return NO_MATERIAL
        path = shared_path(material.GetPrim())
        where = material.GetPath()
        if path not in self._appearances:
            try:
                self._appearances[path] = self._read(material)
            except (TypeError, ValueError, IndexError, AttributeError):
                self._builder.warn("a material has an input of the wrong type, so displayColor is drawn", where)
                self._appearances[path] = NO_MATERIAL
        return self._appearances[path]

    def _read(self, material: UsdShade.Material) -> UsdAppearance:
        shaders = (material.ComputeSurfaceSource(context)[0] for context in ("", "mtlx"))
        nodes = (ShaderNode(shader, "surface", self._time) for shader in shaders if shader)
        if surface := next((node for node in nodes if node.is_a("UsdPreviewSurface")), None):
            return self._preview_surface(surface, material.GetPath())
        mdl = None if self._builder.legacy else material.ComputeSurfaceSource("mdl")[0]
        if mdl and (appearance := read_mdl(ShaderNode(mdl, "out", self._time), self._textures, self._builder)):
            return appearance
        problem = "a material has no UsdPreviewSurface, and no inputs of OmniPBR's, so displayColor is drawn"
        self._builder.warn(problem, material.GetPath())
        return NO_MATERIAL

    def _preview_surface(self, surface: ShaderNode, where: Sdf.Path) -> UsdAppearance:
        diffuse, opacity = surface.get("diffuseColor", (0.18, 0.18, 0.18)), surface.get("opacity", 1.0)
        threshold = float(surface.constant("opacityThreshold", 0.0))
        if not threshold and (isinstance(opacity, ShaderNode) or opacity < 1):
            self._builder.warn(TRANSLUCENCY_WARNING, where)
        cutoff = threshold or HALF_OPAQUE
        if not isinstance(opacity, ShaderNode) and opacity < cutoff:
            return GLASS

        colour = None
        primvar = "displayColor"
        if not isinstance(diffuse, ShaderNode):
            colour = tuple(np.add(diffuse, surface.constant("emissiveColor", (0, 0, 0))).reshape(3))
        elif diffuse.is_a("UsdPrimvarReader"):
            primvar = str(diffuse.constant("varname", primvar))
        elif not diffuse.is_a("UsdUVTexture"):
            self._builder.warn("a material's colour comes from an unsupported node", where)
        picture, mask = (
            n if isinstance(n, ShaderNode) and n.is_a("UsdUVTexture") else None for n in (diffuse, opacity)
        )
        mapped = picture or mask
        if mapped is None:
            return UsdAppearance(colour, primvar)
        modes = [str(mapped.constant(name, "repeat")) for name in ("wrapS", "wrapT")]
        wrap_s, wrap_t = (mode if mode in WRAP_MODES else "repeat" for mode in modes)
        texture = self._textures.index_of(_sampling(picture), _sampling(mask), (wrap_s, wrap_t), cutoff)
        if picture:
            colour = UNTEXTURED if texture == NO_TEXTURE else (1.0, 1.0, 1.0)
        return UsdAppearance(colour, primvar, texture, *_uv_source(mapped))


def shared_path(prim: Usd.Prim) -> Sdf.Path:
    """The prim's path in its prototype, which is the same for every native instance of it."""
    return (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath()


def _sampling(node: ShaderNode | None) -> Sampling | None:
    if node is None:
        return None
    return Sampling(
        node.constant("file", Sdf.AssetPath()),
        node.shader.GetPath(),
        node.output,
        scale=tuple(np.ravel(node.constant("scale", (1,) * 4))),
        bias=tuple(np.ravel(node.constant("bias", (0,) * 4))),
        is_raw=node.constant("sourceColorSpace", "auto") == "raw",
    )


def _uv_source(texture: ShaderNode) -> tuple[str | None, np.ndarray]:
    transform = np.eye(3)
    node = texture.get("st")
    for _ in range(MAX_SHADER_CHAIN):
        if not isinstance(node, ShaderNode):
            break
        if not node.is_a("UsdTransform2d"):
            return str(node.constant("varname", "")) or None, transform
        placing = (("rotation", 0.0), ("scale", (1, 1)), ("translation", (0, 0)))
        transform = transform @ uv_matrix(*(node.constant(name, default) for name, default in placing))
        node = node.get("in")
    return None, transform
