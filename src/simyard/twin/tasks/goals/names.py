"""Names a goal's stops in the words that an agent is told."""

from simyard.scenes.building.regions import regions_named
from simyard.scenes.building.words import in_words, spaced, without_numbering
from simyard.scenes.model import Scene
from simyard.twin.config import GoalConfig
from simyard.twin.sensors.marker_colours import MARKER_COLOURS


def target_name(config: GoalConfig, stop: int) -> str | None:
    """Returns what a stop is called. A point with no marker has no name."""
    if config.markers:
        return f"{list(MARKER_COLOURS)[stop]} ball"
    target = config.targets[stop]
    return in_words(target) if isinstance(target, str) else None


def described(config: GoalConfig, stop: int, scene: Scene | None) -> str:
    """Words a stop for an instruction, such as "the sofa" or "Office 12"."""
    target = config.targets[stop]
    if not isinstance(target, str):
        return f"the {target_name(config, stop)}" if config.markers else point_in_words(target)
    if scene and (regions := regions_named(scene, target)):
        words = spaced(target).removeprefix("the ")
        # "Office 12" keeps its number, which may be on its door.
        return f"the {words}" if words == without_numbering(words) else regions[0].name
    return f"the {in_words(target).removeprefix('the ')}"


def point_in_words(point: tuple[float, float, float]) -> str:
    """Writes a point as a prompt gives it."""
    return f"the point ({', '.join(f'{metres:.2f}' for metres in point)})"
