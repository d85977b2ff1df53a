"""Finds the front of a model whose file does not say where it is."""

import numpy as np

from simyard.scenes.furniture.kinds import Kind
from simyard.scenes.furniture.surface import Surface

QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
TOP_SHARE, FACE_SHARE = 0.25, 0.15
# The file's own front, -Y, is kept unless another side is better by this much.
BENEFIT_OF_THE_DOUBT = 0.1
OBLONG = 1.15


def facing_front(surface: Surface, kind: Kind) -> Surface:
    """Turns a model by quarters so that it faces -Y: a raised back goes behind, and else the most worked side ahead."""
    if kind.shape in ("long", "any"):
        return surface
    turned = [surface.transformed(np.linalg.matrix_power(QUARTER_TURN, turns)) for turns in range(4)]
    if kind.shape == "wide":
        turned = [way for way in turned if way.size[0] * OBLONG > way.size[1]]
    scores = np.array([_back_lean(way) if kind.shape == "back" else _front_detail(way) for way in turned])
    scores[0] += BENEFIT_OF_THE_DOUBT
    return turned[scores.argmax()]


def broadside(surface: Surface) -> Surface:
    """Turns a model so that its longer side runs along X."""
    return surface.transformed(QUARTER_TURN) if surface.size[1] > surface.size[0] else surface


def _back_lean(surface: Surface) -> float:
    """How far behind the middle its top lies, from -1 to 1."""
    _, depth, height = surface.size
    is_top = surface.corners[:, :, 2].max(axis=1) > (1 - TOP_SHARE) * height
    behind = np.average(surface.corners[is_top, :, 1].mean(axis=1), weights=surface.areas[is_top] + 1e-12)
    return float(2 * behind / max(depth, 1e-6))


def _front_detail(surface: Surface) -> float:
    """The share of its triangles that lie at the front, less the share at the back. Handles and doors take many."""
    depths = surface.corners[:, :, 1].mean(axis=1)
    edge = (0.5 - FACE_SHARE) * surface.size[1]
    return float((depths < -edge).mean() - (depths > edge).mean())
