"""What `simyard twin inspect` says of a scene."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from simyard.errors import SimyardError
from simyard.scenes.building.lookup import known_names
from simyard.scenes.building.model import building_of
from simyard.scenes.building.names import prims_under_each_path, squeezed, suggest_name
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import ExitSource, Thing, keys_of
from simyard.scenes.building.words import in_words
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene, with_labels
from simyard.scenes.model import CategorySource, Element, Scene, Storey
from simyard.twin.apps.plan.label_edits import CategoryEdit, LabelsFile


@dataclass(frozen=True)
class RoomReport:
    """A room that a start or a goal can name."""

    name: str
    area_m2: float
    floor_m: float | None
    number: str | None
    id: str


@dataclass(frozen=True)
class ThingReport:
    """A thing, or all the copies that an instancer makes of it."""

    id: str
    path: str
    name: str
    category: str | None
    source: CategorySource | ExitSource | None
    rooms: list[str]
    copies: int


@dataclass(frozen=True)
class SceneReport:
    """A scene's size, its building's model, the names that a goal can use, and what cannot be drawn."""

    meshes: int
    triangles: int
    distinct_triangles: int
    textures: int
    bounds: list[list[float]]
    uv_sets: list[str]
    names: list[str]
    rooms: list[RoomReport]
    areas: list[RoomReport]
    storeys: list[Storey]
    things: dict[str, int]
    each_thing: list[ThingReport]
    warnings: list[str]


def inspect_scene(config: SceneConfig) -> SceneReport:
    """Loads the scene, and prepares nothing for drawing it."""
    return _report(load_scene(config))


def correct_and_inspect(config: SceneConfig, file: Path, categories: Mapping[str, str]) -> SceneReport:
    """Saves some things' categories in a labels file. Nothing is saved unless the scene has every one of them."""
    labels = LabelsFile(file)
    scene = load_scene(config.model_copy(update={"labels": None}))
    keys = {key for assembly in building_of(scene).assemblies for key in keys_of(assembly.element)}
    edits = []
    for name, category in categories.items():
        meant = [name] if name in keys else sorted(key for key in keys if squeezed(key) == squeezed(name))
        if not meant:
            advice = suggest_name(name, (in_words(own.element.name) for own in building_of(scene).assemblies))
            raise SimyardError(f"--category: no thing has the name, path or id {name}; {advice}")
        edits.append(CategoryEdit.of(meant[-1], category))
    for edit in edits:
        labels.correct(edit)
    return _report(with_labels(scene, labels.read()))


def _thing_reports(scene: Scene) -> list[ThingReport]:
    building = building_of(scene)
    copies: dict[Element, list[Thing]] = defaultdict(list)
    for thing in building.things:
        copies[thing.element].append(thing)
    return [
        ThingReport(
            id=element.id,
            path=element.path,
            name=element.name,
            category=element.category,
            source=own[0].exit_source or element.source,
            rooms=[room.label for room in building.rooms_of(own[0])] if len(own) == 1 and building.rooms else [],
            copies=len(own),
        )
        for element, own in copies.items()
    ]


def _report(scene: Scene) -> SceneReport:
    if not len(scene.transforms):
        raise SimyardError("; ".join(reversed(scene.warnings)))
    building = building_of(scene)
    return SceneReport(
        meshes=len(scene.transforms),
        triangles=scene.triangle_count,
        distinct_triangles=sum(len(mesh.triangles) for mesh in scene.meshes),
        textures=len(scene.textures),
        bounds=(scene.bounds + 0.0).tolist(),
        uv_sets=scene.uv_sets,
        names=sorted({*map(in_words, prims_under_each_path(scene)), *known_names(scene)}),
        rooms=[_room_report(room) for room in building.rooms],
        areas=[_room_report(area) for area in building.areas],
        storeys=list(scene.storeys),
        things=building.counts(),
        each_thing=_thing_reports(scene),
        warnings=scene.warnings,
    )


def _room_report(room: Room) -> RoomReport:
    floor_m = round(room.heights[0], 3) + 0.0 if room.regions else None
    return RoomReport(room.name, round(room.shape.area, 2), floor_m, room.number, room.id)
