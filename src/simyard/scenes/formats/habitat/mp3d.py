"""Reads Matterport3D's annotations: a .house file, and the labelled mesh that goes with it."""

from pathlib import Path

import numpy as np

from simyard.config.text_files import read_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.habitat.annotations import MAX_TEXT_BYTES, Annotations
from simyard.scenes.formats.habitat.labelled_ply import labelled_faces
from simyard.scenes.model import Region, SceneError, Space

HEADER = "ASCII 1.1"
JUNK = "Z"  # a region of reflections and stray points
ROOM_NAMES = {
    "a": "bathroom",
    "b": "bedroom",
    "c": "closet",
    "d": "dining room",
    "e": "lobby",
    "f": "family room",
    "g": "garage",
    "h": "hallway",
    "i": "library",
    "j": "laundry room",
    "k": "kitchen",
    "l": "living room",
    "m": "meeting room",
    "n": "lounge",
    "o": "office",
    "p": "porch",
    "r": "game room",
    "s": "stairs",
    "t": "toilet",
    "u": "utility room",
    "v": "tv room",
    "w": "gym",
    "x": "outdoors",
    "y": "balcony",
    "B": "bar",
    "C": "classroom",
    "D": "dining booth",
    "S": "spa",
}


def read_mp3d(house: Path, mesh: Path, config: SceneConfig) -> Annotations:
    """Reads a .house and its _semantic.ply. A category is an mpcat40 name, and a room is a region's box."""
    to_world = SceneBuilder(config).to_world(1.0, "z")
    header, *lines = read_text(house, MAX_TEXT_BYTES).split("\n")
    if header.strip() != HEADER:
        raise SceneError(f'{house}: its first line is not "{HEADER}"')
    categories: dict[int, str] = {}
    objects: dict[int, int] = {}
    regions: dict[int, Region] = {}
    for number, line in enumerate(lines, 2):
        try:
            match line.split():
                case ["C", *fields]:
                    categories[int(fields[0])] = fields[4]
                case ["O", *fields]:
                    objects[int(fields[0])] = int(fields[2])
                case ["R", *fields] if fields[4] != JUNK:
                    regions[int(fields[0])] = _room(fields, to_world)
        except (ValueError, IndexError):
            raise SceneError(f"{house}, line {number}: a field is missing, or is not a number") from None
    labels = {index: categories.get(category, "") for index, category in objects.items()}
    spaces = tuple(Space(region.id, region.name, str(index)) for index, region in regions.items())
    return Annotations(*labelled_faces(mesh, to_world), labels, tuple(regions.values()), spaces)


def _room(fields: list[str], to_world: np.ndarray) -> Region:
    corners = np.array(fields[8:14], float).reshape(2, 3) @ to_world[:3, :3].T
    if not np.isfinite(corners).all():
        raise ValueError
    box = Region.of_box(ROOM_NAMES.get(fields[4], "room"), "room", np.sort(corners, axis=0))
    return Region(box.name, "room", box.outline, box.heights, id=f"region_{int(fields[0])}")
