"""Finds the annotations that lie beside a scan, by the names that each data set gives them."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from simyard.errors import SimyardError
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.model import Scene, SceneError


class AnnotationFiles(NamedTuple):
    """A scan's list of objects, and its labelled mesh."""

    data_set: Literal["hm3d", "mp3d", "replica"]
    listing: Path
    mesh: Path


def annotation_files(scan: Path) -> AnnotationFiles | None:
    """Finds a scan's annotations. The scan may be the labelled mesh itself."""
    folder = scan.parent
    candidates = []
    if scan.suffix.lower() == ".glb":
        name = scan.stem.removesuffix(".basis").removesuffix(".semantic")
        candidates.append(AnnotationFiles("hm3d", folder / f"{name}.semantic.txt", folder / f"{name}.semantic.glb"))
    if scan.suffix.lower() in (".glb", ".ply"):
        name = scan.stem.removesuffix("_semantic")
        candidates.append(AnnotationFiles("mp3d", folder / f"{name}.house", folder / f"{name}_semantic.ply"))
    if scan.name in ("mesh.ply", "mesh_semantic.ply"):
        for own in (folder, folder / "habitat"):
            candidates.append(AnnotationFiles("replica", own / "info_semantic.json", own / "mesh_semantic.ply"))
    # Path.is_file raises for a name that is too long.
    return next((files for files in candidates if os.path.isfile(files.listing)), None)  # noqa: PTH113


def with_annotations(
    scene: Scene, files: AnnotationFiles, config: SceneConfig, read_mesh: Callable[[Path, SceneBuilder], None]
) -> Scene:
    """Gives a scan the things and the rooms that its data set has marked. `read_mesh` reads any mesh file."""
    from simyard.scenes.formats.habitat import annotations, hm3d, mp3d, replica

    if not files.mesh.is_file():
        scene.warnings.append(f"its objects are not read, because {files.mesh.name} is not beside {files.listing.name}")
        return scene
    readers: dict[str, Callable[[Path, Path, SceneConfig], annotations.Annotations]] = {
        "hm3d": functools.partial(hm3d.read_hm3d, read_mesh=read_mesh),
        "mp3d": mp3d.read_mp3d,
        "replica": replica.read_replica,
    }
    try:
        return annotations.annotated(scene, readers[files.data_set](files.listing, files.mesh, config))
    except SimyardError as error:
        raise SceneError(str(error)) from None
