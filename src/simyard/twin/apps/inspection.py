"""What `simyard twin inspect` says of a scene."""

from dataclasses import dataclass

import shapely

from simyard.scenes.building.names import prims_under_each_path
from simyard.scenes.building.words import in_words
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import Storey


@dataclass(frozen=True)
class RoomReport:
    """A room that a start or a goal can name."""

    name: str
    area_m2: float
    floor_m: float


@dataclass(frozen=True)
class SceneReport:
    """A scene's size, the names that a goal can use, and what cannot be drawn."""

    meshes: int
    triangles: int
    distinct_triangles: int
    textures: int
    bounds: list[list[float]]
    uv_sets: list[str]
    names: list[str]
    rooms: list[RoomReport]
    storeys: list[Storey]
    warnings: list[str]


def inspect_scene(config: SceneConfig) -> SceneReport:
    """Loads the scene, and prepares nothing for drawing it."""
    scene = load_scene(config)
    labelled = {region.name for region in scene.regions if region.kind == "thing"}
    return SceneReport(
        meshes=len(scene.transforms),
        triangles=scene.triangle_count,
        distinct_triangles=sum(len(mesh.triangles) for mesh in scene.meshes),
        textures=len(scene.textures),
        bounds=(scene.bounds + 0.0).tolist(),
        uv_sets=scene.uv_sets,
        names=sorted({in_words(path) for path in prims_under_each_path(scene)} | labelled),
        rooms=[
            RoomReport(room.name, round(shapely.Polygon(room.outline).area, 2), round(room.heights[0], 3) + 0.0)
            for room in scene.regions
            if room.kind == "room"
        ],
        storeys=list(scene.storeys),
        warnings=scene.warnings,
    )
