"""Builds a USD stage of rooms, things and their pictures in memory."""

import hashlib
import io

import numpy as np
from PIL import Image
from pxr import Gf, Kind, Sdf, Usd, UsdGeom, UsdSemantics, UsdShade, Vt

from simyard.scenes.formats.usd.regions import HEIGHTS, OUTLINE
from simyard.scenes.formats.usd.semantics import CLASS
from simyard.scenes.generate.borrowed_model import BorrowedModel
from simyard.scenes.generate.furnishing.arrangements import PlacedThing
from simyard.scenes.generate.plan.floor_plan import PlannedRoom
from simyard.scenes.generate.plan.geometry import STOREY_M, corners_of
from simyard.scenes.generate.solids import Part
from simyard.scenes.model import HALF_OPAQUE

MARK = "simyardBuilding"
CREDIT = "simyardCredit"
GENERATOR_VERSION = 1
_Types = Sdf.ValueTypeNames


class BuildingStage:
    """Adds prims to a new stage in metres with Z up.

    `textures` has the bytes of each picture, by the path in `texture_folder` that the stage knows it by. A building
    that was drawn from a `seed` is marked with it.
    """

    def __init__(self, root: str, texture_folder: str, seed: int | None = None) -> None:
        self.stage = Usd.Stage.CreateInMemory()
        self.layer = self.stage.GetRootLayer()
        self.textures: dict[str, bytes] = {}
        self._texture_folder = texture_folder
        self._materials: dict[tuple[int, bool], tuple[Image.Image, UsdShade.Material]] = {}
        UsdGeom.SetStageUpAxis(self.stage, UsdGeom.Tokens.z)
        UsdGeom.SetStageMetersPerUnit(self.stage, 1)
        self.root = self.add_group(root, Kind.Tokens.assembly).GetPrim()
        if seed is not None:
            self.layer.customLayerData = {MARK: {"version": GENERATOR_VERSION, "seed": str(seed)}}
        self.stage.SetDefaultPrim(self.root)
        UsdGeom.Scope.Define(self.stage, f"{root}/Looks")

    def add_group(self, path: str, kind: str = Kind.Tokens.group) -> UsdGeom.Xform:
        xform = UsdGeom.Xform.Define(self.stage, path)
        Usd.ModelAPI(xform).SetKind(kind)
        return xform

    def add_room(self, path: str, room: PlannedRoom) -> None:
        prim = self.add_group(path).GetPrim()
        prim.CreateAttribute(OUTLINE, _Types.Float2Array).Set(corners_of(room.outline))
        prim.CreateAttribute(HEIGHTS, _Types.Float2).Set((room.elevation, room.elevation + STOREY_M))

    def add_item(self, path: str, room: PlannedRoom, item: PlacedThing) -> None:
        xform = self.add_group(path, Kind.Tokens.component)
        UsdSemantics.LabelsAPI.Apply(xform.GetPrim(), CLASS).CreateLabelsAttr([item.name])
        xform.AddTranslateOp().Set(Gf.Vec3d(item.frame.x, item.frame.y, room.elevation + item.z))
        xform.AddRotateZOp().Set(90 * item.frame.turns)
        if isinstance(item.model, BorrowedModel):
            xform.GetPrim().SetCustomDataByKey(CREDIT, item.model.credit._asdict())
        for index, (part, colours) in enumerate(item.model.meshes, 1):
            material = self.material_of(part, may_tile=isinstance(item.model, BorrowedModel))
            self._add_mesh(f"{path}/Mesh_{index}", part, colours, material)

    def material_of(self, part: Part, *, may_tile: bool = False) -> UsdShade.Material | None:
        """The material of the part's picture, which is added on first use. Plain paint has none.

        Our own pictures repeat only across. One that `may_tile` repeats up as well.
        """
        if isinstance(part.paint, str) or part.uvs is None:
            return None
        repeats = bool(np.abs((part.uvs if may_tile else part.uvs[:, 0]) - 0.5).max() > 0.501)
        key = (id(part.paint), repeats)
        if key not in self._materials:
            material = self._add_material(part.paint, repeats_across=repeats, repeats_up=repeats and may_tile)
            # The picture is kept, so that no other takes its id.
            self._materials[key] = (part.paint, material)
        return self._materials[key][1]

    def _add_mesh(self, path: str, part: Part, colours: np.ndarray | None, material: UsdShade.Material | None) -> None:
        mesh = UsdGeom.Mesh.Define(self.stage, path)
        points = part.points.astype(np.float32)
        mesh.CreatePointsAttr(points)
        mesh.CreateExtentAttr(np.array([points.min(axis=0), points.max(axis=0)]))
        mesh.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(part.triangles), 3, np.int32)))
        mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(part.triangles.astype(np.int32).ravel()))
        mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
        mesh.CreateNormalsAttr(part.normals.astype(np.float32))
        if part.uvs is not None:
            primvar = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", _Types.TexCoord2fArray, UsdGeom.Tokens.vertex)
            primvar.Set(part.uvs.astype(np.float32))
        if material is not None:
            UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)
        mesh.CreateDoubleSidedAttr(True)
        if colours is not None:
            mesh.CreateDisplayColorPrimvar(UsdGeom.Tokens.vertex).Set(colours.astype(np.float32))

    def _add_material(self, picture: Image.Image, *, repeats_across: bool, repeats_up: bool) -> UsdShade.Material:
        """Adds a material that shows a picture."""
        path = f"{self.root.GetPath()}/Looks/Picture_{len(self._materials) + 1}"
        material = UsdShade.Material.Define(self.stage, path)
        reader = self._add_shader(f"{path}/Coordinates", "UsdPrimvarReader_float2")
        reader.CreateInput("varname", _Types.String).Set("st")
        texture = self._add_shader(f"{path}/Texture", "UsdUVTexture")
        texture.CreateInput("file", _Types.Asset).Set(f"./{self._add_texture(picture)}")
        texture.CreateInput("st", _Types.Float2).ConnectToSource(reader.CreateOutput("result", _Types.Float2))
        texture.CreateInput("wrapS", _Types.Token).Set("repeat" if repeats_across else "clamp")
        texture.CreateInput("wrapT", _Types.Token).Set("repeat" if repeats_up else "clamp")
        surface = self._add_shader(f"{path}/Surface", "UsdPreviewSurface")
        material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", _Types.Token))
        surface.CreateInput("diffuseColor", _Types.Color3f).ConnectToSource(texture.CreateOutput("rgb", _Types.Float3))
        if picture.mode == "RGBA":
            surface.CreateInput("opacity", _Types.Float).ConnectToSource(texture.CreateOutput("a", _Types.Float))
            surface.CreateInput("opacityThreshold", _Types.Float).Set(HALF_OPAQUE)
        return material

    def _add_texture(self, picture: Image.Image) -> str:
        file = io.BytesIO()
        is_cut_out = picture.mode == "RGBA"
        if is_cut_out:
            picture.save(file, "PNG", compress_level=1)
        else:
            picture.save(file, "JPEG", quality=92)
        # Named by its content, so that writing one building never spoils the pictures of another.
        digest = hashlib.sha256(file.getvalue()).hexdigest()[:16]
        name = f"{self._texture_folder}/{digest}.{'png' if is_cut_out else 'jpg'}"
        self.textures[name] = file.getvalue()
        return name

    def _add_shader(self, path: str, kind: str) -> UsdShade.Shader:
        shader = UsdShade.Shader.Define(self.stage, path)
        shader.CreateIdAttr(kind)
        return shader
