"""Reads Habitat's ObjectNav episode files, and turns their Y-up coordinates into ours."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from simyard.errors import SimyardError
from simyard.scenes.formats.habitat.annotations import plain_words
from simyard.scenes.formats.habitat.dataset import Template
from simyard.scenes.formats.habitat.documents import Document, Vec3, Vec4, read_document
from simyard.scenes.formats.habitat.scans import annotation_files

SCENES_FOLDER = "scene_datasets"
SCENES_PREFIX = f"data/{SCENES_FOLDER}/"

Point = tuple[float, float, float]


class _AgentState(Document):
    position: Vec3


class _ViewPoint(Document):
    agent_state: _AgentState


class _Goal(Document):
    position: Vec3
    object_category: str | None = None
    view_points: list[_ViewPoint] | None = None


class _Episode(Document):
    scene_id: str = Field(min_length=1, max_length=250)
    scene_dataset_config: str = Field("", max_length=250)
    start_position: Vec3
    start_rotation: Vec4  # x, y, z, w
    object_category: str | None = None
    goals: list[_Goal] = Field(default_factory=list)


class _File(Document):
    episodes: list[_Episode]
    goals_by_category: dict[str, list[_Goal]] = Field(default_factory=dict)
    content_scenes_path: str = "{data_path}/content/{scene}.json.gz"


@dataclass(frozen=True, eq=False)
class ObjectGoal:
    """Every thing of one category in one scene. The episodes that seek it share one."""

    category: str
    positions: list[Point]
    viewpoints: list[Point]


@dataclass(frozen=True)
class Episode:
    """A start and a goal in one scene."""

    scene_id: str
    dataset_config: str
    start: Point
    yaw_deg: float
    goal: ObjectGoal


def read_episodes(path: Path) -> Iterator[Episode]:
    """Yields a file's own episodes, and then those of each scene's file under content/, in the order of their names."""
    document = read_document(path, _File)
    yield from _episodes_in(document, path)
    before, _, ending = document.content_scenes_path.partition("{scene}")
    folder = Path(before.replace("{data_path}", str(path.parent)))
    for file in sorted(folder.iterdir()) if ending and folder.is_dir() else ():
        if file.name.endswith(ending) and file.resolve() != path.resolve():
            yield from _episodes_in(read_document(file, _File), file)


def find_scene(episode: Episode, episodes_file: Path, scenes_dir: Path | None) -> Path:
    """Finds an episode's scene in `scenes_dir`, or else beside the file or in a scene_datasets folder above it."""
    above = [folder / SCENES_FOLDER for folder in episodes_file.absolute().parents]
    name = episode.scene_id.removeprefix("./").removeprefix(SCENES_PREFIX)
    dataset = Path(episode.dataset_config.removeprefix("./").removeprefix(SCENES_PREFIX)).parent
    # HM3D's .basis.glb has textures that only a GPU's library unpacks; its plain .glb is the same scan.
    names = name.replace(".basis.glb", ".glb"), name, dataset / "scenes" / f"{name}.scene_instance.json"
    for folder in [scenes_dir] if scenes_dir else [*above, episodes_file.parent]:
        if found := next((folder / own for own in names if os.path.isfile(folder / own)), None):  # noqa: PTH113
            return found.absolute()
    raise SimyardError(f"{episodes_file}: found no scene {name}; set task.scenes_dir to the folder that holds it")


def up_axis_of(scene: Path) -> str | None:
    """Says which way is up in a stage's mesh, as Habitat has it. None for a kind of file that says so itself."""
    if scene.suffix.lower() not in (".glb", ".gltf", ".ply", ".obj"):
        return None
    config = scene.with_suffix(".stage_config.json")
    template = read_document(config, Template) if config.is_file() else Template()
    up = template.model_copy(update={"render_asset": scene.name}).to_habitat("stage")[1]
    return "z" if up[2] or (template.up is None and annotation_files(scene)) else "y"


def _episodes_in(document: _File, path: Path) -> Iterator[Episode]:
    shared: dict[str, ObjectGoal] = {}
    for number, episode in enumerate(document.episodes):
        category = episode.object_category or next((goal.object_category for goal in episode.goals), None)
        key = f"{episode.scene_id.rpartition('/')[2]}_{category}"
        if key not in shared:
            goals = document.goals_by_category.get(key) or episode.goals
            viewpoints = [_z_up(view.agent_state.position) for goal in goals for view in goal.view_points or ()]
            if not (category and viewpoints):
                lack = f"has no viewpoints of {key}" if category else "has no object_category, so it is not ObjectNav"
                raise SimyardError(f"{path}: episode {number} {lack}")
            shared[key] = ObjectGoal(plain_words(category), [_z_up(goal.position) for goal in goals], viewpoints)
        if not any(episode.start_rotation):
            raise SimyardError(f"{path}: the start_rotation of episode {number} is not a unit quaternion")
        start, yaw_deg = _z_up(episode.start_position), _yaw_deg(*episode.start_rotation)
        yield Episode(episode.scene_id, episode.scene_dataset_config, start, yaw_deg, shared[key])


def _z_up(point: Point) -> Point:
    x, y, z = point
    return x, 0.0 - z, y


def _yaw_deg(x: float, y: float, z: float, w: float) -> float:
    """Finds the heading of an agent that this quaternion has turned. Unturned, it faces Habitat's -Z: our +Y."""
    return round(math.degrees(math.atan2(w * w + z * z - x * x - y * y, -2 * (x * z + w * y))), 4)
