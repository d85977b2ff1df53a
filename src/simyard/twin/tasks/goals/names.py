"""Names a goal's stops in the words that an agent is told."""

import re

from simyard.embodied.language.description import Description
from simyard.scenes.building.categories import read_name, title_of
from simyard.scenes.building.lookup import places_named
from simyard.scenes.building.names import leaf_of, same_name
from simyard.scenes.building.words import in_words, is_numbered, spaced
from simyard.scenes.model import Scene
from simyard.twin.config import GoalConfig
from simyard.twin.sensors.marker_colours import MARKER_COLOURS

_OWNED = re.compile(r"[A-Z]\w*['’]s ")  # a name that begins with its owner's takes no article


def target_name(config: GoalConfig, stop: int) -> str | None:
    """Returns what a stop is called. A point with no marker has no name."""
    if config.markers:
        return f"{list(MARKER_COLOURS)[stop]} ball"
    target = config.targets[stop]
    if isinstance(target, Description):
        return str(target)
    return _in_words(target) if isinstance(target, str) else None


def described(config: GoalConfig, stop: int, scene: Scene | None) -> str:
    """Words a stop for an instruction, such as "the sofa" or "Office 12"."""
    target = config.targets[stop]
    if isinstance(target, Description):
        return f"the {target}"
    if not isinstance(target, str):
        return f"the {target_name(config, stop)}" if config.markers else point_in_words(target)
    rooms, things = places_named(scene, target) if scene else ([], [])
    labels = [thing.title for thing in things if thing.region]
    if rooms and not same_name(target, rooms[0].name):
        is_by_number = is_numbered(target) or target.strip().isdecimal() or target == rooms[0].id
        return f"room {rooms[0].label}" if is_by_number else f"the {_in_words(target)}"
    if (rooms or labels) and is_numbered(target):
        return rooms[0].name if rooms else labels[0]  # "Office 12" keeps its number, which may be on its door
    is_one_thing = things and ("/" in target or target == things[0].element.id)
    words = things[0].title if is_one_thing else _in_words(target)
    return words if _OWNED.match(words) else f"the {words}"


def _in_words(target: str) -> str:
    """Words a prim's path or name. What a person typed, such as "Mia's box", keeps its marks."""
    if "/" in target or "_" in target:
        return title_of(leaf_of(target), read_name(leaf_of(target)).category)
    words = re.sub(r"^the ", "", " ".join(target.split()), flags=re.I)
    return in_words(words) if spaced(words).replace(" ", "") == words.lower().replace(" ", "") else words


def point_in_words(point: tuple[float, float, float]) -> str:
    """Writes a point as a prompt gives it."""
    return f"the point ({', '.join(f'{metres:.2f}' for metres in point)})"
