"""The default scene: a furnished two-storey flat, generated as USD."""

import hashlib
from pathlib import Path

import platformdirs

from simyard.atomic import in_place_when_whole
from simyard.disk_cache import keep_folder

STAGE_NAME = "flat.usdc"


def write_flat(folder: Path) -> Path:
    """Makes the folder, and returns the path of the stage in it."""
    from simyard.scenes.flat.layout import rooms
    from simyard.scenes.flat.usd import write_rooms

    with in_place_when_whole(folder, overwrite=False) as partial:
        write_rooms(rooms(), partial / STAGE_NAME)
    return folder / STAGE_NAME


def cached_flat() -> Path:
    """Written to the user's cache on first use, and again whenever this package changes."""
    sources = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    cache = platformdirs.user_cache_path("simyard", ensure_exists=True)
    folder = cache / f"flat-{hashlib.sha256(sources).hexdigest()[:12]}"
    keep_folder(folder, write_flat)
    return folder / STAGE_NAME
