"""Builds a USD stage of groups, triangle meshes and preview materials in memory."""

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdShade, Vt

from simyard.scenes.geometry.shapes import Shape
from simyard.scenes.model import HALF_OPAQUE

_Types = Sdf.ValueTypeNames


class StageBuilder:
    """Adds prims to a new stage in metres with Z up.

    `textures` has the bytes of each picture, by the path that the stage knows it by.
    """

    def __init__(self) -> None:
        self.stage = Usd.Stage.CreateInMemory()
        self.textures: dict[str, bytes] = {}
        UsdGeom.SetStageUpAxis(self.stage, UsdGeom.Tokens.z)
        UsdGeom.SetStageMetersPerUnit(self.stage, 1)

    def add_group(
        self, path: str, kind: str, position: tuple[float, float, float] | None = None, turn_deg: float = 0
    ) -> Usd.Prim:
        """Adds an Xform of a model kind. Without a position it has no transform."""
        xform = UsdGeom.Xform.Define(self.stage, path)
        Usd.ModelAPI(xform).SetKind(kind)
        if position is not None:
            xform.AddTranslateOp().Set(Gf.Vec3d(*position))
            xform.AddRotateZOp().Set(turn_deg)
        return xform.GetPrim()

    def add_mesh(
        self, path: str, shape: Shape, normals: np.ndarray, uvs: np.ndarray | None, material: UsdShade.Material | None
    ) -> UsdGeom.Mesh:
        """Adds a mesh. `normals` is (points, 3) or (triangles, 3, 3), and `uvs` is (points, 2)."""
        mesh = UsdGeom.Mesh.Define(self.stage, path)
        points = shape.points.astype(np.float32)
        mesh.CreatePointsAttr(points)
        mesh.CreateExtentAttr(np.array([points.min(axis=0), points.max(axis=0)]))
        mesh.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(shape.triangles), 3, np.int32)))
        mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(shape.triangles.astype(np.int32).ravel()))
        mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
        mesh.CreateNormalsAttr(normals.reshape(-1, 3).astype(np.float32))
        if normals.ndim == 3:
            mesh.SetNormalsInterpolation(UsdGeom.Tokens.faceVarying)
        if uvs is not None:
            primvar = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", _Types.TexCoord2fArray, UsdGeom.Tokens.vertex)
            primvar.Set(uvs.astype(np.float32))
        if material is not None:
            UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)
        return mesh

    def add_plain_material(self, path: str, linear_rgb: np.ndarray) -> UsdShade.Material:
        """Adds a material of one colour."""
        material = UsdShade.Material.Define(self.stage, path)
        self._surface(material).CreateInput("diffuseColor", _Types.Color3f).Set(Gf.Vec3f(*linear_rgb))
        return material

    def add_textured_material(
        self, path: str, file: str, content: bytes, *, is_cut_out: bool, repeats: bool = False
    ) -> UsdShade.Material:
        """Adds a material that shows an image file. One that `repeats` does so across, and never up."""
        self.textures[file] = content
        material = UsdShade.Material.Define(self.stage, path)
        reader = self._shader(f"{path}/Coordinates", "UsdPrimvarReader_float2")
        reader.CreateInput("varname", _Types.String).Set("st")
        texture = self._shader(f"{path}/Texture", "UsdUVTexture")
        texture.CreateInput("file", _Types.Asset).Set(f"./{file}")
        texture.CreateInput("st", _Types.Float2).ConnectToSource(reader.CreateOutput("result", _Types.Float2))
        texture.CreateInput("wrapS", _Types.Token).Set("repeat" if repeats else "clamp")
        texture.CreateInput("wrapT", _Types.Token).Set("clamp")
        surface = self._surface(material)
        surface.CreateInput("diffuseColor", _Types.Color3f).ConnectToSource(texture.CreateOutput("rgb", _Types.Float3))
        if is_cut_out:
            surface.CreateInput("opacity", _Types.Float).ConnectToSource(texture.CreateOutput("a", _Types.Float))
            surface.CreateInput("opacityThreshold", _Types.Float).Set(HALF_OPAQUE)
        return material

    def _surface(self, material: UsdShade.Material) -> UsdShade.Shader:
        surface = self._shader(f"{material.GetPath()}/Surface", "UsdPreviewSurface")
        material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", _Types.Token))
        return surface

    def _shader(self, path: str, kind: str) -> UsdShade.Shader:
        shader = UsdShade.Shader.Define(self.stage, path)
        shader.CreateIdAttr(kind)
        return shader
