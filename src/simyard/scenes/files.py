"""Lists the files that a scene reads, so that whatever depends on a scene can notice a change to any of them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from simyard.file_digests import sha256_of
from simyard.scenes.formats.habitat.scans import annotation_files
from simyard.scenes.load import GLTF_SUFFIXES, HABITAT_SUFFIX, SDF_SUFFIXES, USD_SUFFIXES
from simyard.scenes.model import errors_naming


def files_of(path: Path) -> list[Path]:
    """Lists the scene's own file, and then each layer, material, buffer and picture that it names and that exists.

    A labels file is a setting of its own, and no scene names one.
    """
    if not path.is_file():
        return []
    with errors_naming(path):
        annotations = annotation_files(path)
        beside = (annotations.listing, annotations.mesh) if annotations else ()
        named = {file.resolve() for file in (*_named_by(path), *beside) if file.is_file()}
    return [path.resolve(), *sorted(named - {path.resolve()})]


def scene_sha256(path: Path, linked: Iterable[str] = ()) -> str:
    """A digest of all that the scene reads. It stays the same when the scene is moved, or its own file renamed."""
    files = files_of(path)
    own = [_sha256(file) for file in (*files[:1], *map(Path, linked))]
    named = sorted(f"{file.name} {_sha256(file)}" for file in files[1:])
    return hashlib.sha256("\n".join([*own, *named]).encode(errors="surrogateescape")).hexdigest()


def _sha256(file: Path) -> str:
    with errors_naming(file):
        return sha256_of(file)


def _named_by(path: Path) -> Iterable[Path]:
    suffix = path.suffix.lower()
    if suffix in USD_SUFFIXES:
        from simyard.scenes.formats.usd.stage import files_used_by

        return files_used_by(path)
    if suffix in GLTF_SUFFIXES:
        from simyard.scenes.formats.gltf.nodes import files_of_gltf

        return files_of_gltf(path)
    if suffix == ".obj":
        from simyard.scenes.formats.obj.groups import files_of_obj

        return files_of_obj(path)
    if suffix in SDF_SUFFIXES:
        from simyard.scenes.formats.sdf.world import files_of_sdf

        return files_of_sdf(path, files_of)
    if suffix == HABITAT_SUFFIX:
        from simyard.scenes.formats.habitat.scene_instance import files_of_scene_instance

        return files_of_scene_instance(path, files_of)
    if suffix == ".dae":
        from simyard.scenes.formats.collada import files_of_collada

        return files_of_collada(path)
    if suffix == ".ply":
        from simyard.scenes.formats.ply import files_of_ply

        return files_of_ply(path)
    return []  # an IFC model's textures are not drawn
