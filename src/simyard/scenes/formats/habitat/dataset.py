"""A .scene_dataset_config.json: the templates of a data set's stages and objects, and its semantic files."""

import functools
import glob
import re
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import ConfigDict, Field, ValidationError

from simyard.scenes.formats.habitat.documents import Document, Vec3, first_problem, read_document
from simyard.scenes.model import SceneError

DATASET_SUFFIX = ".scene_dataset_config.json"
FOLDERS_ABOVE = 3  # how far above a scene its data set's config is looked for
OWN_NAME = "%%CONFIG_NAME_AS_ASSET_FILENAME%%"

Kind = Literal["stage", "object"]


class Template(Document):
    """A stage or an object. As read from a data set, its `render_asset` is a whole path."""

    render_asset: str = ""
    up: Vec3 | None = None
    front: Vec3 | None = None
    scale: Vec3 = (1, 1, 1)
    centre_of_mass: Vec3 | None = Field(None, alias="COM")
    semantic_id: int | None = None

    def to_habitat(self, kind: Kind) -> np.ndarray:
        """Returns the rotation into Habitat's axes, where Y is up and -Z ahead. A stage's .glb has Z up by default."""
        has_z_up = kind == "stage" and self.render_asset.lower().endswith((".glb", "_semantic.ply"))
        up = np.array(self.up or ((0, 0, 1) if has_z_up else (0, 1, 0)), float)
        front = np.array(self.front or ((0, 1, 0) if up[2] else (0, 0, -1)), float)
        rotation = np.array([np.cross(front, up), up, -front])
        if not np.allclose(rotation @ rotation.T, np.eye(3), atol=1e-3):
            raise SceneError(f"the up and front of {Path(self.render_asset).name} are not unit vectors at right angles")
        return rotation


class _Attributes(Document):
    model_config = ConfigDict(extra="allow")


class _Variant(Document):
    template_handle: str = ""
    original_file: str | None = None
    attributes: dict[str, Any] = Field(default_factory=dict)


class _Section(Document):
    default_attributes: dict[str, Any] = Field(default_factory=dict)
    paths: dict[str, list[str]] = Field(default_factory=dict)
    configs: list[_Variant] = Field(default_factory=list)


class _Config(Document):
    stages: _Section = _Section()
    objects: _Section = _Section()
    scene_instances: _Section = _Section()
    semantic_scene_descriptor_instances: dict[str, str | dict[str, Any] | list[Any]] = Field(default_factory=dict)


class Dataset:
    """Looks up what a scene instance names. `files` gathers every config that it has read."""

    def __init__(self, scene: Path) -> None:
        folders = scene.absolute().parents[: FOLDERS_ABOVE + 1]
        path = next((file for folder in folders for file in sorted(folder.glob(f"*{DATASET_SUFFIX}"))), None)
        if path is None:
            raise SceneError(f"found no *{DATASET_SUFFIX} in its folder, or in the {FOLDERS_ABOVE} above it")
        self.files = [path]
        self._path = path
        self._config = read_document(path, _Config)
        self.template = functools.cache(self._template)
        self._configs = functools.cache(self._find_configs)

    def semantic_files(self, handle: str | None, scene_name: str) -> list[Path]:
        """Finds the JSON files of categories and rooms that a scene names, or that its data set gives every scene."""
        handle = handle or self._config.scene_instances.default_attributes.get("semantic_scene_instance")
        name = str(handle).replace(OWN_NAME, scene_name)
        entries = self._config.semantic_scene_descriptor_instances
        named = entries.get(name)
        paths = entries.get("paths")
        found = [self._path.parent / named] if isinstance(named, str) else []
        if isinstance(paths, dict) and isinstance(patterns := paths.get(".json"), list):
            files = self._matches([*map(str, patterns)], ".semantic_config.json")
            found += [file for file in files if _short(file.name) == _short(name)]
        return [file for file in found if file.suffix == ".json" and file.is_file()]

    def _template(self, kind: Kind, name: str) -> Template:
        section = self._config.stages if kind == "stage" else self._config.objects
        variants = {_short(own.template_handle): own for own in section.configs}
        handles = [*variants, *self._configs(kind)]
        # Habitat also takes a name that is only a part of a template's.
        handle = _short(name) if _short(name) in handles else next((own for own in handles if _short(name) in own), "")
        variant = variants.get(handle) if handle else None
        file = None if variant else self._configs(kind).get(handle)
        if variant and variant.original_file:
            file = self._path.parent / variant.original_file
        if not (variant or file):
            raise SceneError(f"{self._path.name} has no {kind} {name}")
        attributes = dict(section.default_attributes)
        if file and file.suffix == ".json":
            self.files.append(file)
            attributes |= read_document(file, _Attributes).model_extra or {}
        elif file:
            attributes["render_asset"] = file.name
        changes = variant.attributes if variant else {}
        try:
            template = Template.model_validate(attributes | changes)
        except ValidationError as error:
            raise SceneError(f"the {kind} {name}: {first_problem(error)}") from None
        folder = file.parent if file and "render_asset" not in changes else self._path.parent
        asset = folder / template.render_asset.replace(OWN_NAME, handle)
        return template.model_copy(update={"render_asset": str(asset)})

    def _find_configs(self, kind: Kind) -> dict[str, Path]:
        """Lists the templates' files by name. A mesh that has no config is a template too."""
        paths = (self._config.stages if kind == "stage" else self._config.objects).paths
        meshes = [file for suffix, own in paths.items() if suffix != ".json" for file in self._matches(own, suffix)]
        configs = self._matches(paths.get(".json", []), f".{kind}_config.json")
        return {_short(file.name): file for file in (*meshes, *configs)}

    def _matches(self, patterns: list[str], suffix: str) -> list[Path]:
        folder = self._path.parent
        # Path.glob refuses "." and absolute patterns, which data sets may use.
        places = [folder / own for pattern in patterns for own in sorted(glob.glob(pattern, root_dir=folder))]  # noqa: PTH207
        files = [file for place in places for file in (sorted(place.iterdir()) if place.is_dir() else [place])]
        return [file for file in files if file.name.endswith(suffix)]


def _short(name: str) -> str:
    """Drops the folders and the endings from a template's name, as a scene may write it with or without them."""
    return re.sub(r"\.((stage|object|semantic)_config\.json|glb|gltf|ply|obj|dae)$", "", name.rpartition("/")[2])
