"""Reads a Sweet Home 3D furniture library: a zip file of models, with a catalogue in Java's properties format."""

import lzma
import math
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote_plus

import numpy as np

from simyard.scenes.config import SceneConfig
from simyard.scenes.furniture.kinds import Size
from simyard.scenes.furniture.listing import MAX_MODEL_BYTES, NOT_STATED, Listing
from simyard.scenes.furniture.names import kinds_named
from simyard.scenes.furniture.surface import Surface, read_surface
from simyard.scenes.generate.borrowed_model import Credit
from simyard.scenes.geometry.shading import to_linear
from simyard.scenes.model import HALF_OPAQUE, SceneError, errors_naming

CATALOGUE = "PluginFurnitureCatalog.properties"
MAX_CATALOGUE_BYTES = 20_000_000
NOT_INDOORS = ("exterior", "doors and windows", "characters")
# Its models have Y up, and face +Z.
TO_Z_UP = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeDecodeError)
_PROPERTY = re.compile(r"^[ \t]*([^\s#!=:][^\s=:]*)[ \t]*[=:]?[ \t]*(.*)$", re.M)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


def list_library(path: Path, warn: Callable[[str], None]) -> list[Listing]:
    """Lists a library's models from its catalogue, and reads none of them."""
    with errors_naming(path), _opened(path) as archive:
        if CATALOGUE not in archive.namelist():
            raise SceneError(f"it has no {CATALOGUE}, so it is not a Sweet Home 3D furniture library")
        if archive.getinfo(CATALOGUE).file_size > MAX_CATALOGUE_BYTES:
            raise SceneError(f"too large: its catalogue passes the limit of {MAX_CATALOGUE_BYTES:,} bytes")
        properties = _properties(archive.read(CATALOGUE))
    pieces: dict[str, dict[str, str]] = {}
    for key, value in properties.items():
        field, _, number = key.partition("#")
        if number.isdecimal():
            pieces.setdefault(number, {"license": properties.get("license", "")})[field] = value
    listings = []
    for number, piece in pieces.items():
        try:
            listings.append(_listing(path, piece))
        except (KeyError, ValueError) as error:
            reason = f"it has no {error.args[0]}" if isinstance(error, KeyError) else error
            warn(f"{path.name}: skipped {piece.get('name', 'piece')} (#{number}): {reason}")
    return listings


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except _ZIP_FAULTS as error:
        raise SceneError(f"the library is damaged, or is not a zip file ({error})") from None


def _properties(content: bytes) -> dict[str, str]:
    text = re.sub(r"\r\n?", "\n", content.removeprefix(b"\xef\xbb\xbf").decode("latin-1"))
    text = re.sub(r"(?<!\\)\\\n[ \t]*", "", text)
    return {key: _unescaped(value) for key, value in _PROPERTY.findall(text)}


def _unescaped(value: str) -> str:
    plain = _ESCAPE.sub(lambda got: chr(int(got[1], 16)) if got[1] else " " if got[2] in "nrtf" else got[2], value)
    # Java writes a character beyond the first plane as two escapes.
    return " ".join(plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())


def _listing(library: Path, piece: dict[str, str]) -> Listing:
    size = (float(piece["width"]) / 100, float(piece["depth"]) / 100, float(piece["height"]) / 100)
    elevation = float(piece.get("elevation", 0)) / 100
    if not all(0 < side < math.inf for side in size) or not math.isfinite(elevation):
        raise ValueError("its sizes must be above 0")
    numbers = np.array(piece.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), float)
    if len(numbers) != 9 or not np.isfinite(numbers).all() or abs(np.linalg.det(numbers.reshape(3, 3))) < 1e-6:
        raise ValueError("its modelRotation is not the 9 numbers of a rotation")
    member = piece["model"].lstrip("/")
    credit = Credit(
        piece.get("id") or f"{library.stem}#{member}",
        piece["name"],
        piece.get("creator") or NOT_STATED,
        piece["license"] or NOT_STATED,
    )
    has_parts = piece.get("multiPartModel", "").lower() == "true"
    load = partial(_load, library, member, numbers.reshape(3, 3), size, has_parts=has_parts)
    return Listing(credit, _kinds(piece), load, size, max(elevation, 0.0))


def _kinds(piece: dict[str, str]) -> tuple[str, ...]:
    category = piece.get("category", "").lower()
    if category in NOT_INDOORS or piece.get("doorOrWindow", "").lower() == "true":
        return ()
    # An office's "table" is as likely to be a desk.
    return tuple(kind for kind in kinds_named(piece["name"]) if (category, kind) != ("office", "dining table"))


def _load(library: Path, member: str, rotation: np.ndarray, size: Size, *, has_parts: bool) -> Surface:
    """Loads a model, turns it by its rotation, and stretches its box to the catalogue's size."""
    with tempfile.TemporaryDirectory() as folder:
        file = _unpack(library, member, folder, has_parts=has_parts)
        try:
            surface = read_surface(SceneConfig(usd_path=file, up_axis="z", scale=1))
        except SceneError as error:
            raise SceneError(str(error).replace(f"{folder}/", "")) from None
    surface = surface.transformed(TO_Z_UP @ rotation)
    surface = surface.transformed(np.diag(np.divide(size, np.maximum(surface.size, 1e-9))))
    # Sweet Home 3D shows a colour's numbers as sRGB, tints no picture, and sees through a picture's clear parts.
    colours = np.where(surface.texture_ids[:, None, None] >= 0, 255, np.round(255 * to_linear(surface.colours)))
    textures = [replace(texture, alpha_cutoff=HALF_OPAQUE) for texture in surface.textures]
    return replace(surface, colours=colours.astype(np.uint8), textures=textures)


def _unpack(library: Path, member: str, folder: str, *, has_parts: bool) -> str:
    """Unpacks a model, with all of its folder if it has parts, and gives the model's path."""
    with _opened(library) as archive:
        files = {info.filename: info for info in archive.infolist() if not info.is_dir()}
        model = files.get(member) or files.get(unquote_plus(member))
        if model is None:
            raise SceneError(f"{member} is not in {library.name}")
        own = PurePosixPath(model.filename).parent
        parts = [info for name, info in files.items() if own in PurePosixPath(name).parents] if has_parts else [model]
        if sum(info.file_size for info in parts) > MAX_MODEL_BYTES:
            raise SceneError(f"too large: its files pass the limit of {MAX_MODEL_BYTES:,} bytes")
        return {info.filename: archive.extract(info, folder) for info in parts}[model.filename]
