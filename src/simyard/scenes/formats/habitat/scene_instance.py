"""Reads a .scene_instance.json: a stage, and the objects that stand on it."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from pydantic import Field
from scipy.spatial.transform import Rotation

from simyard.scenes.builder import Placement, SceneBuilder
from simyard.scenes.building.categories import read_name
from simyard.scenes.formats.habitat.annotations import element_of
from simyard.scenes.formats.habitat.dataset import Dataset, Kind
from simyard.scenes.formats.habitat.documents import Document, Number, Vec3, Vec4, read_document
from simyard.scenes.formats.habitat.replica import SemanticClass
from simyard.scenes.formats.paths import UniquePaths
from simyard.scenes.model import Element, Region, SceneError, Space, errors_naming

SUFFIX = ".scene_instance.json"


class _Instance(Document):
    template_name: str
    translation: Vec3 = (0, 0, 0)
    rotation: Vec4 = (1, 0, 0, 0)  # w, x, y, z
    uniform_scale: Number = 1
    non_uniform_scale: Vec3 = (1, 1, 1)
    translation_origin: str | None = None


class _SceneInstance(Document):
    stage_instance: _Instance
    object_instances: list[_Instance] = Field(default_factory=list)
    articulated_object_instances: list[_Instance] = Field(default_factory=list)
    translation_origin: str = "COM"
    semantic_scene_instance: str | None = None


class _Room(Document):
    name: str
    label: str | None = None
    poly_loop: list[Vec3] = Field(min_length=3)
    floor_height: Number
    extrusion_height: Number


class _Semantics(Document):
    classes: list[SemanticClass] = Field(default_factory=list)
    region_annotations: list[_Room] = Field(default_factory=list)
    semantic_descriptor_filename: str | None = None


def read_scene_instance(path: Path, builder: SceneBuilder, read_mesh: Callable[[Path, SceneBuilder], None]) -> None:
    """Adds the stage, the rigid objects and the rooms. `read_mesh` reads a mesh file of any kind."""
    scene, dataset = _open(path)
    semantics = _semantics(path, scene, dataset)
    labels = {own.id: own.name for document in semantics.values() for own in document.classes}
    world = builder.to_world(1.0, "y")
    builder.expect_instances(len(scene.object_instances))
    paths = UniquePaths()
    assets: dict[str, list[Placement]] = {}
    for kind, instance in _instances(scene):
        template = dataset.template(kind, instance.template_name)
        prim = "/Stage" if kind == "stage" else paths.child("/Objects", instance.template_name.rpartition("/")[2])
        if builder.excludes_any_part(prim):
            continue
        if template.render_asset not in assets:
            with errors_naming(template.render_asset), builder.holding_back() as assets[template.render_asset]:
                read_mesh(Path(template.render_asset), builder)
        parts = assets[template.render_asset]
        scale = np.multiply(template.scale, instance.non_uniform_scale) * instance.uniform_scale
        own = np.eye(4)
        own[:3, :3] = scale[:, None] * template.to_habitat(kind)
        is_by_centre = (instance.translation_origin or scene.translation_origin).lower() != "asset_local"
        if kind == "object" and is_by_centre and parts:
            stated = template.centre_of_mass
            own[:3, 3] = -(own[:3, :3] @ builder.middle_of(parts) if stated is None else scale * stated)
        place = world @ _pose(instance) @ own
        for part in parts:
            builder.place(part.mesh, prim + part.path, place @ part.transforms)
        if kind == "object":
            label = labels.get(template.semantic_id) if template.semantic_id is not None else None
            builder.elements.append(element_of(prim, prim, label) if label else _by_its_name(prim))
    for instance in scene.articulated_object_instances:
        builder.warn("articulated objects are not drawn", instance.template_name)
    for number, room in enumerate(room for document in semantics.values() for room in document.region_annotations):
        _add_room(room, f"region_{number}", world, builder)


def files_of_scene_instance(path: Path, files_of: Callable[[Path], list[Path]]) -> list[Path]:
    """Finds the configs and the meshes that the scene uses. `files_of` lists a mesh's own files."""
    scene, dataset = _open(path)
    assets = {Path(dataset.template(kind, own.template_name).render_asset) for kind, own in _instances(scene)}
    meshes = [file for asset in assets if asset.suffix != ".json" for file in files_of(asset)]
    return [*dataset.files, *_semantics(path, scene, dataset), *meshes]


def _open(path: Path) -> tuple[_SceneInstance, Dataset]:
    if not path.name.endswith(SUFFIX):
        raise SceneError(f"the only JSON scenes are Habitat's, whose names end in {SUFFIX}")
    return read_document(path, _SceneInstance), Dataset(path)


def _instances(scene: _SceneInstance) -> list[tuple[Kind, _Instance]]:
    stage = _Instance(template_name=scene.stage_instance.template_name)  # Habitat never moves a stage
    instances: list[tuple[Kind, _Instance]] = [("stage", stage)]
    return instances + [("object", instance) for instance in scene.object_instances]


def _semantics(path: Path, scene: _SceneInstance, dataset: Dataset) -> dict[Path, _Semantics]:
    files = dataset.semantic_files(scene.semantic_scene_instance, path.name.removesuffix(SUFFIX))
    documents = {file: read_document(file, _Semantics) for file in files}
    named = [file.parent / name for file, own in documents.items() if (name := own.semantic_descriptor_filename)]
    return documents | {
        file: read_document(file, _Semantics) for file in named if file.suffix == ".json" and file.is_file()
    }


def _by_its_name(prim: str) -> Element:
    name = prim.rpartition("/")[2]
    category = read_name(name).category
    return Element(prim, prim, name, category, "name" if category else None)


def _pose(instance: _Instance) -> np.ndarray:
    w, x, y, z = instance.rotation
    if not np.linalg.norm(instance.rotation):
        raise SceneError(f"the rotation of {instance.template_name} is not a unit quaternion")
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_quat([x, y, z, w]).as_matrix()
    pose[:3, 3] = instance.translation
    return pose


def _add_room(room: _Room, identity: str, world: np.ndarray, builder: SceneBuilder) -> None:
    name = (room.label or room.name).partition("/")[0]
    outline = np.array(room.poly_loop) @ world[:3, :3].T
    low, high = world[2, 1] * np.array([room.floor_height, room.floor_height + room.extrusion_height])
    builder.regions.append(Region(name, "room", outline[:, :2], (float(low), float(high)), id=identity))
    builder.spaces.append(Space(identity, name))
