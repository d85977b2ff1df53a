"""Reads HM3D's annotations: a mesh in which each object has a colour, and a list of those colours."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree

from simyard.config.text_files import read_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.habitat.annotations import MAX_TEXT_BYTES, UNLABELLED, Annotations, category_of
from simyard.scenes.model import Mesh, Region, Scene, SceneError, Space, errors_naming

HEADER = "HM3D Semantic Annotations"
COLOUR_SLACK = 8.0  # colours at vertices are stored in linear light, where dark ones round coarsely
HULL_RATIO = 0.3  # follows an L-shaped floor, and bridges the gaps under furniture
HULL_CELL_M = 0.05
MIN_ROOM_HEIGHT_M = 2.0
_LINE = re.compile(r'\s*(\d{1,9})\s*,\s*([0-9a-f]{1,6})\s*,\s*"(.*)"\s*,\s*(-?\d{1,9})\s*', re.I)


class _Object(NamedTuple):
    number: int
    colour: tuple[int, ...]
    label: str
    room: int


def read_hm3d(
    listing: Path, mesh: Path, config: SceneConfig, read_mesh: Callable[[Path, SceneBuilder], None]
) -> Annotations:
    """Reads a .semantic.txt and its .semantic.glb."""
    objects = _objects_in(listing)
    builder = SceneBuilder(config.model_copy(update={"load_textures": True, "exclude_prims": (), "uv_set": "auto"}))
    with errors_naming(mesh):
        read_mesh(mesh, builder)
        scene = builder.build()
    corners = scene.triangles_of(np.arange(len(scene.transforms)))
    colours = [_face_colours(scene, scene.meshes[own]) for own in scene.instance_meshes]
    palette = KDTree([*(own.colour for own in objects), (0, 0, 0)])  # black is no object
    rows = palette.query(np.concatenate([np.zeros((0, 3)), *colours]), distance_upper_bound=COLOUR_SLACK)[1]
    rows = np.minimum(rows, len(objects))
    if (rows == len(objects)).all():
        raise SceneError(f"{mesh}: it has none of the colours that {listing.name} lists")
    regions = _rooms(objects, rows, corners)
    return Annotations(
        points=corners.mean(axis=1),
        objects=np.array([*(own.number for own in objects), UNLABELLED])[rows],
        labels={own.number: own.label for own in objects},
        regions=tuple(regions.values()),
        spaces=tuple(Space(region.id, region.name, str(number)) for number, region in regions.items()),
    )


def _objects_in(listing: Path) -> list[_Object]:
    header, *lines = read_text(listing, MAX_TEXT_BYTES).split("\n")
    if HEADER not in header:
        raise SceneError(f'{listing}: its first line is not "{HEADER}"')
    objects = []
    for number, line in enumerate(lines, 2):
        if fields := _LINE.fullmatch(line):
            colour = tuple(int(fields[2], 16).to_bytes(3))
            objects.append(_Object(int(fields[1]), colour, fields[3], int(fields[4])))
        elif line.strip():
            raise SceneError(f'{listing}, line {number}: expected an id, a colour, a "category" and a region')
    if not objects:
        raise SceneError(f"{listing}: it lists no objects")
    return objects


def _face_colours(scene: Scene, mesh: Mesh) -> np.ndarray:
    """Reads each triangle's colour: its texture's at its middle, or else that of two of its corners."""
    first, second, third = mesh.colours.transpose(1, 0, 2)
    colours = first.copy()
    is_outvoted = (second == third).all(axis=1)
    colours[is_outvoted] = second[is_outvoted]
    for texture in np.unique(mesh.textures[mesh.textures >= 0]).tolist():
        rgba = scene.textures[texture].rgba
        height, width = rgba.shape[:2]
        faces = mesh.textures == texture
        u, v = mesh.uvs[faces].mean(axis=1).T
        colours[faces] = rgba[
            np.floor((1 - v) * height).astype(int) % height, np.floor(u * width).astype(int) % width, :3
        ]
    return np.asarray(colours)


def _rooms(objects: list[_Object], rows: np.ndarray, corners: np.ndarray) -> dict[int, Region]:
    """Outlines each region by its floor. The files give a region only a number, and the objects that are in it."""
    members: dict[int, list[int]] = defaultdict(list)
    for row, own in enumerate(objects):
        members[own.room].append(row)
    rooms = {}
    for number, own_rows in sorted(members.items()):
        floors = [row for row in own_rows if category_of(objects[row].label) == "floor"]
        floor = corners[np.isin(rows, floors)].reshape(-1, 3)
        if number < 0 or not len(floor):
            continue
        cells = np.unique(np.round(floor[:, :2] / HULL_CELL_M), axis=0) * HULL_CELL_M
        outline = shapely.concave_hull(shapely.multipoints(cells), HULL_RATIO)
        if isinstance(outline, shapely.Polygon) and not outline.is_empty:
            low = float(np.median(floor[:, 2]))
            high = max(float(corners[np.isin(rows, own_rows), :, 2].max()), low + MIN_ROOM_HEIGHT_M)
            ring = np.array(outline.exterior.coords[:-1])
            rooms[number] = Region("room", "room", ring, (low, high), id=f"region_{number}")
    return rooms
