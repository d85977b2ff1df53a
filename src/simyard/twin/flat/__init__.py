"""The default scene: a furnished two-storey flat, generated as USD."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import platformdirs

STAGE_NAME = "flat.usdc"


def write_flat(folder: Path) -> Path:
    from simyard.twin.flat.layout import rooms
    from simyard.twin.flat.usd import write_rooms

    write_rooms(rooms(), folder / STAGE_NAME)
    return folder / STAGE_NAME


def cached_flat() -> Path:
    sources = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    cache = platformdirs.user_cache_path("simyard", ensure_exists=True)
    folder = cache / f"flat-{hashlib.sha256(sources).hexdigest()[:12]}"
    if not folder.exists():
        # Built aside and renamed, so that runs which start together never read half a flat.
        draft = Path(tempfile.mkdtemp(dir=cache))
        write_flat(draft)
        try:
            draft.rename(folder)
        except OSError:
            shutil.rmtree(draft)
    return folder / STAGE_NAME
