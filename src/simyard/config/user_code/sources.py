"""Finds, without running it, the modules that a user's file imports and the files and variables that it names."""

import ast
import functools
import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from simyard.redaction import is_secret_variable

MAX_PATH_CHARS = 255
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]+")
_PREFIX = re.compile(r"[A-Za-z][A-Za-z0-9_]+_")
_WRITING_MODES = ("w", "a", "x", "wb", "ab", "xb", "w+", "a+", "wt", "at")
_LIBRARIES = tuple(
    os.path.realpath(folder) + os.sep
    for folder in (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("scripts"),
        site.getusersitepackages(),
        *site.getsitepackages(),
        str(Path(__file__).parents[2]),
    )
)


@dataclass(frozen=True)
class Source:
    """What one file's text says."""

    imports: tuple[tuple[int, str], ...] = ()  # each has its leading dots counted, and a dotted name
    texts: frozenset[str] = frozenset()  # the short string constants
    outputs: frozenset[str] = frozenset()  # those of them that name what it writes, such as a log
    settings: frozenset[str] = frozenset()  # the variables that its pydantic-settings classes read


def file_in(reference: str) -> str | None:
    """Gives the file of `file.py:name`, or None for `package.module:name`."""
    source = reference.rpartition(":")[0]
    return source if source.lower().endswith(".py") else None


def is_library(path: str | Path) -> bool:
    """True for a file of Python, of Simyard or of an installed package. An editable install is the user's own."""
    return (os.path.realpath(path) + os.sep).startswith(_LIBRARIES)


def modules_beside(main: Path) -> list[Path]:
    """Lists the file, and the modules in its folder that it imports, at any depth and in any function."""
    return _closure([main], main.parent, anywhere=False)


def modules_of(reference: str) -> list[Path]:
    """Lists all the user's own modules that a loaded reference imports, wherever they are."""
    if file := file_in(reference):
        main = Path(file).expanduser().resolve()
        return _closure([main], main.parent, anywhere=True)
    name = reference.partition(":")[0]
    root = _root_of(name.partition(".")[0])
    if not root or root == Path(__file__).resolve().parents[3]:
        return []
    return _closure(list(_files_along(root, name))[::-1], None, anywhere=True, package=name.partition(".")[0])


def top_level_imports(modules: list[Path]) -> set[str]:
    return {name.partition(".")[0] for file in modules for dots, name in _read(file).imports if not dots}


def files_named_in(modules: list[Path]) -> list[Path]:
    """Lists the files whose paths stand in the code, since Python does not see ONNX Runtime open one."""
    texts = {(file.parent, text) for file in modules for text in _read(file).texts - _read(file).outputs}
    folders = (*(file.parent for file in modules[:1]), Path.cwd())
    paths = {folder / os.path.expanduser(text) for own, text in texts for folder in (own, *folders)}  # noqa: PTH111
    return sorted(map(Path, filter(os.path.isfile, set(map(os.path.abspath, paths)))))


def variables_named_in(modules: list[Path]) -> dict[str, str]:
    """Gives the environment variables that the code names, whole or by a prefix, less keys and passwords."""
    sources = [_read(file) for file in modules]
    texts = {text for source in sources for text in source.texts}
    names = {*filter(_VARIABLE.fullmatch, texts), *(field for source in sources for field in source.settings)}
    prefixes = tuple(text.upper() for text in texts if _PREFIX.fullmatch(text))
    named = (name for name in sorted(os.environ) if name.upper() in names or name.upper().startswith(prefixes))
    return {name: os.environ[name] for name in named if not is_secret_variable(name)}


def _closure(start: list[Path], folder: Path | None, anywhere: bool, package: str = "") -> list[Path]:
    found, waiting = dict.fromkeys(start), list(start)
    while waiting:
        file = waiting.pop()
        for dots, name in _read(file).imports:
            top = name.partition(".")[0]
            if dots:
                root = file.parents[min(dots, len(file.parents)) - 1]
            elif folder and any(_files_along(folder, name)):
                root = folder
            elif anywhere and (elsewhere := _root_of(top)) and (top == package or not is_library(elsewhere / top)):
                root = elsewhere
            else:
                continue
            new = [module for module in _files_along(root, name) if module not in found]
            found |= dict.fromkeys(new)
            waiting += new
    return list(found)


def _root_of(top: str) -> Path | None:
    """Gives the folder from which a top-level module would be imported."""
    if top in sys.stdlib_module_names:
        return None
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        spec = PathFinder.find_spec(top)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place).resolve().parent if place else None


def _files_along(root: Path, name: str) -> Iterator[Path]:
    """Gives the files that importing a dotted name runs: each package's `__init__.py`, and then the module."""
    for part in name.split("."):
        root = root / part
        if (package := root / "__init__.py").is_file():
            yield package
        elif (module := root.with_name(f"{root.name}.py")).is_file():
            yield module
            return


def _read(file: Path) -> Source:
    try:
        return _parsed(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):  # loading it names the cause
        return Source()


@functools.lru_cache(4096)
def _parsed(code: bytes) -> Source:
    tree = ast.parse(code)
    imports = list[tuple[int, str]]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [(node.level, ".".join(filter(None, [node.module, alias.name]))) for alias in node.names]
    return Source(
        tuple(imports), frozenset(_texts_in(tree)), frozenset(_outputs_in(tree)), frozenset(_settings_in(tree))
    )


def _texts_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and 0 < len(text) <= MAX_PATH_CHARS and text.isprintable():
            yield text


def _settings_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and any(ast.unparse(base).endswith("BaseSettings") for base in node.bases):
            yield from (ast.unparse(field.target).upper() for field in node.body if isinstance(field, ast.AnnAssign))


def _outputs_in(tree: ast.AST) -> Iterator[str]:
    """Gives the constants in the paths that the code writes to, directly or through one variable."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_writing(node)]
    parts = [part for call in calls for part in (call.func, *call.args[:1])]
    names = {
        ast.unparse(node) for part in parts for node in ast.walk(part) if isinstance(node, ast.Name | ast.Attribute)
    }
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
    parts += [node.value for node in assignments if ast.unparse(node.targets[0]) in names]
    for part in parts:
        yield from _texts_in(part)


def _is_writing(call: ast.Call) -> bool:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    modes = (
        argument.value
        for argument in (*call.args, *(k.value for k in call.keywords))
        if isinstance(argument, ast.Constant)
    )
    return name in ("write_text", "write_bytes", "touch") or (
        name == "open" and any(mode in _WRITING_MODES for mode in modes)
    )
