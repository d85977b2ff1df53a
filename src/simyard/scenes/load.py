"""Chooses the reader for a scene file."""

from dataclasses import replace
from pathlib import Path

from simyard.errors import require_extra
from simyard.scenes.builder import MAX_FILE_BYTES, SceneBuilder
from simyard.scenes.building.labels import Labels, load_labels
from simyard.scenes.building.model import building_of
from simyard.scenes.building.things import keys_of
from simyard.scenes.built_in import cached_scene
from simyard.scenes.config import BUILDING, BUILT_IN, FIRST_FLAT, FLAT, SceneConfig
from simyard.scenes.formats.habitat.scans import annotation_files, with_annotations
from simyard.scenes.model import Scene, SceneError, errors_naming
from simyard.scenes.plausibility import axis_warning, size_warning, with_strays_named

USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
GLTF_SUFFIXES = (".gltf", ".glb")
IFC_SUFFIXES = (".ifc", ".ifczip")
SDF_SUFFIXES = (".world", ".sdf")
HABITAT_SUFFIX = ".json"  # of a .scene_instance.json
MESH_SUFFIXES = (*GLTF_SUFFIXES, ".obj", ".dae", ".ply", ".stl")
SUFFIXES = (*USD_SUFFIXES, *MESH_SUFFIXES, *IFC_SUFFIXES, *SDF_SUFFIXES, HABITAT_SUFFIX)


def load_scene(config: SceneConfig, *, legacy: bool = False, labels: Labels | None = None) -> Scene:
    """Loads a scene file or a built-in scene, with its labels.

    `legacy` is for a record of the first rules, which read no OBJ units, hidden colliders, rooms or MDL materials.
    """
    path = scene_file(config.usd_path)
    annotations = None if legacy else annotation_files(path)
    if annotations:  # these data sets' scans have Z up, even as glTF
        config = config.model_copy(update={"up_axis": config.up_axis or "z"})
    builder = SceneBuilder(config, legacy=legacy)
    _read([path, *map(Path, config.linked)], builder)
    scene = builder.build()
    if annotations:
        scene = with_annotations(scene, annotations, config, _read_mesh)
    if len(scene.transforms) and not legacy:
        scene = with_strays_named(scene)
        doubts = (None if config.scale else size_warning(scene), builder.is_axis_assumed and axis_warning(scene))
        scene.warnings.extend(doubt for doubt in doubts if doubt)
    labels = labels or (load_labels(Path(config.labels)) if config.labels else None)
    return with_labels(scene, labels) if labels else scene


def with_labels(scene: Scene, labels: Labels) -> Scene:
    """Adds a labels file's rooms, things and corrections to a scene."""
    corrections = labels.categories or {}
    regions, warnings = (*scene.regions, *labels.regions), list(scene.warnings)
    scene = replace(
        scene, regions=regions, corrections=corrections, is_complete=bool(labels.complete), warnings=warnings
    )
    known = {key for own in building_of(scene).assemblies for key in keys_of(own.element)} if corrections else set()
    if unknown := [key for key in corrections if key not in known]:
        scene.warnings.append(f"the labels give a category to what the scene does not have: {', '.join(unknown[:3])}")
    return scene


def scene_file(usd_path: str) -> Path:
    """The file that `scene.usd_path` means. A built-in scene is written to the cache first."""
    if usd_path == FLAT:
        return cached_scene()
    if usd_path == FIRST_FLAT:
        return Path(__file__).with_name("flat-0.1.0.usdz")
    if usd_path.startswith(BUILDING):
        seed = usd_path.removeprefix(BUILDING)
        if not seed.isdecimal():
            raise SceneError(f"{usd_path}: expected a seed, as in {BUILDING}7")
        return cached_scene(int(seed))
    if usd_path.startswith(BUILT_IN):
        raise SceneError(f"{usd_path}: the built-in scenes are {FLAT} and {BUILDING}SEED")
    return Path(usd_path)


def _read(paths: list[Path], builder: SceneBuilder) -> None:
    for path in paths:
        with errors_naming(path):
            _check_file(path, SUFFIXES)
            if len(paths) > 1 and path.suffix.lower() not in IFC_SUFFIXES:
                raise SceneError("only IFC files can be opened together as one building")
            if builder.config.variants and path.suffix.lower() not in USD_SUFFIXES:
                raise SceneError("scene.variants applies only to USD files")
    path = paths[0]
    if path.suffix.lower() in IFC_SUFFIXES:
        require_extra("ifc")
        from simyard.scenes.formats.ifc.building import read_ifc

        read_ifc(paths, builder)
        return
    with errors_naming(path):
        if path.suffix.lower() in USD_SUFFIXES:
            from simyard.scenes.formats.usd.stage import read_usd

            read_usd(path.absolute(), builder)
        elif path.suffix.lower() in SDF_SUFFIXES:
            from simyard.scenes.formats.sdf.world import read_sdf

            read_sdf(path, builder, _read_mesh)
        elif path.suffix.lower() == HABITAT_SUFFIX:
            from simyard.scenes.formats.habitat.scene_instance import read_scene_instance

            read_scene_instance(path, builder, _read_mesh)
        else:
            _read_mesh(path, builder)


def _read_mesh(path: Path, builder: SceneBuilder) -> None:
    """Reads a file of a kind that a Gazebo world may use too."""
    _check_file(path, MESH_SUFFIXES)
    suffix = path.suffix.lower()
    if suffix in GLTF_SUFFIXES:
        from simyard.scenes.formats.gltf.nodes import read_gltf

        read_gltf(path, builder)
    elif suffix == ".obj":
        from simyard.scenes.formats.obj.groups import read_obj

        read_obj(path, builder)
    elif suffix == ".dae":
        from simyard.scenes.formats.collada import read_collada

        read_collada(path, builder)
    else:
        from simyard.scenes.formats.ply import read_mesh

        read_mesh(path, builder)


def _check_file(path: Path, suffixes: tuple[str, ...]) -> None:
    if not path.is_file():
        raise SceneError("this is a folder, not a scene file" if path.is_dir() else "scene file not found")
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise SceneError(f"too large: {size:,} bytes, and the limit for a scene file is {MAX_FILE_BYTES:,}")
    if size == 0:
        raise SceneError("the file is empty")
    if path.suffix.lower() not in suffixes:
        raise SceneError(f"unsupported kind of scene file; use one of {', '.join(suffixes)}")
