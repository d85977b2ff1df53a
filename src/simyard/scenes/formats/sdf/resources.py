"""Finds the files that an SDF file names, where Gazebo would. Nothing is downloaded."""

import os
from pathlib import Path
from urllib.parse import unquote

from simyard.scenes.formats.sdf.document import parse
from simyard.scenes.formats.surfaces import in_any_case

PATH_VARIABLES = ("GZ_SIM_RESOURCE_PATH", "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH")
FOLDERS_ABOVE = 3  # a world is in worlds/, and its package is above that


class Resources:
    """Resolves the URIs of one world, and notes every file that they lead to."""

    def __init__(self, world: Path) -> None:
        near = [own for folder in world.absolute().parents[:FOLDERS_ABOVE] for own in (folder / "models", folder)]
        named = [Path(own) for name in PATH_VARIABLES for own in os.environ.get(name, "").split(os.pathsep) if own]
        self._folders = [*near, *named, Path.home() / ".gazebo/models"]
        self.files: set[Path] = set()

    def find(self, uri: str, beside: Path) -> Path | None:
        """Finds a file or a folder that the file `beside` names."""
        scheme, _, rest = uri.replace("\\", "/").rpartition("://")
        if scheme in ("http", "https"):
            places = self._fuel_copies(unquote(rest))
        elif scheme in ("model", "package"):
            # A model's own folder may have been renamed.
            places = [*(folder / rest for folder in self._folders), beside.parent / rest.partition("/")[2]]
            places = places if "/" in rest.strip("/") else places[:-1]
        else:
            places = [folder / rest for folder in (beside.parent, *self._folders)]
        found = next(filter(None, map(in_any_case, places)), None) if rest else None
        if found and found.is_file():
            self.files.add(found)
        return found

    def model_file(self, uri: str, beside: Path) -> Path | None:
        """Finds the file of an included model. Of a folder, it is the newest that model.config lists."""
        found = self.find(uri, beside)
        if found is None or found.is_file():
            return found
        config = self.find("model.config", found / "model.sdf")
        listed = parse(config).findall("sdf") if config and config.parent == found else []
        newest = max(listed, key=lambda entry: entry.get("version", "").split(".")[-1].zfill(3), default=None)
        file = in_any_case(found / ("model.sdf" if newest is None else (newest.text or "").strip()))
        if file is None or not file.is_file():
            return None
        self.files.add(file)
        return file

    def _fuel_copies(self, address: str) -> list[Path]:
        """Lists where a Fuel model may be on this machine: HOST/1.0/OWNER/models/NAME[/VERSION/files/FILE]."""
        head, _, tail = address.partition("/models/")
        name, _, version_and_file = tail.partition("/")
        file = version_and_file.partition("files/")[2]
        host, owner = head.partition("/")[0], head.rpartition("/")[2]
        caches = (
            in_any_case(Path.home() / own / "fuel" / host / owner / "models" / name) for own in (".gz", ".ignition")
        )
        versions = [
            own for cache in caches if cache for own in sorted(cache.iterdir(), key=lambda own: own.name.zfill(9))
        ]
        return (
            [folder / file for folder in (*(own / name for own in self._folders), *reversed(versions))] if name else []
        )
