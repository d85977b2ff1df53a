"""Turns a building into a USD stage."""

import hashlib
import io
from collections import Counter

import numpy as np
from PIL import Image
from pxr import Kind, Sdf, Usd, UsdGeom, UsdShade

from simyard.scenes.formats.usd.authoring import StageBuilder
from simyard.scenes.formats.usd.regions import ELEVATION, HEIGHTS, OUTLINE
from simyard.scenes.generate.furnishing.arrangements import Item
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.plan.floor_plan import Room
from simyard.scenes.generate.plan.geometry import STOREY_M, corners_of
from simyard.scenes.generate.shell import Shell
from simyard.scenes.generate.solids import Part
from simyard.scenes.geometry.shapes import Shape

ROOT = "/Building"
MARK = "simyardBuilding"
GENERATOR_VERSION = 1
# There is only one of these in a building, or in a room, so they have no number.
UNNUMBERED = ("exit", "exit sign", "pallet", "floor", "ceiling", "walls")
_Types = Sdf.ValueTypeNames


class BuildingStage(StageBuilder):
    """A building's stage, with a variant for each place of the pallet."""

    def __init__(self, building: GeneratedBuilding, texture_folder: str) -> None:
        super().__init__()
        self._texture_folder = texture_folder
        self._materials: dict[tuple[int, bool], tuple[Image.Image, UsdShade.Material]] = {}
        self._counts: Counter[str] = Counter()
        root = self.add_group(ROOT, Kind.Tokens.assembly)
        self.stage.GetRootLayer().customLayerData = {MARK: {"version": GENERATOR_VERSION, "seed": str(building.seed)}}
        self.stage.SetDefaultPrim(root)
        UsdGeom.Scope.Define(self.stage, f"{ROOT}/Looks")
        shell = Shell(building)
        for rooms in building.plan.storeys:
            storey = self.add_group(_path_of(rooms[0]).rpartition("/")[0], Kind.Tokens.group)
            storey.CreateAttribute(ELEVATION, _Types.Double).Set(rooms[0].elevation)
            for room in rooms:
                self._room(room, [*shell.of(room), *building.items[room]])
        self._obstacles(root, shell.pallets())

    def _room(self, room: Room, items: list[Item]) -> None:
        prim = self.add_group(_path_of(room), Kind.Tokens.group)
        prim.CreateAttribute(OUTLINE, _Types.Float2Array).Set(corners_of(room.outline))
        prim.CreateAttribute(HEIGHTS, _Types.Float2).Set((room.elevation, room.elevation + STOREY_M))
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
        position = (item.frame.x, item.frame.y, room.elevation + item.z)
        self.add_group(path, Kind.Tokens.component, position, 90 * item.frame.turns)
        for index, (part, colours) in enumerate(item.model.meshes, 1):
            shape = Shape(part.points, part.triangles)
            mesh = self.add_mesh(f"{path}/Mesh_{index}", shape, part.normals, part.uvs, self._material(part))
            mesh.CreateDoubleSidedAttr(True)
            if colours is not None:
                mesh.CreateDisplayColorPrimvar(UsdGeom.Tokens.vertex).Set(colours.astype(np.float32))

    def _material(self, part: Part) -> UsdShade.Material | None:
        if isinstance(part.paint, str) or part.uvs is None:
            return None
        repeats = bool(np.abs(part.uvs[:, 0] - 0.5).max() > 0.501)
        key = (id(part.paint), repeats)
        if key not in self._materials:
            # The picture is kept, so that no other takes its id.
            self._materials[key] = (part.paint, self._new_material(part.paint, repeats=repeats))
        return self._materials[key][1]

    def _new_material(self, picture: Image.Image, *, repeats: bool) -> UsdShade.Material:
        file = io.BytesIO()
        is_cut_out = picture.mode == "RGBA"
        if is_cut_out:
            picture.save(file, "PNG", compress_level=1)
        else:
            picture.save(file, "JPEG", quality=92)
        # Named by its content, so that writing one building never spoils the pictures of another.
        digest = hashlib.sha256(file.getvalue()).hexdigest()[:16]
        name = f"{self._texture_folder}/{digest}.{'png' if is_cut_out else 'jpg'}"
        path = f"{ROOT}/Looks/Picture_{len(self._materials) + 1}"
        return self.add_textured_material(path, name, file.getvalue(), is_cut_out=is_cut_out, repeats=repeats)


def _prim_name(words: str) -> str:
    return words.title().replace(" ", "")


def _path_of(room: Room) -> str:
    return f"{ROOT}/Storey_{room.storey + 1}/{_prim_name(room.type.name)}"
