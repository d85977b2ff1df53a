"""A building as the browser's 3D view takes it."""

import base64
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

import numpy as np
from PIL import Image
from pydantic import Field

from simyard.runs.format import RecordModel
from simyard.spatial.pose import Point
from simyard.twin.interfaces.viewer.building import ShownBuilding

if TYPE_CHECKING:
    from simyard.scenes.model import Region

TEXTURE_SIDE = 512  # the overview is seen from afar


class BuildingPart(RecordModel):
    """The triangles that share one texture."""

    columns: dict[str, str]  # position, normal, uv and color, as base64
    texture: str | None
    wrap: tuple[str, ...]
    cutoff: float


class ShownRegion(RecordModel):
    """A named room or thing."""

    name: str
    kind: Literal["room", "thing"]
    outline: list[tuple[float, float]]
    heights: tuple[float, float]

    @classmethod
    def of(cls, region: "Region") -> "ShownRegion":
        return cls(name=region.name, kind=region.kind, outline=region.outline.tolist(), heights=region.heights)


class BuildingMesh(RecordModel):
    """The building, and a notice that says why any of it is not shown."""

    parts: list[BuildingPart]
    origin: Point = (0, 0, 0)  # of the parts' positions
    bounds: tuple[Point, Point] | None = None
    regions: list[ShownRegion] = Field(default_factory=list)
    notice: str | None = None


def mesh_of(building: ShownBuilding, regions: Iterable["Region"] = (), notice: str | None = None) -> BuildingMesh:
    from simyard.twin.interfaces.viewer.overview import COLOUR, NORMAL, POSITION, TEXTURE, UV

    layout = {"position": (POSITION, "<f4"), "normal": (NORMAL, "i1"), "uv": (UV, "<f4"), "color": (COLOUR, "u1")}
    corners = building.corners
    scene = building.scene
    parts = []
    for number in np.unique(corners[:, 0, TEXTURE]).astype(int):
        own = corners[corners[:, 0, TEXTURE] == number]
        columns = {name: _encoded(own[:, :, span].astype(kind)) for name, (span, kind) in layout.items()}
        name = f"texture/{number}" if number >= 0 else None
        wrap, cutoff = (scene.textures[number].wrap, scene.textures[number].alpha_cutoff) if name else ((), 0.0)
        parts.append(BuildingPart(columns=columns, texture=name, wrap=wrap, cutoff=cutoff))
    shown = [ShownRegion.of(region) for region in regions]
    return BuildingMesh(
        parts=parts, origin=building.origin.tolist(), bounds=scene.bounds.tolist(), regions=shown, notice=notice
    )


def texture_of(building: ShownBuilding, number: int) -> Image.Image:
    texture = building.scene.textures[number]
    picture = Image.fromarray(texture.rgba).convert("RGBA" if texture.alpha_cutoff else "RGB")
    picture.thumbnail((TEXTURE_SIDE, TEXTURE_SIDE))
    return picture


def _encoded(values: np.ndarray) -> str:
    return base64.b64encode(values.tobytes()).decode()
