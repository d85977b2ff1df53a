"""Small copies of a record's frames, for a report that needs no other file."""

import base64
import io
from pathlib import Path

from PIL import Image

SIDE_PX = 256


def thumbnail_url(frame: Path) -> str:
    """Gives a data URL. It is empty if the frame is gone, since users delete records to save space."""
    try:
        with Image.open(frame) as picture:
            picture.thumbnail((SIDE_PX, SIDE_PX))
            picture.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=80)
    except OSError:
        return ""
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
