"""Loads a user's file so that it imports the modules beside it, and never another folder's of the same name."""

import functools
import hashlib
import importlib
import importlib.util
import itertools
import os
import pkgutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from simyard.config.user_code import reads
from simyard.config.user_code.crashes import CRASHES, describe_crash
from simyard.config.user_code.sources import (
    file_in,
    files_named_in,
    is_library,
    modules_beside,
    modules_of,
    top_level_imports,
)
from simyard.errors import SimyardError
from simyard.file_digests import digest_of

_PREFIX = "simyard_user_"


@dataclass
class _Folder:
    """The import state of one folder of a user's code. Python has room for one at a time."""

    path: Path
    names: set[str] = field(default_factory=set)  # of the modules in it that its code imports
    added_paths: list[str] = field(default_factory=list)  # what its code put on sys.path
    modules: dict[str, ModuleType] = field(default_factory=dict)  # kept here while another folder is in use
    displaced: dict[str, ModuleType] = field(default_factory=dict)  # the program's own modules of the same names
    path_before: list[str] = field(default_factory=list)
    stamps: dict[Path, tuple[int, int]] = field(default_factory=dict)

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        # Only these names come first, so that a stray `queue.py` cannot break Simyard's own imports.
        return PathFinder.find_spec(name, [str(self.path)]) if name in self.names else None

    def enter(self) -> None:
        self.path_before = list(sys.path)
        sys.path[:0] = self.added_paths
        sys.path.append(str(self.path))
        sys.meta_path.insert(0, self)
        self.displace()
        sys.modules.update(self.modules)

    def displace(self) -> None:
        others = {name for name in self.names if name in sys.modules and _found_in(name) != self.path}
        self.displaced |= _taken_out(others)

    def leave(self) -> None:
        self.added_paths = [entry for entry in sys.path if entry not in (*self.path_before, str(self.path))]
        roots = {self.path, *(Path(entry).resolve() for entry in self.added_paths if not is_library(f"{entry}/x"))}
        tops = [name for name in list(sys.modules) if "." not in name and not name.startswith((_PREFIX, "__"))]
        self.modules = _taken_out({name for name in tops if _found_in(name) in roots})
        sys.modules.update(self.displaced)
        self.displaced = {}
        sys.meta_path.remove(self)
        sys.path[:] = self.path_before


_lock = threading.RLock()
_folders: dict[Path, _Folder] = {}
_current: _Folder | None = None
_keeps_loaded = False
in_use: dict[str, dict[Path, str]] = {}  # for each loaded reference, the digests of its modules and the files they name


def load(reference: str) -> Any:
    """Gives the object. A file is run once, and again after it or a module beside it has been edited."""
    try:
        with _lock, reads.watching(reference):
            if file := file_in(reference):
                found = _defined_in(Path(file), reference.rpartition(":")[2])
            else:
                found = pkgutil.resolve_name(reference)
            in_use[reference] = (_files_as_first_loaded if _keeps_loaded else _files_of)(reference)
            return found
    except CRASHES as error:
        raise SimyardError(f"cannot load {reference}: it {describe_crash(error)}") from None


def _defined_in(file: Path, name: str) -> Any:
    module = _module_at(file.expanduser().resolve())
    if not hasattr(module, name):
        raise AttributeError(f"{file.name} defines no {name}")  # Python would give the module's made-up name
    return getattr(module, name)


def keep_loaded() -> None:
    """Stops edits from loading a file again."""
    global _keeps_loaded
    _keeps_loaded = True


@contextmanager
def own_imports(reference: str) -> Iterator[None]:
    """Makes an import inside a file's functions find that file's modules, and then gives way to the folder before."""
    file = file_in(reference)
    path = file and Path(file).expanduser().resolve().parent
    if not path or not _current or _current.path == path:
        yield
        return
    with _lock:
        before = _current.path
        _use(_folders.setdefault(path, _Folder(path)))
        try:
            yield
        finally:
            _use(_folders[before])


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """Undoes what code does to the process as it loads, so that neither other agents nor the workers inherit it."""
    variables, folder = dict(os.environ), Path.cwd()
    with _lock:
        _use(None)
        try:
            yield
        finally:
            _use(None)
            os.chdir(folder)
            for name in os.environ.keys() - variables.keys():
                del os.environ[name]
            os.environ.update(variables)


def _files_of(reference: str) -> dict[Path, str]:
    modules = modules_of(reference)
    return {path: digest_of(path) for path in (*modules, *files_named_in(modules))}


_files_as_first_loaded = functools.cache(_files_of)


def _module_at(path: Path) -> ModuleType:
    folder = _folders.setdefault(path.parent, _Folder(path.parent))
    if _is_edited(folder) and not _keeps_loaded:
        folder = _forget(folder)
    _use(folder)
    if module := sys.modules.get(name := _module_name(path)):
        return module
    files = modules_beside(path)
    folder.names |= {top for top in top_level_imports(files) if top != path.stem and _holds(folder.path, top)}
    _refuse_library_names(folder)
    folder.displace()
    folder.stamps |= {file: _stamp(file) for file in files}
    _drop_doubtful_bytecode(files)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    _join_its_package(module, path)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _join_its_package(module: ModuleType, path: Path) -> None:
    """Lets a file that lies inside a package import the rest of it."""
    packages = list(itertools.takewhile(lambda folder: (folder / "__init__.py").is_file(), path.parents))
    if packages:
        module.__package__ = ".".join(folder.name for folder in reversed(packages))
        sys.path.append(str(packages[-1].parent))


def _use(folder: _Folder | None) -> None:
    global _current
    if folder is not _current:
        if _current:
            _current.leave()
        if folder:
            folder.enter()
        _current = folder


def _is_edited(folder: _Folder) -> bool:
    return any(_stamp(file) != stamp for file, stamp in folder.stamps.items())


def _forget(folder: _Folder) -> _Folder:
    if folder is _current:
        _use(None)
    for file in folder.stamps:
        sys.modules.pop(_module_name(file), None)
        reads.opened.pop(file, None)
    _folders[folder.path] = _Folder(folder.path)
    return _folders[folder.path]


def _drop_doubtful_bytecode(files: list[Path]) -> None:
    """Removes bytecode that is older than its source.

    Python checks bytecode by its source's size and second, so it misses a quick edit or a restored copy.
    """
    for file in files:
        compiled = Path(importlib.util.cache_from_source(str(file)))
        with suppress(OSError):
            if compiled.stat().st_ctime_ns <= file.stat().st_ctime_ns:
                compiled.unlink()
    importlib.invalidate_caches()


def _refuse_library_names(folder: _Folder) -> None:
    for name in sorted(folder.names & sys.modules.keys()):
        root = _found_in(name)
        if root != folder.path and (not root or is_library(root / name)):
            folder.names.remove(name)
            raise ImportError(f"{name} in {folder.path} has the name of a library that is already in use; rename it")


def _module_name(path: Path) -> str:
    return f"{_PREFIX}{hashlib.sha256(bytes(path)).hexdigest()[:12]}"


def _holds(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or (folder / name / "__init__.py").is_file()


def _found_in(name: str) -> Path | None:
    """Gives the folder from which a loaded top-level module came."""
    spec = getattr(sys.modules[name], "__dict__", {}).get("__spec__")
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.has_location and spec.origin)
    return _folder_of(place) if place else None


@functools.cache
def _folder_of(place: str) -> Path:
    return Path(place).parent.resolve()


def _taken_out(tops: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in tops}


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat() if file.exists() else None
    return (status.st_size, status.st_ctime_ns) if status else (0, 0)
