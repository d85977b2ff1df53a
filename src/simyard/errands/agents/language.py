"""Reads a reply as one action. What could be two actions, or none, is `unclear` and does nothing."""

import math
import re
from typing import cast

from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.interpreter import interpret
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.embodied.language.points import (
    POINT,
    ImagePoint,
    PointUnit,
    point_in,
    with_points_as_words,
    without_point_tags,
)
from simyard.embodied.language.reading import ExpectedReply
from simyard.errands.events import Action, PointingVerb
from simyard.errands.names import COLOURS, KINDS, Colour, Kind
from simyard.models.replies.thinking import without_thinking

MAX_ACTION_CHARS = 500
UNCLEAR = Action("unclear")

_VERBS: dict[str, PointingVerb] = {
    "open": "open",
    "close": "close",
    "shut": "close",
    "pick": "pick",
    "grab": "pick",
    "put": "put",
    "place": "put",
    "give": "give",
    "hand": "give",
}
_OWN_VERB = re.compile(rf"\b(?:{'|'.join(_VERBS)}|ask)\b")
_JOINS_OR_DENIES = re.compile(r"\b(?:and|then|or|if|not|never)\b|n't|;|\. ")
_HANDLING = re.compile(rf"(?P<verb>{'|'.join(_VERBS)}) [a-z' ]*{POINT}")
_QUESTION = re.compile(
    r"(?:ask(?: \w+)?:? \"?(?:about|for|where(?: is)?)|where is) (?:(?:the|a|your|her|his|their|\w+'s) )?"
    rf"(?:(?P<colour>{'|'.join(COLOURS)}) )?(?P<kind>{'|'.join(KINDS)})s?(?: is)?"
)


def read_action(reply: str, camera: CameraConfig, unit: PointUnit = "pixels") -> Action:
    """Reads the line after the last "Action:", or else the last line. `unit` is that of a point which names none."""
    line = _action_line(reply)
    if len(line) > MAX_ACTION_CHARS:
        return UNCLEAR
    words = with_points_as_words(without_point_tags(line), unit).lower().rstrip('.!?" ').removeprefix("i will ")
    if words in ("wait", "give up"):
        return Action("wait" if words == "wait" else "give up")
    if question := _QUESTION.fullmatch(words):
        return Action("ask", kind=cast(Kind, question["kind"]), colour=cast(Colour | None, question["colour"]))
    if not _OWN_VERB.search(words):
        return _movement(line, camera, unit)
    if (handling := _HANDLING.fullmatch(words)) and not _JOINS_OR_DENIES.search(words):
        return Action(_VERBS[handling["verb"]], pixel=_pixel(point_in(handling), camera))
    return UNCLEAR


def _action_line(reply: str) -> str:
    text = re.sub(r"[*`]", "", without_thinking(reply))
    *before, after = re.split(r"(?i)\baction ?:", text)
    lines = [" ".join(line.split()) for line in after.splitlines() if line.strip()] or [""]
    return lines[0 if before else -1].lstrip('-" ')


def _movement(line: str, camera: CameraConfig, unit: PointUnit) -> Action:
    reading = interpret(line, InterpreterConfig.model_validate({"point_unit": unit}), ExpectedReply())
    if reading.status != "ok" or reading.looks_around or reading.command.vertical:
        return UNCLEAR
    if reading.pixel:
        return Action("go", pixel=_pixel(reading.pixel, camera))
    return Action("move", reading.command.as_written())


def _pixel(point: ImagePoint, camera: CameraConfig) -> tuple[int, int]:
    x, y = point.in_pixels(camera.width, camera.height)
    return math.floor(x), math.floor(y)
