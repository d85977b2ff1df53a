"""Turns the flat's rooms into a USD stage."""

import io

import numpy as np
from PIL import ImageColor
from pxr import Kind, UsdShade

from simyard.scenes.flat.layout import rooms
from simyard.scenes.flat.parts import FlatPart
from simyard.scenes.flat.room import Furnishing
from simyard.scenes.formats.usd.authoring import StageBuilder
from simyard.scenes.generate.plan.geometry import STOREY_M
from simyard.scenes.generate.solids import Paint
from simyard.scenes.geometry.shading import to_linear
from simyard.scenes.geometry.shapes import joined

ROOT = "/Flat"


class FlatStage(StageBuilder):
    """The flat's stage, with a mesh for each paint of each thing."""

    def __init__(self) -> None:
        super().__init__()
        self._materials: dict[str | bytes, UsdShade.Material] = {}
        self.stage.SetDefaultPrim(self.add_group(ROOT, Kind.Tokens.assembly, (0, 0, 0)))
        for room in rooms():
            self.add_group(f"{ROOT}/{room.name}", Kind.Tokens.group, (0, 0, room.storey * STOREY_M))
            for thing in [*room.shell(), *room.things]:
                self._thing(f"{ROOT}/{room.name}/{thing.name}", thing)

    def _thing(self, path: str, thing: Furnishing) -> None:
        self.add_group(path, Kind.Tokens.component, thing.position, thing.turn_deg)
        by_paint: dict[str | bytes, list[FlatPart]] = {}
        for part in thing.parts:
            key = part.paint if isinstance(part.paint, str) else part.paint.tobytes()
            by_paint.setdefault(key, []).append(part)
            if key not in self._materials:
                self._materials[key] = self._new_material(part.paint)
        for number, (key, parts) in enumerate(by_paint.items()):
            shape = joined([part.shape for part in parts])
            normals = np.concatenate([part.normals for part in parts])
            mapped = [part.uvs for part in parts if part.uvs is not None]
            uvs = np.concatenate(mapped) if mapped else None
            self.add_mesh(f"{path}/Mesh_{number}", shape, normals, uvs, self._materials[key])

    def _new_material(self, paint: Paint) -> UsdShade.Material:
        name = f"paint_{len(self._materials)}"
        path = f"{ROOT}/Looks/{name}"
        if isinstance(paint, str):
            return self.add_plain_material(path, to_linear(np.array(ImageColor.getrgb(paint))))
        file = io.BytesIO()
        paint.save(file, "PNG", compress_level=1)
        return self.add_textured_material(
            path, f"textures/{name}.png", file.getvalue(), is_cut_out=paint.mode == "RGBA"
        )
