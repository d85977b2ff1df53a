"""Looks into a small settings file that a user's code reads, for the files that it names and the keys that it holds."""

import os
import re
from pathlib import Path

from simyard.redaction import remember_keys_in

MAX_BYTES = 100_000
_ENDINGS = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".env")
_FILE_NAME = re.compile(r"[\w./~-]{1,250}\.\w{1,12}")


def files_named_by(settings: Path) -> list[Path]:
    """Lists the files that a settings file names, such as weights that a compiled library goes on to open."""
    if not (settings.name.lower().endswith(_ENDINGS) and settings.is_file() and settings.stat().st_size <= MAX_BYTES):
        return []
    text = settings.read_text("utf-8", "replace")
    remember_keys_in(text)
    names = {Path(name).expanduser() if name.startswith("~/") else Path(name) for name in _FILE_NAME.findall(text)}
    paths = {os.path.abspath(folder / name) for folder in (settings.parent, Path.cwd()) for name in names}  # noqa: PTH100
    return sorted(map(Path, filter(os.path.isfile, paths)))
