"""Finds doors and furniture with the navigator's detector, in the views that showed something new."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from simyard.embodied.navigation.novelty import Novelty
from simyard.embodied.navigation.perception import CROP_MARGIN, Ask, DetectorPerception, PerceptionQuery, crop
from simyard.embodied.navigation.sightings import locate
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.vocabulary import INDOOR_THINGS
from simyard.models import Reply

# The house's word for each of the detector's.
NAMES = {
    "door": "door",
    "refrigerator": "fridge",
    "wardrobe": "wardrobe",
    "kitchen cabinet": "cupboard",
    "dresser": "sideboard",
    "tv stand": "sideboard",
    "nightstand": "nightstand",
    "kitchen counter": "counter",
    "coffee table": "coffee table",
    "dining table": "dining table",
    "desk": "desk",
}
CHESTS = ("sideboard", "nightstand")  # the models cannot tell them apart
WITH_AN_INSIDE = ("fridge", "wardrobe", "cupboard", "sideboard", "nightstand")
RIVALS = (
    *("wall", "tiled wall", "floor", "empty room", "open doorway", "window", "curtain", "painting", "bookshelf"),
    *("stove", "sink", "toilet", "bathtub", "bed", "sofa", "chair", "television", "fireplace", "person", "suitcase"),
)
SAME_PIECE_M = 0.55
WITHIN_M, BEST_FROM_M, CLEARLY_BETTER_M = 5.0, 2.3, 0.5
MIN_STRENGTH, MIN_WIDTH_M = 0.35, 0.25
VIEWS_KEPT = 150
BOXES_A_NAME = 3


def look_alikes(name: str) -> Collection[str]:
    return CHESTS if name in CHESTS else (name,)


@dataclass(eq=False)
class Piece:
    """A place where the detector saw a door or furniture, with its look from nearest the best distance."""

    point: np.ndarray
    seen_from: np.ndarray
    distance_m: float
    rgb: np.ndarray
    proposed_as: set[str] = field(default_factory=set)
    chances: dict[str, float] | None = None  # by name, once the classifier has been asked


class FurnitureFinder:
    """Keeps the views, and reads them only when furniture is wanted, since the models are slow."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._perception = DetectorPerception(INDOOR_THINGS)
        self._novelty = Novelty()
        self._unread: deque[DepthView] = deque(maxlen=VIEWS_KEPT)
        self._pieces: list[Piece] = []

    def add(self, view: DepthView) -> None:
        if self._novelty.is_new(view):
            self._novelty.add(view)
            self._unread.append(view)

    def look_anew(self) -> None:
        """Takes the views from now on as new, even of what it has seen before."""
        self._novelty = Novelty()

    def proposed_as(self, names: Collection[str]) -> list[Piece]:
        """Lists the pieces that the detector took for any of these."""
        while names and self._unread:
            self._read(self._unread.popleft())
        return [piece for piece in self._pieces if piece.proposed_as.intersection(names)]

    def chance(self, piece: Piece, names: Collection[str]) -> float:
        """Asks the classifier, once for each look, how likely the piece is to be one of these."""
        if piece.chances is None:
            piece.chances = self._ask([PerceptionQuery("piece", "What is it?", piece.rgb, (*NAMES, *RIVALS))])[0].scores
        return sum(chance for word, chance in (piece.chances or {}).items() if NAMES.get(word) in names)

    def _read(self, view: DepthView) -> None:
        def ask_about_view(queries: Sequence[PerceptionQuery]) -> list[Reply]:
            return self._ask([replace(query, rgb=view.rgb) for query in queries])

        for word, name in NAMES.items():
            for detection in self._perception.detect(ask_about_view, view.rgb, word)[:BOXES_A_NAME]:
                look = locate(view, detection.box) if detection.strength >= MIN_STRENGTH else None
                if look and look.distance_m < WITHIN_M and look.width_m >= MIN_WIDTH_M:
                    picture = crop(view.rgb, detection.box, CROP_MARGIN)
                    self._merged(Piece(look.core[0], np.array(look.feet), look.distance_m, picture)).proposed_as.add(
                        name
                    )

    def _merged(self, new: Piece) -> Piece:
        for piece in self._pieces:
            is_same_side = (piece.seen_from - piece.point)[:2] @ (new.seen_from - new.point)[:2] > 0
            if math.dist(piece.point, new.point) < SAME_PIECE_M and is_same_side:
                if abs(new.distance_m - BEST_FROM_M) < abs(piece.distance_m - BEST_FROM_M) - CLEARLY_BETTER_M:
                    vars(piece).update(vars(new), proposed_as=piece.proposed_as)
                return piece
        self._pieces.append(new)
        return new
