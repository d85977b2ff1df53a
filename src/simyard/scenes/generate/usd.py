"""Turns a building into a USD stage."""

import hashlib
import io
from collections import Counter

import numpy as np
from PIL import Image
from pxr import Gf, Kind, Sdf, Usd, UsdGeom, UsdShade, Vt

from simyard.scenes.generate.furnishing.arrangements import Item
from simyard.scenes.generate.generate import Building
from simyard.scenes.generate.plan.floor_plan import Room
from simyard.scenes.generate.plan.geometry import STOREY_M, corners_of
from simyard.scenes.generate.shell import Shell
from simyard.scenes.generate.solids import Part

ROOT = "/Building"
MARK, GENERATOR_VERSION = "simyardBuilding", 1
# There is only one of these in a building, or in a room, so they have no number.
UNNUMBERED = ("exit", "exit sign", "pallet", "floor", "ceiling", "walls")
_Types = Sdf.ValueTypeNames


class BuildingStage:
    """`textures` has the bytes of each picture, by the path that the stage knows it by."""

    def __init__(self, building: Building, texture_folder: str) -> None:
        self.stage = Usd.Stage.CreateInMemory()
        self.textures: dict[str, bytes] = {}
        self._texture_folder = texture_folder
        self._materials: dict[tuple[int, bool], tuple[Image.Image, UsdShade.Material]] = {}
        self._counts: Counter[str] = Counter()
        UsdGeom.SetStageUpAxis(self.stage, UsdGeom.Tokens.z)
        UsdGeom.SetStageMetersPerUnit(self.stage, 1)
        root = self._group(ROOT, Kind.Tokens.assembly)
        self.stage.GetRootLayer().customLayerData = {MARK: {"version": GENERATOR_VERSION, "seed": str(building.seed)}}
        self.stage.SetDefaultPrim(root)
        UsdGeom.Scope.Define(self.stage, f"{ROOT}/Looks")
        shell = Shell(building)
        for rooms in building.plan.storeys:
            storey = self._group(_path_of(rooms[0]).rpartition("/")[0], Kind.Tokens.group)
            storey.CreateAttribute("simyard:elevation", _Types.Double).Set(rooms[0].elevation)
            for room in rooms:
                self._room(room, [*shell.of(room), *building.items[room]])
        self._obstacles(root, shell.pallets())

    def _group(self, path: str, kind: str) -> Usd.Prim:
        prim = UsdGeom.Xform.Define(self.stage, path).GetPrim()
        Usd.ModelAPI(prim).SetKind(kind)
        return prim

    def _room(self, room: Room, items: list[Item]) -> None:
        prim = self._group(_path_of(room), Kind.Tokens.group)
        prim.CreateAttribute("simyard:outline", _Types.Float2Array).Set(corners_of(room.outline))
        prim.CreateAttribute("simyard:heights", _Types.Float2).Set((room.elevation, room.elevation + STOREY_M))
        for item in items:
            self._item(room, item)

    def _obstacles(self, root: Usd.Prim, pallets: dict[str, tuple[Room, Item]]) -> None:
        variants = root.GetVariantSets().AddVariantSet("obstacle")
        variants.AddVariant("none")
        for name, (room, pallet) in pallets.items():
            for mesh, _ in pallet.model.meshes:
                self._material(mesh)  # outside the variant, as they all use it
            variants.AddVariant(name)
            variants.SetVariantSelection(name)
            with variants.GetVariantEditContext():
                self._item(room, pallet)
        variants.SetVariantSelection("none")

    def _item(self, room: Room, item: Item) -> None:
        self._counts[item.name] += 1
        number = "" if item.name in UNNUMBERED else f"_{self._counts[item.name]}"
        path = f"{_path_of(room)}/{_prim_name(item.name)}{number}"
        xform = UsdGeom.Xform(self._group(path, Kind.Tokens.component))
        xform.AddTranslateOp().Set(Gf.Vec3d(item.frame.x, item.frame.y, room.elevation + item.z))
        xform.AddRotateZOp().Set(90 * item.frame.turns)
        for index, (part, colours) in enumerate(item.model.meshes, 1):
            self._mesh(f"{path}/Mesh_{index}", part, colours)

    def _mesh(self, path: str, part: Part, colours: np.ndarray | None) -> None:
        mesh, points = UsdGeom.Mesh.Define(self.stage, path), part.points.astype(np.float32)
        mesh.CreatePointsAttr(points)
        mesh.CreateExtentAttr(np.array([points.min(axis=0), points.max(axis=0)]))
        mesh.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(part.triangles), 3, np.int32)))
        mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(part.triangles.astype(np.int32).ravel()))
        mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
        mesh.CreateDoubleSidedAttr(True)
        mesh.CreateNormalsAttr(part.normals.astype(np.float32))
        if colours is not None:
            mesh.CreateDisplayColorPrimvar(UsdGeom.Tokens.vertex).Set(colours.astype(np.float32))
        if part.uvs is not None:
            primvar = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", _Types.TexCoord2fArray, UsdGeom.Tokens.vertex)
            primvar.Set(part.uvs.astype(np.float32))
            UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(self._material(part))

    def _material(self, part: Part) -> UsdShade.Material | None:
        if isinstance(part.paint, str) or part.uvs is None:
            return None
        repeats = bool(np.abs(part.uvs[:, 0] - 0.5).max() > 0.501)
        key = (id(part.paint), repeats)
        if key not in self._materials:
            # The picture is kept, so that no other takes its id.
            self._materials[key] = (part.paint, self._new_material(part.paint, "repeat" if repeats else "clamp"))
        return self._materials[key][1]

    def _new_material(self, picture: Image.Image, wrap_across: str) -> UsdShade.Material:
        path = f"{ROOT}/Looks/Picture_{len(self._materials) + 1}"
        material = UsdShade.Material.Define(self.stage, path)
        reader = self._shader(f"{path}/Coordinates", "UsdPrimvarReader_float2")
        reader.CreateInput("varname", _Types.String).Set("st")
        texture = self._shader(f"{path}/Texture", "UsdUVTexture")
        texture.CreateInput("file", _Types.Asset).Set(f"./{self._store(picture)}")
        texture.CreateInput("st", _Types.Float2).ConnectToSource(reader.CreateOutput("result", _Types.Float2))
        texture.CreateInput("wrapS", _Types.Token).Set(wrap_across)
        texture.CreateInput("wrapT", _Types.Token).Set("clamp")
        surface = self._shader(f"{path}/Surface", "UsdPreviewSurface")
        surface.CreateInput("diffuseColor", _Types.Color3f).ConnectToSource(texture.CreateOutput("rgb", _Types.Float3))
        if picture.mode == "RGBA":
            surface.CreateInput("opacity", _Types.Float).ConnectToSource(texture.CreateOutput("a", _Types.Float))
            surface.CreateInput("opacityThreshold", _Types.Float).Set(0.5)
        material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", _Types.Token))
        return material

    def _shader(self, path: str, kind: str) -> UsdShade.Shader:
        shader = UsdShade.Shader.Define(self.stage, path)
        shader.CreateIdAttr(kind)
        return shader

    def _store(self, picture: Image.Image) -> str:
        """Named by its content, so that writing one building never spoils the pictures of another."""
        file, is_cut_out = io.BytesIO(), picture.mode == "RGBA"
        if is_cut_out:
            picture.save(file, "PNG", compress_level=1)
        else:
            picture.save(file, "JPEG", quality=92)
        name = f"{hashlib.sha256(file.getvalue()).hexdigest()[:16]}.{'png' if is_cut_out else 'jpg'}"
        self.textures[f"{self._texture_folder}/{name}"] = file.getvalue()
        return f"{self._texture_folder}/{name}"


def _prim_name(words: str) -> str:
    return words.title().replace(" ", "")


def _path_of(room: Room) -> str:
    return f"{ROOT}/Storey_{room.storey + 1}/{_prim_name(room.type.name)}"
