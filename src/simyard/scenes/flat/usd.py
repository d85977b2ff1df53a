"""Writes rooms as a USD stage with its textures beside it."""

from pathlib import Path

import numpy as np
from PIL import ImageColor
from pxr import Gf, Kind, Sdf, Usd, UsdGeom, UsdShade

from simyard.scenes.flat.parts import Paint, Part
from simyard.scenes.flat.room import STOREY_M, FlatRoom, Furnishing
from simyard.scenes.formats.usd.writing import write_layer
from simyard.scenes.geometry.shading import to_linear
from simyard.scenes.geometry.shapes import joined

_Types = Sdf.ValueTypeNames


def write_rooms(rooms: list[FlatRoom], path: Path) -> None:
    (path.parent / "textures").mkdir(parents=True)
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.z)
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    stage.SetDefaultPrim(_group(stage, "/Flat", Kind.Tokens.assembly, (0, 0, 0)))
    materials = _Materials(stage, path.parent)
    for room in rooms:
        _group(stage, f"/Flat/{room.name}", Kind.Tokens.group, (0, 0, room.storey * STOREY_M))
        for thing in [*room.shell(), *room.things]:
            _write_thing(stage, f"/Flat/{room.name}/{thing.name}", thing, materials)
    write_layer(stage.GetRootLayer(), path)


def _group(
    stage: Usd.Stage, path: str, kind: str, position: tuple[float, float, float], turn_deg: float = 0
) -> Usd.Prim:
    xform = UsdGeom.Xform.Define(stage, path)
    xform.AddTranslateOp().Set(Gf.Vec3d(*position))
    xform.AddRotateZOp().Set(turn_deg)
    Usd.ModelAPI(xform).SetKind(kind)
    return xform.GetPrim()


def _write_thing(stage: Usd.Stage, path: str, thing: Furnishing, materials: "_Materials") -> None:
    _group(stage, path, Kind.Tokens.component, thing.position, thing.turn_deg)
    by_material: dict[str, list[Part]] = {}
    for part in thing.parts:
        by_material.setdefault(materials.of(part.paint), []).append(part)
    for number, (material, parts) in enumerate(by_material.items()):
        points, triangles = joined([part.shape for part in parts])
        mesh = UsdGeom.Mesh.Define(stage, f"{path}/Mesh_{number}")
        mesh.CreatePointsAttr(points.astype(np.float32))
        mesh.CreateExtentAttr(np.array([points.min(axis=0), points.max(axis=0)], np.float32))
        mesh.CreateFaceVertexCountsAttr([3] * len(triangles))
        mesh.CreateFaceVertexIndicesAttr(triangles.ravel().tolist())
        mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
        mesh.CreateNormalsAttr(np.concatenate([part.normals for part in parts]).reshape(-1, 3).astype(np.float32))
        mesh.SetNormalsInterpolation(UsdGeom.Tokens.faceVarying)
        if uvs := [part.uvs for part in parts if part.uvs is not None]:
            primvar = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", _Types.TexCoord2fArray, UsdGeom.Tokens.vertex)
            primvar.Set(np.concatenate(uvs).astype(np.float32))
        UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(UsdShade.Material.Get(stage, material))


class _Materials:
    def __init__(self, stage: Usd.Stage, folder: Path) -> None:
        self._stage = stage
        self._folder = folder
        self._paths: dict[str | bytes, str] = {}

    def of(self, paint: Paint) -> str:
        key = paint if isinstance(paint, str) else paint.tobytes()
        if key not in self._paths:
            self._paths[key] = self._define(f"paint_{len(self._paths)}", paint)
        return self._paths[key]

    def _define(self, name: str, paint: Paint) -> str:
        path = f"/Flat/Looks/{name}"
        surface = self._shader(f"{path}/Surface", "UsdPreviewSurface")
        material = UsdShade.Material.Define(self._stage, path)
        material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", _Types.Token))
        diffuse = surface.CreateInput("diffuseColor", _Types.Color3f)
        if isinstance(paint, str):
            diffuse.Set(Gf.Vec3f(*to_linear(np.array(ImageColor.getrgb(paint)))))
            return path
        paint.save(self._folder / "textures" / f"{name}.png", compress_level=1)
        reader = self._shader(f"{path}/Coordinates", "UsdPrimvarReader_float2")
        reader.CreateInput("varname", _Types.String).Set("st")
        texture = self._shader(f"{path}/Picture", "UsdUVTexture")
        texture.CreateInput("file", _Types.Asset).Set(f"./textures/{name}.png")
        texture.CreateInput("st", _Types.Float2).ConnectToSource(reader.CreateOutput("result", _Types.Float2))
        for wrap in ("wrapS", "wrapT"):
            texture.CreateInput(wrap, _Types.Token).Set("clamp")
        diffuse.ConnectToSource(texture.CreateOutput("rgb", _Types.Float3))
        if paint.mode == "RGBA":
            surface.CreateInput("opacity", _Types.Float).ConnectToSource(texture.CreateOutput("a", _Types.Float))
            surface.CreateInput("opacityThreshold", _Types.Float).Set(0.5)
        return path

    def _shader(self, path: str, kind: str) -> UsdShade.Shader:
        shader = UsdShade.Shader.Define(self._stage, path)
        shader.CreateIdAttr(kind)
        return shader
