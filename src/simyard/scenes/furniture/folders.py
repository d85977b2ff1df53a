"""Finds the libraries, model files and Gazebo models in a folder."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path

from simyard.errors import SimyardError
from simyard.scenes.building.categories import says_nothing
from simyard.scenes.building.words import spaced
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.sdf.document import parse
from simyard.scenes.formats.sdf.resources import Resources
from simyard.scenes.furniture.listing import MAX_MODEL_BYTES, NOT_STATED, Listing
from simyard.scenes.furniture.names import kinds_named
from simyard.scenes.furniture.surface import Surface, read_surface
from simyard.scenes.furniture.sweet_home import list_library
from simyard.scenes.generate.borrowed_model import Credit
from simyard.scenes.load import MESH_SUFFIXES, USD_SUFFIXES
from simyard.scenes.model import SceneError

LIBRARY_SUFFIX = ".sh3f"
# Of files that differ only in their ending, the first of these is taken.
MODEL_SUFFIXES = (*USD_SUFFIXES, *MESH_SUFFIXES, ".sdf")
MAX_FILES = 100_000
MIN_SHARING_A_PREFIX = 3
_SAYS_NOTHING = re.compile(r"(?:scene|models?|sources?|untitled|gl ?tf|glb|obj|usdz?|binary|embedded|[ \d])*")
_LICENCE_FILE = re.compile(r"(?:licen[cs]e|copying)(?:\.txt|\.md)?", re.I)


def list_models(source: Path, warn: Callable[[str], None]) -> list[Listing]:
    """Lists every model in a folder and those below it, or in one file."""
    if not source.exists():
        raise SceneError(f"{source}: there is no such folder or file of furniture")
    source = source.resolve()
    found = list(_found_in(source)) if source.is_dir() else [source]
    libraries = [path for path in found if path.suffix.lower() == LIBRARY_SUFFIX]
    models = [path for path in found if path not in libraries]
    root = source if source.is_dir() and source not in models else source.parent
    names = [_name_of(path, root) for path in models]
    prefix = _shared_prefix(names)
    listings = [listing for path in libraries for listing in list_library(path, warn)]
    for path, name in zip(models, names, strict=True):
        kinds = kinds_named(name) or kinds_named(" ".join(spaced(name).split()[prefix:]))
        # A folder's licence is looked for only where it may be needed.
        licence = _licence(path, root) if kinds else NOT_STATED
        credit = Credit(_as_text(path.relative_to(root).as_posix()), _as_text(name), _author(path), licence)
        listings.append(Listing(credit, kinds, partial(_load, path)))
    return listings


def _found_in(source: Path) -> Iterator[Path]:
    seen = 0
    for folder, folders, files in os.walk(source):
        seen += len(files) + len(folders)
        if seen > MAX_FILES:
            raise SceneError(f"{source}: too large: it holds over {MAX_FILES:,} files; name a folder inside it")
        if "model.config" in files or "model.sdf" in files:
            folders.clear()
            yield Path(folder)
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = [Path(folder, name) for name in sorted(files) if not name.startswith(".")]
        yield from (path for path in paths if path.suffix.lower() == LIBRARY_SUFFIX)
        best = {path.stem: path for suffix in MODEL_SUFFIXES[::-1] for path in paths if path.suffix.lower() == suffix}
        yield from sorted(best.values())


def _as_text(name: str) -> str:
    """Replaces the bytes of a file's name that are not UTF-8, which a stage cannot hold."""
    return os.fsencode(name).decode(errors="replace")


def _name_of(path: Path, root: Path) -> str:
    """Names a model by its file, or by its folder where the file has a name like scene.gltf."""
    own = path.name if path.is_dir() else path.stem
    names = [own, *(folder.name for folder in path.parents if folder.is_relative_to(root))]
    return next((name for name in names if not (says_nothing(name) or _SAYS_NOTHING.fullmatch(spaced(name)))), own)


def _shared_prefix(names: list[str]) -> int:
    """Counts the words of a maker's mark, such as aws_robomaker, that begins the names of several kinds of thing."""
    words = [spaced(name).split() for name in names]
    count = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*words, strict=False))))
    kinds = {kinds_named(" ".join(own[count:])) for own in words} - {()}
    return count if len(kinds) >= MIN_SHARING_A_PREFIX else 0


def _author(path: Path) -> str:
    try:
        name = parse(path / "model.config").findtext("author/name") if (path / "model.config").is_file() else None
    except (SimyardError, OSError):
        return NOT_STATED  # loading it says what is wrong
    return (name or "").strip() or NOT_STATED


def _licence(path: Path, root: Path) -> str:
    """Gives the first line of the nearest licence file."""
    for folder in (path, *path.parents):
        if folder.is_dir() and folder.is_relative_to(root):
            for file in sorted(folder.glob("[LlCc][IiOo][CcPp]*")):
                if _LICENCE_FILE.fullmatch(file.name) and file.is_file():
                    with file.open(encoding="utf-8", errors="replace") as text:
                        return text.read(300).strip().partition("\n")[0].strip() or NOT_STATED
    return NOT_STATED


def _load(path: Path) -> Surface:
    file = Resources(path / "model.sdf").model_file(str(path), path / "model.sdf") if path.is_dir() else path
    if file is None:
        raise SceneError("the SDF file that its model.config names is missing")
    if file.stat().st_size > MAX_MODEL_BYTES:
        raise SceneError(f"too large: it passes the limit of {MAX_MODEL_BYTES:,} bytes")
    return read_surface(SceneConfig(usd_path=str(file)))
