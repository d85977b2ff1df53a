"""Finds the material that is bound to a prim, and reads UsdPreviewSurface's colour, texture and opacity."""

import numpy as np
from pxr import Sdf, Usd, UsdShade

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.usd.mdl import read_mdl
from simyard.scenes.formats.usd.shaders import GLASS, NO_MATERIAL, Appearance, Node, uv_matrix
from simyard.scenes.formats.usd.textures import UNTEXTURED, Sampling, Textures
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, TRANSLUCENCY_WARNING, WRAP_MODES

MAX_SHADER_CHAIN = 16


class Materials:
    """Reads each material once."""

    def __init__(self, builder: SceneBuilder, time: Usd.TimeCode) -> None:
        self._builder = builder
        self._time = time
        self._looks: dict[Sdf.Path, Appearance] = {}
        self._textures = Textures(builder)

    def bound_to(self, prim: Usd.Prim) -> Appearance:
        """The binding for previews or for all purposes, or else that for full renders."""
        bindings = UsdShade.MaterialBindingAPI(prim)
        material = bindings.ComputeBoundMaterial(UsdShade.Tokens.preview)[0]
        if not material and not self._builder.legacy:
            material = bindings.ComputeBoundMaterial(UsdShade.Tokens.full)[0]
        if not material:
            return NO_MATERIAL
        path, where = shared_path(material.GetPrim()), material.GetPath()
        if path not in self._looks:
            try:
                self._looks[path] = self._read(material)
            except (TypeError, ValueError, IndexError, AttributeError):
                self._builder.warn("a material has an input of the wrong type, so displayColor is drawn", where)
                self._looks[path] = NO_MATERIAL
        return self._looks[path]

    def _read(self, material: UsdShade.Material) -> Appearance:
        shaders = (material.ComputeSurfaceSource(context)[0] for context in ("", "mtlx"))
        nodes = (Node(shader, "surface", self._time) for shader in shaders if shader)
        if surface := next((node for node in nodes if node.is_a("UsdPreviewSurface")), None):
            return self._preview_surface(surface, material.GetPath())
        mdl = None if self._builder.legacy else material.ComputeSurfaceSource("mdl")[0]
        if mdl and (look := read_mdl(Node(mdl, "out", self._time), self._textures, self._builder)):
            return look
        problem = "a material has no UsdPreviewSurface, and no inputs of OmniPBR's, so displayColor is drawn"
        self._builder.warn(problem, material.GetPath())
        return NO_MATERIAL

    def _preview_surface(self, surface: Node, where: Sdf.Path) -> Appearance:
        diffuse, opacity = surface.get("diffuseColor", (0.18, 0.18, 0.18)), surface.get("opacity", 1.0)
        threshold = float(surface.constant("opacityThreshold", 0.0))
        if not threshold and (isinstance(opacity, Node) or opacity < 1):
            self._builder.warn(TRANSLUCENCY_WARNING, where)
        cutoff = threshold or HALF_OPAQUE
        if not isinstance(opacity, Node) and opacity < cutoff:
            return GLASS

        colour, primvar = None, "displayColor"
        if not isinstance(diffuse, Node):
            colour = tuple(np.add(diffuse, surface.constant("emissiveColor", (0, 0, 0))).reshape(3))
        elif diffuse.is_a("UsdPrimvarReader"):
            primvar = str(diffuse.constant("varname", primvar))
        elif not diffuse.is_a("UsdUVTexture"):
            self._builder.warn("a material's colour comes from an unsupported node", where)
        picture, mask = (n if isinstance(n, Node) and n.is_a("UsdUVTexture") else None for n in (diffuse, opacity))
        if (mapped := picture or mask) is None:
            return Appearance(colour, primvar)
        modes = [str(mapped.constant(name, "repeat")) for name in ("wrapS", "wrapT")]
        wrap_s, wrap_t = (mode if mode in WRAP_MODES else "repeat" for mode in modes)
        texture = self._textures.index_of(_sampling(picture), _sampling(mask), (wrap_s, wrap_t), cutoff)
        if picture:
            colour = UNTEXTURED if texture == NO_TEXTURE else (1.0, 1.0, 1.0)
        return Appearance(colour, primvar, texture, *_uv_source(mapped))


def shared_path(prim: Usd.Prim) -> Sdf.Path:
    """The same path for every native instance of a prim."""
    return (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath()


def _sampling(node: Node | None) -> Sampling | None:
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


def _uv_source(texture: Node) -> tuple[str | None, np.ndarray]:
    transform, node = np.eye(3), texture.get("st")
    for _ in range(MAX_SHADER_CHAIN):
        if not isinstance(node, Node):
            break
        if not node.is_a("UsdTransform2d"):
            return str(node.constant("varname", "")) or None, transform
        placing = (("rotation", 0.0), ("scale", (1, 1)), ("translation", (0, 0)))
        transform = transform @ uv_matrix(*(node.constant(name, default) for name, default in placing))
        node = node.get("in")
    return None, transform
