"""Notes the files that a user's code opens and whether it calls a server, through Python's audit events."""

import functools
import importlib.util
import itertools
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

import platformdirs

from simyard.config.user_code.sources import file_in, is_library
from simyard.file_digests import digest_of

_BOOKKEEPERS = ("simyard.file_digests", "simyard.config.user_code.sources", "simyard.config.user_code.loading")
_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = frozenset(("open", "os.rename", "socket.connect", "subprocess.Popen", "os.system", *_LISTINGS))
_NOT_INPUTS = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/", f"{platformdirs.user_cache_dir('simyard')}{os.sep}")

# By the file of the code that did it, since one worker serves several agents.
opened: defaultdict[Path, dict[Path, str]] = defaultdict(dict)  # each with its digest when it was first opened
callers: set[Path] = set()
written: set[Path] = set()
_packages: set[str] = set()  # those that references name, which are the user's even when installed
_watchers: list[None] = []  # events are noted while it has any


@functools.cache
def watch_always() -> None:
    """Notes what the code reads as it runs, and not only as it loads."""
    _watchers.append(None)


@contextmanager
def watching(reference: str) -> Iterator[None]:
    package = reference.partition(":")[0].partition(".")[0]
    if not file_in(reference) and package not in sys.stdlib_module_names:
        _packages.add(package)
    _listen()
    _watchers.append(None)
    try:
        yield
    finally:
        _watchers.pop()


@functools.cache
def _listen() -> None:
    """Adds the audit hook, once. A hook cannot be removed, so a process that loads no user's code gets none."""
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[object, ...]) -> None:
    if event not in _EVENTS or not _watchers:
        return
    stack = _stack(sys._getframe(1))
    own = {_resolved(frame.f_code.co_filename) for frame in stack if _is_own(frame)}
    if not own or _is_bookkeeping(stack):
        return
    if event == "socket.connect":
        callers.update(own)
    elif event in ("open", "os.rename"):
        _note(event, arguments, own)
    elif _is_direct(stack):  # libraries list folders and run small programs for ends of their own
        if event in _LISTINGS:
            _note(event, arguments, own)
        else:
            callers.update(own)


def _is_bookkeeping(stack: list[FrameType]) -> bool:
    return any(frame.f_globals.get("__name__") in _BOOKKEEPERS for frame in itertools.takewhile(_is_not_own, stack))


def _is_direct(stack: list[FrameType]) -> bool:
    """True if only the standard library, less its importers, stands between the user's code and the event."""
    between = itertools.takewhile(_is_not_own, stack)
    packages = {_package_of(frame) for frame in between}
    return packages <= sys.stdlib_module_names and not any("importlib" in name for name in packages)


def _note(event: str, arguments: tuple[object, ...], own: set[Path]) -> None:
    named = arguments[1 if event == "os.rename" else 0]
    if not isinstance(named, str | bytes | os.PathLike):
        return
    with suppress(OSError, ValueError):
        name = os.fsdecode(named)
        flags = arguments[2] if event == "open" else 0
        assert isinstance(flags, int)
        if event == "os.rename" or flags & (os.O_WRONLY | os.O_RDWR):
            written.add(Path(name).resolve())
            return
        # An import that finds bytecode never opens the source.
        path = Path(importlib.util.source_from_cache(name) if "__pycache__" in name else name).resolve()
        if is_library(path / "x") or (str(path).startswith(_NOT_INPUTS) and not _is_beside(path, own)):
            return
        for reader in own:
            if path not in opened[reader]:
                opened[reader][path] = digest_of(path)


def _is_beside(path: Path, own: set[Path]) -> bool:
    return any(path.is_relative_to(file.parent) for file in own)


def _stack(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_not_own(frame: FrameType) -> bool:
    return not _is_own(frame)


def _is_own(frame: FrameType) -> bool:
    package = _package_of(frame)
    return package != "simyard" and (package in _packages or _is_own_file(frame.f_code.co_filename))


@functools.cache
def _resolved(name: str) -> Path:
    return Path(name).resolve()


@functools.cache
def _is_own_file(name: str) -> bool:
    return not name.startswith("<") and not is_library(name)
