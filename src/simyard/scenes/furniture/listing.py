"""A model that a library offers, before it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass

from simyard.scenes.furniture.kinds import Size
from simyard.scenes.furniture.surface import Surface
from simyard.scenes.generate.borrowed_model import Credit

NOT_STATED = "not stated"
MAX_MODEL_BYTES = 200_000_000


@dataclass(frozen=True)
class Listing:
    """A model's credit, the kinds that its name allows, and how to load it.

    One that states its `size` also comes at that size and facing -Y. Of any other, both have to be found.
    """

    credit: Credit
    kinds: tuple[str, ...]
    load: Callable[[], Surface]
    size: Size | None = None
    elevation_m: float = 0.0
