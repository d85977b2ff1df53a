"""A change to any kernel makes the kernels that call it compile again."""

import ast
import shutil
from pathlib import Path

import simyard
from simyard.render import jit

SOURCE = Path(simyard.__file__).parent


def _imports(file):
    nodes = [node for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ImportFrom)]
    return {name for node in nodes for alias in node.names for name in (node.module, f"{node.module}.{alias.name}")}


def test_kernels_come_only_from_their_own_folder_and_the_rasteriser():
    files = [file for file in SOURCE.rglob("*.py") if b"from simyard.render.jit import" in file.read_bytes()]
    modules = {".".join(file.relative_to(SOURCE.parent).with_suffix("").parts): file for file in files}
    calls = [(file, modules[name]) for file in files for name in _imports(file) & modules.keys()]
    outside = [(caller, called) for caller, called in calls if not called.is_relative_to(SOURCE / "render")]
    assert outside
    assert [(caller, called) for caller, called in outside if caller.parent != called.parent] == []


def test_an_edit_anywhere_in_the_rasteriser_changes_the_kernels_key(monkeypatch):
    copy = shutil.copytree(SOURCE / "render", Path("render"))
    monkeypatch.setattr(jit, "__file__", str(copy / "jit.py"))
    digests = {jit._digest.__wrapped__(Path("elsewhere"))}
    files = list(copy.rglob("*.py"))
    for file in files:
        file.write_bytes(file.read_bytes() + b"\n")
        digests.add(jit._digest.__wrapped__(Path("elsewhere")))
    assert len(digests) == 1 + len(files)
