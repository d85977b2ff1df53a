"""Writes a building as one .usdz package, or as a USD layer with a folder of pictures beside it."""

import re
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.outputs import refuse_to_lose
from simyard.scenes.formats.usd.writing import write_layer, write_package, write_with_textures
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.usd import building_stage, flat_stage

SUFFIXES = (".usdz", ".usd", ".usda", ".usdc")
FLAT_NAME = "flat.usdc"


def write_building(building: GeneratedBuilding, path: Path, *, force: bool = True) -> None:
    """Writes a building, whole or not at all. Without `force`, it replaces no file that may have been edited."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise SimyardError(f"cannot write {path}: the name must end in one of {', '.join(SUFFIXES)}")
    # Brackets and the like have meanings in USD's asset paths.
    folder = "textures" if suffix == ".usdz" else re.sub(r"[^\w.-]", "_", path.stem) + "_textures"
    made = building_stage(building, folder)
    beside = {} if suffix == ".usdz" else {path.parent / name: picture for name, picture in made.textures.items()}
    with in_place_when_whole(path) as partial:
        changed = [file for file, picture in beside.items() if not file.is_file() or file.read_bytes() != picture]
        for file in () if force else (path, *changed):
            refuse_to_lose(file)
        written = partial.with_name(f"building{suffix}")
        if suffix == ".usdz":
            write_package(made.layer, made.textures, written)
        else:
            write_layer(made.layer, written)
        for file in changed:
            with in_place_when_whole(file) as picture:
                picture.write_bytes(beside[file])
        written.replace(partial)


def write_flat(folder: Path) -> Path:
    """Writes the flat and its pictures into a new folder, and returns the path of the stage in it."""
    with in_place_when_whole(folder, overwrite=False) as partial:
        flat = flat_stage()
        write_with_textures(flat.layer, flat.textures, partial / FLAT_NAME)
    return folder / FLAT_NAME
