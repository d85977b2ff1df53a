"""A loaded scene with its renderer, which many runs can share."""

from dataclasses import dataclass

from simyard.twin.config import TwinConfig
from simyard.twin.render.camera import Renderer
from simyard.twin.render.software import SoftwareRenderer
from simyard.twin.setup import open_space
from simyard.twin.space import Space


@dataclass(frozen=True, eq=False)
class Venue:
    space: Space
    renderer: Renderer


def open_venue(config: TwinConfig) -> Venue:
    space = open_space(config)
    return Venue(space, SoftwareRenderer(space))
