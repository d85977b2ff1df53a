"""How the navigator asks models about pictures: a detector with a classifier, or any vision chat model."""

import functools
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import expit, logit

from simyard.embodied.navigation.view import Box
from simyard.embodied.navigation.vocabulary import BACKGROUND
from simyard.models import Reply
from simyard.models.messages import ANY_OF
from simyard.models.replies.thinking import without_thinking
from simyard.scenes.building.categories import category_in, category_named, with_broader
from simyard.scenes.building.words import meanings

MIN_DETECTOR_SCORE, MIN_SHARE_OF_BEST_RIVAL = 0.04, 0.2
CROP_MARGIN = 0.12  # of the box's longer side, so that the classifier sees the thing's whole outline
MIN_CROP_PX = 64  # a smaller one is a blur
# A logistic fit, in the buildings for tuning: of the classifier's log odds, and the log of the detector's strength.
CLASSIFIER_WEIGHT, DETECTOR_WEIGHT, BIAS = 0.8, 0.6, 0.45
LEAST_CHANCE = 1e-4  # a reply has four decimals
LIKELY = 0.5
# Overlapping parts of a picture, as shares of it: a chat model is asked which of them holds the thing.
TILES = [(left, top, left + 0.5, top + 0.65) for left in (0.0, 0.25, 0.5) for top in (0.0, 0.35)]
TILE_LEVELS = 2  # the best tile is cut up again
_BOXES = {"type": "array"}  # any schema asks the detector back end for boxes


@dataclass(frozen=True, eq=False)
class PerceptionQuery:
    """One question about one picture. `purpose` names it in the record, and differs within a decision."""

    purpose: str
    text: str
    rgb: np.ndarray | None  # None for the whole view
    options: tuple[str, ...]
    schema: dict[str, str] | None = None


Ask = Callable[[Sequence[PerceptionQuery]], list[Reply]]


@dataclass(frozen=True)
class Detection:
    """A place in a picture that may show the thing. `strength` is from 0 to 1."""

    box: Box
    strength: float


class Perception(Protocol):
    """Recognises things and rooms in pictures. It is the part of the navigator that users swap."""

    @property
    def compares_names(self) -> bool:
        """True if one request weighs any number of names against each other."""

    def detect(self, ask: Ask, rgb: np.ndarray, name: str) -> list[Detection]:
        """Finds the places in the picture that may show the thing, the strongest first."""

    def check(self, ask: Ask, rgb: np.ndarray, name: str, detection: Detection, number: int) -> float:
        """Estimates the chance that the detection is the thing. `number` tells the checks of one view apart."""

    def rooms(self, ask: Ask, names: tuple[str, ...]) -> dict[str, float]:
        """Estimates the chance that the whole view shows each kind of room."""


@dataclass(frozen=True)
class DetectorPerception:
    """Recognises things with a detector and a classifier.

    The detector proposes boxes. The classifier then chooses between the thing's name and all its rivals.
    """

    vocabulary: tuple[str, ...]
    compares_names: bool = True

    def detect(self, ask: Ask, rgb: np.ndarray, name: str) -> list[Detection]:
        wanted, rivals = ANY_OF.join(self._names_for(name)), self._rivals_of(name)
        (reply,) = ask([PerceptionQuery("detect", f"Where is the {name}?", None, (wanted, *rivals), _BOXES)])
        detections = []
        for found in json.loads(reply.text):
            score = found["scores"].pop(wanted)
            share = score / max([score, *found["scores"].values()])
            if score >= MIN_DETECTOR_SCORE and share >= MIN_SHARE_OF_BEST_RIVAL:
                detections.append(Detection(_in_pixels(found["box"], rgb), share))
        return detections

    def check(self, ask: Ask, rgb: np.ndarray, name: str, detection: Detection, number: int) -> float:
        own = self._names_for(name)
        names = tuple(dict.fromkeys((*own, *self._rivals_of(name), *BACKGROUND)))
        text = f"Is it the {name}, or another thing?"
        (reply,) = ask([PerceptionQuery(f"check{number}", text, crop(rgb, detection.box, CROP_MARGIN), names)])
        chance = np.clip(sum((reply.scores or {})[each] for each in own), LEAST_CHANCE, 1 - LEAST_CHANCE)
        return float(expit(CLASSIFIER_WEIGHT * logit(chance) + DETECTOR_WEIGHT * np.log(detection.strength) + BIAS))

    def rooms(self, ask: Ask, names: tuple[str, ...]) -> dict[str, float]:
        return ask([PerceptionQuery("room", f"Which is it: {', '.join(names)}?", None, names)])[0].scores or {}

    def _rivals_of(self, name: str) -> list[str]:
        return [other for other in self.vocabulary if not _may_be_the_same(name, other)]

    def _names_for(self, name: str) -> tuple[str, ...]:
        """Lists a category's name with the vocabulary's other names for it and its kinds: a couch is a sofa."""
        category = category_named(name)
        kinds = {other: category_named(other) for other in self.vocabulary}
        others = [other for other, kind in kinds.items() if kind and category in with_broader(kind)]
        return tuple(dict.fromkeys((name, *others)))


