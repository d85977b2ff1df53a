"""Runs the vision network on a picture, and gathers its cells' votes into sightings of things."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from simyard.robot.policies.learned.cameras import FRONT_FOV_DEG, WRIST_FOV_DEG, network_picture
from simyard.robot.policies.learned.parts import Part, Thing

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

LEAST_CHANCE = 0.25  # of its class, for a cell to vote
MOST_ALIKE = 4  # sightings of one part in a picture
FRONT_POSE_ERROR_M = 0.02  # the front camera's pose is itself a guess


@dataclass(frozen=True)
class Sighting:
    thing: Thing
    covariance: np.ndarray  # of its position
    heading_error: float
    strength: float  # from 0 to 1


@dataclass(frozen=True)
class View:
    """What one picture shows."""

    sightings: list[Sighting]
    camera: np.ndarray  # its axes and position
    table: float  # the height that the sightings assume
    is_wrist: bool
    classes: np.ndarray  # each cell's likeliest

    def shows(self, position: np.ndarray) -> bool:
        """True if the picture has a clear view of this place: well inside it, and with no part drawn there."""
        x, y, depth = (position - self.camera[:, 3]) @ self.camera[:, :3]
        reach = max(depth, 1e-6) * np.tan(np.radians(WRIST_FOV_DEG if self.is_wrist else FRONT_FOV_DEG) / 2)
        # The hand fills the bottom of its own camera's pictures.
        if depth < 0.05 or abs(x) > 0.85 * reach or not -0.85 * reach < y < (0.45 if self.is_wrist else 0.85) * reach:
            return False
        column, row = ((np.array([x, y]) / reach + 1) / 2 * len(self.classes)).astype(int)
        return bool(self.classes[row, column] == Part.NOTHING)


class Vision:
    def __init__(self, session: "InferenceSession") -> None:
        self._session = session

    def look(self, pixels: np.ndarray, camera: np.ndarray | None = None, table: float = 0) -> View:
        """Reads the wrist's picture, given its `camera` and the table's height, or else the front camera's."""
        is_wrist = camera is not None
        inputs = {
            "picture": network_picture(pixels),
            "camera": np.asarray(np.eye(3, 4) if camera is None else camera, np.float32),
            "table": np.array([table], np.float32),
            "is_wrist": np.array([is_wrist]),
        }
        chances, middles, spreads, pointers, used_camera, used_table = self._session.run(None, inputs)
        votes = _Votes(middles.astype(float), spreads, pointers, used_camera.astype(float), is_wrist)
        sightings = [
            sighting
            for part in np.flatnonzero(chances[:, 1:].max(axis=0) > 0.4) + 1
            for sighting in votes.gathered(Part(int(part)), chances[:, part])
        ]
        side = round(len(chances) ** 0.5)
        return View(sightings, votes.camera, float(used_table[0]), is_wrist, chances.argmax(axis=1).reshape(side, side))


@dataclass(frozen=True)
class _Votes:
    """For each cell, in the camera's frame: the middle of its part, its errors, and the part's heading and state."""

    middles: np.ndarray
    spreads: np.ndarray
    pointers: np.ndarray
    camera: np.ndarray
    is_wrist: bool

    def gathered(self, part: Part, chances: np.ndarray) -> list[Sighting]:
        """Takes the surest vote with all that agree with it, and then does the same with the rest."""
        cells = np.flatnonzero(chances > LEAST_CHANCE)
        cells = cells[np.argsort(self.spreads[cells, 0] / chances[cells], kind="stable")]
        sightings: list[Sighting] = []
        least = max(0.4, 0.06 * chances[cells].sum())
        for _ in range(MOST_ALIKE if part.is_loose else 2):
            if chances[cells].sum() <= least:
                break
            best = self.middles[cells[0]]
            ways = self.middles[cells] - best
            ways -= 0.6 * np.outer(ways @ best, best) / (best @ best)  # depth is the least sure
            reach = (0.03 if part.is_loose else 0.08) + 0.4 * part.half[0] + self.spreads[cells, 0].clip(0, 0.05)
            agrees = np.linalg.norm(ways, axis=1) < reach
            if chances[cells[agrees]].sum() > least:
                sightings.append(self._sighting(part, cells[agrees], chances[cells[agrees]]))
            cells = cells[~agrees]
        return sightings

    def _sighting(self, part: Part, cells: np.ndarray, chances: np.ndarray) -> Sighting:
        weights = chances[:, None] ** 2 / self.spreads[cells] ** 2
        weights /= weights.sum(axis=0)
        across, along, heading_error = (weights * self.spreads[cells]).sum(axis=0)
        middle = weights[:, 0] @ self.middles[cells]
        sight = middle / np.linalg.norm(middle)
        middle = sight * (weights[:, 1] @ self.middles[cells] @ sight)
        axes = self.camera[:, :3]
        sight = axes @ sight
        covariance = (along**2 - across**2) * np.outer(sight, sight) + across**2 * np.eye(3)
        covariance += (0 if self.is_wrist else FRONT_POSE_ERROR_M**2) * np.diag([1, 1, 0.1])
        state = float(weights[:, 0] @ self.pointers[cells, 5])
        thing = Thing(part, axes @ middle + self.camera[:, 3], state=state)
        pointer = weights[:, 2] @ self.pointers[cells, :5]
        if part.has_a_front and not thing.is_toppled:
            x, y = (axes @ pointer[:3])[:2]
        else:  # the network gives twice its angle in the picture
            angle = np.arctan2(pointer[4], pointer[3]) / 2
            across_it = np.cos(angle) * axes[:, 1] - np.sin(angle) * axes[:, 0]
            x, y = -across_it[1], across_it[0]
        thing.heading = float(np.arctan2(y, x))
        # A scrap of a large thing is more often a mistake than a scrap of a small one.
        size = math.prod(sorted(part.half)[1:]) / (middle @ middle) * (1500 if self.is_wrist else 5000)
        strength = float(chances @ chances / chances.sum()) * min(
            1, float(chances.sum()) / min(12, max(1.5, 0.3 * size))
        )
        return Sighting(thing, covariance, float(heading_error), strength)
