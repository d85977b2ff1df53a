"""A place in the picture, in the forms in which models point."""

import re
from dataclasses import dataclass
from typing import Literal, cast

PointUnit = Literal["pixels", "thousandths", "percent", "fractions"]
_WHOLE_PICTURE = {"thousandths": 1000, "percent": 100, "fractions": 1}

_NUMBER = r"-?\d{1,6}(?:\.\d{1,6})?"
_PAIR = (
    rf"[(\[]{{0,2}} ?(?:(?P<axis>[xyuv]) ?[=:] ?)?(?P<first>{_NUMBER})(?: ?px|(?P<percent> ?%))?(?: ?[,;、] ?| and | )"
    rf"(?:[xyuv] ?[=:] ?)?(?P<second>{_NUMBER})(?![\d.]?\d| ?, ?-?\d+ ?[)\]])(?: ?px| ?%)?(?: ?[)\]]){{0,2}}"
)
_NAMED = re.compile(
    rf"(?:pixel|ピクセル|画素|像素点?)(?: ?(?:coordinates?|position|location|座標|坐标))?(?: at)? ?[:=]? ?{_PAIR}"
    r"(?: in (?P<unit>thousandths|percent|fractions))?",
    re.I,
)
_PERCENT = r"(?:100(?:\.0{1,6})?|\d{1,2}(?:\.\d{1,6})?)"
_DECIMAL_PERCENT = r"(?:100\.0{1,6}|\d{1,2}\.\d{1,6})"
_REST_OF_TAG = r"[^<>]{0,500}>(?:[^<>]{0,100}</points?>)?"
# Each tag's first point. Molmo counts in percent, and Molmo 2 in thousandths after one or two indices.
# Qwen-VL shares Molmo's tag for several points, but writes whole numbers in its usual unit.
_TAGS = (
    (rf'<point x="({_PERCENT})" y="({_PERCENT})"{_REST_OF_TAG}', " in percent"),
    (rf'<points? x1?="({_DECIMAL_PERCENT})" y1?="({_DECIMAL_PERCENT})"{_REST_OF_TAG}', " in percent"),
    (rf'<points? x1?="({_NUMBER})" y1?="({_NUMBER})"{_REST_OF_TAG}', ""),
    (
        r'<points[^<>]{0,100} coords="(?:\d )?\d{1,2} (\d{1,4}) (\d{1,4})(?:[;,][^"]{0,500}|(?: \d+ \d+ \d+){0,50})"'
        r"[^<>]{0,100}>(?:[^<>]{0,100}</points>)?",
        " in thousandths",
    ),
    (rf"<point>[(\[ ]{{0,3}}({_NUMBER})[, ]{{1,2}}({_NUMBER})[)\] ]{{0,3}}</point>", ""),
)
# One word with no comma or colon, so that nothing splits it.
POINT = rf"pixel<(?P<x>{_NUMBER})/(?P<y>{_NUMBER})/(?P<unit>[a-z]+)>"


@dataclass(frozen=True)
class ImagePoint:
    """A place in the picture, from the picture's top left corner: x to the right, and y down."""

    x: float
    y: float
    unit: PointUnit = "pixels"

    def in_pixels(self, width: int, height: int) -> tuple[float, float]:
        if self.unit == "pixels":
            return self.x, self.y
        return self.x * width / _WHOLE_PICTURE[self.unit], self.y * height / _WHOLE_PICTURE[self.unit]

    def as_text(self) -> str:
        return f"pixel ({self.x:g}, {self.y:g})" + ("" if self.unit == "pixels" else f" in {self.unit}")


def usual_unit_of(model: str) -> PointUnit:
    """Returns the unit in which a model of this name was trained to point.

    Qwen changed to thousandths with Qwen3-VL.
    """
    return "thousandths" if re.search(r"qwen[-_ ]?3", model, re.I) else "pixels"


def without_point_tags(text: str) -> str:
    """Rewrites each point tag as "pixel (x, y)"."""
    for pattern, unit in _TAGS:
        text = re.sub(pattern, rf"pixel (\1, \2){unit}", text)
    return re.sub(r"\bpixel (?=pixel \()", "", text)


def with_points_as_words(text: str, usual_unit: PointUnit) -> str:
    """Rewrites each "pixel (x, y)" in the form of POINT."""

    def word(match: re.Match[str]) -> str:
        x, y = match["first"], match["second"]
        if (match["axis"] or "x").lower() in "yv":
            x, y = y, x
        unit = (match["unit"] or ("percent" if match["percent"] else usual_unit)).lower()
        if not (match["unit"] or match["percent"]) and "." in x + y and max(float(x), float(y)) <= 1:
            unit = "fractions"
        return f"pixel<{x}/{y}/{unit}>"

    return _NAMED.sub(word, text)


def point_in(match: re.Match[str]) -> ImagePoint:
    """Reads the point from a match that holds POINT."""
    unit = cast(PointUnit, match["unit"]) if match["unit"] in _WHOLE_PICTURE else "pixels"
    return ImagePoint(float(match["x"]), float(match["y"]), unit)
