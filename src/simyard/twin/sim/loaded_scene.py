"""A scene that is ready to be walked in and drawn."""

from dataclasses import dataclass

from simyard.embodied.camera import Renderer
from simyard.scenes.building.labels import Labels
from simyard.spatial.collision_world import CollisionWorld


@dataclass(frozen=True, eq=False)
class LoadedScene:
    """A scene with its collision world and renderer. Loading takes seconds, so many sessions can share one."""

    space: CollisionWorld
    renderer: Renderer
    is_flat: bool  # the built-in flat, which has a start and a task of its own
    labels: Labels | None = None  # as they were when it was loaded
    sha256: str | None = None  # of its files at that time; a built-in scene has none
