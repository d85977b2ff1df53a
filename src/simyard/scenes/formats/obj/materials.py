"""Reads the colour, texture and opacity of the materials in MTL files."""

import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simyard.config.text_files import decode_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.obj.statements import statements
from simyard.scenes.formats.surfaces import PLAIN_GREY, Picture, add_picture, read_beside
from simyard.scenes.geometry.shading import to_srgb
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, SEE_THROUGH, TRANSLUCENCY_WARNING, errors_naming

# One option before a map's file name, such as "-s 2 2 1" or "-clamp on".
_OPTION = re.compile(r"-([a-z]+)((?:\s+(?:[-+]?[\d.]+(?:e[-+]?\d+)?|on|off|[rgbmlz])(?=\s))*)\s+", re.I)


@dataclass(frozen=True, eq=False)
class ObjAppearance:
    """The part of a material that the renderer draws."""

    colour: np.ndarray  # sRGB
    texture: int = NO_TEXTURE
    uv_scale: tuple[float, ...] = (1, 1)
    uv_offset: tuple[float, ...] = (0, 0)


PLAIN = ObjAppearance(np.array(PLAIN_GREY))


class ObjMaterials:
    """Reads each material and each texture once."""

    def __init__(self, scene: Path, libraries: list[str], builder: SceneBuilder) -> None:
        self._scene = scene
        self._builder = builder
        self._statements: dict[str, dict[str, str]] = {}
        self._folders: dict[str, Path] = {}  # a library names its pictures from its own folder
        self._appearances: dict[str, ObjAppearance] = {"": PLAIN}
        self._textures: dict[tuple[object, ...], int] = {}
        # A line may name several files, or one with spaces in its name.
        names = (name for line in dict.fromkeys(libraries) for name in re.split(r"(?<=\.mtl)\s+", line, flags=re.I))
        self._libraries = [name.strip('"') for name in names]
        for name in self._libraries:
            self._read_library(name)

    def file_names(self, used: Iterable[str]) -> Iterator[str]:
        """Names the libraries, and the pictures of the materials that are used."""
        yield from self._libraries
        for name in used:
            material = self._statements.get(name) or self._statements.get(name.casefold(), {})
            yield from (self._picture(material[key], name)[0].name for key in ("map_kd", "map_d") if key in material)

    def appearance(self, name: str) -> ObjAppearance:
        if name not in self._appearances:
            self._appearances[name] = PLAIN
            if name.casefold() not in self._folders:
                self._builder.warn("a material is in no MTL file, so it is drawn grey", name)
                return PLAIN
            try:
                self._appearances[name] = self._read(
                    self._statements.get(name) or self._statements[name.casefold()], name
                )
            except ValueError:
                self._builder.warn("a material has a value that is not a number, so it is drawn grey", name)
        return self._appearances[name]

    def _read_library(self, name: str) -> None:
        try:
            content = read_beside(self._scene, name)
        except OSError:
            self._builder.warn("a file that the scene refers to is missing", name)
            return
        with errors_naming(name):
            text = decode_text(content)
        material: dict[str, str] = {}
        for _, keyword, rest in statements(text.splitlines()):
            if keyword == "newmtl":
                material = self._statements[rest] = {}
                self._statements.setdefault(rest.casefold(), material)
                self._folders[rest.casefold()] = Path(name.replace("\\", "/")).parent
            else:
                material[keyword] = rest

    def _read(self, material: dict[str, str], name: str) -> ObjAppearance:
        opacity = 1 - float(material.get("tr", 0)) or 1.0  # MeshLab writes Tr 1 for an opaque scan
        if "d" in material:  # exporters disagree on which way Tr runs, so d wins
            opacity = float(material["d"].removeprefix("-halo"))
        if opacity < 1:
            self._builder.warn(TRANSLUCENCY_WARNING, name)
        diffuse = np.broadcast_to(np.array(material.get("kd", "0.5").split()[:3], float), 3)
        if opacity < HALF_OPAQUE and "map_d" not in material:
            return ObjAppearance(to_srgb(diffuse), SEE_THROUGH)
        if "map_kd" not in material:
            if "map_d" in material:
                self._builder.warn("an opacity map with no colour map is ignored", name)
            return ObjAppearance(to_srgb(diffuse))
        picture, options = self._picture(material["map_kd"], name)
        mask = self._picture(material["map_d"], name)[0] if "map_d" in material else None
        wrap = "clamp" if options.get("clamp") == ["on"] else "repeat"
        key = (picture.name, mask and mask.name, wrap)
        if key not in self._textures:
            self._textures[key] = add_picture(picture, self._builder, (wrap, wrap), HALF_OPAQUE if mask else 0.0, mask)
        if self._textures[key] == NO_TEXTURE:
            return PLAIN
        # Kd tints the picture. Some exporters leave it black to mean that the picture is all there is.
        tint = diffuse if "kd" in material and diffuse.any() else np.ones(3)
        scale, offset = ((*map(float, options.get(key, ())), usual, usual)[:2] for key, usual in (("s", 1), ("o", 0)))
        return ObjAppearance(to_srgb(tint), self._textures[key], scale, offset)

    def _picture(self, arguments: str, material: str) -> tuple[Picture, dict[str, list[str]]]:
        options = {}
        while option := _OPTION.match(arguments):
            options[option[1].lower()] = option[2].lower().split()
            arguments = arguments[option.end() :]
        name = str(self._folders[material.casefold()] / arguments.strip('"'))
        return Picture(name, functools.partial(read_beside, self._scene, name)), options
