"""A model that someone else made, ready to stand in a building."""

from typing import NamedTuple

import numpy as np

from simyard.scenes.generate.solids import Part
from simyard.scenes.generate.thing_model import ThingModel


class Credit(NamedTuple):
    """Who made a model, and on what terms. The `id` is its own within its library or folder."""

    id: str
    name: str
    creator: str
    licence: str


class BorrowedModel(ThingModel):
    """Finished meshes that stand on the origin and face -Y. One with an `elevation_m` hangs that high on a wall."""

    def __init__(
        self, meshes: list[tuple[Part, np.ndarray | None]], credit: Credit, elevation_m: float, *, has_flat_top: bool
    ) -> None:
        super().__init__([part for part, _ in meshes])
        self.meshes = meshes
        self.credit = credit
        self.elevation_m = elevation_m
        self.has_flat_top = has_flat_top
