"""Chooses the reader for a scene file."""

from dataclasses import replace
from pathlib import Path

from simyard.errors import require_extra
from simyard.scenes.builder import MAX_FILE_BYTES, SceneBuilder
from simyard.scenes.building.labels import Labels, load_labels
from simyard.scenes.built_in import cached_scene
from simyard.scenes.config import BUILDING, BUILT_IN, FIRST_FLAT, FLAT, SceneConfig
from simyard.scenes.model import Scene, SceneError, errors_naming
from simyard.scenes.plausibility import axis_warning, floor_warning, size_warning

USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
GLTF_SUFFIXES = (".gltf", ".glb")
IFC_SUFFIXES = (".ifc", ".ifczip")
SUFFIXES = (*USD_SUFFIXES, *GLTF_SUFFIXES, ".obj", *IFC_SUFFIXES)


def load_scene(config: SceneConfig, *, legacy: bool = False, labels: Labels | None = None) -> Scene:
    """Loads a scene file or a built-in scene, with its labels.

    `legacy` is for a record of the first rules, which read no OBJ units, hidden colliders, rooms or MDL materials.
    """
    builder = SceneBuilder(config, legacy=legacy)
    path = scene_file(config.usd_path)
    if path.suffix.lower() in IFC_SUFFIXES:
        require_extra("ifc")
    with errors_naming(path):
        _read(path, builder)
    scene = builder.build()
    if len(scene.transforms) and not legacy:
        doubts = (
            None if config.scale else size_warning(scene),
            builder.is_axis_assumed and axis_warning(scene),
            floor_warning(scene),
        )
        scene.warnings.extend(doubt for doubt in doubts if doubt)
    labels = labels or (load_labels(Path(config.labels)) if config.labels else None)
    return replace(scene, regions=(*scene.regions, *labels.regions)) if labels else scene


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


def _read(path: Path, builder: SceneBuilder) -> None:
    if not path.is_file():
        raise SceneError("this is a folder, not a scene file" if path.is_dir() else "scene file not found")
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise SceneError(f"too large: {size:,} bytes, and the limit for a scene file is {MAX_FILE_BYTES:,}")
    if size == 0:
        raise SceneError("the file is empty")
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise SceneError(f"unsupported kind of scene file; use one of {', '.join(SUFFIXES)}")
    if builder.config.variants and suffix not in USD_SUFFIXES:
        raise SceneError("scene.variants applies only to USD files")
    if suffix in USD_SUFFIXES:
        from simyard.scenes.formats.usd.stage import read_usd

        read_usd(path.absolute(), builder)
    elif suffix in IFC_SUFFIXES:
        from simyard.scenes.formats.ifc.building import read_ifc

        read_ifc(path, builder)
    elif suffix in GLTF_SUFFIXES:
        from simyard.scenes.formats.gltf.nodes import read_gltf

        read_gltf(path, builder)
    else:
        from simyard.scenes.formats.obj.groups import read_obj

        read_obj(path, builder)
