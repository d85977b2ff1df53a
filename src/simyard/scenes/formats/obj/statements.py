"""Parses the text of an OBJ file into points and named groups of polygons."""

import itertools
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simyard.config.text_files import decode_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.paths import path_part
from simyard.scenes.model import SceneError, errors_naming

ABSENT = -1  # in place of a point's colour
_METRES = {
    r"millimet(?:er|re)s?|mm": 0.001,
    r"centimet(?:er|re)s?|cm": 0.01,
    r"decimet(?:er|re)s?|dm": 0.1,
    r"kilomet(?:er|re)s?|km": 1000.0,
    r"met(?:er|re)s?|m": 1.0,
    r"inch(?:es)?": 0.0254,
    r"feet|foot|ft": 0.3048,
    r"yards?": 0.9144,
}
# SketchUp writes "File units = inches", and Maya "This file uses centimeters as units".
_UNITS_COMMENT = re.compile(r"\bunits?\s*(?:[=:]|are|is|in)?\s*([a-z]+)\W*$|\b([a-z]+) as units\b", re.I)
_NAMING = {"o", "g", "usemtl", "mtllib"}
_NO_GROUP = ("default", "off", "(null)")
_NOT_POLYGONS = {"p": "points", "l": "lines", "curv": "curves", "surf": "free-form surfaces"}


@dataclass
class Faces:
    """The polygons of one group in one material."""

    counts: "array[int]" = field(default_factory=lambda: array("q"))
    corners: "array[int]" = field(default_factory=lambda: array("q"))  # for each: its point, UV and normal from 1, or 0


@dataclass
class ObjFile:
    """The points, faces and material libraries of an OBJ file. The lists of numbers are flat."""

    points: "array[float]" = field(default_factory=lambda: array("d"))  # x, y, z, red, green, blue
    uvs: "array[float]" = field(default_factory=lambda: array("d"))
    normals: "array[float]" = field(default_factory=lambda: array("d"))
    faces: dict[tuple[str, str], Faces] = field(default_factory=dict)  # by path and material
    libraries: list[str] = field(default_factory=list)
    metres: float = 1.0


def statements(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Yields each statement's line number, keyword in lower case, and arguments. A comment's keyword is "#"."""
    begun = ""
    for number, line in enumerate(lines, 1):
        line = begun + line.strip()
        begun = ""
        if line.startswith("#"):
            yield number, "#", line[1:]
        elif line.endswith("\\"):
            begun = f"{line[:-1]} "
        elif line:
            keyword, *rest = line.partition(" #")[0].split(None, 1)
            yield number, keyword.lower(), "".join(rest).strip()


def statements_in(path: Path) -> Iterator[tuple[int, str, str]]:
    """Yields an OBJ file's statements. It may be gigabytes long, so only its names go through `decode_text`."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
        for number, keyword, rest in statements(lines):
            if keyword in _NAMING and not rest.isascii():
                with errors_naming(f"line {number}"):
                    rest = decode_text(rest.encode(errors="surrogateescape"))
            yield number, keyword, rest


def parse_obj(path: Path, builder: SceneBuilder) -> ObjFile:
    """Reads an OBJ file's statements. Faces that are in no object or group are named after the file."""
    file = ObjFile()
    triangles = 0
    whole = ""
    part = ""
    material = ""
    faces = None
    for number, keyword, rest in statements_in(path):
        try:
            if keyword == "v":
                x, y, z, *more = map(float, rest.split())
                file.points.extend((x, y, z, *(more[:3] if len(more) >= 3 else (ABSENT,) * 3)))
            elif keyword == "vt":
                u, v, *_ = *map(float, rest.split()), 0.0
                file.uvs.extend((u, v))
            elif keyword == "vn":
                x, y, z = map(float, rest.split())
                file.normals.extend((x, y, z))
            elif keyword == "f":
                if faces is None:
                    prim = whole + (part if part != whole else "") or f"/{path_part(path.stem)}"
                    faces = file.faces.setdefault((prim, material), Faces())
                triangles += _add_face(rest, faces, file)
                builder.expect_triangles(triangles)
            elif keyword == "o":
                whole = f"/{path_part(rest)}" if rest else ""
                part = ""
                faces = None
            elif keyword == "g":
                part = _group_path(rest.split())
                faces = None
            elif keyword == "usemtl":
                material = rest
                faces = None
            elif keyword == "mtllib":
                file.libraries.append(rest)
            elif keyword == "#" and not file.points:
                file.metres = _metres_named(rest) or file.metres
            elif keyword in _NOT_POLYGONS:
                builder.warn(f"an OBJ file's {_NOT_POLYGONS[keyword]} are not drawn")
        except (ValueError, OverflowError):
            problem = f"line {number}: {keyword} has too few numbers, or a wrong one: {rest[:60]!r}"
            raise SceneError(f"not a readable .obj file: {problem}") from None
    return file


def _add_face(text: str, faces: Faces, file: ObjFile) -> int:
    """Adds a face, and counts its triangles. All its corners have one form: 1, 1/2, 1//3 or 1/2/3."""
    corners = text.split()
    absent = " 0 " * (2 - corners[0].count("/")) if corners else ""
    text = f"{absent} ".join([*corners, ""]).replace("//", "/0/").replace("/ ", "/0 ").replace("/", " ")
    indices = list(map(int, text.split()))
    if len(indices) != 3 * len(corners):
        raise ValueError
    if "-" in text:  # a negative index counts back from the latest point
        ends = itertools.cycle((len(file.points) // 6, len(file.uvs) // 2, len(file.normals) // 3))
        indices = [index + end + 1 if index < 0 else index for index, end in zip(indices, ends, strict=False)]
    faces.corners.extend(indices)
    faces.counts.append(len(corners))
    return max(len(corners) - 2, 0)


def _group_path(names: list[str]) -> str:
    if len(names) > 1 and re.fullmatch(r"Mesh\d+", names[0]):  # SketchUp lists the groups from the inside out
        return "".join(f"/{path_part(name)}" for name in reversed(names))
    kept = [name for name in names if name.lower() not in _NO_GROUP]
    return f"/{path_part(' '.join(kept))}" if kept else ""


def _metres_named(comment: str) -> float | None:
    found = _UNITS_COMMENT.search(comment[:200])
    unit = (found[1] or found[2]).lower() if found else ""
    return next((metres for pattern, metres in _METRES.items() if re.fullmatch(pattern, unit)), None)
