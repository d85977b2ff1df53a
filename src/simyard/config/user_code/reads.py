"""Notes the files that a user's code opens and whether it calls a server, through Python's audit events."""

import functools
import importlib.util
import itertools
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

import platformdirs

from simyard.config.user_code.config_files import files_named_by
from simyard.config.user_code.sources import file_in, is_library
from simyard.file_digests import digest_of

# In the reader's place, for a library's thread: its stack does not show who gave it the work.
ANY_CODE = Path()
_BOOKKEEPING = ("simyard.file_digests", f"{__package__}.")
_FILE_EVENTS = ("open", "os.rename", "os.mkdir", "sqlite3.connect")
_FLAGS = {"os.rename": os.O_WRONLY, "os.mkdir": os.O_WRONLY, "sqlite3.connect": os.O_RDWR}
_PROGRAM_EVENTS = ("subprocess.Popen", "os.system")
_LOOKS = ("os.listdir", "os.scandir", "simyard.look")
_EVENTS = frozenset((*_FILE_EVENTS, *_PROGRAM_EVENTS, *_LOOKS, "socket.connect"))
_NOT_INPUTS = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/", f"{platformdirs.user_cache_dir('simyard')}{os.sep}")

# By the file of the code that did it.
opened: defaultdict[Path, dict[Path, str]] = defaultdict(dict)  # each with its digest when it was first opened
callers: set[Path] = set()
written: set[Path] = set()
_packages: set[str] = set()  # those that references name, which are the user's even when installed
_loading: list[str] = []
_is_a_worker = False


def watch_always() -> None:
    """Notes what the code reads as it runs, and not only as it loads."""
    global _is_a_worker
    _is_a_worker = True


@contextmanager
def watching(reference: str) -> Iterator[None]:
    package = reference.partition(":")[0].partition(".")[0]
    if not file_in(reference) and package not in sys.stdlib_module_names:
        _packages.add(package)
    _listen()
    _loading.append(reference)
    try:
        yield
    finally:
        _loading.pop()


@functools.cache
def _listen() -> None:
    """Adds the audit hook, once. It cannot be removed, so a process that loads no user's code gets none."""
    sys.addaudithook(_hear)
    if _is_a_worker:
        # Python has no event for asking after a missing file, or for following a link.
        _announce("stat", only_if_missing=True)
        _announce("readlink", only_if_missing=False)


def _announce(name: str, only_if_missing: bool) -> None:
    function: Callable[..., object] = getattr(os, name)

    @functools.wraps(function)
    def announcing(path: object, *arguments: Any, **options: Any) -> object:
        if not only_if_missing:
            sys.audit("simyard.look", path)
        try:
            return function(path, *arguments, **options)
        except FileNotFoundError:
            sys.audit("simyard.look", path)
            raise

    for abilities in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        abilities.update([announcing] if function in abilities else [])
    setattr(os, name, announcing)


def _hear(event: str, arguments: tuple[object, ...]) -> None:
    if event not in _EVENTS or not (_is_a_worker or _loading):
        return
    stack = _stack(sys._getframe(2 if event == "simyard.look" else 1))
    if any(frame.f_code is _hear.__code__ for frame in stack):  # this is the hook's own hashing
        return
    between = [_module_of(frame) for frame in itertools.takewhile(lambda frame: not _is_own(frame), stack)]
    own = {_resolved(frame.f_code.co_filename) for frame in stack if _is_own(frame)}
    if not own and _is_a_worker and not any(name.startswith(("simyard", "__main__")) for name in between):
        own = {ANY_CODE}
    if not own or any(name.startswith(_BOOKKEEPING) for name in between):
        return
    if event == "socket.connect":
        callers.update(own)
    elif event in _FILE_EVENTS:
        _note(event, arguments, own)
    elif all(_is_plain_python(name) for name in between):  # libraries look about and run programs for their own ends
        if event in _LOOKS:
            _note(event, arguments, own)
        else:
            callers.update(own)


def _note(event: str, arguments: tuple[object, ...], own: set[Path]) -> None:
    named = arguments[1 if event == "os.rename" else 0]
    flags = arguments[2] if event == "open" else _FLAGS.get(event, os.O_RDONLY)
    if not isinstance(named, str | bytes | os.PathLike) or not isinstance(flags, int):
        return
    with suppress(OSError, ValueError):
        path = _path_of(os.fsdecode(named))
        is_read = not (flags & (os.O_WRONLY | os.O_TRUNC | os.O_APPEND | os.O_EXCL) or path in written)
        if flags & (os.O_WRONLY | os.O_RDWR):
            written.add(path)
        if is_read and _is_an_input(path, own):
            for reader in own:
                if path not in opened[reader]:
                    opened[reader] = {file: digest_of(file) for file in (path, *files_named_by(path))} | opened[reader]


def _path_of(name: str) -> Path:
    """Gives the file's whole path. A data file's links stay in it, so that pointing one elsewhere shows."""
    if "__pycache__" in name:  # an import that finds bytecode never opens the source
        name = importlib.util.source_from_cache(name)
    return Path(name).resolve() if name.endswith(".py") else Path(os.path.abspath(name))  # noqa: PTH100


def _is_an_input(path: Path, own: set[Path]) -> bool:
    is_beside_the_code = any(path.is_relative_to(file.parent) for file in own)
    return not is_library(path / "x") and (is_beside_the_code or not str(path).startswith(_NOT_INPUTS))


def _stack(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_plain_python(module: str) -> bool:
    """True for the standard library, less the parts that search for modules and their source."""
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names and "importlib" not in package and package not in ("linecache", "inspect")


def _is_own(frame: FrameType) -> bool:
    package = _module_of(frame).partition(".")[0]
    return package != "simyard" and (package in _packages or _is_own_file(frame.f_code.co_filename))


@functools.cache
def _resolved(name: str) -> Path:
    return Path(name).resolve()


@functools.cache
def _is_own_file(name: str) -> bool:
    return not name.startswith("<") and not is_library(name)
