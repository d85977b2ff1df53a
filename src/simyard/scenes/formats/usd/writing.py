"""Writes USD files and reads them back, since USD's own writers can report success on a full disk."""

import errno
import os
import time
from collections.abc import Mapping
from pathlib import Path

from pxr import Sdf, Tf

from simyard.disk_cache import whole_members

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


def write_with_textures(layer: Sdf.Layer, textures: Mapping[str, bytes], path: Path) -> None:
    """Writes a layer, and beside it the files that it names. Raises OSError unless all are whole."""
    for name, content in textures.items():
        (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (path.parent / name).write_bytes(content)
    write_layer(layer, path)


def write_package(layer: Sdf.Layer, textures: Mapping[str, bytes], package: Path) -> None:
    """Writes a .usdz file, and leaves its members beside it. Raises OSError unless it is whole."""
    write_with_textures(layer, textures, package.with_suffix(".usdc"))
    members = [package.with_suffix(".usdc").name, *textures]
    packed_at = time.mktime(PACKED_AT)
    try:
        with Sdf.ZipFileWriter.CreateNew(str(package)) as writer:
            for name in members:
                os.utime(package.parent / name, (packed_at, packed_at))
                writer.AddFile(str(package.parent / name), name)
    except Tf.ErrorException:
        raise _cut_short() from None
    if whole_members(package) != members:
        raise _cut_short()


def _cut_short() -> OSError:
    return OSError(errno.EIO, "USD could not write all of it; the disk may be full")
