"""Writes USD files and reads them back, since USD's own writers can report success on a full disk."""

import errno
import os
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

from pxr import Sdf, Tf

# A zip file holds each member's local time. With a fixed one, the same content gives the same bytes.
PACKED_AT = (2020, 1, 1, 12, 0, 0, 0, 0, -1)


def write_layer(layer: Sdf.Layer, path: Path) -> None:
    """Writes a .usd, .usda or .usdc file. Raises OSError unless it is whole."""
    if path.suffix.lower() == ".usda":
        path.write_bytes(layer.ExportToString().encode())
        return
    try:
        # The table of contents comes last, so a cut file does not open.
        is_whole = layer.Export(str(path)) and Sdf.Layer.OpenAsAnonymous(str(path.absolute()))
    except Tf.ErrorException:
        is_whole = False
    if not is_whole:
        raise _cut_short()


def write_package(layer: Path, files: Mapping[str, bytes], package: Path) -> None:
    """Packs a layer and the files that it names, which are put beside it, as .usdz. Raises OSError unless whole."""
    folder, packed_at = layer.parent, time.mktime(PACKED_AT)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    try:
        with Sdf.ZipFileWriter.CreateNew(str(package)) as writer:
            for name in (layer.name, *files):
                os.utime(folder / name, (packed_at, packed_at))
                writer.AddFile(str(folder / name), name)
    except Tf.ErrorException:
        raise _cut_short() from None
    if _whole_members(package) != [layer.name, *files]:
        raise _cut_short()


def _whole_members(package: Path) -> list[str]:
    try:
        with zipfile.ZipFile(package) as archive:
            return [] if archive.testzip() else archive.namelist()
    except zipfile.BadZipFile:
        return []


def _cut_short() -> OSError:
    return OSError(errno.EIO, "USD could not write all of it; the disk may be full")
