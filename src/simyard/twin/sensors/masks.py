"""Turns the renderer's prim ids into object masks, and says what each id stands for."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import find_objects

from simyard.embodied.camera import png
from simyard.scenes.building.categories import title_of
from simyard.scenes.building.model import building_of
from simyard.scenes.model import Scene
from simyard.twin.sensors.marker_colours import MARKER_COLOURS

NOTHING = -1
# Odd, so that no two ids share a colour, and large, so that neighbouring ids look unlike.
_COLOUR_STEP = 0x9E3779


@dataclass(frozen=True)
class SeenObject:
    """What one id in the masks stands for."""

    id: int
    prim_path: str  # or "agent:NAME" or "marker:COLOUR", which are no prims
    name: str  # in words
    box: tuple[int, int, int, int]  # left, top, width and height, in pixels
    pixels: int
    colour: str  # "#rrggbb", where the masks are written as a picture
    category: str | None = None


class _SceneObjects:
    """Numbers a scene's objects, so that an id means the same in every view."""

    def __init__(self, scene: Scene) -> None:
        assemblies = [assembly for assembly in building_of(scene).assemblies if assembly.prims]
        self.elements = [assembly.element for assembly in assemblies]
        self.id_of_prim = np.zeros(len(scene.prim_paths), np.int32)
        for number, assembly in enumerate(assemblies):
            self.id_of_prim[assembly.prims] = number


_objects_by_scene: weakref.WeakKeyDictionary[Scene, _SceneObjects] = weakref.WeakKeyDictionary()


def object_masks(scene: Scene, team: Sequence[str], prim_ids: np.ndarray) -> tuple[np.ndarray, tuple[SeenObject, ...]]:
    """Finds each pixel's object, and those objects from the largest.

    `team` names the agents, in their figures' order.
    """
    if (known := _objects_by_scene.get(scene)) is None:
        known = _objects_by_scene[scene] = _SceneObjects(scene)
    figures = [(f"agent:{name}", name) for name in team]
    figures += [(f"marker:{colour}", f"{colour} ball") for colour in MARKER_COLOURS]
    first_figure = len(known.elements)
    masks = np.concatenate([known.id_of_prim, first_figure + np.arange(len(figures)), [NOTHING]])[prim_ids]
    counts = np.bincount(masks.ravel() - NOTHING)[1:]
    objects = []
    for number, span in enumerate(find_objects(masks - NOTHING)):
        if span is None:
            continue
        if number < first_figure:
            element = known.elements[number]
            path, name, category = element.path, title_of(element.name, element.category), element.category
        else:
            path, name, category = *figures[number - first_figure], None
        rows, columns = span
        box = columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start
        colour = f"#{_colours(np.array(number)):06x}"
        objects.append(SeenObject(number, path, name, box, int(counts[number]), colour, category))
    return masks.astype(np.int32), tuple(sorted(objects, key=lambda thing: -thing.pixels))


def masks_png(masks: np.ndarray) -> bytes:
    """Draws each object in its `colour`, and black where nothing is seen."""
    return png((_colours(masks)[..., None] >> (16, 8, 0)).astype(np.uint8))


def _colours(ids: np.ndarray) -> np.ndarray:
    return (ids.astype(np.int64) - NOTHING) * _COLOUR_STEP % 2**24
