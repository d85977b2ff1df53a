"""Parses an SDF file, and reads its numbers and poses."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np
from scipy.spatial.transform import Rotation

from simyard.config.text_files import read_text
from simyard.scenes.model import SceneError

MAX_SDF_BYTES = 50_000_000
# Gazebo's parser lets "--" stand in a comment, and a comment before the declaration.
_NOT_CONTENT = re.compile(r"<!--.*?(?:-->|\Z)|<\?xml[^>]*\?>", re.S)


def parse(path: Path) -> Element:
    """Parses a file as leniently as Gazebo, which takes prefixes such as gz: that are never declared."""
    text = _NOT_CONTENT.sub(lambda found: "\n" * found[0].count("\n"), read_text(path, MAX_SDF_BYTES))
    tree = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = tree.start, tree.end, tree.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise SceneError(f"not a readable SDF file: {error}") from None
    return tree.close()


def text_in(element: Element | None, name: str) -> str:
    return "" if element is None else element.findtext(name, "").strip()


def numbers_in(element: Element | None, name: str, default: tuple[float, ...]) -> np.ndarray:
    """Reads a child that holds as many numbers as its default."""
    return _numbers(text_in(element, name), name, default)


def pose_of(element: Element) -> np.ndarray:
    """Reads an element's pose as a (4, 4) transform. Its angles turn about the fixed axes X, Y and Z in turn."""
    pose = element.find("pose")
    transform = np.eye(4)
    if pose is None:
        return transform
    is_quaternion = pose.get("rotation_format") == "quat_xyzw"
    numbers = _numbers((pose.text or "").strip(), "pose", (0, 0, 0, 0, 0, 0, 1) if is_quaternion else (0,) * 6)
    if is_quaternion and not numbers[3:].any():
        raise SceneError("a <pose> has a quaternion of length zero")
    in_degrees = pose.get("degrees") in ("true", "1")
    turn = Rotation.from_quat(numbers[3:]) if is_quaternion else Rotation.from_euler("xyz", numbers[3:], in_degrees)
    transform[:3, :3], transform[:3, 3] = turn.as_matrix(), numbers[:3]
    return transform


def relative_to(element: Element) -> str:
    """Names the frame that an element's pose is in, or is empty for its parent's."""
    pose = element.find("pose")
    return "" if pose is None else pose.get("relative_to", "")


def _numbers(text: str, name: str, default: tuple[float, ...]) -> np.ndarray:
    try:
        numbers = np.array([float(word) for word in text.split()] or default, float)
    except ValueError:
        numbers = np.zeros(0)
    if len(numbers) != len(default) or not np.isfinite(numbers).all():
        raise SceneError(f"<{name}> must hold {len(default)} number{'s' * (len(default) > 1)}, and holds {text[:60]!r}")
    return numbers
