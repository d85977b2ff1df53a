"""Reads the colour or the texture of an SDF visual."""

import functools
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from simyard.config.text_files import read_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.sdf.document import MAX_SDF_BYTES, numbers_in, text_in
from simyard.scenes.formats.sdf.resources import Resources
from simyard.scenes.formats.surfaces import PLAIN_GREY, Picture, add_picture
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, SEE_THROUGH

# Gazebo's own materials come with Gazebo. Those that are pictures there are a plain colour here.
_STOCK_COLOURS = {
    "black": (0, 0, 0),
    "blue": (0, 0, 255),
    "bricks": (150, 84, 62),
    "ceilingtiled": (214, 212, 204),
    "darkgrey": (45, 45, 45),
    "flatblack": (26, 26, 26),
    "gold": (204, 165, 31),
    "grass": (84, 122, 56),
    "green": (0, 255, 0),
    "grey": (178, 178, 178),
    "orange": (255, 130, 12),
    "paintedwall": (222, 217, 203),
    "purple": (255, 0, 255),
    "red": (255, 0, 0),
    "redbright": (222, 66, 18),
    "road": (84, 84, 86),
    "turquoise": (0, 255, 255),
    "white": (255, 255, 255),
    "wood": (176, 128, 80),
    "woodfloor": (160, 112, 66),
    "woodpallet": (190, 158, 112),
    "yellow": (255, 255, 0),
    "zincyellow": (248, 243, 53),
}


class Paint(NamedTuple):
    colour: tuple[int, ...] = PLAIN_GREY
    texture: int = NO_TEXTURE
    uv_scale: tuple[float, ...] = (1.0, 1.0)


GLASS = Paint(texture=SEE_THROUGH)


class SdfMaterials:
    """Reads each picture and each Ogre material script once."""

    def __init__(self, resources: Resources, builder: SceneBuilder) -> None:
        self._resources = resources
        self._builder = builder
        self._textured = functools.cache(self._read_picture)
        self._scripts_in = functools.cache(_scripts_in)

    def paint_of(self, visual: Element, file: Path) -> Paint | None:
        """Gives None for a visual that leaves its mesh's own materials as they are."""
        material = visual.find("material")
        if 1 - numbers_in(visual, "transparency", (0,))[0] < HALF_OPAQUE:
            return GLASS
        if material is None:
            return None
        if uri := text_in(material, "pbr/*/albedo_map"):
            return self._textured(self._resources.find(uri, file), uri)
        script = material.find("script")
        if script is not None and (paint := self._scripted(script, file)):
            return paint
        return _coloured(text_in(material, "diffuse") or text_in(material, "ambient"))

    def _scripted(self, script: Element, file: Path) -> Paint | None:
        name = text_in(script, "name")
        places = [
            place for uri in script.findall("uri") if (place := self._resources.find((uri.text or "").strip(), file))
        ]
        for place in places:
            for library in sorted(place.glob("*.material")) if place.is_dir() else [place]:
                self._resources.files.add(library)
                if body := self._scripts_in(library).get(name):
                    return self._of_script(body, [*places, library.parent, library.parent.parent / "textures"])
        stock = name.removeprefix("Gazebo/").lower().removesuffix("glow")
        if "transparent" in stock:
            return GLASS
        if name and stock not in _STOCK_COLOURS and name != "__default__":
            self._builder.warn("a material script is missing, so its colour is not known", name)
        return Paint(_STOCK_COLOURS[stock]) if stock in _STOCK_COLOURS else None

    def _of_script(self, body: str, folders: list[Path]) -> Paint | None:
        picture = re.search(r"^\s*texture\s+(\S+)", body, re.M)
        if picture is None:
            colours = (re.search(rf"^\s*{key}\s+([-\d. \t]+)", body, re.M) for key in ("diffuse", "ambient"))
            return next((_coloured(colour[1]) for colour in colours if colour), None)
        files = (self._resources.find(picture[1], folder / "script") for folder in folders if folder.is_dir())
        paint = self._textured(next(filter(None, files), None), picture[1])
        scale = re.search(r"^\s*scale\s+(\d*\.?\d+)\s+(\d*\.?\d+)", body, re.M)  # of the picture, so 0.5 repeats it
        return paint._replace(uv_scale=tuple(1 / (float(own) or 1) for own in scale.groups())) if scale else paint

    def _read_picture(self, file: Path | None, name: str) -> Paint:
        if file is None or not file.is_file():
            self._builder.warn("a file that the scene refers to is missing", name)
            return Paint()
        texture = add_picture(Picture(name, file.read_bytes), self._builder, ("repeat", "repeat"), HALF_OPAQUE)
        return Paint() if texture == NO_TEXTURE else Paint((255, 255, 255), texture)


def _scripts_in(library: Path) -> dict[str, str]:
    """Splits an Ogre script into each material's text, by its name."""
    _, *parts = re.split(r"^[ \t]*material[ \t]+\"?([^\s\"{]+)", read_text(library, MAX_SDF_BYTES), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _coloured(text: str) -> Paint | None:
    numbers = re.findall(r"\d*\.?\d+(?:e-?\d+)?", text)
    if len(numbers) < 3:
        return None
    return Paint(tuple(np.round(255 * np.clip(np.array(numbers[:3], float), 0, 1)).astype(int).tolist()))