class ChatPerception:
    """Asks yes-or-no questions, which any vision model can answer, whatever its way of writing boxes."""

    compares_names = False

    def detect(self, ask: Ask, rgb: np.ndarray, name: str) -> list[Detection]:
        text = f"Is there a {name} in this picture? Answer yes or no."
        if _chance_of_yes(ask([PerceptionQuery("detect", text, None, ("Yes", "No"))])[0]) < LIKELY:
            return []
        box = (0, 0, rgb.shape[1], rgb.shape[0])
        chance = 0.0
        for level in range(TILE_LEVELS):
            boxes = [np.add(_in_pixels(tile, crop(rgb, box, 0)), box[:2] * 2).tolist() for tile in TILES]
            numbered = enumerate(boxes, 1 + level * len(TILES))
            replies = ask(
                [PerceptionQuery(f"tile{n}", text, crop(rgb, tile, 0), ("Yes", "No")) for n, tile in numbered]
            )
            chances = np.array([_chance_of_yes(reply) for reply in replies])
            if chances.max() < LIKELY:
                break
            # The middle of the tiles that show it best is nearer the thing than the middle of any one of them.
            box = tuple(np.mean(np.array(boxes)[chances >= 0.97 * chances.max()], axis=0).astype(int).tolist())
            chance = float(chances.max())
        return [Detection(box, chance)] if chance else []

    def check(self, ask: Ask, rgb: np.ndarray, name: str, detection: Detection, number: int) -> float:
        return detection.strength

    def rooms(self, ask: Ask, names: tuple[str, ...]) -> dict[str, float]:
        texts = [f"Is this the {name}? Answer yes or no." for name in names]
        replies = ask([PerceptionQuery(f"room{n}", text, None, ("Yes", "No")) for n, text in enumerate(texts, 1)])
        return {name: _chance_of_yes(reply) for name, reply in zip(names, replies, strict=True)}


def _chance_of_yes(reply: Reply) -> float:
    if reply.scores:
        return reply.scores.get("Yes", 0.0)
    said = re.search(r"\b(yes|no)\b", without_thinking(reply.text), re.I)
    return float(bool(said and said[1].lower() == "yes"))


@functools.lru_cache(4096)
def _may_be_the_same(name: str, other: str) -> bool:
    """True for two names that may mean one thing, such as sofa and "red couch", or armchair and "chair"."""
    kind, other_kind = category_in([name]), category_in([other])
    if kind and other_kind and (kind in with_broader(other_kind) or other_kind in with_broader(kind)):
        return True
    own, theirs = meanings(name), meanings(other)
    return theirs[0] in own or own[0] in theirs or own[0].endswith(theirs[0]) or theirs[0].endswith(own[0])


def _in_pixels(shares: Sequence[float], rgb: np.ndarray) -> Box:
    height, width = rgb.shape[:2]
    left, top = min(int(shares[0] * width), width - 1), min(int(shares[1] * height), height - 1)
    return left, top, max(round(shares[2] * width), left + 1), max(round(shares[3] * height), top + 1)


def crop(rgb: np.ndarray, box: Box, margin_share: float) -> np.ndarray:
    """Cuts a box out of a picture, with a margin that is a share of its longer side."""
    left, top, right, bottom = box
    margin = round(margin_share * max(right - left, bottom - top))
    across, down = (margin and max(margin, (MIN_CROP_PX - side) // 2) for side in (right - left, bottom - top))
    return rgb[max(top - down, 0) : bottom + down, max(left - across, 0) : right + across]
