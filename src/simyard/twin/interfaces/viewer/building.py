"""Finds the scene that a run was made in. A record holds its path, and not a copy."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from simyard.config.settings import check
from simyard.errors import SimyardError, require_extra
from simyard.scenes.config import BUILT_IN, SceneConfig
from simyard.twin.events import FIRST_RULES
from simyard.twin.interfaces.viewer.playback import TwinPlayback

if TYPE_CHECKING:
    from simyard.scenes.model import Region, Scene


@dataclass(frozen=True, eq=False)
class ShownBuilding:
    """A scene, and the lighter mesh of it that the overview draws."""

    scene: "Scene"
    corners: np.ndarray  # measured from `origin`
    origin: np.ndarray
    sha256: str | None


def scene_config_of(playback: TwinPlayback, moved_to: str | None) -> SceneConfig:
    """Returns the run's `scene` section, with the path at which the scene is now. Raises SimyardError if it is gone."""
    stored = playback.config.get("scene") or {}
    folder = playback.run.path.resolve()
    config = check(SceneConfig, {key: stored.get(key) for key in SceneConfig.model_fields}, str(folder))
    # SD-AgentFoundry-3D's paths are from its own folder, which holds its output folder.
    places = [parent / config.usd_path for parent in (*folder.parents[:2], Path.cwd())]
    found = next((str(place) for place in places if place.is_file()), None)
    path = moved_to or found or playback.details.scene_path(config.usd_path)
    if not path.startswith(BUILT_IN) and not Path(path).is_file():
        raise SimyardError(f"its scene, {path}, is not here; name it with --scene")
    return config.model_copy(update={"usd_path": path})


def building_of(playback: TwinPlayback, moved_to: str | None) -> ShownBuilding:
    """Loads a run's scene. Raises SimyardError when it is missing, or is not the one that was recorded."""
    require_extra("twin")
    config = scene_config_of(playback, moved_to)
    recorded = playback.details.scene
    building = load_building(config, legacy=bool(recorded) and playback.details.rules_version == FIRST_RULES)
    is_trusted = bool(moved_to) or config.usd_path.startswith(BUILT_IN)  # a built-in one cannot have been swapped
    # Releases differ in the triangles that they make of an IFC model's doors and floors.
    bounds = building.scene.bounds.tolist() if Path(config.usd_path).suffix.lower().startswith(".ifc") else None
    if recorded and not is_trusted and not recorded.fits(building.scene.triangle_count, building.sha256, bounds):
        advice = "to show it anyway, name it with --scene"
        raise SimyardError(f"{config.usd_path} is not the scene that the run was made in; {advice}")
    return building


def labels_of(playback: TwinPlayback) -> "tuple[Region, ...]":
    """Reads the run's labels as they were when the run was made, whatever has become of their file."""
    from simyard.scenes.building.labels import Labels

    return check(Labels, playback.details.labels or {}, "the run's labels").regions


def load_building(config: SceneConfig, *, legacy: bool = False) -> ShownBuilding:
    """Loads a scene without its labels file. It is loaded again only when a file that it reads has changed."""
    from simyard.scenes.files import scene_sha256

    sha256 = None if config.usd_path.startswith(BUILT_IN) else scene_sha256(Path(config.usd_path), config.linked)
    return _loaded(config.model_copy(update={"labels": None}).model_dump_json(), sha256, legacy)


@functools.lru_cache(2)
def _loaded(config: str, sha256: str | None, legacy: bool) -> ShownBuilding:
    from simyard.scenes.load import load_scene
    from simyard.twin.interfaces.viewer.overview import origin_of, overview

    scene = load_scene(SceneConfig.model_validate_json(config), legacy=legacy)
    if not scene.triangle_count:
        raise SimyardError("its scene is empty")
    return ShownBuilding(scene, overview(scene), origin_of(scene), sha256)
