"""Remembers where small things of each colour were seen, and has the classifier say what kind they are."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from simyard.embodied.navigation.perception import Ask, PerceptionQuery, crop
from simyard.embodied.navigation.view import DepthView
from simyard.errands.agents.built_in.patches import Patch
from simyard.errands.names import KINDS, Colour, Kind, Thing
from simyard.spatial.pose import Point

SAME_THING_M = 0.2
NOTICED_WITHIN_M = 5.0
NEARER = 0.6  # from this share of the distance of its last look, a thing is worth another
CHECKS_A_VIEW = 3
CROP_MARGIN = 0.35
LIKELY = 0.15
RIVALS = ("painting", "bookshelf", "potted plant", "bicycle", "suitcase", "fridge magnet", "person", "sofa", "curtain")


@dataclass(eq=False)
class SeenThing:
    """A patch that may be a thing. `chances` are by kind, from the nearest look that the classifier has had."""

    patch: Patch
    seen_from: Point
    rgb: np.ndarray | None  # of a look that waits for the classifier
    chances: dict[str, float]
    tries: int = 0
    is_certain: bool = False

    def learn(self, thing: Thing) -> None:
        """Takes the world's word for it, after it has been picked up."""
        self.chances = {thing.kind: 1.0} if thing.colour == self.patch.colour else {}
        self.rgb = None
        self.is_certain = True
        self.tries = 0


class ThingFinder:
    """Keeps every patch of a thing's size, and asks about one only once its colour is wanted."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._seen: list[SeenThing] = []

    def add(self, view: DepthView, patches: list[Patch]) -> None:
        for patch in patches:
            if not patch.may_be_a_thing or patch.distance_m > NOTICED_WITHIN_M:
                continue
            picture = crop(view.rgb, patch.box, CROP_MARGIN)
            if not (known := next((seen for seen in self._seen if is_same(seen.patch, patch)), None)):
                self._seen.append(SeenThing(patch, view.pose.feet, picture, {}))
            elif not known.is_certain and patch.distance_m < NEARER * known.patch.distance_m:
                known.patch = patch
                known.seen_from = view.pose.feet
                known.rgb = picture

    def likeliest(self, kind: Kind, colours: Collection[Colour], max_tries: int) -> SeenThing | None:
        """Gives the best match that has been tried no more than so often, if it is likely enough."""
        fitting = [seen for seen in self._seen if seen.patch.colour in colours and seen.tries <= max_tries]
        for seen in [seen for seen in fitting if seen.rgb is not None][-CHECKS_A_VIEW:]:
            query = PerceptionQuery("kind", "What is it?", seen.rgb, (*KINDS, *RIVALS))
            seen.chances = self._ask([query])[0].scores or {}
            seen.rgb = None
        best = max(fitting, key=lambda seen: seen.chances.get(kind, 0), default=None)
        return best if best and best.chances.get(kind, 0) >= LIKELY else None

    def forget(self, seen: SeenThing) -> None:
        self._seen.remove(seen)


def is_same(patch: Patch, other: Patch) -> bool:
    return patch.colour == other.colour and math.dist(patch.point, other.point) < SAME_THING_M
